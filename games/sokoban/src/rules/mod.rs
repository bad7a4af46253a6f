//! A level being played, under either rule set. One run is one level.
//!
//! Every press takes effect in its own tick, on whole cells. The view queues and eases the moves.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod history;
mod repeat;

use coinop::{Action, Digest, Direction, Game, Outcome, Setup, Tick};
use coinop_sokoban_board::{Board, Move, Play, Position, Rules};
use serde::{Deserialize, Serialize};

use crate::Level;
use history::{Deed, History};
pub(crate) use repeat::REPEAT_TICKS;
use repeat::Repeat;

/// Takes back the last move or restart.
pub const UNDO: Action = Action::new(0, "undo");
/// Goes back to the start of the level.
pub const RESTART: Action = Action::new(1, "restart");
/// Does again what was last undone.
pub const REDO: Action = Action::new(2, "redo");
/// Undoes as far as just before the last push or jump.
pub const UNDO_PUSH: Action = Action::new(3, "undo-push");
/// Redoes as far as the next push or jump.
pub const REDO_PUSH: Action = Action::new(4, "redo-push");
/// Jumps by way of a mirror.
pub const JUMP: Action = Action::new(5, "jump");

/// A level being played.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sokoban {
    position: Position,
    history: History,
    repeat: Repeat,
    outcome: Outcome,
}

coinop::clone_in_place!(Sokoban { position, history, repeat, outcome });

/// What happened in a tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The player walked, pushed or jumped.
    Moved(Move),
    /// A move was taken back.
    Undid(Move),
    /// The player tried to go this way and could not. A refused jump faces down.
    Blocked(Direction),
    /// A restart, or the undoing of one, put everything here.
    Reset(Position),
    /// The level is solved.
    Won,
    /// The player went into the void.
    Fell,
}

impl Game for Sokoban {
    const NAME: &'static str = "sokoban";
    const ACTIONS: &'static [Action] = &[
        Action::UP,
        Action::LEFT,
        Action::DOWN,
        Action::RIGHT,
        UNDO,
        RESTART,
        REDO,
        UNDO_PUSH,
        REDO_PUSH,
        JUMP,
    ];

    type Content = Level;
    type Event = Event;

    fn start(setup: &Setup<Level>) -> Self {
        let position = setup.content.board.start().clone();
        Self {
            position,
            history: History::default(),
            repeat: Repeat::default(),
            outcome: Outcome::Playing,
        }
    }

    fn step(&mut self, tick: &mut Tick<'_, Self>) {
        let (input, board) = (tick.input(0), &tick.setup.content.board);
        let repeated = self.repeat.tick(input);
        for &action in Self::ACTIONS {
            let pressed = input.is_pressed(action);
            if !pressed && repeated != Some(action) {
                continue;
            }
            while let Some(event) = self.act(board, action, pressed) {
                let is_walk = matches!(event, Event::Moved(step) | Event::Undid(step) if step == Move::walk(step.way));
                if let Event::Moved(step) = event {
                    self.outcome = self.position.outcome(board, step);
                }
                tick.emit(event);
                if !is_walk || ![UNDO_PUSH, REDO_PUSH].contains(&action) {
                    break;
                }
            }
            match self.outcome {
                Outcome::Won => return tick.emit(Event::Won),
                Outcome::Lost => return tick.emit(Event::Fell),
                Outcome::Playing => {}
            }
        }
    }

    fn outcome(&self) -> Outcome {
        self.outcome
    }

    fn score(&self) -> i64 {
        self.position.moves.into()
    }

    fn digest(&self, digest: &mut Digest) {
        let Position { player, crates, moves, pushes, .. } = &self.position;
        let is_won = self.outcome == Outcome::Won;
        digest.add(&(player, crates, moves, pushes, self.history.done.len() as u64, is_won));
        digest.add(&(self.repeat.action, self.repeat.ticks_left));
    }
}

impl Sokoban {
    /// Where everything stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves that lead from the start to where everything stands.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.history.attempt()
    }

    fn act(&mut self, board: &Board, action: Action, pressed: bool) -> Option<Event> {
        let Self { position, history, .. } = self;
        let (play, way) = match Direction::ALL.into_iter().find(|way| way.action() == action) {
            Some(way) => (Play::Step(way), way),
            None if action == JUMP && board.rules() == Rules::Mirror => {
                (Play::Jump, Direction::Down)
            }
            None if action == UNDO || action == UNDO_PUSH => return history.undo(board, position),
            None if action == REDO || action == REDO_PUSH => return history.redo(board, position),
            None => {
                let restarts = action == RESTART && position.moves > 0;
                return restarts.then(|| history.perform(Deed::Restart, board, position));
            }
        };
        // A held key bumps a wall once, not over and over, and stops at the water's edge.
        let is_safe = |step: &Move| position.has_floor(board, position.player + step.way.offset());
        match position.attempt(board, play).filter(|step| pressed || is_safe(step)) {
            Some(step) => Some(history.perform(Deed::Move(step), board, position)),
            None => pressed.then_some(Event::Blocked(way)),
        }
    }
}

/// The action that asks for `play`.
pub(crate) fn action_for(play: Play) -> Action {
    match play {
        Play::Step(way) => way.action(),
        Play::Jump => JUMP,
    }
}
