//! Loads the arcade, and plays its games.

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::{Result, ensure};
use serde_json::json;

use super::keys::{DOWN, RIGHT, UP};
use super::site::Site;
use crate::process::GAMES;
use crate::shipping::checks::compare_replays;

const MAX_GZIPPED_BYTES: usize = 6_000_000;

/// Measures every file that the page has fetched by the time that it shows the launcher.
pub(super) fn fits_its_budget(site: &Site) -> Result<()> {
    site.visit("")?;
    let fetched = "performance.getEntriesByType('resource').map(entry => new URL(entry.name).pathname.slice(1))";
    let mut names: BTreeSet<String> = serde_json::from_value(site.browser.evaluate(fetched)?)?;
    names.extend(["index.html", "manifest.json", "service_worker.js"].map(String::from));
    ensure!(
        names.iter().any(|name| name.ends_with("game.wasm.lzma")),
        "the game is not among {names:?}"
    );
    let mut total = 0;
    for name in names {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
        gzip.write_all(&std::fs::read(site.folder.join(name))?)?;
        total += gzip.finish()?.len();
    }
    println!("{total} bytes gzipped");
    ensure!(total <= MAX_GZIPPED_BYTES, "that is over {MAX_GZIPPED_BYTES}");
    Ok(())
}

pub(super) fn plays_every_game(site: &Site) -> Result<()> {
    site.visit("")?;
    site.check_page("launcher")?;
    for game in GAMES {
        site.visit(&format!("game={game}&level=1&seed=7"))?;
        site.wait_for_status("ticks > 130")?;
        ensure!(site.matches_idle_run(game)?, "{game} is not the run that its link names");
        for key in [RIGHT, ' ', UP, DOWN] {
            site.browser.hold_key(key, 350)?;
        }
        ensure!(!site.matches_idle_run(game)?, "{game} takes no keys");
        site.check_page(game)?;
    }
    Ok(())
}

pub(super) fn verifies_every_replay(site: &Site) -> Result<()> {
    site.visit("game=sokoban")?;
    compare_replays("in the browser", |replay| {
        let bytes = json!(std::fs::read(replay)?);
        site.browser.evaluate(&format!("coinop.verify(new Uint8Array({bytes}))"))
    })
}

pub(super) fn says_that_there_are_no_graphics(site: &Site) -> Result<()> {
    site.browser.go_to(&site.address)?;
    site.browser.wait_until("document.body.innerText.includes('neither WebGPU nor WebGL2')")
}
