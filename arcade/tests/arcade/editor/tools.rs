//! What each tool does to a level, and that all of it can be undone.

use coinop::Button::{self, *};
use coinop::Rng;
use coinop::editor::Draft;
use coinop::internal::{DeviceEvent, EditOptions, LaunchOptions};
use coinop::math::vec2;

use super::designer::{Designer, game, launch_options, stored_levels};
use crate::program::TestDir;

const ROOM: &str = "---\nRoom\n--\nPFFFFF\nFFFFFF\nFFFFFF\nFFFFFG\n";

/// The cursor starts at the top left.
fn room(folder: &TestDir) -> Designer {
    Designer::with_file(folder.write("room.lvl", ROOM), "sokoban", "room.lvl", 1)
}

fn stored(designer: &mut Designer, folder: &TestDir, game: &str) -> Draft {
    designer.frames(40);
    stored_levels(folder, game).pop().unwrap()
}

#[track_caller]
fn assert_rows(designer: &mut Designer, folder: &TestDir, rows: &str) {
    assert_eq!(stored(designer, folder, "sokoban").rows().join(" "), rows);
}

#[test]
fn each_painting_tool_draws_its_shape() {
    let folder = TestDir::new();
    let mut designer = room(&folder);
    designer.step(2, 0);
    designer.click("Line").drag_by(3, 3);
    assert_rows(&mut designer, &folder, "PFWFFF FFFWFF FFFFWF FFFFFW");
    designer.click("Fill").click("Crate").click_tile(0, -3);
    assert_rows(&mut designer, &folder, "PFWBBB FFFWBB FFFFWB FFFFFW");
    designer.click("Pick").click_tile(-3, 0).press(&[R]).step(-2, 2);
    designer.drag_by(1, 1);
    assert_rows(&mut designer, &folder, "PFWBBB FFFWBB WWFFWB WWFFFW");
    designer.click("Erase").drag_by(4, 0).click("Puffin").click_tile(-3, -2);
    assert_rows(&mut designer, &folder, "FFWBBB FFPWBB WWFFWB W.....");
    let position = designer.step(1, 0);
    designer.point_at(position).press(&[MouseRight]);
    assert_rows(&mut designer, &folder, "FFWBBB FFP.BB WWFFWB W.....");
}

#[test]
fn a_selection_moves_copies_and_mirrors_without_harming_what_it_passes_over() {
    let folder = TestDir::new();
    let mut designer = room(&folder);
    designer.click("Up left").click_tile(1, 1).click("Wall").click_tile(1, 0);
    designer.click("Select").drag_by(-1, 0).drag_by(3, 2);
    assert_rows(&mut designer, &folder, "PFFFFF F..FFF FFFFFF FFFF<W");
    designer.drag_by(0, -1).click("Mirror");
    assert_rows(&mut designer, &folder, "PFFFFF F..FFF FFFFW> FFFFFG");
    designer.press(&[Down, Up]).ctrl(C).step(-4, 1);
    designer.ctrl(V).holding(ShiftLeft, &[M]);
    assert_rows(&mut designer, &folder, "PFFFFF F..FFF FFFFW> W]FFFG");
    designer.press(&[Delete]).press(&[M]);
    assert_rows(&mut designer, &folder, "FFFFFP FFF..F <WFFFF GFFFFF");
}

#[test]
fn text_is_pasted_as_tiles_unless_it_holds_other_symbols() {
    let folder = TestDir::new();
    let mut designer = room(&folder);
    designer.step(1, 1);
    designer.ctrl(V).send(DeviceEvent::Pasted("hello".into())).wait_for("neither tiles nor a link");
    designer.ctrl(V).send(DeviceEvent::Pasted("WB\r\nBW\r\n".into()));
    assert_rows(&mut designer, &folder, "PFFFFF FWBFFF FBWFFF FFFFFG");
}

#[test]
fn resizing_extends_solid_tiles_and_moves_the_objects() {
    let folder = TestDir::new();
    let mut designer = Designer::new(&folder, "platformer");
    designer
        .click("Level")
        .click("Columns at")
        .click("Width")
        .type_text("50")
        .click("Height")
        .type_text("5");
    let level = stored(&mut designer, &folder, "platformer");
    assert_eq!(level.rows(), [' ', ' ', ' ', '#', '#'].map(|symbol| symbol.to_string().repeat(50)));
    assert_eq!(level.objects[0].points, [vec2(5.5, 2.5) * 16.0]);
    designer.click("Width").type_text("many").wait_for("That is not a number");
    designer.click("Width").type_text("99999");
    assert_eq!(stored(&mut designer, &folder, "platformer").tiles.size().x, 4000);
}

#[test]
fn one_key_plays_from_the_cursor_and_returns_with_the_path() {
    let folder = TestDir::new();
    let mut designer = room(&folder);
    let corner = designer.step(5, 2);
    let start = designer.step(-2, 0);
    designer.press(&[Enter]);
    assert!(!designer.is_editing());
    designer.press(&[Right, Right, Enter]);
    assert!(designer.is_editing());
    let is_path = |points: &&[_]| {
        points.len() == 3 && start.distance(points[0]) < 2.0 && corner.distance(points[2]) < 2.0
    };
    assert!(designer.polylines().iter().any(is_path));

    // A win that did not begin at the start proves nothing.
    designer.press(&[Enter, Right, Right, Down]).frames(120);
    assert!(designer.is_editing() && designer.find("Cleared by you").is_none());
    designer.clear_level(|player| {
        _ = player.press(&[Down, Down, Down, Right, Right, Right, Right, Right])
    });
    // The win holds for a new title, but not for a new wall.
    designer.click("Level").click("Title").type_text("Hall").wait_for("Cleared by you");
    assert!(designer.click("Level").click_tile(0, -1).find("Cleared by you").is_none());
    designer.ctrl(Z).wait_for("Cleared by you");
}

#[test]
fn a_stage_plays_from_the_timelines_position() {
    let folder = TestDir::new();
    let mut designer = Designer::new(&folder, "shooter");
    designer.click("Boss 1").press(&[Period; 72]).press(&[Space, Enter]).frames(300);
    assert!(designer.app.replay().end().ticks < 400);
    let has_boss_name = designer.seen.iter().any(|text| text.eq_ignore_ascii_case("boss"));
    assert!(has_boss_name, "{:?}", designer.seen);
}

/// The same seeds always give the same input.
#[test]
fn random_input_never_panics_and_can_all_be_undone_and_redone() {
    const KEYS: &[Button] = &[
        B,
        E,
        L,
        R,
        F,
        I,
        S,
        S,
        H,
        M,
        Space,
        Space,
        Delete,
        Left,
        Right,
        Up,
        Down,
        BracketLeft,
        BracketRight,
        BracketRight,
        Comma,
        Period,
        PageUp,
        PageDown,
        Minus,
        Equal,
        Digit0,
        MouseLeft,
        MouseLeft,
        MouseLeft,
        MouseLeft,
        MouseRight,
        MouseMiddle,
        PadWest,
        PadEast,
        PadLeftThumb,
    ];
    for (name, level, seed) in [
        ("sokoban", 3, 1),
        ("sokoban", 45, 2),
        ("maze", 1, 3),
        ("platformer", 4, 4),
        ("shooter", 1, 5),
    ] {
        let folder = TestDir::new();
        let edit = Some(EditOptions::Copy(level));
        let mut designer =
            Designer::launch(LaunchOptions { edit, ..launch_options(&folder, name) });
        let mut rng = Rng::new(seed);
        for _ in 0..1500 {
            let key = KEYS[rng.below(KEYS.len() as u32) as usize];
            let events = match rng.below(12) {
                0..4 => vec![DeviceEvent::Pointer(Some(vec2(
                    rng.float(260.0..940.0),
                    rng.float(100.0..660.0),
                )))],
                4 => {
                    let shortcut = [A, C, X, V, V, Y][rng.below(6) as usize];
                    let presses =
                        [(CtrlLeft, true), (shortcut, true), (shortcut, false), (CtrlLeft, false)];
                    presses.map(|(button, down)| DeviceEvent::Button { button, down }).into()
                }
                _ => [false, true, false]
                    .into_iter()
                    .take(2 + rng.below(2) as usize)
                    .map(|down| DeviceEvent::Button { button: key, down })
                    .collect(),
            };
            for event in events {
                designer.app.handle(event);
            }
            if rng.chance(0.1) {
                designer.frames(1);
            }
        }
        designer.send(DeviceEvent::FocusLost);
        let repeat = |designer: &mut Designer, button| {
            designer.set(CtrlLeft, true);
            for down in [true, false].repeat(1000) {
                designer.app.handle(DeviceEvent::Button { button, down });
            }
            stored(designer.set(CtrlLeft, false), &folder, name)
        };
        let last = repeat(&mut designer, Y);
        let first = game(name).read_draft(None, level).unwrap();
        assert_ne!(last, first);
        assert_eq!(repeat(&mut designer, Z), first, "{name}");
        assert_eq!(repeat(&mut designer, Y), last, "{name}");
    }
}
