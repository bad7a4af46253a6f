//! The live verdict on levels with known answers.

use coinop::Button::*;

use super::designer::Designer;
use crate::program::TestDir;

fn open(game: &str, name: &str, text: &str) -> Designer {
    Designer::with_file(TestDir::new().write(name, text), game, name, 1)
}

#[test]
fn a_sokoban_level_that_is_proved_unsolvable_is_called_impossible() {
    open("sokoban", "a.sok", "#####\n#$ .#\n# @ #\n#####").wait_for("Impossible");
}

#[test]
fn a_sokoban_drafts_fault_is_named() {
    let mut designer = open("sokoban", "a.sok", "######\n#@$ .#\n######");
    designer.wait_for("Solvable · Fewest pushes: 2");
    designer.press(&[Delete]).wait_for("Place the puffin");
    designer.press(&[Enter, Enter]).ctrl(Z).press(&[Up, Delete]).wait_for("The wall has a gap");
    designer.ctrl(S).wait_for("It cannot be played yet");
}

#[test]
fn a_maze_marks_the_sparks_that_cannot_be_reached() {
    let mut designer = open("maze", "a.txt", "#########\n#P...#..#\n#########");
    designer.wait_for("Sparks that cannot be reached: 2");
    designer.press(&[Right; 4]).press(&[Delete]).wait_for("The bot");
}

#[test]
fn a_bot_that_fails_never_calls_a_level_impossible() {
    let folder = TestDir::new();
    let mut designer = Designer::new(&folder, "platformer");
    designer.click("Line").step(5, 0);
    let verdict = designer.drag_by(0, -9).wait_for("No way found yet");
    assert!(verdict.contains("to column 7"), "{verdict}");
    assert!(designer.seen.iter().all(|text| !text.to_lowercase().contains("impossible")));
}
