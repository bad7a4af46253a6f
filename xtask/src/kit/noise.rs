//! Numbers that look random and depend only on their arguments.

use glam::{FloatExt, UVec2, Vec2};

/// A number from 0 to 1, unrelated to those of its neighbours.
pub fn scatter(x: u32, y: u32) -> f32 {
    let mixed =
        (x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b)).wrapping_add(0x27d4_eb2f);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
}

/// Smooth hills from 0 to 1, `cells` of them across a unit square that tiles.
pub fn noise(place: Vec2, cells: UVec2, seed: u32) -> f32 {
    let scaled = place.rem_euclid(Vec2::ONE) * cells.as_vec2();
    let (cell, within) = (scaled.as_uvec2(), scaled.fract());
    let eased = within * within * (3.0 - 2.0 * within);
    let corner = |x, y| scatter((cell.x + x) % cells.x + seed * 1000, (cell.y + y) % cells.y);
    let row = |y| corner(0, y).lerp(corner(1, y), eased.x);
    row(0).lerp(row(1), eased.y)
}
