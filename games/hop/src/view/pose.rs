//! Animates the player's dango (a dumpling) as it stands, jumps and falls, from the state alone.

use std::f32::consts::{FRAC_PI_2, TAU};

use coinop::math::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use coinop::{Colour, TICKS_PER_SECOND, World, ease};

use super::art::Models;
use crate::rules::{Course, Flight, Hop, Landing, PlayerState, Tuning};

/// These heights are above the foot, in world units.
pub(super) const WAIST_HEIGHT: f32 = 2.9;
const NECK_HEIGHT: f32 = 3.7;
const LYING_HEIGHT: f32 = 1.1;

/// After charging for this many seconds, the dango has squashed most of the way.
const SQUASH_SECONDS: f32 = 0.7;
const BODY_SQUASH: f32 = 0.42;
pub(super) const PLATFORM_SQUASH: f32 = 0.38;
const SETTLE_SECONDS: f32 = 0.55;
/// A toppling dango balances on the edge for this many seconds, and leans to this angle in radians.
const TOPPLE_MOTION: (f32, f32) = (0.42, 1.05);
/// This is weaker than a jump's gravity, so that a fall can be seen.
const FALL_GRAVITY: f32 = 150.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pose {
    pub(super) foot: Vec3,
    lean: Quat,
    /// Its height, as a multiple of its height at rest.
    stretch: f32,
    dizzy: bool,
    pub(super) has_hit_ground: bool,
}

/// How far a charge of `ticks` has squashed the dango and its platform, from 0 to 1.
pub(super) fn charge_squash(ticks: f32) -> f32 {
    1.0 - (-1.5 * ticks / TICKS_PER_SECOND as f32 / SQUASH_SECONDS).exp()
}

/// The seconds since take-off, interpolated between ticks.
pub(super) fn seconds_flown(flight: &Flight, blend: f32) -> f32 {
    ((flight.ticks as f32 - 1.0 + blend) / TICKS_PER_SECOND as f32).clamp(0.0, flight.duration)
}

impl Pose {
    /// `blend` interpolates between ticks, and `since` gives the seconds since a given tick.
    pub(super) fn new(hop: &Hop, tuning: &Tuning, blend: f32, since: impl Fn(u32) -> f32) -> Self {
        let upright = Self {
            foot: hop.position,
            lean: Quat::IDENTITY,
            stretch: 1.0,
            dizzy: false,
            has_hit_ground: false,
        };
        let to_next = (hop.course.next().top - hop.position).xz().normalize_or(Vec2::X);
        match hop.player {
            PlayerState::Standing { landed_at: Some(tick), .. } if since(tick) < SETTLE_SECONDS => {
                let progress = since(tick) / SETTLE_SECONDS;
                let lean = lean_towards(to_next, 0.2 * ease::wobble(progress, 1.5));
                Self { lean, stretch: 1.0 - 0.36 * ease::wobble(progress, 2.0), ..upright }
            }
            PlayerState::Standing { .. } => {
                Self { stretch: 1.0 + 0.025 * (since(0) * 3.2).sin(), ..upright }
            }
            PlayerState::Charging { ticks, .. } => {
                let amount = charge_squash(ticks as f32 - 1.0 + blend);
                let foot = hop.position + Vec3::Y * Course::GROUND_Y * PLATFORM_SQUASH * amount;
                let tremble = 0.025 * amount * (since(0) * 55.0).sin();
                let lean = lean_towards(to_next, tremble - 0.14 * amount);
                Self { foot, lean, stretch: 1.0 - BODY_SQUASH * amount, ..upright }
            }
            PlayerState::Flying(flight) => upright.flying(&flight, tuning, blend),
            PlayerState::Falling { flight, failed_at } => {
                upright.falling(&flight, &hop.course, since(failed_at + 1).max(0.0))
            }
        }
    }

    pub(super) fn waist(&self) -> Vec3 {
        self.foot + self.lean * Vec3::Y * WAIST_HEIGHT * self.stretch
    }

    pub(super) fn moved(self, offset: Vec3) -> Self {
        Self { foot: self.foot + offset, ..self }
    }

    pub(super) fn draw(
        &self,
        world: &mut World,
        models: &Models,
        yaw: f32,
        scale: f32,
        [tint, glow]: [Colour; 2],
    ) {
        let rotation = self.lean * Quat::from_rotation_y(yaw);
        let root =
            Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, self.foot);
        let scale_for =
            |stretch: f32| vec3(stretch.sqrt().recip(), stretch, stretch.sqrt().recip());
        let body = world.model(models.body, Vec3::ZERO);
        body.stretch(scale_for(self.stretch)).within(root).tint(tint).glow(glow);
        let head_model = if self.dizzy { models.dizzy_head } else { models.head };
        let head = world.model(head_model, Vec3::Y * NECK_HEIGHT * self.stretch);
        head.stretch(scale_for(self.stretch.midpoint(1.0))).within(root).tint(tint).glow(glow);
    }

    /// The dango somersaults about its waist, finishing as it falls back to its take-off height.
    fn flying(self, flight: &Flight, tuning: &Tuning, blend: f32) -> Self {
        let seconds = seconds_flown(flight, blend);
        let progress = seconds / flight.duration.min(2.0 * flight.velocity.y / tuning.gravity);
        let forward = flight.velocity.xz().normalize_or(Vec2::X);
        let lean = lean_towards(forward, TAU * ease::smoothstep(progress * 1.1 - 0.05));
        let stretch = 1.0 + 0.22 * (1.0 - ease::arch(progress));
        let foot = flight.position_at(seconds, tuning) + (Vec3::Y - lean * Vec3::Y) * WAIST_HEIGHT;
        Self { foot, lean, stretch, ..self }
    }

    /// The dango tips over about its foot, slides off, and comes to rest on its side.
    fn falling(self, flight: &Flight, course: &Course, seconds: f32) -> Self {
        let (direction, (delay, tilt)) = match flight.landing {
            Landing::Topple(direction) | Landing::Straddle(direction) => (direction, TOPPLE_MOTION),
            Landing::Side(direction) => (direction, (0.12, 0.1)),
            _ => (flight.velocity.xz().normalize_or(Vec2::X), (0.2, 0.1)),
        };
        let has_room = |direction: &Vec2| {
            [WAIST_HEIGHT, 2.0 * WAIST_HEIGHT].into_iter().all(|along| {
                let point = self.foot + vec3(direction.x, 0.0, direction.y) * along;
                course.platforms().all(|(_, platform)| platform.edge_distance(point) > 0.5)
            })
        };
        let candidates = [direction, direction.perp(), -direction.perp()];
        let direction = candidates.into_iter().find(has_room).unwrap_or(direction);
        let fall_seconds = (seconds - delay).max(0.0);
        let rest_y = Course::GROUND_Y + LYING_HEIGHT;
        let duration = (2.0 * (self.foot.y - rest_y).max(0.0) / FALL_GRAVITY).sqrt().max(0.22);
        let progress = (fall_seconds / duration).min(1.0);
        let bounce = ease::wobble((fall_seconds - duration) / 0.5, 1.5).abs();

        let angle = tilt * (seconds / delay).min(1.0).powi(3) + (FRAC_PI_2 - tilt) * progress
            - 0.3 * bounce;
        let slide =
            vec3(direction.x, 0.0, direction.y) * 1.2 * ease::out(fall_seconds / (duration + 0.3));
        let foot =
            (self.foot + slide).with_y(self.foot.y + (rest_y - self.foot.y) * progress * progress);
        let stretch = 1.0 - 0.3 * ease::wobble(seconds / 0.4, 1.0);
        let lean = lean_towards(direction, angle);
        Self { foot, lean, stretch, dizzy: true, has_hit_ground: progress == 1.0 }
    }
}

fn lean_towards(direction: Vec2, angle: f32) -> Quat {
    Quat::from_axis_angle(vec3(direction.y, 0.0, -direction.x), angle)
}
