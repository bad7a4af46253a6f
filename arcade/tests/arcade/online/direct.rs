//! Tests hosting and joining by address and code, with no relay.

use std::net::UdpSocket;

use super::peer::{Peer, agreed_result};
use super::proxy::Proxy;
use super::{LEVEL_TEXT, write_walk};
use crate::program::TestDir;

const SHOOTER: &str = "shooter --level 1 --mode easy";

#[test]
fn two_bots_clear_a_stage_and_agree_on_its_replay() {
    let folder = TestDir::new();
    let (host, address, code) = Peer::host(&folder, &format!("{SHOOTER} --record host"));
    let guest = Peer::start(&folder, &format!("join {address} --code {code} --record guest"));
    let result = agreed_result([host, guest]);
    assert_eq!(result["outcome"], "won");
    assert_eq!(folder.read("host"), folder.read("guest"));
    assert_eq!(folder.run_json("replay guest --verify"), result);
}

/// With `COINOP_EFFORT=30`, as in `scripts/test-shipping`, it is ten minutes of game time.
#[test]
fn four_play_a_lua_game_that_only_the_host_has_over_a_bad_network() {
    let ticks = 1200 * std::env::var("COINOP_EFFORT").map_or(1, |text| text.parse().unwrap());
    let [folder, elsewhere] = [(); 2].map(|()| TestDir::new());
    write_walk(&folder);
    let (host, address, code) = Peer::host(&folder, &format!("walk --players 4 --ticks {ticks}"));
    let proxies = [(); 3].map(|()| Proxy::bad_network(address));
    let guests = proxies.each_ref().map(|proxy| {
        let port = proxy.address.port();
        Peer::start(&elsewhere, &format!("join {} --code {code} --record {port}", proxy.address))
    });
    let result = agreed_result(guests.into_iter().chain([host]));
    assert_eq!(result["ticks"], ticks);
    let replay =
        coinop::Replay::from_bytes(&elsewhere.read(&proxies[0].address.port().to_string()));
    for inputs in replay.unwrap().inputs().collect::<Vec<_>>().chunks(120) {
        let has_moved = |player: usize| inputs.iter().any(|inputs| inputs[player].stick[0] != 0);
        assert!((0..4).all(has_moved), "a player has been dropped");
    }
    assert!(proxies.iter().all(|proxy| proxy.packet_count() > ticks / 2));
}

#[test]
fn a_capture_holds_neither_the_code_nor_the_level() {
    let folder = TestDir::new();
    write_walk(&folder);
    let (host, address, _) = Peer::host(&folder, "walk --ticks 60 --code OPENSESAME");
    let proxy = Proxy::bad_network(address);
    let guest = format!("join {} --code OPENSESAME --name Marguerite", proxy.address);
    agreed_result([host, Peer::start(&folder, &guest)]);

    // The setup is compressed, so its own bytes are looked for too.
    folder.run("run walk --players 2 --ticks 0 --record setup");
    let setup = folder.read("setup");
    assert!(proxy.traffic.lock().unwrap().bytes.len() > setup.len());
    let texts = ["OPENSESAME", "Marguerite", LEVEL_TEXT].map(str::as_bytes);
    let pieces = setup.chunks_exact(16).filter(|piece| piece.iter().any(|&byte| byte != 0));
    for secret in texts.into_iter().chain(pieces) {
        assert!(!proxy.has_carried(secret), "{secret:?}");
    }
}

#[test]
fn a_guest_whose_network_fails_for_a_while_rejoins() {
    let folder = TestDir::new();
    write_walk(&folder);
    let (mut host, address, code) = Peer::host(&folder, "walk --ticks 2400 --record host");
    let proxy = Proxy::bad_network(address);
    let guest = Peer::start(&folder, &format!("join {} --code {code} --name Bo", proxy.address));
    proxy.wait_for_packets(600);
    proxy.traffic.lock().unwrap().is_cut = true;
    host.wait_for("Lost the connection: Bo");
    proxy.traffic.lock().unwrap().is_cut = false;
    host.wait_for("Rejoined: Bo");
    agreed_result([host, guest]);
    let replay = coinop::Replay::from_bytes(&folder.read("host")).unwrap();
    assert!(replay.inputs().skip(2300).any(|inputs| inputs[1].stick[0] != 0));
}

#[test]
fn when_the_guest_is_killed_the_host_waits_and_then_plays_on() {
    let folder = TestDir::new();
    let (mut host, address, code) =
        Peer::host(&folder, &format!("{SHOOTER} --ticks 600 --record host"));
    let proxy = Proxy::bad_network(address);
    let guest = Peer::start(&folder, &format!("join {} --code {code}", proxy.address));
    proxy.wait_for_packets(300);
    drop(guest);

    let output = host.finish();
    let log = &output.stderr;
    assert!(log.contains("waiting") && log.contains("Lost the connection: Guest 2"), "{log}");
    assert_eq!(output.json()["ticks"], 600);
    assert_eq!(folder.run_json("replay host --verify"), output.json());
}

#[test]
fn a_host_survives_garbage_packets_and_a_wrong_join_code() {
    let folder = TestDir::new();
    let (mut host, address, _) =
        Peer::host(&folder, &format!("{SHOOTER} --ticks 300 --code right"));
    let stranger = UdpSocket::bind("127.0.0.1:0").unwrap();
    for garbage in [&b""[..], b"COINOP", &[0xc0; 1200], &[0xff; 9000]] {
        stranger.send_to(garbage, address).unwrap();
    }
    let join = |flags| Peer::start(&folder, &format!("join {address} {flags}"));
    join("--code wrong").finish().assert_failed(1, "refused that code");
    host.wait_for("A guest gave the wrong code");
    assert_eq!(agreed_result([host, join("--code RIGHT --ticks 300")])["ticks"], 300);
}

#[test]
fn what_cannot_be_hosted_or_joined_is_refused() {
    let folder = TestDir::new();
    let script =
        "return { name = 'duel', players = 2, online = false, start = table.pack, step = print }";
    folder.write("duel/main.lua", script);
    folder.run("host duel").assert_failed(2, "duel has no online play");
    folder.run("host shooter --players 3").assert_failed(2, "--players is at most 2");
    folder.run("run hop --players 2").assert_failed(2, "--players is at most 1");
    folder.run("join 127.0.0.1").assert_failed(2, "an address and --code");
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    let output = folder.run(&format!("host hop --headless --listen {address}"));
    output.assert_failed(1, &format!("cannot listen on {address}"));
}
