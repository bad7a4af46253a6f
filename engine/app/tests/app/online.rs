//! Tests the lobby's menus, with two or three apps that are connected over loopback.
//! In `Harness`'s default game, V wins when the first player presses it.

use std::time::{Duration, Instant};

use coinop_app::{DeviceEvent, LaunchOptions, OnlineOptions};
use coinop_net::{Invitation, Role};
use coinop_runtime::{Binding, Cabinet, Envelope};
use coinop_scene::Button::*;
use coinop_scene::Phase;

use crate::harness::{EchoView, Harness, InputLog, ThreeLevels, WIN, labels};

const CODE: &str = "SESAME";

impl Harness {
    /// Waits for a host to listen.
    pub(crate) fn hosted_address(&mut self) -> String {
        wait_until(&mut [self], |all| all[0].hud_contains("Address: "));
        let mut texts = labels(&self.app.scene().hud);
        texts.find_map(|(text, _)| text.strip_prefix("Address: ")).unwrap().into()
    }
}

fn wait_until(all: &mut [&mut Harness], is_done: impl Fn(&[&mut Harness]) -> bool) {
    let start = Instant::now();
    while !is_done(all) {
        if start.elapsed() > Duration::from_secs(60) {
            let texts = all.iter().flat_map(|one| labels(&one.app.scene().hud));
            panic!("still showing {:?}", Vec::from_iter(texts.map(|(text, _)| text)));
        }
        std::thread::sleep(Duration::from_millis(1));
        for harness in all.iter_mut() {
            harness.ticks(1);
        }
    }
}

fn launch(online: Option<OnlineOptions>) -> Harness {
    let builder = Cabinet::builder::<InputLog, EchoView, ThreeLevels>("Notes");
    let cabinet = builder.bind(&[Binding::new(WIN, &[V])]).players(2).build();
    let temp_dir = tempfile::tempdir().unwrap();
    let home = Some(temp_dir.path().into());
    let language = Some(Default::default());
    Harness::launch(
        cabinet,
        LaunchOptions { online, home, language, ..Default::default() },
        temp_dir,
    )
}

/// A host from the command line, and a guest who has come through the menus and is not yet ready.
fn host_and_guest() -> (Harness, Harness, String) {
    let role = Role::Host { listen: "127.0.0.1:0".parse().ok(), code: Some(CODE.into()) };
    let mut host = launch(Some(OnlineOptions { name: Some("Play".into()), ..role.into() }));
    let address = host.hosted_address();
    let mut guest = launch(None);
    guest.choose("Play online").choose("Your name").text("Bo").tap(Enter).ticks(1);
    guest.choose("Join a game").text(&address).tap(Enter).ticks(1).text("sesame").tap(Enter);
    wait_until(&mut [&mut host, &mut guest], |all| all.iter().all(|one| one.shows("Not ready")));
    (host, guest, address)
}

fn is_in_play(all: &[&mut Harness]) -> bool {
    all.iter().all(|one| one.app.phase() == Phase::Playing && one.app.status().ticks > 5)
}

#[test]
fn a_lobby_shows_names_and_goes_on_to_the_next_level_and_a_rematch() {
    let (mut host, mut guest, _) = host_and_guest();
    assert!(host.shows("Bo") && guest.shows("Play") && guest.shows("Host"));
    assert_eq!(host.app.phase(), Phase::Title);
    let settings = std::fs::read_to_string(guest.temp_dir.path().join("settings.toml")).unwrap();
    assert!(settings.contains("\nplayer_name = \"Bo\""), "{settings}");

    // Level 2 is broken, so it is skipped.
    for (level, hosts_choice) in [(1, "Next level"), (3, "Rematch"), (3, "Leave")] {
        guest.tap(Enter);
        wait_until(&mut [&mut host, &mut guest], is_in_play);
        assert_eq!([&host, &guest].map(|one| one.app.status().level), [level; 2]);
        host.tap(V);
        wait_until(&mut [&mut host, &mut guest], |all| {
            all.iter().all(|one| one.shows("Not ready"))
        });
        assert!(host.app.replay() == guest.app.replay());
        host.choose(hosts_choice);
    }
    wait_until(&mut [&mut host, &mut guest], |all| !all[1].app.is_online());
    assert!(guest.ticks(2).shows("Play again") && !host.app.is_online());
}

#[test]
fn a_spectator_sees_the_match_and_stores_nothing_and_the_host_can_end_it() {
    let (mut host, mut guest, address) = host_and_guest();
    guest.tap(Enter);
    wait_until(&mut [&mut host, &mut guest], is_in_play);
    let mut spectator = launch(Some(Role::Guest { address, code: CODE.into() }.into()));
    wait_until(&mut [&mut host, &mut guest, &mut spectator], is_in_play);
    assert!(spectator.hud_contains("Watching") && guest.hud_contains("Player 2"));

    let replay = coinop_assets::File::from_bytes("a.replay", host.app.replay().to_bytes().unwrap());
    assert!(host.app.open_file(replay).is_err_and(|error| error.cause().starts_with("Leave")));

    host.tap(Escape).ticks(1).choose("End the match");
    wait_until(&mut [&mut host, &mut guest, &mut spectator], |all| {
        all.iter().all(|one| one.shows("Lobby") && one.shows("Not ready"))
    });
    let has_saves = |one: &Harness| one.temp_dir.path().join(one.app.replay().game()).exists();
    assert!(has_saves(&guest) && !has_saves(&spectator));
}

fn invitation(game: &str, relay: &str) -> String {
    let ticket = ([1u8; 32], [2u8; 16], relay);
    let text = Envelope { scheme: "coinop-join:", version: 1 }.write(game, &ticket, "").unwrap();
    assert!(Invitation::read(&text).is_ok());
    text
}

#[test]
fn a_pasted_invitation_names_its_relay_and_contacts_nothing_until_it_is_accepted() {
    let relay = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    relay.set_nonblocking(true).unwrap();
    let address = relay.local_addr().unwrap().to_string();
    let mut harness = launch(None);
    assert!(harness.choose("Play online").shows("number 0's public relay"));

    let text = invitation(harness.app.replay().game(), &format!("http://{address}"));
    harness.choose("Join a game").send(DeviceEvent::Pasted(text[..text.len() - 5].into()));
    assert!(harness.ticks(1).hud_contains("cut off"));
    assert!(harness.send(DeviceEvent::Pasted(text)).ticks(30).shows(&address));
    assert!(!harness.app.is_online() && relay.accept().is_err());

    harness.choose("Join");
    wait_until(&mut [&mut harness], |_| relay.accept().is_ok());
}

#[test]
fn an_invitation_to_another_game_is_refused() {
    let mut harness = launch(None);
    harness.send(DeviceEvent::LinkOpened(invitation("chess", "http://127.0.0.1:9")));
    assert!(harness.ticks(1).hud_contains("no online play for chess"));
}

#[test]
fn the_relay_setting_takes_only_a_web_address() {
    let mut harness = launch(None);
    harness.choose("Play online").choose("Internet relay").text("nonsense").tap(Enter).ticks(1);
    assert!(harness.hud_contains("write an address") && harness.shows("number 0's public relay"));
    harness.choose("Internet relay").text("https://relay.example.org/").tap(Enter);
    assert!(harness.ticks(1).shows("relay.example.org"));
}
