//! What changes in a level, and the moves that change it.

use coinop_core::math::IVec2;
use coinop_core::{Direction, Outcome};
use serde::{Deserialize, Serialize};

use crate::{Board, Rules, Square};

/// Where the player and the crates stand, and what it took to get there.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Position {
    /// The player's column and row.
    pub player: IVec2,
    /// Everything that is pushed, mirrors too. Each keeps its place, so a view can follow it.
    pub crates: Vec<IVec2>,
    /// Which crates have fallen into the void and become floor. Empty under the classic rules.
    pub sunk: Vec<bool>,
    /// Steps taken, pushes and jumps included.
    pub moves: u32,
    /// Steps that moved a crate.
    pub pushes: u32,
}

coinop_core::clone_in_place!(Position { player, crates, sunk, moves, pushes });

/// What a player asks for: one letter of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// Walk or push.
    Step(Direction),
    /// Jump by way of a mirror.
    Jump,
}

/// One legal step, with all that is needed to take it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Move {
    /// The way the player faces.
    pub way: Direction,
    /// How many crates it pushes, in a row.
    pub pushed: u16,
    /// The crate that it drops into the void.
    pub sinks: Option<u16>,
    /// For a jump, how far it carries the player.
    pub leap: Option<IVec2>,
}

impl Play {
    /// Its letter in a solution: `l`, `u`, `r`, `d` or `j`.
    pub fn letter(self) -> char {
        match self {
            Self::Step(way) => ['u', 'l', 'd', 'r'][way as usize],
            Self::Jump => 'j',
        }
    }
}

impl Move {
    /// A step that moves only the player.
    pub const fn walk(way: Direction) -> Self {
        Self { way, pushed: 0, sinks: None, leap: None }
    }

    /// What asks for it.
    pub fn play(self) -> Play {
        if self.leap.is_some() { Play::Jump } else { Play::Step(self.way) }
    }

    /// Its letter in a solution, a capital if it pushes.
    pub fn letter(self) -> char {
        let letter = self.play().letter();
        if self.pushed > 0 { letter.to_ascii_uppercase() } else { letter }
    }
}

impl Position {
    /// The move that `play` makes, unless the rules refuse it.
    pub fn attempt(&self, board: &Board, play: Play) -> Option<Move> {
        let Play::Step(way) = play else { return self.trace_beam(board, |_| {}) };
        let (mut step, mut head) = (Move::walk(way), None);
        let mut cell = self.player + way.offset();
        while let Some(index) = self.crate_at(cell) {
            (step.pushed, head, cell) = (step.pushed + 1, Some(index), cell + way.offset());
            if board.rules() == Rules::Classic && step.pushed > 1 {
                return None;
            }
        }
        step.sinks = head.filter(|_| !self.has_floor(board, cell));
        let drops_mirror = step.sinks.is_some_and(|index| board.mirror(index).is_some());
        (board.admits(cell) && !drops_mirror).then_some(step)
    }

    /// Makes a move that [`attempt`](Self::attempt) gave for this position.
    pub fn apply(&mut self, step: Move) {
        let offset = step.way.offset();
        for distance in (1..=i32::from(step.pushed)).rev() {
            self.shift(self.player + offset * distance, offset);
        }
        if let Some(index) = step.sinks {
            self.sunk[usize::from(index)] = true;
        }
        self.player += step.leap.unwrap_or(offset);
        self.moves += 1;
        self.pushes += u32::from(step.pushed > 0);
    }

    /// Takes back the last move applied.
    pub fn revert(&mut self, step: Move) {
        let offset = step.way.offset();
        if let Some(index) = step.sinks {
            self.sunk[usize::from(index)] = false;
        }
        for distance in 1..=i32::from(step.pushed) {
            self.shift(self.player + offset * distance, -offset);
        }
        self.player -= step.leap.unwrap_or(offset);
        self.moves -= 1;
        self.pushes -= u32::from(step.pushed > 0);
    }

    /// How the level stands now that `last` has been applied.
    pub fn outcome(&self, board: &Board, last: Move) -> Outcome {
        let is_won = match board.rules() {
            // Only a push can win, so a level that starts solved has to be disturbed first.
            Rules::Classic => last.pushed > 0 && self.delivered(board) == self.crates.len(),
            Rules::Mirror => board.is_goal(self.player),
        };
        match (is_won, self.has_floor(board, self.player)) {
            (true, _) => Outcome::Won,
            (_, true) => Outcome::Playing,
            _ => Outcome::Lost,
        }
    }

    /// Plays on until the level ends or a play is refused, and gives the moves that were made.
    pub fn follow(&mut self, board: &Board, plays: &[Play]) -> (Vec<Move>, Outcome) {
        let (mut made, mut outcome) = (Vec::new(), Outcome::Playing);
        for &play in plays {
            let step = self.attempt(board, play).filter(|_| outcome == Outcome::Playing);
            let Some(step) = step else { break };
            self.apply(step);
            made.push(step);
            outcome = self.outcome(board, step);
        }
        (made, outcome)
    }

    fn shift(&mut self, cell: IVec2, offset: IVec2) {
        if let Some(index) = self.crate_at(cell) {
            self.crates[usize::from(index)] += offset;
        }
    }

    /// Whether the crate with this index has become floor.
    pub fn is_sunk(&self, index: usize) -> bool {
        self.sunk.get(index) == Some(&true)
    }

    /// The index of the crate or mirror that stands on `cell`.
    pub fn crate_at(&self, cell: IVec2) -> Option<u16> {
        self.find(cell, false)
    }

    /// Whether there is something to stand on at `cell`.
    pub fn has_floor(&self, board: &Board, cell: IVec2) -> bool {
        board.square(cell) != Square::EMPTY || self.find(cell, true).is_some()
    }

    fn find(&self, cell: IVec2, sunk: bool) -> Option<u16> {
        let is_there = |(index, &at)| at == cell && self.is_sunk(index) == sunk;
        self.crates.iter().enumerate().position(is_there).map(|index| index as u16)
    }

    /// How many crates stand on goals.
    pub fn delivered(&self, board: &Board) -> usize {
        self.crates.iter().filter(|&&cell| board.is_goal(cell)).count()
    }
}
