//! Searches for the moves that win a board, in slices that can be timed or called off.
//!
//! Effort is counted in *work*, which is roughly cells looked at. It stands in for time, so that
//! a search gives the same answer on any machine.

mod advisors;
mod assignment;
mod course;
mod deadlock;
mod feature_search;
mod features;
mod floor;
mod layout;
mod mirrors;
mod packing;
mod portfolio;
mod push_search;
mod routes;
mod sides;
mod solution;
mod stuck;
mod table;
mod team;
mod turns;
mod workshop;

use coinop_sokoban_board::{Board, Play, Position, Rules};

use portfolio::Portfolio;
pub use stuck::StuckCrates;

/// About what one core does in a second.
pub const WORK_PER_SECOND: u64 = 60_000_000;
/// [`solve`] asks whether to go on after each this much.
const WORK_PER_SLICE: u64 = 200_000;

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

/// What a search looks for, and with what.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whether only a solution with the fewest pushes will do. Under the mirror rules, every
    /// solution has the fewest moves.
    pub is_optimal: bool,
    /// It gives up when its tables pass this size.
    pub max_bytes: usize,
    /// Searches that differ in this go different ways, and so are worth running side by side.
    pub variation: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { is_optimal: false, max_bytes: 256 << 20, variation: 0 }
    }
}

/// A search that can be stopped and resumed.
pub struct Search(Method);

enum Method {
    Classic(Box<Portfolio>),
    Mirrors(Box<mirrors::Search>),
}

impl Search {
    /// A search from `position`.
    pub fn new(board: &Board, position: &Position, options: Options) -> Self {
        Self(match board.rules() {
            Rules::Classic => Method::Classic(Portfolio::new(board, position, options).into()),
            Rules::Mirror => Method::Mirrors(mirrors::Search::new(board, position, options).into()),
        })
    }

    /// Does about this much more work, and gives the verdict once there is one.
    pub fn resume(&mut self, work: u64) -> Option<Verdict> {
        match &mut self.0 {
            Method::Classic(search) => search.resume(work),
            Method::Mirrors(search) => search.resume(work),
        }
    }
}

/// Searches from the start for as long as `go_on` allows.
pub fn solve(board: &Board, options: Options, go_on: impl Fn() -> bool) -> Verdict {
    let mut search = Search::new(board, board.start(), options);
    loop {
        match search.resume(WORK_PER_SLICE) {
            Some(verdict) => return verdict,
            None if !go_on() => return Verdict::GaveUp,
            None => {}
        }
    }
}
