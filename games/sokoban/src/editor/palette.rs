//! The brushes of each rule set, with their icons.

use coinop::editor::{Brush, Palette, Property};
use coinop::math::{IVec2, Rect, Vec2, vec2};
use coinop::{Canvas, Colour};
use coinop_sokoban_board::{Board, Rules};

use super::{AUTHOR, TIP};

const GRASS: Colour = Colour::hex(0x5fae57);
const STONE: Colour = Colour::hex(0x8d8f9c);
const PAVING: Colour = Colour::hex(0xf6e9cf);
const WOOD: Colour = Colour::hex(0xd89548);
const DARK_WOOD: Colour = Colour::hex(0x8a5222);
const RED: Colour = Colour::hex(0xf0433f);
const SEA: Colour = Colour::hex(0x2f9fe0);
const CASING: Colour = Colour::hex(0x5573cc);
const GLASS: Colour = Colour::hex(0xb5f6ff);
const FEATHERS: Colour = Colour::hex(0x0b1026);
const BEAK: Colour = Colour::hex(0xff8a2a);
/// Each mirror's name, its symbol, and the direction that its glass faces.
const MIRRORS: [(&str, char, Vec2); 4] = [
    ("Up left", '<', vec2(-1.0, -1.0)),
    ("Up right", '>', vec2(1.0, -1.0)),
    ("Down left", '[', vec2(-1.0, 1.0)),
    ("Down right", ']', vec2(1.0, 1.0)),
];

pub(super) fn palette(rules: Rules) -> Palette {
    let brushes = |[wall, floor, crate_symbol, goal, player]: [char; 5]| {
        vec![
            Brush::tile("Wall", wall).draw(draw_wall).solid(),
            Brush::tile("Floor", floor).colour(PAVING),
            Brush::tile("Crate", crate_symbol).draw(draw_crate),
            Brush::tile("Ring", goal).draw(draw_ring),
            Brush::tile("Puffin", player).draw(draw_puffin).start(),
        ]
    };
    let mut palette = match rules {
        Rules::Classic => {
            let mut palette = Palette::on_ground(' ', brushes(['#', ' ', '$', '.', '@']));
            palette.brushes.push(Brush::tile("Placed", '*').draw(draw_placed_crate));
            palette.max_size = Some(IVec2::splat(Board::MAX_SIDE as i32));
            palette
        }
        Rules::Mirror => {
            let mut palette = Palette::on_ground('.', brushes(['W', 'F', 'B', 'G', 'P']));
            palette.brushes.push(Brush::tile("Sea", '.').colour(SEA).solid());
            palette.brushes.extend(MIRRORS.map(|(name, symbol, facing)| {
                Brush::tile(name, symbol)
                    .draw(move |canvas, area| draw_mirror(canvas, area, facing))
            }));
            palette.mirrored = ["<>[]", "<[>]"];
            palette
        }
    };
    palette
        .properties
        .extend([Property::text(AUTHOR, "Author", 60), Property::text(TIP, "Tip", 100)]);
    palette
}

fn draw_wall(canvas: &mut Canvas, area: Rect) {
    let side = area.size().x;
    canvas.rect(area, STONE).rounding(side * 0.16);
    canvas.rect(Rect { max: area.max - Vec2::Y * side * 0.3, ..area }, GRASS).rounding(side * 0.16);
}

fn draw_crate(canvas: &mut Canvas, area: Rect) {
    let side = area.size().x;
    let inner = area.grown(-side * 0.16);
    canvas.rect(area, WOOD).rounding(side * 0.1);
    canvas.rect(area, DARK_WOOD).rounding(side * 0.1).stroke(side * 0.12);
    canvas.line(inner.min, inner.max, side * 0.1, DARK_WOOD);
    canvas.line(
        inner.min.with_x(inner.max.x),
        inner.max.with_x(inner.min.x),
        side * 0.1,
        DARK_WOOD,
    );
}

fn draw_ring(canvas: &mut Canvas, area: Rect) {
    let side = area.size().x;
    canvas.circle(area.centre(), side / 2.0, RED).stroke(side * 0.24);
    for direction in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let band = Rect::centred(area.centre() + direction * side * 0.38, Vec2::splat(side * 0.22));
        canvas.rect(band, Colour::WHITE);
    }
}

fn draw_placed_crate(canvas: &mut Canvas, area: Rect) {
    draw_ring(canvas, area);
    draw_crate(canvas, area.grown(-area.size().x * 0.2));
}

fn draw_puffin(canvas: &mut Canvas, area: Rect) {
    let side = area.size().x;
    let at = |x: f32, y: f32| area.min + vec2(x, y) * side;
    canvas.circle(at(0.42, 0.5), side * 0.48, FEATHERS);
    canvas.circle(at(0.5, 0.52), side * 0.32, Colour::WHITE);
    canvas.circle(at(0.52, 0.42), side * 0.07, FEATHERS);
    canvas.polygon([at(0.7, 0.32), at(1.05, 0.58), at(0.7, 0.76)], BEAK);
}

fn draw_mirror(canvas: &mut Canvas, area: Rect, facing: Vec2) {
    let corner = |direction: Vec2| area.centre() + direction * area.size() * 0.45;
    let ends = [facing.perp(), -facing.perp()].map(corner);
    canvas.polygon([ends[0], ends[1], corner(-facing)], CASING);
    canvas.line(ends[0], ends[1], area.size().x * 0.16, GLASS);
}
