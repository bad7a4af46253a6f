//! Finds the steps that walk the player somewhere, or take one crate somewhere.

use std::collections::VecDeque;

use coinop_core::Direction;
use coinop_core::math::IVec2;

use crate::{Board, Position};

/// A search for a crate's routes stops after its walks have covered this many cells.
const MOST_CELLS_WALKED: usize = 20_000_000;

/// Everywhere that the player, or one crate, can be brought with nothing else moving.
pub struct Routes<'a> {
    board: &'a Board,
    /// Floor with nothing on it, but perhaps the crate in question.
    free: Vec<bool>,
    /// In order of their pushes. The first is the position as it stands.
    stops: Vec<Stop>,
}

#[derive(Clone, Copy)]
struct Stop {
    player: IVec2,
    cargo: Option<IVec2>,
    /// The stop before, and the push that left it.
    from: Option<(usize, Direction)>,
}

impl<'a> Routes<'a> {
    /// The routes of the crate on the cell `cargo`, or with none, of the player.
    pub fn new(board: &'a Board, position: &Position, cargo: Option<IVec2>) -> Self {
        let mut free: Vec<_> = board.cells().map(|cell| board.is_open(cell)).collect();
        for sunk in [true, false] {
            let crates = position.crates.iter().enumerate();
            for (_, &cell) in crates.filter(|(index, _)| position.is_sunk(*index) == sunk) {
                free[board.index(cell)] = sunk || Some(cell) == cargo;
            }
        }
        let stops = vec![Stop { player: position.player, cargo, from: None }];
        let mut routes = Self { board, free, stops };
        let sinks = cargo
            .and_then(|cell| position.crate_at(cell))
            .is_some_and(|index| board.mirror(index).is_none());
        routes.explore(|cell| sinks && board.admits(cell) && !position.has_floor(board, cell));
        routes
    }

    fn explore(&mut self, sinks_at: impl Fn(IVec2) -> bool) {
        let mut seen = vec![[false; 4]; self.free.len()];
        for index in 0..MOST_CELLS_WALKED / self.free.len() {
            let Some(&stop) = self.stops.get(index) else { break };
            let Some(cargo) = stop.cargo.filter(|&cell| self.is_free(cell)) else { continue };
            let walks = self.walks(stop);
            for way in Direction::ALL {
                let (behind, to) = (cargo - way.offset(), cargo + way.offset());
                if (self.is_free(to) || sinks_at(to))
                    && self.is_free(behind)
                    && walks[self.board.index(behind)].is_some()
                    && !std::mem::replace(&mut seen[self.board.index(to)][way as usize], true)
                {
                    self.stops.push(Stop {
                        player: cargo,
                        cargo: Some(to),
                        from: Some((index, way)),
                    });
                }
            }
        }
    }

    /// The cells that can be reached, in order, without the one it starts on.
    pub fn ends(&self) -> Vec<IVec2> {
        let start = self.stops[0];
        let mut ends: Vec<_> = if start.cargo.is_some() {
            self.stops.iter().filter_map(|stop| stop.cargo).collect()
        } else {
            self.board
                .cells()
                .zip(self.walks(start))
                .filter_map(|(cell, way)| way.map(|_| cell))
                .collect()
        };
        ends.retain(|&cell| cell != start.cargo.unwrap_or(start.player));
        ends.sort_unstable_by_key(|cell| (cell.y, cell.x));
        ends.dedup();
        ends
    }

    /// The steps that reach `target` in the fewest pushes.
    pub fn to(&self, target: IVec2) -> Option<Vec<Direction>> {
        let mut backwards = Vec::new();
        if self.stops[0].cargo.is_none() {
            self.walk_back(self.stops[0], target, &mut backwards)?;
        } else {
            let mut stop = *self.stops.iter().find(|stop| stop.cargo == Some(target))?;
            while let Some((before, way)) = stop.from {
                backwards.push(way);
                self.walk_back(self.stops[before], stop.player - way.offset(), &mut backwards)?;
                stop = self.stops[before];
            }
        }
        backwards.reverse();
        Some(backwards)
    }

    fn walk_back(&self, stop: Stop, mut cell: IVec2, steps: &mut Vec<Direction>) -> Option<()> {
        let walks = self.is_free(cell).then(|| self.walks(stop))?;
        while cell != stop.player {
            let way = walks[self.board.index(cell)]?;
            steps.push(way);
            cell -= way.offset();
        }
        Some(())
    }

    fn is_free(&self, cell: IVec2) -> bool {
        self.board.admits(cell) && self.free[self.board.index(cell)]
    }

    /// For each cell that the player can reach, the last step of a shortest walk to it.
    fn walks(&self, stop: Stop) -> Vec<Option<Direction>> {
        let mut walks = vec![None; self.free.len()];
        walks[self.board.index(stop.player)] = Some(Direction::Down);
        let mut frontier = VecDeque::from([stop.player]);
        while let Some(cell) = frontier.pop_front() {
            for way in Direction::ALL {
                let next = cell + way.offset();
                if self.is_free(next)
                    && Some(next) != stop.cargo
                    && walks[self.board.index(next)].is_none()
                {
                    walks[self.board.index(next)] = Some(way);
                    frontier.push_back(next);
                }
            }
        }
        walks
    }
}
