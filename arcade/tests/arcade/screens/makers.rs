//! A maker's game gets a phone's layout with no code of its own.

use coinop::internal::InputDevice::Touch;
use coinop::internal::backend::game_scene;
use coinop::internal::{DeviceEvent, Language};
use coinop::prelude::*;

use super::checks::faults;
use super::player::{Player, SIDEWAYS, UPRIGHT};

fn play(size: (UVec2, u32), path: impl Fn(&Player) -> std::path::PathBuf) -> Player {
    let mut player = Player::new(Touch, size, Language::English);
    player.app.handle(DeviceEvent::FileDropped(path(&player)));
    assert_eq!(faults(player.settle()), [""; 0]);
    player.choose("Play");
    player
}

#[test]
fn the_lua_template_fits_a_phone() {
    for size in [UPRIGHT, SIDEWAYS] {
        let mut player =
            play(size, |_| concat!(env!("CARGO_MANIFEST_DIR"), "/../engine/lua/template").into());
        player.save_picture("template");
        assert_eq!(faults(&player), [""; 0]);
        assert_eq!(faults(player.choose("Pause")), [""; 0]);
    }
}

#[test]
fn a_lua_game_can_ask_for_a_compact_hud() {
    for (option, width) in [("", 960.0), ("compact_hud = true", 557.0)] {
        let player = play(UPRIGHT, |player| {
            let path = player.home.path().join("main.lua");
            let rules = "start = function() return {} end, step = function() end";
            std::fs::write(&path, format!("return {{ name = 'tiny', {rules}, {option} }}"))
                .unwrap();
            path
        });
        assert_eq!(game_scene(player.app.scene()).0.screen().size().x.round(), width);
    }
}
