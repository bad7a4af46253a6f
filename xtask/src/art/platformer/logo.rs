//! The title, in fat brushed letters with Fen looking over them.

use anyhow::Result;

use super::fox;
use super::paint::{CREAM, GOLD, INK, Paint, Ramp, TEAL};

/// Screen pixels to one of the logo's, so that smoothing leaves its edges hard.
const ZOOM: i32 = 5;

/// A letter's strokes, on a grid 4 wide and 6 high.
fn strokes(letter: char) -> &'static [&'static [(u8, u8)]] {
    match letter {
        'F' => &[&[(4, 0), (0, 0), (0, 6)], &[(0, 3), (3, 3)]],
        'O' => &[&[(1, 0), (3, 0), (4, 1), (4, 5), (3, 6), (1, 6), (0, 5), (0, 1), (1, 0)]],
        'X' => &[&[(0, 0), (4, 6)], &[(4, 0), (0, 6)]],
        'G' => &[&[(4, 0), (1, 0), (0, 1), (0, 5), (1, 6), (4, 6), (4, 3), (3, 3)]],
        'L' => &[&[(0, 0), (0, 6), (4, 6)]],
        'V' => &[&[(0, 0), (2, 6), (4, 0)]],
        'E' => &[&[(4, 0), (0, 0), (0, 6), (4, 6)], &[(0, 3), (3, 3)]],
        'R' => &[&[(0, 6), (0, 0), (3, 0), (4, 1), (4, 2), (3, 3), (0, 3)], &[(2, 3), (4, 6)]],
        'U' => &[&[(0, 0), (0, 5), (1, 6), (3, 6), (4, 5), (4, 0)]],
        _ => &[&[(0, 6), (0, 0), (4, 6), (4, 0)]],
    }
}

fn word(text: &str, (left, top): (f32, f32), unit: f32, slant: f32, ramp: Ramp) -> Paint {
    let mut shape = Paint::new(160, 92);
    for (place, letter) in text.chars().enumerate() {
        for stroke in strokes(letter) {
            let point = |&(x, y): &(u8, u8)| {
                let (x, y) = (f32::from(x), f32::from(y));
                (left + (place as f32 * 6.9 + x + (6.0 - y) * slant) * unit, top + y * unit * 1.15)
            };
            shape.stroke(&stroke.iter().map(point).collect::<Vec<_>>(), unit * 1.05, INK);
        }
    }
    let tone = |x, y| match () {
        () if !shape.has(x, y) => shape.has(x, y - 2).then_some(ramp[0]),
        () if !shape.has(x, y - 1) => Some(ramp[3]),
        () => Some(ramp[1 + usize::from((y as f32) < top + unit * 3.8)]),
    };
    Paint::from_fn(160, 92, tone).outlined()
}

pub(super) fn logo() -> Result<Paint> {
    let head = Paint::new(17, 14).stamp(&fox::heads()?[2], 1, 1).outlined();
    let mut art = word("FOXGLOVE", (8.0, 12.0), 2.72, 0.05, GOLD);
    art.stamp(&word("RUN", (68.0, 47.0), 3.9, 0.22, TEAL), 0, 0);
    art.stamp(&head.resampled(51, 42, |at| at / 3), 9, 39);
    let mut logo = Paint::new(160, 92);
    logo.part(INK, |it| it.part(CREAM[2], |it| it.part(INK, |it| it.stamp(&art, 0, 0))));
    Ok(logo.resampled(160 * ZOOM, 92 * ZOOM, |at| at / ZOOM))
}
