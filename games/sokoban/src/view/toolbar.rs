//! The buttons with which a mouse undoes, redoes and restarts.

use coinop::math::{Vec2, vec2};
use coinop::{Action, Anchor, Frame, Phase, Ui};

use super::hud::counters_area;
use crate::Sokoban;
use crate::actions::{CLICK, REDO, RESTART, UNDO};

const BUTTONS: [(&str, Action); 3] = [("Undo", UNDO), ("Redo", REDO), ("Restart", RESTART)];
/// These sizes are in HUD units.
const WIDTH: f32 = 270.0;
const GAP: f32 = 12.0;
const TEXT_SIZE: f32 = 20.0;

#[derive(Default)]
pub(super) struct Toolbar {
    /// This is true from when the mouse moves until a key or a pad is used.
    is_mouse_in_use: bool,
}

impl Toolbar {
    /// Returns the action of the button that was clicked.
    pub(super) fn declare(&mut self, frame: &Frame<'_, Sokoban>, ui: &mut Ui) -> Option<Action> {
        let devices = frame.devices;
        self.is_mouse_in_use |= devices.pointer_motion != Vec2::ZERO;
        self.is_mouse_in_use &= devices.pressed.is_empty() || devices.is_pressed(CLICK);
        if !self.is_mouse_in_use
            || frame.screen.is_touch()
            || frame.is_watching
            || frame.phase != Phase::Playing
        {
            return None;
        }
        ui.style.text_size = TEXT_SIZE;
        let counters = counters_area(frame);
        let window = ui.window("").frameless().pointer_only().width(WIDTH);
        let window = match frame.screen.is_small() {
            true => window.anchor(Anchor::TOP_RIGHT).at(counters.max + Vec2::Y * GAP),
            false => {
                window.anchor(Anchor::RIGHT).at(vec2(counters.min.x - GAP, counters.centre().y))
            }
        };
        let mut clicked = None;
        window.show(|ui| {
            ui.row(|ui| {
                for (label, action) in BUTTONS {
                    clicked = ui.button(label).clicked().then_some(action).or(clicked);
                }
            });
        });
        clicked
    }
}

/// The room that the level's title must leave. On a small screen the toolbar is under the counters.
pub(super) fn width_beside_counters(frame: &Frame<'_, Sokoban>) -> f32 {
    if frame.screen.is_small() { 0.0 } else { WIDTH + GAP }
}
