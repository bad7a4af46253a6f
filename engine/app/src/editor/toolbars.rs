//! Declares the toolbar and the palette.

use coinop_assets::Colour;
use coinop_core::math::Rect;
use coinop_scene::{Anchor, Canvas, Style, Ui, Widget, Window};
use glam::{Vec2, vec2};

use super::icons::{self, LineIcon};
use super::input::TOOLS;
use super::layout::{ButtonGrid, GAP, Layout};
use super::{Command, Editor};
use crate::menu::{MenuCommand, Page};

const CAPTION_SIZE: f32 = 15.0;

pub(super) fn declare(editor: &Editor, ui: &mut Ui, commands: &mut Vec<Command>) {
    let Editor { model, layout, .. } = editor;
    ui.style.gap = GAP;
    show_grid(editor, ui, layout.toolbar, |ui| {
        let mut button = |name, icon: LineIcon, is_chosen, is_enabled, command| {
            let paint = move |canvas: &mut Canvas, area, ink| icons::draw(icon, canvas, area, ink);
            let is_entry_point = is_chosen && !editor.ui_had_focus;
            let widget = icon_button(ui, layout, name, is_chosen, 0.4, paint).enabled(is_enabled);
            commands.extend(widget.focus_if(is_entry_point).clicked().then_some(command));
        };
        for (tool, name, _) in TOOLS {
            button(name, icons::of_tool(tool), model.tool == tool, true, Command::Tool(tool));
        }
        let play = |is_from_cursor| Command::Menu(MenuCommand::Playtest { is_from_cursor });
        button("Undo", icons::UNDO, false, model.history.can_undo(), Command::Undo);
        button("Redo", icons::REDO, false, model.history.can_redo(), Command::Redo);
        button(
            "Level",
            icons::LEVEL,
            editor.shows_level_inspector,
            true,
            Command::ToggleLevelInspector,
        );
        button("Play", icons::PLAY, false, true, play(false));
        button("From here", icons::PLAY_HERE, false, true, play(true));
        button("Menu", icons::MENU, false, true, Command::Menu(MenuCommand::Open(Page::Editor)));
        if editor.are_toolbars_focused && ui.back_pressed() {
            commands.push(Command::ToggleToolbarFocus);
        }
    });
    if layout.is_upright && editor.has_inspector() {
        return;
    }
    show_grid(editor, ui, layout.palette, |ui| {
        for (index, brush) in model.palette.brushes.iter().enumerate() {
            let icon = brush.icon.clone();
            let paint = move |canvas: &mut Canvas, area, _| icon(canvas, area);
            let widget = icon_button(ui, layout, brush.name, index == model.brush, 0.56, paint);
            commands.extend(widget.clicked().then_some(Command::Brush(index)));
        }
    });
}

/// Leaves the keys and the pad to the cursor, unless the player has moved them to the toolbars.
pub(super) fn with_focus<'a>(editor: &Editor, window: Window<'a>) -> Window<'a> {
    if editor.are_toolbars_focused { window } else { window.pointer_only() }
}

#[track_caller]
fn show_grid(editor: &Editor, ui: &mut Ui, grid: ButtonGrid, contents: impl FnOnce(&mut Ui)) {
    let window = ui
        .window("")
        .frameless()
        .anchor(Anchor::TOP_LEFT)
        .at(grid.area.min)
        .width(grid.area.size().x);
    with_focus(editor, window).show(|ui| ui.grid(grid.columns, grid.rows, contents));
}

/// A button with a picture over a caption. The picture takes this `fraction` of its height.
#[track_caller]
fn icon_button<'a>(
    ui: &'a mut Ui,
    layout: &Layout,
    caption: &'static str,
    is_chosen: bool,
    fraction: f32,
    paint: impl Fn(&mut Canvas, Rect, Colour) + 'static,
) -> Widget<'a> {
    let Style { accent, text, focused_text, .. } = ui.style;
    ui.button("").height(layout.button_height).draw(move |canvas, area, is_lit| {
        let ink = if is_lit {
            focused_text
        } else if is_chosen {
            accent
        } else {
            text
        };
        if is_chosen {
            canvas
                .rect(area, if is_lit { focused_text } else { accent })
                .rounding(13.0)
                .stroke(3.0);
        }
        let side = Vec2::splat(area.size().y * fraction);
        paint(canvas, Rect::centred(area.centre() - Vec2::Y * CAPTION_SIZE * 0.52, side), ink);
        let position = vec2(area.centre().x, area.max.y - CAPTION_SIZE * 0.75);
        canvas
            .text(caption, position)
            .size(CAPTION_SIZE)
            .colour(ink)
            .bold(is_chosen)
            .fit(area.size().x - 8.0);
    })
}
