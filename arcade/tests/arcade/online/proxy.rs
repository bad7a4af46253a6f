//! Stands between two processes, to record their traffic and make their network bad.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use coinop::Rng;

#[derive(Default)]
pub(super) struct Traffic {
    pub(super) bytes: Vec<u8>,
    pub(super) packet_count: usize,
    /// While this is set, nothing gets through.
    pub(super) is_cut: bool,
}

/// It stops when it is dropped.
pub(super) struct Proxy {
    pub(super) address: SocketAddr,
    pub(super) traffic: Arc<Mutex<Traffic>>,
}

impl Proxy {
    /// Delays each packet of one guest by 60 ms, give or take 20, which also reorders them, and
    /// loses one in ten. The guest's side is IPv6, so that it can find no way round to the host.
    pub(super) fn bad_network(host: SocketAddr) -> Self {
        let sockets = ["[::1]:0", "127.0.0.1:0"].map(|address| UdpSocket::bind(address).unwrap());
        let proxy = Self { address: sockets[0].local_addr().unwrap(), traffic: Arc::default() };
        let traffic = Arc::downgrade(&proxy.traffic);
        std::thread::spawn(move || forward_datagrams(&sockets, host, &traffic));
        proxy
    }

    /// Records what goes to and from a relay.
    pub(super) fn tap(relay: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self { address: listener.local_addr().unwrap(), traffic: Arc::default() };
        let traffic = Arc::downgrade(&proxy.traffic);
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(relay) else { continue };
                for (from, to) in [(&client, &server), (&server, &client)] {
                    let [from, to] = [from, to].map(|stream| stream.try_clone().unwrap());
                    let traffic = traffic.clone();
                    std::thread::spawn(move || {
                        forward_stream(&from, &to, &traffic);
                        to.shutdown(Shutdown::Both)
                    });
                }
            }
        });
        proxy
    }

    pub(super) fn packet_count(&self) -> usize {
        self.traffic.lock().unwrap().packet_count
    }

    pub(super) fn wait_for_packets(&self, count: usize) {
        let start = Instant::now();
        while self.packet_count() < count {
            assert!(start.elapsed() < Duration::from_secs(120));
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    pub(super) fn has_carried(&self, bytes: &[u8]) -> bool {
        self.traffic.lock().unwrap().bytes.windows(bytes.len()).any(|window| window == bytes)
    }
}

fn forward_datagrams(sockets: &[UdpSocket; 2], host: SocketAddr, traffic: &Weak<Mutex<Traffic>>) {
    let mut peers = [host; 2];
    let mut in_flight = Vec::new();
    let mut rng = Rng::new(1);
    let mut buffer = [0; 4096];
    for socket in sockets {
        socket.set_nonblocking(true).unwrap();
    }
    while let Some(traffic) = traffic.upgrade() {
        for (side, socket) in sockets.iter().enumerate() {
            while let Ok((length, from)) = socket.recv_from(&mut buffer) {
                let mut traffic = traffic.lock().unwrap();
                peers[side] = from;
                traffic.packet_count += 1;
                traffic.bytes.extend(&buffer[..length]);
                let due = Instant::now() + Duration::from_millis((40 + rng.below(41)).into());
                if !traffic.is_cut && !rng.chance(0.1) {
                    in_flight.push((due, buffer[..length].to_vec(), 1 - side));
                }
            }
        }
        let now = Instant::now();
        for (_, bytes, side) in in_flight.extract_if(.., |(due, ..)| *due <= now) {
            sockets[side].send_to(&bytes, peers[side]).unwrap();
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn forward_stream(
    mut from: &TcpStream,
    mut to: &TcpStream,
    traffic: &Weak<Mutex<Traffic>>,
) -> Option<()> {
    let mut buffer = [0; 4096];
    to.set_nodelay(true).ok()?;
    loop {
        let length = from.read(&mut buffer).ok().filter(|&length| length > 0)?;
        to.write_all(&buffer[..length]).ok()?;
        let traffic = traffic.upgrade()?;
        let mut traffic = traffic.lock().unwrap();
        traffic.packet_count += 1;
        traffic.bytes.extend(&buffer[..length]);
    }
}
