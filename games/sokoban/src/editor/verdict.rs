//! Says what is wrong with a draft, or else lets the solver search it.

use coinop::DistanceField;
use coinop::editor::{Checker, Draft, Verdict, VerdictKind};
use coinop::math::IVec2;
use coinop_sokoban_board::{Board, BoardError, MoveInput, Rules};
use coinop_sokoban_solver::{self as solver, Options, Search, WORK_PER_SECOND};

use super::rules_of;

const WORK_PER_CALL: u64 = WORK_PER_SECOND / 2000;
const MAX_WORK: u64 = 15 * WORK_PER_SECOND;
/// Once there is a solution, this much more work goes into finding the one with the fewest pushes.
const MAX_OPTIMAL_WORK: u64 = WORK_PER_SECOND / 4;
/// Growing a larger table would take more than a frame.
const MAX_BYTES: usize = 32 << 20;

pub(super) fn checker(level: &Draft) -> Checker {
    let board = match rules_of(level) {
        Rules::Classic => Board::from_rows(&level.rows()),
        Rules::Mirror => Board::from_mirror_rows(&level.rows()),
    };
    match board {
        Ok(board) => {
            let mut check = SolverCheck { board, search: None, work: 0, solution: None };
            Box::new(move || check.resume())
        }
        Err(error) => describe_fault(level, &error),
    }
}

fn describe_fault(level: &Draft, error: &BoardError) -> Checker {
    let find =
        |symbols: &'static str| level.tiles.tiles_where(move |symbol| symbols.contains(symbol));
    let [players, crates, rings] = ["@+P", "$*", ".+*"].map(|symbols| find(symbols).count());
    let text = match rules_of(level) {
        _ if players == 0 => "Place the puffin".into(),
        _ if players > 1 => {
            return Verdict::fault(
                "There is more than one puffin",
                find("@+P").map(|tile| tile.as_vec2()),
            );
        }
        _ if error.is_leak() => {
            return Verdict::fault(
                "The wall has a gap",
                find_gap(level).map(|tile| tile.as_vec2()),
            );
        }
        Rules::Mirror if find("G").next().is_none() => "Place a ring".into(),
        Rules::Classic if rings == 0 => "Place a ring and a crate".into(),
        Rules::Classic if crates != rings => {
            format!("Each crate needs a ring · Crates: {crates} · Rings: {rings}")
        }
        Rules::Classic if level.tiles.size().max_element() <= Board::MAX_SIDE as i32 => {
            "The puffin cannot reach every crate and ring".into()
        }
        _ => error.cause.clone(),
    };
    Verdict::fault(text, [])
}

/// The last narrow place on the player's shortest way off the board.
fn find_gap(level: &Draft) -> Option<IVec2> {
    let tiles = &level.tiles;
    let is_wall = |tile| tiles.get(tile) == Some('#');
    let is_on_edge = |tile: IVec2| tile.min_element() == 0 || (tile + 1).cmpeq(tiles.size()).any();
    let exits = tiles.tiles().filter(|&tile| is_on_edge(tile) && !is_wall(tile));
    let field = DistanceField::new(tiles.size(), exits, |tile| !is_wall(tile));
    let player = tiles.tiles_where(|symbol| "@+".contains(symbol)).next();
    let way_out =
        std::iter::successors(player, |&tile| Some(tile + field.direction_to_goal(tile)?.offset()));
    let has_wall_near =
        |tile: IVec2, side: IVec2| (1..=3).any(|steps| is_wall(tile + side * steps));
    let is_narrow = |&tile: &IVec2| {
        [IVec2::X, IVec2::Y]
            .iter()
            .any(|&side| has_wall_near(tile, side) && has_wall_near(tile, -side))
    };
    way_out.filter(is_narrow).last()
}

struct SolverCheck {
    board: Board,
    search: Option<Search>,
    work: u64,
    /// Once this is set, the search is for the fewest pushes.
    solution: Option<Vec<MoveInput>>,
}

impl SolverCheck {
    fn resume(&mut self) -> Option<Verdict> {
        let is_optimal = self.solution.is_some();
        let options = Options { is_optimal, max_bytes: MAX_BYTES, ..Options::default() };
        let search = self
            .search
            .get_or_insert_with(|| Search::new(&self.board, self.board.start(), options));
        self.work += WORK_PER_CALL;
        let is_out_of_time = self.work > if is_optimal { MAX_OPTIMAL_WORK } else { MAX_WORK };
        let result =
            search.resume(WORK_PER_CALL).or(is_out_of_time.then_some(solver::Verdict::GaveUp))?;
        let solvable = |text| Some(Verdict::new(VerdictKind::Solvable, text));
        match (result, self.solution.take()) {
            (solver::Verdict::Solved(moves), _) if self.board.rules() == Rules::Mirror => solvable(
                format!("Solvable · Moves: {} · Pushes: {}", moves.len(), self.pushes(&moves)),
            ),
            (solver::Verdict::Solved(moves), Some(_)) => {
                solvable(format!("Solvable · Fewest pushes: {}", self.pushes(&moves)))
            }
            (solver::Verdict::Solved(moves), None) => {
                self.solution = Some(moves);
                self.search = None;
                self.work = 0;
                None
            }
            (_, Some(moves)) => solvable(format!(
                "Solvable in {} pushes, and perhaps in fewer",
                self.pushes(&moves)
            )),
            (solver::Verdict::Unsolvable, None) => Some(Verdict::new(
                VerdictKind::Faulty,
                "Impossible: the solver has ruled out every way",
            )),
            (solver::Verdict::GaveUp, None) => Some(Verdict::new(
                VerdictKind::Unknown,
                "No way found yet: it may still be solvable",
            )),
        }
    }

    fn pushes(&self, moves: &[MoveInput]) -> usize {
        let (legal, _) = self.board.start().clone().apply_inputs(&self.board, moves);
        legal.iter().filter(|step| step.crates_pushed > 0).count()
    }
}
