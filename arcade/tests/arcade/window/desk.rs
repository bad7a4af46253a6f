//! A private X server and sound server, and the game running on them.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use coinop::{Asset, File, Image};

use crate::program::Folder;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);
const BETWEEN_KEYS: Duration = Duration::from_millis(120);

/// A software rasteriser takes every core, so windows take turns.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// A process that ends with the test.
pub(crate) struct Process(Child);

impl Process {
    /// Sends a signal and waits for the exit status.
    pub(crate) fn stop(&mut self, signal: &str) -> Option<i32> {
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -{signal} {}", self.0.id()))
            .status()
            .unwrap();
        self.wait()
    }

    pub(crate) fn wait(&mut self) -> Option<i32> {
        wait_for("the process to end", || self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            self.stop("TERM");
        }
    }
}

#[track_caller]
pub(crate) fn wait_for<T>(what: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = poll() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        sleep(Duration::from_millis(50));
    }
}

pub(crate) struct Desk {
    _server: Process,
    pub(crate) folder: Folder,
    display: String,
    _turn: MutexGuard<'static, ()>,
}

impl Desk {
    pub(crate) fn new() -> Self {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        // The game fits its window to this small screen, which keeps frames quick.
        let arguments = "-displayfd 1 -screen 0 640x360x24 -nolisten tcp -noreset".split(' ');
        let mut server =
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().expect("Xvfb runs");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self {
            _server: Process(server),
            folder: Folder::new(),
            display: format!(":{}", number.trim()),
            _turn: turn,
        }
    }

    /// Starts a tool that sees this desk's servers and no others.
    pub(crate) fn start(&self, line: &str) -> Process {
        Process(self.tool(line).spawn().expect(line))
    }

    /// Runs a tool and returns what it printed.
    pub(crate) fn ask(&self, line: &str) -> String {
        String::from_utf8(self.tool(line).output().expect(line).stdout).unwrap().trim().to_owned()
    }

    /// Starts the game, waits until it is drawing, and gives it the keyboard.
    pub(crate) fn launch(&self, line: &str) -> Window<'_> {
        let mut command = self.folder.command();
        command.args(line.split(' ')).env("DISPLAY", &self.display);
        let process = Process(
            command
                .stderr(std::fs::File::create(self.folder.path("log")).unwrap())
                .spawn()
                .unwrap(),
        );
        let search = || {
            Some(self.ask("xdotool search --onlyvisible --name FPS")).filter(|id| !id.is_empty())
        };
        let window =
            Window { desk: self, id: wait_for("a window with FPS in its title", search), process };
        window.xdotool("windowfocus --sync", "");
        window
    }

    pub(crate) fn log(&self) -> String {
        String::from_utf8(self.folder.read("log")).unwrap()
    }

    /// Waits for the recording `r` and verifies it.
    pub(crate) fn verify(&self) -> serde_json::Value {
        wait_for("the recording", || self.folder.path("r").exists().then_some(()));
        self.folder.run("replay r --verify --json").json()
    }

    fn tool(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        let home = self.folder.path("");
        command
            .args(words)
            .current_dir(&home)
            .env("DISPLAY", &self.display)
            .env_remove("PULSE_SERVER");
        command.env("XDG_RUNTIME_DIR", &home).env("HOME", &home);
        command
    }
}

pub(crate) struct Window<'a> {
    desk: &'a Desk,
    id: String,
    pub(crate) process: Process,
}

impl Window<'_> {
    pub(crate) fn xdotool(&self, command: &str, arguments: &str) -> String {
        self.desk.ask(&format!("xdotool {command} {} {arguments}", self.id))
    }

    pub(crate) fn press(&self, keys: &str) {
        for key in keys.split(' ') {
            self.desk.ask(&format!("xdotool key {key}"));
            sleep(BETWEEN_KEYS);
        }
    }

    pub(crate) fn screenshot(&self) -> Image {
        self.desk.ask("import -window root PNG32:screen.png");
        Image::decode(&File::open(self.desk.folder.path("screen.png")).unwrap()).unwrap()
    }
}
