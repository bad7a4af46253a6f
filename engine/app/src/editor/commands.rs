//! The commands that the editor's keys and buttons stand for.

use coinop_core::Direction;
use glam::{BVec2, IVec2};

use super::model::Tool;
use super::timeline::SNAP_SECONDS;
use super::{Editor, TypedValue};
use crate::context::Context;
use crate::menu::{MenuCommand, Page};
use crate::requests::PlatformRequest;

const ZOOM_STEP: f32 = 1.25;
/// The camera follows the cursor once it is this many tiles from the edge of the view.
const FOLLOW_TILES: f32 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Tool(Tool),
    Brush(usize),
    StepBrush(isize),
    MoveCursor(Direction, i32),
    /// Uses a tool at the cursor until the button comes up. `None` is the chosen tool.
    Use(Option<Tool>),
    Undo,
    Redo,
    SelectAll,
    Copy,
    Cut,
    Paste,
    /// Pastes the editor's own clip, and also asks for the system's clipboard.
    PasteShortcut,
    Delete,
    /// Axis 0 swaps left and right.
    Mirror(usize),
    Resize(IVec2),
    ResizeAt(BVec2),
    SetProperty(Option<usize>, &'static str, String),
    Type(TypedValue),
    Zoom(i32),
    FitCamera,
    StepTime(i32),
    SelectInTime {
        is_forwards: bool,
    },
    ToggleToolbarFocus,
    ToggleLevelInspector,
    CloseInspector,
    /// Ends a drag or a selection, or else opens the menu.
    Back,
    Menu(MenuCommand),
}

impl Command {
    /// Whether holding its button repeats it.
    pub(super) fn repeats(&self) -> bool {
        use Command::*;
        matches!(
            self,
            MoveCursor(..)
                | Undo
                | Redo
                | StepBrush(_)
                | Zoom(_)
                | StepTime(_)
                | SelectInTime { .. }
        )
    }
}

impl Editor {
    pub(super) fn execute(&mut self, command: Command, context: &mut Context) {
        let reach = self.grab_distance();
        if !matches!(command, Command::MoveCursor(..) | Command::Zoom(_) | Command::Back) {
            self.finish_input();
        }
        let model = &mut self.model;
        match command {
            Command::Tool(tool) => {
                model.tool = tool;
                model.selection.take_if(|_| !matches!(tool, Tool::Select | Tool::Pan));
                self.are_toolbars_focused = false;
                self.shows_level_inspector = false;
            }
            Command::Brush(index) if index < model.palette.brushes.len() => {
                model.choose_brush(index);
                self.are_toolbars_focused = false;
            }
            Command::Brush(_) => {}
            Command::StepBrush(step) => {
                let count = model.palette.brushes.len().max(1) as isize;
                model.choose_brush((model.brush as isize + step).rem_euclid(count) as usize);
            }
            Command::MoveCursor(direction, tiles) => {
                model.move_cursor(model.cursor + direction.offset() * tiles);
                self.pointer.is_off_level = false;
                let margin = (FOLLOW_TILES * self.camera.zoom)
                    .min(self.layout.view.size().min_element() / 3.0);
                self.camera.reveal(self.model.cursor_position(), self.layout.view.grown(-margin));
            }
            Command::Use(tool) => {
                let tool = tool.unwrap_or(model.tool);
                model.press(tool, reach);
                self.shows_level_inspector &= model.selection.is_none() && tool != Tool::Select;
            }
            Command::Undo => model.undo(false),
            Command::Redo => model.undo(true),
            Command::SelectAll => {
                model.select_area(model.reach());
                model.tool = Tool::Select;
            }
            Command::Copy => model.copy(),
            Command::Cut => {
                model.copy();
                model.delete();
            }
            Command::Paste => model.paste(),
            Command::PasteShortcut => {
                model.paste();
                context.requests.push(PlatformRequest::Paste);
            }
            Command::Delete if model.selection.is_some() => model.delete(),
            Command::Delete => {
                model.press(Tool::Erase, reach);
                model.release();
            }
            Command::Mirror(axis) => model.mirror(axis),
            Command::Resize(size) => {
                let shift = model.resize(size, self.resizes_at_start);
                self.camera.centre += shift.as_vec2() * model.palette.tile_size;
            }
            Command::ResizeAt(at_start) => self.resizes_at_start = at_start,
            Command::SetProperty(object, key, value) => {
                model.set_property(object, key, &value);
                if object.is_some() && model.palette.timeline == Some(key) {
                    model.seconds = value.parse().unwrap_or(model.seconds);
                }
            }
            Command::Type(value) => {
                self.typed_value = Some(value);
                self.menu_commands.push(MenuCommand::Open(Page::EditorText));
            }
            Command::Zoom(steps) => {
                let cursor = self.camera.to_hud(model.cursor_position());
                let view = self.layout.view;
                self.camera.zoom_at(
                    if view.contains(cursor) { cursor } else { view.centre() },
                    ZOOM_STEP.powi(steps),
                );
            }
            Command::FitCamera => self.fit_camera(),
            Command::StepTime(steps) => {
                self.set_timeline_position(self.model.seconds + steps as f32 * SNAP_SECONDS)
            }
            Command::SelectInTime { is_forwards } => model.select_neighbour_in_time(is_forwards),
            Command::ToggleToolbarFocus => self.are_toolbars_focused ^= true,
            Command::CloseInspector => {
                self.shows_level_inspector = false;
                self.model.selection = None;
                if self.model.tool == Tool::Select {
                    self.model.tool = Tool::Paint;
                }
            }
            Command::ToggleLevelInspector => {
                self.shows_level_inspector ^= true;
                model.selection = None;
            }
            Command::Back if model.is_dragging() => model.cancel_drag(),
            Command::Back if model.selection.is_some() || self.shows_level_inspector => {
                self.finish_input();
                self.model.selection = None;
                self.shows_level_inspector = false;
            }
            Command::Back => self.menu_commands.push(MenuCommand::Open(Page::Editor)),
            Command::Menu(command) => {
                self.are_toolbars_focused = false;
                self.menu_commands.push(command);
            }
        }
    }

    pub(crate) fn has_clip(&self) -> bool {
        self.model.has_clip()
    }

    /// Pastes text from the system's clipboard as tiles.
    pub(crate) fn paste_text(&mut self, text: &str, context: &mut Context) {
        self.finish_input();
        if !self.model.paste_text(text) {
            context.toasts.show("The clipboard holds neither tiles nor a link");
        }
    }
}
