//! Hides, reloads and closes the page, and takes its graphics away.

use anyhow::Result;
use serde_json::json;

use super::site::Site;

pub(super) fn pauses_when_hidden(site: &Site) -> Result<()> {
    site.visit_with_no_saves("game=maze&level=1")?;
    site.wait_for_status("ticks > 0")?;
    site.hide()?;
    site.wait_for_status("phase == 'paused'")?;
    site.browser.driver.show()?;
    site.check_page("hidden")
}

pub(super) fn resumes_a_run_after_a_reload_or_a_closed_tab(site: &Site) -> Result<()> {
    for closes_tab in [false, true] {
        site.visit_with_no_saves("game=maze&level=1")?;
        site.wait_ticks(20)?;
        let played = site.status()?["ticks"].clone();
        if closes_tab {
            site.replace_tab()?;
            site.visit("game=maze")?;
        } else {
            site.browser.call("/refresh", json!({}))?;
            site.browser.wait_until("'coinop' in window")?;
        }
        site.wait_for_status("phase == 'title'")?;
        // The first menu entry is Continue, which restores the run in its paused state.
        site.browser.tap_key("Enter")?;
        let is_restored = format!("ticks >= {played} && coinop.status().phase == 'paused'");
        site.wait_for_status(&is_restored)?;
    }
    Ok(())
}

pub(super) fn draws_again_after_losing_its_context(site: &Site) -> Result<()> {
    site.visit_with_no_saves("game=hop&level=1")?;
    site.wait_ticks(20)?;
    let lose_context = "(window.contextLoss = document.querySelector('canvas').getContext('webgl2') \
        .getExtension('WEBGL_lose_context')).loseContext()";
    site.browser.evaluate(lose_context)?;
    site.wait_for_status("phase == 'paused'")?;
    site.browser.wait_until("document.body.innerText.includes('stopped the graphics')")?;
    site.browser.evaluate("contextLoss.restoreContext()")?;
    check_recovery(site)
}

pub(super) fn draws_again_after_losing_its_device(site: &Site) -> Result<()> {
    site.visit_with_no_saves("game=hop&level=1")?;
    site.wait_ticks(20)?;
    let canvas = "document.querySelector('canvas').getContext('webgpu')";
    site.browser.evaluate(&format!("{canvas}.getConfiguration().device.destroy()"))?;
    site.wait_for_status("phase == 'paused'")?;
    check_recovery(site)
}

fn check_recovery(site: &Site) -> Result<()> {
    // The game pauses again at once until it can draw, so this keeps pressing Escape.
    let ticks = &site.status()?["ticks"];
    site.browser.wait_until(&format!(
        "coinop.status().ticks > {ticks} + 20 || (coinop.status().phase == 'paused' && \
         ['keydown', 'keyup'].forEach(kind => document.querySelector('canvas').dispatchEvent( \
         new KeyboardEvent(kind, {{ code: 'Escape', key: 'Escape' }}))))"
    ))?;
    site.check_page("restored")
}
