//! Poses and draws the player's character, which is a puffin (a seabird).

use std::f32::consts::{PI, TAU};

use coinop::math::{Affine3A, FloatExt, Quat, Vec3, vec3};
use coinop::{Direction, World, ease};
use coinop_sokoban_board::Move;

use super::animator::Animator;
use super::assets::Models;
use super::coords::{unit_vector, yaw_of};
use crate::Event;

const SCALE: f32 = 1.08;
/// The joints' positions are in the model's units.
pub(super) const NECK: Vec3 = vec3(0.0, 0.53, 0.02);
const EYE_HEIGHT: f32 = 0.185;
const SHOULDER: Vec3 = vec3(0.265, 0.5, 0.0);
const HIP_WIDTH: f32 = 0.13;

/// These half-lives of smoothing are in seconds.
const TURN_HALF_LIFE: f32 = 0.025;
const IDLE_TURN_HALF_LIFE: f32 = 0.12;
const POSE_HALF_LIFE: f32 = 0.035;
/// After standing still for these times, the puffin stops leaning, and then faces the camera.
const RELAX_SECONDS: f32 = 0.25;
const IDLE_SECONDS: f32 = 1.6;
const BLINK_EVERY_SECONDS: f32 = 3.1;
const BLINK_SECONDS: f32 = 0.16;
const CHEER_HOP_SECONDS: f32 = 0.55;

pub(super) struct Puffin {
    /// The rotation about Y, in radians. At 0 the puffin faces +Z.
    yaw: f32,
    direction: Direction,
    was_pushing: bool,
    /// Which foot is in front, as 1 or -1.
    leading_foot: f32,
    /// The blend weights, from 0 to 1, of leaning into a crate and of looking up at the camera.
    push_blend: f32,
    idle_blend: f32,
    still_seconds: f32,
}

/// One frame's offsets from standing straight. Angles are in radians.
#[derive(Default)]
struct Pose {
    forward: f32,
    lift: f32,
    /// A positive value makes the puffin shorter and wider.
    squash: f32,
    spin: f32,
    stride: f32,
    wing_spread: f32,
}

impl Puffin {
    pub(super) fn new() -> Self {
        Self {
            yaw: 0.0,
            direction: Direction::Down,
            was_pushing: false,
            leading_foot: 1.0,
            push_blend: 0.0,
            idle_blend: 1.0,
            still_seconds: IDLE_SECONDS,
        }
    }

    pub(super) fn on_event(&mut self, event: &Event) {
        self.direction = match *event {
            Event::Moved(step) | Event::Undid(step) => step.direction,
            Event::Blocked(direction) => direction,
            Event::Reset(_) | Event::Won | Event::Fell => self.direction,
        };
        self.was_pushing =
            matches!(event, Event::Moved(step) | Event::Undid(step) if step.crates_pushed > 0);
        self.leading_foot = -self.leading_foot;
        self.still_seconds = if *event == Event::Won { IDLE_SECONDS } else { 0.0 };
    }

    pub(super) fn update(&mut self, camera_yaw: f32, dt: f32) {
        self.still_seconds += dt;
        let is_idle = self.still_seconds >= IDLE_SECONDS;
        let target_yaw = if is_idle { camera_yaw } else { yaw_of(unit_vector(self.direction)) };
        let half_life = if is_idle { IDLE_TURN_HALF_LIFE } else { TURN_HALF_LIFE };
        let shortest_turn = (target_yaw - self.yaw + PI).rem_euclid(TAU) - PI;
        self.yaw = ease::follow(self.yaw, self.yaw + shortest_turn, half_life, dt);
        let is_pushing = self.was_pushing && self.still_seconds < RELAX_SECONDS;
        self.push_blend = ease::follow(self.push_blend, f32::from(is_pushing), POSE_HALF_LIFE, dt);
        self.idle_blend = ease::follow(self.idle_blend, f32::from(is_idle), half_life, dt);
    }

    fn pose(&self, animator: &Animator, time: f32) -> Pose {
        let mut pose = Pose::default();
        if let Some(seconds) = animator.seconds_since_win {
            let hops = seconds / CHEER_HOP_SECONDS;
            let height = ease::arch(hops.fract());
            pose.lift = 0.65 * height;
            pose.squash = 0.2 - 0.32 * height.sqrt();
            pose.spin = if hops % 3.0 < 1.0 { TAU * ease::smoothstep(hops.fract()) } else { 0.0 };
            pose.wing_spread = 1.7 + 0.6 * (time * 24.0).sin();
            return pose;
        }
        let Some((event, progress)) = animator.current() else {
            let breath = 0.02 * (time * 3.0).sin();
            return Pose { squash: breath, wing_spread: breath * 3.0, ..pose };
        };
        let arch = ease::arch(progress);
        match event {
            Event::Blocked(_) => {
                Pose { forward: 0.16 * arch, squash: 0.22 * arch, wing_spread: 1.2 * arch, ..pose }
            }
            Event::Reset(_) | Event::Fell | Event::Moved(Move { jump: Some(_), .. }) => {
                Pose { wing_spread: 1.5 + 0.7 * (time * 40.0).sin(), squash: -0.1, ..pose }
            }
            _ => Pose {
                lift: 0.14_f32.lerp(0.03, self.push_blend) * arch,
                squash: -0.08 * arch,
                stride: self.leading_foot * arch,
                wing_spread: 0.6 * arch * (1.0 - self.push_blend),
                ..pose
            },
        }
    }

    pub(super) fn draw(&self, world: &mut World, models: &Models, animator: &Animator, time: f32) {
        let pose = self.pose(animator, time);
        let joint = |offset, rotation| Affine3A::from_rotation_translation(rotation, offset);
        let forward = pose.forward + 0.08 * self.push_blend;
        let root = joint(animator.player_position(), Quat::from_rotation_y(self.yaw + pose.spin))
            * Affine3A::from_translation(vec3(0.0, pose.lift, forward))
            * Affine3A::from_scale(SCALE * (1.0 + vec3(0.5, -1.0, 0.5) * pose.squash));
        let lean = 0.36 * self.push_blend - 0.1 * self.idle_blend;
        let waddle = Quat::from_rotation_z(0.16 * pose.stride);
        let body = root * joint(Vec3::ZERO, Quat::from_rotation_x(lean) * waddle);
        world.model(models.body, Vec3::ZERO).within(body);

        // The puffin lifts its beak clear of a crate, and looks around when it is idle.
        let glance = 0.45 * self.idle_blend * (time * 0.9).sin() * (time * 0.37).cos();
        let nod = -0.12 - 0.75 * self.push_blend - 0.28 * self.idle_blend;
        let head = body * joint(NECK, Quat::from_rotation_y(glance) * Quat::from_rotation_x(nod));
        world.model(models.head, Vec3::ZERO).within(head);
        let blink = ease::arch((time + 1.0) % BLINK_EVERY_SECONDS / BLINK_SECONDS);
        let open = 1.0 - 0.85 * blink.max(0.6 * self.push_blend);
        world.model(models.eyes, Vec3::Y * EYE_HEIGHT).stretch(vec3(1.0, open, 1.0)).within(head);

        for side in [-1.0, 1.0] {
            let reach = Quat::from_rotation_x(-1.9 * self.push_blend);
            let spread =
                Quat::from_rotation_z(side * (0.3 - 0.25 * self.push_blend + pose.wing_spread));
            let shoulder = SHOULDER * vec3(side, 1.0, 1.0);
            world.model(models.wing, shoulder).rotate(reach * spread).within(body);
            let swing = side * pose.stride;
            let offset = vec3(side * HIP_WIDTH, 0.08 * swing.max(0.0), 0.05 + 0.16 * swing);
            world.model(models.foot, offset).rotate(Quat::from_rotation_y(side * 0.3)).within(root);
        }
    }
}
