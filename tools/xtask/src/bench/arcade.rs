//! Runs the `coinop` program (the arcade) and measures its startup time, frame rate and idle CPU.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use glam::{UVec2, uvec2};

use super::report::{Measurement, median};
use super::x_server::XServer;
use crate::process::{ChildGuard, GAMES, release_program, root};

const SMALL_SCREEN: UVec2 = uvec2(960, 540);
/// How often the frame rate in the window's title is updated.
const TITLE_INTERVAL: Duration = Duration::from_millis(500);
const TIMEOUT: Duration = Duration::from_secs(20);

/// Measures the time from starting the process to the first frame on the screen.
pub(super) fn startup_times() -> Result<Vec<Measurement>> {
    let x_server = XServer::new(uvec2(1280, 720))?;
    let measure = |name: &str, arguments: &[&str]| {
        let milliseconds = startup_milliseconds(&x_server, &release_program("coinop"), arguments)?;
        Ok(Measurement::new(name, milliseconds, "ms"))
    };
    let games = GAMES.iter().map(|game| measure(&format!("startup_{game}"), &["play", game]));
    [measure("startup", &[])].into_iter().chain(games).collect()
}

/// The median time from starting a program to its first picture.
pub(super) fn startup_milliseconds(
    x_server: &XServer,
    program: &Path,
    arguments: &[&str],
) -> Result<f64> {
    let time = |_| -> Result<f64> {
        // The previous run's window must disappear first.
        while x_server.has_picture()? {}
        let started = Instant::now();
        let _process = x_server.spawn(program, arguments)?;
        while !x_server.has_picture()? {
            ensure!(started.elapsed() < TIMEOUT, "nothing was drawn");
            sleep(Duration::from_millis(2));
        }
        Ok(started.elapsed().as_secs_f64() * 1e3)
    };
    Ok(median((0..7).map(time).collect::<Result<Vec<_>>>()?))
}

/// Reads the frame rate of each game's demo from the title bar, at the default quality.
pub(super) fn frame_rates() -> Result<Vec<Measurement>> {
    let x_server = XServer::new(SMALL_SCREEN)?;
    let mut results = Vec::new();
    for game in GAMES {
        let demo = root().join(format!("arcade/assets/{game}.replay"));
        let process = start_arcade(&x_server, &["replay", &demo.to_string_lossy()])?;
        let rates = (0..20).map(|_| {
            sleep(TITLE_INTERVAL);
            let title = x_server.xdotool(&["getwindowname"])?;
            Ok(title.split_whitespace().nth_back(1).context("no title")?.parse()?)
        });
        let rates: Vec<f64> = rates.collect::<Result<_>>()?;
        let min = rates.iter().copied().fold(f64::MAX, f64::min);
        results.push(Measurement::new(format!("fps_{game}"), median(rates), "a second"));
        results.push(Measurement::new(format!("fps_{game}_least"), min, "a second"));
        let megabytes = resident_megabytes(&process)?;
        results.push(Measurement::new(format!("resident_{game}"), megabytes, "MB with the driver"));
    }
    Ok(results)
}

/// Measures the CPU use of a paused window and of a hidden one.
pub(super) fn idle_cpu_use() -> Result<Vec<Measurement>> {
    let x_server = XServer::new(SMALL_SCREEN)?;
    let cases = [("paused", &["key", "--window", "0", "Escape"][..]), ("hidden", &["windowunmap"])];
    let measure = |(name, action): (&str, &[&str])| {
        let process = start_arcade(&x_server, &["play", "maze", "--level", "1"])?;
        x_server.xdotool(&[&["windowfocus", "--sync"], action].concat())?;
        sleep(Duration::from_secs(3));
        let cpu_before = cpu_seconds(&process)?;
        let started = Instant::now();
        sleep(Duration::from_secs(5));
        let fraction = (cpu_seconds(&process)? - cpu_before) / started.elapsed().as_secs_f64();
        Ok(Measurement::new(name, fraction * 100.0, "% of a core"))
    };
    cases.into_iter().map(measure).collect()
}

/// Starts the arcade, and waits until its shaders are surely compiled.
fn start_arcade(x_server: &XServer, arguments: &[&str]) -> Result<ChildGuard> {
    let process = x_server.spawn(&release_program("coinop"), arguments)?;
    let started = Instant::now();
    while x_server.xdotool(&[])?.is_empty() {
        ensure!(started.elapsed() < TIMEOUT, "no window opened");
        sleep(TITLE_INTERVAL);
    }
    sleep(2 * TITLE_INTERVAL);
    Ok(process)
}

fn cpu_seconds(process: &ChildGuard) -> Result<f64> {
    let mut nanoseconds = 0.0;
    for thread in std::fs::read_dir(format!("/proc/{}/task", process.0.id()))? {
        let schedstat = std::fs::read_to_string(thread?.path().join("schedstat"))?;
        nanoseconds += schedstat.split(' ').next().unwrap_or_default().parse::<f64>()?;
    }
    Ok(nanoseconds / 1e9)
}

fn resident_megabytes(process: &ChildGuard) -> Result<f64> {
    let pages = std::fs::read_to_string(format!("/proc/{}/statm", process.0.id()))?;
    Ok(pages.split(' ').nth(1).unwrap_or_default().parse::<f64>()? * 4096.0 / 1e6)
}
