//! The data of one run, with the game's own types.

use std::any::Any;

use coinop_assets::{Assets, Error, Result};
use coinop_core::{Actions, Bot, Game, Prediction, Setup, Sim, Timeline};
use coinop_scene::View;
use coinop_scene::backend::UiHost;

use super::any_view::BoxedView;

type NewBot<G> = fn() -> Box<dyn Bot<G>>;
type NewView<G> = fn(&Sim<G>, &mut Assets) -> Result<BoxedView<G>>;

/// The constructors of a game's view and bot.
#[derive(Clone)]
#[expect(missing_docs, reason = "the fields' names say what they make")]
pub struct Factories<G: Game> {
    pub new_view: NewView<G>,
    pub new_bot: Option<NewBot<G>>,
}

impl<G: Game> Factories<G> {
    pub(crate) fn new<V: View<G>>() -> Self {
        Self { new_view: |sim, assets| Ok(Box::new(V::new(sim, assets)?)), new_bot: None }
    }
}

/// The one implementation of `Run`, for the game `G`.
pub struct TypedRun<G: Game> {
    /// The recorded ticks. Online, these are the ticks that the host has made final.
    pub(super) timeline: Timeline<G>,
    /// Online, the state played on from the timeline with predicted inputs.
    pub(super) prediction: Option<Prediction<G>>,
    pub(super) factories: Factories<G>,
    pub(super) bots: Vec<Box<dyn Bot<G>>>,
    pub(super) allowed_actions: Actions,
    pub(super) view: Option<ViewState<G>>,
    /// The view's widgets, and the messages that they have yet to send.
    pub(super) ui: UiHost,
    /// Events that the view has not been given yet.
    pub(super) new_events: Vec<G::Event>,
}

pub(super) struct ViewState<G: Game> {
    pub(super) view: BoxedView<G>,
    /// The state one tick ago, for interpolation.
    pub(super) previous: G,
    pub(super) events: Vec<G::Event>,
}

impl<G: Game> TypedRun<G> {
    pub(super) fn new(timeline: Timeline<G>, factories: Factories<G>) -> Self {
        Self {
            allowed_actions: G::actions_of(&timeline.sim().setup().content).into_iter().collect(),
            timeline,
            prediction: None,
            factories,
            bots: Vec::new(),
            view: None,
            ui: UiHost::default(),
            new_events: Vec::new(),
        }
    }

    /// Recovers the typed simulation and factories from a `dyn Run` of the game `G`.
    pub fn downcast(run: Box<dyn Any>) -> Result<(Sim<G>, Factories<G>)> {
        let run = Self::unbox(run)?;
        Ok((run.timeline.sim().clone(), run.factories))
    }

    /// The simulation of `run`, a `dyn Run` of the game `G`.
    pub(crate) fn sim_of(run: &dyn Any) -> Result<&Sim<G>> {
        Ok(run.downcast_ref::<Self>().ok_or_else(Self::other_game)?.timeline.sim())
    }

    /// Carries the state of `run`, a `dyn Run` of the game `G`, over to another setup.
    pub(crate) fn patch(run: &mut dyn Any, setup: Setup<G::Content>) -> Result<()> {
        let run: &mut Self = run.downcast_mut().ok_or_else(Self::other_game)?;
        run.allowed_actions = G::actions_of(&setup.content).into_iter().collect();
        run.timeline.patch(setup).map_err(Error::new)?;
        run.store_previous_state();
        Ok(())
    }

    fn other_game() -> Error {
        Error::new(format!("this is not the cabinet of {}", G::NAME))
    }

    pub(super) fn unbox(run: Box<dyn Any>) -> Result<Box<Self>> {
        run.downcast().map_err(|_| Self::other_game())
    }

    /// Remembers the state for interpolation. With no view, drops the events that nobody will read.
    pub(super) fn store_previous_state(&mut self) {
        let sim = displayed_sim(&self.timeline, &self.prediction);
        match &mut self.view {
            Some(view) => view.previous.clone_from(sim.state()),
            None => self.new_events.clear(),
        }
    }
}

/// The state that the view and the bots see: the prediction, if there is one.
pub(super) fn displayed_sim<'a, G: Game>(
    timeline: &'a Timeline<G>,
    prediction: &'a Option<Prediction<G>>,
) -> &'a Sim<G> {
    prediction.as_ref().map_or(timeline.sim(), Prediction::sim)
}

/// `core` has no error type with a file and a line, so its traits return any error.
pub(super) fn to_user_error(error: &(dyn std::error::Error + 'static)) -> Error {
    error.downcast_ref().cloned().unwrap_or_else(|| Error::new(error))
}
