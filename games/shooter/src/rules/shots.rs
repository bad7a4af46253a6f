//! How players hurt enemies: shots and bombs.

use coinop::collision::{Circle, sweep};
use coinop::math::{Rect, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::{FIELD, Pilot, Shooter, Tick, Tuning, What};

const SHOT_SIZE: Vec2 = vec2(10.0, 16.0);
/// How far ahead of the plane's middle shots appear, in pixels.
const MUZZLE: f32 = 6.0;
/// For each level of power, every gun: its distance from the middle, and its slope outwards.
const GUNS: [&[(f32, f32)]; 4] = [
    &[(-7.0, 0.0), (7.0, 0.0)],
    &[(-13.0, -0.07), (0.0, 0.0), (13.0, 0.07)],
    &[(-18.0, -0.15), (-7.0, -0.01), (7.0, 0.01), (18.0, 0.15)],
    &[(-24.0, -0.28), (-16.0, -0.13), (-6.0, 0.0), (6.0, 0.0), (16.0, 0.13), (24.0, 0.28)],
];
/// A bomb does one point of damage to all in its reach this often, in ticks.
const BOMB_DAMAGE_TICKS: u16 = 2;
/// The most cancelled bullets that the view is told of at once.
const MOST_SPARKS: u32 = 300;
const CANCEL_POINTS: u32 = 10;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) seat: u8,
    pub(crate) is_focused: bool,
}

/// The shots of one pull of the trigger. Focus turns the fan into a column.
pub(super) fn volley(pilot: &Pilot, seat: u8, tuning: &Tuning) -> impl Iterator<Item = Shot> {
    let is_focused = pilot.is_focused;
    GUNS[usize::from(pilot.power) - 1].iter().map(move |&(across, slope)| Shot {
        position: pilot.position + vec2(across, across.abs() / 2.0 - MUZZLE),
        velocity: vec2(if is_focused { 0.0 } else { slope }, -1.0).normalize() * tuning.shot_speed,
        seat,
        is_focused,
    })
}

/// The share of `motion` after which `body` touches `solid`, if it does.
pub(super) fn first_touch(body: Rect, motion: Vec2, solid: Rect) -> Option<f32> {
    if body.overlaps(solid) {
        return Some(0.0);
    }
    // Most pairs are far apart, which is quicker to see than to sweep.
    let is_near = body.grown(motion.abs().max_element()).overlaps(solid);
    is_near.then(|| sweep(body, motion, solid)).flatten().map(|hit| hit.time)
}

impl Shooter {
    /// A shot hits the first enemy along its whole step, so none is too fast to hit.
    pub(super) fn fly_shots(&mut self, tick: &mut Tick<'_>) {
        let stage = self.stage(tick.setup);
        let is_harmless = tick.setup.content.tuning.is_preview;
        self.shots.retain_mut(|shot| {
            let body = Rect::centred(shot.position, SHOT_SIZE);
            let in_the_way = self.enemies.iter_mut().filter_map(|(_, enemy)| {
                let before = enemy.body(stage).moved(-enemy.velocity);
                let time = first_touch(body, shot.velocity - enemy.velocity, before)?;
                (enemy.hp > 0 && enemy.is_in_sight(stage) && !is_harmless).then_some((time, enemy))
            });
            let Some((time, enemy)) = in_the_way.min_by(|a, b| a.0.total_cmp(&b.0)) else {
                shot.position += shot.velocity;
                return FIELD.grown(SHOT_SIZE.y).contains(shot.position);
            };
            enemy.hurt(stage);
            What::ShotLanded.at(shot.position + shot.velocity * time, tick);
            false
        });
    }

    pub(super) fn spread_bombs(&mut self, tick: &mut Tick<'_>) {
        let (stage, tuning) = (self.stage(tick.setup), &tick.setup.content.tuning);
        for seat in 0..self.pilots.len() {
            let Some(blast) = &mut self.pilots[seat].blast else { continue };
            blast.age += 1;
            let reach = Circle::new(blast.centre, f32::from(blast.age) * tuning.bomb_speed);
            if blast.age % BOMB_DAMAGE_TICKS == 0 && !tuning.is_preview {
                for (_, enemy) in self.enemies.iter_mut() {
                    if enemy.is_in_sight(stage) && reach.overlaps_rect(enemy.body(stage)) {
                        enemy.hurt(stage);
                    }
                }
            }
            self.pilots[seat].blast.take_if(|blast| blast.age >= tuning.bomb_ticks);
            self.cancel_bullets(|position| reach.contains(position), tick);
        }
    }

    /// Turns bullets into points.
    pub(super) fn cancel_bullets(&mut self, is_caught: impl Fn(Vec2) -> bool, tick: &mut Tick<'_>) {
        let mut cancelled = 0;
        self.swarm.retain(|bullet| {
            let is_cancelled = is_caught(bullet.position);
            cancelled += u32::from(is_cancelled);
            if is_cancelled && cancelled <= MOST_SPARKS {
                What::BulletCancelled.at(bullet.position, tick);
            }
            !is_cancelled
        });
        self.progress.award(cancelled * CANCEL_POINTS);
    }
}
