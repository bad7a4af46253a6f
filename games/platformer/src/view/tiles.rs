//! Draws the tiles that are in sight, choosing each picture from its neighbours.

use coinop::math::{IVec2, Rect, Vec2, ivec2, vec2};
use coinop::{Anchor, Canvas, Colour, Rng, ease};

use super::art::Art;
use super::custom::CustomArt;
use super::effects::Effects;
use super::land::Land;
use crate::rules::{Cell, Level, Route, TILE, Terrain, Theme, tile_rect, tiles_in};

// Where things start in a land's sheet.
const TURF: u32 = 64;
const SLOPE_UP: u32 = 72;
const SLOPE_DOWN: u32 = 75;
const STONE: u32 = 78;
const BRICK: u32 = 79;
const LEDGE: u32 = 80;
const DECK: u32 = 84;
const PLANTS: u32 = 88;

/// Turf is drawn this far up, so that its blades stand above the ground.
const TURF_LIFT: Vec2 = vec2(0.0, 3.0);
const LAVA_GLOW: Colour = Colour::rgba(255, 110, 30, 110);
const BUMP_PIXELS: f32 = 5.0;
/// Each stretch of this many tiles has at most one large prop.
const PROP_SPACING: i32 = 6;

/// All that choosing a tile's picture needs.
pub(super) struct Tiles<'a> {
    pub(super) level: &'a Level,
    pub(super) terrain: Terrain<'a>,
    pub(super) land: &'a Land,
    pub(super) art: &'a Art,
    pub(super) custom: &'a CustomArt,
    pub(super) effects: &'a Effects,
    pub(super) time: f32,
}

impl Tiles<'_> {
    /// Draws the trees and plants, which grow wherever there is level ground with room above.
    pub(super) fn draw_greenery(&self, canvas: &mut Canvas, sight: Rect) {
        let is_bare = |at| {
            self.level.grid.cell(at) == Cell::Ground
                && self.level.grid.cell(at - IVec2::Y) == Cell::Empty
        };
        let wide =
            Rect { min: sight.min - Vec2::X * 2.0 * TILE, max: sight.max + vec2(2.0, 5.0) * TILE };
        for at in tiles_in(wide).filter(|&at| is_bare(at) && !self.custom.covers(at)) {
            let foot = tile_rect(at).min + vec2(TILE / 2.0, 1.0);
            let mut luck =
                Rng::new((at.x / PROP_SPACING) as u64 + 977 * u64::from(self.level.number));
            let (column, kind, flipped) =
                (luck.int(1..PROP_SPACING - 1), luck.below(4) % 3, luck.chance(0.5));
            if at.x % PROP_SPACING == column && is_bare(at - IVec2::X) && is_bare(at + IVec2::X) {
                let above =
                    tiles_in(Rect::new(foot.x - TILE, foot.y - 4.5 * TILE, 2.0 * TILE, 4.0 * TILE));
                let has_room = above
                    .into_iter()
                    .all(|it| matches!(self.level.grid.cell(it), Cell::Empty | Cell::Coin));
                let kind = if has_room { kind } else { kind.max(1) };
                self.land.props.draw(canvas, kind, foot).anchor(Anchor::BOTTOM).flip_x(flipped);
                if self.land.theme == Theme::Keep && kind == 1 {
                    let flicker = 15.0 + (self.time * 11.0 + foot.x).sin();
                    canvas
                        .circle(foot - Vec2::Y * 28.0, flicker, Colour::hex(0x70340c))
                        .blur(22.0)
                        .additive(true);
                }
            }
            let plant = Rng::new(at.x as u64).below(11);
            if plant < 4 {
                self.land.tiles.draw(canvas, PLANTS + plant, foot).anchor(Anchor::BOTTOM);
            }
        }
    }

    /// Draws the crystals on a cavern's roof.
    pub(super) fn draw_hangings(&self, canvas: &mut Canvas, sight: Rect) {
        let is_roof =
            |&at: &IVec2| self.level.grid.cell(at) == Cell::Ground && !self.is_earth(at + IVec2::Y);
        for at in tiles_in(sight.grown(TILE)).filter(is_roof).filter(|&at| !self.custom.covers(at))
        {
            let crystal = Rng::new(at.x as u64).below(5);
            if crystal < 2 {
                let place = tile_rect(at + IVec2::Y).centre() - Vec2::Y;
                self.land.tiles.draw(canvas, PLANTS + crystal, place).flip_y(true);
            }
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, sight: Rect) {
        let is_ours = |&at: &IVec2| {
            let cell = self.level.grid.cell(at);

            cell != Cell::Empty && (cell.changes() || !self.custom.covers(at))
        };
        let tiles = || tiles_in(sight.grown(TILE / 2.0)).filter(is_ours);
        tiles().for_each(|at| self.draw_tile(canvas, at));
        tiles().for_each(|at| self.draw_turf(canvas, at));
    }

    pub(super) fn draw_lifts(
        &self,
        canvas: &mut Canvas,
        sight: Rect,
        place: impl Fn(Route) -> Vec2,
    ) {
        for lift in
            self.level.lifts.iter().filter(|it| it.passes(sight.centre().x, sight.size().x / 2.0))
        {
            let (route, deck, pieces) =
                (lift.route, place(lift.route), (lift.width / TILE).ceil() as u32);
            // A dotted track shows where it will go.
            let dots = (route.from.distance(route.to) / 8.0).max(1.0) as u32;
            let track = (0..=dots).map(|dot| {
                route.from.lerp(route.to, dot as f32 / dots as f32).round() + Vec2::Y * 3.0
            });
            for dot in track.filter(|&dot| sight.contains(dot)) {
                canvas.rect(Rect::centred(dot, Vec2::splat(2.0)), Colour::WHITE.faded(0.3));
            }
            for piece in 0..pieces {
                let ends = u32::from(piece == 0) | u32::from(piece + 1 == pieces) << 1;
                let corner = deck + Vec2::X * (piece as f32 * TILE - lift.width / 2.0);
                self.land.tiles.draw(canvas, DECK + ends, corner).anchor(Anchor::TOP_LEFT);
            }
        }
    }

    fn draw_tile(&self, canvas: &mut Canvas, at: IVec2) {
        let (cell, bump) = (self.terrain.cell(at), self.effects.bump_at(at));
        let is_like = |way: IVec2| self.terrain.cell(at + way) == cell;
        let own = |frame| (&self.land.tiles, frame);
        let common =
            |clip, time, piece| (&self.art.things, self.art.things.frame(clip, time) + piece);
        let (sheet, frame) = match cell {
            Cell::Empty => return,
            Cell::Ground => own(16 * ((at.x & 1) | (at.y & 1) << 1) as u32 + self.open_sides(at)),
            Cell::SlopeUp => own(SLOPE_UP),
            Cell::SlopeDown => own(SLOPE_DOWN),
            Cell::Block => own(STONE),
            Cell::Brick => own(BRICK),
            Cell::Ledge => {
                own(LEDGE + u32::from(!is_like(IVec2::NEG_X)) + 2 * u32::from(!is_like(IVec2::X)))
            }
            Cell::Pipe => {
                let is_right = (1..).take_while(|&far| is_like(IVec2::NEG_X * far)).count() % 2;
                common("pipe", 0.0, is_right as u32 + 2 * u32::from(is_like(IVec2::NEG_Y)))
            }
            Cell::Spring => common("spring", 0.0, bump.is_some().into()),
            Cell::Prize | Cell::PowerPrize => common("prize", self.time, 0),
            Cell::Spent => common("spent", 0.0, 0),
            Cell::Coin => common("coin", self.time - at.x as f32 * 0.05, 0),
            Cell::Thorns => common("thorns", 0.0, 0),
            Cell::Gate => common("gate", 0.0, 0),
            Cell::Lava if is_like(IVec2::NEG_Y) => common("deep lava", 0.0, 0),
            Cell::Lava => {
                let glow = tile_rect(at).moved(Vec2::Y * -10.0);
                canvas.rect(glow, LAVA_GLOW.faded(0.0)).gradient(LAVA_GLOW);
                common("lava", self.time, 0)
            }
        };
        let lift = bump.filter(|_| cell != Cell::Spring).map_or(0.0, ease::arch) * BUMP_PIXELS;
        sheet.draw(canvas, frame, tile_rect(at).centre() - Vec2::Y * lift);
    }

    fn draw_turf(&self, canvas: &mut Canvas, at: IVec2) {
        // A slope's turf is two tiles tall.
        let frames = match self.terrain.cell(at) {
            Cell::SlopeUp => SLOPE_UP + 1..=SLOPE_UP + 2,
            Cell::SlopeDown => SLOPE_DOWN + 1..=SLOPE_DOWN + 2,
            Cell::Ground if !self.is_earth(at - IVec2::Y) => {
                let frame = TURF + 4 * (at.x & 1) as u32 + (self.open_sides(at) & 0b11);
                frame..=frame
            }
            _ => return,
        };
        for (down, frame) in (0..).zip(frames) {
            self.land.tiles.draw(
                canvas,
                frame,
                tile_rect(at + IVec2::Y * down).centre() - TURF_LIFT,
            );
        }
    }

    /// A bit each for the left, right, top and bottom.
    fn open_sides(&self, at: IVec2) -> u32 {
        let ways = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];
        (0..).zip(ways).map(|(bit, way)| u32::from(!self.is_earth(at + way)) << bit).sum()
    }

    /// Earth at the edge of the level is drawn as if it went on.
    fn is_earth(&self, at: IVec2) -> bool {
        let inside = at.clamp(IVec2::ZERO, self.level.grid.size() - ivec2(1, 1));
        matches!(self.level.grid.cell(inside), Cell::Ground | Cell::SlopeUp | Cell::SlopeDown)
    }
}
