//! Draws the bars behind the widgets, and the status line with the verdict and a hint.

use coinop_assets::Colour;
use coinop_core::math::Rect;
use coinop_runtime::InputDevice;
use coinop_runtime::editing::{Brush, VerdictKind};
use coinop_scene::{Anchor, Scene};
use glam::{Vec2, vec2};

use super::model::Tool;
use super::{Editor, icons};
use crate::context::Context;

const LAYER: i8 = 103;
pub(super) const GREEN: Colour = Colour::hex(0x2fa84f);
pub(super) const AMBER: Colour = Colour::hex(0xd98a1c);
pub(super) const RED: Colour = Colour::hex(0xe0403c);
const SPINNER_RADIANS_PER_SECOND: f32 = 6.0;
const BADGE_WIDTH: f32 = 150.0;

pub(super) fn draw(editor: &Editor, context: &Context, scene: &mut Scene) {
    let size = scene.screen().size();
    let hud = scene.hud.layer(LAYER);
    let Editor { layout, check, .. } = editor;
    let view = layout.view;
    let panel = context.game().theme.panel;
    hud.rect(Rect::new(0.0, 0.0, size.x, view.min.y).grown(0.5), panel);
    hud.rect(Rect::new(0.0, view.max.y, size.x, size.y).grown(0.5), panel);
    hud.rect(Rect::new(-1.0, 0.0, view.min.x + 1.0, size.y), panel);

    let at = |x: f32, y: f32| layout.status.min + vec2(x, y);
    let badge = at(26.0, 29.0);
    let text = match &check.verdict {
        Some(verdict) => {
            let (icon, colour) = match verdict.kind {
                VerdictKind::Solvable => (icons::TICK, GREEN),
                VerdictKind::Unknown => (icons::QUESTION, AMBER),
                VerdictKind::Faulty => (icons::CROSS, RED),
            };
            hud.circle(badge, 17.0, colour);
            icons::draw(icon, hud, Rect::centred(badge, Vec2::splat(19.0)), Colour::WHITE);
            &verdict.text
        }
        None => {
            let angle = editor.time * SPINNER_RADIANS_PER_SECOND;
            hud.arc(badge, 12.0, angle..angle + 4.5, 3.0, Colour::WHITE.faded(0.7));
            "Looking for a way to finish"
        }
    };
    let mut width = layout.status.size().x - 66.0;
    let hint = check.warning.as_deref().filter(|_| !editor.has_fault());
    let line = hud.text(hint.unwrap_or_else(|| editor.hint(context)), at(54.0, 33.0));
    line.anchor(Anchor::TOP_LEFT).size(16.0).fit(width);
    if layout.is_upright {
        line.wrap(width);
    }
    line.colour(if hint.is_some() { Colour::hex(0xffcf7a) } else { Colour::WHITE.faded(0.7) });
    if editor.document.proof(check.content_id).is_some() {
        width -= BADGE_WIDTH;
        let centre = at(0.0, 19.0).with_x(layout.status.max.x - (BADGE_WIDTH / 2.0 + 10.0));
        hud.rect(Rect::centred(centre, vec2(BADGE_WIDTH, 25.0)), GREEN).rounding(12.0);
        hud.text("Cleared by you", centre).size(17.0).bold(true).fit(BADGE_WIDTH - 16.0);
    }
    hud.text(text, at(54.0, 19.0)).anchor(Anchor::LEFT).size(21.0).bold(true).fit(width);
}

impl Editor {
    pub(super) fn has_fault(&self) -> bool {
        self.check.verdict.as_ref().is_some_and(|verdict| verdict.kind == VerdictKind::Faulty)
    }

    fn hint(&self, context: &Context) -> &'static str {
        let draws_paths = self.model.brush().is_some_and(Brush::has_free_path);
        let device = context.controls.device();
        match self.model.tool {
            _ if self.are_toolbars_focused && device == InputDevice::Pad => {
                "Choose: A · Back to the level: B"
            }
            _ if self.are_toolbars_focused && device == InputDevice::Keyboard => {
                "Choose: Enter · Back to the level: Tab"
            }
            Tool::Paint | Tool::Select if draws_paths && self.model.selected_object().is_some() => {
                "Drag a point to move it, or a + to add one · Erase a point to remove it"
            }
            Tool::Select => "Drag to select · Drag the selection to move it",
            _ if device == InputDevice::Touch => {
                "Use the tool: One finger · Pan and zoom: Two fingers"
            }
            _ if device == InputDevice::Pad => {
                "Use the tool: A · Erase: B · Undo: X · Buttons: Y · Brush: LB RB · Play from here: Back"
            }
            _ => {
                "Play from the cursor: Enter · Erase: Right click · Zoom: Wheel · All controls: F1"
            }
        }
    }
}
