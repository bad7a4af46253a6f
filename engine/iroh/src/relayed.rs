//! Opens endpoints that meet at a relay. iroh moves their traffic to a direct path if it finds one.

use std::time::Duration;

use coinop_transport::{Event, Ticket};
use iroh::{Endpoint, EndpointAddr, PublicKey, RelayMap, RelayMode, RelayUrl, Watcher};
use n0_future::time::timeout;

use crate::EventSender;
use crate::endpoint::{Plan, builder};

const RELAY_TIMEOUT: Duration = Duration::from_secs(15);
const NO_ANSWER: &str = "No host answers. The game may be over, or its relay out of reach";

pub(crate) async fn host(
    relay: Option<String>,
    is_relay_only: bool,
    events: &EventSender,
) -> Result<Plan, String> {
    let relays = match relay {
        Some(url) => parse(&url)?.into(),
        None => RelayMode::Default.relay_map(),
    };
    let urls: Vec<_> = relays.urls();
    let endpoint = bind(relays, is_relay_only).await?;
    let _ = timeout(RELAY_TIMEOUT, endpoint.online()).await;
    let statuses = endpoint.home_relay_status().get();
    let Some(home) = statuses.iter().find(|status| status.is_connected()) else {
        return Err("The relay does not answer".into());
    };
    // The ticket names one relay, so the host must not move to another.
    for other in urls.iter().filter(|&url| url != home.url()) {
        endpoint.remove_relay(other).await;
    }
    let secret = rand::random();
    let ticket =
        Ticket { host_key: *endpoint.id().as_bytes(), secret, relay: home.url().to_string() };
    let _ = events.try_send(Event::TicketIssued(ticket));
    Ok(Plan { endpoint, password: secret.into(), host: None })
}

pub(crate) async fn join(ticket: Ticket, is_relay_only: bool) -> Result<Plan, String> {
    let relay = parse(&ticket.relay)?;
    let key = PublicKey::from_bytes(&ticket.host_key).or(Err("The invitation is damaged"))?;
    let endpoint = bind(relay.clone().into(), is_relay_only).await?;
    let host = Some((EndpointAddr::new(key).with_relay_url(relay), NO_ANSWER.into()));
    Ok(Plan { endpoint, password: ticket.secret.into(), host })
}

/// Reports each time that the relay is lost or found again. iroh reconnects by itself.
pub(crate) async fn watch_relay(endpoint: Endpoint, events: EventSender) {
    let mut watcher = endpoint.home_relay_status();
    while let Ok(statuses) = watcher.updated().await {
        let is_connected = statuses.iter().any(|status| status.is_connected());
        let _ = events.send(Event::RelayConnected(is_connected)).await;
    }
}

fn parse(url: &str) -> Result<RelayUrl, String> {
    url.parse().map_err(|_| format!("There is no such address: {url}"))
}

#[cfg_attr(target_arch = "wasm32", expect(unused, reason = "a browser has only the relay"))]
async fn bind(relays: RelayMap, is_relay_only: bool) -> Result<Endpoint, String> {
    let mut builder = builder().relay_mode(RelayMode::Custom(relays.clone()));
    #[cfg(not(target_arch = "wasm32"))]
    if is_relay_only {
        builder = builder.clear_ip_transports();
    } else if let Some(ip) = relays.urls::<Vec<_>>().iter().find_map(loopback_ip) {
        builder = crate::direct::bind_to_reach(builder, [ip].into_iter());
    }
    builder.bind().await.map_err(|error| format!("cannot go online: {error:#}"))
}

#[cfg(not(target_arch = "wasm32"))]
fn loopback_ip(url: &RelayUrl) -> Option<std::net::IpAddr> {
    url.host_str()?.trim_matches(['[', ']']).parse().ok().filter(std::net::IpAddr::is_loopback)
}
