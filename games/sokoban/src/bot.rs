//! A bot that searches for a solution, then plays it with ordinary presses.

use coinop::{Bot, Input, Sim};
use coinop_sokoban_board::Play;
use coinop_sokoban_solver::{Options, Search, Verdict};

use crate::rules::{REPEAT_TICKS, Sokoban, action_for};

/// What a simulated tick is worth in the solver's units.
const WORK_PER_TICK: u64 = 100;

/// Solves the level, and gives up if that takes too much memory.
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
        let search = self
            .search
            .get_or_insert_with(|| Search::new(board, sim.state().position(), Options::default()));
        let plays = match search.resume(u64::from(budget) * WORK_PER_TICK) {
            None => return false,
            Some(Verdict::Solved(plays)) => plays,
            Some(Verdict::Unsolvable | Verdict::GaveUp) => Vec::new(),
        };
        *self = Self { search: None, plan: Some(presses(&plays).into_iter()) };
        true
    }

    fn input(&mut self, _sim: &Sim<Sokoban>, _player: usize) -> Option<Input> {
        self.plan.as_mut()?.next()
    }
}

/// The inputs that make `plays`, one tap each, at the pace of a held key.
pub fn presses(plays: &[Play]) -> Vec<Input> {
    let rest = [Input::default(); REPEAT_TICKS as usize - 1];
    plays
        .iter()
        .flat_map(|&play| [Input::pressing(action_for(play))].into_iter().chain(rest))
        .collect()
}
