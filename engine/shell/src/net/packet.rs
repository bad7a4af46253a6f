//! What goes over the wire.

use std::io;
use std::net::{SocketAddr, UdpSocket};

use coinop_core::StateHash;
use serde::{Deserialize, Serialize};

const SIGNATURE: &[u8] = b"COINOP";
/// Anything longer is cut short, and so fails to decode.
const LONGEST: usize = 4096;
/// So that a flood cannot hold up a frame.
const MOST_AT_ONCE: usize = 256;

/// Given to whoever knows the code. It shows that a packet is not from a stranger.
pub(super) type Token = u64;

/// The first three never change, so that any two versions can tell each other that they differ.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Packet {
    Hello {
        code: String,
        engine: String,
        rules: Vec<(String, u32)>,
    },
    WrongCode,
    WrongVersion {
        host: String,
        guest: String,
    },
    /// The setup is a replay of no ticks, in this many pieces.
    Welcome {
        token: Token,
        pieces: u16,
    },
    WantPieces {
        token: Token,
        first: u16,
    },
    Piece {
        token: Token,
        number: u16,
        bytes: Vec<u8>,
    },
    Match {
        token: Token,
        word: Word,
    },
}

/// What is said during a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Word {
    /// One of ggrs's messages.
    Rollback(Vec<u8>),
    /// The sender knows both players' inputs up to this tick, and they led to this state.
    Confirmed {
        tick: u32,
        hash: StateHash,
    },
    Desync {
        tick: u32,
    },
    Bye,
}

impl Packet {
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        [SIGNATURE, &bincode::serialize(self).unwrap_or_default()].concat()
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        bincode::deserialize(bytes.strip_prefix(SIGNATURE)?).ok()
    }
}

pub(super) struct Wire(pub(super) UdpSocket);

impl Wire {
    pub(super) fn open(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        Ok(Self(socket))
    }

    pub(super) fn send(&self, packet: &Packet, to: SocketAddr) {
        // A packet that cannot be sent is just one more that is lost.
        let _ = self.0.send_to(&packet.to_bytes(), to);
    }

    /// What has arrived and makes sense.
    pub(super) fn receive(&self) -> Vec<(Packet, SocketAddr)> {
        let (mut buffer, mut packets) = ([0; LONGEST], Vec::new());
        for _ in 0..MOST_AT_ONCE {
            match self.0.recv_from(&mut buffer) {
                Ok((length, from)) => {
                    packets.extend(Packet::from_bytes(&buffer[..length]).zip(Some(from)))
                }
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
                // Windows reports here that an earlier packet found nobody, or that this was too long.
                Err(_) => {}
            }
        }
        packets
    }
}
