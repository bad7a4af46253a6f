//! The on-screen sticks and buttons. A finger on them holds actions, and elsewhere acts as the mouse.

use coinop_assets::{Colour, TextAlign};
use coinop_core::math::Rect;
use coinop_core::{Action, Actions, REWIND};
use coinop_runtime::{action_label, reads_directions};
use coinop_scene::backend::{Target, UiHost};
use coinop_scene::{Backdrop, Button, Scene, Screen, Theme};
use glam::Vec2;

use super::touch_layout::{MAX_ROUND_BUTTONS, TouchButton, TouchLayout, TouchSet};
use crate::input::{Controls, StickSide, TouchInput};
use crate::navigator::Navigator;
use crate::screens::AppScreen;

/// The controls are under a view's widgets, which may cover them.
const LAYER: i8 = UiHost::VIEW_LAYER - 1;
/// The actions on these pad buttons get the round buttons, the nearest to the thumb first.
const FACE_BUTTONS: [Button; 4] =
    [Button::PadSouth, Button::PadEast, Button::PadWest, Button::PadNorth];
/// These sizes are in logical pixels. A finger is not precise, so it may land this far from a control.
const BUTTON_REACH: f32 = 8.0;
const STICK_REACH: f32 = 24.0;
const SMALL_TEXT_SIZE: f32 = 14.0;
const ROUND_TEXT_SIZE: f32 = 16.0;
/// A stick is fully tilted at this fraction of its radius.
const FULL_TILT: f32 = 0.7;

/// What a finger controls, from when it lands until it lifts.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Grip {
    Mouse,
    /// A stick, with its tilt.
    Stick(StickSide, Vec2),
    /// The button that it landed on, and a round one that it has rolled onto, as from Run to Jump.
    Buttons(Action, Option<Action>),
    Nothing,
}

#[derive(Debug, Default)]
pub(crate) struct TouchControls {
    fingers: Vec<(u64, Grip)>,
    input: TouchInput,
    layout: TouchLayout,
    /// The window, game and actions that `layout` is for. It is `None` while there are no controls.
    layout_key: Option<(Screen, &'static str, Actions)>,
    /// Each button's text, which is kept so that a frame allocates nothing.
    labels: Vec<String>,
    /// The buttons that the last frame drew. A menu, a widget or the end of a run hides some.
    shown: Actions,
    are_sticks_shown: bool,
}

impl TouchControls {
    /// Follows a finger, which has lifted if `position` is `None`. Returns whether it is the mouse.
    pub(crate) fn handle_touch(
        &mut self,
        finger: u64,
        position: Option<Vec2>,
        ui: &UiHost,
        controls: &mut Controls,
    ) -> bool {
        let mut grip = match (self.fingers.iter().position(|&(id, _)| id == finger), position) {
            (Some(index), _) => self.fingers.swap_remove(index).1,
            (None, position) if ui.covers(position) => Grip::Mouse,
            (None, Some(position)) => self.grip_at(position),
            (None, None) => Grip::Nothing,
        };
        // Only one finger at a time can act as the mouse.
        if grip == Grip::Mouse && self.fingers.iter().any(|&(_, other)| other == Grip::Mouse) {
            grip = Grip::Nothing;
        }
        if let Some(position) = position {
            self.fingers.push((finger, self.moved(grip, position)));
        }
        self.send_input(controls);
        grip == Grip::Mouse
    }

    /// Lets go of everything, for when the lifting of the fingers may never be reported.
    pub(crate) fn forget_fingers(&mut self) {
        self.fingers.clear();
        self.input = TouchInput::default();
    }

    fn grip_at(&self, position: Vec2) -> Grip {
        let layout = &self.layout;
        let reach = |pixels: f32| pixels * layout.unit;
        let is_on_stick =
            |&(_, area): &(StickSide, Rect)| area.grown(reach(STICK_REACH)).contains(position);
        if self.layout_key.is_none()
            || layout.game_area.contains(position)
            || layout.pause.contains(position)
        {
            Grip::Mouse
        } else if let Some(button) = self.button_near(position, reach(BUTTON_REACH)) {
            Grip::Buttons(button.action, None)
        } else {
            self.shown_sticks()
                .find(is_on_stick)
                .map_or(Grip::Nothing, |(side, _)| Grip::Stick(side, Vec2::ZERO))
        }
    }

    fn moved(&self, grip: Grip, position: Vec2) -> Grip {
        match grip {
            Grip::Stick(side, _) => match self.shown_sticks().find(|&(other, _)| other == side) {
                Some((_, area)) => {
                    let tilt = (position - area.centre()) / (area.size().x / 2.0 * FULL_TILT);
                    Grip::Stick(side, tilt.clamp_length_max(1.0))
                }
                None => Grip::Nothing,
            },
            Grip::Buttons(first, _) => {
                let under = self.button_near(position, 0.0).filter(|button| button.is_round);
                Grip::Buttons(first, under.map(|button| button.action))
            }
            Grip::Mouse | Grip::Nothing => grip,
        }
    }

    fn button_near(&self, position: Vec2, reach: f32) -> Option<&TouchButton> {
        let gap = |&TouchButton { area, is_round, .. }: &TouchButton| match is_round {
            true => position.distance(area.centre()) - area.size().x / 2.0,
            false => position.distance(position.clamp(area.min, area.max)),
        };
        let near =
            self.shown_buttons().map(|(button, _)| button).filter(|button| gap(button) <= reach);
        near.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    fn send_input(&mut self, controls: &mut Controls) {
        let before = std::mem::take(&mut self.input).held;
        for &(_, grip) in &self.fingers {
            match grip {
                Grip::Stick(side, tilt) if self.are_sticks_shown => {
                    self.input.add_stick(side, tilt, before)
                }
                Grip::Buttons(first, second) => {
                    let actions = Actions::from_iter(second) | first.into();
                    self.input.held = self.input.held | actions & self.shown;
                }
                _ => {}
            }
        }
        let actions =
            self.layout.buttons.iter().map(|button| button.action).chain(Action::DIRECTIONS);
        let is_new =
            |&action: &Action| self.input.held.contains(action) && !before.contains(action);
        controls.set_touch(self.input, actions.filter(is_new).collect());
    }

    fn shown_buttons(&self) -> impl Iterator<Item = (&TouchButton, &String)> {
        self.layout
            .buttons
            .iter()
            .zip(&self.labels)
            .filter(|(button, _)| self.shown.contains(button.action))
    }

    fn shown_sticks(&self) -> impl Iterator<Item = (StickSide, Rect)> {
        self.layout.sticks.iter().copied().filter(|_| self.are_sticks_shown)
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = Target> {
        let sticks =
            self.shown_sticks().map(|(side, area)| Target::new(format!("{side:?} stick"), area));
        sticks.chain(self.shown_buttons().map(|(button, label)| Target::new(label, button.area)))
    }

    /// Places the controls for this frame. Returns the game's area and the pause button's, if there
    /// are any controls.
    pub(super) fn lay_out(&mut self, nav: &Navigator, window: Screen) -> Option<[Rect; 2]> {
        let Navigator { context, screen, .. } = nav;
        let session = screen.session();
        if !(window.is_touch()
            && matches!(screen, AppScreen::Play(_))
            && !session.frame.is_watching)
        {
            self.layout_key = None;
            return None;
        }
        let game = context.game();
        let actions = || {
            context.controls.default_bindings.touch_actions().filter(|&(action, _)| {
                session.run.shows_touch_button(action)
                    && !(action == REWIND && screen.is_connected())
            })
        };
        let key = Some((window, game.id, actions().map(|(action, _)| action).collect()));
        if std::mem::replace(&mut self.layout_key, key) != key {
            let of_rules = || {
                actions()
                    .filter(|(action, _)| game.actions.contains(action) && !game.reads_aim_stick)
            };
            let face =
                |buttons: &[Button]| FACE_BUTTONS.iter().position(|face| buttons.contains(face));
            // A game that has bound no pad still gets its rules' actions under the thumb.
            let has_faces = of_rules().any(|(_, buttons)| face(buttons).is_some());
            let mut round = Vec::from_iter(
                of_rules().filter(|(_, buttons)| !has_faces || face(buttons).is_some()),
            );
            round.sort_by_key(|(_, buttons)| face(buttons));
            let round =
                Vec::from_iter(round.into_iter().map(|(action, _)| action).take(MAX_ROUND_BUTTONS));
            let mut small = Vec::from_iter(
                actions().map(|(action, _)| action).filter(|action| !round.contains(action)),
            );
            small.sort_by_key(|&action| action != REWIND);
            let has_move_stick = reads_directions(game.actions.iter().copied().collect());
            let set =
                TouchSet { has_move_stick, has_aim_stick: game.reads_aim_stick, round, small };
            self.layout = TouchLayout::new(window, &set);
            self.labels =
                self.layout.buttons.iter().map(|button| action_label(button.action)).collect();
        }
        Some([self.layout.game_area, self.layout.pause])
    }

    /// Hides the controls that cannot be used now, and lets go of them.
    pub(super) fn update(&mut self, nav: &mut Navigator) {
        let Navigator { context, screen, menus, .. } = nav;
        let ui = screen.ui();
        let is_shown = self.layout_key.is_some() && !menus.is_open();
        let is_over = screen.session().frame.menu.own_screen.is_some();
        let is_usable = |button: &&TouchButton| {
            is_shown
                && !ui.covers(Some(button.area.centre()))
                && (!is_over || button.action == REWIND)
        };
        self.shown =
            self.layout.buttons.iter().filter(is_usable).map(|button| button.action).collect();
        self.are_sticks_shown = is_shown && !is_over && !ui.has_focus();
        for (_, grip) in
            self.fingers.iter_mut().filter(|(_, grip)| !is_shown && *grip != Grip::Mouse)
        {
            *grip = Grip::Nothing;
        }
        self.send_input(&mut context.controls);
    }

    pub(super) fn draw(&self, theme: Theme, scene: &mut Scene) {
        if self.layout_key.is_none() {
            return;
        }
        let unit = self.layout.unit;
        scene.backdrop = Backdrop::gradient(theme.panel, theme.panel.mix(Colour::BLACK, 0.45));
        let hud = scene.hud.layer(LAYER);
        let face = theme.panel.mix(Colour::WHITE, 0.16);
        for (&TouchButton { action, area, is_round }, label) in self.shown_buttons() {
            let is_down = self.input.held.contains(action);
            let (fill, ink) =
                if is_down { (theme.accent, theme.panel) } else { (face, Colour::WHITE) };
            let rounding = if is_round { area.size().x / 2.0 } else { 12.0 * unit };
            hud.rect(area, fill.mix(Colour::WHITE, 0.08)).gradient(fill).rounding(rounding);
            if is_round {
                hud.rect(area, theme.accent.faded(0.8)).rounding(rounding).stroke(2.0 * unit);
            }
            let width = area.size().x - 8.0 * unit;
            let size = if is_round {
                ROUND_TEXT_SIZE.max(area.size().x / unit / 5.0)
            } else {
                SMALL_TEXT_SIZE
            };
            let text = hud.text(label, area.centre()).size(size * unit).colour(ink).bold(is_round);
            // Only a name of several words is wrapped, since a word that is broken is hard to read.
            if label.contains(' ') {
                text.wrap(width).align(TextAlign::Centre).line_height(1.05);
            }
            text.fit(width);
        }
        for (side, area) in self.shown_sticks() {
            let tilt = self.fingers.iter().find_map(|&(_, grip)| match grip {
                Grip::Stick(held, tilt) if held == side => Some(tilt),
                _ => None,
            });
            let radius = area.size().x / 2.0;
            hud.circle(area.centre(), radius, Colour::BLACK.faded(0.3));
            hud.circle(area.centre(), radius, theme.accent.faded(0.8)).stroke(2.0 * unit);
            let knob = area.centre() + tilt.unwrap_or_default() * radius * 0.5;
            let colour = if tilt.is_some() { theme.accent } else { face.mix(Colour::WHITE, 0.25) };
            hud.circle(knob, radius * 0.45, colour.mix(Colour::WHITE, 0.2)).gradient(colour);
        }
    }
}
