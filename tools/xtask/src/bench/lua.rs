//! Measures a Lua game beside LÖVE: the CPU time of a frame, and the time to the first one.

use std::path::Path;

use anyhow::{Context, Result};
use glam::uvec2;

use super::arcade::startup_milliseconds;
use super::measure_windowless;
use super::report::Measurement;
use super::x_server::XServer;
use crate::process::{release_program, root};

pub(super) fn compare(no_peers: bool) -> Result<Vec<Measurement>> {
    let x_server = XServer::new(uvec2(1280, 720))?;
    let [ours, theirs] = ["coinop", "love"].map(|name| root().join("tools/bench/lua").join(name));
    let [ours, theirs] = [&ours, &theirs].map(|folder| folder.to_string_lossy());
    let mut frames = measure_windowless("lua")?;
    let mut play = frames.remove(0);
    let arguments = ["play", &ours, "--level", "1"];
    let milliseconds = startup_milliseconds(&x_server, &release_program("coinop"), &arguments)?;
    let mut startup = Measurement::new("lua_startup", milliseconds, "ms");
    if !no_peers {
        let love = Path::new("love");
        let process = x_server.spawn(love, &[&theirs, "measure"]);
        let line = process.context("LÖVE is missing; Debian calls it love")?.next_line()?;
        play = play.with_peer("LÖVE", line.trim().parse()?);
        startup = startup.with_peer("LÖVE", startup_milliseconds(&x_server, love, &[&theirs])?);
    }
    Ok([play].into_iter().chain(frames).chain([startup]).collect())
}
