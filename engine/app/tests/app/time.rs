//! Tests rewind, the replay viewer, continuing, and the debug overlay's single steps.
//! In `Harness`'s default game Z jumps, V wins, and the score is the number of ticks played.

use coinop_scene::Button::*;
use coinop_scene::Phase;

use crate::harness::{Harness, InputLog};

#[test]
fn rewind_goes_back_over_a_minute_and_the_resulting_replay_verifies() {
    let mut harness = Harness::playing();
    harness.ticks(100).tap(Z).ticks(4000).tap(Left).ticks(100);
    assert_eq!(harness.key(Backspace, true).ticks(30).app.status().ticks, 4170);
    assert!(harness.ticks(1300).app.status().ticks < 400);
    harness.key(Backspace, false).tap(Right).ticks(50);
    assert!(harness.app.replay().is_assisted());
    assert_eq!(harness.input_log().presses(0), ["jump", "right"]);
}

#[test]
fn an_ended_run_can_be_rewound_and_a_rewound_one_is_marked_in_the_table() {
    let (mut harness, home) = Harness::with_new_home();
    assert!(harness.ticks(200).tap(V).ticks(100).shows("201"));
    assert!(!harness.shows("Rewound, slowed or tuned"));
    assert_eq!(harness.hold(Backspace, 20).app.phase(), Phase::Playing);
    let mut harness = Harness::playing_in(home.path());
    harness.ticks(200).hold(Backspace, 20);
    assert!(harness.tap(V).ticks(100).shows("181") && harness.shows("Rewound, slowed or tuned"));
}

#[test]
fn the_replay_viewer_pauses_steps_seeks_speeds_up_and_gives_the_player_control() {
    let (mut harness, _home) = Harness::with_new_home();
    harness.ticks(100).tap(Z).ticks(1100).tap(V).ticks(100);
    harness.choose("Watch the replay").tap(Space).tap(Home);
    let mut tick_after = |button, frames| harness.tap(button).ticks(frames).app.status().ticks;
    assert_eq!([tick_after(Period, 9), tick_after(Right, 9), tick_after(Comma, 9)], [1, 301, 300]);
    assert_eq!([tick_after(Space, 10), tick_after(Up, 10), tick_after(Space, 10)], [310, 330, 330]);

    let middle = harness.target("Seek").centre();
    harness.point_at(middle).hold(MouseLeft, 1);
    assert_eq!(harness.ticks(5).app.status().ticks, 600);
    let replay = harness.tap(Enter).tap(Left).ticks(10).app.replay();
    assert!(replay.is_assisted() && replay.end().ticks == 610);
    assert_eq!(replay.verify::<InputLog>().unwrap().state().presses(0), ["jump", "left"]);
}

#[test]
fn a_run_left_unfinished_continues_after_a_restart_and_verifies() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Harness::with_home(Some(3), 1, Some(home.path()));
    first.tap(Z).ticks(130);
    first.app.finish().unwrap();

    let mut second = Harness::with_home(None, 1, Some(home.path()));
    let status = second.choose("Continue").app.status();
    assert_eq!((status.ticks, status.level, second.app.phase()), (130, 3, Phase::Paused));
    assert!(!second.tap(Escape).tap(V).ticks(1).app.replay().is_assisted());
    assert_eq!(second.input_log().presses(0), ["jump", "win"]);
    assert!(!Harness::with_home(None, 1, Some(home.path())).ticks(1).shows("Continue"));
}

#[test]
fn the_debug_overlay_freezes_time_steps_one_tick_and_expands_the_state_tree() {
    let mut harness = Harness::playing();
    assert_eq!(harness.ticks(7).tap(F3).tap(F5).ticks(9).tap(F6).ticks(9).app.status().ticks, 8);
    let position = harness.find("+ ticks (8)").unwrap();
    assert!(harness.point_at(position + 4.0).tap(MouseLeft).ticks(1).shows("+ 7 (2)"));
    assert_eq!(harness.tap(F3).ticks(2).app.status().ticks, 10);
}
