//! Crates that stand in other crates' way.

use crate::course::Course;
use crate::floor::{ByCell, Cell, Floor, NEVER};

/// The table has a byte for every two cells, so a larger board goes without.
const MOST_CELLS: usize = 700;

pub(crate) struct Hotspots {
    /// For each two cells, how many of the two would keep a crate on the other from every target.
    clashes: Vec<u8>,
    /// What a crate on each cell would add to the tallied position.
    added: ByCell<u16>,
    total: u16,
}

impl Hotspots {
    pub(crate) fn new(floor: &Floor, course: &Course) -> Self {
        let count = if floor.len() <= MOST_CELLS { floor.len() } else { 0 };
        let mut clashes = vec![0; count * count];
        let is_loose = |cell: Cell| course.distances[cell] != NEVER && course.distances[cell] != 0;
        for spot in floor.cells().take(count).filter(|&cell| is_loose(cell)) {
            let distances =
                floor.distances(&floor.blocked_by(&[spot]), course.sense, &course.targets);
            let is_hindered = |cell| distances[cell] == NEVER;
            for other in
                floor.cells().filter(|&cell| cell != spot && is_loose(cell) && is_hindered(cell))
            {
                clashes[usize::from(spot) * count + usize::from(other)] += 1;
                clashes[usize::from(other) * count + usize::from(spot)] += 1;
            }
        }
        Self { clashes, added: floor.each(0), total: 0 }
    }

    pub(crate) fn tally(&mut self, crates: &[Cell]) {
        let count = self.added.0.len();
        self.added.0.fill(0);
        for row in crates.iter().filter_map(|&cell| self.clashes.chunks(count).nth(cell.into())) {
            self.added.0.iter_mut().zip(row).for_each(|(sum, &clash)| *sum += u16::from(clash));
        }
        self.total = (crates.iter().map(|&cell| u32::from(self.added[cell])).sum::<u32>() / 2)
            .min(30_000) as u16;
    }

    /// The count once a crate of the tallied position has moved.
    pub(crate) fn after(&self, from: Cell, to: Cell) -> u16 {
        let between = self.clashes.get(usize::from(from) * self.added.0.len() + usize::from(to));
        (self.total + self.added[to])
            .saturating_sub(self.added[from] + between.map_or(0, |&it| it.into()))
    }
}
