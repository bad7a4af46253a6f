//! Paints tiles, and finds the tiles of a line and of a flood fill.

use coinop_core::{DistanceField, Grid};
use coinop_runtime::editing::{Draft, EditorDef, Palette};
use glam::IVec2;

/// Paints one tile, unless it is outside the level.
pub(super) fn paint(
    level: &mut Draft,
    palette: &Palette,
    game: EditorDef,
    tile: IVec2,
    symbol: char,
) {
    if level.tiles.contains(tile) {
        (game.paint)(level, tile, symbol);
        remove_duplicates_of(tile, level, palette);
    }
}

/// If a level may have only one of what is on `tile`, erases the others.
pub(super) fn remove_duplicates_of(tile: IVec2, level: &mut Draft, palette: &Palette) {
    let symbol = level.tiles[tile];
    if palette.tile_brush(symbol).is_some_and(|brush| brush.is_unique) {
        for other in level.tiles.tiles().filter(|&other| other != tile) {
            if level.tiles[other] == symbol {
                level.tiles[other] = palette.empty;
            }
        }
    }
}

pub(super) fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let steps = (to - from).abs().max_element();
    let at = move |step: i32| (to - from).as_vec2() * step as f32 / steps.max(1) as f32;
    (0..=steps).map(move |step| from + at(step).round().as_ivec2())
}

/// The tiles that have the symbol of `start` and are joined to it by their sides.
pub(super) fn flood(tiles: &Grid<char>, start: IVec2) -> Vec<IVec2> {
    let Some(symbol) = tiles.get(start) else { return Vec::new() };
    let field = DistanceField::new(tiles.size(), [start], |tile| tiles[tile] == symbol);
    tiles.tiles().filter(|&tile| field.distance(tile).is_some()).collect()
}
