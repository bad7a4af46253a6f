//! Draws the visible tiles, scenery and lifts (moving platforms), with auto-tiling.

use coinop::math::{IVec2, Rect, Vec2, ivec2, vec2};
use coinop::{Anchor, Canvas, Colour, Rng, ease};

use super::art::Art;
use super::custom_art::CustomArt;
use super::effects::Effects;
use super::theme_art::ThemeArt;
use crate::rules::TileType::*;
use crate::rules::{Level, Lift, TILE, Terrain, Theme, tile_rect, tiles_in};

// These are the first frames of each kind of tile in a theme's sheet.
const GRASS: u32 = 64;
pub(super) const SLOPE_UP: u32 = 72;
pub(super) const SLOPE_DOWN: u32 = 75;
pub(super) const STONE: u32 = 78;
pub(super) const BRICK: u32 = 79;
pub(super) const ONE_WAY: u32 = 80;
pub(super) const LIFT: u32 = 84;
const PLANTS: u32 = 88;

/// Grass is drawn this far up, so that its blades stand above the ground.
const GRASS_OFFSET: Vec2 = vec2(0.0, 3.0);
const LAVA_GLOW: Colour = Colour::rgba(255, 110, 30, 110);
const BUMP_PIXELS: f32 = 5.0;
/// Each section of this many tiles has at most one large prop, such as a tree.
const PROP_SPACING_TILES: i32 = 6;
/// The castle's prop that has a flame, and the flame's offset from its base.
pub(super) const TORCH_PROP: u32 = 1;
pub(super) const FLAME_OFFSET: Vec2 = vec2(0.0, 28.0);

pub(super) struct TileRenderer<'a> {
    pub(super) level: &'a Level,
    pub(super) terrain: Terrain<'a>,
    pub(super) theme: &'a ThemeArt,
    pub(super) art: &'a Art,
    pub(super) custom_art: &'a CustomArt,
    pub(super) effects: &'a Effects,
    pub(super) time: f32,
}

impl TileRenderer<'_> {
    /// Draws the trees and plants, which grow wherever there is level ground with room above.
    pub(super) fn draw_scenery(&self, canvas: &mut Canvas, visible: Rect) {
        // A prop that stands off the screen may still reach into view.
        let min = visible.min - Vec2::X * 2.0 * TILE;
        let area = Rect { min, max: visible.max + vec2(2.0, 5.0) * TILE };
        for (tile, base) in self.surfaces(area) {
            if let Some((prop, is_flipped)) = self.prop_on(tile) {
                self.theme.props.draw(canvas, prop, base).anchor(Anchor::BOTTOM).flip_x(is_flipped);
                if self.level.theme == Theme::Keep && prop == TORCH_PROP {
                    let radius = 15.0 + (self.time * 11.0 + base.x).sin();
                    canvas
                        .circle(base - FLAME_OFFSET, radius, Colour::hex(0x70340c))
                        .blur(22.0)
                        .additive(true);
                }
            }
            let plant = Rng::new(tile.x as u64).below(11);
            if plant < 4 {
                self.theme.tiles.draw(canvas, PLANTS + plant, base).anchor(Anchor::BOTTOM);
            }
        }
    }

    /// Each tile of level ground that has the built-in art, and the point on it where things stand.
    pub(super) fn surfaces(&self, area: Rect) -> impl Iterator<Item = (IVec2, Vec2)> {
        let tiles =
            tiles_in(area).filter(|&tile| self.is_surface(tile) && !self.custom_art.covers(tile));
        tiles.map(|tile| (tile, base_of(tile)))
    }

    /// The frame of the prop that stands on a surface, if any does, and whether it is flipped.
    pub(super) fn prop_on(&self, tile: IVec2) -> Option<(u32, bool)> {
        let section = tile.x / PROP_SPACING_TILES;
        let mut rng = Rng::new(section as u64 + 977 * u64::from(self.level.number));
        let has_prop = tile.x % PROP_SPACING_TILES == rng.int(1..PROP_SPACING_TILES - 1);
        (has_prop && self.is_surface(tile - IVec2::X) && self.is_surface(tile + IVec2::X)).then(
            || {
                let base = base_of(tile);
                let above = Rect::new(base.x - TILE, base.y - 4.5 * TILE, 2.0 * TILE, 4.0 * TILE);
                let has_room = tiles_in(above)
                    .all(|tile| matches!(self.level.grid.type_at(tile), Empty | Coin));
                // Prop 0 is the tall prop, which needs room above it.
                ((rng.below(4) % 3).max(if has_room { 0 } else { 1 }), rng.chance(0.5))
            },
        )
    }

    pub(super) fn draw_roof_crystals(&self, canvas: &mut Canvas, visible: Rect) {
        let type_at = |tile| self.level.grid.type_at(tile);
        let is_roof = |&tile: &_| type_at(tile) == Ground && !self.is_ground(tile + IVec2::Y);
        for tile in tiles_in(visible.grown(TILE)).filter(is_roof) {
            let crystal = Rng::new(tile.x as u64).below(5);
            if crystal < 2 && !self.custom_art.covers(tile) {
                let position = tile_rect(tile + IVec2::Y).centre() - Vec2::Y;
                self.theme.tiles.draw(canvas, PLANTS + crystal, position).flip_y(true);
            }
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, visible: Rect) {
        let needs_drawing = |&tile: &IVec2| {
            let tile_type = self.level.grid.type_at(tile);
            tile_type != Empty && (tile_type.is_dynamic() || !self.custom_art.covers(tile))
        };
        let tiles = || tiles_in(visible.grown(TILE / 2.0)).filter(needs_drawing);
        for tile in tiles() {
            self.draw_tile(canvas, tile);
        }
        for tile in tiles() {
            self.draw_grass(canvas, tile);
        }
    }

    /// Draws the lifts `blend` of the way from the previous tick to `tick`.
    pub(super) fn draw_lifts(&self, canvas: &mut Canvas, visible: Rect, tick: u32, blend: f32) {
        let is_near = |lift: &&Lift| lift.passes_near_x(visible.centre().x, visible.size().x / 2.0);
        for lift in self.level.lifts.iter().filter(is_near) {
            let route = lift.route;
            let top = route.at(tick.saturating_sub(1)).lerp(route.at(tick), blend);
            // A dotted track shows the lift's route.
            let dots = (route.from.distance(route.to) / 8.0).max(1.0) as u32;
            let track = (0..=dots).map(|dot| route.from.lerp(route.to, dot as f32 / dots as f32));
            let track = track.map(|dot| dot.round() + Vec2::Y * 3.0);
            for dot in track.filter(|&dot| visible.contains(dot)) {
                canvas.rect(Rect::centred(dot, Vec2::splat(2.0)), Colour::WHITE.faded(0.3));
            }
            let tile_count = (lift.width / TILE).ceil() as u32;
            for index in 0..tile_count {
                // The sheet has a frame for each combination of a left end and a right end.
                let ends = u32::from(index == 0) | u32::from(index + 1 == tile_count) << 1;
                let corner = top + Vec2::X * (index as f32 * TILE - lift.width / 2.0);
                self.theme.tiles.draw(canvas, LIFT + ends, corner).anchor(Anchor::TOP_LEFT);
            }
        }
    }

    fn draw_tile(&self, canvas: &mut Canvas, tile: IVec2) {
        let tile_type = self.terrain.type_at(tile);
        let bump = self.effects.bump_progress(tile);
        let is_same = |side: IVec2| self.terrain.type_at(tile + side) == tile_type;
        let variant = ((tile.x & 1) | (tile.y & 1) << 1) as u32;
        let ends_at = |side| u32::from(!is_same(side));
        let themed = |frame| (&self.theme.tiles, frame);
        let objects = &self.art.objects;
        let object = |clip, time, offset| (objects, objects.frame(clip, time) + offset);
        let (sheet, frame) = match tile_type {
            Empty => return,
            // Ground has four variants in a 2 x 2 pattern, each with 16 combinations of open sides.
            Ground => themed(16 * variant + self.open_sides(tile)),
            SlopeUp => themed(SLOPE_UP),
            SlopeDown => themed(SLOPE_DOWN),
            Stone => themed(STONE),
            Brick => themed(BRICK),
            OneWay => themed(ONE_WAY + ends_at(IVec2::NEG_X) + 2 * ends_at(IVec2::X)),
            Pipe => {
                let is_right = (1..).take_while(|&steps| is_same(IVec2::NEG_X * steps)).count() % 2;
                object("pipe", 0.0, is_right as u32 + 2 * u32::from(is_same(IVec2::NEG_Y)))
            }
            Spring => object("spring", 0.0, bump.is_some().into()),
            CoinBlock | PowerUpBlock => object("item block", self.time, 0),
            UsedBlock => object("used block", 0.0, 0),
            Coin => object("coin", self.time - tile.x as f32 * 0.05, 0),
            Thorns => object("thorns", 0.0, 0),
            Gate => object("gate", 0.0, 0),
            Lava if is_same(IVec2::NEG_Y) => object("deep lava", 0.0, 0),
            Lava => {
                let glow = tile_rect(tile).moved(Vec2::Y * -10.0);
                canvas.rect(glow, LAVA_GLOW.faded(0.0)).gradient(LAVA_GLOW);
                object("lava", self.time, 0)
            }
        };
        let raise = bump.filter(|_| tile_type != Spring).map_or(0.0, ease::arch) * BUMP_PIXELS;
        sheet.draw(canvas, frame, tile_rect(tile).centre() - Vec2::Y * raise);
    }

    fn draw_grass(&self, canvas: &mut Canvas, tile: IVec2) {
        // A slope's grass is two tiles tall.
        let frames = match self.terrain.type_at(tile) {
            SlopeUp => SLOPE_UP + 1..=SLOPE_UP + 2,
            SlopeDown => SLOPE_DOWN + 1..=SLOPE_DOWN + 2,
            Ground if !self.is_ground(tile - IVec2::Y) => {
                let frame = GRASS + 4 * (tile.x & 1) as u32 + (self.open_sides(tile) & 0b11);
                frame..=frame
            }
            _ => return,
        };
        for (down, frame) in (0..).zip(frames) {
            let centre = tile_rect(tile + IVec2::Y * down).centre() - GRASS_OFFSET;
            self.theme.tiles.draw(canvas, frame, centre);
        }
    }

    /// A mask of the sides that touch no ground. From the lowest bit: left, right, top and bottom.
    fn open_sides(&self, tile: IVec2) -> u32 {
        let sides = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];
        (0..).zip(sides).map(|(bit, side)| u32::from(!self.is_ground(tile + side)) << bit).sum()
    }

    fn is_surface(&self, tile: IVec2) -> bool {
        self.level.grid.type_at(tile) == Ground && self.level.grid.type_at(tile - IVec2::Y) == Empty
    }

    /// Whether a tile is ground or a slope. The tiles at the edge of the level repeat outwards.
    fn is_ground(&self, tile: IVec2) -> bool {
        let inside = tile.clamp(IVec2::ZERO, self.level.grid.size() - ivec2(1, 1));
        matches!(self.level.grid.type_at(inside), Ground | SlopeUp | SlopeDown)
    }
}

fn base_of(tile: IVec2) -> Vec2 {
    tile_rect(tile).min + vec2(TILE / 2.0, 1.0)
}
