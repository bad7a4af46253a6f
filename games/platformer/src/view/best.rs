//! The best time for each level, in ticks, kept in the player's progress.

use coinop::{Progress, Request};

use crate::rules::Level;

pub(super) fn time(level: &Level, progress: &Progress) -> Option<u32> {
    progress.get(&key(level))?.parse().ok()
}

/// What stores `ticks`, if it is a new best.
pub(super) fn record(level: &Level, ticks: u32, progress: &Progress) -> Option<Request> {
    let is_best = time(level, progress).is_none_or(|best| ticks < best);
    is_best.then(|| Request::Store { key: key(level), value: ticks.to_string() })
}

/// A level is known by its title and the places of its start and goal.
fn key(level: &Level) -> String {
    format!("best time: {} {} {}", level.title, level.start, level.goal)
}
