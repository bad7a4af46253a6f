//! One run of any game: the simulation, its recording, and whoever watches or plays it.

use coinop_assets::{Assets, Error, Result};
use coinop_core::{Bot, Game, Ghost, Input, Recorder, Replay, Sim, StateHash, Status};
use coinop_scene::{Frame, Scene, Sounds, Surroundings, View};

use super::machine::Parts;

/// What the bots have to say about the next tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BotTurn {
    Ready,
    Thinking,
    /// With its excuse, if it has one.
    GaveUp(Option<String>),
}

pub(crate) trait Run {
    fn status(&self) -> Status;
    fn hash(&self) -> StateHash;
    fn players(&self) -> usize;
    fn step(&mut self, inputs: &[Input]);
    fn replay(&self) -> Replay;

    /// Seats a bot in every player's place, if the game has one.
    fn seat_bots(&mut self) -> bool;
    fn ask_bots(&mut self, budget: u32, inputs: &mut Vec<Input>) -> BotTurn;

    /// Gives the run a view. Until then the calls below do nothing.
    fn watch(&mut self, assets: &mut Assets) -> Result<()>;
    fn race(&mut self, best: Replay) -> Result<()>;
    fn translate(&mut self, around: &Surroundings, player: usize, input: &mut Input);
    fn update(&mut self, around: &Surroundings, assets: &mut Assets, sounds: &mut Sounds);
    fn draw(&self, around: &Surroundings, scene: &mut Scene);
    fn summary(&self) -> String;
}

pub(super) type BoxedView<G> = Box<dyn AnyView<G>>;

/// [`View`] without its constructor, which keeps that trait from being an object.
pub(super) trait AnyView<G: Game> {
    fn race(&mut self, best: Ghost<G>);
    fn translate(&mut self, frame: &Frame<'_, G>, player: usize, input: &mut Input);
    fn update(&mut self, frame: &Frame<'_, G>, assets: &mut Assets, sounds: &mut Sounds);
    fn draw(&self, frame: &Frame<'_, G>, scene: &mut Scene);
    fn summary(&self, sim: &Sim<G>) -> String;
}

impl<G: Game, V: View<G>> AnyView<G> for V {
    fn race(&mut self, best: Ghost<G>) {
        View::race(self, best);
    }

    fn translate(&mut self, frame: &Frame<'_, G>, player: usize, input: &mut Input) {
        View::translate(self, frame, player, input);
    }

    fn update(&mut self, frame: &Frame<'_, G>, assets: &mut Assets, sounds: &mut Sounds) {
        View::update(self, frame, assets, sounds);
    }

    fn draw(&self, frame: &Frame<'_, G>, scene: &mut Scene) {
        View::draw(self, frame, scene);
    }

    fn summary(&self, sim: &Sim<G>) -> String {
        View::summary(self, sim)
    }
}

pub(super) struct TypedRun<G: Game> {
    sim: Sim<G>,
    recorder: Recorder,
    parts: Parts<G>,
    bots: Vec<Box<dyn Bot<G>>>,
    watcher: Option<Watcher<G>>,
    /// Events that the view has yet to see.
    fresh: Vec<G::Event>,
}

struct Watcher<G: Game> {
    view: BoxedView<G>,
    previous: G,
    /// The events of the frame being drawn.
    events: Vec<G::Event>,
}

impl<G: Game> TypedRun<G> {
    pub(super) fn new(sim: Sim<G>, parts: Parts<G>) -> Self {
        let recorder = Recorder::new(&sim);
        Self { sim, recorder, parts, bots: Vec::new(), watcher: None, fresh: Vec::new() }
    }
}

impl<G: Game> Run for TypedRun<G> {
    fn status(&self) -> Status {
        self.sim.status()
    }

    fn hash(&self) -> StateHash {
        self.sim.hash()
    }

    fn players(&self) -> usize {
        self.sim.setup().players.into()
    }

    fn step(&mut self, inputs: &[Input]) {
        match &mut self.watcher {
            Some(watcher) => watcher.previous.clone_from(self.sim.state()),
            None => self.fresh.clear(),
        }
        self.recorder.step(&mut self.sim, inputs, &mut self.fresh);
    }

    fn replay(&self) -> Replay {
        self.recorder.replay(&self.sim)
    }

    fn seat_bots(&mut self) -> bool {
        self.bots =
            (0..self.players()).filter_map(|_| self.parts.new_bot).map(|new| new()).collect();
        !self.bots.is_empty()
    }

    fn ask_bots(&mut self, budget: u32, inputs: &mut Vec<Input>) -> BotTurn {
        let sim = &self.sim;
        if !self.bots.iter_mut().enumerate().all(|(player, bot)| bot.think(sim, player, budget)) {
            return BotTurn::Thinking;
        }
        inputs.clear();
        inputs.extend(
            self.bots.iter_mut().enumerate().map_while(|(player, bot)| bot.input(sim, player)),
        );
        // A bot has a player's controls and no others.
        let allowed = G::ACTIONS.iter().copied().collect();
        for input in inputs.iter_mut() {
            (input.held, input.pressed) = (input.held & allowed, input.pressed & allowed);
        }
        self.bots.get(inputs.len()).map_or(BotTurn::Ready, |bot| BotTurn::GaveUp(bot.excuse(sim)))
    }

    fn watch(&mut self, assets: &mut Assets) -> Result<()> {
        let view = (self.parts.new_view)(&self.sim, assets)?;
        self.watcher =
            Some(Watcher { view, previous: self.sim.state().clone(), events: Vec::new() });
        self.fresh.clear();
        Ok(())
    }

    fn race(&mut self, best: Replay) -> Result<()> {
        if let Some(watcher) = &mut self.watcher {
            watcher.view.race(Ghost::new(best).map_err(Error::new)?);
        }
        Ok(())
    }

    fn translate(&mut self, around: &Surroundings, player: usize, input: &mut Input) {
        if let Some(Watcher { view, previous, .. }) = &mut self.watcher {
            view.translate(&Frame::new(&self.sim, previous, &[], around), player, input);
        }
    }

    fn update(&mut self, around: &Surroundings, assets: &mut Assets, sounds: &mut Sounds) {
        if let Some(Watcher { view, previous, events }) = &mut self.watcher {
            events.clear();
            events.append(&mut self.fresh);
            view.update(&Frame::new(&self.sim, previous, events, around), assets, sounds);
        }
    }

    fn draw(&self, around: &Surroundings, scene: &mut Scene) {
        if let Some(Watcher { view, previous, events }) = &self.watcher {
            view.draw(&Frame::new(&self.sim, previous, events, around), scene);
        }
    }

    fn summary(&self) -> String {
        self.watcher.as_ref().map(|watcher| watcher.view.summary(&self.sim)).unwrap_or_default()
    }
}
