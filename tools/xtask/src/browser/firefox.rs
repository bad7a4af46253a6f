//! A Firefox under Xvfb, since a headless one has no WebGL. Scripts in the browser's own window do
//! what WebDriver lacks.

use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use glam::{UVec2, uvec2};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::{Driver, Session};
use crate::process::{ChildGuard, run, start_xvfb, target_folder};

const WINDOW_SIZE: UVec2 = uvec2(960, 800);
/// The page's errors, and those of scripts that it loads, start like this in Firefox's output.
const ERROR_PREFIXES: [&str; 2] = ["console.error: \"", "JavaScript error: http"];
/// Puts a box in the window's corner that drags files as a file manager does.
const ADD_DRAG_SOURCE: &str = "
    const box = document.createElementNS('http://www.w3.org/1999/xhtml', 'div');
    box.draggable = true;
    box.style = 'position: fixed; inset: 0; width: 60px; height: 60px; z-index: 99; background: red';
    box.addEventListener('dragstart', ({ dataTransfer }) => arguments[0].forEach((path, index) => {
        const file = Cc['@mozilla.org/file/local;1'].createInstance(Ci.nsIFile);
        file.initWithPath(path);
        dataTransfer.mozSetDataAt('application/x-moz-file', file, index);
    }));
    box.addEventListener('dragend', () => box.remove());
    document.documentElement.append(box);";
const DRAG: &str = "mousemove 20 20 sleep 0.3 mousedown 1 sleep 0.3 mousemove 40 40 sleep 0.3 \
    mousemove 200 300 sleep 0.5 mousemove 220 320 sleep 0.5 mouseup 1";
const DIALOGUE_TITLE: &str = "File Upload|Select Folder";
const INPUT_METHOD: &str = "
    const method = window.inputMethod ??= Cc['@mozilla.org/text-input-processor;1'].createInstance(Ci.nsITextInputProcessor);
    method.beginInputTransactionForTests(window);
    const [text] = arguments;";

pub(super) struct Firefox {
    session: Session,
    /// The driver's and the browser's output, which has the page's console.
    log: RefCell<File>,
    display: String,
    _processes: [ChildGuard; 2],
}

impl Firefox {
    pub(super) fn start(downloads: &Path) -> Result<Self> {
        let (server, display) = start_xvfb(WINDOW_SIZE)?;
        let output = NamedTempFile::new()?;
        let mut command = Command::new(target_folder().join("geckodriver/bin/geckodriver"));
        command.args(["--port=0", "--websocket-port=0", "--allow-system-access"]);
        command
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY")
            .env("GSETTINGS_BACKEND", "memory");
        // Without this, Firefox ignores the driver's preference that turns off its update checks.
        command.env("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1");
        command.stdout(output.as_file().try_clone()?).stderr(output.as_file().try_clone()?);
        let mut driver =
            ChildGuard(command.spawn().context("scripts/test-shipping installs geckodriver")?);
        let port = loop {
            let text = std::fs::read_to_string(&output)?;
            let rest = text.split_once("Listening on 127.0.0.1:");
            if let Some((port, _)) = rest.and_then(|(_, rest)| rest.split_once('\n')) {
                break port.to_owned();
            }
            ensure!(driver.0.try_wait()?.is_none(), "geckodriver has ended: {text}");
            std::thread::sleep(Duration::from_millis(20));
        };
        let preferences = json!({
            "browser.download.folderList": 2,
            "browser.download.dir": downloads,
            "browser.download.alwaysOpenPanel": false,
            "devtools.console.stdout.chrome": false,
            "devtools.console.stdout.content": true,
            "dom.w3c_touch_events.enabled": 1,
            "media.volume_scale": "0.0",
            "security.dialog_enable_delay": 0,
        });
        let options = json!({ "moz:firefoxOptions": { "prefs": preferences } });
        let session = Session::start(&port, options)?;
        let rect = json!({ "x": 0, "y": 0, "width": WINDOW_SIZE.x, "height": WINDOW_SIZE.y });
        session.call("/window/rect", rect)?;
        Ok(Self { session, log: output.reopen()?.into(), display, _processes: [driver, server] })
    }

    fn xdotool<'a>(&self, arguments: impl IntoIterator<Item = &'a str>) -> Result<()> {
        run(Command::new("timeout")
            .args(["60", "xdotool"])
            .args(arguments)
            .env("DISPLAY", &self.display))
        .map(drop)
    }

    /// Runs the body of a function in the browser's own window.
    fn execute_privileged(&self, script: &str, arguments: Value) -> Result<()> {
        self.session.call("/moz/context", json!({ "context": "chrome" }))?;
        let result = self.session.execute(script, arguments);
        self.session.call("/moz/context", json!({ "context": "content" }))?;
        result.map(drop)
    }
}

impl Driver for Firefox {
    fn session(&self) -> &Session {
        &self.session
    }

    fn take_console(&self) -> Result<Vec<String>> {
        let mut text = String::new();
        self.log.borrow_mut().read_to_string(&mut text)?;
        let with_level = |line: &str| {
            let is_error = ERROR_PREFIXES.iter().any(|prefix| line.starts_with(prefix));
            format!("{} {line}", if is_error { "SEVERE" } else { "INFO" })
        };
        let is_from_page = |line: &&str| line.starts_with("console.") || line.contains(" http://");
        Ok(text.lines().filter(is_from_page).map(with_level).collect())
    }

    fn drop_files(&self, files: &[PathBuf]) -> Result<()> {
        self.execute_privileged(ADD_DRAG_SOURCE, json!([files]))?;
        self.xdotool(DRAG.split(' '))
    }

    /// WebDriver cannot give Firefox a folder, so this types into the real dialogue.
    fn choose_file(&self, path: &Path) -> Result<()> {
        self.xdotool([
            "search",
            "--sync",
            "--onlyvisible",
            "--name",
            DIALOGUE_TITLE,
            "windowfocus",
            "sleep",
            "1",
        ])?;
        self.xdotool(["type", "--delay", "40", &path.to_string_lossy()])?;
        // Delete removes what the dialogue has completed. There is no window manager to return the focus.
        self.xdotool("sleep 1 key Delete Return sleep 1".split(' '))?;
        self.xdotool("search --onlyvisible --name Mozilla.Firefox windowfocus sleep 1".split(' '))?;
        if path.is_dir() {
            // Firefox asks before it gives a page a whole folder.
            self.session.call("/alert/accept", json!({}))?;
        }
        Ok(())
    }

    fn compose(&self, text: &str) -> Result<()> {
        let script = "method.setPendingCompositionString(text);
            method.appendClauseToPendingComposition(text.length, method.ATTR_RAW_CLAUSE);
            method.flushPendingComposition();";
        self.execute_privileged(&format!("{INPUT_METHOD}{script}"), json!([text]))
    }

    fn commit(&self, text: &str) -> Result<()> {
        let script = format!("{INPUT_METHOD} method.commitCompositionWith(text);");
        self.execute_privileged(&script, json!([text]))
    }

    fn hide(&self) -> Result<()> {
        let script = "gBrowser.selectedTab = gBrowser.addTrustedTab('about:blank');";
        self.execute_privileged(script, json!([]))
    }

    fn show(&self) -> Result<()> {
        self.execute_privileged("gBrowser.removeCurrentTab();", json!([]))
    }

    fn imitate_phone(&self, size: UVec2, pixel_ratio: f32) -> Result<()> {
        let script = "const [width, height, ratio] = arguments;
            const page = gBrowser.selectedBrowser;
            page.style = ['min', 'max'].map(end => `${end}-width: ${width}px; ${end}-height: ${height}px;`).join('');
            page.browsingContext.overrideDPPX = ratio;
            const COARSE = 1;
            Services.prefs.setIntPref('ui.primaryPointerCapabilities', COARSE);";
        self.execute_privileged(script, json!([size.x, size.y, pixel_ratio]))
    }

    fn limit_storage(&self, _: &str, bytes: Option<u32>) -> Result<()> {
        let script = "Services.prefs.setBoolPref('dom.quotaManager.testing', true);
            Services.prefs.setIntPref('dom.quotaManager.temporaryStorage.fixedLimit', arguments[0]);
            return new Promise(done => Services.qms.reset().callback = () => done());";
        self.execute_privileged(script, json!([bytes.map_or(-1, |bytes| i64::from(bytes / 1024))]))
    }
}
