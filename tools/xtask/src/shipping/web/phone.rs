//! Plays with a finger, on a screen the size of a phone's.

use std::time::Duration;

use anyhow::{Result, ensure};
use glam::{UVec2, Vec2, uvec2};
use serde_json::json;

use super::site::Site;
use crate::browser::devtools;

const UPRIGHT: UVec2 = uvec2(390, 664);
const SIDEWAYS: UVec2 = uvec2(740, 360);
const PIXEL_RATIO: f32 = 1.5;
/// A menu has slid into place after this long.
const MENU_ANIMATION: Duration = Duration::from_millis(700);
const MAX_SWIPES: usize = 8;

/// Scrolls a menu until an item shows, and taps it.
fn tap(site: &Site, label: &str, screen: UVec2) -> Result<()> {
    site.target(label)?;
    std::thread::sleep(MENU_ANIMATION);
    for _ in 0..MAX_SWIPES {
        let position = site.position_of(label)?;
        if site.target(label)?.visible {
            return site.browser.swipe(&[position], 50);
        }
        let heights =
            [0.75, 0.65, 0.45].map(|fraction| position.with_y(fraction * screen.y as f32));
        site.browser.swipe(&heights, 250)?;
        std::thread::sleep(MENU_ANIMATION);
    }
    anyhow::bail!("{label} does not scroll into view")
}

pub(super) fn works_by_touch(site: &Site) -> Result<()> {
    for (screen, name) in [(UPRIGHT, "upright"), (SIDEWAYS, "sideways")] {
        site.browser.driver.imitate_phone(screen, PIXEL_RATIO)?;
        site.visit_with_no_saves("game=sokoban&level=3")?;
        site.wait_for_status("ticks > 0")?;
        site.browser.wait_until(&format!("innerWidth == {}", screen.x))?;
        let stick = site.position_of("Left stick")?;
        site.browser.swipe(&[stick, stick + 40.0 * Vec2::Y], 300)?;
        site.wait_for_status("score > 0")?;
        site.check_page(&format!("{name}-play"))?;

        tap(site, "Pause", screen)?;
        tap(site, "Settings", screen)?;
        let language = site.target("Language")?.value;
        site.check_page(&format!("{name}-settings"))?;
        tap(site, "Back", screen)?;
        tap(site, "Title screen", screen)?;
        tap(site, "All games", screen)?;
        site.wait_for_status("phase == 'launcher'")?;
        site.check_page(&format!("{name}-launcher"))?;
        tap(site, "Settings", screen)?;
        ensure!(site.target("Language")?.value == language, "scrolling changed the language");
    }
    Ok(())
}

pub(super) fn keeps_clear_of_a_notch(site: &Site) -> Result<()> {
    site.browser.driver.imitate_phone(SIDEWAYS, PIXEL_RATIO)?;
    let insets = json!({ "insets": { "left": 48, "right": 48, "bottom": 20 } });
    devtools(site.browser.driver.session(), "Emulation.setSafeAreaInsetsOverride", insets)?;
    site.visit("game=platformer&level=1")?;
    let area = "(box => [box.left, box.top, box.right, box.bottom]) \
        (document.querySelector('canvas').getBoundingClientRect())";
    let area = site.browser.evaluate(area)?;
    ensure!(area == json!([48, 0, 692, 340]), "the game is at {area}");
    site.check_page("notch")?;
    tap(site, "Pause", SIDEWAYS)?;
    site.wait_for_status("phase == 'paused'")
}
