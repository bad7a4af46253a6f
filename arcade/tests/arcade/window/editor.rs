//! Makes a level for each game in a real window.
//!
//! A test cannot read a window's labels, so a windowless editor of the same size finds where to
//! click. The window then gets the same keys and clicks from the X server, and must make the same file.

use coinop::Button::{self, *};
use coinop::Screen;
use coinop::internal::DeviceEvent;
use coinop::math::uvec2;

use super::desktop::{Desktop, WindowSystem};
use super::process::wait_until;
use crate::editor::designer::{Designer, game, stored_levels};
use crate::program::TestDir;

fn xdotool_arguments(event: &DeviceEvent) -> String {
    let key_name = |button: Button| match button {
        Space | Period => format!("{button:?}").to_lowercase(),
        _ => format!("{button:?}"),
    };
    match *event {
        DeviceEvent::Pointer(Some(at)) => format!("mousemove {} {}", at.x.round(), at.y.round()),
        DeviceEvent::Button { button: MouseLeft, down: true } => "mousedown 1".into(),
        DeviceEvent::Button { button: MouseLeft, down: false } => "mouseup 1".into(),
        DeviceEvent::Button { button, down: true } => format!("key {}", key_name(button)),
        _ => String::new(),
    }
}

#[track_caller]
fn make_in_window(name: &str, file: &str, draw: impl FnOnce(&mut Designer)) {
    let folder = TestDir::new();
    let mut designer = Designer::with_file(&folder, name, file, 1);
    designer.screen = Screen::new(uvec2(640, 360));
    draw(designer.frames(2));
    let commands = Vec::from_iter(designer.sent.iter().map(xdotool_arguments));
    let expected = designer.ctrl(S).level();
    assert_ne!(expected, (game(name).level_editor().unwrap().templates)()[0].1);

    let desktop = Desktop::on(WindowSystem::X11);
    let mut window = desktop.launch(&format!("edit {name} {file}"));
    window.xdotool("windowmove --sync", "0 0");
    window.xdotool("windowsize", "640 360");
    window.wait_for_frames();
    for command in commands.iter().filter(|command| !command.is_empty()) {
        desktop.run_tool(&format!("xdotool {command}"));
    }
    // The playtest must leave the level as it was.
    window.press("Return Left Return ctrl+s");
    wait_until("the file", || desktop.folder.path(file).exists());
    assert_eq!(desktop.folder.read_text(file), folder.read_text(file));
    assert_eq!(desktop.folder.run_json(&format!("run {name} {file} --bot"))["outcome"], "won");

    // This change is never saved, and the program gets no chance to store it at the end.
    let saved = stored_levels(&desktop.folder, name);
    window.press("ctrl+z");
    wait_until("the draft", || stored_levels(&desktop.folder, name) != saved);
    window.process.kill_with("KILL");
    assert_eq!(stored_levels(&desktop.folder, name), [designer.ctrl(Z).level()]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_sokoban_level_is_made_with_real_keys_and_clicks() {
    make_in_window("sokoban", "new.sok", |designer| {
        designer.click("Crate").click_tile(2, 1).click("Ring").press(&[Right, Right, Space]);
        designer.click("Line").click("Wall").step(-3, -3);
        designer.drag_by(3, 0);
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_maze_is_made_with_real_keys_and_clicks() {
    make_in_window("maze", "new.txt", |designer| {
        designer.click("Floor").click_tile(2, 0).press(&[Right, Space]);
        designer.click("Line").step(-6, 0);
        designer.drag_by(-2, 0);
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_platformer_level_is_made_with_real_keys_and_clicks() {
    make_in_window("platformer", "new.tmx", |designer| {
        designer.click("Ledge").click_tile(5, -3).press(&[Right, Space]).click("Coin").step(0, -1);
        designer.drag_by(4, 0);
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_shooter_stage_is_made_with_real_keys_and_clicks() {
    make_in_window("shooter", "new.cfg", |designer| {
        designer.press(&[Period, Period]).click("Courier").step(20, -30);
        designer.drag_by(0, 30).step(0, -15);
        designer.drag_by(-6, 0);
    });
}
