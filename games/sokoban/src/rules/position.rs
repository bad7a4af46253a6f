//! What changes in a level, and the moves that change it.

use coinop::Direction;
use coinop::math::IVec2;
use serde::{Deserialize, Serialize};

use super::Board;

/// Where the player and the crates stand, and what it took to get there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Position {
    /// The player's column and row.
    pub player: IVec2,
    /// Each crate keeps its place in this list, so a view can follow it.
    pub crates: Vec<IVec2>,
    /// Steps taken, pushes included.
    pub moves: u32,
    /// Steps that moved a crate.
    pub pushes: u32,
}

/// One legal step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub(crate) way: Direction,
    /// Which crate it pushes.
    pub(crate) pushed: Option<u16>,
}

impl Position {
    /// The step that goes `way`, unless a wall or a stuck crate is there.
    pub(crate) fn attempt(&self, board: &Board, way: Direction) -> Option<Move> {
        let (next, beyond) = (self.player + way.offset(), self.player + way.offset() * 2);
        let pushed = self.crate_at(next);
        let has_room = || board.is_open(beyond) && self.crate_at(beyond).is_none();
        (board.is_open(next) && (pushed.is_none() || has_room())).then_some(Move { way, pushed })
    }

    pub(crate) fn apply(&mut self, step: Move) {
        self.shift(step, step.way.offset());
        self.moves += 1;
        self.pushes += u32::from(step.pushed.is_some());
    }

    /// Takes back the last step applied.
    pub(crate) fn revert(&mut self, step: Move) {
        self.shift(step, -step.way.offset());
        self.moves -= 1;
        self.pushes -= u32::from(step.pushed.is_some());
    }

    fn shift(&mut self, step: Move, offset: IVec2) {
        self.player += offset;
        if let Some(index) = step.pushed {
            self.crates[usize::from(index)] += offset;
        }
    }

    pub(crate) fn crate_at(&self, cell: IVec2) -> Option<u16> {
        self.crates.iter().position(|&at| at == cell).map(|index| index as u16)
    }

    /// How many crates stand on goals.
    pub fn delivered(&self, board: &Board) -> usize {
        self.crates.iter().filter(|&&cell| board.is_goal(cell)).count()
    }
}
