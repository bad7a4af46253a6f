//! Tests typing, the clipboard, and joining an online game from a window.

use std::fs::File;
use std::process::Stdio;

use super::desktop::{Desktop, TEST_LEVEL, WindowSystem};
use super::process::{Process, wait_for, wait_until};

/// Hosts on loopback with no window, and returns the process and its port.
fn host(desktop: &Desktop, code: &str, ticks: &str) -> (Process, String) {
    let mut command = desktop.folder.command();
    command.args("host shooter --level 1 --mode easy --listen 127.0.0.1:0 --headless".split(' '));
    command.args(["--code", code, "--ticks", ticks]).stdout(Stdio::null());
    command.stderr(File::create(desktop.folder.path("host")).unwrap());
    let process = Process(command.spawn().unwrap());
    let port = wait_for("the host to listen", || {
        Some(host_log(desktop).split_once("127.0.0.1:")?.1.split_once(' ')?.0.to_owned())
    });
    (process, port)
}

fn host_log(desktop: &Desktop) -> String {
    desktop.folder.read_text("host")
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap and xclip"]
fn on_azerty_a_guest_can_type_an_address_with_digit_and_keypad_keys_and_paste_a_join_code() {
    let desktop = Desktop::on(WindowSystem::X11);
    desktop.run_tool("setxkbmap fr");
    let (mut host, port) = host(&desktop, "wé 中文", "30");
    let _clipboard = desktop.copy("中文\n");
    let window = desktop.launch("play shooter");
    window.press("Up Up Up Up Up Up Return Down Return");
    window.press("1 2 7 period KP_0 period KP_0 period KP_1 x BackSpace colon");
    desktop.run_tool(&format!("xdotool type {port}"));
    window.press("Return w eacute space ctrl+v");
    // The paste takes a frame, and frames can be slow here.
    window.wait_for_frames();
    window.press("Return");
    wait_until("the guest to join", || host_log(&desktop).contains("Joined"));
    window.wait_for_frames();
    // This is the lobby's Ready.
    window.press("Return");
    assert_eq!(host.wait(), Some(0), "{}", host_log(&desktop));
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, sway and wl-clipboard"]
fn a_level_is_copied_and_a_solution_is_pasted() {
    for system in WindowSystem::ALL {
        let desktop = Desktop::on(system);
        let window = desktop.play_test_level();
        window.press("ctrl+c");
        wait_until("the level to be copied", || desktop.paste().contains(TEST_LEVEL.trim()));
        let _clipboard = desktop.copy("rurDD"); // The moves: right, up, right, down, down.
        window.press("ctrl+v");
        assert_eq!(desktop.verify_recording()["outcome"], "won", "{system:?}");
    }
}

#[test]
#[ignore = "needs Xvfb and sway"]
fn on_wayland_an_online_game_keeps_running_while_its_window_is_hidden() {
    let desktop = Desktop::on(WindowSystem::Wayland);
    let (mut host, port) = host(&desktop, "code", "300");
    let _window = desktop.launch(&format!("join 127.0.0.1:{port} --code code"));
    desktop.sway().send("workspace 2");
    assert!(host.0.try_wait().unwrap().is_none(), "the game ended before it was hidden");
    assert_eq!(host.wait(), Some(0));
    assert!(!host_log(&desktop).contains("alone"), "{}", host_log(&desktop));
}
