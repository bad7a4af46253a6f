//! The icons of the editor's brushes.

use coinop::editor::{Brush, BrushKind};
use coinop::math::{Rect, vec2};
use coinop::{Assets, Canvas, Colour, Result};

use super::icons::{Icon, Icons};
use super::palette::{GHOST_COLOURS, LevelColours, MOONLIGHT, NAVY};

const EARTH: Colour = Colour::hex(0x9a6a44);

pub(crate) fn add_to<const N: usize>(
    brushes: [Brush; N],
    assets: &mut Assets,
) -> Result<[Brush; N]> {
    let icons = Icons::load(assets)?;
    Ok(brushes.map(|brush| {
        let BrushKind::Tile(symbol) = brush.kind else { return brush };
        brush.draw(move |canvas, area| draw(icons, symbol, canvas, area))
    }))
}

fn draw(icons: Icons, symbol: char, canvas: &mut Canvas, area: Rect) {
    let side = area.size().x;
    let at = |x: f32, y: f32| area.min + vec2(x, y) * side;
    let colours = LevelColours::for_level(1);
    match symbol {
        '.' => _ = icons.draw(canvas, Icon::Dot, area.centre(), side),
        'O' => _ = icons.draw(canvas, Icon::Energizer, area.centre(), side * 1.2),
        'P' => _ = icons.draw(canvas, Icon::Player, area.centre(), side * 1.2),
        'F' => _ = icons.draw(canvas, Icon::Fruit(0), area.centre(), side * 1.1),
        '#' => {
            _ = canvas
                .rect(area, colours.hedge)
                .gradient(colours.hedge.mix(NAVY, 0.35))
                .rounding(side * 0.25)
        }
        'H' => {
            let walls =
                [at(0.15, 0.9), at(0.15, 0.45), at(0.5, 0.1), at(0.85, 0.45), at(0.85, 0.9)];
            canvas.polygon(walls, GHOST_COLOURS[0]).stroke(side * 0.09);
        }
        '-' => {
            canvas.line(at(0.05, 0.5), at(0.95, 0.5), side * 0.12, EARTH);
            for x in [0.2, 0.5, 0.8] {
                canvas.line(at(x, 0.2), at(x, 0.85), side * 0.14, EARTH.mix(Colour::WHITE, 0.3));
            }
        }
        'G' => {
            canvas.ellipse(area.centre(), vec2(0.5, 0.38) * side, EARTH);
            canvas.ellipse(area.centre(), vec2(0.33, 0.22) * side, Colour::BLACK);
        }
        '^' => {
            canvas.polyline([at(0.2, 0.7), at(0.5, 0.4), at(0.8, 0.7)], side * 0.11, MOONLIGHT);
            canvas.line(at(0.15, 0.22), at(0.85, 0.22), side * 0.13, GHOST_COLOURS[0]);
        }
        _ => _ = canvas.rect(area, colours.floor.mix(Colour::WHITE, 0.15)).rounding(side * 0.12),
    }
}
