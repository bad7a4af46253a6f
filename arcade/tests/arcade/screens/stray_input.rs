//! Input that was not meant for what it landed on must change nothing.

use coinop::internal::InputDevice::{Keyboard, Pad, Touch};
use coinop::prelude::*;

use super::player::{DESKTOP, Player, SIDEWAYS, UPRIGHT};

fn settings(player: &Player) -> String {
    std::fs::read_to_string(player.home.path().join("settings.toml")).unwrap()
}

#[test]
fn a_drag_that_starts_on_any_row_of_the_settings_only_scrolls() {
    let mut player = Player::at_title(Touch, SIDEWAYS, "Dango Hop");
    let before = settings(player.choose("Settings"));
    for index in 0..player.targets().len() - 1 {
        let row = player.reach(index).area;
        let start = vec2(row.max.x - 100.0, row.centre().y);
        player
            .touch(0, Some(start))
            .wait(1, 17)
            .touch(0, Some(start - Vec2::Y * 30.0))
            .settle()
            .touch(0, None)
            .settle();
    }
    assert_eq!((player.app.page_name(), settings(&player)), (Some("Settings"), before));
}

#[test]
fn a_double_click_or_a_touch_binds_nothing_but_a_later_click_does() {
    let mut player = Player::at_title(Keyboard, DESKTOP, "Foxglove Run");
    let before = settings(player.choose("Settings").choose("Controls"));
    player.click("Left").wait(2, 100).tap(Button::MouseLeft, Button::PadSouth).settle();
    player.touch(0, Some(Vec2::splat(40.0))).touch(0, None).settle();
    assert_eq!((player.app.page_name(), settings(&player)), (Some("Rebind"), before));
    player.tap(Button::MouseLeft, Button::PadSouth);
    assert!(settings(&player).contains("left = [\"MouseLeft\""));
}

#[test]
fn fire_that_is_still_being_tapped_does_not_dismiss_the_result() {
    for device in [Keyboard, Pad, Touch] {
        let mut player = Player::at_title(device, UPRIGHT, "Dango Hop");
        player.choose("Play");
        while player.app.phase() == Phase::Playing {
            player.hold_jump(true).wait(8, 250).hold_jump(false).wait(1, 250);
        }
        while player.app.page_name().is_none() {
            player.hold_jump(true).hold_jump(false).wait(1, 200);
        }
        for _ in 0..10 {
            match device {
                Touch => {
                    player.touch(0, Some(player.target("Play again").area.centre())).touch(0, None)
                }
                _ => player.tap(Button::Space, Button::PadSouth),
            };
            assert_eq!(player.wait(1, 200).app.page_name(), Some("End"), "{device:?}");
        }
        assert_eq!(player.settle().choose("Play again").app.phase(), Phase::Playing);
    }
}

#[test]
fn rewind_does_nothing_behind_a_page_that_does_not_offer_it() {
    let mut player = Player::at_title(Keyboard, DESKTOP, "Hedgelight");
    player.choose("Play").finish_run().choose("Your initials");
    let end = player.app.status();
    // The field has the focus first, and then the Done button.
    for _ in 0..2 {
        player.hold(Button::Backspace, Button::PadLeftTrigger, true).settle();
        player
            .hold(Button::Backspace, Button::PadLeftTrigger, false)
            .tap(Button::Down, Button::PadDown);
        assert_eq!((player.app.status(), player.app.page_name()), (end, Some("Initials")));
    }
}

#[test]
fn a_touch_that_just_misses_pause_is_no_jump() {
    for size in [UPRIGHT, SIDEWAYS] {
        let mut player = Player::at_title(Touch, size, "Dango Hop");
        let pause = player.choose("Play").target("Pause").area;
        player
            .touch(0, Some(vec2(pause.centre().x, pause.min.y - 4.0)))
            .settle()
            .touch(0, None)
            .settle();
        assert!(player.app.replay().inputs().all(|inputs| inputs[0].held.is_empty()));
    }
}
