//! Divides the window among a menu, the table beside it and the title screen's logo.
//!
//! On a wide window they are side by side. On a narrow one the menu is at the bottom, in reach of a
//! thumb, and the rest is above it. Lengths are in HUD units.

use coinop_core::math::Rect;
use coinop_scene::Screen;
use glam::{Vec2, vec2};

/// The horizontal centre of the title screen's column, and of a menu on the left.
pub(super) const COLUMN_X: f32 = 236.0;
const SIDE_BY_SIDE_WIDTH: f32 = 850.0;
/// A menu on the left ends here.
const COLUMN_RIGHT: f32 = 424.0;
const MAX_LOGO_SIZE: Vec2 = vec2(400.0, 230.0);
const LOGO_ABOVE_CENTRE: f32 = 218.0;
const COLUMN_TOP_ABOVE_CENTRE: f32 = 100.0;
const PROMPTS_HEIGHT: f32 = 40.0;
/// What is above a menu on a narrow window takes at most this fraction of the height.
const MAX_TOP_FRACTION: f32 = 0.46;

pub(super) fn is_narrow(window: Screen) -> bool {
    window.size().x < SIDE_BY_SIDE_WIDTH
}

/// Whether the title screen has a line of prompts, for which a phone has no room and no use.
pub(super) fn has_title_prompts(window: Screen) -> bool {
    !window.is_touch() && !window.is_small()
}

/// The areas of the title screen's menu and of its logo.
pub(super) fn title_areas(window: Screen) -> [Rect; 2] {
    let size = window.size();
    if is_narrow(window) {
        let [menu, above] = split(window, size.y);
        let logo = MAX_LOGO_SIZE.min(vec2(size.x, above.size().y * 0.5));
        return [menu, Rect::centred(vec2(size.x / 2.0, 20.0 + logo.y / 2.0), logo)];
    }
    let column =
        |top: f32, bottom: f32| Rect { min: vec2(0.0, top), max: vec2(2.0 * COLUMN_X, bottom) };
    if window.is_small() {
        let logo = MAX_LOGO_SIZE * 0.62;
        return [
            column(0.0, size.y),
            Rect::centred(vec2(size.x - 16.0, 16.0) + logo * vec2(-0.5, 0.5), logo),
        ];
    }
    let prompts = if has_title_prompts(window) { PROMPTS_HEIGHT } else { 0.0 };
    let logo = Rect::centred(vec2(COLUMN_X, size.y / 2.0 - LOGO_ABOVE_CENTRE), MAX_LOGO_SIZE);
    [column(size.y / 2.0 - COLUMN_TOP_ABOVE_CENTRE, size.y - prompts), logo]
}

/// The areas of a menu and of a table that would like to be `table_height` tall.
pub(super) fn split(window: Screen, table_height: f32) -> [Rect; 2] {
    let size = window.size();
    if is_narrow(window) {
        let y = table_height.min(size.y * MAX_TOP_FRACTION);
        // Each window keeps a margin inside its area, and one margin between them is enough.
        [Rect { min: vec2(0.0, (y - 12.0).max(0.0)), max: size }, Rect::new(0.0, 0.0, size.x, y)]
    } else {
        let right = if window.is_small() { size.x } else { size.x - 24.0 };
        [
            Rect { min: Vec2::ZERO, max: size },
            Rect { min: vec2(COLUMN_RIGHT, 0.0), max: size.with_x(right) },
        ]
    }
}
