//! Steps the run of one online match, for a host, a guest or a spectator.
//!
//! The run records only the ticks that the host has made final, so every side ends with the same
//! replay. A player sees a prediction: the recorded state, stepped on with predicted inputs.

use std::collections::VecDeque;

use coinop_core::{
    Action, Actions, Input, MAX_PLAYERS, Outcome, Replay, StateHash, TICKS_PER_SECOND,
};
use coinop_runtime::Run;
use web_time::{Duration, Instant};

use crate::protocol::{MatchId, Progress, STREAM_WINDOW_TICKS, SessionId};
use crate::rollback::{Inputs, RollbackSession, Step};

const HASH_HISTORY_TICKS: usize = 600;
/// A guest stops predicting when it is this far past the host's last final tick.
const MAX_UNRECORDED_TICKS: usize = 64;
/// A spectator plays one more tick at a time for each this many that are waiting.
const BUFFERED_TICKS: usize = 12;
/// A longer backlog than this is played through without being shown, for up to the budget each tick.
const MAX_SHOWN_BACKLOG_TICKS: usize = 120;
const CATCH_UP_BUDGET: Duration = Duration::from_millis(8);
/// Until this tick, a side may still be loading the game or compiling its shaders.
const WARM_UP_TICKS: u32 = TICKS_PER_SECOND;

pub(crate) struct Match {
    pub(crate) id: MatchId,
    /// The player at this machine. A spectator has none.
    pub(crate) player: Option<usize>,
    /// The match ends at this tick, if not before.
    pub(crate) tick_limit: u32,
    /// The ticks before this one are final once their inputs are known.
    pub(crate) final_tick: u32,
    pub(crate) session: Option<RollbackSession>,
    /// Whether the recorded run has ended.
    pub(crate) has_ended: bool,
    /// Whether the host has said that the match is over.
    pub(crate) is_stopped: bool,
    player_count: usize,
    /// The game's actions. Any other action in an input is cleared.
    allowed_actions: Actions,
    input_delay: u8,
    /// The number of recorded ticks. The three lists below start at that tick.
    recorded_ticks: u32,
    /// Final inputs that the host has sent.
    backlog: VecDeque<Inputs>,
    predicted: VecDeque<Inputs>,
    /// These outlive a session, so that the next one loses no press.
    local_inputs: VecDeque<Input>,
    /// The hashes after the latest recorded ticks, oldest first. It is never empty.
    hashes: VecDeque<StateHash>,
    /// Whether the run shows predicted ticks that are no longer in `predicted`.
    must_roll_back: bool,
    /// The longest rollback in the previous second and in the current one, in ticks.
    longest_rollbacks: [u32; 2],
}

impl Match {
    pub(crate) fn new(
        id: MatchId,
        player: Option<usize>,
        run: &dyn Run,
        actions: &[Action],
        input_delay: u8,
    ) -> Self {
        Self {
            id,
            player,
            tick_limit: Replay::MAX_TICKS,
            final_tick: 0,
            session: None,
            has_ended: false,
            is_stopped: false,
            player_count: run.players(),
            allowed_actions: actions.iter().copied().collect(),
            input_delay,
            recorded_ticks: 0,
            backlog: VecDeque::new(),
            predicted: VecDeque::new(),
            local_inputs: VecDeque::new(),
            hashes: [run.hash()].into(),
            must_roll_back: false,
            longest_rollbacks: [0; 2],
        }
    }

    pub(crate) fn player_count(&self) -> usize {
        self.player_count
    }

    pub(crate) fn progress(&self) -> Progress {
        let hash = self.hashes[self.hashes.len() - 1];
        let session = self.session.as_ref().map(|session| session.id);
        Progress { match_id: self.id, session, tick: self.recorded_ticks, hash }
    }

    /// Whether another side's hash differs from the one that was recorded here at that tick.
    pub(crate) fn disagrees_with(&self, other: Progress) -> bool {
        let age = self.recorded_ticks.checked_sub(other.tick);
        let own = age.and_then(|age| self.hashes.iter().nth_back(age as usize));
        own.is_some_and(|&hash| hash != other.hash)
    }

    pub(crate) fn longest_rollback(&self) -> u32 {
        self.longest_rollbacks[0].max(self.longest_rollbacks[1])
    }

    pub(crate) fn is_catching_up(&self) -> bool {
        self.backlog.len() > MAX_SHOWN_BACKLOG_TICKS
    }

    /// Whether `player` is in the rollback session, and has had time to load the game.
    pub(crate) fn waits_for(&self, player: usize) -> bool {
        self.recorded_ticks > WARM_UP_TICKS && self.is_in_session(player)
    }

    pub(crate) fn is_in_session(&self, player: usize) -> bool {
        self.session.as_ref().is_some_and(|session| session.players.contains(&player))
    }

    /// Begins a rollback session after the last final tick.
    pub(crate) fn begin_session(&mut self, id: SessionId, players: [bool; MAX_PLAYERS]) {
        self.end_session();
        let players = (0..self.player_count).filter(|&player| players[player]).collect();
        let first_tick = self.recorded_ticks + self.backlog.len() as u32;
        self.session = (self.player).and_then(|local| {
            RollbackSession::new(id, players, local, first_tick, self.input_delay)
        });
    }

    pub(crate) fn end_session(&mut self) {
        self.must_roll_back |= self.session.take().is_some();
        self.predicted.clear();
    }

    /// Ends the match at the tick that it has reached.
    pub(crate) fn stop(&mut self) {
        self.is_stopped = true;
        self.has_ended = true;
        self.end_session();
    }

    /// Takes final inputs from the host. Some may be known already.
    pub(crate) fn add_final_inputs(
        &mut self,
        first_tick: u32,
        ticks: impl Iterator<Item = Inputs>,
    ) {
        self.end_session();
        let next_tick = self.recorded_ticks + self.backlog.len() as u32;
        let Some(known) = next_tick.checked_sub(first_tick) else { return };
        let room = (2 * STREAM_WINDOW_TICKS as usize).saturating_sub(self.backlog.len());
        for inputs in ticks.skip(known as usize).take(room) {
            self.backlog.push_back(self.sanitised(inputs));
        }
    }

    /// Plays a tick if it can, and returns whether anything moved. `read_input` is called only when
    /// its result will be used, so that no press is lost.
    pub(crate) fn advance(
        &mut self,
        run: &mut dyn Run,
        read_input: impl FnOnce(&mut dyn Run) -> Input,
    ) -> bool {
        self.check_for_end(run);
        if self.has_ended {
            return false;
        }
        let has_moved = if self.is_catching_up() {
            self.catch_up(run);
            true
        } else if !self.backlog.is_empty() {
            self.play_backlog(run);
            true
        } else {
            self.play_session(run, read_input)
        };
        if self.has_ended {
            self.end_session();
            run.stop_predicting();
        }
        has_moved
    }

    fn catch_up(&mut self, run: &mut dyn Run) {
        let start = Instant::now();
        run.stop_predicting();
        while start.elapsed() < CATCH_UP_BUDGET
            && !self.has_ended
            && let Some(inputs) = self.backlog.pop_front()
        {
            self.record(run, inputs);
        }
        run.resync_view();
    }

    fn play_backlog(&mut self, run: &mut dyn Run) {
        let is_urgent = self.must_roll_back || self.session.is_some();
        let waiting = self.backlog.len();
        let count = if is_urgent { waiting } else { 1 + waiting / BUFFERED_TICKS };
        let ticks: Vec<_> = self.backlog.drain(..count).collect();
        // Predicting them first gives the view their events, but not those that it has had already.
        run.predict(&ticks, std::mem::take(&mut self.must_roll_back));
        for inputs in ticks {
            self.record(run, inputs);
        }
    }

    fn play_session(
        &mut self,
        run: &mut dyn Run,
        read_input: impl FnOnce(&mut dyn Run) -> Input,
    ) -> bool {
        let Self { session, local_inputs, recorded_ticks, predicted, .. } = self;
        let session = session.as_mut().filter(|_| predicted.len() < MAX_UNRECORDED_TICKS);
        let steps = session.and_then(|session| {
            session.advance(|tick| {
                let index = (tick - *recorded_ticks) as usize;
                if index == local_inputs.len() {
                    local_inputs.push_back(read_input(run));
                }
                local_inputs[index]
            })
        });
        let has_moved = steps.is_some();
        for step in steps.into_iter().flatten() {
            match step {
                Step::Append(inputs) => self.predicted.push_back(self.sanitised(inputs)),
                Step::RollBackTo(tick) => {
                    let kept = tick.saturating_sub(self.recorded_ticks) as usize;
                    let undone = self.predicted.len().saturating_sub(kept) as u32;
                    self.longest_rollbacks[1] = self.longest_rollbacks[1].max(undone);
                    self.predicted.truncate(kept);
                    self.must_roll_back = true;
                }
            }
        }
        // Between two sessions, the last prediction stays on screen.
        let rolls_back = !self.predicted.is_empty() && std::mem::take(&mut self.must_roll_back);
        run.predict(self.predicted.make_contiguous(), rolls_back);

        let known_tick = self.session.as_ref().map_or(0, |session| session.known_tick);
        let count = known_tick.min(self.final_tick).saturating_sub(self.recorded_ticks) as usize;
        for inputs in Vec::from_iter(self.predicted.drain(..count.min(self.predicted.len()))) {
            self.record(run, inputs);
        }
        has_moved || count > 0
    }

    /// Plays on with no other player, once the connection is gone for good.
    pub(crate) fn advance_alone(
        &mut self,
        run: &mut dyn Run,
        read_input: impl FnOnce(&mut dyn Run) -> Input,
    ) -> bool {
        // The player has seen the predicted ticks, so they become part of the run.
        while let Some(inputs) = self.backlog.pop_front().or_else(|| self.predicted.pop_front()) {
            self.record(run, inputs);
        }
        run.stop_predicting();
        // The player may now rewind a match that was over, and play on past its end.
        self.is_stopped = false;
        self.check_for_end(run);
        let Some(player) = self.player.filter(|_| !self.has_ended) else { return false };
        let mut inputs = Inputs::default();
        inputs[player] = read_input(run);
        run.step(&inputs[..self.player_count]);
        self.check_for_end(run);
        true
    }

    fn record(&mut self, run: &mut dyn Run, inputs: Inputs) {
        if self.has_ended {
            return;
        }
        run.confirm(&inputs[..self.player_count]);
        self.recorded_ticks += 1;
        self.local_inputs.pop_front();
        if self.hashes.len() == HASH_HISTORY_TICKS {
            self.hashes.pop_front();
        }
        self.hashes.push_back(run.hash());
        if self.recorded_ticks.is_multiple_of(TICKS_PER_SECOND) {
            self.longest_rollbacks = [self.longest_rollbacks[1], 0];
        }
        self.check_for_end(run);
    }

    fn check_for_end(&mut self, run: &dyn Run) {
        let status = run.status();
        self.has_ended = self.is_stopped
            || status.outcome != Outcome::Playing
            || status.ticks >= self.tick_limit;
    }

    fn sanitised(&self, mut inputs: Inputs) -> Inputs {
        inputs[self.player_count..].fill(Input::default());
        for input in &mut inputs {
            input.held = input.held & self.allowed_actions;
            input.pressed = input.pressed & self.allowed_actions;
        }
        inputs
    }
}
