//! From a line of positions to the player's steps.

use coinop_core::Direction;
use coinop_sokoban_board::Play;

use crate::floor::{ByCell, Cell, Floor, Sense, Way, opposite};
use crate::layout::{Layout, crates_of};
use crate::routes::Routes;

/// How many positions ahead a short cut is looked for.
const SHORT_CUT_REACH: usize = 200;

/// The steps from `player` through positions that each differ from the last by one crate's move.
/// With `cuts_short`, one move that does for several is taken, though it may have more pushes.
pub(crate) fn steps(
    floor: &Floor,
    keys: &[Vec<Cell>],
    mut player: Cell,
    cuts_short: bool,
) -> Option<Vec<Play>> {
    let (mut layout, mut then, mut routes) =
        (Layout::new(floor), Layout::new(floor), Routes::new(floor));
    let (anywhere, mut plays, mut at) = (floor.each(0), Vec::new(), 0);
    while at + 1 < keys.len() {
        layout.load_key(floor, &keys[at]);
        let reach = if cuts_short { SHORT_CUT_REACH } else { 1 };
        let mut ahead = (at + 1..keys.len().min(at + 1 + reach)).rev();
        let (later, pushes) = ahead.find_map(|later| {
            let (now, next) = (crates_of(&keys[at]), crates_of(&keys[later]));
            let only = |these: &[Cell], those: &[Cell]| -> Vec<Cell> {
                these
                    .iter()
                    .copied()
                    .filter(|cell| those.binary_search(cell).is_err())
                    .take(2)
                    .collect()
            };
            let moves = match (&only(now, next)[..], &only(next, now)[..]) {
                (&[from], &[to]) => vec![(from, to)],
                // A crate went round and came back, leaving the player somewhere else.
                ([], []) if later == at + 1 => now.iter().map(|&cell| (cell, cell)).collect(),
                _ => return None,
            };
            then.load_key(floor, &keys[later]);
            let is_last = later + 1 == keys.len();
            moves.into_iter().find_map(|(from, to)| {
                routes.of_crate(floor, &mut layout, (Sense::Push, &anywhere), from).then_some(())?;
                let ends_well =
                    |side: u8| is_last || then.can_reach(floor.near[to][usize::from(side)]);
                let end = routes.stops[1..]
                    .iter()
                    .find(|stop| stop.cell == to && ends_well(stop.side))?;
                let line =
                    std::iter::successors(Some(end), |stop| routes.stops.get(stop.before as usize));
                Some((
                    later,
                    line.take(end.moves as usize)
                        .map(|stop| (stop.cell, stop.side.into()))
                        .collect::<Vec<(Cell, Way)>>(),
                ))
            })
        })?;
        let mut blocked = layout.blocked.clone();
        let mut off_goals = layout.crates().iter().filter(|&&cell| !floor.is_goal[cell]).count();
        for &(to, side) in pushes.iter().rev() {
            let from = floor.near[to][side];
            plays.extend(walk(floor, &blocked, player, floor.near[from][side])?);
            plays.push(opposite(side));
            (blocked[from], blocked[to], player) = (false, true, from);
            off_goals =
                off_goals + usize::from(floor.is_goal[from]) - usize::from(floor.is_goal[to]);
            if off_goals == 0 {
                return Some(
                    plays.into_iter().map(|way| Play::Step(Direction::ALL[way])).collect(),
                );
            }
        }
        at = later;
    }
    None
}

/// A shortest walk. It is searched from its end, so each cell knows its next step.
fn walk(floor: &Floor, blocked: &ByCell<bool>, from: Cell, to: Cell) -> Option<Vec<Way>> {
    if from == to {
        return Some(Vec::new());
    }
    let (mut onwards, mut queue, mut next) = (floor.each(None), vec![to], 0);
    while onwards[from].is_none() {
        let cell = *queue.get(next)?;
        next += 1;
        for (way, near) in floor.near[cell].into_iter().enumerate() {
            if !blocked[near] && near != to && onwards[near].is_none() {
                onwards[near] = Some(opposite(way));
                queue.push(near);
            }
        }
    }
    let cells =
        std::iter::successors(Some(from), |&cell| onwards[cell].map(|way| floor.near[cell][way]));
    Some(cells.filter_map(|cell| onwards[cell]).collect())
}
