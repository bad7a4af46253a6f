//! The editor on a pad, on a touch screen and in Chinese.

use coinop::Button::*;
use coinop::internal::{DeviceEvent, EditOptions, Language, LaunchOptions};
use coinop::prelude::*;

use super::designer::{Designer, launch_options, stored_levels};
use crate::program::TestDir;

/// The number of walls in a new Sokoban level.
const OUTER_WALLS: usize = 28;

fn touch(designer: &mut Designer, finger: u64, position: Option<Vec2>) {
    let position = position.map(|position| position * designer.app.scene().screen().scale());
    designer.send(DeviceEvent::Touch { finger, position });
}

fn swipe(designer: &mut Designer, path: &[Vec2]) {
    for position in path.iter().copied().map(Some).chain([None]) {
        touch(designer, 1, position);
    }
}

#[track_caller]
fn tap(designer: &mut Designer, text: &str) {
    let position = designer.find(text).expect(text);
    swipe(designer, &[position]);
    designer.frames(35);
}

fn rows(designer: &mut Designer, folder: &TestDir) -> Vec<String> {
    designer.frames(40);
    stored_levels(folder, "sokoban").pop().map(|level| level.rows()).unwrap_or_default()
}

#[test]
fn a_pad_alone_paints_reaches_every_panel_plays_and_shares() {
    let folder = TestDir::new();
    let mut designer = Designer::new(&folder, "sokoban");
    // It goes from Paint to Rectangle, draws two rows of wall, and erases one tile of them.
    designer.press(&[PadNorth, PadRight, PadRight, PadRight, PadSouth, PadUp]);
    designer.holding(PadSouth, &[PadUp, PadRight, PadRight]).press(&[PadEast]);
    designer.press(&[PadRightBumper, PadRightBumper, PadSouth, PadWest]);
    assert_eq!(rows(&mut designer, &folder)[3..5], ["  # ##    #  ", "  # ###   #  "]);

    // It opens Level, goes down to the title, and types the on-screen keyboard's first key.
    designer
        .press(&[PadNorth])
        .press(&[PadRight; 7])
        .press(&[PadSouth])
        .frames(20)
        .press(&[PadSouth])
        .frames(20);
    designer
        .press(&[PadSouth, PadEast])
        .frames(20)
        .press(&[PadEast])
        .frames(20)
        .press(&[PadEast, PadEast]);
    designer.frames(40);
    assert_eq!(stored_levels(&folder, "sokoban")[0].title().chars().count(), 1);

    designer.press(&[PadSelect]).wait_for("Back to the editor: Back");
    designer.press(&[PadSelect, PadStart]).frames(20).press(&[PadDown, PadSouth]);
    assert!(designer.clipboard().starts_with("coinop:sokoban/1/"));
}

#[test]
fn fingers_alone_paint_pinch_play_and_share_on_either_shape_of_phone() {
    for pixels in [uvec2(780, 1328), uvec2(1480, 720)] {
        let folder = TestDir::new();
        let mut designer = Designer::new(&folder, "sokoban");
        designer.screen = Screen::new(pixels).with_pixel_ratio(2.0);
        swipe(designer.frames(1), &[vec2(2.0, 2.0)]);
        // A touch shows the cursor, which tells where the tiles are. Picking changes no tile.
        tap(designer.frames(30), "Pick");
        let middle = designer.app.scene().screen().size() * vec2(0.56, 0.5);
        swipe(&mut designer, &[middle]);
        let corners = designer.polylines().pop().unwrap().to_vec();
        let tile = corners[1].x - corners[0].x;
        let start = designer.cursor();
        tap(&mut designer, "Wall");
        let above = |x: f32| start + vec2(x, -0.95) * tile;
        let walls = |designer: &mut Designer| rows(designer, &folder).concat().matches('#').count();
        swipe(&mut designer, &[above(-1.0), above(1.0)]);
        assert_eq!(walls(&mut designer), OUTER_WALLS + 3);

        // A pinch zooms, and takes back what its first finger painted.
        for (finger, position) in [(1, above(2.0)), (2, above(1.0)), (1, above(2.5))] {
            touch(&mut designer, finger, Some(position));
        }
        touch(&mut designer, 1, None);
        touch(&mut designer, 2, None);
        assert_eq!(walls(&mut designer), OUTER_WALLS + 3);
        let corners = designer.polylines().pop().unwrap().to_vec();
        assert!(corners[1].x - corners[0].x > 1.3 * tile);

        tap(&mut designer, "Undo");
        assert_eq!(walls(&mut designer), OUTER_WALLS);
        tap(&mut designer, "Play");
        designer.wait_for("Back to the editor: Pause");
        let pause_button = designer
            .app
            .targets()
            .iter()
            .find(|target| target.label == "Pause")
            .unwrap()
            .area
            .centre();
        swipe(&mut designer, &[pause_button]);
        for text in ["Menu", "Copy the link"] {
            tap(designer.frames(5), text);
        }
        assert!(designer.clipboard().starts_with("coinop:sokoban/1/"));
    }
}

#[test]
fn in_chinese_the_editor_shows_no_english() {
    const KEY_NAMES: [&str; 8] = ["Esc", "Ctrl", "Shift", "Tab", "Delete", "WASD", "ASD", "Enter"];
    for (game, level) in
        [("sokoban", 1), ("sokoban", 41), ("maze", 1), ("platformer", 1), ("shooter", 1)]
    {
        let folder = TestDir::new();
        let mut launch =
            LaunchOptions { edit: Some(EditOptions::Copy(level)), ..launch_options(&folder, game) };
        launch.language = Some(Language::SimplifiedChinese);
        let mut designer = Designer::launch(launch);
        designer
            .press(&[S, Tab, Tab])
            .click("关卡")
            .frames(300)
            .press(&[Enter, Enter, Escape, Escape]);
        designer
            .click("复制链接")
            .click("按键设置")
            .press(&[Down; 16])
            .press(&[Escape])
            .click("我的关卡");
        let is_english = |word: &str| word.len() > 1 && !KEY_NAMES.contains(&word);
        let has_english =
            |text: &&String| text.split(|c: char| !c.is_ascii_alphabetic()).any(is_english);
        // A level's own tip is shown as it was typed, and cut short.
        let english = Vec::from_iter(
            designer.seen.iter().filter(has_english).filter(|text| !text.ends_with('…')),
        );
        assert!(english.is_empty(), "{game}: {english:#?}");
    }
}
