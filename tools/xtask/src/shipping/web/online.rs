//! Plays online between a browser and the native build, through a relay on loopback.

use std::io::{BufRead, BufReader, Lines, read_to_string};
use std::path::Path;
use std::process::{ChildStderr, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::site::Site;
use crate::process::{ChildGuard, cargo, root, run as run_command, target_folder};

/// The page fetches these only when the player goes online.
const FILES: [&str; 3] = ["online_worker.js", "iroh.js", "iroh_bg.wasm"];

pub(super) fn run(site: &Site) -> Result<()> {
    run_command(cargo().args(["build", "--quiet", "--locked", "--package", "coinop-relay"]))?;
    run_command(cargo().args(["build", "--quiet", "--locked"]))?;
    let mut relay = Command::new(target_folder().join("debug/coinop-relay"));
    let mut relay = ChildGuard::spawn(relay.stdin(Stdio::piped()))?;
    let settings = format!("relay = '{}'", relay.next_line()?.trim());
    let home = tempfile::tempdir()?;
    let with_site = format!("{settings}\nshare_site = '{}?bot'", site.address);
    std::fs::write(home.path().join("settings.toml"), with_site)?;
    joins_a_desktop(site, home.path())?;
    joins_a_lua_game(site, home.path())?;
    hosts_from_a_hidden_tab(site, home.path(), &settings)?;
    // A page that outlived the relay would log errors.
    site.visit_with_no_saves("")
}

/// The native program, whose bot plays with no window.
struct Desktop {
    process: ChildGuard,
    messages: Lines<BufReader<ChildStderr>>,
}

impl Desktop {
    fn start(home: &Path, arguments: &[&str]) -> Result<Self> {
        let mut command = Command::new(target_folder().join("debug/coinop"));
        command.current_dir(root()).env("COINOP_HOME", home);
        command.args(arguments).args(["--headless", "--bot", "--json", "--name", "Desktop"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let messages = BufReader::new(child.stderr.take().context("no messages")?).lines();
        Ok(Self { process: ChildGuard(child), messages })
    }

    fn invitation(&mut self) -> Result<String> {
        let line = self.messages.next().context("the host has ended")??;
        Ok(line.split_once("with the invitation ").context(line.clone())?.1.into())
    }

    /// Waits for the end of a match in which nobody has dropped.
    fn result(mut self) -> Result<Value> {
        let log = Vec::from_iter(self.messages.map_while(Result::ok)).join("\n");
        ensure!(!log.contains("Lost the connection") && !log.contains("reconnecting"), "{log}");
        let output = read_to_string(self.process.0.stdout.take().context("no output")?)?;
        serde_json::from_str(&output).context(log)
    }
}

fn accept_invitation(site: &Site, link: &str, name: &str) -> Result<()> {
    site.browser.go_to(link)?;
    site.browser.wait_until(&format!("window.coinop?.status().game == '{name}'"))?;
    site.check_page("invitation")?;
    let loaded = "performance.getEntriesByType('resource').map(entry => entry.name)";
    let loaded = site.browser.evaluate(loaded)?.to_string();
    ensure!(!FILES.iter().any(|file| loaded.contains(file)), "it is online unasked: {loaded}");
    site.tap("Enter")?;
    site.wait_for_status("members == 2")?;
    site.check_page("lobby")?;
    site.tap("Enter")
}

fn ensure_same_end(site: &Site, desktop: Value) -> Result<()> {
    site.wait_for_status("phase == 'over'")?;
    let status = site.status()?;
    let is_same = ["ticks", "hash"].iter().all(|&key| status[key] == desktop[key]);
    ensure!(is_same, "{status} in the browser, but {desktop} natively");
    println!("{desktop}");
    Ok(())
}

fn joins_a_desktop(site: &Site, home: &Path) -> Result<()> {
    let mut host = Desktop::start(home, &["host", "hop", "--internet"])?;
    accept_invitation(site, &host.invitation()?, "hop")?;
    site.wait_for_status("ticks > 400")?;
    site.check_page("race")?;
    ensure_same_end(site, host.result()?)
}

fn joins_a_lua_game(site: &Site, home: &Path) -> Result<()> {
    let arguments = ["host", "engine/lua/examples/puck", "--internet", "--ticks", "300"];
    let mut host = Desktop::start(home, &arguments)?;
    accept_invitation(site, &host.invitation()?, "player")?;
    site.wait_for_status("game == 'puck'")?;
    ensure!(host.result()?["ticks"] == 300);
    Ok(())
}

fn hosts_from_a_hidden_tab(site: &Site, home: &Path, settings: &str) -> Result<()> {
    site.visit_with_no_saves("")?;
    let stored = format!("'1 ' + btoa({})", json!(settings));
    site.browser.evaluate(&format!("localStorage.setItem('coinop/settings.toml', {stored})"))?;
    site.visit("game=hop&bot")?;
    site.wait_for_status("phase == 'title'")?;
    site.choose("Play online")?;
    site.check_page("online")?;
    site.tap("Enter")?;
    site.wait_for_status("members == 1")?;
    let link = site.copy_with("Enter")?;
    ensure!(link.starts_with(&format!("{}#coinop-join:hop/", site.address)), "{link}");
    site.tap("ArrowDown Enter")?;
    site.check_page("hosting")?;

    site.hide()?;
    let guest = Desktop::start(home, &["join", &link])?;
    site.wait_for_status("ticks > 0")?;
    ensure_same_end(site, guest.result()?)?;
    site.browser.driver.show()?;
    site.check_page("race-over")
}
