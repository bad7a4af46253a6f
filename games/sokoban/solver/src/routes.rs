//! Everywhere that one crate can be taken while the others stand still.

use crate::floor::{ByCell, Cell, Floor, NEVER, Sense, WALL, Way};
use crate::layout::Layout;
use crate::sides::Sides;

/// The crate on a cell, with the player on one side of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub(crate) cell: Cell,
    pub(crate) side: u8,
    /// A bit for each side that the player can walk to from there.
    pub(crate) sides: u8,
    pub(crate) moves: u32,
    /// The stop before it, by its place.
    pub(crate) before: u32,
}

pub(crate) struct Routes {
    pub(crate) sides: Sides,
    /// Nearest first.
    pub(crate) stops: Vec<Stop>,
    seen: ByCell<u8>,
}

impl Routes {
    pub(crate) fn new(floor: &Floor) -> Self {
        Self { sides: Sides::new(floor), stops: Vec::new(), seen: floor.each(0) }
    }

    /// Finds the stops of one of a position's crates, keeping off cells whose `distances` are
    /// [`NEVER`]. The first stop is where it stands. Says whether there are any others.
    pub(crate) fn of_crate(
        &mut self,
        floor: &Floor,
        layout: &mut Layout,
        (sense, distances): (Sense, &ByCell<u16>),
        from: Cell,
    ) -> bool {
        let open = layout.open_sides(floor, from);
        let can_move = |side: Way| {
            open >> side & 1 == 1
                && floor
                    .moved(&layout.blocked, sense, from, side)
                    .is_some_and(|to| distances[to] != NEVER)
        };
        if !(0..4).any(can_move) {
            return false;
        }
        layout.blocked[from] = false;
        self.sides.analyse(floor, &layout.blocked, [from]);
        self.spread(floor, &layout.blocked, sense, (from, open), |cell| distances[cell] != NEVER);
        layout.blocked[from] = true;
        true
    }

    /// Finds the stops from a cell and some of its sides. `sides` must have been analysed.
    pub(crate) fn spread(
        &mut self,
        floor: &Floor,
        blocked: &ByCell<bool>,
        sense: Sense,
        (from, open): (Cell, u8),
        is_allowed: impl Fn(Cell) -> bool,
    ) {
        self.stops.drain(..).for_each(|stop| self.seen[stop.cell] = 0);
        for side in (0..4).filter(|&side| open >> side & 1 == 1 && !blocked[floor.near[from][side]])
        {
            self.arrive(
                floor,
                Stop { cell: from, side: side as u8, sides: 0, moves: 0, before: 0 },
            );
        }
        let mut next = 0;
        while let Some(&Stop { cell, sides, moves, .. }) = self.stops.get(next) {
            for side in (0..4).filter(|&side| sides >> side & 1 == 1) {
                if let Some(cell) =
                    floor.moved(blocked, sense, cell, side).filter(|&to| is_allowed(to))
                {
                    let (side, moves, before) = (side as u8, moves + 1, next as u32);
                    self.arrive(floor, Stop { cell, side, sides: 0, moves, before });
                }
            }
            next += 1;
        }
    }

    fn arrive(&mut self, floor: &Floor, stop: Stop) {
        if self.seen[stop.cell] >> stop.side & 1 == 0 {
            let labels = self.sides.labels(floor, stop.cell);
            let own = labels[usize::from(stop.side)];
            debug_assert_ne!(own, WALL);
            let sides = (0..4).map(|side| u8::from(labels[side] == own) << side).sum();
            self.seen[stop.cell] |= sides;
            self.stops.push(Stop { sides, ..stop });
        }
    }
}
