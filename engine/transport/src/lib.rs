//! The interface between online play and the connections that carry it.
//!
//! It is plain data, because the connections run on another thread, or in a browser's worker.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

/// The UDP port that is used when an address names none.
pub const DEFAULT_PORT: u16 = 7460;
/// The longest message that a host may send.
pub const MAX_HOST_MESSAGE_BYTES: usize = 2 << 20;
/// The longest message that a guest may send.
pub const MAX_GUEST_MESSAGE_BYTES: usize = 16 << 10;

/// Numbers a transport's connections. A guest has only one.
pub type ConnectionId = u32;

/// Starts a transport. It returns at once, and reports how that went as an [`Event`].
pub type OpenTransport = fn(Route) -> Box<dyn Transport>;

/// Encrypted connections between a host and its guests. Dropping it closes them in the background.
pub trait Transport {
    /// Queues a request.
    fn send(&mut self, request: Request);
    /// Returns the next event without waiting.
    fn receive(&mut self) -> Option<Event>;
    /// Closes the connections, and waits briefly for the last messages to be delivered.
    fn finish(&mut self) {}
}

/// How a host is reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant documents its fields")]
pub enum Route {
    /// Hosts on a local address, for guests who know the code. No third party is contacted.
    Listen { address: SocketAddr, code: String },
    /// Joins the host at a name or an IP address, which may have a port.
    Dial { address: String, code: String },
    /// Hosts through the relay at a URL, or else through the nearest public one. With
    /// `is_relay_only`, no direct path is tried, so the other players do not learn this IP address.
    HostOnRelay { relay: Option<String>, is_relay_only: bool },
    /// Joins the host that made the ticket.
    JoinOnRelay { ticket: Ticket, is_relay_only: bool },
}

/// All that is needed to find a host through its relay and be let in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    /// The host's public key, which is its address at the relay.
    pub host_key: [u8; 32],
    /// The password.
    pub secret: [u8; 16],
    /// The relay's URL.
    pub relay: String,
}

/// Something for a transport to do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// Sends a message that arrives once and in order.
    SendReliably(ConnectionId, Vec<u8>),
    /// Sends a message that may be lost or overtaken.
    SendUnreliably(ConnectionId, Vec<u8>),
    /// Closes a connection once its reliable messages have been delivered.
    Close(ConnectionId),
}

/// Something that has happened to a transport.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Event {
    /// A host can be dialled at these addresses.
    Listening(Vec<SocketAddr>),
    /// A host has reached its relay for the first time.
    TicketIssued(Ticket),
    /// Whether a host is still connected to its relay.
    RelayConnected(bool),
    /// Both ends of a new connection have proved that they know the password.
    Opened(ConnectionId),
    /// A message of either kind has arrived.
    Received(ConnectionId, Vec<u8>),
    /// A connection has been measured, which happens twice a second.
    Measured(ConnectionId, Ping),
    /// A connection has ended.
    Closed(ConnectionId),
    /// A guest gave the wrong password. Both ends report it.
    WrongPassword,
    /// The transport could not start or reach the host. The text is for the player.
    Failed(String),
}

/// The quality of a connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ping {
    /// The round-trip time.
    pub milliseconds: u16,
    /// Whether the traffic goes through the relay.
    pub is_relayed: bool,
}
