//! Encodes messages for a transport, and packs the unreliable ones into few datagrams.

use std::collections::BTreeMap;

use coinop_transport::{ConnectionId, Request, Transport};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// With QUIC's headers, this fits the smallest packet that every path must carry.
const MAX_DATAGRAM_BYTES: usize = 1000;

pub(crate) struct Mailbox {
    pub(crate) transport: Box<dyn Transport>,
    datagrams: BTreeMap<ConnectionId, Vec<u8>>,
}

impl Mailbox {
    pub(crate) fn new(transport: Box<dyn Transport>) -> Self {
        Self { transport, datagrams: BTreeMap::new() }
    }

    pub(crate) fn send(&mut self, to: ConnectionId, message: &impl Serialize) {
        self.transport.send(Request::SendReliably(to, encode(message)));
    }

    /// Adds a message to the datagram that [`flush`](Self::flush) sends.
    pub(crate) fn queue(&mut self, to: ConnectionId, message: &impl Serialize) {
        let bytes = encode(message);
        let datagram = self.datagrams.entry(to).or_default();
        if !datagram.is_empty() && datagram.len() + bytes.len() > MAX_DATAGRAM_BYTES {
            self.transport.send(Request::SendUnreliably(to, std::mem::take(datagram)));
        }
        datagram.extend(bytes);
    }

    pub(crate) fn has_queued(&self, to: ConnectionId) -> bool {
        self.datagrams.contains_key(&to)
    }

    pub(crate) fn flush(&mut self) {
        for (to, datagram) in std::mem::take(&mut self.datagrams) {
            self.transport.send(Request::SendUnreliably(to, datagram));
        }
    }

    pub(crate) fn close(&mut self, connection: ConnectionId) {
        self.transport.send(Request::Close(connection));
    }
}

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).unwrap_or_default()
}

/// Reads messages up to the end of the bytes, or to the first that is damaged.
pub(crate) fn decode<Message: DeserializeOwned>(mut bytes: &[u8]) -> impl Iterator<Item = Message> {
    std::iter::from_fn(move || {
        let (message, rest) = postcard::take_from_bytes(bytes).ok()?;
        bytes = rest;
        Some(message)
    })
}
