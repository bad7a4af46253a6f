//! Searches for the moves that win a board, in slices that can be timed or called off.

mod grid;
mod mirrors;
mod pushes;

use coinop_sokoban_board::{Board, Play, Position, Rules};

pub use grid::Grid;

/// A search gives up when its tables would pass about this many bytes.
const MEMORY_LIMIT: usize = 256 << 20;
/// [`solve`] asks whether to go on each time it has covered about this many squares.
const SQUARES_PER_SLICE: u32 = 50_000;

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// These plays win.
    Solved(Vec<Play>),
    /// It is proved that nothing wins.
    Unsolvable,
    /// It ran out of time or memory.
    GaveUp,
}

/// A search that can be stopped and resumed.
pub struct Search(Method);

enum Method {
    Pushes(pushes::Search),
    Mirrors(mirrors::Search),
}

impl Search {
    /// A search from `position`.
    pub fn new(board: &Board, position: &Position) -> Self {
        Self(match board.rules() {
            Rules::Classic => Method::Pushes(pushes::Search::new(board, position)),
            Rules::Mirror => Method::Mirrors(mirrors::Search::new(board, position)),
        })
    }

    /// Looks at up to `tries` more positions, and gives the verdict once there is one.
    pub fn resume(&mut self, tries: u32) -> Option<Verdict> {
        match &mut self.0 {
            Method::Pushes(search) => search.resume(tries),
            Method::Mirrors(search) => search.resume(tries),
        }
    }
}

/// Searches for as long as `go_on` allows.
pub fn solve(board: &Board, position: &Position, go_on: impl Fn() -> bool) -> Verdict {
    let mut search = Search::new(board, position);
    let tries = SQUARES_PER_SLICE.div_ceil(board.size().element_product() as u32);
    loop {
        match search.resume(tries) {
            Some(verdict) => return verdict,
            None if !go_on() => return Verdict::GaveUp,
            None => {}
        }
    }
}
