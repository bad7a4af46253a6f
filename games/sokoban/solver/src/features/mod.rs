//! What makes one position look better than another.

mod bridges;
mod hotspots;

use std::cmp::Reverse;

use coinop_sokoban_board::Board;

use crate::course::Course;
use crate::floor::{Cell, Floor};
use crate::layout::Layout;
use crate::packing::Packing;
use crate::routes::Routes;
use bridges::Bridges;
use hotspots::Hotspots;

/// Less is better, and earlier fields count first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Features {
    /// Crates that the packing order would wall in.
    pub(crate) late: u16,
    /// How far along that order it is.
    pub(crate) packed: Reverse<u16>,
    /// The separate parts of the free floor.
    pub(crate) regions: u16,
    pub(crate) bridges: u16,
    pub(crate) hotspots: u16,
    /// The cells that the player cannot walk to.
    pub(crate) shut_off: u16,
    /// The sum of each crate's distance to its nearest target.
    pub(crate) distance: u16,
}

/// One crate taken any distance, with the player ending on a side of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move {
    /// Of the position that it leads to.
    pub(crate) features: Features,
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) side: u8,
}

/// The tables behind the features, apart from a packing order. Searches in one direction share it.
pub(crate) struct Judge {
    bridges: Bridges,
    hotspots: Hotspots,
    routes: Routes,
}

impl Judge {
    pub(crate) fn new(board: &Board, floor: &Floor, course: &Course) -> Self {
        Self {
            bridges: Bridges::new(board, floor),
            hotspots: Hotspots::new(floor, course),
            routes: Routes::new(floor),
        }
    }

    /// Lists every move of the `movable` crates, and gives the features of the position as it is.
    /// A move's features follow from the position's, so none is made in order to be judged.
    pub(crate) fn moves(
        &mut self,
        (floor, course, packing): (&Floor, &Course, &mut Packing),
        layout: &mut Layout,
        movable: &[Cell],
        (moves, work): (&mut Vec<Move>, &mut u64),
    ) -> Option<Features> {
        let (mut present, free) = (None, (floor.len() - layout.key().len()) as u16);
        let distance: u32 =
            layout.crates().iter().map(|&cell| u32::from(course.distances[cell])).sum();
        packing.tally(layout.crates());
        self.hotspots.tally(layout.crates());
        moves.clear();
        for &from in movable {
            if !self.routes.of_crate(floor, layout, (course.sense, &course.distances), from) {
                continue;
            }
            self.bridges.tally(layout.crates().iter().copied().filter(|&cell| cell != from));
            *work += (3 * self.routes.sides.len()
                + 6 * self.routes.stops.len()
                + 6 * layout.key().len()) as u64;
            let sides = &self.routes.sides;
            let other_regions = layout.regions - sides.split(floor, from, 0).0;
            let mut judged = self.routes.stops.iter().map(|stop| {
                let ((packed, late), (pieces, room)) = (
                    packing.after(from, stop.cell),
                    sides.split(floor, stop.cell, stop.side.into()),
                );
                let distance = distance + u32::from(course.distances[stop.cell])
                    - u32::from(course.distances[from]);
                let features = Features {
                    late,
                    packed: Reverse(packed),
                    regions: other_regions + pieces,
                    bridges: self.bridges.with(stop.cell),
                    hotspots: self.hotspots.after(from, stop.cell),
                    shut_off: free - room,
                    distance: distance.min(u16::MAX.into()) as u16,
                };
                Move { features, from, to: stop.cell, side: stop.side }
            });
            present = judged.next().map(|staying| staying.features);
            moves.extend(judged);
        }
        present
    }
}
