//! The player's character: a pose that follows what is being shown.

use std::f32::consts::{PI, TAU};

use coinop::math::{Affine3A, FloatExt, Quat, Vec3, vec3};
use coinop::{Direction, World, ease};

use super::art::Models;
use super::facing;
use super::pacer::Pacer;
use crate::{Event, Move};

const SIZE: f32 = 1.08;
/// Joints, in the model's units.
const NECK: Vec3 = vec3(0.0, 0.53, 0.02);
const EYE_HEIGHT: f32 = 0.185;
const SHOULDER: Vec3 = vec3(0.265, 0.5, 0.0);
const HIP_WIDTH: f32 = 0.13;

/// Half lives, in seconds.
const TURN_HALF_LIFE: f32 = 0.025;
const IDLE_TURN_HALF_LIFE: f32 = 0.12;
const POSE_HALF_LIFE: f32 = 0.035;
/// Seconds of standing still before it stops pushing, and before it turns to the camera.
const RELAX_SECONDS: f32 = 0.25;
const IDLE_SECONDS: f32 = 1.6;
const BLINK_EVERY_SECONDS: f32 = 3.1;
const BLINK_SECONDS: f32 = 0.16;
const CHEER_HOP_SECONDS: f32 = 0.55;

pub(super) struct Puffin {
    /// Radians about Y; 0 faces +Z.
    facing: f32,
    way: Direction,
    pushed_last: bool,
    /// Which foot leads: 1 or -1.
    leading_foot: f32,
    /// How far it leans into a crate, and how far it looks up at the player, from 0 to 1.
    effort: f32,
    attention: f32,
    still_seconds: f32,
}

/// One frame's offsets from standing straight. Angles are in radians.
#[derive(Default)]
struct Pose {
    forward: f32,
    lift: f32,
    /// Above 0 it is shorter and wider.
    squash: f32,
    spin: f32,
    stride: f32,
    wing_spread: f32,
}

impl Puffin {
    pub(super) fn new() -> Self {
        Self {
            facing: 0.0,
            way: Direction::Down,
            pushed_last: false,
            leading_foot: 1.0,
            effort: 0.0,
            attention: 1.0,
            still_seconds: IDLE_SECONDS,
        }
    }

    pub(super) fn begin(&mut self, event: &Event) {
        (self.way, self.pushed_last) = match *event {
            Event::Moved(step) | Event::Undid(step) => (step.way, step.pushed > 0),
            Event::Blocked(way) => (way, false),
            Event::Reset(_) | Event::Won | Event::Fell => (self.way, false),
        };
        self.leading_foot = -self.leading_foot;
        self.still_seconds = if *event == Event::Won { IDLE_SECONDS } else { 0.0 };
    }

    pub(super) fn update(&mut self, camera_yaw: f32, dt: f32) {
        self.still_seconds += dt;
        let idle = self.still_seconds >= IDLE_SECONDS;
        let (goal, half_life) = match idle {
            true => (camera_yaw, IDLE_TURN_HALF_LIFE),
            false => (facing(self.way), TURN_HALF_LIFE),
        };
        let shortest_turn = (goal - self.facing + PI).rem_euclid(TAU) - PI;
        self.facing = ease::follow(self.facing, self.facing + shortest_turn, half_life, dt);
        let pushing = self.pushed_last && self.still_seconds < RELAX_SECONDS;
        self.effort = ease::follow(self.effort, f32::from(pushing), POSE_HALF_LIFE, dt);
        self.attention = ease::follow(self.attention, f32::from(idle), half_life, dt);
    }

    fn pose(&self, pacer: &Pacer, cheering: Option<f32>, time: f32) -> Pose {
        let breath = 0.02 * (time * 3.0).sin();
        match (cheering, pacer.showing()) {
            (Some(seconds), _) => {
                let hops = seconds / CHEER_HOP_SECONDS;
                let height = ease::arch(hops.fract());
                Pose {
                    lift: 0.65 * height,
                    squash: 0.2 - 0.32 * height.sqrt(),
                    spin: if hops % 3.0 < 1.0 { TAU * ease::smoothstep(hops.fract()) } else { 0.0 },
                    wing_spread: 1.7 + 0.6 * (time * 24.0).sin(),
                    ..Pose::default()
                }
            }
            (_, Some((Event::Blocked(_), progress))) => Pose {
                forward: 0.16 * ease::arch(progress),
                squash: 0.22 * ease::arch(progress),
                wing_spread: 1.2 * ease::arch(progress),
                ..Pose::default()
            },
            (
                _,
                Some((Event::Reset(_) | Event::Fell | Event::Moved(Move { leap: Some(_), .. }), _)),
            ) => Pose {
                wing_spread: 1.5 + 0.7 * (time * 40.0).sin(),
                squash: -0.1,
                ..Pose::default()
            },
            (_, Some((_, progress))) => Pose {
                lift: 0.14_f32.lerp(0.03, self.effort) * ease::arch(progress),
                squash: -0.08 * ease::arch(progress),
                stride: self.leading_foot * ease::arch(progress),
                wing_spread: 0.6 * ease::arch(progress) * (1.0 - self.effort),
                ..Pose::default()
            },
            _ => Pose { squash: breath, wing_spread: breath * 3.0, ..Pose::default() },
        }
    }

    /// `cheering` is the seconds since the level was won.
    pub(super) fn draw(
        &self,
        world: &mut World,
        models: &Models,
        pacer: &Pacer,
        cheering: Option<f32>,
        time: f32,
    ) {
        let pose = self.pose(pacer, cheering, time);
        let joint = |place, rotation| Affine3A::from_rotation_translation(rotation, place);
        let root = joint(pacer.player(), Quat::from_rotation_y(self.facing + pose.spin))
            * Affine3A::from_translation(vec3(0.0, pose.lift, pose.forward + 0.08 * self.effort))
            * Affine3A::from_scale(SIZE * (1.0 + vec3(0.5, -1.0, 0.5) * pose.squash));
        let lean = 0.36 * self.effort - 0.1 * self.attention;
        let waddle = Quat::from_rotation_z(0.16 * pose.stride);
        let body = root * joint(Vec3::ZERO, Quat::from_rotation_x(lean) * waddle);
        world.model(models.body, Vec3::ZERO).within(body);

        // It lifts its beak clear of the crate, and looks about when it has nothing to do.
        let glance = 0.45 * self.attention * (time * 0.9).sin() * (time * 0.37).cos();
        let nod = -0.12 - 0.75 * self.effort - 0.28 * self.attention;
        let head = body * joint(NECK, Quat::from_rotation_y(glance) * Quat::from_rotation_x(nod));
        world.model(models.head, Vec3::ZERO).within(head);
        let blink = ease::arch((time + 1.0) % BLINK_EVERY_SECONDS / BLINK_SECONDS);
        let open = 1.0 - 0.85 * blink.max(0.6 * self.effort);
        world.model(models.eyes, Vec3::Y * EYE_HEIGHT).stretch(vec3(1.0, open, 1.0)).within(head);

        for side in [-1.0, 1.0] {
            let reach = Quat::from_rotation_x(-1.9 * self.effort);
            let spread =
                Quat::from_rotation_z(side * (0.3 - 0.25 * self.effort + pose.wing_spread));
            world
                .model(models.wing, SHOULDER * vec3(side, 1.0, 1.0))
                .rotate(reach * spread)
                .within(body);
            let swing = side * pose.stride;
            let place = vec3(side * HIP_WIDTH, 0.08 * swing.max(0.0), 0.05 + 0.16 * swing);
            world.model(models.foot, place).rotate(Quat::from_rotation_y(side * 0.3)).within(root);
        }
    }
}
