//! Checks the screens of a full lobby and its match, which one player alone cannot open.

use std::time::{Duration, Instant};

use coinop::internal::InputDevice::{Keyboard, Pad, Touch};
use coinop::internal::{InputDevice, Language, LaunchOptions, OnlineOptions};
use coinop::prelude::*;
use coinop_arcade::cabinets;
use coinop_net::Role;

use super::checks::faults;
use super::player::{DESKTOP, Player, SIDEWAYS, UPRIGHT};

const CODE: &str = "SESAME";
/// With the host, these fill a lobby. All but the first only watch.
const GUESTS: usize = 11;

fn wait_until(players: &mut [Player], is_done: impl Fn(&Player) -> bool) {
    let start = Instant::now();
    while !players.iter().all(&is_done) {
        assert!(start.elapsed().as_secs() < 120, "still showing {:?}", players[0].texts());
        std::thread::sleep(Duration::from_millis(1));
        for player in players.iter_mut() {
            player.wait(1, 17);
        }
    }
}

/// Checks the host's screen and a guest's, with each row of their menus in view in turn.
fn check(players: &mut [Player], name: &str) {
    for (player, role) in players.iter_mut().zip(["host", "guest"]) {
        player.settle().save_picture(&format!("{name} {role}"));
        for index in (0..player.targets().len()).rev() {
            player.reach(index);
            assert_eq!(faults(player), [""; 0], "{name} {role}");
        }
    }
}

fn play_a_race(device: InputDevice, size: (UVec2, u32), language: Language) {
    let launch = |role: Role, index: usize| {
        let name = Some(format!("Wilhelmina Wu {index:02}"));
        // The host waits for a third player, until it says again that it is ready.
        let online = OnlineOptions { role, name, is_spectator: index > 1, min_players: 3 };
        let launch = LaunchOptions {
            game: cabinets().iter().position(|cabinet| cabinet.name() == "hop").unwrap(),
            language: Some(language),
            open_transport: Some(coinop_iroh::open),
            online: Some(online),
            ..LaunchOptions::default()
        };
        Player::launch(device, size, launch)
    };
    let listen = "127.0.0.1:0".parse().ok();
    let mut players = vec![launch(Role::Host { listen, code: Some(CODE.into()) }, 0)];
    wait_until(&mut players, |host| host.shows("127.0.0.1"));
    let line = players[0].texts().into_iter().find(|text| text.contains("127.0.0.1")).unwrap();
    let address = &line[line.find("127.0.0.1").unwrap()..];
    for index in 1..=GUESTS {
        players.push(launch(Role::Guest { address: address.into(), code: CODE.into() }, index));
    }
    let has_members = format!(r#""members":{}"#, 1 + GUESTS);
    wait_until(&mut players, |player| player.app.describe().contains(&has_members));
    check(&mut players, &format!("{language:?} lobby"));

    players[0].choose("Ready").choose("Ready");
    wait_until(&mut players, |player| player.app.phase() == Phase::Playing);
    for player in &mut players[..2] {
        assert_eq!(faults(player), [""; 0]);
        player.choose("Pause");
    }
    check(&mut players, &format!("{language:?} online pause"));
    players[0].choose("End the match");
    wait_until(&mut players, |player| player.app.page_name() == Some("Lobby"));
    for player in players[..2].iter_mut().rev() {
        assert_eq!(player.choose("Leave").app.page_name(), Some("Title"));
    }
}

#[test]
fn a_full_lobby_fits_an_upright_phone() {
    play_a_race(Touch, UPRIGHT, Language::English);
    play_a_race(Pad, UPRIGHT, Language::SimplifiedChinese);
}

#[test]
fn a_full_lobby_fits_a_sideways_phone_and_a_desktop() {
    play_a_race(Touch, SIDEWAYS, Language::SimplifiedChinese);
    play_a_race(Keyboard, SIDEWAYS, Language::English);
    play_a_race(Keyboard, DESKTOP, Language::English);
}
