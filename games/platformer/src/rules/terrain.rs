//! Moving boxes among tiles.
//!
//! A body that starts clear of every solid stays clear. Every place is a whole number of 256ths of
//! a pixel, so sums are exact and "touching" never rounds into "inside".

use coinop::collision::sweep;
use coinop::math::{IVec2, Rect, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::grid::{Cell, Grid, Marks, TILE, tile_rect, tiles_in};

/// Walking goes in strides of at most this many pixels, which is also the highest step it climbs.
const STRIDE: f32 = 4.0;

/// Drops what is finer than a 256th of a pixel.
pub(crate) fn exact(pixels: f32) -> f32 {
    (pixels * 256.0) as i32 as f32 / 256.0
}

/// The box of something `size` large that stands at `feet`.
pub(crate) fn standing(feet: Vec2, size: Vec2) -> Rect {
    Rect { min: feet - size * vec2(0.5, 1.0), max: feet + size * vec2(0.5, 0.0) }
}

/// Where something is and how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// The middle of its underside.
    pub feet: Vec2,
    /// In pixels a tick.
    pub velocity: Vec2,
    /// Whether it stands on something.
    pub grounded: bool,
}

/// What a body ran into in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bumps {
    pub(super) wall: bool,
    pub(super) floor: Option<IVec2>,
    pub(super) ceiling: Option<IVec2>,
}

/// A level's tiles as they stand now.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub(super) grid: &'a Grid,
    pub(super) used: Option<&'a Marks>,
    pub(super) gates_shut: bool,
}

impl<'a> Terrain<'a> {
    /// The tiles at their most solid.
    pub(crate) fn with_gates_shut(grid: &'a Grid) -> Self {
        Self { grid, used: None, gates_shut: true }
    }

    /// What fills a tile.
    pub fn cell(&self, at: IVec2) -> Cell {
        let (cell, mark) = self.grid.entry(at);
        match cell.remains() {
            Some(remains) if self.used.is_some_and(|used| used.has(mark)) => remains,
            _ if cell == Cell::Gate && !self.gates_shut => Cell::Empty,
            _ => cell,
        }
    }

    /// Whether something `size` large could stand at `feet`.
    pub fn has_room(&self, feet: Vec2, size: Vec2) -> bool {
        self.highest_in(standing(feet, size)).is_none()
    }

    /// How far below `feet` a floor lies, if within `reach`.
    pub(crate) fn drop_to_floor(&self, feet: Vec2, size: Vec2, reach: f32) -> Option<f32> {
        self.first_hit(standing(feet, size), Vec2::Y * reach).map(|(_, distance)| distance)
    }

    /// Moves a body by its velocity, across and then up or down. On the ground it hugs slopes.
    pub(super) fn travel(&self, body: &mut Body, size: Vec2) -> Bumps {
        let wall = self.walk(&mut body.feet, size, body.velocity.x);
        let rising = body.velocity.y < 0.0;
        let hugs = body.grounded && !rising;
        let mut feet = body.feet;
        let reach = if hugs { body.velocity.x.abs() + 1.0 } else { body.velocity.y };
        let tile = self.shift(&mut feet, size, reach);
        if tile.is_some() || !hugs {
            body.feet = feet;
        }
        if tile.is_some() || hugs {
            body.velocity.y = 0.0;
        }
        body.grounded = tile.is_some() && !rising;
        Bumps { wall, floor: tile.filter(|_| !rising), ceiling: tile.filter(|_| rising) }
    }

    /// Moves across, climbing slopes, and says whether a wall stopped it.
    pub(super) fn walk(&self, feet: &mut Vec2, size: Vec2, distance: f32) -> bool {
        let mut left = exact(distance);
        while left != 0.0 {
            let stride = Vec2::X * left.clamp(-STRIDE, STRIDE);
            left -= stride.x;
            let ahead = *feet + stride;
            let Some(top) = self.highest_in(standing(ahead, size)) else {
                *feet = ahead;
                continue;
            };
            if ahead.y - top <= stride.x.abs() && self.has_room(vec2(ahead.x, top), size) {
                *feet = vec2(ahead.x, top);
                continue;
            }
            if let Some((_, gap)) = self.first_hit(standing(*feet, size), stride) {
                let flush = *feet + Vec2::X * gap;
                *feet = if self.has_room(flush, size) { flush } else { *feet };
            }
            return true;
        }
        false
    }

    /// Moves up or down, and names the tile that stopped it.
    pub(super) fn shift(&self, feet: &mut Vec2, size: Vec2, distance: f32) -> Option<IVec2> {
        let distance = exact(distance);
        let hit = self.first_hit(standing(*feet, size), Vec2::Y * distance);
        feet.y += hit.map_or(distance, |(_, gap)| gap);
        hit.map(|(tile, _)| tile)
    }

    /// The first tile in the way of a motion along one axis, and the signed distance to it.
    /// Of tiles that are equally near, it is the one most squarely met.
    fn first_hit(&self, rect: Rect, motion: Vec2) -> Option<(IVec2, f32)> {
        let end = rect.moved(motion);
        let path = Rect { min: rect.min.min(end.min), max: rect.max.max(end.max) };
        let mut first: Option<((f32, f32), IVec2, Rect)> = None;
        tiles_in(path).for_each(|at| {
            let Some(solid) = self.solid_part(at, path, motion.y > 0.0) else { return };
            let Some(hit) = sweep(rect, motion, solid) else { return };
            let rank = (hit.time, (solid.centre().x - rect.centre().x).abs());
            if first.is_none_or(|(best, ..)| rank < best) {
                first = Some((rank, at, solid));
            }
        });
        let (_, at, solid) = first?;
        let gaps =
            if motion.max_element() > 0.0 { solid.min - rect.max } else { solid.max - rect.min };
        Some((at, if motion.x == 0.0 { gaps.y } else { gaps.x }))
    }

    /// The top of the highest solid that overlaps `rect`.
    fn highest_in(&self, rect: Rect) -> Option<f32> {
        let solids = tiles_in(rect).filter_map(|at| self.solid_part(at, rect, false));
        solids.filter(|solid| solid.overlaps(rect)).map(|solid| solid.min.y).reduce(f32::min)
    }

    /// A tile as a box. To `rect`, a slope is as high as its highest point between `rect`'s sides.
    fn solid_part(&self, at: IVec2, rect: Rect, falling: bool) -> Option<Rect> {
        let tile = tile_rect(at);
        let height = match self.cell(at) {
            Cell::SlopeUp => (rect.max.x - tile.min.x).clamp(0.0, TILE),
            Cell::SlopeDown => (tile.max.x - rect.min.x).clamp(0.0, TILE),
            Cell::Ledge if falling => TILE,
            cell if cell.is_solid() => TILE,
            _ => return None,
        };
        Some(Rect { min: vec2(tile.min.x, tile.max.y - height), max: tile.max })
    }
}
