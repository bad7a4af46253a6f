//! Fingers. On the stick and buttons that are drawn for them they are a gamepad, and anywhere else
//! the first one is the mouse.

use coinop_assets::Colour;
use coinop_core::Action;
use coinop_scene::{Button, Phase, Screen};
use glam::{Vec2, vec2};

use super::App;
use crate::input::{REWIND, control_of};
use crate::{DeviceEvent, PadId, StickSide};

const LAYER: i8 = 102;
const PAD: PadId = PadId::MAX;
/// A button's radius as a share of the screen's shorter side, and the stick's in buttons' radii.
const BUTTON_RADIUS: f32 = 0.085;
const STICK_RADIUS: f32 = 1.7;
/// Where buttons go, in radii from the bottom right corner.
const PLACES: [Vec2; 5] =
    [vec2(-2.2, -1.9), vec2(-4.6, -1.5), vec2(-1.5, -4.3), vec2(-3.9, -3.9), vec2(-1.5, -6.6)];
/// Above the stick, in radii from the bottom left corner.
const REWIND_PLACE: Vec2 = vec2(1.5, -6.2);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Mouse,
    Stick(Vec2),
    Button(Button),
}

#[derive(Debug, Default)]
pub(super) struct TouchPad {
    is_in_use: bool,
    fingers: Vec<(u64, Role)>,
    has_stick: bool,
    /// Those that were drawn in the last frame, with their labels and centres.
    buttons: Vec<(Action, Button, String, Vec2)>,
}

impl TouchPad {
    pub(super) fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    pub(super) fn put_away(&mut self) {
        self.is_in_use = false;
    }

    /// What a finger that lands on a place is for. Fingers are blunt, so near counts as on.
    fn role_at(&self, screen: Screen, place: Vec2) -> Role {
        let radius = radius(screen);
        if self.has_stick && place.distance(stick_centre(screen)) < radius * STICK_RADIUS * 1.4 {
            return Role::Stick(Vec2::ZERO);
        }
        let button = self.buttons.iter().find(|button| place.distance(button.3) < radius * 1.15);
        button.map_or(Role::Mouse, |button| Role::Button(button.1))
    }
}

impl App {
    pub(super) fn touch(&mut self, finger: u64, pixel: Option<Vec2>) {
        let (screen, pad) = (self.scene.screen(), &mut self.touch_pad);
        let place = pixel.map(|pixel| pixel / screen.scale());
        pad.is_in_use = true;
        let known = pad.fingers.iter().position(|&(other, _)| other == finger);
        let role = known.map(|index| pad.fingers.swap_remove(index).1);
        let Some(mut role) = role.or_else(|| place.map(|place| pad.role_at(screen, place))) else {
            return;
        };
        if role == Role::Mouse && pad.fingers.iter().any(|other| other.1 == Role::Mouse) {
            return;
        }
        if let Role::Stick(tilt) = &mut role {
            let reach = radius(screen) * STICK_RADIUS * 0.7;
            *tilt = place.map_or(Vec2::ZERO, |it| {
                ((it - stick_centre(screen)) / reach).clamp_length_max(1.0)
            });
        }
        pad.fingers.extend(place.map(|_| (finger, role)));
        let down = place.is_some();
        match role {
            Role::Stick(position) => {
                self.handle(DeviceEvent::PadStick { pad: PAD, side: StickSide::Left, position })
            }
            Role::Button(button) => self.handle(DeviceEvent::PadButton { pad: PAD, button, down }),
            Role::Mouse => {
                if down {
                    self.handle(DeviceEvent::Pointer(pixel));
                }
                self.handle(DeviceEvent::Button { button: Button::MouseLeft, down });
                self.controls.name_pad_buttons();
            }
        }
    }

    pub(super) fn show_touch_pad(&mut self) {
        let is_played =
            self.menu.is_none() && self.session.transport.is_none() && self.phase() != Phase::Title;
        let (screen, cabinet, pad) =
            (self.scene.screen(), self.selection.cabinet(), &mut self.touch_pad);
        if !(pad.is_in_use && is_played) {
            pad.buttons.clear();
            pad.has_stick = false;
            return;
        }
        let (radius, hud) = (radius(screen), self.scene.hud.layer(LAYER));
        let own = self.controls.pad_actions().filter(|it| it.0 != REWIND);
        let rewind = self.controls.pad_actions().filter(|it| it.0 == REWIND);
        let placed = own.zip(PLACES.map(|place| screen.size() + place * radius));
        let placed = placed.chain(rewind.zip([screen.size() * Vec2::Y + REWIND_PLACE * radius]));
        for (index, ((action, button), place)) in placed.enumerate() {
            if pad.buttons.get(index).is_none_or(|known| (known.0, known.1) != (action, button)) {
                pad.buttons.truncate(index);
                pad.buttons.push((action, button, control_of(action).1, Vec2::ZERO));
            }
            let (_, _, label, centre) = &mut pad.buttons[index];
            *centre = place;
            let is_down = pad.fingers.iter().any(|finger| finger.1 == Role::Button(button));
            let colour = if is_down { cabinet.theme.accent } else { cabinet.theme.panel };
            hud.circle(*centre, radius, colour.faded(0.55));
            hud.circle(*centre, radius, Colour::WHITE.faded(0.6)).stroke(3.0);
            // Prompts name the pad's buttons, so those names are here too.
            let above = *centre - vec2(0.0, radius * 0.25);
            hud.text(button.label(), above).size(radius * 0.6).bold(true).verbatim(true);
            hud.text(&*label, *centre + vec2(0.0, radius * 0.35))
                .size(radius * 0.36)
                .fit(radius * 1.6);
        }
        pad.has_stick = cabinet.actions.iter().any(|action| Action::DIRECTIONS.contains(action));
        if pad.has_stick {
            let tilt = pad
                .fingers
                .iter()
                .find_map(|it| if let Role::Stick(tilt) = it.1 { Some(tilt) } else { None });
            let (centre, rim) = (stick_centre(screen), radius * STICK_RADIUS);
            hud.circle(centre, rim, cabinet.theme.panel.faded(0.4));
            hud.circle(centre, rim, Colour::WHITE.faded(0.6)).stroke(3.0);
            hud.circle(
                centre + tilt.unwrap_or_default() * rim * 0.55,
                rim * 0.45,
                Colour::WHITE.faded(0.65),
            );
        }
    }
}

fn radius(screen: Screen) -> f32 {
    screen.size().min_element() * BUTTON_RADIUS
}

fn stick_centre(screen: Screen) -> Vec2 {
    let margin = radius(screen) * (STICK_RADIUS + 0.8);
    vec2(margin, screen.size().y - margin)
}
