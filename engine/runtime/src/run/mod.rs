//! One run of any game, in four parts: its [`Simulation`], the [`Presenter`] that shows it,
//! [`Rollback`] for online play, and its [`Bots`].

mod any_view;
mod bots;
mod presenter;
mod rollback;
mod simulation;
mod typed_run;

use coinop_assets::Result;
use coinop_core::{Game, Timeline};

pub use bots::{BotStatus, Bots, HEADLESS_BOT_BUDGET};
pub use presenter::Presenter;
pub use rollback::Rollback;
pub use simulation::Simulation;
pub use typed_run::{Factories, TypedRun};

/// A run with the game's types hidden.
pub trait Run: Simulation + Presenter + Rollback + Bots {
    /// Fails if the rules, the view or a bot has failed, as those of a script can.
    fn check_for_error(&self) -> Result<()> {
        let error = self.rules_error().or_else(|| self.view_error()).or_else(|| self.bot_error());
        error.map_or(Ok(()), Err)
    }
}

impl<G: Game> Run for TypedRun<G> {}

impl<G: Game> TypedRun<G> {
    pub(crate) fn boxed(timeline: Timeline<G>, factories: &Factories<G>) -> Box<dyn Run> {
        Box::new(Self::new(timeline, factories.clone()))
    }
}
