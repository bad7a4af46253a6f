//! Tests that save data (a `home` folder) from a release opens. The fixtures are never regenerated.

use std::collections::BTreeSet;

use coinop::Button::{self, Down, Enter, F1, Left, Up};
use coinop::File;
use coinop::internal::{App, Language, LaunchOptions};
use coinop_arcade::cabinets;

use crate::files::fixture;
use crate::program::TestDir;
use crate::test_app::text_after_taps;

fn copy_of_home(name: &str) -> TestDir {
    let folder = TestDir::new();
    folder.copy_in("home", &fixture(name));
    folder
}

/// Opens a game's title screen, taps the buttons, and returns all the text that was drawn.
/// F1 does nothing here, so tapping it only lets some frames run.
fn browse(dir: &TestDir, name: &str, file: Option<File>, buttons: &[Button]) -> BTreeSet<String> {
    let game = cabinets().iter().position(|cabinet| cabinet.name() == name).unwrap();
    let home = Some(dir.path("home"));
    let language = Some(Language::English);
    let launch = LaunchOptions { game, home, file, language, ..LaunchOptions::default() };
    text_after_taps(&mut App::new(cabinets(), None, launch).unwrap(), buttons)
}

#[test]
fn old_settings_still_apply() {
    let report = copy_of_home("home").run_json("check home/settings.toml");
    assert_eq!(report["warnings"], serde_json::json!([]));
    let values = ["music_volume", "quality", "reduce_shake", "input_delay"].map(|key| &report[key]);
    assert_eq!(values, ["60%", "Low", "On", "3"]);
    let prompts = browse(&copy_of_home("home"), "hop", None, &[F1, Down, Enter, F1, F1]);
    assert!(prompts.contains("J"), "{prompts:?}");
}

#[test]
fn old_scores_and_unfinished_runs_appear_in_the_menus() {
    let hop = browse(&copy_of_home("home"), "hop", None, &[F1, Down, Down, Down, Down, Enter, F1]);
    assert!(["Continue", "High scores", "YOU"].iter().all(|text| hop.contains(*text)), "{hop:?}");
    let sokoban = browse(&copy_of_home("home"), "sokoban", None, &[F1, Enter, F1, F1]);
    assert!(sokoban.contains("Round the Corner"), "{sokoban:?}");
}

#[test]
fn old_results_for_a_file_appear_in_the_menus_even_if_it_was_reformatted_since() {
    for prefix in ["", "\n"] {
        let folder = copy_of_home("own-file");
        let bytes = [prefix.as_bytes(), &folder.read("home/a.xsb")].concat();
        let file = || Some(File::from_bytes("a.xsb", bytes.clone()));
        // The title screen has moved on to the unsolved second level, so this steps back to the first.
        let scores =
            browse(&folder, "sokoban", file(), &[F1, Down, Down, Down, Down, Enter, Up, Left]);
        let expected = ["Continue", "YOU", "Watch the best run"];
        assert!(expected.iter().all(|text| scores.contains(*text)), "{scores:?}");
        assert!(browse(&folder, "sokoban", file(), &[F1, Enter]).contains("Paused"));
    }
}

#[test]
fn old_results_for_a_file_that_has_changed_are_reachable() {
    let folder = copy_of_home("own-file");
    let file = Some(File::from_bytes("a.xsb", "6#|#@-$.#|6#"));
    let buttons = [F1, Down, Down, Enter, Down, Down, Enter, Enter];
    let texts = browse(&folder, "sokoban", file, &buttons);
    let expected = ["Unfinished runs", "Other levels · Level 1", "YOU", "Watch the best run"];
    assert!(expected.iter().all(|text| texts.contains(*text)), "{texts:?}");
}

#[test]
fn an_old_ghost_is_found_for_its_level() {
    // A ghost is a best-run replay, whose file is named after the hash of its setup.
    let folder = copy_of_home("home");
    let ghost = folder.read("home/hop/ghosts/d4a8e67dcfcec8b2.replay");
    let old = coinop::Replay::from_bytes(&ghost).unwrap().start::<coinop_hop::Hop>().unwrap();
    let mut current_setup = old.setup().clone();
    current_setup.rules_version = <coinop_hop::Hop as coinop::Game>::RULES_VERSION;
    assert!(coinop::internal::setup_ids(&current_setup).contains(&0xd4a8_e67d_cfce_c8b2));
}
