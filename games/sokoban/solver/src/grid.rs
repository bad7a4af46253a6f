//! Dead squares, frozen crates and walks, by cell number.

use std::collections::VecDeque;

use coinop_core::Direction;
use coinop_core::math::IVec2;
use coinop_sokoban_board::{Board, Position};

/// A crate is taken to be free once this many of its neighbours have been looked at.
const MOST_FREEZE_LOOKS: u32 = 48;

/// A place among the board's cells. The largest board has exactly as many as this can count.
pub(crate) type Cell = u16;

/// The board by cell number, and what is known of its dead ends.
///
/// Open cells are never on its edge, so their neighbours all exist.
pub struct Grid {
    width: i32,
    open: Vec<bool>,
    /// For a crate alone on the board. A dead square, from which no goal is reached, has none.
    pushes_to_goal: Vec<Option<u16>>,
}

impl Grid {
    /// Works out the dead squares of a board for the classic rules.
    pub fn new(board: &Board) -> Self {
        let open = board.cells().map(|cell| board.is_open(cell)).collect();
        let mut pushes_to_goal: Vec<_> =
            board.cells().map(|cell| board.is_goal(cell).then_some(0)).collect();
        // Pull a crate away from every goal at once.
        let mut frontier: VecDeque<_> = board.goals().map(|goal| (goal, 0)).collect();
        while let Some((cell, pushes)) = frontier.pop_front() {
            for offset in Direction::ALL.map(Direction::offset) {
                let (from, behind) = (cell + offset, cell + offset * 2);
                let known = &mut pushes_to_goal[board.index(from)];
                if known.is_none() && board.is_open(from) && board.is_open(behind) {
                    *known = Some(pushes + 1);
                    frontier.push_back((from, pushes + 1));
                }
            }
        }
        Self { width: board.size().x, open, pushes_to_goal }
    }

    /// The crates off goals that can never reach one: those on dead squares, and the frozen.
    pub fn stuck_crates(&self, position: &Position) -> Vec<IVec2> {
        let cell = |at: &IVec2| (at.y * self.width + at.x) as Cell;
        let mut crates: Vec<Cell> = position.crates.iter().map(cell).collect();
        crates.sort_unstable();
        let is_stuck = |at: &IVec2| {
            self.pushes_to_goal(cell(at))
                .is_none_or(|left| left > 0 && self.is_frozen(cell(at), &crates))
        };
        position.crates.iter().copied().filter(is_stuck).collect()
    }

    /// Whether the crate on `cell` is one of a group that can never move and is not all on goals.
    pub(crate) fn is_frozen(&self, cell: Cell, sorted_crates: &[Cell]) -> bool {
        let (mut group, mut looks) = (Vec::new(), MOST_FREEZE_LOOKS);
        self.is_pinned(cell, sorted_crates, &mut group, &mut looks)
            && group.iter().any(|&at| self.pushes_to_goal(at) != Some(0))
    }

    /// Whether a crate can move along neither axis, given that those in `group` cannot move first.
    fn is_pinned(
        &self,
        cell: Cell,
        crates: &[Cell],
        group: &mut Vec<Cell>,
        looks: &mut u32,
    ) -> bool {
        let Some(fewer) = looks.checked_sub(1) else { return false };
        *looks = fewer;
        let before = group.len();
        group.push(cell);
        let is_pinned = [Direction::Up, Direction::Left].into_iter().all(|way| {
            let sides = [self.step(cell, way), self.step(cell, way.opposite())];
            sides.iter().any(|at| !self.open[usize::from(*at)] || group.contains(at))
                || sides.iter().all(|&at| self.pushes_to_goal(at).is_none())
                || sides.iter().any(|at| {
                    crates.binary_search(at).is_ok() && self.is_pinned(*at, crates, group, looks)
                })
        });
        if !is_pinned {
            group.truncate(before);
        }
        is_pinned
    }

    pub(crate) fn step(&self, cell: Cell, way: Direction) -> Cell {
        (i32::from(cell) + way.offset().y * self.width + way.offset().x) as Cell
    }

    pub(crate) fn pushes_to_goal(&self, cell: Cell) -> Option<u16> {
        self.pushes_to_goal[usize::from(cell)]
    }

    /// For each cell that the player can reach, the last step of a shortest walk to it.
    pub(crate) fn walks(&self, player: Cell, crates: &[Cell]) -> Vec<Option<Direction>> {
        let mut free = self.open.clone();
        crates.iter().chain([&player]).for_each(|&at| free[usize::from(at)] = false);
        let mut walks = vec![None; free.len()];
        walks[usize::from(player)] = Some(Direction::Down);
        let mut frontier = VecDeque::from([player]);
        while let Some(cell) = frontier.pop_front() {
            for way in Direction::ALL {
                let next = self.step(cell, way);
                if std::mem::take(&mut free[usize::from(next)]) {
                    walks[usize::from(next)] = Some(way);
                    frontier.push_back(next);
                }
            }
        }
        walks
    }
}
