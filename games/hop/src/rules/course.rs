//! The endless row of platforms.
//!
//! Places and sizes depend on the seed and the platform's number alone, never on how the run has
//! gone, so everyone who plays a seed jumps the same gaps.

use std::f32::consts::TAU;

use coinop::Rng;
use coinop::math::{Vec2, Vec3, Vec3Swizzles, cos, sin, vec2, vec3};
use serde::{Deserialize, Serialize};

use super::tuning::WIDENING;
use super::{Kind, Platform, Tuning};

const BEHIND: usize = 3;
const AHEAD: usize = 5;
const KEPT: usize = BEHIND + 1 + AHEAD;

/// Every fifth platform is decorated, and every sixth once the score passes the second figure.
const DECORATED_EVERY: (u32, u32) = (6, 1000);
/// How far a wild course may turn from the way it has been going, in radians.
const WIDEST_TURN: f32 = 1.9;
/// The highest that a wild course climbs above its first platform.
const HIGHEST: f32 = 12.0;
/// The room left between a wild platform and any other jump's path.
const CLEARANCE: f32 = 3.0;
const HEADINGS_TRIED: u32 = 48;

/// The platforms near the piece. The one it stands on is kept over the origin, so that nothing
/// loses precision however far the run goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    /// Each platform is at its number modulo the length, so a new one replaces the oldest.
    ring: [Platform; KEPT],
    current: u32,
    wild: bool,
    rng: Rng,
}

impl Course {
    /// The height of the ground. A classic course's tops are at 0.
    pub const GROUND: f32 = -5.5;

    pub(super) fn new(tuning: &Tuning, seed: u64, wild: bool) -> Self {
        let half_width = tuning.platform_width * tuning.most_size / 2.0;
        let first = Platform { top: Vec3::ZERO, half_width, kind: Kind::Books };
        let mut course = Self { ring: [first; KEPT], current: 0, wild, rng: Rng::new(seed) };
        (1..=AHEAD as u32).for_each(|number| course.lay(number, tuning, 0));
        course
    }

    /// The number of the platform that the piece stands on or has left, from 0.
    pub fn number(&self) -> u32 {
        self.current
    }

    /// The platform that the piece stands on or has left.
    pub fn current(&self) -> &Platform {
        self.slot(self.current)
    }

    /// The platform that it aims at.
    pub fn next(&self) -> &Platform {
        self.slot(self.current + 1)
    }

    /// Every platform that exists, with its number, from the farthest behind.
    pub fn platforms(&self) -> impl Iterator<Item = (u32, &Platform)> + Clone {
        let numbers = self.current.saturating_sub(BEHIND as u32)..=self.current + AHEAD as u32;
        numbers.map(|number| (number, self.slot(number)))
    }

    /// Whether it takes any heading and steps up and down.
    pub fn is_wild(&self) -> bool {
        self.wild
    }

    /// Makes a later platform the current one, and returns how far everything was moved back.
    pub(super) fn advance_to(&mut self, number: u32, tuning: &Tuning, score: u32) -> Vec3 {
        let mut moved = Vec3::ZERO;
        // One platform at a time, so that a jump that skips one rounds no differently.
        while self.current < number {
            self.current += 1;
            let shift = self.current().top.with_y(0.0);
            self.ring.iter_mut().for_each(|platform| platform.top -= shift);
            self.lay(self.current + AHEAD as u32, tuning, score);
            moved += shift;
        }
        moved
    }

    pub(super) fn digest(&self) -> impl Serialize {
        let newest = self.slot(self.current + AHEAD as u32);
        (self.current, newest.top, newest.half_width, newest.kind as u8, self.rng.peek())
    }

    fn slot(&self, number: u32) -> &Platform {
        &self.ring[number as usize % KEPT]
    }

    fn lay(&mut self, number: u32, tuning: &Tuning, score: u32) {
        let (last, passed) = (*self.slot(number - 1), (number - 1) as f32);
        let shrunk = |first: f32, last: f32| (first - tuning.shrink * passed).max(last);
        let sizes = shrunk(tuning.least_size, tuning.final_least_size)
            ..shrunk(tuning.most_size, tuning.final_most_size);
        let half_width = self.rng.float(sizes) * tuning.platform_width / 2.0;
        let mut platform =
            Platform { top: last.top, half_width, kind: self.choose_kind(number, score) };

        let (mut distance, play) = if self.wild {
            let rise = self.rng.float(-tuning.most_step..tuning.most_step);
            platform.top.y = (last.top.y + rise).clamp(0.0, HIGHEST);
            (
                self.rng.float(tuning.least_widths..tuning.most_widths)
                    * (last.half_width + half_width),
                0.0,
            )
        } else {
            let widest = (tuning.most_gap + tuning.gap_growth * passed).min(tuning.final_most_gap);
            (
                last.half_width + self.rng.float(tuning.least_gap..widest) + half_width,
                last.half_width,
            )
        };
        for _ in 0..WIDENING.1 {
            if tuning.is_fair(distance, play, platform.top.y - last.top.y, half_width) {
                break;
            }
            distance += WIDENING.0 * tuning.platform_width;
        }
        let step = match self.wild {
            true => self.free_step(number, distance, platform.radius()),
            false if self.rng.chance(0.5) => Vec2::X * distance,
            false => Vec2::NEG_Y * distance,
        };
        platform.top += vec3(step.x, 0.0, step.y);
        self.ring[number as usize % KEPT] = platform;
    }

    /// The shape is drawn first, so that the score changes a platform's look and not its outline.
    fn choose_kind(&mut self, number: u32, score: u32) -> Kind {
        let (round, pick) = (self.rng.chance(0.45), self.rng.fraction());
        let decorated =
            number.is_multiple_of(DECORATED_EVERY.0 - u32::from(score <= DECORATED_EVERY.1));
        let recent = [1, 2].map(|back| self.slot(number.saturating_sub(back)).kind);
        let fits = |kind: &Kind| {
            kind.is_round() == round && kind.is_decorated() == decorated && !recent.contains(kind)
        };
        let count = Kind::ALL.into_iter().filter(fits).count();
        let fallback = if round { Kind::Drum } else { Kind::Books };
        Kind::ALL.into_iter().filter(fits).nth((pick * count as f32) as usize).unwrap_or(fallback)
    }

    /// A step in a new heading that keeps clear of every other platform and jump.
    fn free_step(&mut self, number: u32, distance: f32, radius: f32) -> Vec2 {
        let oldest = number.saturating_sub(KEPT as u32 - 1);
        let from = self.slot(number - 1).top.xz();
        let onwards = (from - self.slot(oldest).top.xz()).normalize_or(Vec2::X);
        let first_turn = self.rng.float(-WIDEST_TURN..WIDEST_TURN);
        let step = |attempt: u32| {
            // Later attempts swing through straight on, and then all the way round.
            let turn =
                first_turn - first_turn.signum() * TAU * attempt as f32 / HEADINGS_TRIED as f32;
            vec2(cos(turn), sin(turn)).rotate(onwards) * distance
        };
        let is_clear = |&step: &Vec2| {
            (oldest..number - 1).all(|other| {
                let (start, end) = (self.slot(other), self.slot(other + 1));
                distance_to_path(start.top.xz(), from, from + step) > start.radius() + CLEARANCE
                    && distance_to_path(from + step, start.top.xz(), end.top.xz())
                        > radius + CLEARANCE
                    && start.top.xz().distance(from + step) > start.radius() + radius + CLEARANCE
            })
        };
        (0..HEADINGS_TRIED).map(step).find(is_clear).unwrap_or(onwards * distance)
    }
}

fn distance_to_path(point: Vec2, start: Vec2, end: Vec2) -> f32 {
    let along = (point - start).dot(end - start) / start.distance_squared(end);
    point.distance(start.lerp(end, along.clamp(0.0, 1.0)))
}
