//! Enemies as BulletML emitters. A volley is one run of a pattern's `top` actions.

use coinop::Id;
use coinop::math::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::{Enemy, FIELD, Shooter, Stage, Tick, What};
use crate::bulletml::{Context, Motion, Script};

/// An ordinary enemy starts no volley below this line, where it could not be dodged.
const LOWEST_VOLLEY: f32 = 440.0;
/// How far a pattern can move its emitter from the path, in pixels.
const MOST_STRAY: Vec2 = vec2(200.0, 200.0);
/// How fast it finds its way back between volleys, in pixels a tick.
const HOMING_SPEED: f32 = 2.0;
/// The most `top` actions running at once. Further volleys wait their turn.
const MOST_GUNS: usize = 2000;

/// One running `top` action.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Gun {
    owner: Id,
    script: Script,
}

/// What an enemy's guns have in common.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Turret {
    /// How many of its guns are running.
    running: u8,
    /// Ticks until the next volley.
    reload: u32,
    motion: Motion,
    /// Where that motion has taken it, from its path.
    stray: Vec2,
}

impl Turret {
    pub(super) fn ready_in(ticks: u32) -> Self {
        Self { running: 0, reload: ticks, motion: Motion::at_rest(), stray: Vec2::ZERO }
    }

    pub(super) fn cease_fire(&mut self, reload: u32) {
        *self = Self { stray: self.stray, ..Self::ready_in(reload) };
    }

    /// Lets the pattern move its emitter for a tick, and says how far from the path that is.
    pub(super) fn drift(&mut self) -> Vec2 {
        if self.running > 0 {
            self.motion.advance();
            self.stray = (self.stray + self.motion.velocity()).clamp(-MOST_STRAY, MOST_STRAY);
        } else if self.stray != Vec2::ZERO {
            self.stray = self.stray.move_towards(Vec2::ZERO, HOMING_SPEED);
        }
        self.stray
    }
}

impl Enemy {
    fn may_open_fire(&self, stage: &Stage) -> bool {
        let is_fair = self.position.y < LOWEST_VOLLEY || self.wave(stage).kind.has_phases();
        is_fair && FIELD.contains(self.position) && self.is_fighting(stage)
    }
}

impl Shooter {
    pub(super) fn fire_guns(&mut self, tick: &mut Tick<'_>) {
        let (stage, campaign, targets) =
            (self.stage(tick.setup), &tick.setup.content, self.targets());
        self.guns.retain(|gun| self.enemies.get(gun.owner).is_some_and(|e| e.turret.running > 0));
        self.begin_volleys(tick);

        let rank = campaign.tuning.rank;
        let mut context = Context::new(&campaign.patterns, rank, Some(&mut self.rng), targets);
        self.swarm.steer(&mut context);
        let before = self.swarm.len();
        let mut muzzle = Vec2::ZERO;
        self.guns.retain_mut(|Gun { owner, script }| {
            let Some(Enemy { position, turret, .. }) = self.enemies.get_mut(*owner) else {
                return false;
            };
            if script.is_due() {
                script.run(*position, &mut turret.motion, &mut self.swarm, &mut context);
                muzzle = *position;
            }
            turret.running -= u8::from(script.is_done());
            !script.is_done()
        });
        if let Some(fault) = context.fault {
            What::PatternStopped(fault).at(FIELD.centre(), tick);
        }
        if self.swarm.len() > before {
            What::EnemyFired.at(muzzle, tick);
        }
        self.end_volleys(stage);
    }

    fn begin_volleys(&mut self, tick: &Tick<'_>) {
        let stage = self.stage(tick.setup);
        for (owner, enemy) in self.enemies.iter_mut() {
            let Some(pattern) = enemy.attack(stage).pattern else { continue };
            if enemy.turret.running > 0 || !enemy.may_open_fire(stage) {
                continue;
            }
            enemy.turret.reload = enemy.turret.reload.saturating_sub(1);
            if enemy.turret.reload == 0 && self.guns.len() < MOST_GUNS {
                enemy.turret.cease_fire(enemy.wave(stage).reload);
                for script in tick.setup.content.patterns[usize::from(pattern)].start(pattern) {
                    self.guns.push(Gun { owner, script });
                    enemy.turret.running += 1;
                }
            }
        }
    }

    /// `vanish` ends an enemy's volley and not the enemy, so that any pattern suits any plane.
    fn end_volleys(&mut self, stage: &Stage) {
        for (_, enemy) in self.enemies.iter_mut() {
            let is_cut_off = enemy.turret.motion.has_vanished || !enemy.is_in_sight(stage);
            if enemy.turret.running > 0 && is_cut_off {
                enemy.turret.cease_fire(enemy.wave(stage).reload);
            }
        }
    }
}
