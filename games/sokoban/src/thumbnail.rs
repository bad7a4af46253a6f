//! A small flat picture of a board, for the level browser.

use coinop::math::{IVec2, Vec2, uvec2};
use coinop::{Colour, Image};
use coinop_sokoban_board::{Board, Square};

/// The longer side, in pixels, unless the board has more cells than that.
const SIDE: i32 = 160;
const MOST_PIXELS_PER_CELL: i32 = 20;

pub(crate) fn thumbnail(board: &Board) -> Image {
    let land = || board.cells().filter(|&cell| board.square(cell) != Square::EMPTY);
    let corner = land().fold(board.size(), IVec2::min);
    let size = land().fold(corner, IVec2::max) - corner + 1;
    let detail = (SIDE / size.max_element()).clamp(1, MOST_PIXELS_PER_CELL);
    let mut crates = vec![None; board.size().element_product() as usize];
    for (index, &cell) in board.start().crates.iter().enumerate() {
        crates[board.index(cell)] = Some(board.mirror(index as u16));
    }
    Image::from_fn((size * detail).as_uvec2(), |x, y| {
        let pixel = uvec2(x, y).as_ivec2();
        let cell = corner + pixel / detail;
        let from_centre = ((pixel % detail).as_vec2() + 0.5) / detail as f32 - 0.5;
        let (radius, is_inset) = (from_centre.length(), from_centre.abs().max_element() < 0.4);
        let faces = |sides: [coinop::Direction; 2]| -> Vec2 {
            (sides[0].offset() + sides[1].offset()).as_vec2()
        };
        Colour::hex(match (board.square(cell), crates[board.index(cell)]) {
            (Square::Outside { .. }, _) => return Colour::WHITE.faded(0.0),
            (Square::Wall, _) => 0x5fae57,
            _ if cell == board.start().player && radius < 0.42 => {
                if radius < 0.2 {
                    0xffffff
                } else {
                    0x16234a
                }
            }
            (_, Some(Some(mirror))) if is_inset && from_centre.dot(faces(mirror.0)) < 0.1 => {
                0x2f6fe0
            }
            (Square::Floor, Some(None)) if is_inset => 0xb9722f,
            (Square::Goal, _) if (0.15..0.33).contains(&radius) => 0xf0433f,
            (Square::Goal, Some(None)) if is_inset => 0xffd23f,
            _ if cell.element_sum() % 2 == 0 => 0xf6e9cf,
            _ => 0xecdcbc,
        })
    })
}
