//! The inputs of a winning run in a compact form, and the check that they win a level.

use std::collections::HashMap;
use std::iter::repeat_n;
use std::time::Duration;

use coinop_assets::{Error, Result};
use coinop_core::{Input, Outcome, Replay, TICKS_PER_SECOND, WireInput, recorded_options};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use crate::game_def::GameDef;
use crate::level_list::LevelList;
use crate::levels::Choice;
use crate::run::Run;

const MAX_TICKS: u32 = 30 * 60 * TICKS_PER_SECOND;

/// One player's inputs, from the start of a level to its win.
///
/// The inputs are spans: one input held for some ticks, and then none for some. Each part of the
/// spans is a list of its own, because similar numbers side by side deflate better.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    rules_version: u32,
    seed: u64,
    /// It is empty for the game's first mode.
    mode: String,
    distinct_inputs: Vec<WireInput>,
    input_indices: Vec<u32>,
    held_ticks: Vec<u32>,
    idle_ticks: Vec<u32>,
}

impl Proof {
    /// The proof that a run gives: its own inputs if it was won, or those that the game offers.
    pub fn of_run(game: &GameDef, run: &dyn Run) -> Option<Self> {
        let replay = run.replay();
        let is_won = run.status().outcome == Outcome::Won && replay.first_tick() == 0;
        let own_inputs = || is_won.then(|| replay.inputs().map(|inputs| inputs[0]).collect());
        let inputs: Vec<Input> = (game.editor?.winning_inputs)(run).or_else(own_inputs)?;
        let options = recorded_options(&replay).ok()?;
        let is_first_mode = options.mode == game.default_choice().mode;
        let mut proof = Self {
            rules_version: options.rules_version,
            seed: options.seed,
            mode: if is_first_mode { String::new() } else { options.mode },
            distinct_inputs: Vec::new(),
            input_indices: Vec::new(),
            held_ticks: Vec::new(),
            idle_ticks: Vec::new(),
        };
        let mut indices = HashMap::new();
        for span in inputs.chunk_by(|a, b| a == b) {
            if let Some(idle) = proof.idle_ticks.last_mut().filter(|_| span[0] == Input::default())
            {
                *idle = span.len() as u32;
                continue;
            }
            proof.input_indices.push(*indices.entry(span[0]).or_insert_with(|| {
                proof.distinct_inputs.push(span[0].into());
                proof.distinct_inputs.len() as u32 - 1
            }));
            proof.held_ticks.push(span.len() as u32);
            proof.idle_ticks.push(0);
        }
        (options.players == 1 && inputs.len() <= MAX_TICKS as usize).then_some(proof)
    }

    /// Starts playing the inputs on the first of `levels`.
    pub fn check(&self, game: &GameDef, levels: &dyn LevelList) -> Result<ProofCheck> {
        let mut choice = Choice { seed: self.seed, ..game.single_level_choice(1) };
        if !self.mode.is_empty() {
            choice.mode = game.find_mode(&self.mode).map_err(Error::new)?;
        }
        let run = levels.start_under_rules(&choice, self.rules_version)?;
        Ok(ProofCheck { run, inputs: self.inputs().into_iter() })
    }

    /// Lists that do not match, or that are too long, give only as many inputs as make sense.
    fn inputs(&self) -> Vec<Input> {
        let spans = self.input_indices.iter().zip(&self.held_ticks).zip(&self.idle_ticks);
        let inputs = spans.map_while(|((&index, &held), &idle)| {
            let input = Input::from(*self.distinct_inputs.get(index as usize)?);
            Some(repeat_n(input, held as usize).chain(repeat_n(Input::default(), idle as usize)))
        });
        inputs.flatten().take(MAX_TICKS as usize).collect()
    }
}

/// A proof that is being played.
pub struct ProofCheck {
    run: Box<dyn Run>,
    inputs: std::vec::IntoIter<Input>,
}

impl ProofCheck {
    /// Plays for about `time`. At the end it returns the replay of the win, or says that there is none.
    pub fn resume(&mut self, time: Duration) -> Option<Result<Replay>> {
        let start = Instant::now();
        while self.run.status().outcome == Outcome::Playing
            && let Some(input) = self.inputs.next()
        {
            self.run.step(&[input]);
            if start.elapsed() > time {
                return None;
            }
        }
        let is_won = self.run.status().outcome == Outcome::Won;
        let failure = || Error::new("the author's run does not clear this level");
        Some(is_won.then(|| self.run.replay()).ok_or_else(failure))
    }

    /// Plays to the end at once.
    pub fn finish(mut self) -> Result<Replay> {
        loop {
            if let Some(result) = self.resume(Duration::MAX) {
                return result;
            }
        }
    }
}
