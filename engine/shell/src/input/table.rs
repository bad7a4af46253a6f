//! A game's bindings as they stand, with the player's own changes.

use std::collections::BTreeMap;

use coinop_core::{Action, Actions};
use coinop_scene::{Button, Control};

use super::Binding;
use crate::Cabinet;
use crate::settings::Settings;

/// Held to run the game backwards. The shell takes the last number for it.
pub(crate) const REWIND: Action = Action::REWIND;
const REWIND_BINDING: Binding =
    Binding::new(REWIND, &[Button::Backspace, Button::PadLeftTrigger, Button::MouseMiddle]);
/// Added to an action's name for the second player's keys.
const SECOND: &str = "_2";

#[derive(Clone, Debug)]
struct Bound {
    action: Action,
    buttons: Vec<Button>,
    /// Each player's keys, when two share the keyboard.
    halves: Option<[Vec<Button>; 2]>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    bound: Vec<Bound>,
    /// What the keyboard's layout prints on its keys.
    pub(super) labels: BTreeMap<Button, String>,
}

/// One row of the page of controls.
pub(crate) struct Rebindable {
    /// Its key in the settings.
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) buttons: String,
    /// A button that the player has given to another action too.
    pub(crate) conflict: Option<String>,
}

/// The control that shows an action in a prompt, and what to call it.
pub(crate) fn control_of(action: Action) -> (Control, String) {
    match Action::DIRECTIONS.contains(&action) {
        true => (Control::Directions, "Move".into()),
        false => (Control::Action(action), label_of(action)),
    }
}

fn label_of(action: Action) -> String {
    let mut letters =
        action.name().chars().map(|letter| if matches!(letter, '_' | '-') { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Table {
    pub(super) fn fill(&mut self, cabinet: &Cabinet, settings: &Settings) {
        self.bound.clear();
        for binding in cabinet.bindings.iter().chain([&REWIND_BINDING]) {
            let halves = binding
                .shared
                .filter(|_| cabinet.most_players > 1)
                .map(|halves| halves.map(Vec::from));
            match self.bound.iter_mut().find(|bound| bound.action == binding.action) {
                Some(bound) => bound.buttons.extend(binding.buttons),
                None => self.bound.push(Bound {
                    action: binding.action,
                    buttons: binding.buttons.into(),
                    halves,
                }),
            }
        }
        for bound in &mut self.bound {
            let own = |suffix| {
                settings.buttons.get(&(
                    cabinet.name.into(),
                    format!("{}{suffix}", bound.action.name().to_lowercase()),
                ))
            };
            let (first, second) = (own(""), own(SECOND));
            first.iter().for_each(|&buttons| bound.buttons.clone_from(buttons));
            for (half, own) in bound.halves.iter_mut().flatten().zip([first, second]) {
                own.iter().for_each(|&buttons| half.clone_from(buttons));
            }
        }
    }

    /// The actions that a button asks for. `half` is the player, when two share the keyboard.
    pub(super) fn actions(
        &self,
        button: Button,
        half: Option<usize>,
    ) -> impl Iterator<Item = Action> {
        let has = move |bound: &&Bound| match (&bound.halves, half) {
            (Some(halves), Some(player)) => {
                halves.get(player).is_some_and(|keys| keys.contains(&button))
            }
            _ => half.unwrap_or(0) == 0 && bound.buttons.contains(&button),
        };
        self.bound.iter().filter(has).map(|bound| bound.action)
    }

    pub(super) fn label(&self, button: Button) -> &str {
        self.labels.get(&button).map_or(button.label(), String::as_str)
    }

    /// The names for the keyboard and mouse, or for a pad.
    pub(super) fn names(
        &self,
        on_pad: bool,
        players: usize,
        read: Actions,
    ) -> Vec<(Control, String)> {
        let name = |bound: &Bound| match &bound.halves {
            Some(halves) if players > 1 && !on_pad => Some(
                halves
                    .iter()
                    .filter_map(|keys| keys.first())
                    .map(|&key| self.label(key))
                    .collect::<Vec<_>>()
                    .join(" / "),
            ),
            _ => bound
                .buttons
                .iter()
                .find(|button| button.is_pad() == on_pad)
                .map(|&button| self.label(button).to_owned()),
        };
        let keys = [read, Action::DIRECTIONS.into_iter().collect()].map(|ways| self.way_keys(ways));
        let [own, all] = [&keys[usize::from(keys[0].is_empty())], &keys[1]];
        let fixed = match on_pad {
            true => [
                "Stick",
                "Stick",
                Button::PadStart.label(),
                Button::PadSouth.label(),
                "Right stick",
            ],
            false => [own, all, Button::Escape.label(), Button::Enter.label(), "Drag"],
        };
        let fixed = [
            Control::Directions,
            Control::Navigate,
            Control::Pause,
            Control::Confirm,
            Control::Look,
        ]
        .into_iter()
        .zip(fixed.map(str::to_owned));
        fixed
            .chain(
                self.bound
                    .iter()
                    .filter_map(|bound| Some((Control::Action(bound.action), name(bound)?))),
            )
            .collect()
    }

    pub(super) fn pad_actions(&self) -> impl Iterator<Item = (Action, Button)> {
        let own = self.bound.iter().filter(|bound| !Action::DIRECTIONS.contains(&bound.action));
        own.filter_map(|bound| Some((bound.action, *bound.buttons.iter().find(|it| it.is_pad())?)))
    }

    /// Such as `AD / ←→`.
    fn way_keys(&self, wanted: Actions) -> String {
        let arrows = [Button::Up, Button::Left, Button::Down, Button::Right];
        let ways = || self.bound.iter().zip(arrows).filter(|(way, _)| wanted.contains(way.action));
        let firsts =
            ways().filter_map(|(way, _)| way.buttons.iter().find(|button| button.is_key()));
        let mut keys: String = firsts.map(|&key| self.label(key)).collect();
        let has_arrow =
            |(way, arrow): (&Bound, Button)| way.buttons.iter().skip(1).any(|&it| it == arrow);
        if !keys.is_empty() && ways().all(has_arrow) {
            keys.extend([" / "].into_iter().chain(ways().map(|(_, arrow)| arrow.label())));
        }
        keys
    }

    /// The rows that the game uses, given the table it came with.
    pub(super) fn rebindable(
        &self,
        usual: &Self,
        used: impl Fn(Action) -> bool,
    ) -> Vec<Rebindable> {
        let rows: Vec<_> = self.rows().filter(|row| used(row.0)).collect();
        let comes_with = |action, is_second, button: &Button| {
            usual.rows().any(|row| (row.0, row.1) == (action, is_second) && row.2.contains(button))
        };
        let describe = |&(action, is_second, buttons): &(Action, bool, &Vec<Button>)| {
            // A game may itself give one key two meanings, as when up also jumps.
            let clashes = |button: &&Button| {
                let others = rows.iter().filter(|other| {
                    (other.0, other.1) != (action, is_second) && other.2.contains(button)
                });
                others.into_iter().any(|other| {
                    !(comes_with(action, is_second, button) && comes_with(other.0, other.1, button))
                })
            };
            let label = |&button: &Button| {
                if button.is_pad() && button < Button::PadUp {
                    format!("Pad: {}", button.label())
                } else {
                    self.label(button).to_owned()
                }
            };
            Rebindable {
                name: action.name().to_lowercase() + if is_second { SECOND } else { "" },
                label: label_of(action) + if is_second { " · Player 2" } else { "" },
                buttons: buttons.iter().map(label).collect::<Vec<_>>().join(" · "),
                conflict: buttons.iter().find(clashes).map(label),
            }
        };
        rows.iter().map(describe).collect()
    }

    /// A row's buttons once `button` has replaced those on the same kind of device.
    pub(super) fn rebound(&self, name: &str, button: Button) -> Vec<Button> {
        let row = self
            .rows()
            .find(|row| row.0.name().to_lowercase() + if row.1 { SECOND } else { "" } == name);
        let kept = row
            .into_iter()
            .flat_map(|row| row.2)
            .filter(|old| (old.is_pad(), old.is_key()) != (button.is_pad(), button.is_key()));
        [button].into_iter().chain(kept.copied()).collect()
    }

    /// Each action with its buttons, and then those of the second player.
    fn rows(&self) -> impl Iterator<Item = (Action, bool, &Vec<Button>)> {
        let seconds = self
            .bound
            .iter()
            .filter_map(|bound| Some((bound.action, true, &bound.halves.as_ref()?[1])));
        self.bound.iter().map(|bound| (bound.action, false, &bound.buttons)).chain(seconds)
    }
}
