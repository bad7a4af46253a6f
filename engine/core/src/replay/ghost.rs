//! A recorded run that keeps pace with a live one.

use super::{Playback, Replay, ReplayError};
use crate::{Game, Sim, Status};

/// A replay to race against. It has no effect on the run beside it.
pub struct Ghost<G: Game> {
    start: (Sim<G>, Playback),
    now: (Sim<G>, Playback),
    end: Status,
    events: Vec<G::Event>,
}

impl<G: Game> Ghost<G> {
    /// A ghost before its first tick.
    pub fn new(replay: Replay) -> Result<Self, ReplayError> {
        let (sim, end) = (replay.start()?, replay.end());
        let start = (sim, Playback::new(replay));
        Ok(Self { now: start.clone(), start, end, events: Vec::new() })
    }

    /// Brings it to so many ticks from its start, or to its end if that is sooner.
    pub fn keep_up(&mut self, ticks: u32) {
        if self.now.0.ticks() > ticks {
            self.now.clone_from(&self.start);
        }
        let (sim, playback) = &mut self.now;
        while sim.ticks() < ticks.min(self.end.ticks)
            && let Ok(Some(inputs)) = playback.next_inputs(sim.status(), || sim.hash())
        {
            sim.step(inputs, &mut self.events);
            self.events.clear();
        }
    }

    /// The recorded run as it stands.
    pub fn state(&self) -> &G {
        self.now.0.state()
    }

    /// How the recorded run ends.
    pub fn end(&self) -> Status {
        self.end
    }
}
