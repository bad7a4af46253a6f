//! What the searches in one direction share.

use crate::course::Course;
use crate::deadlock::Deadlocks;
use crate::floor::{Cell, Floor, Sense};
use crate::layout::Layout;

pub(crate) struct Workshop {
    pub(crate) course: Course,
    pub(crate) deadlocks: Deadlocks,
    /// The position being expanded, and one that a move leads to.
    pub(crate) layout: Layout,
    pub(crate) next: Layout,
    /// The crates of `layout` that are worth moving.
    pub(crate) movable: Vec<Cell>,
    /// Roughly the cells looked at so far. It stands in for time, so that results repeat.
    pub(crate) work: u64,
}

impl Workshop {
    pub(crate) fn new(floor: &Floor, sense: Sense, crates: &[Cell]) -> Self {
        Self {
            course: Course::new(floor, sense, crates),
            deadlocks: Deadlocks::new(floor),
            layout: Layout::new(floor),
            next: Layout::new(floor),
            movable: Vec::new(),
            work: 0,
        }
    }

    pub(crate) fn find_movable(&mut self, floor: &Floor) {
        self.layout.find_regions(floor);
        self.work += floor.len() as u64;
        let is_narrowed = self.course.sense == Sense::Push
            && self.deadlocks.corrals.urgent(
                (floor, &self.course),
                &self.layout,
                &mut self.movable,
            );
        if !is_narrowed {
            self.movable.clear();
            self.movable.extend_from_slice(self.layout.crates());
        }
    }

    /// Whether `next` is lost, now that a crate has `moved` to a cell.
    pub(crate) fn is_next_dead(&mut self, floor: &Floor, moved: Cell) -> bool {
        self.deadlocks.is_dead((floor, &self.course), &self.next, moved, &mut self.work)
    }

    pub(crate) fn is_next_won(&self) -> bool {
        self.course.sense == Sense::Push && self.next.crates() == self.course.targets
    }
}

/// What one step of a search came to.
pub(crate) enum Step {
    Nothing,
    /// It added this position to its tree.
    Reached(u32),
    /// The positions from the win back to the start.
    Won(Vec<Vec<Cell>>),
    /// It has seen every position that is not lost.
    Exhausted,
}
