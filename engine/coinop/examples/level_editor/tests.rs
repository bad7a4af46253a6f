//! Checks that the example's few lines give a working editor.

use std::time::Duration;

use coinop::Button::*;
use coinop::internal::{
    App, DeviceEvent, EditOptions, GameDef, LaunchOptions, Link, PlatformRequest,
};
use coinop::prelude::*;

use crate::cabinet;

fn press(app: &mut App, buttons: &[Button]) {
    for &button in buttons {
        app.handle(DeviceEvent::Button { button, down: true });
        app.handle(DeviceEvent::Button { button, down: false });
        for _ in 0..90 {
            app.frame(Duration::from_micros(16_667), Screen::default());
        }
    }
}

#[test]
fn the_editor_takes_under_60_lines() {
    assert!(include_str!("editor.rs").lines().count() < 60);
}

#[test]
fn a_level_is_painted_cleared_and_shared_with_its_win() {
    let launch = LaunchOptions { edit: Some(EditOptions::MyLevels), ..LaunchOptions::default() };
    let mut app = App::new(vec![cabinet()], None, launch).unwrap();
    press(&mut app, &[Right, Right, Digit1, Space, Left, Left]);
    press(&mut app, &[Enter, Right, Down, Right, Space]);
    press(&mut app, &[Escape, Down, Enter]);
    let Some(PlatformRequest::Copy(text)) = app.take_request() else {
        panic!("nothing was copied")
    };

    let game = GameDef::from(cabinet());
    let file = Link::to_file(&text);
    let link = game.read_link(&file).unwrap();
    assert_eq!(link.level.rows()[0], "S.#.....");
    let levels = game.open(Some(&file)).unwrap();
    link.proof.unwrap().check(&game, &*levels).unwrap().finish().unwrap();
}
