//! Feeding a replay's inputs to a run, and checking that the run keeps to the recording.

use super::track::Cursor;
use super::{HASH_INTERVAL, Replay, ReplayError};
use crate::{Input, Outcome, StateHash, Status};

/// A place in a [`Replay`].
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    cursors: Vec<Cursor>,
    inputs: Vec<Input>,
    agreed_at: u32,
}

impl Playback {
    /// Starts before the first tick.
    pub fn new(replay: Replay) -> Self {
        let cursors = vec![Cursor::default(); replay.tracks.len()];
        Self { replay, cursors, inputs: Vec::new(), agreed_at: 0 }
    }

    /// Checks the run as it stands, then gives the next tick's inputs, or `None` at the end.
    ///
    /// `hash` is called only at the ticks for which the replay holds one.
    pub fn next_inputs(
        &mut self,
        status: Status,
        hash: impl Fn() -> StateHash,
    ) -> Result<Option<&[Input]>, ReplayError> {
        let diverged = ReplayError::Diverged { after: self.agreed_at, by: status.ticks };
        if status.ticks > 0 && status.ticks.is_multiple_of(HASH_INTERVAL) {
            let index = (status.ticks / HASH_INTERVAL - 1) as usize;
            if self.replay.hashes.get(index) != Some(&hash()) {
                return Err(diverged);
            }
            self.agreed_at = status.ticks;
        }
        if status.ticks >= self.replay.end.ticks || status.outcome != Outcome::Playing {
            let agrees = status == self.replay.end && hash() == self.replay.end_hash;
            return if agrees { Ok(None) } else { Err(diverged) };
        }
        let tracks = self.replay.tracks.iter().zip(&mut self.cursors);
        self.inputs.clear();
        self.inputs.extend(tracks.map(|(track, cursor)| track.read(cursor)));
        Ok(Some(&self.inputs))
    }
}
