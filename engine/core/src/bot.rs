//! The trait for bots, which play a game in place of a person.

use std::error::Error;

use crate::{Game, Input, Sim};

/// Plays as one player, using only the inputs that a person has.
///
/// A bot may store a plan, and may try out moves on clones of the [`Sim`]. Neither is game state.
pub trait Bot<G: Game> {
    /// Plans ahead, simulating about `budget` ticks, and returns whether the bot is ready to play.
    ///
    /// The engine calls this until it returns true, so a long search needs no thread.
    fn think(&mut self, _sim: &Sim<G>, _player: usize, _budget: u32) -> bool {
        true
    }

    /// The input for the next tick, or `None` to give up, which ends the run.
    fn input(&mut self, sim: &Sim<G>, player: usize) -> Option<Input>;

    /// The reason why the bot gave up, as a message for the level's designer.
    #[doc(alias = "give_up_reason")]
    fn excuse(&self, _sim: &Sim<G>) -> Option<String> {
        None
    }

    /// Why the bot cannot go on, for a bot that can fail; see [`Game::error`].
    fn error(&self) -> Option<&(dyn Error + 'static)> {
        None
    }
}
