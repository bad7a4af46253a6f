//! Drives Chromium or Firefox through WebDriver.

mod chromium;
mod firefox;
mod server;
mod session;

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{UVec2, Vec2};
use serde_json::{Value, json};
use tempfile::TempDir;

use self::chromium::Chromium;
pub(crate) use self::chromium::{NO_GRAPHICS, WEB_GL, WEB_GPU, devtools};
use self::firefox::Firefox;
pub(crate) use self::server::FileServer;
use self::session::Session;

/// This is long, because a software rasteriser compiles shaders slowly.
const TIMEOUT: Duration = Duration::from_secs(90);

/// What WebDriver has no command for, and each browser does in its own way.
pub(crate) trait Driver {
    fn session(&self) -> &Session;
    /// Returns the console lines since the last call. An error starts with `SEVERE`.
    fn take_console(&self) -> Result<Vec<String>>;
    fn drop_files(&self, files: &[PathBuf]) -> Result<()>;
    /// Answers the file input's dialogue with a file or a folder.
    fn choose_file(&self, path: &Path) -> Result<()>;
    /// Shows the text that an input method is composing.
    fn compose(&self, text: &str) -> Result<()>;
    /// Inserts text as an input method does, in place of any composition.
    fn commit(&self, text: &str) -> Result<()>;
    /// Brings another tab to the front, while commands still go to this one.
    fn hide(&self) -> Result<()>;
    fn show(&self) -> Result<()>;
    /// Gives this tab a touch screen, of a size in CSS pixels.
    fn imitate_phone(&self, size: UVec2, pixel_ratio: f32) -> Result<()>;
    /// Sets how much a site may keep in IndexedDB, or with `None` restores the browser's own quota.
    fn limit_storage(&self, origin: &str, bytes: Option<u32>) -> Result<()>;
}

pub(crate) struct Browser {
    pub(crate) driver: Box<dyn Driver>,
    pub(crate) downloads: TempDir,
}

impl Browser {
    pub(crate) fn chromium(switches: &str) -> Result<Self> {
        let downloads = tempfile::tempdir()?;
        Ok(Self { driver: Box::new(Chromium::start(switches, downloads.path())?), downloads })
    }

    pub(crate) fn firefox() -> Result<Self> {
        let downloads = tempfile::tempdir()?;
        Ok(Self { driver: Box::new(Firefox::start(downloads.path())?), downloads })
    }

    /// Sends a WebDriver command, and returns its result.
    pub(crate) fn call(&self, path: &str, body: Value) -> Result<Value> {
        self.driver.session().call(path, body)
    }

    pub(crate) fn go_to(&self, url: &str) -> Result<()> {
        self.call("/url", json!({ "url": url })).map(drop)
    }

    /// Returns the value of a JavaScript expression in the page.
    pub(crate) fn evaluate(&self, expression: &str) -> Result<Value> {
        self.driver.session().execute(&format!("return {expression}"), json!([]))
    }

    pub(crate) fn wait_until(&self, expression: &str) -> Result<()> {
        let began = Instant::now();
        while self.evaluate(expression)? != true {
            if began.elapsed() > TIMEOUT {
                let status = self.evaluate("window.coinop?.status()");
                bail!("`{expression}` never held: {status:?} {:#?}", self.driver.take_console()?);
            }
            thread::sleep(Duration::from_millis(50));
        }
        Ok(())
    }

    /// Holds a key, named as WebDriver names it, for some milliseconds.
    pub(crate) fn hold_key(&self, key: char, milliseconds: u32) -> Result<()> {
        let steps = json!([
            { "type": "keyDown", "value": key },
            { "type": "pause", "duration": milliseconds },
            { "type": "keyUp", "value": key },
        ]);
        let keyboard = json!({ "type": "key", "id": "keys", "actions": steps });
        self.call("/actions", json!({ "actions": [keyboard] })).map(drop)
    }

    /// Presses and releases a key, named by its code, in one frame so that it cannot auto-repeat.
    pub(crate) fn tap_key(&self, code: &str) -> Result<()> {
        let event = format!("new KeyboardEvent(kind, {{ code: '{code}', key: '{code}' }})");
        let dispatch = format!("kind => document.activeElement.dispatchEvent({event})");
        self.evaluate(&format!("['keydown', 'keyup'].forEach({dispatch})")).map(drop)
    }

    /// Moves a finger through points in CSS pixels, and rests on each for some milliseconds.
    pub(crate) fn swipe(&self, path: &[Vec2], milliseconds: u32) -> Result<()> {
        let mut steps = Vec::new();
        for point in path.iter().map(|point| point.as_ivec2()) {
            steps.push(json!({ "type": "pointerMove", "x": point.x, "y": point.y, "duration": 0 }));
            steps.push(json!({ "type": "pause", "duration": milliseconds }));
        }
        steps.insert(1, json!({ "type": "pointerDown", "button": 0 }));
        steps.push(json!({ "type": "pointerUp", "button": 0 }));
        let parameters = json!({ "pointerType": "touch" });
        let finger = json!({ "type": "pointer", "id": "finger", "parameters": parameters, "actions": steps });
        self.call("/actions", json!({ "actions": [finger] })).map(drop)
    }

    pub(crate) fn replace_tab(&self) -> Result<()> {
        let handle = self.call("/window/new", json!({ "type": "tab" }))?["handle"].take();
        self.driver.session().delete("/window")?;
        self.call("/window", json!({ "handle": handle })).map(drop)
    }

    pub(crate) fn screenshot(&self, path: &Path) -> Result<()> {
        let shot = self.driver.session().get("/screenshot")?;
        let bytes = BASE64_STANDARD.decode(shot.as_str().context("no picture")?)?;
        Ok(std::fs::write(path, bytes)?)
    }
}
