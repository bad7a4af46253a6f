//! The figures of feel. They travel in every replay, so changing them breaks none.

use coinop::math::{Vec2, vec2};
use serde::{Deserialize, Serialize};

pub(crate) const MOST_POWER: u8 = 4;

/// An octagon 8 pixels across.
const CORE: [(f32, f32); 8] =
    [(0., -4.), (3., -3.), (4., 0.), (3., 3.), (0., 4.), (-3., 3.), (-4., 0.), (-3., -3.)];
/// From the nose to each wingtip's trailing edge.
const TRIANGLE: [(f32, f32); 3] = [(0.0, -20.0), (20.0, 14.0), (-20.0, 14.0)];

/// Lengths are pixels, and speeds pixels a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tuning {
    /// BulletML's `$rank`, from 0 to 1.
    pub(crate) rank: f32,
    /// The polygon, about the plane's middle, that a bullet's centre must enter.
    pub(crate) hull: Vec<Vec2>,
    /// The box that other planes hit.
    pub(crate) body: Vec2,
    /// For looking at a pattern: nothing hurts anything.
    pub(crate) is_preview: bool,
    pub(crate) speed: f32,
    pub(crate) focus_speed: f32,
    pub(crate) shot_speed: f32,
    pub(crate) fire_milliseconds: u16,
    pub(crate) graze_radius: f32,
    pub(crate) pickup_radius: f32,
    pub(crate) focus_pickup_radius: f32,
    /// Flying above this line draws in every pickup.
    pub(crate) collect_line: f32,
    pub(crate) spares: u8,
    pub(crate) bombs: u8,
    /// On the first stage. A run that starts later has one more for each stage passed over.
    pub(crate) power: u8,
    pub(crate) bomb_ticks: u16,
    /// How fast a bomb's front spreads.
    pub(crate) bomb_speed: f32,
    /// A bomb this soon after a hit saves the plane.
    pub(crate) rescue_ticks: u16,
    pub(crate) respawn_ticks: u16,
    pub(crate) shield_ticks: u16,
    pub(crate) points_per_plane: u32,
}

impl Tuning {
    pub(crate) fn normal() -> Self {
        Self {
            rank: 0.5,
            hull: CORE.map(Vec2::from).into(),
            body: vec2(12.0, 14.0),
            is_preview: false,
            speed: 5.0,
            focus_speed: 2.2,
            shot_speed: 15.0,
            fire_milliseconds: 120,
            graze_radius: 26.0,
            pickup_radius: 30.0,
            focus_pickup_radius: 60.0,
            collect_line: 183.0,
            spares: 2,
            bombs: 3,
            power: 1,
            bomb_ticks: 150,
            bomb_speed: 14.0,
            rescue_ticks: 12,
            respawn_ticks: 60,
            shield_ticks: 180,
            points_per_plane: 400_000,
        }
    }

    pub(crate) fn easy() -> Self {
        Self { rank: 0.0, spares: 4, ..Self::normal() }
    }

    pub(crate) fn hard() -> Self {
        Self { rank: 1.0, ..Self::normal() }
    }

    /// The whole plane can be hit, so the patterns are at their thinnest.
    pub(crate) fn classic() -> Self {
        let hull = TRIANGLE.map(Vec2::from).into();
        Self { hull, body: vec2(36.0, 34.0), graze_radius: 38.0, ..Self::easy() }
    }

    pub(crate) fn practice() -> Self {
        Self { spares: 8, power: 3, ..Self::normal() }
    }

    pub(super) fn is_sound(&self) -> bool {
        let speeds = [self.speed, self.focus_speed, self.shot_speed, self.bomb_speed];
        let radii = [self.graze_radius, self.pickup_radius, self.focus_pickup_radius];
        let lengths = speeds.into_iter().chain(radii).chain(self.body.to_array());
        (0.0..=1.0).contains(&self.rank)
            && lengths.into_iter().all(|length| (1.0..=200.0).contains(&length))
            && (3..=16).contains(&self.hull.len())
            && self.hull.iter().all(|corner| corner.length() <= self.graze_radius)
            && self.fire_milliseconds >= 20
            && self.points_per_plane > 0
    }
}
