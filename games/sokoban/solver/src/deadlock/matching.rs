//! Whether each crate can have a target of its own, once the frozen ones are taken for walls.

use crate::course::Course;
use crate::floor::{ByCell, Cell, Floor};
use crate::layout::Layout;
use crate::routes::Routes;
use crate::sides::Sides;
use crate::table::Table;

/// A bit for each target. With more targets than that, nothing is checked.
type Targets = u128;
/// The tables are thrown away when they pass this many cells in all.
const MOST_CELLS_KEPT: usize = 200_000;

/// What lone crates can reach around one set of frozen ones.
struct Reach {
    sides: Sides,
    /// For a crate on each cell, with the player on each side of it.
    targets: ByCell<[Targets; 4]>,
}

#[derive(Default)]
pub(crate) struct Matching {
    frozen_sets: Table,
    reaches: Vec<Reach>,
    wishes: Vec<Targets>,
    owners: Vec<usize>,
}

impl Matching {
    pub(crate) fn is_dead(
        &mut self,
        (floor, course): (&Floor, &Course),
        layout: &Layout,
        frozen: &[Cell],
        work: &mut u64,
    ) -> bool {
        if course.targets.len() > Targets::BITS as usize {
            return false;
        }
        let number = self.frozen_sets.find(frozen).unwrap_or_else(|| {
            if self.reaches.len() * floor.len() > MOST_CELLS_KEPT {
                self.frozen_sets.clear();
                self.reaches.clear();
            }
            *work += (floor.len() * course.targets.len()) as u64;
            self.reaches.push(Reach::new(floor, course, frozen));
            self.frozen_sets.add(frozen)
        });
        let reach = &self.reaches[number as usize];
        let wish = |&cell: &Cell| {
            let own = course.targets.binary_search(&cell).map_or(0, |target| 1 << target);
            let side = reach.sides.side_towards(floor, cell, layout.player());
            own | side.map_or(0, |side| reach.targets[cell][side])
        };
        self.wishes.clear();
        self.wishes.extend(
            layout.crates().iter().filter(|cell| frozen.binary_search(cell).is_err()).map(wish),
        );
        self.owners.resize(course.targets.len(), 0);
        let mut taken = 0;
        !(0..self.wishes.len()).all(|index| self.seat(index, &mut taken, &mut 0))
    }

    /// Kuhn's algorithm: gives a crate a target, moving others to theirs if need be.
    fn seat(&mut self, index: usize, taken: &mut Targets, tried: &mut Targets) -> bool {
        let free = self.wishes[index] & !*taken;
        if free != 0 {
            self.owners[free.trailing_zeros() as usize] = index;
            *taken |= 1 << free.trailing_zeros();
            return true;
        }
        while self.wishes[index] & !*tried != 0 {
            let target = (self.wishes[index] & !*tried).trailing_zeros() as usize;
            *tried |= 1 << target;
            if self.seat(self.owners[target], taken, tried) {
                self.owners[target] = index;
                return true;
            }
        }
        false
    }
}

impl Reach {
    fn new(floor: &Floor, course: &Course, frozen: &[Cell]) -> Self {
        let (blocked, mut routes) = (floor.blocked_by(frozen), Routes::new(floor));
        let mut targets = floor.each([0; 4]);
        routes.sides.analyse(floor, &blocked, floor.cells());
        for (number, &target) in course.targets.iter().enumerate().filter(|it| !blocked[*it.1]) {
            routes.spread(floor, &blocked, course.sense.reversed(), (target, 0b1111), |_| true);
            for stop in &routes.stops {
                for side in (0..4).filter(|side| stop.sides >> side & 1 == 1) {
                    targets[stop.cell][side] |= 1 << number;
                }
            }
        }
        Self { sides: routes.sides, targets }
    }
}
