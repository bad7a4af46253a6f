//! Plays the web build in Chromium.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::checks::{compare_replays, run_native};
use super::site::Site;
use super::{web_editor_test, web_lua_test, web_online_test};
use crate::browser::{Browser, NO_GRAPHICS, WEB_GL, WEB_GPU, serve};
use crate::process::{GAMES, root};

const MAX_GZIPPED_BYTES: usize = 6_000_000;

// These are WebDriver's codes for keys.
const UP: char = '\u{e013}';
const RIGHT: char = '\u{e014}';
const DOWN: char = '\u{e015}';
const ENTER: char = '\u{e006}';

/// A Sokoban level that is won by four legs: holding right, down, left and up as far as each goes.
const SPIRAL_LEVEL: &str = "#####\n#@  #\n### #\n#.# #\n#$# #\n#   #\n#####";
const MOVES_AFTER_EACH_LEG: [u32; 4] = [2, 6, 8, 9];
/// Chromium cannot emulate a gamepad, so this stands in for one in the W3C's standard layout.
const FAKE_GAMEPAD_SCRIPT: &str = "void (navigator.getGamepads = () => [null, { \
    id: 'stand-in', index: 1, connected: true, mapping: 'standard', axes: [...globalThis.stick ?? [0, 0], 0, 0], \
    buttons: Array.from({ length: 17 }, (_, n) => ({ pressed: n === globalThis.held, value: +(n === globalThis.held) })) }])";
const PAD_START_BUTTON: u8 = 9;
// These count the title menu's items from the bottom.
const OPEN_A_FOLDER: usize = 3;
const OPEN_A_FILE: usize = 4;

pub(super) fn run(folder: &Path) -> Result<()> {
    let address = serve(folder)?;
    let open = |switches, backend| {
        anyhow::Ok(Site { browser: Browser::open(switches)?, address: address.clone(), backend })
    };
    let site = open(WEB_GL, "WebGL2")?;
    check_download_size(&site, folder)?;
    site.plays_every_game()?;
    site.verifies_every_replay()?;
    site.saves_a_best_score_and_downloads_the_replay()?;
    site.opens_a_dropped_level_and_pauses_when_hidden()?;
    site.takes_text_from_an_input_method()?;
    site.opens_folders_and_zips()?;
    site.resumes_a_run_after_a_reload_or_a_closed_tab()?;
    site.draws_again_after_losing_its_context()?;
    site.prevents_default_only_for_its_own_keys()?;
    site.plays_an_opened_file_with_a_gamepad()?;
    web_editor_test::run(&site)?;
    web_lua_test::run(&site, folder)?;
    web_online_test::run(&site)?;
    site.accepts_touch_input_on_a_phone()?;
    drop(site);
    let site = open(WEB_GPU, "WebGPU")?;
    site.plays_every_game()?;
    site.draws_again_after_losing_its_device()?;
    drop(site);

    let browser = Browser::open(NO_GRAPHICS)?;
    browser.call("/url", json!({ "url": address }))?;
    browser.wait_until("document.body.innerText.includes('neither WebGPU nor WebGL2')")?;
    println!("With no graphics, it says so");
    Ok(())
}

/// Measures every file that the page has fetched by the time that it shows the launcher.
fn check_download_size(site: &Site, folder: &Path) -> Result<()> {
    site.visit("")?;
    let fetched =
        "performance.getEntriesByType('resource').map(entry => entry.name.split('/').pop())";
    let mut names: BTreeSet<String> = serde_json::from_value(site.browser.evaluate(fetched)?)?;
    names.insert("index.html".into());
    ensure!(names.contains("game.wasm.lzma"), "the game is not among {names:?}");
    let mut total = 0;
    for name in names {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
        gzip.write_all(&std::fs::read(folder.join(name))?)?;
        total += gzip.finish()?.len();
    }
    println!("{total} bytes gzipped");
    ensure!(total <= MAX_GZIPPED_BYTES, "that is over {MAX_GZIPPED_BYTES}");
    Ok(())
}

impl Site {
    fn plays_every_game(&self) -> Result<()> {
        self.visit("")?;
        self.check_page("launcher")?;
        for game in GAMES {
            self.visit(&format!("game={game}&level=1&seed=7"))?;
            self.wait_for_status("ticks > 130")?;
            ensure!(self.matches_idle_run(game)?, "{game} is not the run that its link names");
            for key in [RIGHT, ' ', UP, DOWN] {
                self.browser.hold_key(key, 350)?;
            }
            ensure!(!self.matches_idle_run(game)?, "{game} takes no keys");
            self.check_page(game)?;
        }
        Ok(())
    }

    fn verifies_every_replay(&self) -> Result<()> {
        self.browser.tap_key("Escape")?;
        compare_replays("in the browser", |replay| {
            let bytes = json!(std::fs::read(replay)?);
            self.browser.evaluate(&format!("coinop.verify(new Uint8Array({bytes}))"))
        })
    }

    fn saves_a_best_score_and_downloads_the_replay(&self) -> Result<()> {
        let query = "game=sokoban&level=2";
        self.visit_with_no_saves(query)?;
        let solved = run_native(&["solve", "games/sokoban/assets/levels.xsb", "--level", "2"])?;
        let letters = solved["lurd"].as_str().context("no solution")?.to_lowercase();
        for (moves, letter) in (1..).zip(letters.chars()) {
            let keys = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"];
            self.browser.tap_key(keys["lurd".find(letter).context("no move")?])?;
            self.wait_for_status(&format!("score == {moves}"))?;
        }
        self.wait_for_status(&format!("best == {}", letters.len()))?;
        self.check_page("won")?;
        self.visit(query)?;
        self.wait_for_status(&format!("best == {}", letters.len()))?;

        self.browser.tap_key("Escape")?;
        self.wait_for_status("phase == 'paused'")?;
        // The menu wraps, so this picks the fourth entry from the bottom, which saves the replay.
        for key in ["ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "Enter"] {
            self.browser.tap_key(key)?;
        }
        let saved = self.browser.downloads.path().join("sokoban.replay");
        for _ in (0..100).take_while(|_| !saved.exists()) {
            std::thread::sleep(Duration::from_millis(100));
        }
        self.check_page("paused")?;
        ensure!(run_native(&["replay", &saved.to_string_lossy(), "--verify"])?["level"] == 2);
        Ok(())
    }

    fn opens_a_dropped_level_and_pauses_when_hidden(&self) -> Result<()> {
        self.win_a_dropped_level()?;
        self.visit_with_no_saves("game=maze&level=1")?;
        self.wait_for_status("ticks > 0")?;
        self.hide()?;
        self.wait_for_status("phase == 'paused'")?;
        self.browser.devtools("Page.bringToFront", json!({}))?;
        self.check_page("hidden")
    }

    fn takes_text_from_an_input_method(&self) -> Result<()> {
        self.win_a_dropped_level()?;
        // The end menu opens after the win's animation. Its second item is the initials.
        std::thread::sleep(Duration::from_secs(4));
        self.browser.tap_key("ArrowDown")?;
        self.browser.tap_key("Enter")?;
        self.browser.wait_until("document.activeElement.tagName == 'TEXTAREA'")?;
        self.browser.hold_key('q', 20)?;
        let composition = json!({ "text": "ni", "selectionStart": 2, "selectionEnd": 2 });
        self.browser.devtools("Input.imeSetComposition", composition)?;
        self.check_page("composing")?;
        // The first of these commits the composition. The second has none, as from an emoji picker.
        for text in ["x", "7"] {
            self.browser.devtools("Input.insertText", json!({ "text": text }))?;
        }
        self.check_page("composed")?;
        self.browser.hold_key(ENTER, 20)?;
        let save = "atob(localStorage['coinop/sokoban/save.json'].split(' ')[1])";
        self.browser.wait_until(&format!("{save}.includes('\"QX7\"')"))?;
        self.browser.wait_until("document.activeElement.tagName == 'CANVAS'")
    }

    fn win_a_dropped_level(&self) -> Result<()> {
        self.visit_with_no_saves("")?;
        let drop = "(dataTransfer => (dataTransfer.items.add( \
            new File(['#####\\r\\n#@$.#\\r\\n#####'], 'a.xsb')), \
            dispatchEvent(new DragEvent('drop', { dataTransfer }))))(new DataTransfer())";
        self.browser.evaluate(drop)?;
        self.wait_for_status("phase == 'playing'")?;
        self.browser.tap_key("ArrowRight")?;
        self.wait_for_status("outcome == 'won'")
    }

    /// Each of these holds a platformer map whose tileset is `tiles/t.tsx`.
    fn opens_folders_and_zips(&self) -> Result<()> {
        let samples = root().join("tools/fuzz/samples").canonicalize()?;
        let is_open = "game == 'platformer' && coinop.status().phase == 'playing'";
        let single_files = ["bridge/tiles/t.png", "bridge/tiles/t.tsx", "bridge/bridge.tmx"];
        for names in [&["bridge"][..], &["bridge.zip"], &single_files] {
            self.visit_with_no_saves("game=sokoban")?;
            self.browser
                .drop_files(&Vec::from_iter(names.iter().map(|name| samples.join(name))))?;
            self.wait_for_status(is_open)?;
        }
        self.visit_with_no_saves("game=sokoban")?;
        self.pick(OPEN_A_FOLDER, &samples.join("bridge"))?;
        self.wait_for_status(is_open)?;
        self.check_page("folder")
    }

    fn resumes_a_run_after_a_reload_or_a_closed_tab(&self) -> Result<()> {
        for closes_tab in [false, true] {
            self.visit_with_no_saves("game=maze&level=1")?;
            self.wait_ticks(20)?;
            self.browser.tap_key("Escape")?;
            self.wait_for_status("phase == 'paused'")?;
            let paused_at = self.status()?["ticks"].clone();
            if closes_tab {
                self.browser.replace_tab()?;
                self.visit("game=maze")?;
            } else {
                self.browser.call("/refresh", json!({}))?;
                self.browser.wait_until("'coinop' in globalThis")?;
            }
            self.wait_for_status("phase == 'title'")?;
            // The first menu entry is Continue, which restores the run in its paused state.
            self.browser.tap_key("Enter")?;
            let is_restored = format!("ticks == {paused_at} && coinop.status().phase == 'paused'");
            self.wait_for_status(&is_restored)?;
        }
        Ok(())
    }

    fn draws_again_after_losing_its_context(&self) -> Result<()> {
        self.visit_with_no_saves("game=hop&level=1")?;
        self.wait_ticks(20)?;
        let lose_context = "(globalThis.contextLoss = document.querySelector('canvas').getContext('webgl2') \
            .getExtension('WEBGL_lose_context')).loseContext()";
        self.browser.evaluate(lose_context)?;
        self.wait_for_status("phase == 'paused'")?;
        self.browser.wait_until("document.body.innerText.includes('stopped the graphics')")?;
        self.browser.evaluate("contextLoss.restoreContext()")?;
        self.check_recovery()
    }

    fn draws_again_after_losing_its_device(&self) -> Result<()> {
        self.visit_with_no_saves("game=hop&level=1")?;
        self.wait_ticks(20)?;
        let canvas = "document.querySelector('canvas').getContext('webgpu')";
        self.browser.evaluate(&format!("{canvas}.getConfiguration().device.destroy()"))?;
        self.wait_for_status("phase == 'paused'")?;
        self.check_recovery()
    }

    fn check_recovery(&self) -> Result<()> {
        // The game pauses again at once until it can draw, so this keeps pressing Escape.
        let ticks = &self.status()?["ticks"];
        self.browser.wait_until(&format!(
            "coinop.status().ticks > {ticks} + 20 || (coinop.status().phase == 'paused' && \
             ['keydown', 'keyup'].forEach(kind => document.querySelector('canvas').dispatchEvent( \
             new KeyboardEvent(kind, {{ code: 'Escape', key: 'Escape' }}))))"
        ))?;
        self.check_page("restored")
    }

    fn prevents_default_only_for_its_own_keys(&self) -> Result<()> {
        let dispatch = "document.querySelector('canvas').dispatchEvent";
        let is_prevented = |event: &str| format!("!{dispatch}(new {event}, cancelable: true }}))");
        self.visit_with_no_saves("game=hop&level=1")?;
        self.browser.wait_until(&is_prevented("MouseEvent('mouseup', { button: 1"))?;
        let f5 = is_prevented("KeyboardEvent('keydown', { code: 'F5'");
        ensure!(self.browser.evaluate(&f5)? == false, "F5 cannot reload the page");
        // F3 opens the debug overlay, which uses F5.
        self.browser.tap_key("F3")?;
        self.browser.wait_until(&f5)
    }

    fn plays_an_opened_file_with_a_gamepad(&self) -> Result<()> {
        let d_pad = ["held = 15", "held = 13", "held = 14", "held = 12"];
        let stick = ["stick = [1, 0]", "stick = [0, 1]", "stick = [-1, 0]", "stick = [0, -1]"];
        for legs in [d_pad, stick] {
            self.visit_with_no_saves("game=sokoban")?;
            self.browser.evaluate(FAKE_GAMEPAD_SCRIPT)?;
            self.pick_a_file(SPIRAL_LEVEL)?;
            self.wait_for_status("phase == 'playing'")?;
            for (leg, moves) in legs.into_iter().zip(MOVES_AFTER_EACH_LEG) {
                self.browser.evaluate(&format!("globalThis.{leg}"))?;
                self.wait_for_status(&format!("score == {moves}"))?;
            }
            self.wait_for_status("outcome == 'won'")?;
        }
        self.visit_with_no_saves("game=hop&level=1")?;
        self.browser.evaluate(FAKE_GAMEPAD_SCRIPT)?;
        self.wait_ticks(20)?;
        self.browser.evaluate(&format!("globalThis.held = {PAD_START_BUTTON}"))?;
        self.wait_for_status("phase == 'paused'")?;
        self.check_page("gamepad")
    }

    fn pick_a_file(&self, text: &str) -> Result<()> {
        let file = self.browser.downloads.path().join("picked.xsb");
        std::fs::write(&file, text)?;
        self.pick(OPEN_A_FILE, &file)
    }

    /// Chooses an item on a title screen, and answers the browser's dialogue with `path`.
    fn pick(&self, item_from_bottom: usize, path: &Path) -> Result<()> {
        // A browser shows its dialogue only just after a real key or click.
        let record_click = "document.querySelector('input').addEventListener('click', \
            () => globalThis.mayPick = navigator.userActivation.isActive)";
        self.browser.evaluate(record_click)?;
        self.wait_for_status("phase == 'title'")?;
        for _ in 0..item_from_bottom {
            self.browser.tap_key("ArrowUp")?;
        }
        self.browser.hold_key(ENTER, 50)?;
        self.browser.wait_until("globalThis.mayPick")?;
        self.browser.choose_file(path)
    }

    fn accepts_touch_input_on_a_phone(&self) -> Result<()> {
        let phone =
            json!({ "width": 640, "height": 320, "deviceScaleFactor": 1.5, "mobile": true });
        self.browser.devtools("Emulation.setDeviceMetricsOverride", phone)?;
        self.visit_with_no_saves("game=sokoban&level=3")?;
        self.wait_for_status("ticks > 0")?;
        // The first touch brings the controls up, and the second pulls the stick down.
        for (x, y) in [(320, 20), (68, 284)] {
            let touch = |kind, points| {
                let event = json!({ "type": kind, "touchPoints": points });
                self.browser.devtools("Input.dispatchTouchEvent", event)
            };
            touch("touchStart", json!([{ "x": x, "y": y }]))?;
            self.wait_ticks(20)?;
            touch("touchEnd", json!([]))?;
        }
        self.wait_for_status("score > 0")?;
        self.browser.wait_until("document.querySelector('canvas').width == 960")?;
        self.check_page("phone")
    }
}
