//! Works out what to tell a player who asks for a hint.

use coinop::Direction;
use coinop::math::IVec2;
use coinop_sokoban_board::{Board, Move, Play, Position, Routes, Rules};
use coinop_sokoban_solver::{Verdict, solve};

/// The answer to a request for a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// Push the crate on this cell this way.
    Push(IVec2, Direction),
    /// Walk to this cell and jump.
    Jump(IVec2),
    /// Walk to this goal.
    Walk(IVec2),
    /// The position is lost, and stays so until this many pushes and jumps are undone.
    Undo(usize),
    /// The level cannot be won even from its start.
    Impossible,
    /// The search ended with no answer.
    OutOfTime,
}

/// Gives hints. It keeps to the last solution it found, so that following them never loops.
#[derive(Clone, Debug, Default)]
pub struct Adviser {
    from: Position,
    plan: Vec<Play>,
}

impl Adviser {
    /// Advises a player who has made `moves`, searching for as long as `go_on` allows.
    pub fn advise(&mut self, board: &Board, moves: &[Move], go_on: impl Fn() -> bool) -> Advice {
        let after = |count: usize| {
            let mut position = board.start().clone();
            moves[..count].iter().for_each(|&step| position.apply(step));
            position
        };
        let position = after(moves.len());
        if let Some(advice) = self.next_in_plan(board, &position) {
            return advice;
        }
        match solve(board, &position, &go_on) {
            Verdict::Solved(plan) => {
                *self = Self { from: position.clone(), plan };
                self.next_in_plan(board, &position).unwrap_or(Advice::OutOfTime)
            }
            Verdict::GaveUp => Advice::OutOfTime,
            Verdict::Unsolvable => {
                // Whatever follows a lost position is lost too, so halving finds the slip.
                let turns: Vec<_> =
                    (0..moves.len()).filter(|&count| !is_walk(moves[count])).collect();
                let is_open =
                    |&count: &usize| solve(board, &after(count), &go_on) != Verdict::Unsolvable;
                match turns.partition_point(is_open) {
                    0 => Advice::Impossible,
                    open => Advice::Undo(turns.len() - open + 1),
                }
            }
        }
    }

    /// The latest step of the plan that the player could walk to and make.
    fn next_in_plan(&self, board: &Board, position: &Position) -> Option<Advice> {
        let walks = Routes::new(board, position, None).ends();
        let (mut planned, mut found) = (self.from.clone(), None);
        for (index, &play) in self.plan.iter().enumerate() {
            let (step, stand) = (planned.attempt(board, play)?, planned.player);
            let is_here = (&planned.crates, &planned.sunk) == (&position.crates, &position.sunk);
            let ahead = stand + step.way.offset();
            let advice = match play {
                Play::Jump => Some(Advice::Jump(stand)),
                Play::Step(way) if step.pushed > 0 => Some(Advice::Push(ahead, way)),
                _ => (board.rules() == Rules::Mirror && index + 1 == self.plan.len())
                    .then_some(Advice::Walk(ahead)),
            };
            if advice.is_some() && is_here && (stand == position.player || walks.contains(&stand)) {
                found = advice;
            }
            planned.apply(step);
        }
        found
    }
}

fn is_walk(step: Move) -> bool {
    step == Move::walk(step.way)
}
