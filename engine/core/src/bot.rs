//! Programs that play.

use crate::{Game, Input, Sim};

/// Plays one player's part with nothing but a player's inputs.
///
/// A bot may remember a plan and may search over clones of the run. None of that is game state.
pub trait Bot<G: Game> {
    /// Works on a plan for about `budget` simulated ticks, and says whether it is ready to play.
    ///
    /// A long search resumes here call after call, so it needs no thread. The run waits for it.
    fn think(&mut self, _sim: &Sim<G>, _player: usize, _budget: u32) -> bool {
        true
    }

    /// The input for the next tick, or `None` to give up and end the run where it stands.
    fn input(&mut self, sim: &Sim<G>, player: usize) -> Option<Input>;

    /// Once it has given up, what it can tell a level's designer about why.
    fn excuse(&self, _sim: &Sim<G>) -> Option<String> {
        None
    }
}
