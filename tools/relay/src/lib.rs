//! iroh's relay on loopback, for the tests of online play.

use std::net::{Ipv4Addr, SocketAddr};

use iroh_relay::server::{RelayConfig, Server, ServerConfig};
use tokio::runtime::{Builder, Runtime};

/// A running relay. Dropping it kills it.
pub struct Relay {
    server: Server,
    _runtime: Runtime,
}

impl Relay {
    /// Port 0 picks a free port.
    pub fn start(port: u16) -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let mut config = ServerConfig::default();
        config.relay = Some(RelayConfig::new((Ipv4Addr::LOCALHOST, port)));
        Self { server: runtime.block_on(Server::spawn(config)).unwrap(), _runtime: runtime }
    }

    /// Where it answers HTTP.
    pub fn address(&self) -> SocketAddr {
        self.server.http_addr().unwrap()
    }
}
