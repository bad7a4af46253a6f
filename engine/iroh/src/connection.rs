//! Carries the messages of one connection. Reliable ones go on a stream, each after its length.

use std::future::pending;
use std::time::Duration;

use coinop_transport::{
    ConnectionId, Event, MAX_GUEST_MESSAGE_BYTES, MAX_HOST_MESSAGE_BYTES, Ping,
};
use iroh::endpoint::{Connection, RecvStream, SendStream};
use n0_future::time::{sleep, timeout};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::mpsc::Receiver;
use tokio::sync::oneshot;

use crate::EventSender;

const MEASURE_INTERVAL: Duration = Duration::from_millis(500);
/// A connection that is being closed waits this long for its last messages to be delivered.
pub(crate) const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// A connection and its one two-way stream.
pub(crate) struct Streams {
    pub(crate) connection: Connection,
    pub(crate) sender: SendStream,
    pub(crate) receiver: RecvStream,
}

/// Runs until the peer closes the connection, or shortly after the sender of `closing` is dropped.
pub(crate) async fn serve(
    id: ConnectionId,
    Streams { connection, sender, receiver }: Streams,
    outgoing: Receiver<Vec<u8>>,
    closing: oneshot::Receiver<()>,
    events: EventSender,
) {
    let is_host = connection.side().is_server();
    let max_bytes = if is_host { MAX_GUEST_MESSAGE_BYTES } else { MAX_HOST_MESSAGE_BYTES };
    let write_and_wait = async {
        write_stream(sender, outgoing).await;
        // The peer closes the connection when it has read to the end of the stream.
        pending().await
    };
    let give_up = async {
        let _ = closing.await;
        sleep(CLOSE_TIMEOUT).await;
    };
    tokio::select! {
        _ = read_stream(id, receiver, max_bytes, &events) => {}
        () = write_and_wait => {}
        () = give_up => {}
        () = read_datagrams(id, &connection, &events) => {}
        () = measure(id, &connection, &events) => {}
    }
    connection.close(0u32.into(), &[]);
    let _ = timeout(CLOSE_TIMEOUT, events.send(Event::Closed(id))).await;
}

async fn write_stream(mut sender: SendStream, mut outgoing: Receiver<Vec<u8>>) -> Option<()> {
    while let Some(message) = outgoing.recv().await {
        sender.write_u32(message.len() as u32).await.ok()?;
        sender.write_all(&message).await.ok()?;
    }
    sender.finish().ok()
}

async fn read_stream(
    id: ConnectionId,
    mut receiver: RecvStream,
    max_bytes: usize,
    events: &EventSender,
) -> Option<()> {
    loop {
        let length = receiver.read_u32().await.ok()? as usize;
        let mut message = (length <= max_bytes).then(|| vec![0; length])?;
        receiver.read_exact(&mut message).await.ok()?;
        // If nobody listens any more, the connection still has its own last messages to deliver.
        let _ = events.send(Event::Received(id, message)).await;
    }
}

/// This never returns, so that a closed connection's stream is still read to its end.
async fn read_datagrams(id: ConnectionId, connection: &Connection, events: &EventSender) {
    while let Ok(datagram) = connection.read_datagram().await {
        // A datagram that finds the queue full counts as lost.
        let _ = events.try_send(Event::Received(id, datagram.into()));
    }
    pending().await
}

async fn measure(id: ConnectionId, connection: &Connection, events: &EventSender) {
    loop {
        if let Some(path) = connection.paths().iter().find(|path| path.is_selected()) {
            let milliseconds = path.rtt().as_millis().try_into().unwrap_or(u16::MAX);
            let ping = Ping { milliseconds, is_relayed: path.is_relay() };
            let _ = events.try_send(Event::Measured(id, ping));
        }
        sleep(MEASURE_INTERVAL).await;
    }
}
