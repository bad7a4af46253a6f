//! Sending each wave's members onto the field in turn.

use serde::{Deserialize, Serialize};

use super::{Act, Enemy, Shooter, Tick};

/// A wave that has begun, and still has members to send.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Squadron {
    wave: u16,
    sent: u16,
}

impl Shooter {
    pub(super) fn launch_squadrons(&mut self, tick: &mut Tick<'_>) {
        if self.progress.act != Act::Battle {
            return;
        }
        let (waves, clock) = (&self.stage(tick.setup).waves, self.progress.clock);
        let begun = &mut self.progress.waves_begun;
        while waves.get(usize::from(*begun)).is_some_and(|wave| wave.start <= clock) {
            self.squadrons.push(Squadron { wave: *begun, sent: 0 });
            *begun += 1;
        }
        self.squadrons.retain_mut(|Squadron { wave: index, sent }| {
            let wave = &waves[usize::from(*index)];
            while *sent < wave.count && wave.start + u32::from(*sent) * wave.gap <= clock {
                self.enemies.add(Enemy::new(*index, wave, *sent));
                self.progress.tally.met += 1;
                *sent += 1;
            }
            *sent < wave.count
        });
    }
}
