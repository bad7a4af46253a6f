//! A [`Transport`](coinop_transport::Transport) on iroh, which gives QUIC, hole punching and relays.
//!
//! On a desktop it runs on a thread. For a browser, this crate is built as a module of its own,
//! which the page loads in a worker when the player goes online.

mod authentication;
mod congestion;
mod connection;
#[cfg(not(target_arch = "wasm32"))]
mod direct;
mod endpoint;
mod event_loop;
mod relayed;
#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
mod thread;
#[cfg(target_arch = "wasm32")]
mod worker;

#[cfg(not(target_arch = "wasm32"))]
pub use thread::open;
#[cfg(target_arch = "wasm32")]
pub use worker::WorkerTransport;

type EventSender = tokio::sync::mpsc::Sender<coinop_transport::Event>;
