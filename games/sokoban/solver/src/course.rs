//! What is fixed about a search in one direction.

use crate::floor::{ByCell, Cell, Floor, Sense};

pub(crate) struct Course {
    pub(crate) sense: Sense,
    /// Where the crates start, in order.
    pub(crate) sources: Vec<Cell>,
    /// Where they must end, in order.
    pub(crate) targets: Vec<Cell>,
    /// To the nearest target, for a crate alone.
    pub(crate) distances: ByCell<u16>,
}

impl Course {
    pub(crate) fn new(floor: &Floor, sense: Sense, crates: &[Cell]) -> Self {
        let (mut sources, mut targets) = (crates.to_vec(), floor.goals.clone());
        if sense == Sense::Pull {
            std::mem::swap(&mut sources, &mut targets);
        }
        let distances = floor.distances(&floor.blocked_by(&[]), sense, &targets);
        Self { sense, sources, targets, distances }
    }
}
