//! When ghosts are let out of the house.

use coinop::Digest;
use serde::{Deserialize, Serialize};

use super::campaign::Level;
use super::ghost::{Doing, Ghost};
use super::steering::Nature;

/// After a lost life, the dots at which the ambusher and the flanker leave.
const SHARED_RELEASES: [(u16, Nature); 2] = [(7, Nature::Ambusher), (17, Nature::Flanker)];
/// The shared counter ends at this count, but only if the shy ghost is then inside.
const SHARED_END: u16 = 32;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Gate {
    /// The dots eaten while each ghost was first in the queue.
    personal: [u16; 4],
    /// The dots eaten since a life was lost. While it counts, the personal counters do not.
    shared: Option<u16>,
    idle_ticks: u16,
    /// After a lost life the chaser keeps its temper until the last ghost is let out.
    pub(super) calms_chaser: bool,
}

impl Gate {
    pub(super) fn after_lost_life(self) -> Self {
        Self { shared: Some(0), idle_ticks: 0, calms_chaser: true, ..self }
    }

    pub(super) fn count_dot(&mut self, ghosts: &mut [Ghost; 4], level: Level<'_>) {
        self.idle_ticks = 0;
        let Some(count) = self.shared.map(|count| count + 1) else {
            if let Some(first) = first_in_queue(ghosts) {
                self.personal[first.nature as usize] += 1;
            }
            return;
        };
        for (_, nature) in SHARED_RELEASES.into_iter().filter(|&(due, _)| due == count) {
            self.release(&mut ghosts[nature as usize], level);
        }
        let ends = count == SHARED_END && ghosts[Nature::Shy as usize].doing == Doing::Waiting;
        self.shared = (!ends).then_some(count);
    }

    pub(super) fn tick(&mut self, ghosts: &mut [Ghost; 4], level: Level<'_>) {
        self.release(&mut ghosts[Nature::Chaser as usize], level);
        self.idle_ticks += 1;
        let timed_out = self.idle_ticks >= level.tuning.idle_ticks;
        if timed_out {
            self.idle_ticks = 0;
        }
        if let Some(first) = first_in_queue(ghosts) {
            let index = first.nature as usize;
            let is_due = self.personal[index] >= level.tuning.house_dots[index];
            if timed_out || (is_due && self.shared.is_none()) {
                self.release(first, level);
            }
        }
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.add(&(self.personal, self.shared, self.idle_ticks, self.calms_chaser));
    }

    fn release(&mut self, ghost: &mut Ghost, level: Level<'_>) {
        if ghost.doing == Doing::Waiting {
            ghost.release(level.maze);
            self.calms_chaser &= ghost.nature as usize + 1 < level.maze.home.ghosts;
        }
    }
}

/// The chaser never queues.
fn first_in_queue(ghosts: &mut [Ghost; 4]) -> Option<&mut Ghost> {
    ghosts[1..].iter_mut().find(|ghost| ghost.doing == Doing::Waiting)
}
