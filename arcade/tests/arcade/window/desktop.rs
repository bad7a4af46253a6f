//! Runs the game on a private X server or Wayland compositor, and sends it input.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::Duration;

use coinop::Image;

use super::process::{Process, wait_for, wait_until};
use super::sway::Sway;
use crate::files::decode;
use crate::program::TestDir;

/// A Sokoban level that only the keys in [`SOLUTION`], in that order, solve.
pub(crate) const TEST_LEVEL: &str = "#####\n#   #\n#@ $#\n### #\n  #.#\n  ###\n";
pub(crate) const SOLUTION: &str = "Right Up Right Down Down";
const KEY_INTERVAL: Duration = Duration::from_millis(120);

/// A software rasteriser uses every core, so only one window test runs at a time.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WindowSystem {
    X11,
    Wayland,
}

impl WindowSystem {
    pub(crate) const ALL: [Self; 2] = [Self::X11, Self::Wayland];
}

/// A private display, with a working folder for the game.
pub(crate) struct Desktop {
    sway: Option<Sway>,
    server: Process,
    pub(crate) folder: TestDir,
    display: String,
    _lock: MutexGuard<'static, ()>,
}

impl Desktop {
    pub(crate) fn on(system: WindowSystem) -> Self {
        let lock = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        // The game fits its window to this small screen, which keeps frames quick.
        let arguments = "-displayfd 1 -screen 0 640x360x24 -nolisten tcp -noreset".split(' ');
        let mut server =
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().expect("no Xvfb");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let server = Process(server);
        let display = format!(":{}", number.trim());
        let sway = (system == WindowSystem::Wayland).then(|| Sway::start(&display));
        Self { sway, server, folder: TestDir::new(), display, _lock: lock }
    }

    pub(crate) fn sway(&self) -> &Sway {
        self.sway.as_ref().unwrap()
    }

    pub(crate) fn end_display_server(&mut self) {
        self.sway.as_mut().map_or(&mut self.server, |sway| &mut sway.process).kill_with("TERM");
    }

    /// Puts text on the clipboard, for as long as the returned process lives.
    pub(crate) fn copy(&self, text: &str) -> Process {
        let line = match self.sway {
            Some(_) => "wl-copy --foreground --type text/plain",
            None => "xclip -quiet -selection clipboard",
        };
        self.folder.write("copied", text);
        let input = std::fs::File::open(self.folder.path("copied")).unwrap();
        let process =
            Process(self.tool(line).stdin(input).stderr(Stdio::null()).spawn().expect(line));
        wait_until("the text to be copied", || self.paste() == text.trim());
        process
    }

    pub(crate) fn paste(&self) -> String {
        let line = if self.sway.is_some() { "wl-paste" } else { "xclip -out -selection clipboard" };
        self.run_tool(line)
    }

    /// Starts a command-line tool that sees this desktop's servers and no others.
    pub(crate) fn start_tool(&self, line: &str) -> Process {
        Process(self.tool(line).spawn().expect(line))
    }

    pub(crate) fn run_tool(&self, line: &str) -> String {
        String::from_utf8(self.tool(line).output().expect(line).stdout).unwrap().trim().to_owned()
    }

    /// Starts the game, waits until it is drawing, and gives it the focus.
    pub(crate) fn launch(&self, line: &str) -> Window<'_> {
        let mut command = self.folder.command();
        command.args(line.split(' '));
        match &self.sway {
            Some(sway) => command.env("WAYLAND_DISPLAY", &sway.socket),
            None => command.env("DISPLAY", &self.display),
        };
        // The window is small so that it draws quickly. This makes it count as a desktop's.
        command.env("WINIT_X11_SCALE_FACTOR", "0.5");
        command.stderr(std::fs::File::create(self.folder.path("log")).unwrap());
        let process = Process(command.spawn().unwrap());
        let mut window = Window { desktop: self, id: String::new(), process };
        window.focus_new_window();
        window
    }

    /// Starts the game in the level [`TEST_LEVEL`], recording to the file `r`.
    pub(crate) fn play_test_level(&self) -> Window<'_> {
        self.folder.write("bend.xsb", TEST_LEVEL);
        self.launch("play sokoban bend.xsb --level 1 --record r")
    }

    /// The id of the game's window, once it is drawing frames and so has the FPS in its title.
    fn find_game_window(&self) -> Option<String> {
        let Some(sway) = &self.sway else {
            let id = self.run_tool("xdotool search --onlyvisible --name FPS");
            return Some(id).filter(|id| !id.is_empty());
        };
        let tree: serde_json::Value = serde_json::from_str(&sway.send("-t get_tree")).unwrap();
        // sway's first output node is its hidden scratchpad, and the second is the screen.
        let window = &tree["nodes"][1]["nodes"][0]["nodes"][0];
        window["name"].as_str()?.contains("FPS").then(|| window["id"].to_string())
    }

    pub(crate) fn log(&self) -> String {
        self.folder.read_text("log")
    }

    /// Waits for the replay file `r` and verifies it.
    pub(crate) fn verify_recording(&self) -> serde_json::Value {
        wait_until("the recording", || self.folder.path("r").exists());
        self.folder.run_json("replay r --verify")
    }

    fn tool(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        let home = self.folder.path("");
        command.args(words).current_dir(&home).env("DISPLAY", &self.display);
        command.env_remove("PULSE_SERVER").env_remove("WAYLAND_DISPLAY");
        command.envs(self.sway.as_ref().map(|sway| ("WAYLAND_DISPLAY", &sway.socket)));
        command.env("XDG_RUNTIME_DIR", &home).env("HOME", &home);
        command
    }
}

pub(crate) struct Window<'a> {
    desktop: &'a Desktop,
    id: String,
    pub(crate) process: Process,
}

impl Window<'_> {
    /// Waits until the game is drawing in a new window, and gives that window the focus.
    pub(crate) fn focus_new_window(&mut self) {
        self.id = wait_for("a new window with FPS in its title", || {
            assert!(self.process.0.try_wait().unwrap().is_none(), "{}", self.desktop.log());
            self.desktop.find_game_window().filter(|id| *id != self.id)
        });
        if self.desktop.sway.is_none() {
            self.xdotool("windowfocus --sync", "");
        }
    }

    /// Waits until the game has run a frame, which is when it sets its title. This is for X11.
    pub(crate) fn wait_for_frames(&self) {
        // The first title may come from a frame that had already begun.
        for _ in 0..2 {
            self.xdotool("set_window --name waiting", "");
            wait_until("a frame", || self.xdotool("getwindowname", "").contains("FPS"));
        }
    }

    pub(crate) fn xdotool(&self, command: &str, arguments: &str) -> String {
        self.desktop.run_tool(&format!("xdotool {command} {} {arguments}", self.id))
    }

    pub(crate) fn press(&self, keys: &str) {
        for key in keys.split(' ') {
            self.desktop.run_tool(&format!("xdotool key {key}"));
            sleep(KEY_INTERVAL);
        }
    }

    pub(crate) fn screenshot(&self) -> Image {
        self.desktop.run_tool("import -window root PNG32:screen.png");
        decode(self.desktop.folder.path("screen.png"))
    }
}
