//! Crates that can never move again.

use crate::floor::{ByCell, Cell, Floor, NEVER, opposite};

pub(crate) struct Freeze {
    /// Walls, and the crates that are not yet known to be free.
    is_fixed: ByCell<bool>,
    waiting: Vec<Cell>,
    frozen: Vec<Cell>,
}

impl Freeze {
    pub(crate) fn new(floor: &Floor) -> Self {
        Self {
            is_fixed: floor.blocked_by(&[]),
            waiting: Vec::with_capacity(floor.len()),
            frozen: Vec::with_capacity(floor.goals.len()),
        }
    }

    /// Supposes that every crate is frozen, and frees those that have room until no more do.
    pub(crate) fn frozen(
        &mut self,
        floor: &Floor,
        distances: &ByCell<u16>,
        crates: &[Cell],
    ) -> &[Cell] {
        self.frozen.drain(..).for_each(|cell| self.is_fixed[cell] = false);
        crates.iter().for_each(|&cell| self.is_fixed[cell] = true);
        self.waiting.extend_from_slice(crates);
        while let Some(cell) = self.waiting.pop() {
            let near = floor.near[cell];
            let has_room = |way: usize| {
                let ends = [near[way], near[opposite(way)]];
                !self.is_fixed[ends[0]]
                    && !self.is_fixed[ends[1]]
                    && ends.iter().any(|&to| distances[to] != NEVER)
            };
            if self.is_fixed[cell] && (has_room(0) || has_room(1)) {
                self.is_fixed[cell] = false;
                self.waiting
                    .extend(near.into_iter().filter(|&other| other != 0 && self.is_fixed[other]));
            }
        }
        self.frozen.extend(crates.iter().filter(|&&cell| self.is_fixed[cell]));
        &self.frozen
    }
}
