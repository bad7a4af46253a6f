//! Divides the screen between the field and the HUD. Lengths are in HUD units.

use coinop::Screen;
use coinop::math::{Rect, Vec2};

use crate::content::FIELD;

pub(super) const TOP_BAR_HEIGHT: f32 = 62.0;
const MIN_SIDE_WIDTH: f32 = 130.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// There is room for the full panels on both sides.
    Wide,
    /// A phone on its side has room for a few figures beside the field.
    Short,
    /// The figures go in a bar over the field.
    Upright,
}

impl Shape {
    pub(super) fn of(screen: Screen) -> Self {
        let size = screen.size();
        let spare_width = size.x - size.y * FIELD.size().x / FIELD.size().y;
        match screen.is_small() {
            _ if spare_width < 2.0 * MIN_SIDE_WIDTH => Self::Upright,
            true => Self::Short,
            false => Self::Wide,
        }
    }
}

pub(super) fn field_area(screen: Screen) -> Rect {
    let size = screen.size();
    let (top, max_height) = match Shape::of(screen) {
        Shape::Wide => (0.0, Screen::MIN_SIZE.y),
        Shape::Short => (0.0, size.y),
        Shape::Upright => (TOP_BAR_HEIGHT, size.y - TOP_BAR_HEIGHT),
    };
    let scale = (size.with_y(max_height) / FIELD.size()).min_element();
    Rect::centred((size + Vec2::Y * top) / 2.0, FIELD.size() * scale)
}
