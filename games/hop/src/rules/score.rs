//! Points, and the streak that multiplies them.

use serde::{Deserialize, Serialize};

const MOST_FOR_A_LANDING: u32 = 32;

/// The points so far and the run of centre hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// The total.
    pub points: u32,
    /// Centre hits in a row.
    pub streak: u32,
    /// What the last landing gave.
    worth: u32,
}

impl Score {
    /// Scores a landing on a new platform, and returns what it gave.
    pub fn land(&mut self, centre: bool, quick: bool) -> u32 {
        self.streak = if centre { self.streak.saturating_add(1) } else { 0 };
        self.worth = match self.worth {
            _ if !centre => 1,
            ..2 => 2,
            last => (last + 2).min(MOST_FOR_A_LANDING),
        };
        if quick && self.worth <= 2 {
            self.worth *= 2;
        }
        self.add(self.worth);
        self.worth
    }

    pub(super) fn add(&mut self, points: u32) {
        self.points = self.points.saturating_add(points);
    }

    pub(super) fn end_streak(&mut self) {
        (self.streak, self.worth) = (0, 0);
    }

    pub(super) fn digest(&self) -> impl Serialize {
        (self.points, self.streak, self.worth)
    }
}
