//! Makes a level in a browser, closes the tab, and opens the level's link.

use anyhow::{Result, ensure};

use super::site::Site;
use crate::shipping::checks::run_native;

const HAS_A_DRAFT: &str =
    "Object.keys(localStorage).some(key => key.includes('sokoban/my-levels/'))";

pub(super) fn run(site: &Site) -> Result<()> {
    site.visit_with_no_saves("game=sokoban")?;
    open_my_levels(site)?;
    site.tap("Enter")?;
    site.wait_for_status("phase == 'editor'")?;
    // The first brush paints a wall above the player.
    site.tap("ArrowUp")?;
    site.browser.hold_key(' ', 20)?;
    site.browser.wait_until(HAS_A_DRAFT)?;
    site.check_page("editor")?;

    site.replace_tab()?;
    site.visit("game=sokoban")?;
    open_my_levels(site)?;
    // The draft is the last item before Back.
    site.tap("ArrowUp ArrowUp Enter Enter")?;
    site.wait_for_status("phase == 'editor'")?;
    site.tap("Enter")?;
    site.wait_for_status("phase == 'playing'")?;
    site.tap("ArrowUp ArrowRight ArrowRight ArrowRight")?;
    site.wait_for_status("phase == 'editor'")?;
    let link = &site.copy_with("Escape ArrowDown Enter")?;
    ensure!(link.starts_with(&format!("{}#coinop:sokoban/", site.address)), "{link}");
    ensure!(run_native(&["check", link])?["cleared_in_ticks"].is_u64(), "{link} has no win");

    // A link opens in a page that is already running, and then in a new one.
    site.visit_with_no_saves("game=hop")?;
    let address = format!("{}?game=hop", site.address);
    site.browser.go_to(&link.replace(&site.address, &address))?;
    plays_the_link(site, link)?;
    site.leave()?;
    site.browser.go_to(link)?;
    site.browser.wait_until("'coinop' in window")?;
    plays_the_link(site, link)
}

fn open_my_levels(site: &Site) -> Result<()> {
    site.wait_for_status("phase == 'title'")?;
    site.choose("Make a level")
}

fn plays_the_link(site: &Site, link: &str) -> Result<()> {
    site.wait_for_status("game == 'sokoban'")?;
    site.check_page("link")?;
    site.tap("Enter")?;
    site.wait_for_status("phase == 'playing'")?;
    let status = site.status()?;
    let native = run_native(&["run", link, "--ticks", &status["ticks"].to_string()])?;
    ensure!(status["hash"] == native["hash"], "{status} in the browser, but {native} natively");
    Ok(())
}
