//! Tests that run a host and a guest in one process, over loopback.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use coinop_assets::{Assets, Result};
use coinop_core::{Action, Game, Input, Rng, Setup, Sim, Tick};
use coinop_runtime::{Cabinet, Games, NoLevels};
use coinop_scene::{Frame, Scene, View};
use serde::{Deserialize, Serialize};

use super::packet::MatchMessage::{Checksum, Disconnect, Ggrs};
use super::packet::Packet;
use super::socket::Socket;
use crate::DisconnectReason::{self, Desync, Finished};
use crate::{Lobby, MAX_CODE_CHARS, MatchStart, Role};

/// A game whose state depends on every input. Copies with different `BUG_TICK`s desync there.
#[derive(Clone, Serialize, Deserialize)]
struct Duel<const RULES: u32, const BUG_TICK: u32>(u32);

impl<const RULES: u32, const BUG_TICK: u32> Game for Duel<RULES, BUG_TICK> {
    const NAME: &str = "duel";
    const RULES_VERSION: u32 = RULES;
    type Content = ();
    type Event = ();

    fn start(_: &Setup<()>) -> Self {
        Self(0)
    }

    fn step(&mut self, tick: &mut Tick<'_, Self>) {
        let [first, second] =
            [0, 1].map(|player| u32::from(tick.input(player).is_pressed(Action::UP)));
        let bug = u32::from(tick.now == BUG_TICK);
        self.0 = self.0.wrapping_mul(31).wrapping_add(first + 2 * second + bug);
    }
}

type CorrectDuel = Duel<1, { u32::MAX }>;

struct NoView;

impl<G: Game> View<G> for NoView {
    fn new(_: &Sim<G>, _: &mut Assets) -> Result<Self> {
        Ok(Self)
    }

    fn draw(&self, _: &Frame<'_, G>, _: &mut Scene) {}
}

fn duel<const RULES: u32, const BUG_TICK: u32>() -> Games {
    [Cabinet::builder::<Duel<RULES, BUG_TICK>, NoView, NoLevels>("Duel").players(2).build()].into()
}

fn correct_game() -> Games {
    duel::<1, { u32::MAX }>()
}

fn host() -> (Lobby, SocketAddr) {
    host_on("127.0.0.1:0", "Sesame")
}

fn host_on(listen: &str, code: &str) -> (Lobby, SocketAddr) {
    let game = &correct_game()[0];
    let role = Role::Host { listen: listen.parse().ok(), code: Some(code.into()) };
    let mut choice = game.default_choice();
    choice.players = 2;
    let lobby = Lobby::open(&role, || game.open(None)?.start(&choice)).unwrap();
    let address = lobby.addresses_and_code().unwrap().0[0].parse().unwrap();
    (lobby, address)
}

fn guest(address: SocketAddr, code: &str) -> Lobby {
    let role = Role::Guest { address: address.to_string(), code: code.into() };
    Lobby::open(&role, || unreachable!()).unwrap()
}

fn wait_for<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        assert!(began.elapsed() < Duration::from_secs(60));
        std::thread::yield_now();
        if let Some(result) = attempt() {
            return result;
        }
    }
}

/// Runs the handshake to its end, and calls `on_poll` before each poll.
fn connect(
    host: &mut Lobby,
    mut guest: Lobby,
    games: &mut Games,
    mut on_poll: impl FnMut(),
) -> Result<[MatchStart; 2]> {
    let mut joined = wait_for(|| {
        on_poll();
        assert!(host.poll(&mut correct_game(), 2).unwrap().is_none());
        guest.poll(games, 5).transpose()
    })?;
    let hosted = wait_for(|| {
        on_poll();
        joined.online.poll(&mut *joined.run);
        host.poll(&mut correct_game(), 2).unwrap()
    });
    Ok([hosted, joined])
}

fn join(host: &mut Lobby, guest: Lobby) -> [MatchStart; 2] {
    connect(host, guest, &mut correct_game(), || {}).unwrap()
}

/// Plays random inputs on both sides, each at an uneven pace, until both have disconnected.
fn play(
    sides: &mut [MatchStart; 2],
    ticks: u32,
    mut on_poll: impl FnMut(),
) -> [DisconnectReason; 2] {
    let mut rng = Rng::new(1);
    let mut reasons = [None; 2];
    wait_for(|| {
        on_poll();
        for (MatchStart { run, online, .. }, reason) in sides.iter_mut().zip(&mut reasons) {
            online.tick_limit = ticks;
            *reason = reason.or(online.poll(&mut **run));
            for _ in (0..rng.below(6)).filter(|_| reason.is_none()) {
                online.tick(&mut **run, |_| {
                    let mut input = Input::pressing(Action::DIRECTIONS[rng.below(4) as usize]);
                    input.aim_stick = [rng.below(2) as i8, 0];
                    input
                });
            }
        }
        Some([reasons[0]?, reasons[1]?])
    })
}

#[test]
fn a_match_ends_in_the_same_replay_on_both_sides() {
    let (mut lobby, address) = host();
    let mut sides = join(&mut lobby, guest(address, " sesame "));
    assert_eq!(play(&mut sides, 1000, || {}), [Finished; 2]);
    let [ours, theirs] = sides.map(|side| side.run.replay());
    assert!(ours == theirs && !ours.is_assisted());
    assert_eq!(ours.verify::<CorrectDuel>().unwrap().ticks(), 1000);
    for player in [0, 1] {
        assert!(ours.inputs().any(|inputs| inputs[player].aim_stick == [1, 0]));
    }
}

#[test]
fn a_join_code_ignores_case_and_its_length_limit_counts_characters() {
    let (mut lobby, address) = host_on("127.0.0.1:0", &"芝É".repeat(MAX_CODE_CHARS / 2));
    join(&mut lobby, guest(address, &"芝é".repeat(MAX_CODE_CHARS / 2)));

    let role = Role::Guest { address: address.to_string(), code: "芝".repeat(MAX_CODE_CHARS + 1) };
    let error = Lobby::open(&role, || unreachable!()).err().unwrap();
    assert_eq!(error.cause(), "a code has 1 to 64 characters");
}

/// macOS has only one loopback address.
#[cfg(not(target_os = "macos"))]
#[test]
fn a_host_with_two_addresses_can_be_joined_on_either() {
    for ip in [[127, 0, 0, 1], [127, 0, 0, 2]] {
        let (mut lobby, address) = host_on("0.0.0.0:0", "sesame");
        let target = SocketAddr::from((ip, address.port()));
        let sender = Socket::bind(([127, 0, 0, 1], 0).into()).unwrap();
        let hello = Packet::Hello { code: "a".into(), engine: "1".into(), rules: Vec::new() };
        sender.send(&hello, target.into());
        let (_, replier) = wait_for(|| {
            assert!(lobby.poll(&mut correct_game(), 2).unwrap().is_none());
            sender.receive().pop()
        });
        assert_eq!(replier.address, target);

        let mut sides = join(&mut lobby, guest(target, "sesame"));
        assert_eq!(play(&mut sides, 100, || {}), [Finished; 2]);
    }
}

#[cfg(not(target_os = "macos"))]
#[test]
fn a_guest_follows_a_host_that_answers_from_its_other_address() {
    let main = Socket::bind(([127, 0, 0, 1], 0).into()).unwrap();
    let target = SocketAddr::from(([127, 0, 0, 2], main.address.port()));
    let second = Socket::bind(target).unwrap();
    let mut guest_lobby = guest(target, "sesame");
    let mut next_packet_at = |socket: &Socket| {
        wait_for(|| {
            assert!(guest_lobby.poll(&mut correct_game(), 2).unwrap().is_none());
            socket.receive().pop()
        })
    };
    let (_, sender) = next_packet_at(&second);
    main.send(&Packet::Welcome { token: 7, chunks: 1 }, sender);
    assert!(matches!(next_packet_at(&main).0, Packet::RequestChunks { token: 7, first: 0 }));
}

#[test]
fn a_guest_tries_each_address_of_a_host_name() {
    let (mut lobby, address) = host();
    let silent_sockets = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    let [before, after] = silent_sockets.each_ref().map(|socket| socket.local_addr().unwrap());
    let guest_lobby = Lobby::join("a name", &[before, address, after], "sesame").unwrap();
    assert_eq!(play(&mut join(&mut lobby, guest_lobby), 100, || {}), [Finished; 2]);
}

#[test]
fn a_wrong_code_or_version_is_rejected_and_the_host_keeps_waiting() {
    let (mut lobby, address) = host();
    let engine = env!("CARGO_PKG_VERSION");
    let mut reject = |guest, games: &mut Games| {
        let error = connect(&mut lobby, guest, games, || {}).err().unwrap().to_string();
        (error, lobby.take_rejection().unwrap())
    };
    assert!(reject(guest(address, "open"), &mut correct_game()).0.contains("refused that code"));

    let (error, rejection) = reject(guest(address, "sesame"), &mut duel::<2, 0>());
    let [host_has, guest_has] =
        [1, 2].map(|rules| format!("engine {engine} with duel rules {rules}"));
    assert_eq!(rejection, format!("The host has {host_has}, but the guest has {guest_has}"));
    assert!(error.contains(&rejection));

    let mut newer = guest(address, "sesame");
    newer.engine_version = "9.9\n";
    let error = reject(newer, &mut correct_game()).0;
    assert!(error.contains(engine) && error.contains("engine 9.9 "), "{error}");
    assert!(!error.trim().contains('\n'), "{error}");
    join(&mut lobby, guest(address, "sesame"));
}

#[test]
fn both_sides_notice_a_desync_and_hold_a_replay_that_shows_it() {
    let (mut lobby, address) = host();
    let mut sides =
        connect(&mut lobby, guest(address, "sesame"), &mut duel::<1, 200>(), || {}).unwrap();
    let reasons = play(&mut sides, 1000, || {});
    assert!(matches!(reasons, [Desync(201..300), Desync(201..300)]), "{reasons:?}");
    let verifies = sides.map(|side| side.run.replay().verify::<Duel<1, 200>>().is_ok());
    assert_eq!(verifies, [false, true]);
}

/// Changes a few bytes of a packet, and sometimes cuts it short or pads it with noise.
fn corrupt(mut bytes: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    for _ in 0..1 + rng.below(3) {
        let index = rng.below(bytes.len() as u32) as usize;
        bytes[index] = [0, 1, 0x7f, 0x80, 0xff, rng.below(256) as u8][rng.below(6) as usize];
    }
    let length = if rng.chance(0.2) { rng.below(5000) as usize } else { bytes.len() };
    bytes.resize_with(length, || rng.below(256) as u8);
    bytes
}

#[test]
fn packets_from_a_third_party_change_nothing() {
    let (mut lobby, address) = host();
    let mut rng = Rng::new(2);
    let third_party = UdpSocket::bind("127.0.0.1:0").unwrap();
    let hello =
        Packet::Hello { code: "guess".into(), engine: "1".into(), rules: vec![("duel".into(), 1)] };
    let packets = [
        hello,
        Packet::RequestChunks { token: 1, first: 0 },
        Packet::Match { token: 1, message: Disconnect },
    ];
    let mut send_junk = || {
        let bytes = rng.pick(&packets).unwrap().to_bytes();
        third_party.send_to(&corrupt(bytes, &mut rng), address).unwrap();
    };
    let mut sides =
        connect(&mut lobby, guest(address, "sesame"), &mut correct_game(), &mut send_junk).unwrap();
    assert_eq!(play(&mut sides, 500, send_junk), [Finished; 2]);
    assert_eq!(sides[0].run.hash(), sides[1].run.hash());
}

#[test]
fn corrupt_packets_from_the_peer_never_panic() {
    let multiplier = std::env::var("COINOP_EFFORT").map_or(1, |text| text.parse().unwrap());
    let mut corrupted = 0;
    for seed in 0..12 * multiplier {
        let (mut lobby, address) = host();
        let mut rng = Rng::new(seed);
        let proxy = UdpSocket::bind("127.0.0.1:0").unwrap();
        let mut guest_address = address;
        proxy.set_nonblocking(true).unwrap();
        let mut relay = || {
            let mut buffer = [0; 4096];
            while let Ok((length, from)) = proxy.recv_from(&mut buffer) {
                guest_address = if from == address { guest_address } else { from };
                let to = if from == address { guest_address } else { address };
                let packet = Packet::from_bytes(&buffer[..length]);
                // The shorter messages of ggrs's handshake stay intact, so that the match begins.
                // So do most others, because one bad acknowledgement can stall a match for good.
                if let Some(Packet::Match { token, message: Ggrs(bytes) }) = packet.clone()
                    && bytes.len() > 20
                    && rng.chance(0.05)
                {
                    let message = Ggrs(corrupt(bytes, &mut rng));
                    proxy.send_to(&Packet::Match { token, message }.to_bytes(), to).unwrap();
                    corrupted += 1;
                }
                // Checksums are dropped, so that the match goes on even after a desync.
                if !matches!(packet, Some(Packet::Match { message: Checksum { .. }, .. })) {
                    proxy.send_to(&buffer[..length], to).unwrap();
                }
            }
        };
        let guest_lobby = guest(proxy.local_addr().unwrap(), "sesame");
        let mut sides = connect(&mut lobby, guest_lobby, &mut correct_game(), &mut relay).unwrap();
        let mut rounds = 0;
        wait_for(|| {
            relay();
            for MatchStart { run, online, .. } in &mut sides {
                online.poll(&mut **run);
                let input = Input::pressing(Action::DIRECTIONS[run.status().ticks as usize % 3]);
                online.tick(&mut **run, |_| input);
            }
            rounds += u32::from(sides.iter().all(|side| side.run.status().ticks > 0));
            (rounds > 800).then_some(())
        });
        assert!(sides.iter().all(|side| side.run.replay().verify::<CorrectDuel>().is_ok()));
    }
    assert!(corrupted > 100, "{corrupted}");
}
