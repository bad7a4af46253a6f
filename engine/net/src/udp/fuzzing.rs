//! Lets a fuzzer act as the remote player, over loopback. The fuzzer's input is a series of
//! packets, each preceded by a length byte.

use std::net::{Ipv4Addr, SocketAddr};

use coinop_assets::File;
use coinop_core::{Action, Input};
use coinop_runtime::{GameDef, Run};

use super::connection::Connection;
use super::lobby::Lobby;
use super::online_match::Match;
use super::packet::{MatchMessage, Packet, Token};
use super::socket::Socket;
use crate::types::Role;

const TOKEN: Token = 7;
const JOIN_CODE: &str = "code";
const MAX_PACKETS: usize = 100;
/// A ggrs message starts with the sender's id, in two bytes, followed by the kind of message.
const SENDER_ID: [u8; 2] = [1, 0];
const SYNC_REQUEST: u8 = 0;
const SYNC_REPLY: u8 = 1;

/// Sends the packets to a host's lobby, a guest's lobby and a match that is under way.
pub fn network(game: GameDef, levels: &File, bytes: &[u8]) {
    let peer = bind_loopback();
    let mut games = coinop_runtime::Games::from([game]);
    let host =
        Role::Host { listen: Some((Ipv4Addr::LOCALHOST, 0).into()), code: Some(JOIN_CODE.into()) };
    let guest = Role::Guest { address: peer.address.to_string(), code: JOIN_CODE.into() };
    for role in [host, guest] {
        let mut lobby = Lobby::open(&role, || Ok(start_run(&games[0], levels))).expect("loopback");
        for packet in split_packets(bytes) {
            drop(peer.udp.send_to(packet, lobby.socket.address));
            if lobby.poll(&mut games, 0).is_err() {
                break;
            }
        }
    }

    let mut run = start_run(&games[0], levels);
    let (mut online, address) = begin_match(&mut *run, games[0].actions, &peer);
    for packet in split_packets(bytes) {
        drop(peer.udp.send_to(packet, address));
        online.poll(&mut *run);
        online.tick(&mut *run, |_| Input::pressing(Action::UP));
    }
}

/// Returns a seed corpus: valid packets from a handshake and from a match.
pub fn network_samples(game: &GameDef, levels: &File) -> Vec<Vec<u8>> {
    let hello =
        Packet::Hello { code: JOIN_CODE.into(), engine: "0".into(), rules: vec![("a".into(), 1)] };
    let handshake = [
        hello,
        Packet::Welcome { token: TOKEN, chunks: 1 },
        Packet::Chunk { token: TOKEN, number: 0, bytes: b"COINOP REPLAY\0".into() },
        Packet::WrongVersion { host: "a".into(), guest: "b".into() },
    ];
    let encode = |packets: &[Packet]| {
        let encoded = packets.iter().map(Packet::to_bytes);
        encoded.flat_map(|bytes| [vec![bytes.len() as u8], bytes].concat()).collect()
    };
    vec![encode(&handshake), encode(&record_match_packets(game, levels))]
}

fn record_match_packets(game: &GameDef, levels: &File) -> Vec<Packet> {
    let peer = bind_loopback();
    let mut run = start_run(game, levels);
    let (mut online, _) = begin_match(&mut *run, &Action::DIRECTIONS, &peer);
    for action in Action::DIRECTIONS {
        online.tick(&mut *run, |_| Input::pressing(action));
    }
    drop(online);
    let mut packets: Vec<_> = peer.receive().into_iter().map(|(packet, _)| packet).collect();
    for packet in &mut packets {
        if let Packet::Match { message: MatchMessage::Ggrs(bytes), .. } = packet {
            bytes[..SENDER_ID.len()].copy_from_slice(&SENDER_ID);
        }
    }
    packets
}

/// Starts a match with `peer` and completes ggrs's handshake. Returns the match and its address.
fn begin_match(run: &mut dyn Run, actions: &[Action], peer: &Socket) -> (Match, SocketAddr) {
    let socket = bind_loopback();
    let address = socket.address;
    let connection = Connection::new((socket, peer.address.into(), TOKEN), 0, 0, actions);
    let mut online = Match::new(connection.expect("the session's settings are valid"));
    while !online.tick(run, |_| Input::default()) {
        online.poll(run);
        for (packet, _) in peer.receive() {
            if let Packet::Match { message: MatchMessage::Ggrs(request), .. } = packet
                && request[SENDER_ID.len()] == SYNC_REQUEST
            {
                let reply =
                    [&SENDER_ID[..], &[SYNC_REPLY], &request[SENDER_ID.len() + 1..]].concat();
                let message = MatchMessage::Ggrs(reply);
                peer.send(&Packet::Match { token: TOKEN, message }, address.into());
            }
        }
    }
    (online, address)
}

fn start_run(game: &GameDef, levels: &File) -> Box<dyn Run> {
    let mut choice = game.default_choice();
    choice.players = 2;
    choice.single_level = true;
    game.open(Some(levels)).and_then(|levels| levels.start(&choice)).expect("the level starts")
}

fn bind_loopback() -> Socket {
    Socket::bind((Ipv4Addr::LOCALHOST, 0).into()).expect("loopback has a free port")
}

fn split_packets(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = usize::from(*bytes.split_off_first()?);
        bytes.split_off(..length.min(bytes.len()))
    })
    .take(MAX_PACKETS)
}
