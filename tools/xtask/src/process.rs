//! Finds the repository's folders and runs other programs.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use glam::UVec2;

pub(crate) const GAMES: [&str; 5] = ["sokoban", "maze", "platformer", "hop", "shooter"];

pub(crate) fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.ancestors().nth(2).expect("xtask is inside the repository")
}

pub(crate) fn target_folder() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// The path of one of the workspace's programs after a release build.
pub(crate) fn release_program(name: &str) -> PathBuf {
    target_folder().join("release").join(name)
}

pub(crate) fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root());
    command
}

/// Runs a command and returns its stdout, or fails if the command does. It inherits our stderr.
pub(crate) fn run(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("starting {command:?}"))?;
    ensure!(output.status.success(), "{command:?} ended with {}", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// A background process that is killed when this is dropped.
pub(crate) struct ChildGuard(pub(crate) Child);

impl ChildGuard {
    pub(crate) fn spawn(command: &mut Command) -> std::io::Result<Self> {
        command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map(Self)
    }

    pub(crate) fn next_line(&mut self) -> Result<String> {
        let mut line = String::new();
        // A one-byte buffer cannot read ahead, so the next line stays in the pipe.
        BufReader::with_capacity(1, self.0.stdout.as_mut().context("no output")?)
            .read_line(&mut line)?;
        ensure!(!line.is_empty(), "the program ended without printing a line");
        Ok(line)
    }
}

impl Drop for ChildGuard {
    fn drop(&mut self) {
        // The process may have ended already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Starts an X server with no screen, and returns it with the name of its display.
pub(crate) fn start_xvfb(size: UVec2) -> Result<(ChildGuard, String)> {
    let screen = format!("{}x{}x24", size.x, size.y);
    let mut command = Command::new("Xvfb");
    command.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", &screen]);
    let mut server =
        ChildGuard::spawn(&mut command).context("Xvfb is missing; scripts/test installs it")?;
    let display = format!(":{}", server.next_line()?.trim());
    Ok((server, display))
}
