//! Divides the screen among the toolbar, the palette, the status line, the timeline and the level.

use coinop_core::math::Rect;
use coinop_scene::Screen;
use glam::{Vec2, vec2};

/// The widgets keep this far from the edge of the screen.
pub(super) const MARGIN: f32 = 16.0;
pub(super) const TOOLBAR_BUTTONS: usize = 14;
const BUTTON_SIZE: Vec2 = vec2(70.0, 54.0);
const MIN_BUTTON_WIDTH: f32 = 60.0;
pub(super) const GAP: f32 = 6.0;
const STATUS_HEIGHT: f32 = 58.0;
const TIMELINE_HEIGHT: f32 = 66.0;
const INSPECTOR_WIDTH: f32 = 280.0;
/// On an upright screen the status line's hint wraps onto a second line.
const UPRIGHT_STATUS_HEIGHT: f32 = 78.0;
/// A narrower screen has the palette at the bottom.
const MIN_WIDE_WIDTH: f32 = 700.0;
const UPRIGHT_PALETTE_ROWS: usize = 2;

/// A grid of buttons.
#[derive(Clone, Copy, Default)]
pub(super) struct ButtonGrid {
    pub(super) area: Rect,
    pub(super) columns: usize,
    pub(super) rows: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    /// On an upright screen the palette is at the bottom, and the inspector takes its place.
    pub(super) is_upright: bool,
    pub(super) button_height: f32,
    pub(super) toolbar: ButtonGrid,
    pub(super) palette: ButtonGrid,
    pub(super) inspector_width: f32,
    pub(super) status: Rect,
    /// It has no height in a game with no timeline.
    pub(super) timeline: Rect,
    /// The part of the screen that is left for the level.
    pub(super) view: Rect,
}

impl Layout {
    pub(super) fn new(screen: Screen, brush_count: usize, has_timeline: bool) -> Self {
        let size = screen.size();
        let is_upright = screen.aspect() < 0.8 || size.x < MIN_WIDE_WIDTH;
        let step = BUTTON_SIZE.max(Vec2::splat(screen.min_target_size())) + GAP;
        let full_width = size.x - 2.0 * MARGIN;
        let grid = |corner: Vec2, width: f32, columns: usize, rows: usize| {
            let area = Rect::new(corner.x, corner.y, width, step.y * rows as f32 - GAP);
            ButtonGrid { area, columns, rows }
        };

        let fitting =
            ((full_width + GAP) / (screen.min_target_size().max(MIN_BUTTON_WIDTH) + GAP)) as usize;
        let rows = TOOLBAR_BUTTONS.div_ceil(fitting.max(1));
        let width = full_width.min(step.x * 1.25 * TOOLBAR_BUTTONS as f32);
        let toolbar =
            grid(vec2((size.x - width) / 2.0, MARGIN), width, TOOLBAR_BUTTONS.div_ceil(rows), rows);
        let mut view = Rect { min: vec2(0.0, toolbar.area.max.y + MARGIN * 0.75), max: size };

        let palette = if is_upright {
            let top = size.y - MARGIN - step.y * UPRIGHT_PALETTE_ROWS as f32 + GAP;
            view.max.y = top - MARGIN;
            grid(vec2(MARGIN, top), full_width, toolbar.columns, UPRIGHT_PALETTE_ROWS)
        } else {
            let top = view.min.y + GAP;
            let rows = (((size.y - MARGIN - top + GAP) / step.y) as usize).max(1);
            let columns = brush_count.div_ceil(rows).clamp(1, 3);
            let palette = grid(vec2(MARGIN, top), step.x * columns as f32 - GAP, columns, rows);
            view.min.x = palette.area.max.x + MARGIN;
            palette
        };
        let mut take_bottom = |height: f32| {
            view.max.y -= height;
            Rect::new(view.min.x, view.max.y, view.size().x, height)
        };
        let status = take_bottom(if is_upright { UPRIGHT_STATUS_HEIGHT } else { STATUS_HEIGHT });
        let timeline = take_bottom(if has_timeline {
            TIMELINE_HEIGHT.max(screen.min_target_size())
        } else {
            0.0
        });
        Self {
            is_upright,
            button_height: step.y - GAP,
            toolbar,
            palette,
            inspector_width: if is_upright {
                full_width
            } else {
                INSPECTOR_WIDTH.max(5.5 * screen.min_target_size())
            },
            status,
            timeline,
            view,
        }
    }
}
