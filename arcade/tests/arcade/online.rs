//! Tests online play between two real processes on loopback, with a bad network between them.

use std::io::{BufRead, BufReader, read_to_string};
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, ChildStderr, Stdio};
use std::time::{Duration, Instant};

use coinop::Rng;

use crate::program::{Output, TestDir};

const TIMEOUT: Duration = Duration::from_secs(600);

/// The host's or the guest's process, which is killed if the test fails.
struct Peer {
    child: Child,
    stderr: BufReader<ChildStderr>,
}

impl Peer {
    fn start(folder: &TestDir, line: &str) -> Self {
        let mut command = folder.command();
        command.args(line.split(' ')).args(["--headless", "--bot", "--json"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let stderr = BufReader::new(child.stderr.take().unwrap());
        Self { child, stderr }
    }

    /// Starts a host, and returns it with the address and the join code that it prints.
    fn host(folder: &TestDir, flags: &str) -> (Self, SocketAddr, String) {
        Self::host_game(folder, &format!("shooter --level 1 --mode easy {flags}"))
    }

    fn host_game(folder: &TestDir, arguments: &str) -> (Self, SocketAddr, String) {
        let line = format!("host {arguments} --listen 127.0.0.1:0");
        let mut host = Self::start(folder, &line);
        let mut line = String::new();
        host.stderr.read_line(&mut line).unwrap();
        let words: Vec<_> = line.split_whitespace().collect();
        (host, words[3].parse().expect(&line), words[7].into())
    }

    fn join(folder: &TestDir, address: SocketAddr, flags: &str) -> Self {
        Self::start(folder, &format!("join {address} {flags}"))
    }

    fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    fn finish(&mut self) -> Output {
        let stdout = read_to_string(self.child.stdout.take().unwrap()).unwrap();
        let stderr = read_to_string(&mut self.stderr).unwrap();
        Output { status: self.child.wait().unwrap().code().unwrap(), stdout, stderr }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // An error means that the process has already ended.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Delays each packet by 60 ms, give or take 20, which also reorders them, and loses one in ten.
struct Proxy {
    socket: UdpSocket,
    /// The host's address, and the guest's.
    peers: [SocketAddr; 2],
    /// Each delayed packet's delivery time, bytes and destination.
    in_flight: Vec<(Instant, Vec<u8>, SocketAddr)>,
    rng: Rng,
    packet_count: usize,
}

impl Proxy {
    fn new(host: SocketAddr) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
        Self { socket, peers: [host; 2], in_flight: Vec::new(), rng: Rng::new(1), packet_count: 0 }
    }

    fn address(&self) -> SocketAddr {
        self.socket.local_addr().unwrap()
    }

    fn relay_until(&mut self, mut is_done: impl FnMut(&Self) -> bool) {
        let start_time = Instant::now();
        let mut buffer = [0; 4096];
        while !is_done(self) {
            assert!(start_time.elapsed() < TIMEOUT);
            if let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
                let side = usize::from(from != self.peers[0]);
                self.peers[side] = from;
                self.packet_count += 1;
                let due = Instant::now() + Duration::from_millis((40 + self.rng.below(41)).into());
                if !self.rng.chance(0.1) {
                    self.in_flight.push((due, buffer[..length].into(), self.peers[1 - side]));
                }
            }
            let now = Instant::now();
            for (_, bytes, to) in self.in_flight.extract_if(.., |(due, ..)| *due <= now) {
                self.socket.send_to(&bytes, to).unwrap();
            }
        }
    }
}

#[test]
fn two_bots_clear_a_stage_over_a_bad_network_and_agree_on_its_replay() {
    let folder = TestDir::new();
    let (mut host, address, code) = Peer::host(&folder, "--record host");
    let mut proxy = Proxy::new(address);
    let flags = format!("--code {code} --record guest");
    let mut guest = Peer::join(&folder, proxy.address(), &flags);
    proxy.relay_until(|_| host.has_ended() && guest.has_ended());

    let host_out = host.finish();
    let guest_out = guest.finish();
    assert!(!host_out.stderr.contains("alone"), "{}", host_out.stderr);
    assert!(!guest_out.stderr.contains("alone"), "{}", guest_out.stderr);
    assert_eq!((host_out.json(), &host_out.json()["outcome"]), (guest_out.json(), &"won".into()));
    assert_eq!(folder.read("host"), folder.read("guest"));
    assert_eq!(folder.run_json("replay guest --verify"), host_out.json());
}

#[test]
fn a_guest_with_no_copy_plays_a_lua_game_over_a_bad_network() {
    let folder = TestDir::new();
    folder.copy_in("puck", &crate::files::repo_path("engine/lua/examples/puck"));
    let (mut host, address, code) = Peer::host_game(&folder, "puck --ticks 300");
    let mut proxy = Proxy::new(address);
    let elsewhere = TestDir::new();
    let mut guest = Peer::join(&elsewhere, proxy.address(), &format!("--code {code} --ticks 300"));
    proxy.relay_until(|_| host.has_ended() && guest.has_ended());
    let result = host.finish().json();
    assert_eq!((&result, &result["ticks"]), (&guest.finish().json(), &300.into()));
}

#[test]
fn a_game_that_leaves_out_online_play_cannot_be_hosted() {
    let folder = TestDir::new();
    let script =
        "return { name = 'duel', players = 2, online = false, start = table.pack, step = print }";
    folder
        .write("duel/main.lua", script)
        .run("host duel")
        .assert_failed(2, "duel has no online play");
}

#[test]
fn when_the_guest_is_killed_the_host_waits_and_then_plays_on_alone() {
    let folder = TestDir::new();
    let (mut host, address, code) = Peer::host(&folder, "--ticks 3000 --record host");
    let mut proxy = Proxy::new(address);
    let guest = Peer::join(&folder, proxy.address(), &format!("--code {code}"));
    proxy.relay_until(|proxy| proxy.packet_count > 600);
    drop(guest);
    proxy.relay_until(|_| host.has_ended());

    let host_out = host.finish();
    let log = &host_out.stderr;
    assert!(log.contains("waiting") && log.contains("alone"), "{log}");
    assert_eq!(host_out.json()["ticks"], 3000);
    assert_eq!(folder.run_json("replay host --verify"), host_out.json());
}

#[test]
fn a_host_survives_garbage_packets_and_a_wrong_join_code() {
    let folder = TestDir::new();
    let (mut host, address, _) = Peer::host(&folder, "--ticks 300 --code right");
    let stranger = UdpSocket::bind("127.0.0.1:0").unwrap();
    let bad_header = b"COINOP\0\0\0\0\xff\xff\xff\xff\xff\xff\xff\x7f";
    for garbage in [&b""[..], b"COINOP", bad_header, &[0xff; 9000]] {
        stranger.send_to(garbage, address).unwrap();
    }
    Peer::join(&folder, address, "--code wrong").finish().assert_failed(1, "refused that code");
    let guest_out = Peer::join(&folder, address, "--code RIGHT --ticks 300").finish().json();
    assert_eq!((&guest_out["ticks"], &guest_out), (&300.into(), &host.finish().json()));
}
