//! Tests that a panic in the rules leaves a replay.

use std::process::Command;

use coinop_app::{LaunchOptions, PlatformRequest};
use coinop_cli::command_line;
use coinop_core::{Game, Replay, Setup, Tick};
use coinop_runtime::{Cabinet, NoLevels};
use coinop_scene::Button;
use serde::{Deserialize, Serialize};

use crate::harness::{BlankView, Harness, WindowlessHost};

/// The test starts its own binary as a child process that crashes. This gives the child its command line.
const COMMAND_ENV_VAR: &str = "COINOP_TEST_COMMAND";

#[derive(Clone, Serialize, Deserialize)]
struct CrashingGame<const LAST_TICK: u32 = 99>;

impl<const LAST_TICK: u32> Game for CrashingGame<LAST_TICK> {
    const NAME: &str = "fragile";
    type Content = ();
    type Event = ();

    fn start(_: &Setup<()>) -> Self {
        Self
    }

    fn step(&mut self, tick: &mut Tick<Self>) {
        assert!(tick.now < LAST_TICK, "a bug in the rules");
    }
}

#[test]
fn a_crash_leaves_a_replay_up_to_the_failing_tick_and_prints_its_path() {
    if let Ok(line) = std::env::var(COMMAND_ENV_VAR) {
        let cabinet = Cabinet::builder::<CrashingGame, BlankView, NoLevels>("Fragile").build();
        command_line(
            line.split(' ').map(Into::into),
            vec![cabinet],
            None,
            None,
            &mut WindowlessHost,
        );
        return;
    }
    for line in ["coinop run fragile", "coinop play fragile --level 1"] {
        let home = tempfile::tempdir().unwrap();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg("crash::").env(COMMAND_ENV_VAR, line).env("COINOP_HOME", home.path());
        let output = command.output().unwrap();
        let path = home.path().join("crashes/fragile.replay");
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(path.to_str().unwrap()));
        assert_eq!(Replay::from_bytes(&std::fs::read(path).unwrap()).unwrap().end().ticks, 100);
    }
}

#[test]
fn a_crash_in_a_window_shows_the_path_of_a_replay_that_later_confirms_the_fix() {
    type Fixed = CrashingGame<{ u32::MAX }>;
    let home = tempfile::tempdir().unwrap();
    let launch = LaunchOptions {
        level: Some(1),
        home: Some(home.path().into()),
        language: Some(Default::default()),
        ..LaunchOptions::default()
    };
    // The crash is in a tick that has a state hash.
    let cabinet = Cabinet::builder::<CrashingGame<299>, BlankView, NoLevels>("Fragile").build();
    let mut game = Harness::launch(cabinet, launch.clone(), tempfile::tempdir().unwrap());
    game.app.catch_panics();
    game.ticks(400).tap(Button::Enter).tap(Button::C).ticks(1);
    let path = home.path().join("crashes").join("fragile.replay");
    let shown_path = path.display().to_string();
    assert!(game.shows(&shown_path) && game.shows("a bug in the rules") && !game.app.is_quitting());
    assert_eq!(game.app.take_request(), Some(PlatformRequest::Copy(shown_path)));
    assert!(game.tap(Button::Escape).app.is_quitting());

    let replay = Replay::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!(replay.verify::<Fixed>().unwrap().ticks(), 300);

    let cabinet = Cabinet::builder::<Fixed, BlankView, NoLevels>("Fragile").build();
    let launch = LaunchOptions { level: None, ..launch };
    let mut game = Harness::launch(cabinet, launch, tempfile::tempdir().unwrap());
    let continued = game.choose("Continue").app.replay();
    assert_eq!((continued.end().ticks, continued.is_assisted()), (119, false));
}
