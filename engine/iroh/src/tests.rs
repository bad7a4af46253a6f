//! Tests the connections over loopback, with no game.

use std::time::{Duration, Instant};

use coinop_transport::{Event, MAX_GUEST_MESSAGE_BYTES, Request, Route, Transport};
use tokio::sync::mpsc;

use crate::{direct, open};

const CODE: &str = "SESAME";

fn wait_for<T>(transport: &mut Box<dyn Transport>, mut pick: impl FnMut(Event) -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        assert!(start.elapsed() < Duration::from_secs(60));
        match transport.receive().map(&mut pick) {
            Some(Some(picked)) => return picked,
            Some(None) => {}
            None => std::thread::sleep(Duration::from_millis(1)),
        }
    }
}

fn listen() -> (Box<dyn Transport>, String) {
    listen_on([127, 0, 0, 1])
}

fn listen_on(ip: [u8; 4]) -> (Box<dyn Transport>, String) {
    let mut host = open(Route::Listen { address: (ip, 0).into(), code: CODE.into() });
    let address = wait_for(&mut host, |event| match event {
        Event::Listening(addresses) => Some(addresses[0].to_string()),
        _ => None,
    });
    (host, address)
}

fn dial(address: &str, code: &str) -> Box<dyn Transport> {
    open(Route::Dial { address: address.into(), code: code.into() })
}

/// Returns the connection, or `None` if the password was wrong.
fn outcome(transport: &mut Box<dyn Transport>) -> Option<u32> {
    wait_for(transport, |event| match event {
        Event::Opened(id) => Some(Some(id)),
        Event::WrongPassword => Some(None),
        event => panic!("{event:?}"),
    })
}

/// Returns the next message, or `None` if the connection closes first.
fn next_message(transport: &mut Box<dyn Transport>) -> Option<Vec<u8>> {
    wait_for(transport, |event| match event {
        Event::Received(_, bytes) => Some(Some(bytes)),
        Event::Closed(_) => Some(None),
        _ => None,
    })
}

#[test]
fn messages_of_any_allowed_size_arrive_even_from_a_host_that_has_just_left() {
    let (mut host, address) = listen();
    let mut guest = dial(&address.replace("127.0.0.1", "localhost"), CODE);
    let [to_guest, to_host] = [&mut host, &mut guest].map(|end| outcome(end).unwrap());
    guest.send(Request::SendUnreliably(to_host, vec![1; 5000]));
    assert_eq!(next_message(&mut host), Some(vec![1; 5000]));
    host.send(Request::SendReliably(to_guest, vec![2; 1 << 20]));
    assert_eq!(next_message(&mut guest), Some(vec![2; 1 << 20]));
    host.send(Request::SendReliably(to_guest, vec![3]));
    host.finish();
    assert_eq!([(); 2].map(|()| next_message(&mut guest)), [Some(vec![3]), None]);
}

/// macOS has only one loopback address.
#[cfg(not(target_os = "macos"))]
#[test]
fn a_host_with_two_addresses_can_be_joined_on_either() {
    let (_host, address) = listen_on([0; 4]);
    let port = address.rsplit(':').next().unwrap();
    for ip in ["127.0.0.1", "127.0.0.2"] {
        assert!(outcome(&mut dial(&format!("{ip}:{port}"), CODE)).is_some());
    }
}

#[test]
fn a_guest_who_sends_too_much_at_once_is_cut_off() {
    let (mut host, address) = listen();
    let mut guest = dial(&address, CODE);
    let id = outcome(&mut guest).unwrap();
    guest.send(Request::SendReliably(id, vec![0; MAX_GUEST_MESSAGE_BYTES + 1]));
    assert_eq!(next_message(&mut host), None);
}

#[test]
fn parallel_guesses_are_answered_a_second_apart() {
    let (_host, address) = listen();
    let start = Instant::now();
    for mut guesser in ["A", "B", "C", "D"].map(|guess| dial(&address, guess)) {
        assert_eq!(outcome(&mut guesser), None);
    }
    assert!(start.elapsed() >= Duration::from_secs(3));
    assert!(outcome(&mut dial(&address, CODE)).is_some());
}

#[test]
fn a_connection_moves_from_the_relay_to_a_direct_path_and_then_outlives_the_relay() {
    let relay = coinop_relay::Relay::start(0);
    let url = Some(format!("http://{}", relay.address()));
    let mut host = open(Route::HostOnRelay { relay: url, is_relay_only: false });
    let ticket = wait_for(&mut host, |event| match event {
        Event::TicketIssued(ticket) => Some(ticket),
        _ => None,
    });
    let [mut guest, mut hidden_guest] = [false, true]
        .map(|is_relay_only| open(Route::JoinOnRelay { ticket: ticket.clone(), is_relay_only }));
    let is_relayed = |event| match event {
        Event::Measured(_, ping) => Some(ping.is_relayed),
        _ => None,
    };
    let id = outcome(&mut guest).unwrap();
    while wait_for(&mut guest, is_relayed) {}
    assert_eq!([(); 4].map(|()| wait_for(&mut hidden_guest, is_relayed)), [true; 4]);

    drop(relay);
    wait_for(&mut host, |event| matches!(event, Event::RelayConnected(false)).then_some(()));
    guest.send(Request::SendReliably(id, vec![1]));
    assert_eq!(next_message(&mut host), Some(vec![1]));
}

/// Anyone can pose as a host that has no ticket, so this is what the code has to rule out.
#[test]
fn a_man_in_the_middle_who_passes_everything_on_is_noticed() {
    let (mut host, address) = listen();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let mut guest = runtime.block_on(async {
        let (events, _receiver) = mpsc::channel(1);
        let front = direct::listen(([127, 0, 0, 1], 0).into(), "".into(), &events).await.unwrap();
        front.endpoint.set_alpns(vec![b"coinop".into()]);
        let guest = dial(&front.endpoint.bound_sockets()[0].to_string(), CODE);
        let from_guest = front.endpoint.accept().await.unwrap().await.unwrap();
        let back = direct::dial(&address, "".into()).await.unwrap();
        let to_host = back.endpoint.connect(back.host.unwrap().0, b"coinop").await.unwrap();
        let (mut guest_sender, mut guest_receiver) = from_guest.accept_bi().await.unwrap();
        let (mut host_sender, mut host_receiver) = to_host.open_bi().await.unwrap();
        tokio::select! {
            _ = tokio::io::copy(&mut guest_receiver, &mut host_sender) => guest,
            _ = tokio::io::copy(&mut host_receiver, &mut guest_sender) => guest,
        }
    });
    assert_eq!(outcome(&mut host), None);
    assert!(!matches!(guest.receive(), Some(Event::Opened(_))));
}
