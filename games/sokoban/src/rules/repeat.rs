//! Hold to repeat. It is timed in ticks, here in the rules, so that a replay repeats alike.

use coinop::{Action, Input};
use serde::{Deserialize, Serialize};

use super::{REDO, REDO_PUSH, UNDO, UNDO_PUSH};

/// Ticks from a press to its first repeat: longer than any tap.
const DELAY_TICKS: u8 = 15;
/// Ticks between repeats.
pub(crate) const REPEAT_TICKS: u8 = 8;

const REPEATING: [Action; 8] =
    [Action::UP, Action::LEFT, Action::DOWN, Action::RIGHT, UNDO, REDO, UNDO_PUSH, REDO_PUSH];

/// The held action that was pressed last, and how long until it acts again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Repeat {
    /// A place in `REPEATING`.
    pub(super) action: Option<u8>,
    pub(super) ticks_left: u8,
}

impl Repeat {
    /// Advances by a tick, and gives the action that repeats in it.
    pub(super) fn tick(&mut self, input: Input) -> Option<Action> {
        let find = |test: fn(Input, Action) -> bool| {
            REPEATING.iter().rposition(|&action| test(input, action)).map(|place| place as u8)
        };
        let pressed = find(Input::is_pressed);
        let current = self.action.map(|place| REPEATING[usize::from(place)]);
        if pressed.is_some() || !current.is_some_and(|action| input.is_held(action)) {
            // A key that is still down takes over from one that was let go.
            *self = Self { action: pressed.or(find(Input::is_held)), ticks_left: DELAY_TICKS };
            return None;
        }
        self.ticks_left -= 1;
        if self.ticks_left > 0 {
            return None;
        }
        self.ticks_left = REPEAT_TICKS;
        current
    }
}
