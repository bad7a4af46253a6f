//! Plays with an input method, a gamepad, and keys that a browser also has a use for.

use anyhow::{Result, ensure};

use super::files::{pick_a_file, win_a_dropped_level};
use super::keys::ENTER;
use super::site::Site;

/// A Sokoban level that is won by four legs: holding right, down, left and up as far as each goes.
const SPIRAL_LEVEL: &str = "#####\n#@  #\n### #\n#.# #\n#$# #\n#   #\n#####";
const MOVES_AFTER_EACH_LEG: [u32; 4] = [2, 6, 8, 9];
/// A browser cannot emulate a gamepad, so this stands in for one in the W3C's standard layout.
const FAKE_GAMEPAD_SCRIPT: &str = "void (navigator.getGamepads = () => [null, { \
    id: 'stand-in', index: 1, connected: true, mapping: 'standard', axes: [...window.stick ?? [0, 0], 0, 0], \
    buttons: Array.from({ length: 17 }, (_, n) => ({ pressed: n === window.held, value: +(n === window.held) })) }])";
const PAD_START_BUTTON: u8 = 9;

pub(super) fn takes_text_from_an_input_method(site: &Site) -> Result<()> {
    win_a_dropped_level(site)?;
    site.wait_for_status("menu == 'End'")?;
    // The end menu's second item is the initials.
    site.browser.tap_key("ArrowDown")?;
    site.browser.tap_key("Enter")?;
    site.browser.wait_until("document.activeElement.tagName == 'TEXTAREA'")?;
    site.browser.hold_key('q', 20)?;
    site.browser.driver.compose("ni")?;
    site.check_page("composing")?;
    // The first of these commits the composition. The second has none, as from an emoji picker.
    for text in ["x", "7"] {
        site.browser.driver.commit(text)?;
    }
    site.check_page("composed")?;
    site.browser.hold_key(ENTER, 20)?;
    let save = "atob(localStorage['coinop/sokoban/save.json'].split(' ')[1])";
    site.browser.wait_until(&format!("{save}.includes('\"QX7\"')"))?;
    site.browser.wait_until("document.activeElement.tagName == 'CANVAS'")
}

pub(super) fn prevents_default_only_for_its_own_keys(site: &Site) -> Result<()> {
    let dispatch = "document.querySelector('canvas').dispatchEvent";
    let is_prevented = |event: &str| format!("!{dispatch}(new {event}, cancelable: true }}))");
    site.visit_with_no_saves("game=hop&level=1")?;
    site.browser.wait_until(&is_prevented("MouseEvent('mouseup', { button: 1"))?;
    let f5 = is_prevented("KeyboardEvent('keydown', { code: 'F5'");
    ensure!(site.browser.evaluate(&f5)? == false, "F5 cannot reload the page");
    // F3 opens the debug overlay, which uses F5.
    site.browser.tap_key("F3")?;
    site.browser.wait_until(&f5)
}

pub(super) fn plays_an_opened_file_with_a_gamepad(site: &Site) -> Result<()> {
    let d_pad = ["held = 15", "held = 13", "held = 14", "held = 12"];
    let stick = ["stick = [1, 0]", "stick = [0, 1]", "stick = [-1, 0]", "stick = [0, -1]"];
    for legs in [d_pad, stick] {
        site.visit_with_no_saves("game=sokoban")?;
        site.browser.evaluate(FAKE_GAMEPAD_SCRIPT)?;
        pick_a_file(site, SPIRAL_LEVEL)?;
        site.wait_for_status("phase == 'playing'")?;
        for (leg, moves) in legs.into_iter().zip(MOVES_AFTER_EACH_LEG) {
            site.browser.evaluate(&format!("window.{leg}"))?;
            site.wait_for_status(&format!("score == {moves}"))?;
        }
        site.wait_for_status("outcome == 'won'")?;
    }
    site.visit_with_no_saves("game=hop&level=1")?;
    site.browser.evaluate(FAKE_GAMEPAD_SCRIPT)?;
    site.wait_ticks(20)?;
    site.browser.evaluate(&format!("window.held = {PAD_START_BUTTON}"))?;
    site.wait_for_status("phase == 'paused'")?;
    site.check_page("gamepad")
}
