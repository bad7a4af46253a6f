//! The squares that can be stood on, numbered.

use coinop_core::Direction;
use coinop_core::math::IVec2;
use coinop_sokoban_board::{Board, Position};

/// A square of floor, counted from 1. Every wall is [`WALL`].
pub(crate) type Cell = u16;
pub(crate) const WALL: Cell = 0;

/// A place in [`Direction::ALL`].
pub(crate) type Way = usize;

pub(crate) const fn opposite(way: Way) -> Way {
    way ^ 2
}

/// Which way time runs. Searching backwards from the win, crates are pulled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Push,
    Pull,
}

impl Sense {
    pub(crate) fn reversed(self) -> Self {
        if self == Self::Push { Self::Pull } else { Self::Push }
    }
}

/// Something for each cell, and for [`WALL`].
#[derive(Clone, Debug, Default)]
pub(crate) struct ByCell<T>(pub(crate) Vec<T>);

impl<T> std::ops::Index<Cell> for ByCell<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell)]
    }
}

impl<T> std::ops::IndexMut<Cell> for ByCell<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell)]
    }
}

pub(crate) struct Floor {
    /// The neighbour each [`Way`].
    pub(crate) near: ByCell<[Cell; 4]>,
    pub(crate) place: ByCell<IVec2>,
    pub(crate) is_goal: ByCell<bool>,
    pub(crate) goals: Vec<Cell>,
    size: IVec2,
    cell_at: Vec<Cell>,
}

impl Floor {
    pub(crate) fn new(board: &Board) -> Self {
        let (mut place, mut cell_at) = (vec![IVec2::NEG_ONE], Vec::new());
        for at in board.cells() {
            cell_at.push(if board.is_open(at) { place.len() as Cell } else { WALL });
            place.extend(board.is_open(at).then_some(at));
        }
        let is_goal = ByCell(place.iter().map(|&at| board.is_goal(at)).collect());
        let (near, goals) = Default::default();
        let mut floor =
            Self { near, place: ByCell(place), is_goal, goals, size: board.size(), cell_at };
        let near = |&at: &IVec2| Direction::ALL.map(|way| floor.cell(at + way.offset()));
        floor.near = ByCell(floor.place.0.iter().map(near).collect());
        floor.goals = floor.cells().filter(|&cell| floor.is_goal[cell]).collect();
        floor
    }

    pub(crate) fn cell(&self, at: IVec2) -> Cell {
        let is_inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all();
        if is_inside { self.cell_at[(at.y * self.size.x + at.x) as usize] } else { WALL }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        1..self.place.0.len() as Cell
    }

    /// How many cells there are, with [`WALL`].
    pub(crate) fn len(&self) -> usize {
        self.place.0.len()
    }

    pub(crate) fn each<T: Clone>(&self, value: T) -> ByCell<T> {
        ByCell(vec![value; self.len()])
    }

    /// True for the walls and for `cells`.
    pub(crate) fn blocked_by(&self, cells: &[Cell]) -> ByCell<bool> {
        let mut blocked = self.each(false);
        cells.iter().chain(&[WALL]).for_each(|&cell| blocked[cell] = true);
        blocked
    }

    /// In order.
    pub(crate) fn crates_of(&self, position: &Position) -> Vec<Cell> {
        let mut crates: Vec<_> = position.crates.iter().map(|&at| self.cell(at)).collect();
        crates.sort_unstable();
        crates
    }

    /// Where a crate goes when the player on its `side` moves it, unless something is in the way.
    pub(crate) fn moved(
        &self,
        blocked: &ByCell<bool>,
        sense: Sense,
        cell: Cell,
        side: Way,
    ) -> Option<Cell> {
        let (to, room) = match sense {
            Sense::Push => (self.near[cell][opposite(side)], self.near[cell][opposite(side)]),
            Sense::Pull => (self.near[cell][side], self.near[self.near[cell][side]][side]),
        };
        (!blocked[room]).then_some(to)
    }

    /// The fewest moves that take a lone crate from each cell to any of `targets`, if the player
    /// could always get round it.
    pub(crate) fn distances(
        &self,
        blocked: &ByCell<bool>,
        sense: Sense,
        targets: &[Cell],
    ) -> ByCell<u16> {
        let (mut distances, mut queue, mut next) = (self.each(NEVER), targets.to_vec(), 0);
        targets.iter().for_each(|&target| distances[target] = 0);
        while let Some(&cell) = queue.get(next) {
            next += 1;
            for side in (0..4).filter(|&side| !blocked[self.near[cell][side]]) {
                if let Some(to) = self.moved(blocked, sense.reversed(), cell, side)
                    && distances[to] == NEVER
                {
                    distances[to] = distances[cell] + 1;
                    queue.push(to);
                }
            }
        }
        distances
    }
}

/// The distance from a dead square.
pub(crate) const NEVER: u16 = u16::MAX;
