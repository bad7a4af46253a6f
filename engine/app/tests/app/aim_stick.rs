//! Tests each player's second stick, from pads, fingers, scripts and random play.

use coinop_app::{DeviceEvent, LaunchOptions, StickSide};
use coinop_core::{Game, Input, Replay, Setup, Tick};
use coinop_runtime::{Cabinet, NoLevels};
use coinop_scene::Phase;
use coinop_testkit::Playtest;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::harness::{BlankView, Harness, failure};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Turrets {
    aims: [Vec2; 2],
    /// This is not serialised, so that the determinism check has something to find.
    #[serde(skip)]
    ticks_aimed: u32,
    heat: u32,
}

impl Game for Turrets {
    const NAME: &str = "turrets";
    const READS_AIM_STICK: bool = true;
    type Content = ();
    type Event = ();

    fn start(_: &Setup<()>) -> Self {
        Self::default()
    }

    fn step(&mut self, tick: &mut Tick<Self>) {
        self.aims = [0, 1].map(|player| tick.input(player).aim());
        self.ticks_aimed += u32::from(self.aims[0] != Vec2::ZERO);
        self.heat = self.ticks_aimed;
    }
}

fn cabinet() -> Cabinet {
    Cabinet::builder::<Turrets, BlankView, NoLevels>("Turrets").players(2).build()
}

fn playing(players: u8) -> Harness {
    let launch = LaunchOptions { level: Some(1), players: Some(players), ..Default::default() };
    Harness::launch(cabinet(), launch, tempfile::tempdir().unwrap())
}

fn right_stick(pad: u32, position: Vec2) -> DeviceEvent {
    DeviceEvent::PadStick { pad, side: StickSide::Right, position }
}

fn recorded_aims(harness: &Harness) -> [Vec2; 2] {
    let replay = Replay::from_bytes(&harness.app.replay().to_bytes().unwrap()).unwrap();
    replay.verify::<Turrets>().unwrap().state().aims
}

#[test]
fn two_pads_aim_separately_and_the_replay_holds_both() {
    let mut harness = playing(2);
    harness.send(right_stick(4, Vec2::X)).send(right_stick(9, Vec2::NEG_Y)).ticks(3);
    assert_eq!(recorded_aims(&harness), [Vec2::X, Vec2::NEG_Y]);
    harness.send(right_stick(4, vec2(0.1, 0.0))).ticks(1);
    assert_eq!(recorded_aims(&harness), [Vec2::ZERO, Vec2::NEG_Y]);
}

#[test]
fn a_game_that_does_not_read_the_aim_stick_does_not_record_it() {
    let mut harness = Harness::playing();
    harness.send(right_stick(4, Vec2::X)).ticks(3);
    assert_eq!(harness.input_log().ticks, [[Input::default(); 2]; 3]);
}

#[test]
fn a_finger_aims_and_can_still_reach_the_pause_button() {
    let mut harness = playing(1);
    let touch = |finger, position| DeviceEvent::Touch { finger, position };
    harness.ticks(1).send(touch(1, Some(vec2(600.0, 100.0)))).send(touch(1, None)).ticks(1);
    let stick = harness.target("Right stick");
    harness.send(touch(2, Some(stick.centre().with_x(stick.min.x)))).ticks(1);
    assert_eq!(recorded_aims(&harness)[0], Vec2::NEG_X);
    harness.send(touch(2, None)).ticks(1);
    assert_eq!(recorded_aims(&harness)[0], Vec2::ZERO);
    let pause = harness.target("Pause").centre();
    harness.send(touch(3, Some(pause))).ticks(1);
    assert_eq!(harness.app.phase(), Phase::Paused);
}

#[test]
fn random_play_aims_and_prints_a_script_that_repeats_the_failure() {
    let is_in_corner = |game: &Turrets| game.aims[1].x > 0.5 && game.aims[1].y < -0.5;
    let mut play = Playtest::<Turrets>::new(cabinet()).players(2);
    let message =
        failure(|| play.check_random_play(50, 600, |sim| assert!(!is_in_corner(sim.state()))));
    let (script, path) =
        message.split_once("do it:").unwrap().1.split_once("The replay is ").unwrap();
    assert!(
        script.trim().starts_with("1 2:aim(") && script.trim().lines().count() == 1,
        "{script}"
    );
    let replay = Replay::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!(play.script(script).state().aims, replay.verify::<Turrets>().unwrap().state().aims);
}

#[test]
fn the_determinism_check_finds_a_fault_that_only_aiming_shows() {
    let message = failure(|| Playtest::<Turrets>::new(cabinet()).check_determinism(600));
    assert!(message.contains("from a serialised state"), "{message}");
}
