//! Follows the mouse, fingers and held buttons: a tool's drag, panning, pinching and the timeline.

use coinop_scene::Button;
use glam::Vec2;

use super::model::Tool;
use super::timeline::TimelineDrag;
use super::{Command, Editor};
use crate::context::Context;
use crate::input::{Controls, DeviceButton, DeviceEvent};

const ZOOM_PER_WHEEL_NOTCH: f32 = 1.15;
/// These speeds are in HUD units a second.
const STICK_PAN_SPEED: f32 = 900.0;
const EDGE_PAN_SPEED: f32 = 500.0;

#[derive(Default)]
pub(super) struct Pointer {
    /// In HUD units.
    position: Option<Vec2>,
    /// The button that is down, and what it is doing.
    held: Option<(DeviceButton, Gesture)>,
    fingers: Vec<(u64, Vec2)>,
    /// Whether the mouse has left the level, in which case the cursor is not drawn.
    pub(super) is_off_level: bool,
}

#[derive(Clone, Copy)]
enum Gesture {
    Tool,
    Pan,
    Timeline(TimelineDrag),
}

impl Editor {
    pub(super) fn hold_tool(&mut self, press: DeviceButton) {
        self.pointer.held = Some((press, Gesture::Tool));
        self.pointer.is_off_level = false;
    }

    pub(super) fn press_mouse(&mut self, press: DeviceButton, context: &mut Context) {
        let Some(position) = context.controls.pointer(self.camera.screen) else { return };
        self.finish_input();
        self.are_toolbars_focused = false;
        self.move_pointer(Some(position));
        let tool = match press.button {
            Button::MouseRight => Tool::Erase,
            Button::MouseMiddle => Tool::Pan,
            _ if context.controls.holds_modifier([Button::AltLeft, Button::AltRight], true) => {
                Tool::Pick
            }
            _ => self.model.tool,
        };
        let gesture = if self.layout.timeline.contains(position) {
            Gesture::Timeline(self.press_timeline(position))
        } else if !self.layout.view.contains(position) {
            return;
        } else if tool == Tool::Pan || (self.pointer.is_off_level && tool != Tool::Select) {
            Gesture::Pan
        } else {
            self.move_cursor_to(position);
            self.execute(Command::Use(Some(tool)), context);
            Gesture::Tool
        };
        self.pointer.held = Some((press, gesture));
    }

    /// Sees every event before the app does. Presses come separately, once nothing else has used them.
    pub(crate) fn watch_event(
        &mut self,
        event: &DeviceEvent,
        is_on_widgets: bool,
        is_menu_open: bool,
    ) {
        let scale = self.camera.screen.scale();
        match *event {
            DeviceEvent::FocusLost => self.forget_fingers(),
            _ if is_menu_open => self.forget_fingers(),
            DeviceEvent::Touch { finger, position } => {
                self.touch(finger, position.map(|pixel| pixel / scale))
            }
            DeviceEvent::Pointer(position) => {
                self.move_pointer(position.map(|pixel| pixel / scale))
            }
            DeviceEvent::Wheel(notches) if !is_on_widgets => {
                let position = self.pointer.position.unwrap_or(self.layout.view.centre());
                if self.layout.timeline.contains(position) {
                    self.set_timeline_position(self.model.seconds - notches);
                } else {
                    self.camera.zoom_at(position, ZOOM_PER_WHEEL_NOTCH.powf(notches));
                }
            }
            _ => {}
        }
    }

    fn move_pointer(&mut self, position: Option<Vec2>) {
        let last = std::mem::replace(&mut self.pointer.position, position);
        let Some(position) = position else { return };
        match self.pointer.held {
            Some((_, Gesture::Pan)) => self.camera.pan(last.unwrap_or(position), position),
            Some((_, Gesture::Timeline(drag))) => self.drag_timeline(drag, position),
            Some((_, Gesture::Tool)) => self.move_cursor_to(position),
            None => {
                let tile = self.model.palette.tile_at(self.camera.to_level(position));
                self.pointer.is_off_level = !self.layout.view.contains(position)
                    || !self.model.reach().contains(tile)
                    || self.ui.covers(Some(position));
                if !self.pointer.is_off_level {
                    self.model.move_cursor(tile);
                }
            }
        }
    }

    /// Follows a finger. The first also acts as the mouse, until a second one starts a pinch.
    fn touch(&mut self, finger: u64, position: Option<Vec2>) {
        let span = |fingers: &[(u64, Vec2)]| match *fingers {
            [(_, a), (_, b)] => Some((a.midpoint(b), a.distance(b).max(1.0))),
            _ => None,
        };
        let before = span(&self.pointer.fingers);
        self.pointer.fingers.retain(|&(other, _)| other != finger);
        self.pointer.fingers.extend(position.map(|position| (finger, position)));
        let Some((middle, distance)) = span(&self.pointer.fingers) else { return };
        self.model.cancel_drag();
        self.pointer.held = None;
        if let Some((last_middle, last_distance)) = before {
            self.camera.pan(last_middle, middle);
            self.camera.zoom_at(middle, distance / last_distance);
        }
    }

    /// Ends the drag whose button has come up.
    pub(crate) fn check_release(&mut self, controls: &Controls) {
        if self.pointer.held.is_some_and(|(press, _)| !controls.is_down(press)) {
            self.finish_input();
        }
    }

    /// Ends any drag, and keeps what it did.
    pub(super) fn finish_input(&mut self) {
        if self.pointer.held.take().is_some() {
            self.model.release();
        }
    }

    /// Forgets the fingers, whose lifting another screen will have seen.
    pub(super) fn forget_fingers(&mut self) {
        self.pointer.fingers.clear();
    }

    /// Pans by the right stick, and towards a mouse that has dragged a tool out of the view.
    pub(super) fn update_pointer(&mut self, controls: &Controls, dt: f32) {
        self.check_release(controls);
        let view = self.layout.view;
        let mut motion = self.session.frame.devices.look * STICK_PAN_SPEED * dt;
        let dragged_to = match self.pointer.held {
            Some((press, Gesture::Tool)) if !press.button.is_key() && !press.button.is_pad() => {
                self.pointer.position
            }
            _ => None,
        };
        if let Some(position) = dragged_to {
            let inner = view.grown(-2.0);
            motion += (position - position.clamp(inner.min, inner.max)).normalize_or_zero()
                * EDGE_PAN_SPEED
                * dt;
        }
        if motion != Vec2::ZERO {
            self.camera.pan(view.centre() + motion, view.centre());
            let cursor = dragged_to.unwrap_or(self.camera.to_hud(self.model.cursor_position()));
            self.move_cursor_to(cursor.clamp(view.min, view.max));
        }
        self.limit_camera();
        if self.pointer.held.is_none() {
            self.scroll_timeline(dt);
        }
    }

    fn move_cursor_to(&mut self, position: Vec2) {
        self.model.move_cursor(self.model.palette.tile_at(self.camera.to_level(position)));
    }
}
