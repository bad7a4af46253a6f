//! A headless Chromium, with its DevTools protocol for what WebDriver lacks.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use glam::UVec2;
use serde_json::{Value, json};

use super::{Driver, Session};
use crate::process::ChildGuard;

const COMMON_SWITCHES: &str = "--headless --no-first-run --disable-background-networking --disable-quic \
    --disable-component-update --disable-sync --mute-audio --window-size=960,680";
// These are Chromium's switches for each graphics backend.
pub(crate) const WEB_GL: &str = "--use-angle=swiftshader --enable-unsafe-swiftshader";
pub(crate) const WEB_GPU: &str = "--use-angle=swiftshader --enable-unsafe-swiftshader --enable-unsafe-webgpu \
    --use-webgpu-adapter=swiftshader --enable-features=Vulkan --use-vulkan=swiftshader";
pub(crate) const NO_GRAPHICS: &str = "--disable-gpu --disable-software-rasterizer";

pub(super) struct Chromium {
    session: Session,
    _driver: ChildGuard,
}

impl Chromium {
    pub(super) fn start(switches: &str, downloads: &Path) -> Result<Self> {
        let mut driver = ChildGuard::spawn(Command::new("chromedriver").arg("--port=0"))
            .context("this needs Debian's chromium and chromium-driver, or their like")?;
        let port = loop {
            if let Some((_, port)) = driver.next_line()?.split_once("successfully on port ") {
                break port.trim().trim_end_matches('.').to_owned();
            }
        };
        let mut switches: Vec<_> = COMMON_SWITCHES.split(' ').chain(switches.split(' ')).collect();
        // Chromium refuses to start as root with its sandbox.
        if Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout == b"0\n") {
            switches.push("--no-sandbox");
        }
        let options =
            json!({ "args": switches, "prefs": { "download.default_directory": downloads } });
        let capabilities =
            json!({ "goog:chromeOptions": options, "goog:loggingPrefs": { "browser": "ALL" } });
        Ok(Self { session: Session::start(&port, capabilities)?, _driver: driver })
    }

    fn devtools(&self, command: &str, parameters: Value) -> Result<()> {
        devtools(&self.session, command, parameters).map(drop)
    }
}

/// Sends a command of the DevTools protocol, which only Chromium answers.
pub(crate) fn devtools(session: &Session, command: &str, parameters: Value) -> Result<Value> {
    session.call("/goog/cdp/execute", json!({ "cmd": command, "params": parameters }))
}

impl Driver for Chromium {
    fn session(&self) -> &Session {
        &self.session
    }

    fn take_console(&self) -> Result<Vec<String>> {
        let entries = self.session.call("/se/log", json!({ "type": "browser" }))?;
        let line = |entry: &Value| {
            ["level", "message"].map(|key| entry[key].as_str().unwrap_or_default()).join(" ")
        };
        Ok(entries.as_array().into_iter().flatten().map(line).collect())
    }

    fn drop_files(&self, files: &[PathBuf]) -> Result<()> {
        let data = json!({ "items": [], "files": files, "dragOperationsMask": 1 });
        for kind in ["dragEnter", "dragOver", "drop"] {
            let event = json!({ "type": kind, "x": 99, "y": 99, "data": data });
            self.devtools("Input.dispatchDragEvent", event)?;
        }
        Ok(())
    }

    fn choose_file(&self, file: &Path) -> Result<()> {
        let found =
            self.session.call("/element", json!({ "using": "tag name", "value": "input" }))?;
        let id = found.as_object().and_then(|object| object.values().next()?.as_str());
        let path = format!("/element/{}/value", id.context("the page has no file input")?);
        self.session.call(&path, json!({ "text": file })).map(drop)
    }

    fn compose(&self, text: &str) -> Result<()> {
        let end = text.len();
        let composition = json!({ "text": text, "selectionStart": end, "selectionEnd": end });
        self.devtools("Input.imeSetComposition", composition)
    }

    fn commit(&self, text: &str) -> Result<()> {
        self.devtools("Input.insertText", json!({ "text": text }))
    }

    fn hide(&self) -> Result<()> {
        let tab = self.session.call("/window/new", json!({ "type": "tab" }))?["handle"].take();
        self.devtools("Target.activateTarget", json!({ "targetId": tab }))
    }

    fn show(&self) -> Result<()> {
        self.devtools("Page.bringToFront", json!({}))
    }

    fn imitate_phone(&self, size: UVec2, pixel_ratio: f32) -> Result<()> {
        let phone = json!({ "width": size.x, "height": size.y, "deviceScaleFactor": pixel_ratio, "mobile": true });
        self.devtools("Emulation.setDeviceMetricsOverride", phone)?;
        self.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }))
    }

    fn limit_storage(&self, origin: &str, bytes: Option<u32>) -> Result<()> {
        let mut limit = json!({ "origin": origin });
        if let Some(bytes) = bytes {
            limit["quotaSize"] = bytes.into();
        }
        self.devtools("Storage.overrideQuotaForOrigin", limit)
    }
}
