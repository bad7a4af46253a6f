//! Gives the page files, and takes a replay from it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::keys::ENTER;
use super::site::Site;
use crate::process::root;
use crate::shipping::checks::run_native;

pub(super) fn saves_a_best_score_and_downloads_the_replay(site: &Site) -> Result<()> {
    let query = "game=sokoban&level=2";
    site.visit_with_no_saves(query)?;
    let solved = run_native(&["solve", "games/sokoban/assets/levels.xsb", "--level", "2"])?;
    let letters = solved["lurd"].as_str().context("no solution")?.to_lowercase();
    for (moves, letter) in (1..).zip(letters.chars()) {
        let keys = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"];
        site.browser.tap_key(keys["lurd".find(letter).context("no move")?])?;
        site.wait_for_status(&format!("score == {moves}"))?;
    }
    site.wait_for_status(&format!("best == {}", letters.len()))?;
    site.check_page("won")?;
    site.visit(query)?;
    site.wait_for_status(&format!("best == {}", letters.len()))?;

    site.browser.tap_key("Escape")?;
    site.wait_for_status("phase == 'paused'")?;
    site.choose("Save the replay")?;
    let saved = site.browser.downloads.path().join("sokoban.replay");
    for _ in (0..100).take_while(|_| !saved.exists()) {
        std::thread::sleep(Duration::from_millis(100));
    }
    site.check_page("paused")?;
    ensure!(run_native(&["replay", &saved.to_string_lossy(), "--verify"])?["level"] == 2);
    Ok(())
}

pub(super) fn win_a_dropped_level(site: &Site) -> Result<()> {
    site.visit("")?;
    let drop = "(dataTransfer => (dataTransfer.items.add( \
        new File(['#####\\r\\n#@$.#\\r\\n#####'], 'a.xsb')), \
        dispatchEvent(new DragEvent('drop', { dataTransfer }))))(new DataTransfer())";
    site.browser.evaluate(drop)?;
    site.wait_for_status("phase == 'playing'")?;
    site.browser.tap_key("ArrowRight")?;
    site.wait_for_status("outcome == 'won'")
}

/// Each of these holds a platformer map whose tileset is `tiles/t.tsx`.
pub(super) fn opens_folders_and_zips(site: &Site) -> Result<()> {
    let samples = root().join("tools/fuzz/samples").canonicalize()?;
    let is_open = "game == 'platformer' && coinop.status().phase == 'playing'";
    let single_files = ["bridge/tiles/t.png", "bridge/tiles/t.tsx", "bridge/bridge.tmx"];
    for names in [&["bridge"][..], &["bridge.zip"], &single_files] {
        site.visit_with_no_saves("game=sokoban")?;
        site.browser
            .driver
            .drop_files(&Vec::from_iter(names.iter().map(|name| samples.join(name))))?;
        site.wait_for_status(is_open)?;
    }
    site.visit_with_no_saves("game=sokoban")?;
    pick(site, "Open a folder", &samples.join("bridge"))?;
    site.wait_for_status(is_open)?;
    site.check_page("folder")
}

pub(super) fn pick_a_file(site: &Site, text: &str) -> Result<()> {
    let file = site.browser.downloads.path().join("picked.xsb");
    std::fs::write(&file, text)?;
    pick(site, "Open a file", &file)
}

/// Chooses an item on a title screen, and answers the browser's dialogue with `path`.
fn pick(site: &Site, label: &str, path: &Path) -> Result<()> {
    // A browser shows its dialogue only just after a real key or click.
    let record_click = "document.querySelector('input').addEventListener('click', \
        () => window.mayPick = navigator.userActivation.isActive)";
    site.browser.evaluate(record_click)?;
    site.wait_for_status("phase == 'title'")?;
    site.focus(label)?;
    site.browser.hold_key(ENTER, 50)?;
    site.browser.wait_until("window.mayPick")?;
    site.browser.driver.choose_file(path)
}
