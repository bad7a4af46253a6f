//! Tests the touch controls.

use coinop_app::DeviceEvent;
use coinop_scene::backend::game_scene;
use coinop_scene::{Button, Phase};
use glam::{Vec2, vec2};

use crate::harness::Harness;

fn touch(harness: &mut Harness, finger: u64, position: Option<Vec2>) -> &mut Harness {
    harness.send(DeviceEvent::Touch { finger, position }).ticks(2)
}

#[test]
fn touch_controls_appear_on_touch_accept_two_fingers_and_hide_on_a_key_press() {
    let mut harness = Harness::playing();
    assert!(!harness.ticks(2).shows("Jump"));
    touch(&mut harness, 1, Some(vec2(600.0, 300.0)));
    let viewport = game_scene(harness.app.scene()).1;
    let pointer = Some(viewport.to_game(vec2(600.0, 300.0)));
    assert!(viewport.area.min.x > 0.0 && harness.shows(&format!("pointer {pointer:?}")));
    let jump = Some(touch(&mut harness, 1, None).target("Jump").centre());
    let stick = harness.target("Left stick");
    touch(&mut harness, 2, Some(stick.centre().with_x(stick.max.x)));
    touch(&mut harness, 3, jump);
    assert!(!harness.tap(Button::F1).ticks(1).shows("Jump"));
    let input_log = harness.input_log();
    assert_eq!(input_log.presses(0), ["right", "jump"]);
    assert!(input_log.ticks.last().unwrap()[0].stick[0] > 100);
}

#[test]
fn the_menus_work_by_touch_alone() {
    let mut harness = Harness::new(None, 1);
    let play = harness.ticks(30).find("Play");
    touch(touch(&mut harness, 1, play), 1, None).ticks(40);
    assert_eq!(harness.app.phase(), Phase::Playing);
    let pause = harness.target("Pause").centre();
    assert_eq!(touch(&mut harness, 2, Some(pause)).app.phase(), Phase::Paused);
}
