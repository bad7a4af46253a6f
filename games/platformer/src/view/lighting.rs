//! Lights the cavern and the castle with the hero's lantern, crystals, torches and lava.

use coinop::math::{IVec2, Rect, Vec2};
use coinop::{Colour, Lighting2d};

use super::tiles::{FLAME_OFFSET, TORCH_PROP, TileRenderer};
use crate::rules::{TILE, Theme, TileType, tile_rect, tiles_in};

/// Creatures and effects are on this layer, which is not lit, so that they are always easy to see.
pub(super) const ACTOR_LAYER: i8 = 1;
/// It is bright enough to show every hazard where no light reaches.
const CAVERN_AMBIENT: Colour = Colour::hex(0xa4a8d0);
const LANTERN: Colour = Colour::hex(0xffc880);
const CRYSTAL: Colour = Colour::hex(0x70d8ff);
const FIRE: Colour = Colour::hex(0xff9440);
const LANTERN_RADIUS: f32 = 8.0 * TILE;
const GLOW_RADIUS: f32 = 5.0 * TILE;

/// `hero` is the position of the hero's feet.
pub(super) fn light_level(
    tiles: &TileRenderer<'_>,
    hero: Vec2,
    visible: Rect,
    lighting: &mut Lighting2d,
) {
    let theme = tiles.level.theme;
    lighting.ambient = match theme {
        Theme::Cavern => CAVERN_AMBIENT,
        Theme::Keep => Colour::WHITE,
        Theme::Meadow | Theme::Canopy => return,
    };
    lighting.is_decorative = true;
    lighting.top_layer = ACTOR_LAYER - 1;
    let area = visible.grown(GLOW_RADIUS);
    let type_at = |tile| tiles.terrain.type_at(tile);
    // In the castle, the lantern would also light up the distant mountains.
    if theme == Theme::Cavern {
        lighting.light(hero - Vec2::Y * 12.0, LANTERN_RADIUS, LANTERN).softness(6.0);
    }
    for &checkpoint in &tiles.level.checkpoints {
        lighting.light(checkpoint - Vec2::Y * TILE, GLOW_RADIUS, LANTERN).strength(0.5);
    }
    for (tile, base) in tiles.surfaces(area) {
        let flicker = 1.0 + 0.08 * (tiles.time * 11.0 + base.x).sin();
        match (theme, tiles.prop_on(tile)) {
            (Theme::Keep, Some((TORCH_PROP, _))) => {
                lighting.light(base - FLAME_OFFSET, GLOW_RADIUS, FIRE).strength(flicker);
            }
            (Theme::Cavern, Some(_)) => {
                lighting.light(base - Vec2::Y * TILE, GLOW_RADIUS, CRYSTAL).strength(0.55);
            }
            _ => {}
        }
    }
    let is_lava_surface = |&tile: &IVec2| {
        type_at(tile) == TileType::Lava && type_at(tile - IVec2::Y) != TileType::Lava
    };
    for tile in tiles_in(area).filter(|tile| tile.x % 2 == 0).filter(is_lava_surface) {
        lighting.light(tile_rect(tile).min, GLOW_RADIUS, FIRE).strength(0.35).shadows(false);
    }
    lighting.tile_occluders(tile_rect(IVec2::ZERO), area, |tile| type_at(tile).is_solid());
}
