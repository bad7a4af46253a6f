//! The arcade itself, watched from outside its window.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use glam::{UVec2, uvec2};

use super::desk::Desk;
use super::{Row, built, median};
use crate::tools::{GAMES, Running, root};

const SMALL_SCREEN: UVec2 = uvec2(960, 540);
/// How often the title's frame rate changes.
const TITLE_INTERVAL: Duration = Duration::from_millis(500);
const PATIENCE: Duration = Duration::from_secs(20);

/// From starting the process to the first frame on the screen.
pub(super) fn startup() -> Result<Vec<Row>> {
    let desk = Desk::new(uvec2(1280, 720))?;
    let time = |arguments: &[&str]| -> Result<f64> {
        while desk.shows_something()? {}
        let started = Instant::now();
        let _running = desk.start(&built("coinop"), arguments)?;
        while !desk.shows_something()? {
            ensure!(started.elapsed() < PATIENCE, "nothing was drawn");
            sleep(Duration::from_millis(2));
        }
        Ok(started.elapsed().as_secs_f64() * 1e3)
    };
    let games = GAMES.map(|game| (format!("startup_{game}"), vec!["play", game]));
    let launches = [("startup".to_owned(), Vec::new())].into_iter().chain(games);
    launches
        .map(|(name, arguments)| {
            let times: Result<Vec<_>> = (0..7).map(|_| time(&arguments)).collect();
            Ok(Row::new(name, median(times?), "ms"))
        })
        .collect()
}

/// Each game's demo at the quality that it chooses for itself, by the title bar's count.
pub(super) fn frame_rates() -> Result<Vec<Row>> {
    let (desk, mut rows) = (Desk::new(SMALL_SCREEN)?, Vec::new());
    for game in GAMES {
        let demo = root().join(format!("arcade/assets/{game}.replay"));
        let running = open(&desk, &["replay", &demo.to_string_lossy()])?;
        let rates = (0..20).map(|_| {
            sleep(TITLE_INTERVAL);
            let title = desk.on_window(&["getwindowname"])?;
            Ok(title.split_whitespace().nth_back(1).context("no title")?.parse()?)
        });
        let rates: Vec<f64> = rates.collect::<Result<_>>()?;
        let least = rates.iter().copied().fold(f64::MAX, f64::min);
        rows.push(Row::new(format!("fps_{game}"), median(rates), "a second"));
        rows.push(Row::new(format!("fps_{game}_least"), least, "a second"));
        rows.push(Row::new(
            format!("resident_{game}"),
            resident_megabytes(&running)?,
            "MB with the driver",
        ));
    }
    Ok(rows)
}

/// The share of a core that a paused window takes, and one that is hidden.
pub(super) fn paused() -> Result<Vec<Row>> {
    let desk = Desk::new(SMALL_SCREEN)?;
    let ways = [("paused", &["key", "--window", "0", "Escape"][..]), ("hidden", &["windowunmap"])];
    let measure = |(name, action): (&str, &[&str])| {
        let running = open(&desk, &["play", "maze", "--level", "1"])?;
        desk.on_window(&[&["windowfocus", "--sync"], action].concat())?;
        sleep(Duration::from_secs(3));
        let (before, started) = (cpu_seconds(&running)?, Instant::now());
        sleep(Duration::from_secs(5));
        let share = (cpu_seconds(&running)? - before) / started.elapsed().as_secs_f64();
        Ok(Row::new(name, share * 100.0, "% of a core"))
    };
    ways.into_iter().map(measure).collect()
}

/// Starts the arcade, and waits until its shaders are surely compiled.
fn open(desk: &Desk, arguments: &[&str]) -> Result<Running> {
    let (running, started) = (desk.start(&built("coinop"), arguments)?, Instant::now());
    while desk.on_window(&[])?.is_empty() {
        ensure!(started.elapsed() < PATIENCE, "no window opened");
        sleep(TITLE_INTERVAL);
    }
    sleep(2 * TITLE_INTERVAL);
    Ok(running)
}

fn cpu_seconds(running: &Running) -> Result<f64> {
    let mut nanoseconds = 0.0;
    for thread in std::fs::read_dir(format!("/proc/{}/task", running.0.id()))? {
        let figures = std::fs::read_to_string(thread?.path().join("schedstat"))?;
        nanoseconds += figures.split(' ').next().unwrap_or_default().parse::<f64>()?;
    }
    Ok(nanoseconds / 1e9)
}

fn resident_megabytes(running: &Running) -> Result<f64> {
    let pages = std::fs::read_to_string(format!("/proc/{}/statm", running.0.id()))?;
    Ok(pages.split(' ').nth(1).unwrap_or_default().parse::<f64>()? * 4096.0 / 1e6)
}
