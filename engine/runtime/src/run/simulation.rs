//! Steps, records and seeks a run. An assisted run is one that was rewound, slowed, tuned or automated.

use std::any::Any;
use std::ops::Range;

use coinop_assets::{Error, Result};
use coinop_core::{Game, Input, MAX_PLAYERS, Replay, SaveData, StateHash, Status, content_id};
use serde_json::{Value, json};

use super::typed_run::{TypedRun, to_user_error};
use crate::levels::{Choice, choice_of};
use crate::options::Mode;

/// The rules' side of a run.
#[expect(missing_docs, reason = "`Sim`, `Setup` and `Timeline` document these methods")]
pub trait Simulation: Any {
    fn status(&self) -> Status;
    fn hash(&self) -> StateHash;
    fn players(&self) -> usize;
    fn content_id(&self) -> u64;
    fn setup_ids(&self) -> Vec<u64>;
    fn check_determinism(&self, seed: u64, ticks: u32) -> Result<()>;
    fn step(&mut self, inputs: &[Input]);
    /// Plays the next tick with the inputs that were recorded for it.
    fn redo(&mut self);
    fn seek(&mut self, tick: u32);
    fn rules_error(&self) -> Option<Error>;
    fn is_before_patch(&self) -> bool;
    fn inputs_in(&self, ticks: Range<u32>) -> Vec<[Input; MAX_PLAYERS]>;
    fn first_tick(&self) -> u32;
    fn length(&self) -> u32;
    fn replay(&self) -> Replay;
    fn save(&self) -> Replay;
    fn recover(&mut self, ticks: u32);
    fn save_data(&self) -> &SaveData;
    /// The save data that the run started with.
    fn initial_save_data(&self) -> &SaveData;
    fn mark_assisted(&mut self);
    fn is_assisted(&self) -> bool;
    /// The options that the run started with. A mode that is not in `modes` is replaced by the first.
    fn choice(&self, modes: &[Mode]) -> Choice;
    /// The state, for the debug overlay.
    fn state_json(&self) -> Value;

    /// The object that `--json` prints.
    fn result_json(&self, game: &str) -> Value {
        let Status { level, ticks, score, outcome, .. } = self.status();
        json!({
            "game": game, "level": level, "ticks": ticks, "outcome": outcome, "score": score,
            "hash": self.hash().to_string(),
        })
    }
}

impl<G: Game> Simulation for TypedRun<G> {
    fn status(&self) -> Status {
        self.timeline.sim().status()
    }

    fn hash(&self) -> StateHash {
        self.timeline.sim().hash()
    }

    fn players(&self) -> usize {
        self.timeline.sim().setup().players.into()
    }

    fn content_id(&self) -> u64 {
        content_id::<G>(&self.timeline.sim().setup().content)
    }

    fn setup_ids(&self) -> Vec<u64> {
        coinop_core::setup_ids(self.timeline.sim().setup())
    }

    fn check_determinism(&self, seed: u64, ticks: u32) -> Result<()> {
        coinop_core::check_determinism(self.timeline.sim(), seed, ticks).map_err(Error::new)
    }

    fn step(&mut self, inputs: &[Input]) {
        self.store_previous_state();
        self.timeline.step(inputs, &mut self.new_events);
    }

    fn redo(&mut self) {
        self.store_previous_state();
        self.timeline.redo(&mut self.new_events);
    }

    fn seek(&mut self, tick: u32) {
        self.timeline.seek(tick);
        self.store_previous_state();
        self.new_events.clear();
        self.ui.drop_decisions();
        if let Some(state) = &mut self.view {
            state.view.resync(self.timeline.sim());
        }
    }

    fn rules_error(&self) -> Option<Error> {
        self.timeline.sim().state().error().map(to_user_error)
    }

    fn is_before_patch(&self) -> bool {
        self.timeline.is_before_patch()
    }

    fn inputs_in(&self, ticks: Range<u32>) -> Vec<[Input; MAX_PLAYERS]> {
        self.timeline.inputs_in(ticks)
    }

    fn first_tick(&self) -> u32 {
        self.timeline.first_tick()
    }

    fn length(&self) -> u32 {
        self.timeline.length()
    }

    fn replay(&self) -> Replay {
        self.timeline.replay()
    }

    fn save(&self) -> Replay {
        self.timeline.save()
    }

    fn recover(&mut self, ticks: u32) {
        self.timeline.recover(ticks);
    }

    fn save_data(&self) -> &SaveData {
        self.timeline.sim().save_data()
    }

    fn initial_save_data(&self) -> &SaveData {
        &self.timeline.sim().setup().save_data
    }

    fn mark_assisted(&mut self) {
        self.timeline.mark_assisted();
    }

    fn is_assisted(&self) -> bool {
        self.timeline.is_assisted()
    }

    fn choice(&self, modes: &[Mode]) -> Choice {
        Choice { single_level: false, ..choice_of(self.timeline.sim().setup(), modes) }
    }

    fn state_json(&self) -> Value {
        let state = serde_json::to_value(self.timeline.sim().state());
        state.unwrap_or_else(|error| error.to_string().into())
    }
}
