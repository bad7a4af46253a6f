//! A breadth-first search over moves, for the mirror rules. Its solutions are the shortest.

use std::collections::{HashSet, VecDeque};

use coinop_core::{Direction, Outcome};
use coinop_sokoban_board::{Board, Play, Position};

use crate::{Options, Verdict};

/// What keeping a position costs, with the slack of growing tables.
const BYTES_PER_NODE: usize = 120;
const BYTES_PER_CRATE: usize = 8;
const WORK_PER_NODE: u64 = 200;

pub(crate) struct Search {
    board: Board,
    max_bytes: usize,
    /// For each position, the one before it and the play between them.
    trail: Vec<Option<(usize, Play)>>,
    seen: HashSet<Box<[u32]>>,
    waiting: VecDeque<(usize, Position)>,
}

impl Search {
    pub(crate) fn new(board: &Board, position: &Position, options: Options) -> Self {
        let waiting = VecDeque::from([(0, position.clone())]);
        Self {
            board: board.clone(),
            max_bytes: options.max_bytes,
            trail: vec![None],
            seen: HashSet::new(),
            waiting,
        }
    }

    pub(crate) fn resume(&mut self, work: u64) -> Option<Verdict> {
        for _ in 0..work.div_ceil(WORK_PER_NODE) {
            let Some((node, mut position)) = self.waiting.pop_front() else {
                return Some(Verdict::Unsolvable);
            };
            if self.trail.len() * (BYTES_PER_NODE + BYTES_PER_CRATE * position.crates.len())
                > self.max_bytes
            {
                return Some(Verdict::GaveUp);
            }
            for play in Direction::ALL.map(Play::Step).into_iter().chain([Play::Jump]) {
                let Some(step) = position.attempt(&self.board, play) else { continue };
                position.apply(step);
                match position.outcome(&self.board, step) {
                    Outcome::Won => {
                        return Some(Verdict::Solved(self.plays_ending_with(node, play)));
                    }
                    Outcome::Playing if self.seen.insert(self.key(&position)) => {
                        self.waiting.push_back((self.trail.len(), position.clone()));
                        self.trail.push(Some((node, play)));
                    }
                    _ => {}
                }
                position.revert(step);
            }
        }
        None
    }

    /// The same for positions that differ only in which of two like things is where.
    fn key(&self, position: &Position) -> Box<[u32]> {
        let cell = |at| self.board.index(at) as u32;
        let piece = |(index, &at): (usize, _)| {
            let sides = self
                .board
                .mirror(index as u16)
                .map_or(0, |mirror| mirror.0.iter().map(|&side| 1 << side as u32).sum());
            cell(at) << 6 | 1 << 5 | u32::from(position.is_sunk(index)) << 4 | sides
        };
        let pieces = position.crates.iter().enumerate().map(piece);
        let mut key: Box<[u32]> = pieces.chain([cell(position.player) << 6]).collect();
        key.sort_unstable();
        key
    }

    fn plays_ending_with(&self, node: usize, play: Play) -> Vec<Play> {
        let backwards = std::iter::successors(Some((node, play)), |&(node, _)| self.trail[node]);
        let mut plays: Vec<_> = backwards.map(|(_, play)| play).collect();
        plays.reverse();
        plays
    }
}
