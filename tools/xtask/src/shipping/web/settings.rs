//! Checks that the settings page tells the truth about a browser.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::keys::ENTER;
use super::site::Site;

pub(super) fn shows_what_is_in_force(site: &Site) -> Result<()> {
    site.visit("game=sokoban&language=en")?;
    site.choose("Settings")?;
    let language = site.target("Language")?.value;
    ensure!(language == "English", "the link says English, and the page says {language}");
    site.focus("Back end")?;
    let mut offered = BTreeSet::new();
    while offered.insert(site.target("Back end")?.value) {
        site.tap("ArrowRight")?;
    }
    ensure!(offered.iter().eq(["Automatic", "WebGL2"]), "a browser is offered {offered:?}");
    site.check_page("settings")
}

pub(super) fn follows_the_browser_out_of_full_screen(site: &Site) -> Result<()> {
    let shows = |value: &str| {
        site.browser.wait_until(&format!(
            "coinop.targets().find(target => target.label == 'Full screen').value == '{value}'"
        ))
    };
    site.visit("game=sokoban")?;
    site.choose("Settings")?;
    site.focus("Full screen")?;
    // A browser enters full screen only after a real key.
    site.browser.hold_key(ENTER, 50)?;
    site.browser.wait_until("Boolean(document.fullscreenElement)")?;
    shows("On")?;
    site.browser.evaluate("document.exitFullscreen()")?;
    shows("Off")
}
