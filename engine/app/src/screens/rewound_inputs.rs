//! Keeps the inputs that a rewind undid, so that an edited script can be tried on the same ones.

use std::collections::VecDeque;

use coinop_core::{Input, MAX_PLAYERS};
use coinop_runtime::Run;

/// The inputs are kept until a player presses a button, however long the maker takes over a fix.
#[derive(Default)]
pub(crate) struct RewoundInputs {
    first_tick: u32,
    inputs: VecDeque<[Input; MAX_PLAYERS]>,
    is_repeating: bool,
}

impl RewoundInputs {
    /// Keeps the inputs from `tick` on. Call it before the run seeks there.
    pub(crate) fn keep_from(&mut self, tick: u32, run: &dyn Run) {
        if self.inputs.is_empty() || tick >= self.first_tick + self.inputs.len() as u32 {
            self.inputs.clear();
            self.first_tick = run.status().ticks;
        }
        let played = tick.saturating_sub(self.first_tick) as usize;
        self.inputs.drain(..played.min(self.inputs.len()));
        for inputs in run.inputs_in(tick..self.first_tick).into_iter().rev() {
            self.inputs.push_front(inputs);
        }
        self.first_tick = tick;
        self.is_repeating = false;
    }

    /// Makes the kept inputs replace the players'. Returns the tick that the run must seek to, and
    /// how many ticks will be repeated.
    pub(crate) fn repeat(&mut self) -> Option<(u32, usize)> {
        self.is_repeating = !self.inputs.is_empty();
        self.is_repeating.then_some((self.first_tick, self.inputs.len()))
    }

    /// Looks at the players' inputs for `tick`, and replaces them if the kept ones are repeating.
    pub(super) fn apply(&mut self, tick: u32, inputs: &mut [Input]) {
        if inputs.iter().any(|input| !input.pressed.is_empty()) {
            self.inputs.clear();
        }
        let kept = self.inputs.get(tick.wrapping_sub(self.first_tick) as usize);
        if let Some(kept) = kept.filter(|_| self.is_repeating) {
            inputs.copy_from_slice(&kept[..inputs.len()]);
        }
        // A single tick is one that failed, and no later edit should return to it.
        if self.is_repeating && self.inputs.len() == 1 {
            self.inputs.clear();
        }
    }
}
