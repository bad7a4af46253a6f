//! A jump, and what it meets first.
//!
//! The parabola is solved against every platform at take-off, so no speed can carry the piece
//! through one between two ticks.

use coinop::TICKS_PER_SECOND;
use coinop::collision::{Cuboid, Pickable, Sphere};
use coinop::math::{Ray, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Course, Platform, Tuning};

/// How a jump ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Landing {
    /// Safely, on the platform with this number. It may be the one jumped from.
    Top(u32),
    /// Just outside an edge, tipping this way.
    Topple(Vec2),
    /// Across the gap between two platforms, tipping this way.
    Straddle(Vec2),
    /// Against a side that faces this way.
    Side(Vec2),
    /// On the ground.
    Miss,
}

/// A jump under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    /// Where it began.
    pub from: Vec3,
    /// Its velocity then.
    pub velocity: Vec3,
    /// How long it lasts.
    pub seconds: f32,
    /// How it ends.
    pub landing: Landing,
    /// How many ticks of it have passed.
    pub ticks: u32,
    /// Whether it began soon enough after the last landing to earn double.
    pub quick: bool,
}

impl Flight {
    /// Jumps from `from` towards the middle of `target`, among numbered platforms.
    pub fn launch<'a>(
        tuning: &Tuning,
        charge: u32,
        from: Vec3,
        target: &Platform,
        platforms: impl Iterator<Item = (u32, &'a Platform)> + Clone,
    ) -> Self {
        let speed = tuning.launch_speed(charge);
        let velocity =
            (target.top - from).with_y(0.0).normalize_or(Vec3::X) * speed.x + Vec3::Y * speed.y;
        let seconds = tuning.time_to_descend(speed.y, Course::GROUND - from.y).unwrap_or_default();
        let miss = Self { from, velocity, seconds, landing: Landing::Miss, ticks: 0, quick: false };

        let on_tops = platforms
            .clone()
            .filter_map(|(_, platform)| miss.descend_on(platform, platforms.clone(), tuning));
        let on_sides = platforms.clone().filter_map(|(_, platform)| miss.strike(platform, tuning));
        let first = on_tops.chain(on_sides).min_by(|a, b| a.0.total_cmp(&b.0));
        first.filter(|met| met.0 <= seconds).map_or(miss, |(seconds, landing)| Self {
            seconds,
            landing,
            ..miss
        })
    }

    /// Where the piece's foot is so long after take-off.
    pub fn position_at(&self, seconds: f32, tuning: &Tuning) -> Vec3 {
        self.from + self.velocity * seconds - Vec3::Y * (tuning.gravity * seconds * seconds / 2.0)
    }

    /// The seconds flown so far.
    pub fn elapsed(&self) -> f32 {
        (self.ticks as f32 / TICKS_PER_SECOND as f32).min(self.seconds)
    }

    /// What happens as the piece comes down through the level of a platform's top, if it is near.
    fn descend_on<'a>(
        &self,
        platform: &Platform,
        all: impl Iterator<Item = (u32, &'a Platform)> + Clone,
        tuning: &Tuning,
    ) -> Option<(f32, Landing)> {
        let seconds = tuning.time_to_descend(self.velocity.y, platform.top.y - self.from.y)?;
        let foot = self.position_at(seconds, tuning);
        let touches = |other: &Platform| {
            other.top.y == platform.top.y && other.outside(foot) <= tuning.piece_radius
        };
        let mut touched = all.filter(|(_, other)| touches(other));
        let landing = match touched.clone().find(|(_, other)| other.outside(foot) <= 0.0) {
            Some((number, _)) => Landing::Top(number),
            None if touched.nth(1).is_some() => {
                Landing::Straddle(self.velocity.xz().perp().normalize_or(Vec2::X))
            }
            None => Landing::Topple(platform.outward(foot)),
        };
        touches(platform).then_some((seconds, landing))
    }

    /// When the piece comes up against a platform's side, if it is below the top by then.
    fn strike(&self, platform: &Platform, tuning: &Tuning) -> Option<(f32, Landing)> {
        let (centre, reach) = (platform.top.with_y(0.0), platform.half_width + tuning.piece_radius);
        let track = Ray {
            origin: self.from.with_y(0.0),
            direction: self.velocity.with_y(0.0).try_normalize()?,
        };
        let distance = match platform.kind.is_round() {
            true => Sphere { centre, radius: reach }.distance_along(track),
            false => Cuboid::centred(centre, Vec3::splat(reach * 2.0)).distance_along(track),
        };
        let seconds = distance.filter(|&distance| distance > 0.0)? / self.velocity.xz().length();
        let foot = self.position_at(seconds, tuning);
        (foot.y < platform.top.y).then(|| (seconds, Landing::Side(platform.outward(foot))))
    }
}
