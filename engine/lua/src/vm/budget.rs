//! Limits the instructions, time and memory of one call into a script.

use std::cell::Cell;
use std::time::Duration;

use lua_vm::debug::set_hook;
use lua_vm::state::{LuaState, SANDBOX_TRIP_INSTRUCTIONS, SANDBOX_TRIP_MEMORY};
use web_time::Instant;

use super::{Lua, LuaResult, fail};

/// A Rust function charges its work as instructions too, so this limit is the same everywhere.
pub(crate) const MAX_INSTRUCTIONS: u64 = 40_000_000;
/// No single instruction or string function can take long, because strings are this short.
pub(crate) const MAX_STRING_BYTES: usize = 1 << 20;
pub(crate) const TOO_LONG: &str = "the script ran for too long";
const MAX_MEMORY_BYTES: usize = 256 << 20;
/// This catches a loop of slow instructions, such as one that copies long strings.
const MAX_TIME: Duration = Duration::from_millis(1000);
/// A longer gap between two looks at the clock means that the process was suspended.
const MAX_GAP: Duration = Duration::from_millis(800);
const INSTRUCTIONS_PER_CHECK: u64 = 200;
const COUNT_HOOK_MASK: i32 = 1 << 3;

/// The time that the current call has taken.
#[derive(Default)]
pub(crate) struct Clock {
    last_look: Cell<Option<Instant>>,
    spent: Cell<Duration>,
    charged_since_look: Cell<u64>,
}

impl Clock {
    /// Uses up the instructions once the time is up, since scripts cannot catch that error.
    fn look(&self, state: &LuaState) {
        let now = Instant::now();
        let gap = self.last_look.replace(Some(now)).map_or(Duration::ZERO, |last| now - last);
        self.spent.set(self.spent.get() + gap.min(MAX_GAP));
        self.charged_since_look.set(0);
        if self.spent.get() > MAX_TIME {
            state.global().sandbox.instr_remaining.set(0);
        }
    }

    /// Leaves out the time since the last look, which the engine spent and not the script.
    pub(crate) fn skip(&self) {
        self.last_look.set(None);
    }
}

impl Lua<'_> {
    pub(super) fn install_clock(&mut self) {
        let host = self.host.clone();
        let hook = Box::new(move |state: &mut LuaState, _: &_| host.clock.look(state));
        set_hook(self.state, Some(hook), COUNT_HOOK_MASK, INSTRUCTIONS_PER_CHECK as i32);
    }

    /// Starts a call that may run for this many instructions. Under the usual limit they are
    /// counted in batches, and under a lower one exactly.
    pub(crate) fn start_budget(&mut self, instructions: u64) {
        let interval = if instructions < MAX_INSTRUCTIONS { 1 } else { INSTRUCTIONS_PER_CHECK };
        self.state.install_sandbox_limits(
            interval as i32,
            Some(instructions),
            Some(MAX_MEMORY_BYTES),
        );
        self.state.sandbox_reset();
        self.host.clock.skip();
        self.host.clock.spent.take();
        self.host.traceback.take();
        self.host.entry_point.take();
    }

    /// Counts a Rust function's work as instructions.
    pub(crate) fn charge(&mut self, instructions: usize) -> LuaResult<()> {
        let clock = &self.host.clock;
        let instructions = instructions as u64;
        clock.charged_since_look.update(|charged| charged.saturating_add(instructions));
        if clock.charged_since_look.get() >= 10 * INSTRUCTIONS_PER_CHECK {
            clock.look(self.state);
        }
        self.state.sandbox_charge(instructions).map_or(Ok(()), Err)
    }

    /// Fails if the time is up. Call it after work whose cost is not known.
    pub(crate) fn check_clock(&mut self) -> LuaResult<()> {
        self.host.clock.look(self.state);
        self.charge(0)
    }

    /// Runs `work`, in which each instruction counts `weight` times.
    pub(crate) fn weighted<T>(&mut self, weight: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.state.sandbox_instr_remaining();
        let allowed = (before / weight as u64).max(1);
        self.state.global().sandbox.instr_remaining.set(allowed);
        let result = work(self);
        let used = allowed - self.state.sandbox_instr_remaining();
        self.state
            .global()
            .sandbox
            .instr_remaining
            .set(before.saturating_sub(used * weight as u64));
        result
    }

    /// Refuses a string that is about to be made, if it would be too long.
    pub(crate) fn check_string_length(&mut self, bytes: u64) -> LuaResult<()> {
        if bytes > MAX_STRING_BYTES as u64 {
            return Err(fail(format!("a string is limited to {} MiB", MAX_STRING_BYTES >> 20)));
        }
        self.charge(bytes as usize / 8)
    }

    /// The message for the limit that the last call ran into, if it ran into one.
    pub(crate) fn exceeded_limit(&self) -> Option<String> {
        match self.state.sandbox_tripped_code() {
            SANDBOX_TRIP_INSTRUCTIONS => {
                Some(format!("{TOO_LONG}; look for an endless loop, or spread the work over ticks"))
            }
            SANDBOX_TRIP_MEMORY => Some(format!(
                "the script ran out of memory, which is limited to {} MiB",
                MAX_MEMORY_BYTES >> 20
            )),
            _ => None,
        }
    }
}
