//! The handshake before a match: the host checks the guest's code and version, and sends the setup.
//! The guest repeats each request until it is answered, so the host keeps no state for resending.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use coinop_assets::{Error, File, Result, printable};
use coinop_runtime::{Games, Run};
use if_addrs::Interface;

use super::address::{local_address_for, resolve};
use super::connection::Connection;
use super::online_match::Match;
use super::packet::{Packet, Token};
use super::socket::{Peer, Socket};
use crate::types::{DEFAULT_PORT, MAX_CODE_CHARS, Role};

const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");
const CHUNK_BYTES: usize = 1024;
const MAX_CHUNKS: u16 = 1024;
const CHUNKS_PER_REQUEST: usize = 16;
const RETRY_INTERVAL: Duration = Duration::from_millis(100);
const GUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// The characters of a random join code. Look-alikes such as O and 0 are left out.
const CODE_LETTERS: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const CODE_LENGTH: usize = 6;

/// A host that is waiting for a guest, or a guest that is connecting to a host.
pub struct Lobby {
    pub(crate) socket: Socket,
    code: String,
    pub(crate) engine_version: &'static str,
    state: State,
}

/// The result of a successful handshake.
pub struct MatchStart {
    /// The game's index in the list that was given to [`Lobby::poll`].
    pub game_index: usize,
    /// The host's run, at its first tick.
    pub run: Box<dyn Run>,
    /// The match that steps `run`.
    pub online: Match,
}

enum State {
    Host(Host),
    Guest(Guest),
}

struct Host {
    addresses: Vec<String>,
    token: Token,
    game: String,
    /// The match's level, mode and seed, encoded as a replay of zero ticks.
    setup: Vec<u8>,
    /// Why the last guest was rejected. It is kept so that a guest who retries is reported once.
    last_rejection: String,
    unreported_rejection: Option<String>,
}

struct Guest {
    /// The host's address as it was typed, for messages.
    name: String,
    host: SocketAddr,
    /// The host's other addresses, which are tried in turn until one answers. Each has its own
    /// socket, which holds a late reply until that address is tried again.
    alternates: VecDeque<(Socket, SocketAddr)>,
    token: Option<Token>,
    chunks: Vec<Option<Vec<u8>>>,
    last_request_time: Option<Instant>,
    last_chunk_time: Instant,
}

impl Lobby {
    /// Opens a socket for hosting or joining. A host calls `start_run` to make the run that it offers,
    /// and logs the addresses and the code that its guest needs.
    pub fn open(role: &Role, start_run: impl FnOnce() -> Result<Box<dyn Run>>) -> Result<Self> {
        match role {
            Role::Host { listen, code } => {
                let code = validate_code(&code.clone().unwrap_or_else(random_code))?;
                let address = listen.unwrap_or((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into());
                let socket = Socket::bind(address)
                    .map_err(|error| Error::new(format!("cannot listen on {address}: {error}")))?;
                let host = Host::new(&*start_run()?, socket.address)?;
                let addresses = host.addresses.join(" and ");
                tracing::info!("hosting on {addresses} with the code {}", printable(&code));
                Ok(Self { socket, code, engine_version: ENGINE_VERSION, state: State::Host(host) })
            }
            Role::Guest { address, code } => Self::join(address, &resolve(address)?, code),
        }
    }

    pub(crate) fn join(name: &str, addresses: &[SocketAddr], code: &str) -> Result<Self> {
        let code = validate_code(code)?;
        let name = printable(name.trim()).into_owned();
        let mut alternates = VecDeque::new();
        let mut bind_error = String::new();
        for &host in addresses {
            // A machine without IPv6 can still try the other addresses.
            match Socket::bind(local_address_for(host)) {
                Ok(socket) => alternates.push_back((socket, host)),
                Err(error) => bind_error = error.to_string(),
            }
        }
        let no_socket = || Error::new(format!("cannot call {name}: {bind_error}"));
        let (socket, host) = alternates.pop_front().ok_or_else(no_socket)?;
        let guest = Guest {
            name,
            host,
            alternates,
            token: None,
            chunks: Vec::new(),
            last_request_time: None,
            last_chunk_time: Instant::now(),
        };
        Ok(Self { socket, code, engine_version: ENGINE_VERSION, state: State::Guest(guest) })
    }

    /// For a host, returns its addresses (loopback last) and its join code.
    pub fn addresses_and_code(&self) -> Option<(&[String], &str)> {
        let State::Host(host) = &self.state else { return None };
        Some((&host.addresses, &self.code))
    }

    /// For a host that has just rejected a guest, returns the reason once.
    pub fn take_rejection(&mut self) -> Option<String> {
        let State::Host(host) = &mut self.state else { return None };
        host.unreported_rejection.take()
    }

    /// Handles the packets that have arrived, and returns the match once the handshake is done.
    /// `delay_ticks` is the local player's input delay.
    pub fn poll(&mut self, games: &mut Games, delay_ticks: u8) -> Result<Option<MatchStart>> {
        let local = LocalIdentity { code: &self.code, engine_version: self.engine_version, games };
        let (setup, token, peer, player) = match &mut self.state {
            State::Host(host) => {
                let Some(guest) = host.answer_guests(&self.socket, local) else { return Ok(None) };
                (host.setup.clone(), host.token, guest, 0)
            }
            State::Guest(guest) => {
                let Some((setup, token)) = guest.download_setup(&mut self.socket, local)? else {
                    return Ok(None);
                };
                (setup, token, guest.host.into(), 1)
            }
        };
        let file = File::from_bytes("the host's setup", setup);
        let (game_index, replay) = games.read_replay(&file)?;
        let game = &games[game_index];
        if replay.end().ticks > 0 || !game.plays_online() {
            return Err(file.error("it is not the start of a game for two"));
        }
        let run = game.load_replay(&replay).map_err(|error| error.in_file(file.name()))?;
        if run.players() != 2 {
            return Err(file.error("it is not for two players"));
        }
        let socket = self.socket.try_clone().map_err(Error::new)?;
        let connection = Connection::new((socket, peer, token), player, delay_ticks, game.actions)?;
        Ok(Some(MatchStart { game_index, run, online: Match::new(connection) }))
    }
}

/// The values on which a host and a guest must agree.
struct LocalIdentity<'a> {
    code: &'a str,
    engine_version: &'a str,
    games: &'a Games,
}

impl Host {
    fn new(run: &dyn Run, address: SocketAddr) -> Result<Self> {
        let replay = run.replay();
        let setup = replay.to_bytes().map_err(Error::new)?;
        if setup.len() > usize::from(MAX_CHUNKS) * CHUNK_BYTES {
            let cause = "these levels are too large to send: the limit is 1 MiB, compressed";
            return Err(Error::new(cause));
        }
        let mut ips = vec![address.ip()];
        if address.ip().is_unspecified() {
            ips = if_addrs::get_if_addrs().unwrap_or_default().iter().map(Interface::ip).collect();
            ips.retain(|ip| ip.is_ipv4() == address.is_ipv4());
            ips.sort_by_key(IpAddr::is_loopback);
        }
        let addresses = ips.iter().map(|&ip| SocketAddr::new(ip, address.port()).to_string());
        Ok(Self {
            addresses: addresses.collect(),
            token: secure_random(),
            // A loaded game's rules are sent, so the guest needs only the same loader.
            game: replay.game().split('/').next().unwrap_or_default().into(),
            setup,
            last_rejection: String::new(),
            unreported_rejection: None,
        })
    }

    /// Answers guests' requests, and returns a guest's address once that guest has begun the match.
    fn answer_guests(&mut self, socket: &Socket, local: LocalIdentity<'_>) -> Option<Peer> {
        for (packet, from) in socket.receive() {
            let (reply, rejection) = match packet {
                Packet::Hello { code, .. } if code.to_uppercase() != local.code.to_uppercase() => {
                    (Packet::WrongCode, "A guest gave the wrong code".into())
                }
                Packet::Hello { engine, rules, .. } => {
                    let host_rules = rules_versions(local.games);
                    let host = describe_version(local.engine_version, &self.game, &host_rules);
                    let guest = describe_version(&engine, &self.game, &rules);
                    if host == guest {
                        let chunks = self.setup.len().div_ceil(CHUNK_BYTES) as u16;
                        socket.send(&Packet::Welcome { token: self.token, chunks }, from);
                        continue;
                    }
                    let rejection = describe_mismatch(&host, &guest);
                    (Packet::WrongVersion { host, guest }, rejection)
                }
                Packet::RequestChunks { token, first } if token == self.token => {
                    let chunks = (0..).zip(self.setup.chunks(CHUNK_BYTES));
                    for (number, bytes) in chunks.skip(first.into()).take(CHUNKS_PER_REQUEST) {
                        socket.send(&Packet::Chunk { token, number, bytes: bytes.into() }, from);
                    }
                    continue;
                }
                Packet::Match { token, .. } if token == self.token => return Some(from),
                _ => continue,
            };
            socket.send(&reply, from);
            if rejection != self.last_rejection {
                self.unreported_rejection = Some(rejection.clone());
                self.last_rejection = rejection;
            }
        }
        None
    }
}

impl Guest {
    /// Sends requests and reads replies, and returns the setup once every chunk has arrived.
    fn download_setup(
        &mut self,
        socket: &mut Socket,
        local: LocalIdentity<'_>,
    ) -> Result<Option<(Vec<u8>, Token)>> {
        for (packet, Peer { address: from, .. }) in socket.receive() {
            // A host on macOS cannot choose the address that it answers from, so its first answer
            // need only come from the right port.
            if from != self.host && (self.token.is_some() || from.port() != self.host.port()) {
                continue;
            }
            match (packet, self.token) {
                (Packet::WrongCode, None) => return Err(Error::new("The host refused that code")),
                (Packet::WrongVersion { host, guest }, None) => {
                    return Err(Error::new(describe_mismatch(&host, &guest)));
                }
                (Packet::Welcome { token, chunks: chunks @ 1..=MAX_CHUNKS }, None) => {
                    self.host = from;
                    self.token = Some(token);
                    self.chunks = vec![None; chunks.into()];
                    self.last_request_time = None;
                }
                (Packet::Chunk { token, number, bytes }, Some(own_token))
                    if token == own_token && bytes.len() <= CHUNK_BYTES =>
                {
                    if let Some(slot @ None) = self.chunks.get_mut(usize::from(number)) {
                        *slot = Some(bytes);
                        self.last_chunk_time = Instant::now();
                    }
                }
                _ => {}
            }
        }
        let request = match (self.token, self.chunks.iter().position(Option::is_none)) {
            (Some(token), None) => {
                let setup = self.chunks.iter().flatten().flatten().copied().collect();
                return Ok(Some((setup, token)));
            }
            (Some(token), Some(first)) => Packet::RequestChunks { token, first: first as u16 },
            (None, _) => Packet::Hello {
                code: local.code.into(),
                engine: local.engine_version.into(),
                rules: rules_versions(local.games),
            },
        };
        if self.last_chunk_time.elapsed() > GUEST_TIMEOUT {
            let name = if self.alternates.is_empty() { &self.host.to_string() } else { &self.name };
            return Err(Error::new(format!("No host answers at {name}")));
        }
        if self.last_request_time.is_none_or(|sent| sent.elapsed() >= RETRY_INTERVAL) {
            if self.token.is_none()
                && self.last_request_time.is_some()
                && let Some((next_socket, next_host)) = self.alternates.pop_front()
            {
                self.alternates.push_back((std::mem::replace(socket, next_socket), self.host));
                self.host = next_host;
            }
            socket.send(&request, self.host.into());
            self.last_request_time = Some(Instant::now());
        }
        Ok(None)
    }
}

fn rules_versions(games: &Games) -> Vec<(String, u32)> {
    let multiplayer = games.iter().filter(|game| game.plays_online());
    let versions = multiplayer.map(|game| (game.id, game.rules_version));
    let versions = versions.chain(games.loader().map(|loader| loader.version()));
    versions.map(|(id, version)| (id.into(), version)).collect()
}

fn describe_version(engine: &str, game: &str, rules: &[(String, u32)]) -> String {
    match rules.iter().find(|(name, _)| name == game) {
        Some((_, rules)) => format!("engine {engine:.24} with {game} rules {rules}"),
        None => format!("engine {engine:.24} with no {game}"),
    }
}

fn describe_mismatch(host: &str, guest: &str) -> String {
    format!("The host has {:.80}, but the guest has {:.80}", printable(host), printable(guest))
}

fn validate_code(code: &str) -> Result<String> {
    let code = code.trim();
    if !(1..=MAX_CODE_CHARS).contains(&code.chars().count()) {
        return Err(Error::new(format!("a code has 1 to {MAX_CODE_CHARS} characters")));
    }
    Ok(code.into())
}

/// The standard library seeds its hashers from the system's secure source.
fn secure_random() -> u64 {
    RandomState::new().hash_one(())
}

fn random_code() -> String {
    let random_letter = || char::from(CODE_LETTERS[secure_random() as usize % CODE_LETTERS.len()]);
    std::iter::repeat_with(random_letter).take(CODE_LENGTH).collect()
}
