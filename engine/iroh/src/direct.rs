//! Opens endpoints for hosting and joining by address, with no relay.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use coinop_transport::{DEFAULT_PORT, Event};
use if_addrs::Interface;
use iroh::endpoint::{BindOpts, Builder};
use iroh::{EndpointAddr, SecretKey, TransportAddr};
use tokio::net::lookup_host;

use crate::EventSender;
use crate::endpoint::{Plan, builder};

const MAX_ADDRESSES: usize = 16;

/// iroh dials a public key, but a guest types only an address, so all such hosts use this key. TLS
/// still makes new secret keys for each connection, and the code is what identifies the host.
fn well_known_key() -> SecretKey {
    SecretKey::from_bytes(b"Coinop's host that has no ticket")
}

pub(crate) async fn listen(
    address: SocketAddr,
    code: String,
    events: &EventSender,
) -> Result<Plan, String> {
    let error = |cause: &dyn std::fmt::Display| format!("cannot listen on {address}: {cause:#}");
    let builder = builder().secret_key(well_known_key()).clear_ip_transports().bind_addr(address);
    let endpoint = builder.map_err(|e| error(&e))?.bind().await.map_err(|e| error(&e))?;
    let port = endpoint.bound_sockets().first().map_or(address.port(), SocketAddr::port);
    let mut ips = vec![address.ip()];
    if address.ip().is_unspecified() {
        ips = if_addrs::get_if_addrs().unwrap_or_default().iter().map(Interface::ip).collect();
        ips.retain(|ip| ip.is_ipv4() == address.is_ipv4());
        ips.sort_by_key(IpAddr::is_loopback);
    }
    let addresses = ips.into_iter().map(|ip| SocketAddr::new(ip, port)).collect();
    let _ = events.try_send(Event::Listening(addresses));
    Ok(Plan { endpoint, password: code.into(), host: None })
}

pub(crate) async fn dial(name: &str, code: String) -> Result<Plan, String> {
    let addresses = resolve(name).await;
    let first = *addresses.first().ok_or_else(|| format!("There is no such address: {name}"))?;
    let builder = bind_to_reach(builder(), addresses.iter().map(SocketAddr::ip));
    let endpoint =
        builder.bind().await.map_err(|error| format!("cannot call {name}: {error:#}"))?;
    let name = if addresses.len() == 1 { &first.to_string() } else { name };
    let paths = addresses.into_iter().map(TransportAddr::Ip);
    let address = EndpointAddr::from_parts(well_known_key().public(), paths);
    let host = Some((address, format!("No host answers at {name}")));
    Ok(Plan { endpoint, password: code.into(), host })
}

async fn resolve(name: &str) -> Vec<SocketAddr> {
    let host = name.trim_matches(['[', ']']);
    let has_port = name.contains(':') && host.parse::<Ipv6Addr>().is_err();
    let found = match has_port {
        true => lookup_host(name).await.map(Vec::from_iter),
        false => lookup_host((host, DEFAULT_PORT)).await.map(Vec::from_iter),
    };
    found.into_iter().flatten().take(MAX_ADDRESSES).collect()
}

/// Binds a socket for each IP version among `targets`. A loopback game opens no port to the network.
pub(crate) fn bind_to_reach(
    builder: Builder,
    targets: impl Iterator<Item = IpAddr> + Clone,
) -> Builder {
    let locals: [IpAddr; 2] = match targets.clone().all(|ip| ip.is_loopback()) {
        true => [Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()],
        false => [Ipv4Addr::UNSPECIFIED.into(), Ipv6Addr::UNSPECIFIED.into()],
    };
    let mut builder = builder.clear_ip_transports();
    for local in locals {
        if targets.clone().any(|ip| ip.is_ipv4() == local.is_ipv4()) {
            // A machine without IPv6 can still try the other addresses.
            let options = BindOpts::default().set_is_required(false);
            let bound = builder.bind_addr_with_opts(SocketAddr::new(local, 0), options);
            builder = bound.expect("each IP version is bound once");
        }
    }
    builder
}
