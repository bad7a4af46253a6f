//! Tests what becomes of saved runs and replays when a maker changes the game.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use coinop_app::LaunchOptions;
use coinop_assets::{Assets, Result, Source};
use coinop_cli::command_line;
use coinop_core::{Action, Game, Replay, Setup, Sim, Tick};
use coinop_runtime::{Cabinet, Choice, Levels};
use coinop_scene::{Button, Frame, Scene, View};
use glam::Vec2;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::harness::{Harness, WindowlessHost};

/// One version of a game in which the hero walks right as far as a wall.
trait Version: 'static {
    /// The fields of the hero and of the level that differ between versions.
    type HeroFields: Fields;
    type LevelFields: Fields;
    const SPEED: i32 = 1;
    const WALL: i32 = 1000;
}

trait Fields: Clone + Default + Serialize + DeserializeOwned + std::fmt::Debug + 'static {}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct NoFields {}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Mana {
    mana: u8,
}

impl Default for Mana {
    fn default() -> Self {
        Self { mana: 9 }
    }
}

impl Fields for NoFields {}
impl Fields for Mana {}
impl Fields for bool {}

macro_rules! versions {
    ($($name:ident: $hero:ty, $level:ty $(, $constant:ident = $value:expr)?;)*) => {
        $(struct $name;

        impl Version for $name {
            type HeroFields = $hero;
            type LevelFields = $level;
            $(const $constant: i32 = $value;)?
        })*
    };
}

versions! {
    First: NoFields, NoFields;
    NewStateField: Mana, NoFields;
    NewContentField: NoFields, Mana;
    NewStateType: bool, NoFields;
    NewContentType: NoFields, bool;
    Faster: NoFields, NoFields, SPEED = 3;
    NearWall: NoFields, NoFields, WALL = 70;
    NoRoom: NoFields, NoFields, WALL = 1;
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Hero<V: Version> {
    x: i32,
    fields: V::HeroFields,
}

impl<V: Version> Clone for Hero<V> {
    fn clone(&self) -> Self {
        Self { x: self.x, fields: self.fields.clone() }
    }
}

impl<V: Version> Game for Hero<V> {
    const NAME: &str = "hero";
    type Content = (i32, V::LevelFields);
    type Event = ();

    fn start(_: &Setup<Self::Content>) -> Self {
        Self { x: 0, fields: Default::default() }
    }

    fn step(&mut self, tick: &mut Tick<Self>) {
        if tick.input(0).is_held(Action::RIGHT) {
            self.x = (self.x + V::SPEED).min(tick.setup.content.0);
        }
    }

    fn restore(&mut self, setup: &Setup<Self::Content>) -> Result<(), String> {
        let (wall, _) = setup.content;
        self.x = self.x.min(wall);
        if wall > 1 { Ok(()) } else { Err("the room is gone".into()) }
    }

    fn score(&self) -> i64 {
        self.x.into()
    }
}

struct Room;

impl<V: Version> Levels<Hero<V>> for Room {
    fn built_in(_: &Source) -> Result<Self> {
        Ok(Self)
    }

    fn content(&self, _: &Choice) -> Result<(i32, V::LevelFields)> {
        Ok((V::WALL, Default::default()))
    }
}

impl<V: Version> View<Hero<V>> for Room {
    fn new(_: &Sim<Hero<V>>, _: &mut Assets) -> Result<Self> {
        Ok(Self)
    }

    fn draw(&self, frame: &Frame<Hero<V>>, scene: &mut Scene) {
        scene
            .hud
            .text(format_args!("{:?} {:?}", frame.state.fields, frame.setup.content), Vec2::ZERO);
    }
}

fn cabinet<V: Version>() -> Cabinet {
    Cabinet::builder::<Hero<V>, Room, Room>("Hero").build()
}

fn open<V: Version>(home: &TempDir, launch: LaunchOptions) -> Harness {
    let home = Some(home.path().to_owned());
    let launch = LaunchOptions { home, language: Some(Default::default()), ..launch };
    Harness::launch(cabinet::<V>(), launch, tempfile::tempdir().unwrap())
}

/// A player's folder with a run of the first version, left 100 steps from the start.
fn home_with_run() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    let mut game = open::<First>(&home, LaunchOptions { level: Some(1), ..Default::default() });
    game.hold(Button::Right, 100);
    assert_eq!(game.app.status().score, 100);
    game.app.finish().unwrap();
    home
}

fn continued<V: Version>(home: &TempDir) -> Harness {
    let mut game = open::<V>(home, LaunchOptions::default());
    game.choose("Continue");
    game
}

fn only_file(folder: &Path) -> PathBuf {
    let files = Vec::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()));
    let [file] = files.try_into().unwrap();
    file
}

fn read_replay(path: &Path) -> Replay {
    Replay::from_bytes(&std::fs::read(path).unwrap()).unwrap()
}

/// Continues, walks for ten ticks, and checks the new recording. Returns where the hero is.
fn walk_on<V: Version>(home: &TempDir, expected_text: &str) -> i64 {
    let mut game = continued::<V>(home);
    assert!(game.hud_contains(expected_text));
    game.choose("Resume").hold(Button::Right, 10);
    let replay = game.app.replay();
    game.app.finish().unwrap();
    assert!(!replay.is_assisted());
    Replay::from_bytes(&replay.to_bytes().unwrap()).unwrap().verify::<Hero<V>>().unwrap();
    replay.end().score
}

#[test]
fn a_run_continues_after_an_update_that_adds_or_retypes_a_field() {
    assert_eq!(walk_on::<NewStateField>(&home_with_run(), "Mana { mana: 9 } (1000"), 110);
    assert_eq!(walk_on::<NewContentField>(&home_with_run(), "(1000, Mana { mana: 9 })"), 110);
    assert_eq!(walk_on::<NewStateType>(&home_with_run(), "false (1000"), 110);
    assert_eq!(walk_on::<NewContentType>(&home_with_run(), "(1000, false)"), 110);
}

#[test]
fn a_run_continues_from_where_it_was_under_a_changed_rule_and_through_a_second_update() {
    let home = home_with_run();
    assert_eq!(walk_on::<Faster>(&home, "has been updated"), 130);
    assert_eq!(walk_on::<Faster>(&home, "Paused"), 160);
    assert_eq!(walk_on::<NewStateField>(&home, "mana: 9"), 170);
}

#[test]
fn a_run_takes_a_patched_level_and_the_game_may_adapt_its_state() {
    assert_eq!(walk_on::<NearWall>(&home_with_run(), "(70, "), 70);
}

#[test]
fn an_unchanged_game_continues_with_its_whole_history() {
    let home = home_with_run();
    let game = continued::<First>(&home);
    assert!(game.app.replay().first_tick() == 0 && !game.hud_contains("updated"));
}

#[test]
fn rewinding_a_migrated_run_stops_where_it_was_migrated() {
    let home = home_with_run();
    let mut game = continued::<Faster>(&home);
    game.choose("Resume").hold(Button::Right, 90).hold(Button::Backspace, 200);
    assert_eq!((game.app.status().ticks, game.app.status().score), (100, 100));
}

#[test]
fn the_run_from_before_an_update_is_kept_whether_or_not_it_can_continue() {
    let home = home_with_run();
    let path = only_file(&home.path().join("hero/unfinished"));
    let before = read_replay(&path);
    let game = continued::<NoRoom>(&home);
    assert!(game.hud_contains("cannot continue the run, which is kept: the room is gone"));
    game.app.finish().unwrap();
    assert_eq!(read_replay(&path), before);

    walk_on::<Faster>(&home, "Paused");
    assert_eq!(read_replay(&only_file(&home.path().join("hero/before-update"))), before);
}

#[test]
fn a_run_that_was_saved_with_no_state_continues_from_its_inputs() {
    let home = home_with_run();
    let path = only_file(&home.path().join("hero/unfinished"));
    let timeline = coinop_core::Timeline::<Hero<First>>::load(&read_replay(&path)).unwrap();
    std::fs::write(&path, timeline.replay().to_bytes().unwrap()).unwrap();
    assert_eq!(walk_on::<NewStateField>(&home, "mana: 9"), 110);
}

#[test]
fn an_outdated_replay_is_explained_and_can_be_watched_on_the_new_rules() {
    fn check<V: Version>(final_score: i64) {
        let home = home_with_run();
        let replay = Some(read_replay(&home.path().join("hero/latest.replay")));
        let mut game = open::<V>(&home, LaunchOptions { replay, ..Default::default() });
        assert!(game.ticks(30).hud_contains("another"));
        game.choose("Watch it anyway").ticks(100);
        assert_eq!(game.app.status().score, final_score);
    }
    check::<Faster>(300);
    check::<NewStateField>(100);
    check::<NewContentType>(100);
}

#[test]
fn the_command_line_plays_an_outdated_replay_only_when_asked() {
    fn succeeds<V: Version>(path: &Path, flags: &[&str]) -> bool {
        let line = ["hero", "replay", path.to_str().unwrap()].into_iter().chain(flags.to_vec());
        command_line(line.map(Into::into), vec![cabinet::<V>()], None, None, &mut WindowlessHost)
            == ExitCode::SUCCESS
    }
    let home = home_with_run();
    let path = home.path().join("hero/latest.replay");
    assert!(succeeds::<NewContentField>(&path, &["--verify"]));
    assert!(!succeeds::<Faster>(&path, &["--verify"]));
    assert!(succeeds::<Faster>(&path, &["--json", "--new-rules"]));
    assert!(!succeeds::<NewContentType>(&path, &["--verify"]));
    assert!(succeeds::<NewContentType>(&path, &["--json", "--new-rules"]));
}

#[test]
fn the_stored_replay_of_a_migrated_run_still_verifies() {
    let replay = Replay::from_bytes(include_bytes!("../fixtures/migrated.replay")).unwrap();
    assert_eq!(
        (replay.first_tick(), replay.verify::<Hero<Faster>>().unwrap().status().score),
        (100, 130)
    );
}
