//! Tests the title, pause and end menus.
//! In `Harness`'s default game Z jumps, V wins, and the score is the number of ticks played.

use coinop_app::DeviceEvent;
use coinop_scene::Button::*;
use coinop_scene::{Phase, Screen};
use glam::uvec2;

use crate::harness::Harness;

#[test]
fn the_title_screen_plays_no_ticks_and_starts_the_level_chosen() {
    let mut harness = Harness::new(None, 1);
    assert_eq!(harness.ticks(30).app.status().ticks, 0);
    assert!(harness.tap(Down).tap(Left).ticks(1).shows("Level 3"));
    harness.tap(Up).tap(Enter).ticks(30);
    assert_eq!((harness.app.phase(), harness.app.status().level), (Phase::Playing, 3));
}

#[test]
fn a_broken_level_says_why_and_does_not_start() {
    let mut harness = Harness::new(None, 1);
    assert!(harness.tap(Down).tap(Right).ticks(1).shows("it has no floor"));
    assert_eq!(harness.tap(Up).tap(Enter).ticks(60).app.phase(), Phase::Title);
}

#[test]
fn keys_pressed_during_the_transition_reach_the_game_but_the_one_that_began_it_does_not() {
    let mut harness = Harness::new(None, 1);
    harness.ticks(30).key(Space, true).ticks(1).tap(Right).ticks(30);
    let input_log = harness.input_log();
    assert_eq!(input_log.presses(0), ["right"]);
    assert!(input_log.ticks.last().unwrap()[0].held.is_empty());
}

#[test]
fn next_level_skips_a_broken_level() {
    let mut harness = Harness::playing();
    assert!(!harness.tap(V).ticks(30).shows("Next level"));
    assert!(harness.ticks(70).shows("Next level"));
    assert_eq!(harness.tap(Enter).ticks(30).app.status().level, 3);
    assert!(harness.tap(V).ticks(100).shows("You win!") && !harness.shows("Next level"));
}

#[test]
fn the_mouse_alone_can_quit_at_any_scale() {
    let mut harness = Harness::new(None, 1);
    harness.screen = Screen::new(uvec2(1707, 960));
    let pixel = harness.ticks(30).find("Quit").unwrap() * harness.screen.scale();
    assert!(!harness.point_at(pixel * 3.0).tap(MouseLeft).ticks(30).app.is_quitting());
    assert!(harness.point_at(pixel).tap(MouseLeft).ticks(30).app.is_quitting());
}

#[test]
fn a_pad_alone_can_pause_and_leave_for_the_title() {
    let mut harness = Harness::playing();
    assert!(harness.pad_tap(1, PadStart).ticks(1).shows("Paused"));
    harness.pad_tap(1, PadUp).pad_tap(1, PadUp).pad_tap(1, PadSouth).ticks(30);
    assert_eq!(harness.app.phase(), Phase::Title);
}

#[test]
fn the_mouse_alone_can_pause() {
    let mut harness = Harness::playing();
    harness.ticks(1).point_at(glam::vec2(1244.0, 590.0)).tap(MouseLeft);
    assert_eq!(harness.app.phase(), Phase::Paused);
}

#[test]
fn a_touchpad_moves_one_row_for_each_notch_that_its_fine_events_add_up_to() {
    let mut harness = Harness::new(None, 1);
    // A sideways swipe reports no movement up or down.
    for notches in [-0.125; 12].into_iter().chain([0.0; 3]) {
        harness.send(DeviceEvent::Wheel(notches));
    }
    assert!(harness.tap(Left).ticks(1).shows("Level 3"));
    // A mouse notch moves exactly one row, despite any leftover fraction or being reported as two.
    harness.send(DeviceEvent::Wheel(1.0)).send(DeviceEvent::Wheel(-2.4));
    assert!(harness.tap(Right).ticks(1).shows("Level 1"));
}

#[test]
fn a_menu_item_acts_on_release_and_a_drag_scrolls_the_list() {
    let mut harness = Harness::new(None, 1);
    harness.app.expect_touch();
    let position = harness.ticks(30).find("Settings");
    assert!(!harness.send(DeviceEvent::Touch { finger: 1, position }).ticks(5).shows("Volume"));
    harness.send(DeviceEvent::Touch { finger: 1, position: None }).ticks(30);
    assert!(harness.shows("Volume") && !harness.shows("Back"));
    let [from, to] = ["Language", "Volume"].map(|label| harness.find(label));
    for position in [from, to, None] {
        harness.send(DeviceEvent::Touch { finger: 1, position }).ticks(20);
    }
    assert!(harness.shows("Back") && !harness.shows("Volume") && harness.shows("Language"));
}

#[test]
fn a_setting_follows_a_drag_of_its_slider_and_a_click_on_its_switch() {
    let mut harness = Harness::new(None, 1);
    let label = harness.choose("Settings").find("100%").unwrap();
    harness.point_at(label - glam::vec2(72.0, 0.0)).key(MouseLeft, true);
    assert!(harness.point_at(label - glam::vec2(141.0, 0.0)).ticks(1).shows("50%"));
    assert!(harness.key(MouseLeft, false).ticks(60).shows("50%"));
    let switch = harness.find("Full screen").unwrap();
    assert!(harness.point_at(switch).tap(MouseLeft).app.is_fullscreen());
}
