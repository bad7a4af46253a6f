//! A game's bindings with the player's changes applied, and their names for prompts and menus.

use std::collections::BTreeMap;

use coinop_core::{Action, Actions};
use coinop_scene::{Button, Control};

use super::binding::Binding;
use super::shared_keyboard::split_buttons;

/// The settings store the second player's keys under the action's name with this suffix.
const SECOND_PLAYER_SUFFIX: &str = "_2";

/// The stick's directions, in the order of [`Action::DIRECTIONS`].
const STICK_DIRECTIONS: [Button; 4] =
    [Button::PadStickUp, Button::PadStickLeft, Button::PadStickDown, Button::PadStickRight];

/// The kind of device that prompts are worded for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputDevice {
    /// Keys and a mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Pad,
    /// A touch screen.
    Touch,
}

/// Whether any of these actions is a direction.
pub fn reads_directions(actions: Actions) -> bool {
    Action::DIRECTIONS.into_iter().any(|direction| actions.contains(direction))
}

/// The buttons that a player has chosen in place of a game's own, keyed by [`BindingRow::name`].
pub type CustomButtons = BTreeMap<String, Vec<Button>>;

/// The buttons for every action of one game.
#[derive(Clone, Debug, Default)]
pub struct BindingTable {
    entries: Vec<Entry>,
    /// The label of each key in the current keyboard layout.
    pub key_labels: BTreeMap<Button, String>,
}

#[derive(Clone, Debug)]
struct Entry {
    action: Action,
    buttons: Vec<Button>,
    /// Each player's keys, when two share the keyboard.
    split_keys: Option<[Vec<Button>; 2]>,
}

impl Entry {
    /// A direction is on the stick, and a tap on the game is a click.
    fn has_touch_button(&self) -> bool {
        !Action::DIRECTIONS.contains(&self.action) && self.buttons != [Button::MouseLeft]
    }

    /// Adds another binding of the same action.
    fn extend(&mut self, buttons: &[Button], split_keys: Option<[Vec<Button>; 2]>) {
        self.buttons.extend(buttons);
        if let Some(added) = split_keys {
            for (keys, added) in self.split_keys.get_or_insert_default().iter_mut().zip(added) {
                keys.extend(added);
            }
        }
    }
}

/// One row of the Controls menu.
pub struct BindingRow {
    /// The row's key in `settings.toml`.
    pub name: String,
    /// The action, as the menu shows it.
    pub label: String,
    /// The buttons, as text for the menu.
    pub buttons: String,
    /// A button that the player has also given to another action.
    pub conflict: Option<String>,
}

/// One action's buttons for the first player or the second.
#[derive(Clone, Copy)]
struct PlayerButtons<'a> {
    action: Action,
    is_second_player: bool,
    buttons: &'a [Button],
}

impl PlayerButtons<'_> {
    fn name(self) -> String {
        let suffix = if self.is_second_player { SECOND_PLAYER_SUFFIX } else { "" };
        self.action.name().to_lowercase() + suffix
    }

    fn is_same_row(self, other: PlayerButtons<'_>) -> bool {
        self.action == other.action && self.is_second_player == other.is_second_player
    }
}

/// The name of an action in menus and prompts: `undo_push` becomes `Undo push`.
pub fn action_label(action: Action) -> String {
    capitalised(&action.name().replace(['_', '-'], " "))
}

/// The text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl BindingTable {
    /// Replaces the table's contents with a game's bindings and the player's changes.
    pub(crate) fn load<'a>(
        &mut self,
        bindings: impl Iterator<Item = &'a Binding>,
        max_players: u8,
        rules_actions: Actions,
        custom: &CustomButtons,
    ) {
        self.entries.clear();
        let mut used = Vec::new();
        for binding in bindings {
            used.extend(binding.all_buttons());
            let Binding { action, buttons, split_keys } = *binding;
            let split_keys = split_keys.filter(|_| max_players > 1).map(|keys| keys.map(Vec::from));
            match self.entries.iter_mut().find(|entry| entry.action == action) {
                Some(entry) => entry.extend(buttons, split_keys),
                None => self.entries.push(Entry { action, buttons: buttons.into(), split_keys }),
            }
        }
        for entry in &mut self.entries {
            if max_players > 1 && rules_actions.contains(entry.action) {
                entry.split_keys.get_or_insert_with(|| split_buttons(&entry.buttons, &mut used));
            }
            let name = entry.action.name().to_lowercase();
            let custom_by_player = [custom.get(&name), custom.get(&(name + SECOND_PLAYER_SUFFIX))];
            if let Some(buttons) = custom_by_player[0] {
                entry.buttons.clone_from(buttons);
            }
            for (keys, custom) in entry.split_keys.iter_mut().flatten().zip(custom_by_player) {
                if let Some(buttons) = custom {
                    keys.clone_from(buttons);
                }
            }
        }
    }

    /// The actions that a button triggers. `player` is given when two share the keyboard.
    pub fn actions(&self, button: Button, player: Option<usize>) -> impl Iterator<Item = Action> {
        let has_button = move |entry: &&Entry| match (&entry.split_keys, player) {
            (Some(split_keys), Some(player)) => {
                split_keys.get(player).is_some_and(|keys| keys.contains(&button))
            }
            _ => player.unwrap_or(0) == 0 && entry.buttons.contains(&button),
        };
        self.entries.iter().filter(has_button).map(|entry| entry.action)
    }

    /// A button's name in the current keyboard layout.
    pub fn label(&self, button: Button) -> &str {
        self.key_labels.get(&button).map_or(button.label(), String::as_str)
    }

    /// The button names for on-screen prompts. `rules_actions` are the actions that the rules read.
    pub fn prompt_names(
        &self,
        device: InputDevice,
        players: usize,
        rules_actions: Actions,
        has_aim_stick: bool,
    ) -> Vec<(Control, String)> {
        let all_directions = self.direction_keys(Action::DIRECTIONS.into_iter().collect());
        let directions = Some(self.direction_keys(rules_actions)).filter(|keys| !keys.is_empty());
        let directions = directions.as_deref().unwrap_or(&all_directions);
        let touch_stick = if reads_directions(rules_actions) { "Stick" } else { "" };
        let mut names = Vec::new();
        for (control, keyboard, pad, touch) in [
            (Control::Directions, directions, "Stick", touch_stick),
            (Control::Navigate, &all_directions, "Stick", ""),
            (Control::Pause, Button::Escape.label(), Button::PadStart.label(), "Pause"),
            (Control::Confirm, Button::Enter.label(), Button::PadSouth.label(), "Tap"),
            (Control::Look, "Drag", "Right stick", "Drag"),
            (
                Control::Aim,
                "Mouse",
                "Right stick",
                if has_aim_stick { "Right stick" } else { "Drag" },
            ),
        ] {
            let name = match device {
                InputDevice::Keyboard => keyboard,
                InputDevice::Pad => pad,
                InputDevice::Touch => touch,
            };
            names.extend((!name.is_empty()).then(|| (control, name.to_owned())));
        }
        for entry in &self.entries {
            let name = match (device, &entry.split_keys) {
                (InputDevice::Touch, _) if entry.has_touch_button() => {
                    Some(action_label(entry.action))
                }
                (InputDevice::Touch, _) => {
                    match Action::DIRECTIONS.iter().position(|&other| other == entry.action) {
                        Some(index) => reads_directions(rules_actions)
                            .then(|| STICK_DIRECTIONS[index].label().into()),
                        None => Some("Tap".into()),
                    }
                }
                (InputDevice::Keyboard, Some(split_keys)) if players > 1 => {
                    let first_keys = split_keys.iter().filter_map(|keys| keys.first());
                    Some(first_keys.map(|&key| self.label(key)).collect::<Vec<_>>().join(" / "))
                }
                _ => {
                    let uses_pad = device == InputDevice::Pad;
                    let first = entry.buttons.iter().find(|button| button.is_pad() == uses_pad);
                    first.map(|&button| self.label(button).to_owned())
                }
            };
            names.extend(name.map(|name| (Control::Action(entry.action), name)));
        }
        names
    }

    /// Each action that needs a button on a touch screen, with its buttons on other devices.
    pub fn touch_actions(&self) -> impl Iterator<Item = (Action, &[Button])> {
        let entries = self.entries.iter().filter(|entry| entry.has_touch_button());
        entries.map(|entry| (entry.action, &*entry.buttons))
    }

    /// The keys for some of the directions, such as `AD / ←→`. `entries` starts with the four directions.
    fn direction_keys(&self, directions: Actions) -> String {
        let arrows = [Button::Up, Button::Left, Button::Down, Button::Right];
        let mut keys = String::new();
        let mut arrow_keys = String::new();
        let mut has_arrows = true;
        for (entry, arrow) in self.entries.iter().zip(arrows) {
            if directions.contains(entry.action) {
                let first_key = entry.buttons.iter().find(|button| button.is_key());
                keys.extend(first_key.map(|&key| self.label(key)));
                arrow_keys += arrow.label();
                has_arrows &= entry.buttons.iter().skip(1).any(|&button| button == arrow);
            }
        }
        if has_arrows && !keys.is_empty() { format!("{keys} / {arrow_keys}") } else { keys }
    }

    /// The rows of the Controls menu for the actions that are used. `defaults` is the table without
    /// the player's changes.
    pub fn menu_rows(&self, defaults: &Self, is_used: impl Fn(Action) -> bool) -> Vec<BindingRow> {
        let rows: Vec<_> = self.rows().filter(|row| is_used(row.action)).collect();
        let is_default = |row: PlayerButtons<'_>, button: &Button| {
            defaults.rows().any(|other| other.is_same_row(row) && other.buttons.contains(button))
        };
        let label = |&button: &Button| {
            if button.is_pad() && button < Button::PadUp {
                format!("Pad: {}", button.label())
            } else {
                self.label(button).to_owned()
            }
        };
        let describe = |&row: &PlayerButtons<'_>| {
            // A game may itself give one key two meanings, as when up also jumps.
            let conflicts = |button: &&Button| {
                rows.iter().any(|&other| {
                    !other.is_same_row(row)
                        && other.buttons.contains(button)
                        && !(is_default(row, button) && is_default(other, button))
                })
            };
            let player = if row.is_second_player { " · Player 2" } else { "" };
            BindingRow {
                name: row.name(),
                label: action_label(row.action) + player,
                buttons: row.buttons.iter().map(label).collect::<Vec<_>>().join(" · "),
                conflict: row.buttons.iter().find(conflicts).map(label),
            }
        };
        rows.iter().map(describe).collect()
    }

    /// The buttons of the row called `name`, after `button` replaces the others on the same device.
    pub fn buttons_after_rebinding(&self, name: &str, button: Button) -> Vec<Button> {
        let device = |button: Button| (button.is_pad(), button.is_key());
        let old = self.rows().find(|row| row.name() == name).map_or(&[][..], |row| row.buttons);
        let kept = old.iter().copied().filter(|&old| device(old) != device(button));
        [button].into_iter().chain(kept).collect()
    }

    fn rows(&self) -> impl Iterator<Item = PlayerButtons<'_>> {
        let player_one = self.entries.iter().map(|entry| {
            let buttons = &entry.buttons;
            PlayerButtons { action: entry.action, is_second_player: false, buttons }
        });
        let player_two = self.entries.iter().filter_map(|entry| {
            let buttons = &entry.split_keys.as_ref()?[1];
            Some(PlayerButtons { action: entry.action, is_second_player: true, buttons })
        });
        player_one.chain(player_two)
    }
}
