//! A run that is being played or watched in real time.

use std::time::Duration;

use coinop_assets::{Assets, Result};
use coinop_core::{Input, Outcome, Playback, Replay};
use coinop_scene::{Phase, Scene, Sounds, Surroundings};

use crate::cabinet::Run;
use crate::clock::Clock;
use crate::driver::Driver;
use crate::input::Controls;

pub(super) struct Session {
    pub(super) run: Box<dyn Run>,
    pub(super) around: Surroundings,
    /// Seconds since the run ended.
    pub(super) over_for: f32,
    /// The replay being watched; `None` when people are playing.
    driver: Option<Driver>,
    clock: Clock,
    inputs: Vec<Input>,
}

impl Session {
    pub(super) fn new(mut run: Box<dyn Run>, phase: Phase, assets: &mut Assets) -> Result<Self> {
        run.watch(assets)?;
        let mut around = Surroundings::default();
        (around.phase, around.blend) = (phase, 1.0);
        Ok(Self {
            run,
            around,
            over_for: 0.0,
            driver: None,
            clock: Clock::new(),
            inputs: Vec::new(),
        })
    }

    pub(super) fn watching(self, replay: Replay) -> Self {
        Self { driver: Some(Driver::Replay(Box::new(Playback::new(replay)))), ..self }
    }

    pub(super) fn phase(&self) -> Phase {
        self.around.phase
    }

    /// Plays the ticks that are due. An error is a replay that has gone astray, which ends it.
    pub(super) fn advance(&mut self, elapsed: Duration, controls: &mut Controls) -> Result<()> {
        self.around.devices = controls.take_devices(self.around.screen);
        if self.phase() == Phase::Paused {
            self.around.dt = 0.0;
            return Ok(());
        }
        let beat = self.clock.advance(elapsed);
        self.around.dt = beat.seconds;
        self.around.time += beat.seconds;
        if self.phase() == Phase::Over {
            self.over_for += beat.seconds;
        }
        let played = (0..beat.ticks).try_for_each(|_| self.tick(controls));
        self.around.blend = if self.phase() == Phase::Playing { beat.blend } else { 1.0 };
        played
    }

    pub(super) fn show(&mut self, assets: &mut Assets, sounds: &mut Sounds, scene: &mut Scene) {
        self.run.update(&self.around, assets, sounds);
        if self.phase() == Phase::Paused {
            sounds.hush();
        }
        scene.reset(self.around.screen);
        self.run.draw(&self.around, scene);
    }

    fn tick(&mut self, controls: &mut Controls) -> Result<()> {
        if self.phase() != Phase::Playing {
            return Ok(());
        }
        let goes_on = match &mut self.driver {
            Some(driver) => driver.next(&mut *self.run, &mut self.inputs),
            None => Ok(self.gather_inputs(controls)),
        };
        if goes_on == Ok(true) {
            self.run.step(&self.inputs);
        }
        // A replay has one more turn after its last tick, to check the final state.
        if goes_on != Ok(true) || (self.driver.is_none() && self.has_ended()) {
            self.around.phase = Phase::Over;
        }
        goes_on.map(drop)
    }

    fn gather_inputs(&mut self, controls: &mut Controls) -> bool {
        self.inputs.clear();
        for player in 0..self.run.players() {
            let input = self.inputs.push_mut(controls.take_input(player));
            self.run.translate(&self.around, player, input);
        }
        !self.has_ended()
    }

    fn has_ended(&self) -> bool {
        let status = self.run.status();
        status.outcome != Outcome::Playing || status.ticks >= Replay::MAX_TICKS
    }
}
