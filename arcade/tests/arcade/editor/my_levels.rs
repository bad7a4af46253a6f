//! Drafts that outlive the program, and the list of them.

use coinop::Button::*;
use coinop::internal::LaunchOptions;

use super::designer::{Designer, launch_options, stored_levels};
use crate::program::TestDir;

fn titles(folder: &TestDir) -> Vec<String> {
    stored_levels(folder, "sokoban").iter().map(|level| level.title().to_owned()).collect()
}

#[test]
fn a_draft_that_cannot_be_played_survives_a_kill() {
    let folder = TestDir::new();
    let mut designer = Designer::new(&folder, "sokoban");
    assert!(
        stored_levels(&folder, "sokoban").is_empty(),
        "a level that was not changed is not kept"
    );
    designer.press(&[Delete]);
    // Dropping the app gives it no chance to save.
    drop(designer);
    Designer::new(&folder, "sokoban").click("Untitled").click("Edit").wait_for("Place the puffin");
}

#[test]
fn unsaved_changes_to_a_file_come_back_when_it_is_opened_again() {
    let folder = TestDir::new();
    folder.write("a.sok", "######\n#@$ .#\n######\n");
    Designer::with_file(&folder, "sokoban", "a.sok", 1).press(&[Delete]);
    let mut designer = Designer::with_file(&folder, "sokoban", "a.sok", 1);
    designer.wait_for("Your unsaved changes are still here");
    designer.wait_for("Place the puffin");
    assert_eq!(stored_levels(&folder, "sokoban").len(), 1);
}

#[test]
fn two_windows_on_one_draft_keep_both_versions() {
    let folder = TestDir::new();
    Designer::new(&folder, "sokoban").press(&[Up, Space]);
    let mut windows = [(); 2].map(|()| Designer::new(&folder, "sokoban"));
    for (window, direction) in windows.iter_mut().zip([Left, Right]) {
        window.click("Untitled").click("Edit").press(&[direction]);
    }
    for window in &mut windows {
        window.press(&[Space]).frames(40);
    }
    let levels = stored_levels(&folder, "sokoban");
    assert!(levels.len() == 2 && levels[0] != levels[1]);
}

#[test]
fn levels_are_listed_renamed_ordered_played_and_deleted() {
    let folder = TestDir::new();
    let mut designer = Designer::at_title(&folder, "sokoban");
    designer.click("Make a level");
    for title in ["One", "Two"] {
        designer
            .click("New level")
            .click("Level")
            .click("Title")
            .type_text(title)
            .click("Menu")
            .click("My levels");
    }
    designer.click("Two").click("Move up");
    assert_eq!(titles(&folder), ["Two", "One"]);
    designer
        .click("Rename")
        .type_text("<b>二; \"2\"")
        .click("Play")
        .press(&[Right; 3])
        .wait_for("You win!");
    assert_eq!(titles(&folder), ["<b>二; \"2\"", "One"]);
    designer
        .frames(30)
        .click("Title screen")
        .click("Make a level")
        .click("One")
        .click("Delete")
        .click("Delete it for good");
    assert_eq!(titles(&folder), ["<b>二; \"2\""]);
    assert!(designer.find("One").is_none() && designer.find("New level").is_some());
}

#[test]
fn a_damaged_or_newer_draft_is_reported_and_kept() {
    let folder = TestDir::new();
    let files = [
        ("home/sokoban/my-levels/a.json", "{\"format\":1,"),
        ("home/sokoban/my-levels/b.json", "{\"format\":2}"),
    ];
    for (name, text) in files {
        folder.write(name, text);
    }
    let mut designer = Designer::new(&folder, "sokoban");
    designer.press(&[Up, Space]).wait_for("is left as it is");
    designer.wait_for("has format version 2");
    assert!(files.iter().all(|&(name, text)| folder.read_text(name) == text));
}

#[test]
fn the_level_that_is_being_played_can_be_edited_as_a_copy() {
    let folder = TestDir::new();
    let mut designer =
        Designer::launch(LaunchOptions { level: Some(3), ..launch_options(&folder, "platformer") });
    let level = designer.press(&[Escape]).frames(20).click("Edit a copy").level();
    assert_eq!(level.title(), "Eel Hollow");
}

#[test]
fn a_draft_in_the_first_format_opens_with_its_win() {
    let folder = TestDir::new();
    folder.copy_in(
        "home/sokoban/my-levels",
        &crate::files::repo_path("arcade/tests/fixtures/my-levels"),
    );
    Designer::new(&folder, "sokoban").click("Two-step").click("Edit").wait_for("Cleared by you");
}
