//! How far a position has come in filling the targets.

mod planner;

use crate::course::Course;
use crate::floor::{ByCell, Cell, Floor, NEVER};
pub(crate) use planner::Planner;

/// The order in which targets are to be filled, and a tally of one position against it.
pub(crate) struct Packing {
    /// For each stage, whether a crate stands on each cell. Empty if any order will do.
    stages: Vec<ByCell<bool>>,
    sizes: Vec<u16>,
    is_target: ByCell<bool>,
    /// The last stage that a crate on each cell can leave it in, before it is walled in.
    deadlines: ByCell<u16>,

    crates: Vec<Cell>,
    on_targets: u16,
    /// The stages that lack at most one crate, the latest first, with how many they lack.
    nearly: Vec<(u16, u16)>,
    /// The crates that will be walled in at some stage, the soonest first.
    at_risk: Vec<Cell>,
}

impl Packing {
    pub(crate) fn new(floor: &Floor, course: &Course, stages: &[Vec<Cell>]) -> Self {
        let mut deadlines = floor.each(if stages.is_empty() { NEVER } else { 0 });
        let sizes = stages.iter().map(|stage| stage.len() as u16).collect();
        for (number, pair) in stages.windows(2).enumerate() {
            let new: Vec<_> =
                pair[1].iter().copied().filter(|cell| !pair[0].contains(cell)).collect();
            let distances = floor.distances(&floor.blocked_by(&pair[0]), course.sense, &new);
            let deadline = if number + 2 == stages.len() { NEVER } else { number as u16 + 1 };
            floor
                .cells()
                .filter(|&cell| distances[cell] != NEVER)
                .for_each(|cell| deadlines[cell] = deadline);
        }
        Self {
            stages: stages.iter().map(|stage| floor.blocked_by(stage)).collect(),
            sizes,
            is_target: floor.blocked_by(&course.targets),
            deadlines,
            crates: Vec::new(),
            on_targets: 0,
            nearly: Vec::new(),
            at_risk: Vec::new(),
        }
    }

    pub(crate) fn tally(&mut self, crates: &[Cell]) {
        let count =
            |cells: &ByCell<bool>| crates.iter().filter(|&&cell| cells[cell]).count() as u16;
        self.on_targets = count(&self.is_target);
        let lacks = (0..self.stages.len())
            .rev()
            .map(|it| (it as u16, self.sizes[it] - count(&self.stages[it])));
        self.nearly.clear();
        self.nearly.extend(lacks.filter(|&(_, lacks)| lacks <= 1));
        self.crates.clear();
        self.crates.extend_from_slice(crates);
        self.at_risk.clear();
        self.at_risk.extend(crates.iter().filter(|&&cell| self.deadlines[cell] != NEVER));
        self.at_risk.sort_unstable_by_key(|&cell| self.deadlines[cell]);
    }

    /// Once a crate of the tallied position has moved: the stage reached, and how many crates will
    /// be walled in before they can be used.
    pub(crate) fn after(&self, from: Cell, to: Cell) -> (u16, u16) {
        if self.stages.is_empty() {
            return (
                self.on_targets + u16::from(self.is_target[to]) - u16::from(self.is_target[from]),
                0,
            );
        }
        let is_met = |&&(stage, lacks): &&(u16, u16)| {
            let cells = &self.stages[usize::from(stage)];
            lacks + u16::from(cells[from]) == u16::from(cells[to])
        };
        let stage = self.nearly.iter().find(is_met).map_or(0, |found| found.0);
        let (is_placed, mut next, mut late) = (&self.stages[usize::from(stage)], stage, 0);
        let mut schedule = |cell: Cell| match self.deadlines[cell] {
            _ if is_placed[cell] => {}
            deadline if deadline > next => next += 1,
            _ => late += 1,
        };
        let split = self.at_risk.partition_point(|&cell| self.deadlines[cell] < self.deadlines[to]);
        let (sooner, later) = self.at_risk.split_at(split);
        sooner.iter().filter(|&&cell| cell != from).for_each(|&cell| schedule(cell));
        schedule(to);
        later.iter().filter(|&&cell| cell != from).for_each(|&cell| schedule(cell));
        (stage, late)
    }
}
