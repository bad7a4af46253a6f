//! The web build in a browser, with the steps and checks that its tests share.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::checks::{ensure_not_blank, run_native, screenshots_folder};
use crate::browser::Browser;

/// Reading the real clipboard needs a permission, so this keeps what the page writes to it.
const WATCH_CLIPBOARD: &str =
    "void (navigator.clipboard.writeText = async (text) => { globalThis.copied = text })";

pub(super) struct Site {
    pub(super) browser: Browser,
    pub(super) address: String,
    /// The graphics backend that the game should name in the console.
    pub(super) backend: &'static str,
}

impl Site {
    pub(super) fn visit(&self, query: &str) -> Result<()> {
        self.browser.call("/url", json!({ "url": format!("{}?{query}", self.address) }))?;
        self.browser.wait_until("'coinop' in globalThis")?;
        let lines = self.check_console()?;
        let backend = self.backend;
        ensure!(lines.iter().any(|line| line.contains(backend)), "{backend} is unused: {lines:#?}");
        Ok(())
    }

    /// The previous page may save its run as it unloads, so this leaves it before clearing storage.
    pub(super) fn visit_with_no_saves(&self, query: &str) -> Result<()> {
        self.browser.call("/url", json!({ "url": format!("{}page.css", self.address) }))?;
        self.browser.evaluate("localStorage.clear()")?;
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
        let picture = screenshots_folder()?.join(format!("{}-{name}.png", self.backend));
        self.browser.screenshot(&picture)?;
        self.check_console()?;
        ensure_not_blank(&picture)?;
        self.browser.wait_until("performance.getEntriesByType('resource').every(entry => entry.name.startsWith(location.origin))")?;
        println!("{}", picture.display());
        Ok(())
    }

    pub(super) fn check_console(&self) -> Result<Vec<String>> {
        let lines = self.browser.take_console()?;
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
        self.browser.wait_until("'copied' in globalThis")?;
        Ok(self.browser.evaluate("copied")?.as_str().context("no text was copied")?.into())
    }

    /// Brings another tab to the front, while commands still go to this one.
    pub(super) fn hide(&self) -> Result<()> {
        let tab = self.browser.call("/window/new", json!({ "type": "tab" }))?["handle"].take();
        self.browser.devtools("Target.activateTarget", json!({ "targetId": tab }))?;
        self.browser.wait_until("document.hidden")
    }
}
