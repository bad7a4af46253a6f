//! Queues the view's requests to the app: autosave, options, the clipboard and on-screen messages.

use std::collections::VecDeque;

use coinop::{Frame, Game, Outcome, Phase, Progress, Request};
use coinop_sokoban_board::{Board, Move};

use super::text;
use crate::key_presses;
use crate::rules::Sokoban;
use crate::saved_solutions::SavedSolutions;

const AUTOSAVE_SECONDS: f32 = 3.0;
/// A long attempt is stored less often, so that at most this many moves are written per second.
const MAX_STORED_MOVES_PER_SECOND: f32 = 2_000.0;
const NO_WARNINGS_KEY: &str = "no-warnings";

pub(super) struct RequestQueue {
    solutions: SavedSolutions,
    pub(super) queue: VecDeque<Request>,
    /// The time since the first move that has not been stored.
    unsaved_seconds: Option<f32>,
}

impl RequestQueue {
    pub(super) fn new(board: &Board) -> Self {
        let solutions = SavedSolutions::for_board(board);
        // A new run is stored at once, so that Start again replaces the attempt that it drops.
        Self { solutions, queue: VecDeque::new(), unsaved_seconds: Some(f32::INFINITY) }
    }

    pub(super) fn mark_unsaved(&mut self) {
        self.unsaved_seconds.get_or_insert(0.0);
    }

    pub(super) fn autosave(&mut self, frame: &Frame<'_, Sokoban>) {
        let outcome = frame.state.outcome();
        self.unsaved_seconds = self.unsaved_seconds.map(|seconds| seconds + frame.dt);
        let is_stopped = frame.phase != Phase::Playing || outcome != Outcome::Playing;
        let moves = frame.state.position().moves as f32;
        let interval = AUTOSAVE_SECONDS.max(moves / MAX_STORED_MOVES_PER_SECOND);
        let is_due =
            self.unsaved_seconds.take_if(|seconds| is_stopped || *seconds >= interval).is_some();
        if !is_due || frame.is_watching || frame.phase == Phase::Title {
            return;
        }
        let mut letters = move_letters(frame);
        if outcome == Outcome::Won {
            return self.queue.extend(self.solutions.store_solution(&letters, &frame.progress));
        }
        // A fall into the sea is not stored, so that the attempt resumes on land.
        letters.truncate(letters.len() - usize::from(frame.state.has_fallen()));
        self.queue.push_back(self.solutions.store_attempt(letters));
    }

    pub(super) fn notify(&mut self, message: &str) {
        self.queue.push_back(Request::Say(message.into()));
    }

    /// Copies the level, with the moves so far as a saved game.
    pub(super) fn copy_level(&mut self, frame: &Frame<'_, Sokoban>) {
        let moves: Vec<_> = frame.state.moves().map(Move::input).collect();
        let mut level = frame.setup.content.clone();
        level.notes.saved_games = if moves.is_empty() { Vec::new() } else { vec![moves] };
        self.queue.push_back(Request::Copy(level.write()));
    }

    pub(super) fn copy_moves(&mut self, frame: &Frame<'_, Sokoban>) {
        match move_letters(frame) {
            letters if letters.is_empty() => self.notify("There are no moves to copy yet"),
            letters => self.queue.push_back(Request::Copy(letters)),
        }
    }

    /// Plays the shortest of the player's own solutions and those saved in the level's file.
    pub(super) fn watch_best_solution(&mut self, frame: &Frame<'_, Sokoban>) {
        let own = self.solutions.solutions(&frame.progress);
        let all = own.iter().map(Vec::as_slice).chain(frame.setup.content.solutions());
        match all.min_by_key(|moves| moves.len()) {
            Some(moves) => self.queue.push_back(Request::Watch(key_presses(moves))),
            None => self.notify("There is no solution to watch yet"),
        }
    }

    pub(super) fn toggle_warnings(&mut self, progress: &Progress) {
        let turns_off = stuck_warnings_enabled(progress);
        let value = if turns_off { "1" } else { "" };
        self.queue.push_back(Request::StorePreference {
            key: NO_WARNINGS_KEY.into(),
            value: value.into(),
        });
        self.notify(if turns_off { text::WARNINGS_OFF } else { text::WARNINGS_ON });
    }
}

pub(super) fn stuck_warnings_enabled(progress: &Progress) -> bool {
    progress.get(NO_WARNINGS_KEY).is_none()
}

fn move_letters(frame: &Frame<'_, Sokoban>) -> String {
    frame.state.moves().map(Move::letter).collect()
}
