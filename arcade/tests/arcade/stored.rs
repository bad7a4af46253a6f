//! A player's folder as a release wrote it. Like the replays beside it, it is never written again.

use std::collections::BTreeSet;
use std::path::Path;

use coinop::Button::{self, Down, Enter, F1};
use coinop::internal::{App, Language, Launch};
use coinop_arcade::cabinets;

use crate::every_game::browse;
use crate::program::Folder;

fn with_old_home() -> Folder {
    let folder = Folder::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/home"), &folder.path("home"));
    folder
}

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        match (entry.path(), to.join(entry.file_name())) {
            (from, to) if from.is_dir() => copy(&from, &to),
            (from, to) => _ = std::fs::copy(from, to).unwrap(),
        }
    }
}

/// The text that is shown while these buttons are pressed on a game's title screen.
fn shown(game: &str, buttons: &[Button]) -> BTreeSet<String> {
    let (folder, mut launch, mut shown) = (with_old_home(), Launch::default(), BTreeSet::new());
    launch.cabinet = cabinets().iter().position(|cabinet| cabinet.name() == game).unwrap();
    (launch.home, launch.language) = (Some(folder.path("home")), Some(Language::English));
    browse(&mut App::new(cabinets(), None, launch).unwrap(), buttons, &mut shown);
    shown
}

#[test]
fn old_settings_hold() {
    let found = with_old_home().run("check home/settings.toml --json").json();
    assert_eq!(found["warnings"], serde_json::json!([]));
    let values = ["music_volume", "quality", "reduce_shake", "input_delay"].map(|key| &found[key]);
    assert_eq!(values, ["60%", "Low", "On", "3"]);
    let prompts = shown("hop", &[F1, Down, Enter, F1, F1]);
    assert!(prompts.contains("J"), "{prompts:?}");
}

#[test]
fn old_scores_and_unfinished_runs_are_offered() {
    let hop = shown("hop", &[F1, Down, Down, Down, Down, Enter, F1]);
    assert!(["Continue", "High scores", "YOU"].iter().all(|text| hop.contains(*text)), "{hop:?}");
    let sokoban = shown("sokoban", &[F1, Enter, F1, F1]);
    assert!(sokoban.contains("Round the Corner"), "{sokoban:?}");
}
