//! The engine's side of a [`Ui`]: it feeds in input, runs each pass, and takes out the results.

use std::collections::VecDeque;

use coinop_assets::Assets;
use coinop_core::math::Rect;
use coinop_core::{Input, MAX_PLAYERS};
use glam::Vec2;

use super::input::{Intent, Navigation, UiEvent};
use super::state::{Ui, UiSound};
use super::targets::Target;
use super::tree::{Kind, widget_id};
use crate::backend::Viewport;
use crate::{Button, Canvas, Request, Surroundings, ease};

/// A widget goes back to the value that it is given if the rules have not taken a decision by then.
const PENDING_SECONDS: f32 = 0.6;
const HIGHLIGHT_HALF_LIFE_SECONDS: f32 = 0.025;
/// Long enough for any animation to end.
const SETTLED_SECONDS: f32 = 1000.0;

/// Owns a [`Ui`], and has the methods that only the engine calls.
#[derive(Default)]
pub struct UiHost {
    ui: Ui,
    /// A pass returns one action, so later input waits here until the pass after it.
    queue: VecDeque<UiEvent>,
}

impl UiHost {
    /// The HUD layer of a view's widgets.
    pub const VIEW_LAYER: i8 = 90;

    /// Runs a view's pass. While its time stands still, windows and text appear with no animation.
    pub fn run_view(
        &mut self,
        frame: &Surroundings,
        assets: &Assets,
        declare: impl FnOnce(&mut Ui),
    ) {
        self.pass(frame, assets, frame.dt == 0.0, declare);
    }

    /// Runs a view's pass with no animation, so that a screenshot shows a window that has just opened.
    pub fn run_view_settled(
        &mut self,
        frame: &Surroundings,
        assets: &Assets,
        declare: impl FnOnce(&mut Ui),
    ) {
        self.pass(frame, assets, true, declare);
    }

    /// Runs a pass: `declare` declares the widgets, which are then laid out.
    pub fn run(&mut self, frame: &Surroundings, assets: &Assets, declare: impl FnOnce(&mut Ui)) {
        self.pass(frame, assets, false, declare);
    }

    fn pass(
        &mut self,
        frame: &Surroundings,
        assets: &Assets,
        is_still: bool,
        declare: impl FnOnce(&mut Ui),
    ) {
        self.begin(frame, is_still);
        let ui = &mut self.ui;
        declare(ui);
        let is_typing_done = ui.declare_keyboard();
        ui.action = None;
        if is_typing_done {
            ui.submit_text();
        }
        if !ui.tree.nodes.iter().any(|node| matches!(node.kind, Kind::Speech { .. })) {
            ui.speech = None;
        }
        ui.measure_windows(assets);
        ui.resolve_focus();
        ui.update_editing();
        if std::mem::take(&mut ui.must_reveal_focus) {
            ui.reveal_focus();
        }
        ui.update_scrolls();
        for window in ui.windows.iter_mut().filter(|_| is_still) {
            window.age = SETTLED_SECONDS;
        }
        ui.place_windows();
        ui.hovered_id = ui.hovered().map(|index| ui.tree.nodes[index].id);
        self.handle_queue();
    }

    fn begin(&mut self, frame: &Surroundings, is_still: bool) {
        let ui = &mut self.ui;
        let dt = frame.dt;
        ui.style = frame.theme.into();
        ui.viewport = frame.viewport.unwrap_or(Viewport::whole(frame.screen));
        ui.prompts = frame.prompts.clone();
        ui.is_watching = frame.is_watching;
        ui.reduce_flashing = frame.reduce_flashing;
        ui.dt = dt;
        ui.time += dt;
        ui.tree.clear();
        ui.requests.clear();
        ui.call_counts.clear();
        ui.default_root = None;
        for window in &mut ui.windows {
            window.age += dt;
        }
        if let Some((_, seconds)) = &mut ui.speech {
            *seconds += if is_still { SETTLED_SECONDS } else { dt };
        }
        // The wait starts once the decision has been sent in full.
        if let Some(pending) = ui.pending.as_mut().filter(|_| ui.outboxes[ui.player].is_empty()) {
            pending.seconds += dt;
        }
        ui.pending.take_if(|pending| pending.seconds > PENDING_SECONDS);
        let Rect { min, max } = &mut ui.highlight_offset;
        for corner in [min, max] {
            *corner = ease::follow(*corner, Vec2::ZERO, HIGHLIGHT_HALF_LIFE_SECONDS, dt);
        }
    }

    /// Draws the widgets of the last pass on a layer of the HUD.
    pub fn draw(&self, hud: &mut Canvas, layer: i8) {
        if !self.ui.tree.windows.is_empty() {
            self.ui.draw(hud.layer(layer));
        }
    }

    /// Whether the widgets belong on the window's HUD, because the game has a scene of its own.
    pub fn is_outside_game_scene(&self) -> bool {
        self.ui.viewport.is_separate()
    }

    /// Everything that can be pressed, including what is scrolled out of view.
    pub fn targets(&self) -> Vec<Target> {
        if self.ui.accepts_input() { self.ui.targets() } else { Vec::new() }
    }

    /// A number that changes when a window opens or closes.
    pub fn windows_id(&self) -> u64 {
        self.ui.windows.iter().fold(0, |id, window| widget_id((id, window.id)))
    }

    /// Applies an input, as soon as no action is waiting for a pass.
    pub fn handle(&mut self, event: UiEvent) {
        if self.ui.accepts_input() {
            self.queue.push_back(event);
            self.handle_queue();
        }
    }

    fn handle_queue(&mut self) {
        while self.ui.action.is_none()
            && let Some(event) = self.queue.pop_front()
        {
            self.ui.handle(event);
        }
    }

    /// Whether a widget has something to return in the next pass.
    pub fn has_action(&self) -> bool {
        self.ui.action.is_some()
    }

    /// Whether a press of this button belongs to the widgets, so that the game must not see it.
    pub fn uses(&self, button: Button, pointer: Option<Vec2>) -> bool {
        match button {
            Button::MouseLeft => self.covers(pointer),
            Button::MouseRight | Button::MouseMiddle if self.covers(pointer) => true,
            _ => self.ui.accepts_input() && self.ui.intent(button).is_some(),
        }
    }

    /// Whether holding this button repeats it.
    pub fn repeats(&self, button: Button) -> bool {
        matches!(
            self.ui.intent(button),
            Some(Intent::Navigate(Navigation::Move(_)) | Intent::Edit(_))
        )
    }

    /// Whether a click or the wheel at this point belongs to the widgets.
    pub fn covers(&self, pointer: Option<Vec2>) -> bool {
        self.ui.accepts_input() && pointer.is_some_and(|pointer| self.ui.covers(pointer))
    }

    /// Whether there is a widget or a close button at this point.
    pub fn has_widget_at(&self, pointer: Vec2) -> bool {
        let mut close_buttons =
            self.ui.tree.windows.iter().filter_map(|window| window.close_button());
        self.ui.widget_at(pointer).is_some() || close_buttons.any(|button| button.contains(pointer))
    }

    /// Whether a widget has the focus, and so has the direction and confirm buttons.
    pub fn has_focus(&self) -> bool {
        self.ui.accepts_input() && self.ui.focus.is_some()
    }

    /// The box of the text field that is being typed in, in HUD units.
    pub fn text_field(&self) -> Option<Rect> {
        let editing = self.ui.editing.as_ref().filter(|_| self.ui.accepts_input())?;
        Some(self.ui.tree.nodes[self.ui.tree.find(editing.id)?].text_box())
    }

    /// Opens the on-screen keyboard, if a text field has the focus.
    pub fn open_keyboard(&mut self) {
        self.ui.open_keyboard();
    }

    /// Whether a caret is blinking or a list is still moving.
    pub fn is_animating(&self) -> bool {
        self.ui.editing.is_some() || self.ui.scrolls.iter().any(|scroll| scroll.velocity != 0.0)
    }

    /// The text that is being typed.
    pub fn typed_text(&self) -> Option<&str> {
        self.ui.editing.as_ref().map(|editing| &*editing.editor.text)
    }

    /// Says whether something else has the input. Covering the widgets ends any press or drag.
    pub fn set_covered(&mut self, is_covered: bool) {
        self.ui.is_covered = is_covered;
        if is_covered {
            self.cancel_input();
        }
    }

    /// Drops the press and the input that are under way, as when the window loses the focus.
    pub fn cancel_input(&mut self) {
        self.ui.press = None;
        self.queue.clear();
    }

    /// Sets the player that messages are sent as.
    pub fn set_player(&mut self, player: usize) {
        self.ui.player = player.min(MAX_PLAYERS - 1);
    }

    /// Adds the next part of a player's messages to that player's input for a tick.
    pub fn attach_messages(&mut self, player: usize, input: &mut Input) {
        if let Some(outbox) = self.ui.outboxes.get_mut(player) {
            *input = outbox.attach(*input);
        }
    }

    /// Takes over the messages that another host has not yet sent.
    pub fn take_messages_from(&mut self, other: &mut Self) {
        self.ui.outboxes = std::mem::take(&mut other.ui.outboxes);
    }

    /// Drops the decisions that have not reached the rules, because the state has jumped.
    pub fn drop_decisions(&mut self) {
        self.ui.outboxes = Default::default();
        self.ui.pending = None;
        self.ui.action = None;
    }

    /// The sound that answers the latest input.
    pub fn take_sound(&mut self) -> Option<UiSound> {
        self.ui.sound.take()
    }

    /// The next request that the last pass made.
    pub fn take_request(&mut self) -> Option<Request> {
        self.ui.requests.pop_front()
    }
}
