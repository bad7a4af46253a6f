//! Letting a game's bot play a run.

use coinop_assets::Error;
use coinop_core::{Game, Input};

use super::typed_run::{TypedRun, displayed_sim, to_user_error};

/// How many simulated ticks a bot may search in one call when there is no window to keep responsive.
pub const HEADLESS_BOT_BUDGET: u32 = 50_000;

/// Whether the bots have inputs for the next tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BotStatus {
    /// Every bot has given an input.
    Ready,
    /// A search has used its budget, and goes on in the next call.
    Thinking,
    /// A bot has found no way to continue. The text is its reason, if it gave one.
    GaveUp(Option<String>),
}

/// The bots of a run. Using them marks the run as assisted, so that it ranks below a player's.
pub trait Bots {
    /// Makes a new bot for every player, and returns whether the game has a bot.
    fn start_bots(&mut self) -> bool;
    /// Lets each bot search for `budget` simulated ticks. If all are ready, fills `inputs`.
    fn poll_bots(&mut self, budget: u32, inputs: &mut Vec<Input>) -> BotStatus;

    /// The error of the first bot that has failed.
    fn bot_error(&self) -> Option<Error>;

    /// Like [`poll_bots`](Self::poll_bots), but blocks until the bots have finished searching.
    fn wait_for_bots(&mut self, inputs: &mut Vec<Input>) -> BotStatus {
        loop {
            match self.poll_bots(HEADLESS_BOT_BUDGET, inputs) {
                BotStatus::Thinking => {}
                status => return status,
            }
        }
    }
}

impl<G: Game> Bots for TypedRun<G> {
    fn start_bots(&mut self) -> bool {
        let Some(new_bot) = self.factories.new_bot else { return false };
        self.bots = (0..self.timeline.sim().setup().players).map(|_| new_bot()).collect();
        true
    }

    fn bot_error(&self) -> Option<Error> {
        self.bots.iter().find_map(|bot| bot.error()).map(to_user_error)
    }

    fn poll_bots(&mut self, budget: u32, inputs: &mut Vec<Input>) -> BotStatus {
        if !self.bots.is_empty() {
            self.timeline.mark_assisted();
        }
        let sim = displayed_sim(&self.timeline, &self.prediction);
        if !self.bots.iter_mut().enumerate().all(|(player, bot)| bot.think(sim, player, budget)) {
            return BotStatus::Thinking;
        }
        inputs.clear();
        for (player, bot) in self.bots.iter_mut().enumerate() {
            let Some(mut input) = bot.input(sim, player) else {
                return BotStatus::GaveUp(bot.excuse(sim));
            };
            // A bot may use only the actions that a player has.
            input.held = input.held & self.allowed_actions;
            input.pressed = input.pressed & self.allowed_actions;
            inputs.push(input);
        }
        BotStatus::Ready
    }
}
