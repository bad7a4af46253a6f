//! Maps keys and a pad's buttons to the editor's commands, and lists them for the player.

use coinop_scene::Button;
use coinop_scene::backend::Navigation;

use super::model::Tool;
use super::{Command, Editor};
use crate::context::Context;
use crate::input::DeviceButton;
use crate::menu::{MenuCommand, Page};

/// With Shift, an arrow moves the cursor this many tiles.
const FAST_CURSOR_TILES: i32 = 5;

/// Each tool with its name and its key.
pub(super) const TOOLS: [(Tool, &str, &str); 8] = [
    (Tool::Paint, "Paint", "B"),
    (Tool::Erase, "Erase", "E"),
    (Tool::Line, "Line", "L"),
    (Tool::Rectangle, "Rectangle", "R"),
    (Tool::Fill, "Fill", "F"),
    (Tool::Pick, "Pick", "I"),
    (Tool::Select, "Select", "S"),
    (Tool::Pan, "Pan", "H"),
];

pub(crate) const KEY_HELP: &[(&str, &str)] = &[
    ("Use the tool", "Click · Space"),
    ("Erase", "Right click · Delete"),
    ("Move the cursor", "← ↑ → ↓ · Shift"),
    ("Play from the cursor, and return", "Enter"),
    ("Play from the start", "Shift+Enter"),
    ("Choose a tool", "B E L R F I S H"),
    ("Choose a brush", "1 … 9 · [ ]"),
    ("Undo · Redo", "Ctrl+Z · Ctrl+Y"),
    ("Copy · Cut · Paste", "Ctrl+C · Ctrl+X · Ctrl+V"),
    ("Select all", "Ctrl+A"),
    ("Mirror · Flip", "M · Shift+M"),
    ("Zoom · Show it all", "Wheel · + - · 0"),
    ("Pan", "Middle click"),
    ("Move along the timeline", ", . · Page Up · Page Down"),
    ("Go to the buttons, and return", "Tab"),
    ("Save the file", "Ctrl+S"),
];
pub(crate) const PAD_HELP: &[(&str, &str)] = &[
    ("Use the tool", "A"),
    ("Erase", "B"),
    ("Undo", "X"),
    ("Go to the buttons, and return", "Y"),
    ("Play from the cursor, and return", "Back"),
    ("Choose a brush", "LB · RB"),
    ("Zoom, or move along the timeline", "LT · RT"),
    ("Pick", "LS"),
    ("Show it all", "RS"),
    ("Pan", "Right stick"),
];
pub(crate) const TOUCH_HELP: &[(&str, &str)] = &[
    ("Use the tool", "One finger"),
    ("Pan · Zoom", "Two fingers"),
    ("Return from playing", "The pause button"),
];

impl Editor {
    /// Handles a press that the widgets have not used. Returns whether it repeats while it is held.
    pub(crate) fn press(&mut self, press: DeviceButton, context: &mut Context) -> bool {
        if !press.button.is_key() && !press.button.is_pad() {
            self.press_mouse(press, context);
            return false;
        }
        let Some(command) = self.command_for(press.button, context) else { return false };
        let repeats = command.repeats();
        let is_held = matches!(command, Command::Use(_));
        self.execute(command, context);
        if is_held {
            self.hold_tool(press);
        }
        self.run_widgets(context, 0.0);
        repeats
    }

    pub(crate) fn repeat(&mut self, press: DeviceButton, context: &mut Context) {
        if let Some(command) = self.command_for(press.button, context).filter(Command::repeats) {
            self.execute(command, context);
        }
    }

    fn command_for(&self, button: Button, context: &Context) -> Option<Command> {
        use Button::*;
        let controls = &context.controls;
        let shift = controls.holds_modifier([ShiftLeft, ShiftRight], true);
        // Letters go by what is printed on the key, as they do in other editors.
        let label = if button.is_key() { controls.bindings.label(button) } else { "" };
        let has_timeline = self.model.palette.timeline.is_some();
        if controls.holds_ctrl_or_command(true) {
            return Some(match label {
                "Z" if !shift => Command::Undo,
                "Z" | "Y" => Command::Redo,
                "A" => Command::SelectAll,
                "C" => Command::Copy,
                "X" => Command::Cut,
                "V" => Command::PasteShortcut,
                "S" => Command::Menu(MenuCommand::SaveLevelFile),
                _ => return None,
            });
        }
        if let Some(&(tool, ..)) = TOOLS.iter().find(|&&(_, _, key)| key == label) {
            return Some(Command::Tool(tool));
        }
        Some(match button {
            _ if label == "M" => Command::Mirror(shift.into()),
            Tab | PadNorth => Command::ToggleToolbarFocus,
            Space | PadSouth => Command::Use(None),
            PadEast if self.model.selection.is_none() && !self.shows_level_inspector => {
                Command::Use(Some(Tool::Erase))
            }
            PadLeftThumb => Command::Use(Some(Tool::Pick)),
            Escape | PadEast => Command::Back,
            PadStart => Command::Menu(MenuCommand::Open(Page::Editor)),
            F1 => Command::Menu(MenuCommand::Open(Page::EditorHelp)),
            Enter | PadSelect => Command::Menu(MenuCommand::Playtest { is_from_cursor: !shift }),
            Delete | Backspace => Command::Delete,
            PadWest => Command::Undo,
            BracketLeft | PadLeftBumper => Command::StepBrush(-1),
            BracketRight | PadRightBumper => Command::StepBrush(1),
            Comma | PadLeftTrigger if has_timeline => Command::StepTime(-1),
            Period | PadRightTrigger if has_timeline => Command::StepTime(1),
            PageUp | PageDown if has_timeline => {
                Command::SelectInTime { is_forwards: button == PageDown }
            }
            Minus | PadLeftTrigger => Command::Zoom(-1),
            Equal | PadRightTrigger => Command::Zoom(1),
            Digit0 | PadRightThumb => Command::FitCamera,
            _ if (Digit1..=Digit9).contains(&button) => {
                Command::Brush(button as usize - Digit1 as usize)
            }
            W | A | S | D => return None,
            _ => match Navigation::of(button)? {
                Navigation::Move(direction) => {
                    Command::MoveCursor(direction, if shift { FAST_CURSOR_TILES } else { 1 })
                }
                _ => return None,
            },
        })
    }
}
