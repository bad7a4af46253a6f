//! A headless Chromium, driven by WebDriver, and a server on loopback for it to load from.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tiny_http::{HTTPVersion, Header, Response, Server};

use crate::process::ChildGuard;

/// This is long, because a software rasteriser compiles shaders slowly.
const TIMEOUT: Duration = Duration::from_secs(90);
const COMMON_SWITCHES: &str = "--headless --no-first-run --disable-background-networking --disable-quic \
    --disable-component-update --disable-sync --mute-audio --window-size=960,680";
// These are Chromium's switches for each graphics backend.
pub(crate) const WEB_GL: &str = "--use-angle=swiftshader --enable-unsafe-swiftshader";
pub(crate) const WEB_GPU: &str = "--use-angle=swiftshader --enable-unsafe-swiftshader --enable-unsafe-webgpu \
    --use-webgpu-adapter=swiftshader --enable-features=Vulkan --use-vulkan=swiftshader";
pub(crate) const NO_GRAPHICS: &str = "--disable-gpu --disable-software-rasterizer";

/// Serves a folder's files until the program ends, and returns the URL.
pub(crate) fn serve(folder: &Path) -> Result<String> {
    let server = Server::http("127.0.0.1:0").map_err(anyhow::Error::from_boxed)?;
    let address = format!("http://{}/", server.server_addr());
    let folder = folder.to_owned();
    thread::spawn(move || {
        for request in server.incoming_requests() {
            let name = request.url()[1..].split('?').next().filter(|name| !name.is_empty());
            let name = &name.unwrap_or("index.html").replace("%20", " ");
            let mime_type = match name.rsplit('.').next() {
                Some("js") => "text/javascript",
                Some("wasm") => "application/wasm",
                Some("css") => "text/css",
                Some("html") => "text/html",
                _ => "application/octet-stream",
            };
            let file = Some(folder.join(name))
                .filter(|file| file.starts_with(&folder) && !name.contains(".."));
            let bytes = file.and_then(|file| std::fs::read(file).ok());
            // A browser asks for an icon by itself when a test opens a file that is not a page.
            let status = if bytes.is_some() || name == "favicon.ico" { 200 } else { 404 };
            let header =
                Header::from_bytes("Content-Type", mime_type).expect("the header is ASCII");
            let response = Response::from_data(bytes.unwrap_or_default()).with_header(header);
            // HTTP/1.0 makes the browser close each connection. The server's thread pool can leave
            // a new connection waiting for ever behind those that are kept alive.
            let mut writer = request.into_writer();
            let response = response.with_status_code(status);
            let sent = response.raw_print(&mut writer, HTTPVersion(1, 0), &[], false, None);
            // The browser may have gone on to another page.
            let _ = sent.and_then(|()| writer.flush());
        }
    });
    Ok(address)
}

pub(crate) struct Browser {
    agent: ureq::Agent,
    session_url: String,
    pub(crate) downloads: tempfile::TempDir,
    _driver: ChildGuard,
}

impl Browser {
    pub(crate) fn open(switches: &str) -> Result<Self> {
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
        let downloads = tempfile::tempdir()?;
        let options = json!({ "args": switches, "prefs": { "download.default_directory": downloads.path() } });
        let capabilities =
            json!({ "goog:chromeOptions": options, "goog:loggingPrefs": { "browser": "ALL" } });
        let agent =
            ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        let session_url = format!("http://127.0.0.1:{port}/session");
        let mut browser = Self { agent, session_url, downloads, _driver: driver };
        let opened =
            browser.call("", json!({ "capabilities": { "alwaysMatch": capabilities } }))?;
        browser.session_url +=
            &format!("/{}", opened["sessionId"].as_str().context("no session began")?);
        Ok(browser)
    }

    /// Sends a WebDriver command of this session, and returns its result.
    pub(crate) fn call(&self, path: &str, body: Value) -> Result<Value> {
        let mut response =
            self.agent.post(format!("{}{path}", self.session_url)).send(body.to_string())?;
        let mut answer: Value = serde_json::from_reader(response.body_mut().as_reader())?;
        ensure!(response.status().is_success(), "{path}: {}", answer["value"]["message"]);
        Ok(answer["value"].take())
    }

    pub(crate) fn devtools(&self, command: &str, parameters: Value) -> Result<Value> {
        self.call("/goog/cdp/execute", json!({ "cmd": command, "params": parameters }))
    }

    /// Returns the value of a JavaScript expression in the page.
    pub(crate) fn evaluate(&self, expression: &str) -> Result<Value> {
        self.call("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    pub(crate) fn wait_until(&self, expression: &str) -> Result<()> {
        let began = Instant::now();
        while self.evaluate(expression)? != true {
            if began.elapsed() > TIMEOUT {
                let status = self.evaluate("globalThis.coinop?.status()");
                bail!("`{expression}` never held: {status:?} {:#?}", self.take_console()?);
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

    pub(crate) fn replace_tab(&self) -> Result<()> {
        let handle = self.call("/window/new", json!({ "type": "tab" }))?["handle"].take();
        self.agent.delete(format!("{}/window", self.session_url)).call()?;
        self.call("/window", json!({ "handle": handle })).map(drop)
    }

    /// Gives a file to the page's file input, as its dialogue would.
    pub(crate) fn choose_file(&self, file: &Path) -> Result<()> {
        let found = self.call("/element", json!({ "using": "tag name", "value": "input" }))?;
        let id = found.as_object().and_then(|object| object.values().next()?.as_str());
        let path = format!("/element/{}/value", id.context("the page has no file input")?);
        self.call(&path, json!({ "text": file })).map(drop)
    }

    pub(crate) fn drop_files(&self, files: &[PathBuf]) -> Result<()> {
        let data = json!({ "items": [], "files": files, "dragOperationsMask": 1 });
        for kind in ["dragEnter", "dragOver", "drop"] {
            let event = json!({ "type": kind, "x": 99, "y": 99, "data": data });
            self.devtools("Input.dispatchDragEvent", event)?;
        }
        Ok(())
    }

    pub(crate) fn screenshot(&self, path: &Path) -> Result<()> {
        let shot = self.devtools("Page.captureScreenshot", json!({}))?;
        let bytes = BASE64_STANDARD.decode(shot["data"].as_str().context("no picture")?)?;
        Ok(std::fs::write(path, bytes)?)
    }

    /// Returns the console lines since the last call. Each starts with its log level.
    pub(crate) fn take_console(&self) -> Result<Vec<String>> {
        let entries = self.call("/se/log", json!({ "type": "browser" }))?;
        let line = |entry: &Value| {
            ["level", "message"].map(|key| entry[key].as_str().unwrap_or_default()).join(" ")
        };
        Ok(entries.as_array().into_iter().flatten().map(line).collect())
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Killing the driver alone would leave the browser running.
        let _ = self.agent.delete(&self.session_url).call();
    }
}
