//! Tracks which buttons are down on every device, and maps them to each player's [`Input`].

use std::collections::BTreeSet;

use coinop_core::{Action, Actions, Input, MAX_PLAYERS, REWIND, quantise_stick};
use coinop_runtime::{BindingRow, BindingTable, CustomButtons, GameDef, InputDevice};
use coinop_scene::backend::Viewport;
use coinop_scene::{Button, Control, Devices, Screen};
use glam::Vec2;

use super::pads::{Pads, stick_buttons};
use super::press_queue::PressQueue;
use super::{DeviceEvent, StickSide, TouchInput};
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DeviceButton {
    pub(crate) button: Button,
    /// The pad's slot, or `None` for the keyboard and mouse.
    slot: Option<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Controls {
    pub(crate) bindings: BindingTable,
    /// The touch controls use these, since rebinding a key must not move a button.
    pub(crate) default_bindings: BindingTable,
    /// The actions that the simulation reads. The others, such as camera controls, reach only the view.
    rules_actions: Actions,
    reads_stick: bool,
    reads_aim_stick: bool,
    pub(crate) local_players: usize,

    down: BTreeSet<DeviceButton>,
    /// The buttons that are down but were used by a menu, so the game does not see them.
    consumed: BTreeSet<DeviceButton>,
    is_command_down: bool,
    /// Whether the left stick is moving between widgets, so that the game does not see it.
    pub(crate) is_stick_captured: bool,
    press_queues: [PressQueue; MAX_PLAYERS],
    pads: Pads,
    touch: TouchInput,
    /// The presses and pointer movement since the last frame, in device pixels.
    accumulated: Devices,

    /// The device of the last press, whose buttons the prompts name.
    device: InputDevice,
    prompts_are_current: bool,
}

impl Controls {
    pub(crate) fn load_bindings(&mut self, game: &GameDef, players: usize, settings: &Settings) {
        game.load_bindings(&mut self.bindings, &settings.custom_buttons(game.id));
        game.load_bindings(&mut self.default_bindings, &CustomButtons::new());
        self.rules_actions = game.actions.iter().copied().collect();
        self.reads_stick = game.reads_stick;
        self.reads_aim_stick = game.reads_aim_stick;
        self.local_players = players;
        self.prompts_are_current = false;
    }

    /// Drops the queued presses that no tick has read yet.
    pub(crate) fn clear_presses(&mut self) {
        self.press_queues = Default::default();
    }

    /// Updates the device state from an event, and returns the buttons that it newly presses.
    pub(crate) fn handle_event(&mut self, event: DeviceEvent) -> Vec<DeviceButton> {
        let mut changes = Vec::new();
        let mut change = |button, slot, down| changes.push((DeviceButton { button, slot }, down));
        match event {
            DeviceEvent::Button { button, down } => change(button, None, down),
            DeviceEvent::PadButton { pad, button, down } => {
                change(button, Some(self.pads.slot(pad)), down);
            }
            DeviceEvent::PadStick { pad, side, position } => {
                let slot = self.pads.slot(pad);
                self.pads.move_stick(slot, side, position);
                for (button, down) in stick_buttons(position).filter(|_| side == StickSide::Left) {
                    change(button, Some(slot), down);
                }
            }
            DeviceEvent::PadConnected(pad) => _ = self.pads.slot(pad),
            DeviceEvent::PadDisconnected(pad) => {
                self.pads.unplug(pad);
                self.release_all();
            }
            DeviceEvent::FocusLost => self.release_all(),
            DeviceEvent::CommandKey(down) => {
                // Browsers on macOS report no release for a key that is let go while Command is down.
                if self.is_command_down && !down {
                    self.down.retain(|press| !press.button.is_key());
                    self.consumed.retain(|press| !press.button.is_key());
                }
                self.is_command_down = down;
            }
            DeviceEvent::Pointer(position) => self.move_pointer(position),
            DeviceEvent::Wheel(notches) => self.accumulated.wheel += notches,
            DeviceEvent::KeyLabel(button, label) => {
                let old_label = self.bindings.key_labels.insert(button, label.clone());
                self.prompts_are_current &= old_label == Some(label);
            }
            _ => {}
        }
        let mut new_presses = Vec::new();
        for (press, down) in changes {
            if self.set_button(press, down) {
                new_presses.push(press);
            }
        }
        new_presses
    }

    /// Queues a press for the rules and the view.
    pub(crate) fn send_to_game(&mut self, press: DeviceButton) {
        for player in 0..self.local_players {
            let actions = self.actions(press, player);
            self.accumulated.pressed = self.accumulated.pressed | actions;
            self.press_queues[player].press(actions & self.rules_actions);
        }
    }

    /// Takes the state of the touch controls, and queues the actions that they have newly pressed.
    pub(crate) fn set_touch(&mut self, touch: TouchInput, pressed: Actions) {
        self.touch = touch;
        self.accumulated.pressed = self.accumulated.pressed | pressed;
        self.press_queues[self.touch_player()].press(pressed & self.rules_actions);
    }

    /// A finger belongs to the same player as the mouse.
    fn touch_player(&self) -> usize {
        self.local_players.saturating_sub(1)
    }

    fn stick(&self, side: StickSide, player: usize, players: usize) -> Vec2 {
        let touch =
            if player + 1 == players { self.touch.sticks[side as usize] } else { Vec2::ZERO };
        (self.pads.stick(side, player, players) + touch).clamp_length_max(1.0)
    }

    /// Hides a press from the game, so that the key that closes a menu does not also jump.
    pub(crate) fn consume(&mut self, press: DeviceButton) {
        self.consumed.insert(press);
    }

    /// Hides every button that is down from the game, until it is pressed again.
    pub(crate) fn consume_all(&mut self) {
        self.consumed.clone_from(&self.down);
    }

    /// Hides the buttons that are already down and that `is_captured` picks.
    pub(crate) fn consume_where(&mut self, is_captured: impl Fn(Button) -> bool) {
        self.consumed.extend(self.down.iter().filter(|press| is_captured(press.button)));
    }

    /// Whether `text` comes from a key that the game is holding, which the system is repeating.
    pub(crate) fn is_repeat_of_game_key(&self, text: &str) -> bool {
        let name = if text == " " { Button::Space.label() } else { text };
        let mut keys = self.down.difference(&self.consumed).filter(|press| press.button.is_key());
        keys.any(|press| self.bindings.label(press.button).eq_ignore_ascii_case(name))
    }

    /// The local player that a button belongs to. At a shared keyboard, Space is on the first
    /// player's side, and Enter and the mouse are on the last player's.
    pub(crate) fn player_of(&self, press: DeviceButton) -> usize {
        let players = self.local_players.max(1);
        match press.slot {
            Some(slot) => self.pads.player(slot, players),
            None if press.button.is_key() => {
                let is_bound = |&player: &usize| !self.actions(press, player).is_empty();
                (0..players).find(is_bound).unwrap_or(if press.button == Button::Space {
                    0
                } else {
                    players - 1
                })
            }
            None => players - 1,
        }
    }

    pub(crate) fn take_input(&mut self, player: usize) -> Input {
        let down = self.held(player) & self.rules_actions;
        let mut input = self.press_queues[player].take(down);
        let stick = |side| quantise_stick(self.stick(side, player, self.local_players));
        if self.reads_stick && !self.is_stick_captured {
            input.stick = stick(StickSide::Left);
        }
        if self.reads_aim_stick {
            input.aim_stick = stick(StickSide::Right);
        }
        input
    }

    /// Returns the device state that the view reads in this frame, and clears the accumulated input.
    pub(crate) fn take_devices(&mut self, viewport: Viewport) -> Devices {
        let mut devices = std::mem::take(&mut self.accumulated);
        self.accumulated.pointer = devices.pointer;
        devices.pointer = self.pointer(viewport.window).map(|pointer| viewport.to_game(pointer));
        devices.pointer_motion /= viewport.screen.scale();
        devices.drag /= viewport.screen.scale();
        devices.look = self.stick(StickSide::Right, 0, 1);
        devices.held =
            (0..self.local_players).fold(devices.pressed, |all, player| all | self.held(player));
        devices
    }

    /// Where the pointer is, in the window's HUD units.
    pub(crate) fn pointer(&self, screen: Screen) -> Option<Vec2> {
        self.accumulated.pointer.map(|pixel| pixel / screen.scale())
    }

    pub(crate) fn is_down(&self, press: DeviceButton) -> bool {
        self.down.contains(&press)
    }

    pub(crate) fn is_clicking(&self) -> bool {
        self.is_down(DeviceButton { button: Button::MouseLeft, slot: None })
    }

    /// Whether either modifier key is down. A key that is bound to an action counts only in menus.
    pub(crate) fn holds_modifier(&self, keys: [Button; 2], in_menu: bool) -> bool {
        keys.into_iter().any(|button| {
            self.is_down(DeviceButton { button, slot: None }) && (in_menu || !self.is_bound(button))
        })
    }

    /// Whether a button triggers an action, for one player alone or either of two.
    pub(crate) fn is_bound(&self, button: Button) -> bool {
        let second_player = (self.local_players > 1).then_some(Some(1));
        let mut players = [None].into_iter().chain(second_player);
        players.any(|player| self.bindings.actions(button, player).next().is_some())
    }

    pub(crate) fn is_rewind(&self, button: Button) -> bool {
        self.bindings.actions(button, None).any(|action| action == REWIND)
    }

    pub(crate) fn holds_ctrl_or_command(&self, in_menu: bool) -> bool {
        self.is_command_down || self.holds_modifier([Button::CtrlLeft, Button::CtrlRight], in_menu)
    }

    pub(crate) fn binding_rows(&self) -> Vec<BindingRow> {
        self.bindings.menu_rows(&self.default_bindings, |action| {
            self.rules_actions.contains(action) || !Action::DIRECTIONS.contains(&action)
        })
    }

    /// The button names that prompts show, if they have changed since they were last taken.
    pub(crate) fn take_prompt_names(&mut self) -> Option<Vec<(Control, String)>> {
        let is_stale = !std::mem::replace(&mut self.prompts_are_current, true);
        let Self { device, local_players, rules_actions, reads_aim_stick, .. } = *self;
        let bindings = if self.uses_touch() { &self.default_bindings } else { &self.bindings };
        is_stale
            .then(|| bindings.prompt_names(device, local_players, rules_actions, reads_aim_stick))
    }

    /// Returns whether this is a new press, as opposed to a release or a key repeating.
    fn set_button(&mut self, press: DeviceButton, down: bool) -> bool {
        if !down {
            self.down.remove(&press);
            self.consumed.remove(&press);
            return false;
        }
        // A click may be a finger's, so the event router decides whether it ends the use of touch.
        if press.slot.is_some() {
            self.set_device(InputDevice::Pad);
        } else if press.button.is_key() || !self.uses_touch() {
            self.set_device(InputDevice::Keyboard);
        }
        self.down.insert(press)
    }

    pub(crate) fn device(&self) -> InputDevice {
        self.device
    }

    pub(crate) fn uses_touch(&self) -> bool {
        self.device == InputDevice::Touch
    }

    pub(crate) fn set_device(&mut self, device: InputDevice) {
        self.prompts_are_current &= self.device == device;
        self.device = device;
    }

    fn release_all(&mut self) {
        self.down.clear();
        self.consumed.clear();
        self.is_command_down = false;
        self.pads.centre_sticks();
        self.touch = TouchInput::default();
    }

    fn move_pointer(&mut self, position: Option<Vec2>) {
        if let (Some(from), Some(to)) = (self.accumulated.pointer, position) {
            self.accumulated.pointer_motion += to - from;
            let is_mouse = |press: &DeviceButton| !press.button.is_key() && !press.button.is_pad();
            if self.down.difference(&self.consumed).any(is_mouse) {
                self.accumulated.drag += to - from;
            }
        }
        self.accumulated.pointer = position;
    }

    fn held(&self, player: usize) -> Actions {
        let unconsumed = self.down.difference(&self.consumed);
        let touched = if player == self.touch_player() { self.touch.held } else { Actions::NONE };
        unconsumed.fold(touched, |held, &press| held | self.actions(press, player))
    }

    fn actions(&self, press: DeviceButton, player: usize) -> Actions {
        let players = self.local_players;
        if press.slot.is_some_and(|slot| self.pads.player(slot, players) != player) {
            return Actions::NONE;
        }
        let shares_keyboard = press.slot.is_none() && players > 1;
        self.bindings.actions(press.button, shares_keyboard.then_some(player)).collect()
    }
}
