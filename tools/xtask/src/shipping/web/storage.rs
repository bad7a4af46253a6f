//! Checks where replays are kept, and what happens when there is no room.

use std::path::Path;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

use super::files::win_a_dropped_level;
use super::site::Site;
use crate::process::root;

/// Each replay in IndexedDB, by its path, in Base64.
const STORED_REPLAYS: &str = "new Promise(done => indexedDB.open('coinop').onsuccess = ({ target: { result: database } }) => \
    database.transaction('replays').objectStore('replays').getAll().onsuccess = ({ target: { result: files } }) => { \
    database.close(); done(Object.fromEntries(files.map(file => [file.path, btoa(String.fromCharCode(...file.bytes))]))); })";
const FILL_LOCAL_STORAGE: &str = "(() => { for (let size = 1 << 22, key = 0; size >= 1; key++) { \
    try { localStorage.setItem(key, 'x'.repeat(size)) } catch { size >>= 1 } } })()";

/// Adds the files in and below a folder, in Base64.
fn encode_folder(folder: &Path, path: &str, files: &mut Map<String, Value>) -> Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let path = format!("{path}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            encode_folder(&entry.path(), &path, files)?;
        } else {
            files.insert(path, BASE64_STANDARD.encode(std::fs::read(entry.path())?).into());
        }
    }
    Ok(())
}

pub(super) fn brings_along_what_a_release_stored(site: &Site) -> Result<()> {
    let mut files = Map::new();
    encode_folder(&root().join("arcade/tests/fixtures/home"), "coinop", &mut files)?;
    site.leave()?;
    let store = "([path, text]) => localStorage.setItem(path, `1700000000000 ${text}`)";
    site.browser.evaluate(&format!("Object.entries({}).forEach({store})", json!(files)))?;

    site.visit("game=sokoban")?;
    files.retain(|path, _| path.ends_with(".replay"));
    ensure!(site.browser.evaluate(STORED_REPLAYS)? == json!(files), "the replays differ");
    site.browser.wait_until("Object.keys(localStorage).every(key => !key.endsWith('.replay'))")?;
    site.visit("game=sokoban")?;
    site.target("Continue")?;
    watch_the_latest_run(site)
}

pub(super) fn keeps_replays_when_local_storage_is_full(site: &Site) -> Result<()> {
    site.leave()?;
    site.browser.evaluate(FILL_LOCAL_STORAGE)?;
    win_a_dropped_level(site)?;
    site.browser.wait_until(&format!(
        "{STORED_REPLAYS}.then(all => 'coinop/sokoban/latest.replay' in all)"
    ))?;
    site.visit("game=sokoban")?;
    watch_the_latest_run(site)
}

pub(super) fn shows_the_last_run_when_all_storage_is_full(site: &Site) -> Result<()> {
    let origin = site.address.trim_end_matches('/');
    site.leave()?;
    site.browser.evaluate(FILL_LOCAL_STORAGE)?;
    site.browser.driver.limit_storage(origin, Some(1024))?;
    win_a_dropped_level(site)?;
    site.browser.wait_until("coinopStorage.hasUnsavedReplays()")?;
    site.check_page("storage-full")?;
    site.choose("Watch the replay")?;
    site.wait_for_status("screen == 'Replay' && coinop.status().outcome == 'won'")
}

fn watch_the_latest_run(site: &Site) -> Result<()> {
    site.choose("Scores and replays")?;
    site.choose("Watch the latest run")?;
    site.wait_for_status("screen == 'Replay' && coinop.status().score > 0")
}
