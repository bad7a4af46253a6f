//! What a screen says that a button, a prompt or a setting does, it must do.

use coinop::internal::InputDevice::{Keyboard, Pad, Touch};
use coinop::internal::{DeviceEvent, Language};
use coinop::prelude::*;

use super::player::{DESKTOP, Player, SIDEWAYS, UPRIGHT};

fn focused(player: &Player) -> String {
    player.targets().into_iter().find(|target| target.is_focused).unwrap().label
}

#[test]
fn the_launchers_arrows_and_a_swipe_turn_the_carousel() {
    let mut player = Player::new(Touch, UPRIGHT, Language::English);
    let first = focused(&player);
    let second = focused(player.choose("Next"));
    assert!(second != first && focused(player.choose("Previous")) == first);
    let start = player.target(&first).area.centre();
    player.touch(0, Some(start)).touch(0, Some(start - Vec2::X * 100.0)).touch(0, None).settle();
    assert_eq!((player.app.screen_name(), focused(&player)), ("GameList", second));
}

#[test]
fn the_pause_menu_rewinds_with_the_button_that_it_names() {
    for (device, prompt) in [(Keyboard, "Hold to rewind: Backspace"), (Pad, "Hold to rewind: LT")] {
        let mut player = Player::at_title(device, DESKTOP, "Hedgelight");
        let paused_at = player.choose("Play").settle().choose("Pause").app.status().ticks;
        assert!(player.shows(prompt));
        player.hold(Button::Backspace, Button::PadLeftTrigger, true).wait(1, 250);
        assert!(player.app.status().ticks < paused_at && player.app.page_name().is_none());
    }
}

#[test]
fn game_over_can_be_rewound_by_touch_to_before_the_fall() {
    let mut player = Player::at_title(Touch, UPRIGHT, "Dango Hop");
    player.choose("Play").finish_run().choose("Rewind").wait(20, 250);
    assert_eq!((player.app.phase(), player.app.page_name()), (Phase::Playing, None));
    let before = player.app.status().ticks;
    player.touch(0, Some(player.target("Rewind").area.centre())).wait(1, 250);
    assert!(player.app.status().ticks < before);
}

#[test]
fn sokoban_has_a_touch_button_for_each_action_that_works_in_the_level() {
    let mut player = Player::at_title(Touch, SIDEWAYS, "Puffin Pier");
    let labels = |player: &Player| {
        Vec::from_iter(player.targets().into_iter().map(|target| target.label)).join(",")
    };
    assert_eq!(
        labels(player.choose("Play")),
        "Pause,Left stick,Rewind,Undo push,Redo push,Hint,Overhead,Undo,Redo,Restart"
    );
    player.steer(Direction::Right, true).steer(Direction::Right, false).settle();
    assert_eq!(player.app.status().score, 1);
    assert_eq!(player.choose("Undo").app.status().score, 0);
    player.choose("Pause").choose("Title screen");
    let selector = player.targets().into_iter().find(|target| target.is_adjustable).unwrap();
    let last = player
        .choose(&selector.label)
        .targets()
        .into_iter()
        .rfind(|target| target.clip.is_some())
        .unwrap();
    assert!(labels(player.choose(&last.label)).contains("Jump"));
}

#[test]
fn a_mouse_undoes_and_redoes_in_sokoban() {
    let mut player = Player::at_title(Keyboard, DESKTOP, "Puffin Pier");
    player.choose("Play").tap(Button::Right, Button::PadRight).settle();
    for x in [100.0, 200.0] {
        player.app.handle(DeviceEvent::Pointer(Some(vec2(x, 300.0))));
    }
    assert_eq!(player.settle().click("Undo").settle().app.status().score, 0);
    assert_eq!(player.click("Redo").settle().app.status().score, 1);
}

#[test]
fn a_thumb_that_rolls_from_run_onto_jump_holds_both() {
    let mut player = Player::at_title(Touch, UPRIGHT, "Foxglove Run");
    player.choose("Play");
    for button in ["Run", "Jump"] {
        player.touch(0, Some(player.target(button).area.centre())).wait(1, 50);
    }
    let held = player.app.replay().inputs().last().unwrap()[0];
    assert!(held.is_held(coinop_platformer::RUN) && held.is_held(coinop_platformer::JUMP));
}

#[test]
fn settings_show_what_is_in_use_and_offer_only_what_can_work() {
    let mut player = Player::new(Keyboard, DESKTOP, Language::SimplifiedChinese);
    assert!(player.choose("Settings").shows("简体中文"), "the language was given at the launch");
    for _ in 0..5 {
        player.choose("Back end");
        assert!(cfg!(target_os = "macos") || !player.shows("Metal"));
        assert!(cfg!(windows) || !player.shows("Direct3D"));
    }
    assert!(player.choose("Full screen").app.is_fullscreen());
    player.app.handle(DeviceEvent::Fullscreen(false));
    assert!(!player.app.is_fullscreen());
}

#[test]
fn any_key_that_is_accepted_as_a_binding_works_and_any_other_is_refused_aloud() {
    for key in [Button::F3, Button::F11, Button::Numpad0] {
        let mut player = Player::at_title(Keyboard, DESKTOP, "Dango Hop");
        player.choose("Play").choose("Pause").choose("Settings").choose("Controls").choose("Jump");
        player.app.handle(DeviceEvent::UnknownKey);
        assert!(player.wait(1, 250).shows("That key cannot be used"));
        player.tap(key, Button::PadSouth).choose("Back").choose("Back").choose("Resume");
        player.hold(key, Button::PadSouth, true).wait(1, 50);
        assert!(
            player.app.replay().inputs().last().unwrap()[0].is_held(coinop_hop::JUMP),
            "{key:?}"
        );
        assert!(!player.shows("draw calls") && !player.app.is_fullscreen());
    }
}
