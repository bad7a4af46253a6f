//! Tests hosting and joining by invitation, through a relay that the test starts.

use std::net::SocketAddr;

use coinop::internal::Envelope;
use coinop_relay::Relay;

use super::peer::{Peer, agreed_result};
use super::proxy::Proxy;
use super::{LEVEL_TEXT, write_walk};
use crate::program::TestDir;

const ENVELOPE: Envelope = Envelope { scheme: "coinop-join:", version: 1 };
/// The host's key, the secret and the relay.
type Ticket = ([u8; 32], [u8; 16], String);

fn folder_with_relay(relay: SocketAddr, is_relay_only: bool) -> TestDir {
    let folder = TestDir::new();
    let settings = format!("relay = \"http://{relay}\"\nrelay_only = {is_relay_only}\n");
    folder.write("home/settings.toml", settings);
    write_walk(&folder);
    folder
}

/// Returns the host and its invitation.
fn host(folder: &TestDir, arguments: &str) -> (Peer, String) {
    let mut host = Peer::start(folder, &format!("host {arguments} --internet"));
    let line = host.wait_for("hosting through 127.0.0.1:");
    (host, line.split_whitespace().last().unwrap().into())
}

fn ticket_of(invitation: &str) -> (String, Ticket) {
    ENVELOPE.read(&coinop::File::from_bytes("", invitation), "").unwrap()
}

#[test]
fn four_race_in_dango_hop_and_a_fifth_watches() {
    let relay = Relay::start(0);
    let folder = folder_with_relay(relay.address(), false);
    let (mut host, invitation) = host(&folder, "hop --players 4");
    let join = |flags| Peer::start(&folder, &format!("join {invitation} {flags}"));
    let spectator = join("--watch --record watched");
    host.wait_for("Joined");
    let result = agreed_result([host, spectator, join(""), join(""), join("")]);
    assert_eq!(result["outcome"], "won");
    assert_eq!(folder.run_json("replay watched --verify"), result);
}

#[test]
fn a_relay_can_carry_a_whole_match_and_sees_nothing_of_it() {
    let relay = Relay::start(0);
    let tap = Proxy::tap(relay.address());
    let folder = folder_with_relay(tap.address, true);
    let (host, invitation) = host(&folder, "walk --ticks 1200");
    let guest = Peer::start(&folder, &format!("join {invitation} --name Marguerite"));
    assert_eq!(agreed_result([host, guest])["ticks"], 1200);
    assert!(tap.traffic.lock().unwrap().bytes.len() > 50_000);

    folder.run("run walk --players 2 --ticks 0 --record setup");
    let setup = folder.read("setup");
    let (_, (_, secret, _)) = ticket_of(&invitation);
    for secret in [&secret, LEVEL_TEXT.as_bytes(), b"Marguerite", &setup[..12], &setup[60..76]] {
        assert!(!tap.has_carried(secret), "{secret:?}");
    }
}

#[test]
fn an_invitation_with_the_wrong_secret_is_refused() {
    let relay = Relay::start(0);
    let folder = folder_with_relay(relay.address(), false);
    let (host, invitation) = host(&folder, "walk --ticks 60");
    let (game, mut ticket) = ticket_of(&invitation);
    ticket.1[15] ^= 1;
    let join = |text: &str| Peer::start(&folder, &format!("join {text}"));
    let wrong = ENVELOPE.write(&game, &ticket, "").unwrap();
    join(&wrong).finish().assert_failed(1, "refused that invitation");
    join(&invitation[..invitation.len() - 1]).finish().assert_failed(1, "cut off");
    agreed_result([host, join(&invitation)]);
}

#[test]
fn a_match_that_depends_on_its_relay_resumes_when_the_relay_is_back() {
    let relay = Relay::start(0);
    let address = relay.address();
    let tap = Proxy::tap(address);
    let folder = folder_with_relay(tap.address, true);
    let (mut host, invitation) = host(&folder, "walk --ticks 20000");
    let mut guest = Peer::start(&folder, &format!("join {invitation} --name Bo"));
    tap.wait_for_packets(200);
    drop(relay);
    host.wait_for("The relay stopped answering");
    guest.wait_for("reconnecting");
    let _relay = Relay::start(address.port());
    host.wait_for("The relay is back");
    assert_eq!(agreed_result([host, guest])["ticks"], 20000);
}

#[test]
fn hosting_by_address_contacts_no_relay() {
    let relay = Relay::start(0);
    let tap = Proxy::tap(relay.address());
    let folder = folder_with_relay(tap.address, false);
    let (host, address, code) = Peer::host(&folder, "walk --ticks 60");
    agreed_result([host, Peer::start(&folder, &format!("join {address} --code {code}"))]);
    assert_eq!(tap.packet_count(), 0);
}
