//! Two real processes on loopback, with a bad network between them.

use std::io::{BufRead, BufReader, Read};
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, ChildStderr, Stdio};
use std::time::{Duration, Instant};

use coinop::Rng;

use crate::program::{Finished, Folder};

const PATIENCE: Duration = Duration::from_secs(600);

/// A side of a match, which is killed if the test fails.
struct Player(Child, BufReader<ChildStderr>);

impl Player {
    fn start(folder: &Folder, line: &str) -> Self {
        let mut command = folder.command();
        command.args(line.split(' ')).args(["--headless", "--bot", "--json"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let messages = BufReader::new(child.stderr.take().unwrap());
        Self(child, messages)
    }

    /// Also gives the address and the code that it shows.
    fn host(folder: &Folder, flags: &str) -> (Self, SocketAddr, String) {
        let mut host = Self::start(
            folder,
            &format!("host shooter --level 1 --mode easy --listen 127.0.0.1:0 {flags}"),
        );
        let mut line = String::new();
        host.1.read_line(&mut line).unwrap();
        let words: Vec<_> = line.split_whitespace().collect();
        (host, words[3].parse().expect(&line), words[7].into())
    }

    fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    fn finish(&mut self) -> Finished {
        let (mut stdout, mut stderr) = (String::new(), String::new());
        self.0.stdout.take().unwrap().read_to_string(&mut stdout).unwrap();
        self.1.read_to_string(&mut stderr).unwrap();
        Finished { status: self.0.wait().unwrap().code().unwrap(), stdout, stderr }
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        // It has usually ended.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Delays each packet by 60 ms, give or take 20, which also reorders them, and loses one in ten.
struct Proxy {
    socket: UdpSocket,
    /// The host's address, and the guest's.
    ends: [SocketAddr; 2],
    in_flight: Vec<(Instant, Vec<u8>, SocketAddr)>,
    rng: Rng,
    seen: usize,
}

impl Proxy {
    fn new(host: SocketAddr) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
        Self { socket, ends: [host; 2], in_flight: Vec::new(), rng: Rng::new(1), seen: 0 }
    }

    fn relay_until(&mut self, mut is_done: impl FnMut(&Self) -> bool) {
        let (began, mut buffer) = (Instant::now(), [0; 4096]);
        while !is_done(self) {
            assert!(began.elapsed() < PATIENCE);
            if let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
                let side = usize::from(from != self.ends[0]);
                (self.ends[side], self.seen) = (from, self.seen + 1);
                let due = Instant::now() + Duration::from_millis((40 + self.rng.below(41)).into());
                if !self.rng.chance(0.1) {
                    self.in_flight.push((due, buffer[..length].into(), self.ends[1 - side]));
                }
            }
            for (_, bytes, to) in self.in_flight.extract_if(.., |packet| packet.0 <= Instant::now())
            {
                self.socket.send_to(&bytes, to).unwrap();
            }
        }
    }
}

#[test]
fn two_bots_clear_a_stage_over_a_bad_network_and_agree_on_its_replay() {
    let folder = Folder::new();
    let (mut host, address, code) = Player::host(&folder, "--record host");
    let mut proxy = Proxy::new(address);
    let line = format!("join {} --code {code} --record guest", proxy.socket.local_addr().unwrap());
    let mut guest = Player::start(&folder, &line);
    proxy.relay_until(|_| host.has_ended() && guest.has_ended());

    let (hosted, joined) = (host.finish(), guest.finish());
    assert!(
        !hosted.stderr.contains("alone") && !joined.stderr.contains("alone"),
        "{} {}",
        hosted.stderr,
        joined.stderr
    );
    assert_eq!((hosted.json(), &hosted.json()["outcome"]), (joined.json(), &"won".into()));
    assert_eq!(folder.read("host"), folder.read("guest"));
    assert_eq!(folder.run("replay guest --verify --json").json(), hosted.json());
}

#[test]
fn when_the_guest_is_killed_the_host_waits_and_then_plays_on_alone() {
    let folder = Folder::new();
    let (mut host, address, code) = Player::host(&folder, "--ticks 3000 --record host");
    let mut proxy = Proxy::new(address);
    let guest = Player::start(
        &folder,
        &format!("join {} --code {code}", proxy.socket.local_addr().unwrap()),
    );
    proxy.relay_until(|proxy| proxy.seen > 600);
    drop(guest);
    proxy.relay_until(|_| host.has_ended());

    let hosted = host.finish();
    assert!(
        hosted.stderr.contains("waiting") && hosted.stderr.contains("alone"),
        "{}",
        hosted.stderr
    );
    assert_eq!(hosted.json()["ticks"], 3000);
    assert_eq!(folder.run("replay host --verify --json").json(), hosted.json());
}

#[test]
fn a_host_outlasts_garbage_and_a_wrong_code() {
    let folder = Folder::new();
    let (mut host, address, _) = Player::host(&folder, "--ticks 300 --code right");
    let stranger = UdpSocket::bind("127.0.0.1:0").unwrap();
    for garbage in
        [&b""[..], b"COINOP", b"COINOP\0\0\0\0\xff\xff\xff\xff\xff\xff\xff\x7f", &[0xff; 9000]]
    {
        stranger.send_to(garbage, address).unwrap();
    }
    Player::start(&folder, &format!("join {address} --code wrong"))
        .finish()
        .assert_failed(1, "refused that code");
    let joined =
        Player::start(&folder, &format!("join {address} --code RIGHT --ticks 300")).finish().json();
    assert_eq!((&joined["ticks"], &joined), (&300.into(), &host.finish().json()));
}

#[test]
fn a_game_for_one_cannot_be_hosted() {
    Folder::new()
        .run("host hop --headless --listen 127.0.0.1:0")
        .assert_failed(2, "for one player");
}
