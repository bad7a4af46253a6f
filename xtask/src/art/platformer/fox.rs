//! Fen: a drawn head on a posed body. The sheet has a row of poses for each of his powers.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::{Vec2, vec2};

use super::paint::{CREAM, INK, Paint, Ramp, TEAL};

const FUR: Ramp = [0xa8452a, 0xd96c2c, 0xf08a34, 0xffb45a];
const SOCK: u32 = 0x5a2e35;
const SCARLET: Ramp = [0x7e2036, 0xb8303c, 0xe8483f, 0xff9a80];

/// Limbs are offsets from where they hang at rest, as shares of their length.
#[derive(Clone, Copy)]
struct Pose {
    face: usize,
    /// How far the head is from its place at rest, in pixels.
    nod: Vec2,
    /// The far one, then the near one.
    feet: [Vec2; 2],
    paws: [Vec2; 2],
    /// From 0, straight out behind, to 1, upright.
    tail: f32,
    /// From 0, hanging, to 1, streaming.
    wind: f32,
    crouches: bool,
}

const REST: Pose = Pose {
    face: 0,
    nod: Vec2::ZERO,
    feet: [Vec2::ZERO; 2],
    paws: [Vec2::ZERO; 2],
    tail: 0.75,
    wind: 0.0,
    crouches: false,
};

pub(super) fn heads() -> Result<Vec<Paint>> {
    Paint::frames("fox.txt", include_str!("fox.txt"), 15, 12)
}

pub(super) fn sheet() -> Result<Paint> {
    let (heads, poses) = (heads()?, poses());
    let row = |power| poses.iter().map(|pose| figure(&heads, pose, power)).collect::<Vec<_>>();
    Ok(Paint::sheet(poses.len(), &[0, 1, 2].map(row).concat()))
}

/// Three at rest, six running, then rising, falling, skidding, two crouching, hurt and cheering.
fn poses() -> Vec<Pose> {
    let mut poses = vec![REST, Pose { nod: Vec2::Y, tail: 0.6, ..REST }, Pose { face: 1, ..REST }];
    poses.extend((0..6).map(|frame| {
        let turn = frame as f32 / 6.0 * TAU;
        let foot = |turn: f32| {
            vec2(turn.cos() * 0.8, -turn.sin().min(0.0).abs() * 0.5 - turn.cos().abs() * 0.15)
        };
        let (feet, swing) = ([foot(turn + TAU / 2.0), foot(turn)], turn.cos());
        let paws = [vec2(swing, -0.4), vec2(-swing, -0.4)];
        let nod = vec2(1.0, -f32::from(frame % 3 == 0));
        Pose {
            nod,
            feet,
            paws,
            tail: 0.3 + 0.15 * (2.0 * turn).sin(),
            wind: 0.85 + 0.15 * (2.0 * turn).cos(),
            ..REST
        }
    }));
    let wide = [vec2(1.0, -1.4), vec2(-1.0, -1.4)];
    poses.extend([
        Pose {
            feet: [vec2(0.5, -0.6), vec2(-0.7, 0.0)],
            paws: [vec2(1.0, -1.3), vec2(-0.7, -0.2)],
            tail: -0.1,
            wind: 0.4,
            nod: -Vec2::Y,
            ..REST
        },
        Pose {
            feet: [vec2(0.6, -0.1), vec2(-0.3, -0.4)],
            paws: wide,
            tail: 1.0,
            wind: 1.4,
            nod: -Vec2::Y,
            ..REST
        },
        Pose {
            feet: [vec2(-0.7, 0.0), vec2(-0.9, 0.0)],
            paws: wide,
            nod: vec2(2.0, 1.0),
            tail: 0.9,
            face: 1,
            ..REST
        },
        Pose { crouches: true, nod: vec2(2.0, 2.0), tail: 0.35, ..REST },
        Pose {
            crouches: true,
            nod: vec2(2.0, 3.0),
            tail: 0.25,
            feet: [Vec2::X * 0.5, Vec2::X * -0.5],
            ..REST
        },
        Pose {
            face: 3,
            feet: [vec2(0.6, -0.4), vec2(-0.6, -0.4)],
            paws: wide,
            tail: 0.2,
            wind: 1.4,
            ..REST
        },
        Pose {
            face: 2,
            paws: [vec2(1.5, -1.9), vec2(-1.4, -1.5)],
            nod: -Vec2::Y,
            tail: 1.0,
            wind: 0.6,
            ..REST
        },
    ]);
    poses
}

/// One frame, 32 x 32, with his feet in the middle of its bottom.
fn figure(heads: &[Paint], pose: &Pose, power: u8) -> Paint {
    let is_tall = power > 0 && !pose.crouches;
    let (leg, torso, arm, limb) =
        if is_tall { (6.0, vec2(4.4, 5.6), 5.0, 1.5) } else { (3.0, vec2(3.8, 3.0), 3.0, 1.1) };
    let hip = vec2(16.0, 31.0 - leg);
    let neck = hip + vec2(pose.nod.x * 0.6, 1.5 - torso.y * 2.0 + pose.nod.y.max(0.0));
    let scarf = if power == 2 { SCARLET } else { TEAL };
    let mut paint = Paint::new(32, 32);

    let brush = if power > 0 { 1.0 } else { 0.78 };
    paint.part(INK, |it| tail(it, hip - vec2(3.0, 1.5), pose.tail, brush));
    let knot = neck + vec2(-3.0, 1.0);
    let end = knot + Vec2::from_angle(2.1 + pose.wind * 1.1) * 7.0 * brush;
    paint.part(INK, |it| it.stroke(&[knot.into(), end.into()], 1.2, scarf[1]));

    let limbs = |it: &mut Paint, side: usize| {
        let (across, fur) = ([2.0, -1.5][side], FUR[side + 1]);
        let root = hip + Vec2::X * across;
        let foot = root + (Vec2::Y + pose.feet[side]) * leg - Vec2::Y * limb;
        it.stroke(&[root.into(), foot.into()], limb, fur);
        it.stroke(&[foot.into(), (foot + Vec2::X).into()], limb, SOCK);
    };
    let paw = |it: &mut Paint, side: usize| {
        let shoulder = neck + vec2([2.5, -2.0][side], 2.5);
        let paw = shoulder + (Vec2::Y * 0.8 + pose.paws[side]) * arm;
        it.stroke(&[shoulder.into(), paw.into()], limb * 0.85, FUR[side]);
        it.ball(paw.x, paw.y, limb, limb, [SOCK; 4]);
    };
    paint.part(INK, |it| {
        limbs(it, 0);
        paw(it, 0);
        let middle = hip + vec2(pose.nod.x * 0.3, 1.0 - torso.y);
        it.ball(middle.x, middle.y, torso.x, torso.y, FUR);
        limbs(it, 1);
        it.ball(
            middle.x + 1.6,
            middle.y + 0.6,
            torso.x * 0.55,
            torso.y * 0.75,
            [CREAM[1], CREAM[2], CREAM[2], CREAM[2]],
        );
        paw(it, 1);
        it.slab(neck.x as i32 - 4, neck.y as i32, 9, 3, [scarf[1], scarf[1], scarf[2], scarf[2]])
    });
    let (x, y) = (9 + pose.nod.x as i32, (neck.y + pose.nod.y.min(0.0)) as i32 - 12);
    paint.part(INK, |it| {
        it.stamp(&heads[pose.face], x, y);
        if power == 2 { it.stamp(&heads[4], x, y) } else { it }
    });
    paint
}

/// A chain of balls that swells and curls, with a white tip.
fn tail(paint: &mut Paint, root: Vec2, lift: f32, scale: f32) -> &mut Paint {
    let mut at = root;
    for (link, radius) in [1.5, 2.2, 2.9, 3.3, 3.3, 2.9, 2.1, 1.2].into_iter().enumerate() {
        let ramp = if link < 5 {
            [FUR[1], FUR[2], FUR[2], FUR[3]]
        } else {
            [CREAM[1], CREAM[2], CREAM[2], CREAM[3]]
        };
        paint.ball(at.x, at.y, radius * scale, radius * scale, ramp);
        at += Vec2::from_angle(TAU / 2.0 + lift * link as f32 * 0.27) * 1.5 * scale;
    }
    paint
}
