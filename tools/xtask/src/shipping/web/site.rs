//! The web build in a browser, with the steps and checks that its tests share.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use glam::{Vec2, vec2};
use serde::Deserialize;
use serde_json::Value;

use crate::browser::Browser;
use crate::shipping::checks::{ensure_not_blank, run_native, screenshots_folder};

/// Reading the real clipboard needs a permission, so this keeps what the page writes to it.
const WATCH_CLIPBOARD: &str =
    "void (navigator.clipboard.writeText = async (text) => { window.copied = text })";

const DELETE_SAVES: &str = "new Promise(done => { \
    localStorage.clear(); indexedDB.deleteDatabase('coinop').onsuccess = () => done(); })";
/// No menu has more rows than this.
const MAX_ROWS: usize = 20;

/// An entry of `coinop.targets()`.
#[derive(Debug, Deserialize)]
pub(super) struct Target {
    label: String,
    pub(super) value: String,
    x: f32,
    y: f32,
    pub(super) visible: bool,
    focused: bool,
}

pub(super) struct Site {
    pub(super) browser: Browser,
    pub(super) address: String,
    /// The graphics backend that the game should name in the console.
    pub(super) backend: &'static str,
    /// The start of each screenshot's name.
    pub(super) name: &'static str,
    pub(super) folder: PathBuf,
}

impl Site {
    pub(super) fn visit(&self, query: &str) -> Result<()> {
        self.browser.go_to(&format!("{}?{query}", self.address))?;
        self.browser.wait_until("'coinop' in window")?;
        let lines = self.check_console()?;
        let backend = self.backend;
        ensure!(lines.iter().any(|line| line.contains(backend)), "{backend} is unused: {lines:#?}");
        Ok(())
    }

    /// Goes to a page of the same origin that is not the game, which saves its run as it unloads.
    pub(super) fn leave(&self) -> Result<()> {
        self.browser.go_to(&format!("{}LICENCES.txt", self.address))
    }

    pub(super) fn delete_saves(&self) -> Result<()> {
        self.leave()?;
        self.browser.evaluate(DELETE_SAVES).map(drop)
    }

    pub(super) fn visit_with_no_saves(&self, query: &str) -> Result<()> {
        self.delete_saves()?;
        self.visit(query)
    }

    pub(super) fn status(&self) -> Result<Value> {
        self.browser.evaluate("coinop.status()")
    }

    pub(super) fn wait_for_status(&self, condition: &str) -> Result<()> {
        self.browser.wait_until(&format!("coinop.status().{condition}"))
    }

    pub(super) fn wait_ticks(&self, ticks: u64) -> Result<()> {
        let now = self.status()?["ticks"].as_u64().unwrap_or(0);
        self.wait_for_status(&format!("ticks > {}", now + ticks))
    }

    /// Whether the page's run has the hash of a native run that had no input.
    pub(super) fn matches_idle_run(&self, game: &str) -> Result<bool> {
        let status = self.status()?;
        let ticks = status["ticks"].to_string();
        let idle = run_native(&["run", game, "--level", "1", "--seed", "7", "--ticks", &ticks])?;
        Ok(idle["hash"] == status["hash"])
    }

    /// Checks for a picture, a console without errors, and no request to another origin.
    pub(super) fn check_page(&self, name: &str) -> Result<()> {
        let frames = "new Promise(done => { let left = 8; const next = () => left-- ? requestAnimationFrame(next) : done(); next(); })";
        self.browser.evaluate(frames)?;
        let picture = screenshots_folder()?.join(format!("{}-{name}.png", self.name));
        self.browser.screenshot(&picture)?;
        self.check_console()?;
        ensure_not_blank(&picture)?;
        self.browser.wait_until("performance.getEntriesByType('resource').every(entry => entry.name.startsWith(location.origin))")?;
        println!("{}", picture.display());
        Ok(())
    }

    pub(super) fn check_console(&self) -> Result<Vec<String>> {
        let lines = self.browser.driver.take_console()?;
        ensure!(!lines.iter().any(|line| line.starts_with("SEVERE")), "{lines:#?}");
        Ok(lines)
    }

    /// Taps the keys with these codes, two frames apart.
    pub(super) fn tap(&self, codes: &str) -> Result<()> {
        for code in codes.split(' ') {
            self.browser.tap_key(code)?;
            self.browser.evaluate(
                "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))",
            )?;
        }
        Ok(())
    }

    /// Taps keys, and returns the text that they put on the clipboard.
    pub(super) fn copy_with(&self, codes: &str) -> Result<String> {
        self.browser.evaluate(WATCH_CLIPBOARD)?;
        self.tap(codes)?;
        self.browser.wait_until("'copied' in window")?;
        Ok(self.browser.evaluate("copied")?.as_str().context("no text was copied")?.into())
    }

    fn targets(&self) -> Result<Vec<Target>> {
        Ok(serde_json::from_value(self.browser.evaluate("coinop.targets()")?)?)
    }

    /// Waits for something that can be pressed.
    pub(super) fn target(&self, label: &str) -> Result<Target> {
        let is_there = format!("coinop.targets().some(target => target.label == {label:?})");
        self.browser.wait_until(&is_there)?;
        self.targets()?.into_iter().find(|target| target.label == label).context("it has gone")
    }

    /// Where a target is in the page, in CSS pixels.
    pub(super) fn position_of(&self, label: &str) -> Result<Vec2> {
        let target = self.target(label)?;
        let canvas = "(canvas => [canvas.offsetLeft, canvas.offsetTop, canvas.width / canvas.clientWidth]) \
            (document.querySelector('canvas'))";
        let [left, top, ratio]: [f32; 3] = serde_json::from_value(self.browser.evaluate(canvas)?)?;
        Ok(vec2(left, top) + vec2(target.x, target.y) / ratio)
    }

    /// Moves the focus to a menu's item with the keys.
    pub(super) fn focus(&self, label: &str) -> Result<()> {
        for _ in 0..MAX_ROWS {
            if self.target(label)?.focused {
                return Ok(());
            }
            self.tap("ArrowDown")?;
        }
        bail!("{label} cannot be reached among {:?}", self.targets()?)
    }

    pub(super) fn choose(&self, label: &str) -> Result<()> {
        self.focus(label)?;
        self.tap("Enter")
    }

    /// Firefox stops a closing tab's script in mid-frame, so the errors that follow are dropped.
    pub(super) fn replace_tab(&self) -> Result<()> {
        self.check_console()?;
        self.browser.replace_tab()?;
        std::thread::sleep(std::time::Duration::from_secs(1));
        self.browser.driver.take_console().map(drop)
    }

    pub(super) fn hide(&self) -> Result<()> {
        self.browser.driver.hide()?;
        self.browser.wait_until("document.hidden")
    }
}
