//! A bot that searches for a solution, then plays it with ordinary presses.

use coinop::{Bot, Direction, Input, Sim};

use crate::rules::{REPEAT_TICKS, Sokoban};
use crate::search::{Progress, Search};

/// Trying one push costs about one simulated tick for this many squares of the board.
const SQUARES_PER_TICK: u32 = 8;

/// Solves small levels, and gives up on those that are too large for its memory.
#[derive(Default)]
pub struct Solver {
    search: Option<Search>,
    /// What is left to play, once the search is over.
    plan: Option<std::vec::IntoIter<Input>>,
}

impl Bot<Sokoban> for Solver {
    fn think(&mut self, sim: &Sim<Sokoban>, _player: usize, budget: u32) -> bool {
        if self.plan.is_some() {
            return true;
        }
        let board = &sim.setup().content.board;
        let search = self.search.get_or_insert_with(|| Search::new(board, sim.state().position()));
        let cost = (board.size().element_product() as u32).div_ceil(SQUARES_PER_TICK);
        let moves = match search.resume(budget.div_ceil(cost)) {
            Progress::Searching => return false,
            Progress::Solved(moves) => moves,
            Progress::Failed => Vec::new(),
        };
        *self = Self { search: None, plan: Some(presses(&moves).into_iter()) };
        true
    }

    fn input(&mut self, _sim: &Sim<Sokoban>, _player: usize) -> Option<Input> {
        self.plan.as_mut()?.next()
    }
}

/// The inputs that play `moves`, one tap each, at the pace of a held key.
pub fn presses(moves: &[Direction]) -> Vec<Input> {
    let rest = [Input::default(); REPEAT_TICKS as usize - 1];
    moves.iter().flat_map(|way| [Input::pressing(way.action())].into_iter().chain(rest)).collect()
}
