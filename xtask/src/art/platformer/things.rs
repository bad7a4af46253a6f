//! The 16 x 16 pictures that look the same in every land, eight to a row.

use std::f32::consts::TAU;

use anyhow::Result;

use super::paint::{CREAM, GOLD, INK, IRON, PINK, Paint, Ramp, TEAL, WOOD, scatter};

const COPPER: Ramp = [0x6e3230, 0xa8553a, 0xdc8a50, 0xffd0a0];
const LAVA: Ramp = [0xc22a1f, 0xf5541f, 0xff9a2a, 0xffec8a];

pub(super) fn sheet() -> Result<Paint> {
    let icons = Paint::frames("things.txt", include_str!("things.txt"), 12, 12)?;
    let icon = |index: usize| blank().stamp(&icons[index], 2, 3).outlined();
    let shot = blank().ball(8.0, 9.0, 3.0, 3.4, GOLD).ball(8.0, 6.5, 3.6, 2.0, WOOD).outlined();
    let chip = blank().slab(5, 5, 6, 5, CREAM).outlined();
    let puff = blank().ball(8.0, 8.0, 5.0, 5.0, CREAM).clone();
    let rows: [Vec<Paint>; 5] = [
        (0..6).map(coin).chain([shot, chip]).collect(),
        (0..4)
            .map(|frame| prize(&icons[4], frame))
            .chain([spent(), thorns(), spring(0), spring(6)])
            .collect(),
        (0..5).map(lava).chain([gate(), puff, icon(4)]).collect(),
        (0..4).map(pipe).chain((0..4).map(icon)).collect(),
        (0..4).map(flag).chain([pole(), finial(), lantern(false), lantern(true)]).collect(),
    ];
    Ok(Paint::sheet(8, &rows.concat()))
}

fn blank() -> Paint {
    Paint::new(16, 16)
}

fn coin(frame: i32) -> Paint {
    let half = [5.0, 4.0, 2.4, 1.2, 2.4, 4.0][frame as usize];
    let mut paint = blank();
    paint.part(0x6e3a1c, |it| {
        it.ball(8.0, 8.0, half, 6.0, [GOLD[1], GOLD[2], GOLD[2], GOLD[3]]);
        it.ball(8.0, 8.0, half * 0.55, 3.8, [GOLD[3], GOLD[2], GOLD[1], GOLD[1]])
    });
    paint
}

/// A square with an ink edge and clipped corners.
pub(super) fn block(ramp: Ramp) -> Paint {
    blank().slab(1, 1, 14, 14, ramp).rect(1, 2, 1, 12, ramp[3]).outlined()
}

fn prize(star: &Paint, frame: i32) -> Paint {
    let mut paint = block(TEAL);
    let gleams = |x: i32, y: i32| {
        frame > 0 && (x + y - frame * 8).abs() < 2 && x.min(y) > 1 && x.max(y) < 14
    };
    paint.fill(|x, y| gleams(x, y).then_some(TEAL[3])).part(TEAL[0], |it| it.stamp(star, 2, 2));
    paint
}

fn spent() -> Paint {
    let mut paint = block([0x33344f, 0x46496a, 0x565a7c, 0x757a9c]);
    paint.rect(5, 5, 6, 6, IRON[0]).rect(6, 6, 5, 5, 0x46496a);
    paint
}

fn thorns() -> Paint {
    let mut paint = blank();
    for (middle, height) in [(2.5, 9.0), (13.5, 9.0), (8.0, 12.0)] {
        paint.part(INK, |it| {
            it.fill(|x, y| {
                let (across, down) = (x as f32 + 0.5 - middle, y as f32 - (16.0 - height));
                let tone = if down < 4.0 { CREAM[3] } else { PINK[1 + usize::from(across < 0.0)] };
                (down >= 0.0 && across.abs() < 0.6 + down * 0.24).then_some(tone)
            })
        });
    }
    paint
}

fn spring(squeeze: i32) -> Paint {
    let mut paint = blank();
    for y in (4 + squeeze..14).step_by(3) {
        paint.slab(4, y, 8, 2, IRON);
    }
    paint.slab(2, 13, 12, 3, WOOD).slab(1, 1 + squeeze, 14, 4, PINK);
    paint.rect(4, 2 + squeeze, 2, 1, CREAM[3]).rect(10, 2 + squeeze, 2, 1, CREAM[3]).outlined()
}

/// Four frames of the surface, and then the depths.
fn lava(frame: i32) -> Paint {
    Paint::from_fn(16, 16, |x, y| {
        let swell = ((x as f32 / 16.0 + frame as f32 / 4.0) * TAU).sin() * 1.4;
        let depth = if frame < 4 { y - 4 - swell.round() as i32 } else { 16 };
        let fleck = usize::from(scatter(x / 3, y / 2 + frame * 8) > 0.86);
        (depth >= 0)
            .then(|| LAVA[[1, 3, 8].iter().filter(|&&band| depth < band).count().max(fleck)])
    })
}

/// Oak planks behind an iron band.
fn gate() -> Paint {
    let mut paint = blank();
    paint.rect(0, 0, 16, 16, INK);
    for x in [1, 6, 11] {
        paint.rect(x, 0, 4, 16, WOOD[1]).rect(x, 0, 1, 16, WOOD[2]).rect(x + 2, x, 1, 3, WOOD[0]);
    }
    paint.part(INK, |it| it.slab(1, 6, 14, 4, IRON)).dot(3, 7, GOLD[2]).dot(12, 7, GOLD[2]);
    paint
}

/// The left and right of a copper pipe's mouth, and then of its length.
fn pipe(piece: i32) -> Paint {
    Paint::from_fn(16, 16, |x, y| {
        let (x, is_mouth) = (x + piece % 2 * 16, piece < 2);
        let is_flange = is_mouth && y < 7;
        let from_side = x.min(31 - x) - i32::from(!is_flange);
        let tone = match x {
            6..=8 => 3,
            3..=16 => 2,
            0..=25 => 1,
            _ => 0,
        };
        let rivet = |row: i32| y == row && x % 6 == 3;
        Some(match () {
            () if from_side < 0 => return None,
            () if from_side == 0 || (is_mouth && matches!(y, 0 | 6)) => INK,
            () if is_flange && rivet(3) => IRON[3],
            () if is_flange => {
                IRON[if y == 1 {
                    3
                } else if rivet(4) {
                    0
                } else {
                    tone.min(2)
                }]
            }
            () if is_mouth && y < 9 => COPPER[tone.saturating_sub(1)],
            () if !is_mouth && (y == 8 || rivet(11)) => COPPER[tone.saturating_sub(1)],
            () => COPPER[tone],
        })
    })
}

fn flag(frame: i32) -> Paint {
    let cloth = Paint::from_fn(16, 16, |x, y| {
        let phase = x as f32 * 0.5 - frame as f32 * TAU / 4.0;
        let row = y - 3 - (phase.sin() * x as f32 * 0.13).round() as i32;
        let is_dark = (x / 3 + row.div_euclid(3)) % 2 == 0;
        let tone = 1 + usize::from(phase.cos() > -0.3);
        (x < 15 && (0..9).contains(&row)).then_some(if is_dark { PINK[tone] } else { CREAM[tone] })
    });
    cloth.outlined()
}

fn pole() -> Paint {
    Paint::from_fn(16, 16, |x, _| {
        [INK, WOOD[3], WOOD[2], INK].get((x as usize).wrapping_sub(6)).copied()
    })
}

fn finial() -> Paint {
    blank().ball(8.0, 11.5, 3.6, 3.6, GOLD).outlined()
}

fn lantern(is_lit: bool) -> Paint {
    let mut paint = blank();
    paint.rect(4, 5, 8, 8, if is_lit { GOLD[2] } else { IRON[0] });
    if is_lit {
        paint.ball(8.0, 9.5, 2.2, 3.2, [CREAM[3]; 4]);
    }
    paint.slab(3, 3, 10, 3, IRON).rect(6, 1, 4, 2, IRON[2]).slab(4, 13, 8, 2, IRON).outlined()
}
