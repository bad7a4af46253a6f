//! Starts a private X server, runs programs on it and reads its pixels.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use coinop_assets::Image;
use glam::UVec2;
use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

use crate::process::{ChildGuard, start_xvfb};

pub(super) struct XServer {
    connection: RustConnection,
    display: String,
    size: UVec2,
    data_dir: TempDir,
    _server: ChildGuard,
}

impl XServer {
    pub(super) fn new(size: UVec2) -> Result<Self> {
        let (server, display) = start_xvfb(size)?;
        let connection = x11rb::connect(Some(&display))?.0;
        Ok(Self { connection, display, size, data_dir: tempfile::tempdir()?, _server: server })
    }

    pub(super) fn spawn(&self, program: &Path, arguments: &[&str]) -> Result<ChildGuard> {
        let process = ChildGuard::spawn(self.command(program).args(arguments));
        process.with_context(|| program.display().to_string())
    }

    /// Runs xdotool on the game's window, whose title has "FPS" in it, and returns its stdout.
    pub(super) fn xdotool(&self, arguments: &[&str]) -> Result<String> {
        let mut command = self.command(Path::new("xdotool"));
        let output = command.args(["search", "--name", "FPS"]).args(arguments).output();
        let output = output.context("xdotool is missing; scripts/test installs it")?;
        Ok(String::from_utf8(output.stdout)?)
    }

    pub(super) fn screenshot(&self) -> Result<Image> {
        let pixels = self.pixels(UVec2::ZERO, self.size)?;
        let rgba =
            pixels.as_chunks().0.iter().flat_map(|&[blue, green, red, _]| [red, green, blue, 255]);
        Ok(Image::new(self.size, rgba.collect()))
    }

    /// Whether anything but black is on the middle row of the screen.
    pub(super) fn has_picture(&self) -> Result<bool> {
        let row = self.pixels(self.size.with_x(0) / 2, self.size.with_y(1))?;
        Ok(row.chunks(4).any(|pixel| pixel[..3] != [0; 3]))
    }

    fn pixels(&self, corner: UVec2, size: UVec2) -> Result<Vec<u8>> {
        let root = self.connection.setup().roots[0].root;
        let (x, y) = (corner.x as i16, corner.y as i16);
        let (width, height) = (size.x as u16, size.y as u16);
        let request =
            self.connection.get_image(ImageFormat::Z_PIXMAP, root, x, y, width, height, !0)?;
        Ok(request.reply()?.data)
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env("COINOP_HOME", self.data_dir.path());
        // Hide the sound server, and make the program use its embedded assets like a shipped game.
        command.env("XDG_RUNTIME_DIR", self.data_dir.path());
        for variable in ["WAYLAND_DISPLAY", "PULSE_SERVER", "CARGO_MANIFEST_DIR"] {
            command.env_remove(variable);
        }
        command
    }
}
