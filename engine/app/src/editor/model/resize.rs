//! Changes the number of a level's columns and rows.

use coinop_core::Grid;
use coinop_runtime::editing::Draft;
use glam::{BVec2, IVec2};

use super::Model;

impl Model {
    /// Adds or removes columns at the right and rows at the bottom, or at the opposite side where
    /// `at_start` is set. Returns how far the level's contents have moved.
    pub(crate) fn resize(&mut self, size: IVec2, at_start: BVec2) -> IVec2 {
        let old_bounds = self.bounds();
        let size = size.min(self.palette.max_size.unwrap_or(old_bounds.size())).max(IVec2::ONE);
        if (size.x as usize).saturating_mul(size.y as usize) > Draft::MAX_TILES {
            return IVec2::ZERO;
        }
        self.cancel_drag();
        self.selection = None;
        let shift = IVec2::select(at_start, size - old_bounds.size(), IVec2::ZERO);
        let palette = &self.palette;
        let level = self.history.level_mut();
        let is_solid =
            |&symbol: &char| palette.tile_brush(symbol).is_some_and(|brush| brush.is_solid);
        level.tiles = Grid::from_fn(size, |tile| {
            let edge = || Some(level.tiles[old_bounds.clamp(tile - shift)]).filter(is_solid);
            level.tiles.get(tile - shift).or_else(edge).unwrap_or(palette.empty)
        });
        level.objects.retain_mut(|object| {
            let tile = old_bounds.clamp(palette.tile_at(object.points[0]));
            for point in &mut object.points {
                *point += shift.as_vec2() * palette.tile_size;
            }
            level.tiles.contains(tile + shift)
        });
        self.history.commit();
        self.cursor = self.reach().clamp(self.cursor + shift);
        shift
    }
}
