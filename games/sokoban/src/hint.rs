//! Works out what to tell a player who asks for a hint.

use std::ops::Range;

use coinop::Direction;
use coinop::math::IVec2;
use coinop_sokoban_board::{Board, Move, Play, Position, Routes, Rules};
use coinop_sokoban_solver::{Options, Search, Verdict, WORK_PER_SECOND};

/// The most work that one hint gets.
const PATIENCE: u64 = 6 * WORK_PER_SECOND;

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
#[derive(Default)]
pub struct Adviser {
    from: Position,
    plan: Vec<Play>,
    question: Option<Question>,
}

/// A request that has not been answered yet.
struct Question {
    moves: Vec<Move>,
    /// How many moves came before each push or jump, and last how many there are in all.
    turns: Vec<usize>,
    /// The position at this turn is the one being searched.
    turn: usize,
    search: Option<Search>,
    /// Once the present is known to be lost, the turns that may be the first lost one.
    suspects: Option<Range<usize>>,
    work: u64,
}

impl Question {
    fn position(&self, board: &Board) -> Position {
        let mut position = board.start().clone();
        self.moves[..self.turns[self.turn]].iter().for_each(|&step| position.apply(step));
        position
    }

    /// Whatever follows a lost position is lost too, so halving finds the slip.
    fn narrow(&mut self, is_lost: bool) -> Option<Advice> {
        let Range { start, end } = self.suspects.take().unwrap_or(0..self.turn);
        let suspects = if is_lost { start..self.turn } else { self.turn + 1..end };
        if suspects.is_empty() {
            let undone = Advice::Undo(self.turns.len() - suspects.end);
            return Some(if suspects.end == 0 { Advice::Impossible } else { undone });
        }
        (self.turn, self.search) = (suspects.start.midpoint(suspects.end), None);
        self.suspects = Some(suspects);
        None
    }
}

impl Adviser {
    /// Asks on behalf of a player who has made `moves`. [`think`](Self::think) gives the answer.
    pub fn ask(&mut self, moves: Vec<Move>) {
        let pushes = (0..moves.len()).filter(|&count| !is_walk(moves[count]));
        let turns: Vec<_> = pushes.chain([moves.len()]).collect();
        let turn = turns.len() - 1;
        self.question =
            Some(Question { moves, turns, turn, search: None, suspects: None, work: 0 });
    }

    /// Drops the question, and says whether there was one.
    pub fn call_off(&mut self) -> bool {
        self.question.take().is_some()
    }

    /// While there is a question, how much of the search's patience is spent, from 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        self.question.as_ref().map(|question| (question.work as f32 / PATIENCE as f32).min(1.0))
    }

    /// Works on the question for about this long, so that it needs no thread.
    pub fn think(&mut self, board: &Board, seconds: f32) -> Option<Advice> {
        let mut question = self.question.take()?;
        let advice = self.work_on(&mut question, board, (seconds * WORK_PER_SECOND as f32) as u64);
        self.question = advice.is_none().then_some(question);
        advice
    }

    fn work_on(&mut self, question: &mut Question, board: &Board, work: u64) -> Option<Advice> {
        let is_present = question.suspects.is_none();
        if question.search.is_none() {
            let position = question.position(board);
            if let Some(advice) = self.next_in_plan(board, &position).filter(|_| is_present) {
                return Some(advice);
            }
            question.search = Some(Search::new(board, &position, Options::default()));
        }
        question.work += work;
        let verdict = question.search.as_mut()?.resume(work);
        match verdict.or((question.work >= PATIENCE).then_some(Verdict::GaveUp))? {
            Verdict::Solved(plan) if is_present => {
                (self.from, self.plan) = (question.position(board), plan);
                self.next_in_plan(board, &self.from).or(Some(Advice::OutOfTime))
            }
            Verdict::GaveUp if is_present => Some(Advice::OutOfTime),
            verdict => question.narrow(verdict == Verdict::Unsolvable),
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
