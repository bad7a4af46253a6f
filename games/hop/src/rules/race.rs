//! The race for two to four: everyone jumps the same course, and the first to the finish wins.

use std::cmp::Reverse;

use coinop::TICKS_PER_SECOND;

use super::Hop;

/// The number of the platform that ends a race.
pub const FINISH_PLATFORM: u32 = 30;
pub(crate) const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;

impl Hop {
    /// Whether the run has several players.
    pub fn is_race(&self) -> bool {
        !self.rivals.is_empty()
    }

    /// Every player's state, in their order.
    pub fn racers(&self) -> impl Iterator<Item = &Hop> {
        std::iter::once(self).chain(&self.rivals)
    }

    /// One player's state.
    pub fn racer(&self, index: usize) -> &Hop {
        self.racers().nth(index).unwrap_or(self)
    }

    /// A player's place, from 1. Points decide between those on one platform, or else they share it.
    pub fn place_of(&self, index: usize) -> usize {
        let own = self.racer(index).standing();
        1 + self.racers().filter(|racer| racer.standing() > own).count()
    }

    /// The player in first place. Of several, it is the first.
    pub fn leader(&self) -> usize {
        let best = self.racers().enumerate().min_by_key(|(_, racer)| Reverse(racer.standing()));
        best.map_or(0, |(index, _)| index)
    }

    /// The leader, once they have reached the finish of a race.
    pub fn winner(&self) -> Option<usize> {
        let leader = self.is_race().then(|| self.leader())?;
        (self.racer(leader).course.current_number() >= FINISH_PLATFORM).then_some(leader)
    }

    fn standing(&self) -> (u32, u32) {
        (self.course.current_number().min(FINISH_PLATFORM), self.score.points)
    }
}
