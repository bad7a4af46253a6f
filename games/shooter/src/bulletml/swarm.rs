//! Every bullet in the air.

use coinop::math::Vec2;
use serde::{Deserialize, Serialize};

use super::look::Look;
use super::{Context, Motion, Script};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Bullet {
    pub(crate) position: Vec2,
    /// The step that brought it here, in pixels.
    pub(crate) velocity: Vec2,
    pub(crate) look: Look,
    pub(crate) is_grazed: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Steered {
    bullet: Bullet,
    motion: Motion,
    /// Saves looking at the script, which is large.
    has_script: bool,
}

/// Most bullets just coast, and are kept small and apart from those with a script still running.
/// Their order means nothing, so one is removed in constant time by moving the last into its place.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Swarm {
    coasting: Vec<Bullet>,
    steered: Vec<Steered>,
    /// One for each of those.
    scripts: Vec<Script>,
}

coinop::clone_in_place!(Swarm { coasting, steered, scripts });

impl Swarm {
    pub(crate) fn len(&self) -> usize {
        self.coasting.len() + self.steered.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Bullet> {
        self.coasting.iter().chain(self.steered.iter().map(|steered| &steered.bullet))
    }

    pub(super) fn has_scripts(&self) -> bool {
        !self.steered.is_empty()
    }

    pub(super) fn add(
        &mut self,
        position: Vec2,
        motion: Motion,
        look: Look,
        script: Option<Script>,
    ) {
        let bullet = Bullet { position, velocity: motion.velocity(), look, is_grazed: false };
        match script {
            Some(script) => {
                self.steered.push(Steered { bullet, motion, has_script: true });
                self.scripts.push(script);
            }
            None => self.coasting.push(bullet),
        }
    }

    /// Runs the bullets' own scripts. What they fire has its first turn in the next tick.
    pub(crate) fn steer(&mut self, context: &mut Context<'_>) {
        // Backwards, so that what takes a removed bullet's place is newborn or has had its turn.
        for index in (0..self.steered.len()).rev() {
            let steered = &mut self.steered[index];
            if steered.motion.is_changing() {
                steered.motion.advance();
                steered.bullet.velocity = steered.motion.velocity();
            }
            if steered.has_script && self.scripts[index].is_due() {
                // It runs on a copy, because it may add to the list that it is in.
                let (mut copy, mut script) = (*steered, self.scripts[index]);
                script.run(copy.bullet.position, &mut copy.motion, self, context);
                copy.has_script = !script.is_done();
                (self.steered[index], self.scripts[index]) = (copy, script);
            }
            let Steered { bullet, motion, has_script } = &self.steered[index];
            if motion.has_vanished || !(*has_script || motion.is_changing()) {
                self.coasting.extend((!motion.has_vanished).then_some(*bullet));
                self.steered.swap_remove(index);
                self.scripts.swap_remove(index);
            }
        }
    }

    /// Moves every bullet by a tick, and removes those for which `keep` is then false.
    pub(crate) fn fly(&mut self, mut keep: impl FnMut(&mut Bullet) -> bool) {
        self.retain(
            #[inline(always)]
            |bullet| {
                bullet.position += bullet.velocity;
                keep(bullet)
            },
        );
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&mut Bullet) -> bool) {
        swap_retain(&mut self.coasting, &mut keep, drop);
        let drop_script = |index| _ = self.scripts.swap_remove(index);
        swap_retain(&mut self.steered, |steered| keep(&mut steered.bullet), drop_script);
    }
}

fn swap_retain<T>(
    items: &mut Vec<T>,
    mut keep: impl FnMut(&mut T) -> bool,
    mut removed: impl FnMut(usize),
) {
    let mut index = 0;
    while let Some(item) = items.get_mut(index) {
        if keep(item) {
            index += 1;
        } else {
            items.swap_remove(index);
            removed(index);
        }
    }
}
