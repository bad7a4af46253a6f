//! The creatures, facing right, with their feet in the middle of the bottom of each frame.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::paint::{CREAM, GOLD, INK, PINK, Paint, Ramp, WOOD};

const RUBY: Ramp = [0x8a1c38, 0xc82c40, 0xf54e4e, 0xffc8b8];
const SLATE: Ramp = [0x3c3458, 0x584c80, 0x7c70a8, 0xb0a8d0];
const LIME: Ramp = [0x4a6e22, 0x76a02c, 0xa8d040, 0xe0f58a];
const SEA: Ramp = [0x1f4f8a, 0x2a7fb8, 0x48b8dc, 0xb0f0f5];
const FROG: Ramp = [0x1f5040, 0x2f7d48, 0x58ad4f, 0xa8dc70];
const WING: Ramp = [0x9ab8dc, 0xc8e0f5, 0xf0faff, 0xffffff];
const WHITE: u32 = 0xffffff;

/// A row of four frames each for the beetle, snail, shell, burr, wasp, eel and tremor.
pub(super) fn sheet() -> Paint {
    let rows: [fn(&mut Paint, usize); 7] = [beetle, snail, shell, burr, wasp, eel, tremor];
    let frame = |index: usize| {
        let mut paint = Paint::new(24, 28);
        rows[index / 4](&mut paint, index % 4);
        paint
    };
    Paint::sheet(4, &(0..rows.len() * 4).map(frame).collect::<Vec<_>>())
}

/// Goes 0, 1, 0, -1 over four frames.
fn sway(frame: usize) -> f32 {
    [0.0, 1.0, 0.0, -1.0][frame]
}

/// A cross eye, with its top left at a pixel.
fn glare(paint: &mut Paint, x: i32, y: i32) -> &mut Paint {
    paint.rect(x, y, 3, 3, WHITE).rect(x + 2, y + 1, 1, 2, INK).rect(x + 1, y, 2, 1, INK).dot(
        x,
        y - 1,
        INK,
    )
}

fn beetle(paint: &mut Paint, frame: usize) {
    let (step, bob) = (sway(frame) * 1.5, (frame % 2) as f32);
    for (x, way) in [(7.0, 1.0), (11.0, -1.0), (15.0, 1.0)] {
        paint.stroke(&[(x, 23.0), (x + step * way, 26.6)], 1.1, INK);
    }
    paint.part(INK, |it| {
        it.ball(10.0, 19.5 - bob, 7.0, 5.8, RUBY).rect(4, 23 - bob as i32, 12, 1, RUBY[0]);
        it.ball(7.0, 20.0 - bob, 1.4, 1.4, [CREAM[2]; 4]).ball(
            11.5,
            17.0 - bob,
            1.4,
            1.4,
            [CREAM[2]; 4],
        )
    });
    paint.part(INK, |it| {
        it.stroke(&[(19.5, 20.0 - bob), (21.5, 18.0 - bob), (21.5, 15.5 - bob)], 0.5, CREAM[2]);
        glare(it.ball(16.5, 21.5 - bob, 4.0, 3.6, SLATE), 16, 20 - bob as i32)
    });
}

fn whorl(paint: &mut Paint, centre: Vec2, turn: f32) {
    let spiral = (0..24).map(|step| {
        centre + Vec2::from_angle(turn + step as f32 * 0.42) * (0.4 + step as f32 * 0.18)
    });
    let spiral: Vec<_> = spiral.map(Into::into).collect();
    paint.part(INK, |it| it.ball(centre.x, centre.y, 6.4, 6.2, PINK).stroke(&spiral, 0.5, PINK[0]));
}

fn snail(paint: &mut Paint, frame: usize) {
    let reach = sway(frame);
    paint.part(INK, |it| {
        it.ball(11.5, 25.2, 9.0 + reach * 0.6, 2.0, CREAM).ball(
            17.5 + reach * 0.6,
            21.5,
            2.8,
            4.6,
            CREAM,
        );
        for x in [15.8 + reach, 19.8 + reach] {
            it.stroke(&[(17.5, 19.0), (x, 15.0)], 0.5, CREAM[1])
                .ball(x, 13.6, 1.7, 1.7, [WHITE; 4]);
            it.rect(x as i32, 13, 1, 2, INK);
        }
        it.rect(18, 22, 2, 1, PINK[0])
    });
    whorl(paint, vec2(9.0, 18.6 + reach.abs() * 0.6), 0.0);
}

fn shell(paint: &mut Paint, frame: usize) {
    whorl(paint, vec2(12.0, 20.9), frame as f32 * TAU / 4.0);
}

fn burr(paint: &mut Paint, frame: usize) {
    let (centre, step) = (vec2(12.0, 19.5 - (frame % 2) as f32), sway(frame) * 1.5);
    paint.part(INK, |it| {
        for spine in 0..9 {
            let way = Vec2::from_angle(TAU * (0.44 + spine as f32 * 0.0775));
            it.stroke(&[(centre + way * 5.0).into(), (centre + way * 6.5).into()], 1.1, LIME[1]);
            it.stroke(&[(centre + way * 6.5).into(), (centre + way * 9.2).into()], 0.5, CREAM[2]);
        }
        it.ball(9.0 + step, 26.0, 2.0, 1.3, WOOD).ball(15.0 - step, 26.0, 2.0, 1.3, WOOD);
        it.ball(centre.x, centre.y, 6.0, 5.8, LIME).ball(
            13.5,
            centre.y + 1.0,
            4.4,
            3.2,
            [WOOD[0], WOOD[0], WOOD[1], WOOD[1]],
        );
        glare(glare(it, 10, centre.y as i32 - 1), 14, centre.y as i32 - 1)
    });
}

fn wasp(paint: &mut Paint, frame: usize) {
    let beat = sway(frame);
    paint.part(INK, |it| {
        it.ball(9.5 - beat, 13.5 - beat * 1.5, 3.2 - beat * 0.8, 3.0 + beat * 1.4, WING)
    });
    paint.part(INK, |it| {
        let body = it
            .stroke(&[(5.0, 23.0), (1.5, 25.0)], 0.5, CREAM[2])
            .ball(9.5, 21.5, 6.0, 4.4, GOLD)
            .clone();
        it.fill(|x, y| {
            (body.has(x, y) && matches!(x, 6 | 7 | 10 | 11)).then_some(SLATE[usize::from(y < 21)])
        })
    });
    paint.part(INK, |it| glare(it.ball(17.0, 20.0, 3.8, 3.8, GOLD), 17, 19));
    paint.stroke(&[(17.0, 15.0), (18.0, 13.0), (20.0, 12.0)], 0.5, INK);
}

fn eel(paint: &mut Paint, frame: usize) {
    let gape = [0.0, 1.5, 3.0, 1.5][frame];
    paint.part(INK, |it| {
        for y in (10..30).rev() {
            let x = 11.0 + (y as f32 * 0.4 + frame as f32 * TAU / 4.0).sin() * 1.2;
            it.rect(x as i32 - 5, y, 2, 1, PINK[1 + y as usize / 2 % 2]);
            it.rect(x as i32 - 3, y, 7, 1, SEA[1]).rect(x as i32 - 2, y, 2, 1, SEA[2]).rect(
                x as i32 + 2,
                y,
                2,
                1,
                CREAM[1 + y as usize % 2],
            );
        }
        it.stroke(&[(8.0, 5.0), (6.0, 2.0)], 0.9, PINK[2]).stroke(
            &[(11.0, 4.0), (10.0, 1.8)],
            0.9,
            PINK[2],
        );
        it.ball(13.5, 10.0 + gape * 0.5, 5.0, 2.5, [PINK[0]; 4]).ball(
            13.5,
            11.5 + gape,
            5.5,
            1.8,
            CREAM,
        );
        it.ball(12.5, 7.0, 7.0, 3.6, SEA).dot(17, 10, WHITE).dot(15, 10, WHITE).dot(
            16,
            9 + gape as i32,
            WHITE,
        );
        glare(it, 12, 5)
    });
}

fn tremor(paint: &mut Paint, frame: usize) {
    let crest = 1.0 + sway(frame) * 0.15;
    paint.part(INK, |it| {
        it.ball(7.0, 27.0, 3.5, 4.0 / crest, GOLD).ball(12.5, 27.0, 4.5, 11.0 * crest, GOLD).ball(
            13.0,
            28.0,
            2.2,
            7.0 * crest,
            CREAM,
        )
    });
}

/// The Baron sitting (two frames), crouching, leaping and reeling.
pub(super) fn baron_sheet() -> Paint {
    let frames = [(0.0, 0.0), (0.0, 1.5), (4.0, 2.5), (-3.0, 0.0), (5.0, 0.0)];
    let frames: Vec<_> =
        (0..).zip(frames).map(|(index, (sag, puff))| baron(sag, puff, index == 4)).collect();
    Paint::sheet(frames.len(), &frames)
}

/// `sag` lowers him and `puff` swells his throat, both in pixels.
fn baron(sag: f32, puff: f32, reels: bool) -> Paint {
    let (mut paint, lift) = (Paint::new(56, 52), sag.min(0.0) * 1.5);
    let head = 26.0 + sag + lift * 0.5;
    paint.part(INK, |it| it.ball(19.0, 35.0 + sag * 0.5 + lift, 13.0, 13.0 - sag * 0.5, PINK));
    paint.part(INK, |it| {
        it.ball(27.0, 37.0 + sag * 0.5 + lift, 17.0 + sag * 0.4, 13.5 - sag * 0.5, FROG).ball(
            31.0,
            head + 2.0,
            15.5,
            8.0,
            FROG,
        );
        it.ball(34.0, 41.0 + sag * 0.3 + lift, 10.0 + puff, 7.5 + puff * 0.6 - sag * 0.3, CREAM);
        for (x, y) in [(18.0, 5.0), (15.0, 9.0), (21.0, 10.0)] {
            it.ball(x, head + y, 1.5, 1.2, [FROG[0]; 4]);
        }
        let mouth =
            [(24.0, head + 7.0), (27.0, head + 5.0), (38.0, head + 4.0), (45.0, head + 4.0)];
        it.stroke(&mouth, if reels { 1.3 } else { 0.5 }, INK).dot(41, head as i32, FROG[0]).dot(
            38,
            head as i32,
            FROG[0],
        )
    });
    paint.part(INK, |it| {
        it.ball(15.0 + lift * 0.6, 43.0, 7.5 + lift * 0.5, 6.5, FROG).ball(
            17.0 + lift * 1.6,
            49.3,
            8.0,
            1.9,
            FROG,
        )
    });
    paint.part(INK, |it| {
        it.stroke(&[(29.0, 41.0 + lift), (30.0 - lift, 48.0 + lift)], 2.2, FROG[2]).ball(
            32.0 - lift,
            49.3 + lift,
            4.5,
            1.9,
            FROG,
        )
    });
    paint.part(INK, |it| {
        let top = head as i32 - 15;
        it.slab(26, top + 4, 11, 5, GOLD).dot(31, top + 6, PINK[1]);
        [26, 30, 34]
            .into_iter()
            .fold(it, |it, x| it.rect(x, top + 2, 3, 2, GOLD[2]).rect(x + 1, top, 1, 2, GOLD[3]))
    });
    for x in [39.0, 25.0] {
        let (column, row) = (x as i32, head as i32 - 5);
        paint.part(INK, |it| {
            it.ball(x, head - 4.5, 4.6, 4.6, FROG).ball(
                x + 0.8,
                head - 3.8,
                3.2,
                3.0,
                [GOLD[2], GOLD[3], GOLD[3], WHITE],
            );
            match reels {
                true => it
                    .stroke(&[(x - 1.0, head - 6.0), (x + 3.0, head - 2.0)], 0.5, INK)
                    .stroke(&[(x + 3.0, head - 6.0), (x - 1.0, head - 2.0)], 0.5, INK),
                false => it.rect(column + 1, row, 2, 3, INK).rect(column - 3, row - 1, 7, 1, INK),
            }
        });
    }
    paint
}
