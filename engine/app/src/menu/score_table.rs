//! Declares the window that holds the high-score table.

use coinop_assets::Colour;
use coinop_core::math::Rect;
use coinop_scene::{Anchor, Canvas, Screen, Style, Ui};
use glam::{Vec2, vec2};

use super::placement::is_narrow;
use crate::storage::{MAX_SCORE_ROWS, ScoreEntry};

const COLUMN_WIDTH: f32 = 288.0;
const ROW_HEIGHT: f32 = 34.0;
/// The height on a small screen, where the table has two columns, with its title and margins.
pub(super) const SMALL_HEIGHT: f32 = 124.0 + 7.0 * ROW_HEIGHT;

#[derive(Clone, Debug)]
pub(crate) struct ScoreTable {
    /// The level, mode and players that it is for.
    pub(crate) caption: String,
    pub(crate) rows: Vec<ScoreEntry>,
    /// A run's id.
    pub(crate) highlighted: Option<u64>,
}

/// Assisted (rewound, slowed or modded) runs get an icon.
pub(super) fn declare(ui: &mut Ui, window: Screen, area: Rect, table: &ScoreTable) {
    ui.style.gap = 0.0;
    let style = ui.style;
    let columns = if window.is_small() { 2 } else { 1 };
    let rows = MAX_SCORE_ROWS / columns;
    let anchor = if is_narrow(window) { Anchor::TOP } else { Anchor::RIGHT };
    ui.window("High scores").anchor(anchor).within(area).width(COLUMN_WIDTH * columns as f32).show(
        |ui| {
            if !table.caption.is_empty() {
                ui.label(&table.caption).align(Anchor::TOP).height(ROW_HEIGHT);
            }
            ui.grid(columns, rows, |ui| {
                // The ranks run down each column.
                for index in (0..MAX_SCORE_ROWS).map(|cell| cell / columns + cell % columns * rows)
                {
                    let entry = table.rows.get(index).cloned();
                    let is_highlighted =
                        entry.as_ref().is_some_and(|entry| Some(entry.id) == table.highlighted);
                    ui.label("").height(ROW_HEIGHT).draw(move |hud, row, _| {
                        draw_row(hud, row, &style, index + 1, entry.as_ref(), is_highlighted);
                    });
                }
            });
            if table.rows.iter().any(|entry| entry.assisted) {
                ui.label("").height(ROW_HEIGHT).draw(move |hud, row, _| {
                    let icon = vec2(row.min.x + 24.0, row.centre().y + 4.0);
                    draw_rewind_icon(hud, icon, style.accent);
                    let label = hud.text("Rewound, slowed or tuned", icon + Vec2::X * 18.0);
                    label.anchor(Anchor::LEFT).size(18.0).colour(style.accent);
                });
            }
        },
    );
}

fn draw_row(
    hud: &mut Canvas,
    row: Rect,
    style: &Style,
    rank: usize,
    entry: Option<&ScoreEntry>,
    is_highlighted: bool,
) {
    let at_x = |x: f32| vec2(row.min.x + x, row.centre().y);
    let mut colour = style.text.faded(if entry.is_some() { 1.0 } else { 0.3 });
    if is_highlighted {
        hud.rect(row.grown(-1.0), style.accent).rounding(10.0);
        colour = style.focused_text;
    }
    hud.text(rank, at_x(34.0)).anchor(Anchor::RIGHT).size(22.0).colour(colour);
    let Some(entry) = entry else { return };
    let initials = hud.text(&entry.initials, at_x(46.0)).anchor(Anchor::LEFT);
    initials.size(25.0).bold(true).colour(colour).fit(62.0).verbatim(true);
    let score = hud.text(entry.score, at_x(row.size().x - 34.0)).anchor(Anchor::RIGHT);
    score.size(25.0).bold(true).colour(colour).fit(row.size().x - 146.0);
    if entry.assisted {
        draw_rewind_icon(hud, at_x(row.size().x - 17.0), colour);
    }
}

fn draw_rewind_icon(hud: &mut Canvas, centre: Vec2, colour: Colour) {
    for tip in [-7.0, 0.0].map(|x| centre + Vec2::X * x) {
        hud.line(tip, tip + vec2(5.0, -5.0), 2.5, colour);
        hud.line(tip, tip + vec2(5.0, 5.0), 2.5, colour);
    }
}
