//! The line drawings on the toolbar's buttons.

use coinop_assets::Colour;
use coinop_core::math::Rect;
use coinop_scene::Canvas;
use glam::Vec2;

use super::model::Tool;

/// Lines through points on a grid of 20 x 20.
pub(super) type LineIcon = &'static [&'static [[u8; 2]]];

pub(super) const UNDO: LineIcon = &[
    &[[7, 2], [2, 7], [7, 12]],
    &[[2, 7], [13, 7], [17, 9], [18, 12], [17, 16], [13, 18], [8, 18]],
];
pub(super) const REDO: LineIcon = &[
    &[[13, 2], [18, 7], [13, 12]],
    &[[18, 7], [7, 7], [3, 9], [2, 12], [3, 16], [7, 18], [12, 18]],
];
pub(super) const LEVEL: LineIcon =
    &[&[[2, 5], [18, 5]], &[[2, 15], [18, 15]], &[[7, 2], [7, 8]], &[[13, 12], [13, 18]]];
pub(super) const PLAY: LineIcon = &[&[[5, 2], [18, 10], [5, 18], [5, 2]]];
pub(super) const PLAY_HERE: LineIcon =
    &[&[[10, 4], [19, 10], [10, 16], [10, 4]], &[[6, 2], [1, 2], [1, 18], [6, 18]]];
pub(super) const MENU: LineIcon = &[&[[2, 4], [18, 4]], &[[2, 10], [18, 10]], &[[2, 16], [18, 16]]];
pub(super) const TICK: LineIcon = &[&[[3, 11], [8, 16], [17, 5]]];
pub(super) const CROSS: LineIcon = &[&[[4, 4], [16, 16]], &[[16, 4], [4, 16]]];
pub(super) const PLUS: LineIcon = &[&[[10, 3], [10, 17]], &[[3, 10], [17, 10]]];
pub(super) const QUESTION: LineIcon =
    &[&[[5, 6], [7, 3], [12, 2], [15, 6], [13, 9], [10, 11], [10, 13]], &[[10, 18], [10, 19]]];

pub(super) fn of_tool(tool: Tool) -> LineIcon {
    match tool {
        Tool::Paint => {
            &[&[[2, 18], [3, 13], [14, 2], [18, 6], [7, 17], [2, 18]], &[[11, 5], [15, 9]]]
        }
        Tool::Erase => {
            &[&[[18, 18], [6, 18], [1, 13], [12, 2], [19, 9], [10, 18]], &[[6, 8], [13, 15]]]
        }
        Tool::Line => &[&[[3, 17], [17, 3]]],
        Tool::Rectangle => &[&[[2, 4], [18, 4], [18, 16], [2, 16], [2, 4]]],
        Tool::Fill => &[
            &[[5, 1], [15, 11], [8, 18], [1, 11], [8, 4]],
            &[[1, 11], [15, 11]],
            &[[18, 15], [18, 18]],
        ],
        Tool::Pick => &[
            &[[12, 5], [3, 14], [2, 18], [6, 17], [15, 8]],
            &[[10, 3], [17, 10]],
            &[[14, 6], [18, 2]],
        ],
        Tool::Select => &[
            &[[2, 7], [2, 2], [7, 2]],
            &[[13, 2], [18, 2], [18, 7]],
            &[[18, 13], [18, 18], [13, 18]],
            &[[7, 18], [2, 18], [2, 13]],
        ],
        Tool::Pan => &[
            &[[10, 1], [10, 19]],
            &[[1, 10], [19, 10]],
            &[[7, 4], [10, 1], [13, 4]],
            &[[7, 16], [10, 19], [13, 16]],
            &[[4, 7], [1, 10], [4, 13]],
            &[[16, 7], [19, 10], [16, 13]],
        ],
    }
}

pub(super) fn draw(icon: LineIcon, canvas: &mut Canvas, area: Rect, colour: Colour) {
    let position =
        |point: [u8; 2]| area.min + Vec2::from(point.map(f32::from)) / 20.0 * area.size();
    for ends in icon.iter().flat_map(|line| line.windows(2)) {
        canvas.line(position(ends[0]), position(ends[1]), (area.size().y / 10.0).max(2.0), colour);
    }
}
