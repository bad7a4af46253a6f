//! Configures iroh's endpoint, and accepts or makes its connections.

use std::sync::Arc;
use std::time::Duration;

use coinop_transport::Event;
use iroh::endpoint::{Builder, QuicTransportConfig, presets};
use iroh::{Endpoint, EndpointAddr};
use n0_future::task::JoinSet;
use n0_future::time::timeout;
use tokio::sync::mpsc::Sender;

use crate::EventSender;
use crate::authentication::{Authenticator, Failure, log_in};
use crate::congestion::FixedWindow;
use crate::connection::Streams;

/// The name of the protocol in TLS. Versions are compared later, so that a mismatch can be explained.
const ALPN: &[u8] = b"coinop";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// More connections than this are refused while they have yet to give the password.
const MAX_PENDING_GUESTS: usize = 16;
/// A late input is of no use, so few datagrams may wait to be sent.
const DATAGRAM_BUFFER_BYTES: usize = 8 << 10;

/// An endpoint, and what it is to do.
pub(crate) struct Plan {
    pub(crate) endpoint: Endpoint,
    pub(crate) password: Vec<u8>,
    /// For a guest, the host's address and the error for when it does not answer.
    pub(crate) host: Option<(EndpointAddr, String)>,
}

/// A builder with no relay and no address lookup, which therefore contacts nobody by itself.
pub(crate) fn builder() -> Builder {
    let config = QuicTransportConfig::builder()
        .congestion_controller_factory(Arc::new(FixedWindow))
        .max_concurrent_bidi_streams(1u32.into())
        .max_concurrent_uni_streams(0u32.into())
        .datagram_send_buffer_size(DATAGRAM_BUFFER_BYTES);
    Endpoint::builder(presets::Minimal).transport_config(config.build())
}

impl Plan {
    /// Passes each authenticated connection to `opened`. For a host, it never returns.
    pub(crate) async fn connect(self, opened: Sender<Streams>, events: EventSender) {
        let Some((address, no_answer)) = self.host else {
            return accept(&self.endpoint, self.password, opened, events).await;
        };
        let result = match timeout(CONNECT_TIMEOUT, self.endpoint.connect(address, ALPN)).await {
            Ok(Ok(connection)) => log_in(connection, &self.password).await,
            _ => Err(Failure::Interrupted),
        };
        // Sending fails only when the transport is closing.
        match result {
            Ok(streams) => drop(opened.send(streams).await),
            Err(Failure::WrongPassword) => drop(events.send(Event::WrongPassword).await),
            Err(Failure::Interrupted) => drop(events.send(Event::Failed(no_answer)).await),
        }
    }
}

async fn accept(
    endpoint: &Endpoint,
    password: Vec<u8>,
    opened: Sender<Streams>,
    events: EventSender,
) {
    endpoint.set_alpns(vec![ALPN.into()]);
    let authenticator = Arc::new(Authenticator::new(password));
    let mut pending = JoinSet::new();
    loop {
        let incoming = tokio::select! {
            Some(_) = pending.join_next() => continue,
            incoming = endpoint.accept() => incoming,
        };
        let Some(incoming) = incoming else { return };
        if pending.len() >= MAX_PENDING_GUESTS {
            incoming.refuse();
            continue;
        }
        let (authenticator, opened, events) =
            (authenticator.clone(), opened.clone(), events.clone());
        pending.spawn(async move {
            let Ok(Ok(connection)) = timeout(CONNECT_TIMEOUT, incoming).await else { return };
            match authenticator.admit(connection).await {
                Ok(streams) => drop(opened.send(streams).await),
                Err(Failure::WrongPassword) => drop(events.try_send(Event::WrongPassword)),
                Err(Failure::Interrupted) => {}
            }
        });
    }
}
