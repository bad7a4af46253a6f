//! Telling that a position is lost. Nothing here ever says so of one that is not.

mod corral;
mod freeze;
mod matching;

use crate::course::Course;
use crate::floor::{Cell, Floor, Sense};
use crate::layout::Layout;
use corral::Corrals;
pub(crate) use freeze::Freeze;
use matching::Matching;

/// One direction's checks, and what they have learned.
pub(crate) struct Deadlocks {
    pub(crate) corrals: Corrals,
    freeze: Freeze,
    matching: Matching,
}

impl Deadlocks {
    pub(crate) fn new(floor: &Floor) -> Self {
        Self {
            corrals: Corrals::new(floor),
            freeze: Freeze::new(floor),
            matching: Matching::default(),
        }
    }

    /// Whether a position is lost, now that a crate has `moved` to a cell.
    pub(crate) fn is_dead(
        &mut self,
        puzzle @ (floor, course): (&Floor, &Course),
        layout: &Layout,
        moved: Cell,
        work: &mut u64,
    ) -> bool {
        *work += 4 * layout.crates().len() as u64;
        if course.sense == Sense::Pull {
            return self.matching.is_dead(puzzle, layout, &[], work);
        }
        let frozen = self.freeze.frozen(floor, &course.distances, layout.crates());
        frozen.iter().any(|&cell| !floor.is_goal[cell])
            || self.matching.is_dead(puzzle, layout, frozen, work)
            || self.corrals.is_dead(puzzle, layout, moved, work)
    }
}
