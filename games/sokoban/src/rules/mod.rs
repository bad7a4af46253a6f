//! Classic Sokoban. One run is one level.
//!
//! Every press takes effect in its own tick, on whole cells. The view queues and eases the moves.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod board;
mod position;
mod repeat;

use coinop::{Action, Digest, Direction, Game, Outcome, Setup, Tick};
use serde::{Deserialize, Serialize};

pub use board::{Board, Flaw};
pub(crate) use board::{Square, counted};
pub use position::{Move, Position};
pub(crate) use repeat::REPEAT_TICKS;
use repeat::Repeat;

/// Takes back the last move or restart.
pub const UNDO: Action = Action::new(0, "undo");
/// Goes back to the start of the level.
pub const RESTART: Action = Action::new(1, "restart");

/// One puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Level {
    /// Its name, which may be empty.
    pub title: String,
    /// Its layout.
    pub board: Board,
}

impl Level {
    /// The title, unless it only repeats the level's number, as most collections' do.
    pub(crate) fn name_beside(&self, number: u32) -> Option<&str> {
        let bare = self.title.strip_prefix("Level").unwrap_or(&self.title).trim();
        (!bare.is_empty() && bare.parse() != Ok(number)).then_some(&self.title)
    }
}

/// A level being played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sokoban {
    position: Position,
    history: Vec<Past>,
    repeat: Repeat,
    won: bool,
}

/// Something that undo can take back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Past {
    Move(Move),
    Restart,
}

/// What happened in a tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The player walked or pushed.
    Moved(Move),
    /// A move was taken back.
    Undid(Move),
    /// The player tried to go this way and could not.
    Blocked(Direction),
    /// A restart, or the undoing of one, put everything here.
    Jumped(Position),
    /// The last goal was covered.
    Won,
}

impl Game for Sokoban {
    const NAME: &'static str = "sokoban";
    const ACTIONS: &'static [Action] =
        &[Action::UP, Action::LEFT, Action::DOWN, Action::RIGHT, UNDO, RESTART];

    type Content = Level;
    type Event = Event;

    fn start(setup: &Setup<Level>) -> Self {
        let position = setup.content.board.start().clone();
        Self { position, history: Vec::new(), repeat: Repeat::default(), won: false }
    }

    fn step(&mut self, tick: &mut Tick<'_, Self>) {
        let (input, board) = (tick.input(0), &tick.setup.content.board);
        let repeated = self.repeat.tick(input);
        for &action in Self::ACTIONS {
            let pressed = input.is_pressed(action);
            if !pressed && repeated != Some(action) {
                continue;
            }
            let event = match Direction::ALL.into_iter().find(|way| way.action() == action) {
                // A key held against a wall bumps it once, not over and over.
                Some(way) => self.walk(board, way).or(pressed.then_some(Event::Blocked(way))),
                None if action == UNDO => self.undo(board),
                None => self.restart(board),
            };
            event.into_iter().for_each(|event| tick.emit(event));
            if self.won {
                return tick.emit(Event::Won);
            }
        }
    }

    fn outcome(&self) -> Outcome {
        if self.won { Outcome::Won } else { Outcome::Playing }
    }

    fn score(&self) -> i64 {
        self.position.moves.into()
    }

    fn digest(&self, digest: &mut Digest) {
        let Position { player, crates, moves, pushes } = &self.position;
        digest.add(&(player, crates, moves, pushes, self.history.len() as u64, self.won));
        digest.add(&(self.repeat.action, self.repeat.ticks_left));
    }
}

impl Sokoban {
    /// Where everything stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    fn walk(&mut self, board: &Board, way: Direction) -> Option<Event> {
        let step = self.position.attempt(board, way)?;
        self.position.apply(step);
        self.history.push(Past::Move(step));
        // Only a push can win, so a level that starts solved has to be disturbed first.
        self.won =
            step.pushed.is_some() && self.position.delivered(board) == self.position.crates.len();
        Some(Event::Moved(step))
    }

    fn restart(&mut self, board: &Board) -> Option<Event> {
        (self.position.moves > 0).then(|| {
            self.history.push(Past::Restart);
            self.position.clone_from(board.start());
            Event::Jumped(self.position.clone())
        })
    }

    fn undo(&mut self, board: &Board) -> Option<Event> {
        if let Past::Move(step) = self.history.pop()? {
            self.position.revert(step);
            return Some(Event::Undid(step));
        }
        // Playing the abandoned attempt again saves keeping a copy of the crates for each restart.
        self.position.clone_from(board.start());
        for past in self.history.rsplit(|&past| past == Past::Restart).next()? {
            if let Past::Move(step) = past {
                self.position.apply(*step);
            }
        }
        Some(Event::Jumped(self.position.clone()))
    }
}
