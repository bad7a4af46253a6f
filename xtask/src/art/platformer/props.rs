//! Large scenery that stands behind the action: three pieces for each land, 64 x 80.

use super::ground::Land;
use super::paint::{GOLD, IRON, PINK, Paint, Ramp, scatter};

const BARK: Ramp = [0x45282e, 0x63392f, 0x80503a, 0x9c6a48];
const LEAF: Ramp = [0x1f6050, 0x2c8050, 0x45a552, 0x80cc60];
const RUSSET: Ramp = [0x7a2a3c, 0xa83e34, 0xd4662f, 0xf59e40];
const ROCK: Ramp = [0x22244a, 0x2c3260, 0x3a4678, 0x4c5e94];
const ICE: Ramp = [0x1f3c70, 0x285c94, 0x3884b4, 0x68b8d8];
const AMETHYST: Ramp = [0x35266c, 0x4c3690, 0x6c4cb0, 0x9c7cd4];

pub(super) fn sheet(land: &Land) -> Paint {
    let mut frames = [(); 3].map(|()| Paint::new(64, 80));
    let [tall, low, other] = &mut frames;
    match land.name {
        "meadow" | "canopy" => {
            let (leaves, pickets) = match land.name {
                "meadow" => (LEAF, [0x3d8f80, 0x78b49c, 0xa8d4b4, 0xc8e8c8]),
                _ => (RUSSET, [0x5e3060, 0x84486a, 0xa46478, 0xbc7c84]),
            };
            tree(tall, leaves);
            foliage(low, (32.0, 76.0), (17.0, 9.0), 14, leaves);
            fence(other, pickets);
        }
        "cavern" => {
            for (x, half, height) in [(22, 9, 34), (42, 8, 24), (32, 12, 58)] {
                tall.part(ROCK[0], |it| spire(it, x, 80, half, height, ROCK));
            }
            crystals(low, 32, 80, 1.0, ICE);
            crystals(other, 32, 80, 0.75, AMETHYST);
        }
        _ => {
            banner(tall);
            brazier(low);
            railings(other);
        }
    }
    Paint::sheet(3, &frames)
}

/// A mass of leafy clumps, with the higher ones behind.
pub(super) fn foliage(
    paint: &mut Paint,
    centre: (f32, f32),
    reach: (f32, f32),
    clumps: i32,
    ramp: Ramp,
) {
    let place = |index: i32| {
        let (turn, out) =
            (index as f32 * 2.4 + centre.0, ((index as f32 + 0.5) / clumps as f32).sqrt());
        (
            centre.0 + turn.cos() * out * reach.0,
            centre.1 + turn.sin() * out * reach.1,
            5.5 + scatter(index, 4) * 3.0,
        )
    };
    let mut places: Vec<_> = (0..clumps).map(place).collect();
    places.sort_by(|a, b| a.1.total_cmp(&b.1));
    for &(x, y, radius) in &places {
        paint.ball(x, y, radius + 1.0, radius * 0.85 + 1.0, [ramp[0]; 4]);
    }
    for (index, &(x, y, radius)) in (0..).zip(&places) {
        let is_lit = (x - centre.0) / reach.0 * 0.5 + (y - centre.1) / reach.1 < 0.3;
        let tones = if is_lit {
            [ramp[1], ramp[2], ramp[2], ramp[3]]
        } else {
            [ramp[0], ramp[1], ramp[1], ramp[2]]
        };
        paint.ball(x, y, radius, radius * 0.85, tones);
        for leaf in 0..4 {
            let at = |seed| ((scatter(index * 4 + leaf, seed) - 0.6) * radius * 1.1) as i32;
            paint.rect(
                x as i32 + at(1),
                y as i32 + at(2),
                2,
                1,
                tones[if leaf < 2 { 3 } else { 0 }],
            );
        }
    }
}

/// A cone that is lit from the left.
pub(super) fn spire(
    paint: &mut Paint,
    x: i32,
    base: i32,
    half: i32,
    height: i32,
    ramp: Ramp,
) -> &mut Paint {
    for up in 0..height {
        let wide = 1 + half * (height - up) / height + (scatter(x, up / 5) * 1.8) as i32;
        paint.rect(x - wide, base - up, wide * 2, 1, ramp[1]).rect(
            x - wide,
            base - up,
            wide,
            1,
            ramp[2],
        );
        paint.rect(x - wide, base - up, wide / 3, 1, ramp[3]);
    }
    paint
}

pub(super) fn crystals(paint: &mut Paint, x: i32, base: i32, scale: f32, ramp: Ramp) {
    for (offset, lean, height) in
        [(-8.0, -0.45, 17.0), (8.0, 0.4, 21.0), (0.0, -0.05, 32.0), (4.0, 0.2, 11.0)]
    {
        let height = (height * scale) as i32;
        paint.part(ramp[0], |it| {
            for up in 0..height {
                let (middle, half) =
                    (x + (offset * scale + lean * up as f32) as i32, (height - up).min(4));
                it.rect(middle - half, base - up, half * 2, 1, ramp[1]).rect(
                    middle - half,
                    base - up,
                    half,
                    1,
                    ramp[2],
                );
                it.dot(middle - 1, base - up, ramp[2 + usize::from(up > height / 3)]);
            }
            it
        });
    }
}

fn tree(paint: &mut Paint, leaves: Ramp) {
    paint.part(BARK[0], |it| {
        it.stroke(&[(32.0, 58.0), (22.0, 44.0)], 2.0, BARK[1]).stroke(
            &[(33.0, 56.0), (43.0, 42.0)],
            2.0,
            BARK[1],
        );
        it.stroke(&[(32.0, 82.0), (33.0, 64.0), (31.0, 40.0)], 4.0, BARK[1])
            .ball(32.0, 81.0, 7.5, 4.0, BARK);
        it.stroke(&[(30.0, 80.0), (31.0, 64.0), (30.0, 54.0)], 1.2, BARK[2]).ball(
            34.0,
            66.0,
            1.3,
            2.2,
            [BARK[0]; 4],
        )
    });
    foliage(paint, (32.0, 27.0), (22.0, 18.0), 30, leaves);
}

/// It takes the colours of the wood behind, so that nobody tries to jump it.
fn fence(paint: &mut Paint, ramp: Ramp) {
    paint.slab(12, 71, 40, 2, ramp).slab(12, 75, 40, 2, ramp);
    for x in (14..52).step_by(8) {
        paint.slab(x, 68, 3, 13, ramp).dot(x + 1, 67, ramp[3]);
    }
}

fn banner(paint: &mut Paint) {
    paint.part(0x1c1730, |it| {
        it.rect(31, 18, 2, 62, IRON[1])
            .rect(22, 22, 20, 2, IRON[1])
            .ball(32.0, 17.0, 2.0, 3.0, GOLD);
        let hangs =
            |x: i32, y: i32| (24..40).contains(&x) && y >= 24 && y < 50 + (2 * x - 63).abs() / 2;
        it.fill(|x, y| {
            hangs(x, y).then_some(if matches!(x, 25 | 38) {
                GOLD[0]
            } else {
                PINK[usize::from(x < 34)]
            })
        });
        it.rect(28, 36, 8, 3, GOLD[1])
            .rect(28, 33, 2, 3, GOLD[1])
            .rect(31, 32, 2, 4, GOLD[1])
            .rect(34, 33, 2, 3, GOLD[1])
    });
}

fn brazier(paint: &mut Paint) {
    paint.ball(32.0, 51.0, 4.5, 7.0, [0xf5541f; 4]).ball(32.0, 53.0, 3.0, 5.0, [GOLD[2]; 4]).ball(
        32.0,
        55.0,
        1.6,
        3.0,
        [GOLD[3]; 4],
    );
    let dull = [IRON[0], IRON[0], IRON[1], IRON[2]];
    paint.part(0x1c1730, |it| {
        it.slab(30, 60, 4, 18, dull).slab(25, 56, 14, 4, dull).slab(27, 77, 10, 3, dull)
    });
}

fn railings(paint: &mut Paint) {
    paint.rect(11, 66, 43, 1, IRON[1]).rect(11, 76, 43, 1, IRON[1]);
    for x in (12..54).step_by(5) {
        paint.rect(x, 60, 1, 20, IRON[1]).rect(x - 1, 62, 3, 1, IRON[2]);
    }
}
