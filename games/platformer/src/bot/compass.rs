//! How far the goal is from anywhere, for a bird that cannot fly through walls.

use std::collections::VecDeque;

use coinop::Direction;
use coinop::math::{IVec2, Vec2};

use crate::rules::{Cell, Level, TILE, tile_at};

/// Rows of open sky above the level, which a jump may pass through.
const SKY_ROWS: i32 = 8;

/// The steps from each tile to the goal.
pub(super) struct Compass {
    size: IVec2,
    steps: Vec<Option<u32>>,
    goal: Vec2,
}

impl Compass {
    pub(super) fn new(level: &Level) -> Self {
        let size = level.grid.size() + IVec2::Y * SKY_ROWS;
        let steps = vec![None; size.element_product() as usize];
        let mut compass = Self { size, steps, goal: level.goal };
        let is_open = |at| match level.grid.cell(at) {
            Cell::SlopeUp | Cell::SlopeDown | Cell::Brick | Cell::Gate => true,
            cell => !cell.is_solid(),
        };
        let foot = tile_at(level.goal - Vec2::Y);
        let pole = (0..(Level::POLE / TILE) as i32).map(|up| (foot - IVec2::Y * up, 0));
        let mut queue: VecDeque<_> = pole.collect();
        while let Some((at, steps)) = queue.pop_front() {
            if let Some(index) =
                compass.index(at).filter(|&it| compass.steps[it].is_none() && is_open(at))
            {
                compass.steps[index] = Some(steps);
                queue.extend(Direction::ALL.map(|way| (at + way.offset(), steps + 1)));
            }
        }
        compass
    }

    /// The pixels from `point` to the goal, or `None` if it is walled off.
    pub(super) fn distance(&self, point: Vec2) -> Option<f32> {
        let at =
            tile_at(point).clamp(IVec2::Y * -SKY_ROWS, self.size - IVec2::new(1, SKY_ROWS + 1));
        let steps = |at| self.steps[self.index(at)?];
        let here = steps(at)?;
        // Within a tile, it is less on the side that leads on.
        let leads = |way| steps(at + way).is_some_and(|next| next < here);
        let across = point.x - at.x as f32 * TILE;
        let within = match (leads(IVec2::X), leads(IVec2::NEG_X)) {
            _ if here == 0 => (point.x - self.goal.x).abs(),
            (true, _) => TILE - across,
            (_, true) => across,
            _ => TILE / 2.0,
        };
        Some(here as f32 * TILE + within)
    }

    fn index(&self, at: IVec2) -> Option<usize> {
        let at = at + IVec2::Y * SKY_ROWS;
        (at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all())
            .then(|| (at.y * self.size.x + at.x) as usize)
    }
}
