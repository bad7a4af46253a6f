//! Plays Lua games in a browser: dropped on the arcade, and as the site that `coinop pack` makes.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;

use super::offline;
use super::site::Site;
use crate::browser::FileServer;
use crate::process::{cargo, root, run as run_command};
use crate::shipping::checks::run_native;

/// A browser has a smaller stack than a desktop, and cannot recover if that overflows.
const RUNAWAY_STEPS: [(&str, &str); 5] = [
    ("while true do end", "ran for too long"),
    ("local t = {} while true do t[#t + 1] = { 1, 2, 3 } end", "the script ran"),
    ("local function f() return 1 + f() end f()", "stack overflow"),
    ("local function f(s) return (s:gsub('.', f)) end f('a')", "stack overflow"),
    ("local function f() table.sort({ 1, 2 }, f) end f()", "stack overflow"),
];

pub(super) fn run(site: &Site) -> Result<()> {
    let temporary = tempfile::tempdir()?;
    opens_a_dropped_game(site)?;
    gives_the_native_hashes(site, temporary.path())?;
    stops_runaway_scripts(site, temporary.path())?;
    plays_a_packed_site(site, &site.folder.join("web-player"), temporary.path())
}

fn coinop() -> std::process::Command {
    let mut command = cargo();
    command.args(["run", "--quiet", "--locked", "--"]);
    command
}

fn wait_for_game(site: &Site, name: &str) -> Result<()> {
    site.browser.wait_until(&format!("window.coinop?.status().game == '{name}'"))
}

fn opens_a_dropped_game(site: &Site) -> Result<()> {
    site.visit_with_no_saves("")?;
    let loaded = site
        .browser
        .evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")?;
    ensure!(!loaded.to_string().contains("web-player"), "the arcade loads the player unasked");
    site.browser
        .driver
        .drop_files(&[root().join("arcade/tests/fixtures/lua/numbers.coinop").canonicalize()?])?;
    wait_for_game(site, "numbers")?;
    site.browser
        .driver
        .drop_files(&[root().join("engine/lua/examples/tower").canonicalize()?])?;
    wait_for_game(site, "tower")?;
    site.check_page("lua-dropped")
}

fn verify(site: &Site, replay: &Path) -> Result<serde_json::Value> {
    let bytes = json!(std::fs::read(replay)?);
    let call = format!("coinop.verify(new Uint8Array({bytes}))");
    site.browser.evaluate(&format!(
        "(() => {{ try {{ return {call} }} catch (error) {{ return error.message }} }})()"
    ))
}

fn gives_the_native_hashes(site: &Site, temporary: &Path) -> Result<()> {
    let replay = temporary.join("native.replay");
    let games = [
        "arcade/tests/fixtures/lua/numbers --ticks 6000",
        "engine/lua/examples/puck --bot --players 2 --ticks 3000",
        "engine/lua/examples/seeds --bot",
        "engine/lua/examples/tower --bot",
    ];
    for game in games {
        let path = replay.to_string_lossy();
        let expected = run_native(&Vec::from_iter(
            ["run", "--record", &path].into_iter().chain(game.split(' ')),
        ))?;
        let actual = verify(site, &replay)?;
        ensure!(actual == expected, "{game}: {actual} in the browser, but {expected} natively");
        println!("{actual}");
    }
    Ok(())
}

/// A native run records the tick that fails, and the browser plays it again.
fn stops_runaway_scripts(site: &Site, temporary: &Path) -> Result<()> {
    let replay = temporary.join("runaway.replay");
    for (step, message) in RUNAWAY_STEPS {
        let script = format!(
            "return {{ name = 'runaway', start = function() return {{}} end, step = function() {step} end }}"
        );
        std::fs::write(temporary.join("main.lua"), script)?;
        coinop().arg("run").arg(temporary).arg("--record").arg(&replay).output()?;
        let started = Instant::now();
        let answer = verify(site, &replay)?;
        ensure!(answer.as_str().is_some_and(|text| text.contains(message)), "{step}: {answer}");
        println!("{:.2} s: {step}", started.elapsed().as_secs_f32());
    }
    Ok(())
}

fn plays_a_packed_site(site: &Site, player: &Path, temporary: &Path) -> Result<()> {
    let packed = temporary.join("site");
    run_command(
        coinop()
            .args(["pack", "engine/lua/template", "--web", "--player"])
            .arg(player)
            .arg("--out")
            .arg(&packed),
    )?;
    let server = FileServer::start(&packed)?;
    site.browser.go_to(&format!("{}?level=1&seed=7&bot", server.address()))?;
    wait_for_game(site, "template-game")?;
    site.wait_for_status("score > 0")?;
    let status = site.status()?;
    let ticks = status["ticks"].to_string();
    let native =
        run_native(&["run", "engine/lua/template", "--bot", "--seed", "7", "--ticks", &ticks])?;
    ensure!(status["hash"] == native["hash"], "{status} in the browser, but {native} natively");
    ensure!(
        site.browser.evaluate("document.title")? == "Template Game",
        "the page has another title"
    );
    site.check_page("lua-site")?;

    offline::wait_until_cached(site)?;
    let address = server.address();
    server.stop();
    site.browser.go_to(&address)?;
    wait_for_game(site, "template-game")?;
    site.check_page("lua-offline")
}
