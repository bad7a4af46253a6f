//! Loops of floor that crates have cut, by joining one wall to another.

use coinop_core::math::{IVec2, ivec2};
use coinop_sokoban_board::Board;

use crate::floor::{ByCell, Cell, Floor, WALL};

const AROUND: [IVec2; 8] = [
    ivec2(-1, -1),
    ivec2(0, -1),
    ivec2(1, -1),
    ivec2(-1, 0),
    ivec2(1, 0),
    ivec2(-1, 1),
    ivec2(0, 1),
    ivec2(1, 1),
];

/// A union-find over the separate pieces of wall and the cells. A set with a wall in it has one for
/// its root, because walls have the lower numbers.
#[derive(Clone)]
pub(crate) struct Bridges {
    /// The walls, and then the cells, that touch each cell even at a corner.
    touching: ByCell<Vec<u32>>,
    walls: u32,
    /// `ABSENT` for a cell with no crate.
    parents: Vec<u32>,
    placed: Vec<Cell>,
    joined: u16,
}

const ABSENT: u32 = u32::MAX;

impl Bridges {
    pub(crate) fn new(board: &Board, floor: &Floor) -> Self {
        let (mut piece_at, mut walls) = (vec![None; board.size().element_product() as usize], 0);
        let is_wall = |at: IVec2| {
            at.cmpge(IVec2::ZERO).all() && at.cmplt(board.size()).all() && floor.cell(at) == WALL
        };
        for start in board.cells().filter(|&at| is_wall(at)) {
            let mut stack = Vec::from_iter(piece_at[board.index(start)].is_none().then_some(start));
            walls += stack.len() as u32;
            while let Some(at) = stack.pop() {
                if piece_at[board.index(at)].replace(walls - 1).is_none() {
                    stack.extend(
                        AROUND
                            .iter()
                            .map(|&step| at + step)
                            .filter(|&near| is_wall(near) && piece_at[board.index(near)].is_none()),
                    );
                }
            }
        }
        let mut touching = floor.each(Vec::new());
        for cell in floor.cells() {
            let number =
                |at| piece_at[board.index(at)].unwrap_or(walls + u32::from(floor.cell(at)));
            touching[cell] = AROUND.iter().map(|&step| number(floor.place[cell] + step)).collect();
            touching[cell].sort_unstable();
            touching[cell].dedup();
        }
        Self {
            touching,
            walls,
            parents: vec![ABSENT; walls as usize + floor.len()],
            placed: Vec::new(),
            joined: 0,
        }
    }

    pub(crate) fn tally(&mut self, crates: impl Iterator<Item = Cell>) {
        self.placed
            .drain(..)
            .for_each(|cell| self.parents[self.walls as usize + usize::from(cell)] = ABSENT);
        (0..self.walls).for_each(|wall| self.parents[wall as usize] = wall);
        self.joined = 0;
        for cell in crates {
            let mut own = self.walls + u32::from(cell);
            self.parents[own as usize] = own;
            self.placed.push(cell);
            for index in 0..self.touching[cell].len() {
                if let Some(other) = self.root(self.touching[cell][index]).filter(|&it| it != own) {
                    self.joined += u16::from(own.max(other) < self.walls);
                    self.parents[own.max(other) as usize] = own.min(other);
                    own = own.min(other);
                }
            }
        }
    }

    /// The count with one more crate than was tallied.
    pub(crate) fn with(&self, cell: Cell) -> u16 {
        let (mut walls, mut count) = ([ABSENT; 8], 0);
        for root in self.touching[cell].iter().filter_map(|&it| self.root(it)) {
            if root < self.walls && !walls[..count].contains(&root) {
                walls[count] = root;
                count += 1;
            }
        }
        self.joined + count.saturating_sub(1) as u16
    }

    fn root(&self, mut member: u32) -> Option<u32> {
        loop {
            match self.parents[member as usize] {
                ABSENT => return None,
                parent if parent == member => return Some(member),
                parent => member = parent,
            }
        }
    }
}
