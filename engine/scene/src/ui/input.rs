//! Works the widgets with keys and a pad, and passes on the other input events.

use coinop_core::Direction;
use glam::Vec2;

use super::editor::Edit;
use super::state::{Ui, UiSound, WidgetAction};
use super::tree::Kind;
use crate::Button;

/// A key crosses a slider in at most this many steps.
const MAX_SLIDER_STEPS: i64 = 100;

/// An input for the widgets. Positions are in HUD units.
#[derive(Clone, Debug, PartialEq)]
pub enum UiEvent {
    /// A key, a pad's button or the right mouse button went down, or is repeating.
    Button(Button),
    /// The pointer moved, or left the window.
    Pointer(Option<Vec2>),
    /// The left mouse button went down.
    MouseDown,
    /// A finger landed where the pointer is.
    TouchDown,
    /// The left mouse button came up, or the finger lifted.
    PointerUp,
    /// The wheel turned this many notches away from the player.
    Wheel(f32),
    /// Text was typed or pasted.
    Text(String),
    /// An input method is composing this text, or has stopped if it is empty.
    Preedit(String),
    /// Ctrl+A was pressed.
    SelectAll,
}

/// What a button does in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Navigation {
    /// It moves the focus, or changes a value.
    Move(Direction),
    /// It activates the focused widget.
    Confirm,
    /// It closes the window.
    Back,
}

impl Navigation {
    /// The meaning of a button, if it has one.
    pub fn of(button: Button) -> Option<Self> {
        use Button::*;
        Some(match button {
            Up | W | Numpad8 | PadUp | PadStickUp => Self::Move(Direction::Up),
            Left | A | Numpad4 | PadLeft | PadStickLeft => Self::Move(Direction::Left),
            Down | S | Numpad2 | PadDown | PadStickDown => Self::Move(Direction::Down),
            Right | D | Numpad6 | PadRight | PadStickRight => Self::Move(Direction::Right),
            Enter | Space | PadSouth => Self::Confirm,
            Escape | MouseRight | PadEast => Self::Back,
            _ => return None,
        })
    }
}

/// What a button does to the widgets as they are now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Intent {
    Navigate(Navigation),
    Edit(Edit),
    NextField,
    OpenKeyboard,
    Submit,
    /// The key has typed its text in an event of its own, or does nothing in a text field.
    Typed,
}

impl Ui {
    /// Returns `None` for a button that is left to the game.
    pub(super) fn intent(&self, button: Button) -> Option<Intent> {
        use Button::*;
        if self.editing.is_some() {
            let has_keyboard = self.is_keyboard_open();
            match button {
                Backspace => return Some(Intent::Edit(Edit::Backspace)),
                PadWest if has_keyboard => return Some(Intent::Edit(Edit::Backspace)),
                Delete => return Some(Intent::Edit(Edit::Delete)),
                Home => return Some(Intent::Edit(Edit::Home)),
                End => return Some(Intent::Edit(Edit::End)),
                Left | Right | Enter | PadSouth if has_keyboard => {}
                Left => return Some(Intent::Edit(Edit::Left)),
                Right => return Some(Intent::Edit(Edit::Right)),
                Enter => return Some(Intent::Submit),
                PadSouth => return Some(Intent::OpenKeyboard),
                Tab => return Some(Intent::NextField),
                Up | Down | Escape => {}
                _ if button.is_key() => return Some(Intent::Typed),
                _ => {}
            }
        }
        let navigation = Navigation::of(button)?;
        let is_used = match navigation {
            Navigation::Back => self.back_target().is_some(),
            _ => self.focus.is_some(),
        };
        is_used.then_some(Intent::Navigate(navigation))
    }

    pub(super) fn handle(&mut self, event: UiEvent) {
        match event {
            UiEvent::Button(button) => self.press_button(button),
            UiEvent::Pointer(pointer) => self.move_pointer(pointer),
            UiEvent::MouseDown => self.press_pointer(false),
            UiEvent::TouchDown => self.press_pointer(true),
            UiEvent::PointerUp => self.release_pointer(),
            UiEvent::Wheel(notches) => self.turn_wheel(notches),
            UiEvent::Text(text) => {
                // The player has a real keyboard after all.
                self.close_keyboard();
                if let Some(editing) = &mut self.editing {
                    editing.editor.insert(&text);
                    self.sound = Some(UiSound::Move);
                }
            }
            UiEvent::Preedit(text) => {
                if let Some(editing) = &mut self.editing {
                    editing.editor.preedit = text;
                }
            }
            UiEvent::SelectAll => {
                if let Some(editing) = &mut self.editing {
                    editing.editor.is_selected = true;
                }
            }
        }
    }

    fn press_button(&mut self, button: Button) {
        match (self.intent(button), self.focused()) {
            (Some(Intent::Navigate(Navigation::Back)), _) => {
                if let Some(window) = self.back_target() {
                    self.act(self.tree.windows[window].root, WidgetAction::Back);
                }
            }
            (Some(Intent::Navigate(Navigation::Move(direction))), Some(index)) => {
                self.step(index, direction)
            }
            (Some(Intent::Navigate(Navigation::Confirm)), Some(index))
                if !matches!(
                    self.tree.nodes[index].kind,
                    Kind::Slider { .. } | Kind::Group { .. }
                ) =>
            {
                self.act(index, WidgetAction::Click);
            }
            (Some(Intent::NextField), Some(index)) => {
                let next = self.next_in_order(index, true).or(self.tree.focusable().next());
                if let Some(next) = next {
                    self.set_focus(next);
                    self.must_reveal_focus = true;
                }
            }
            (Some(Intent::Edit(edit)), _) => {
                if let Some(editing) = &mut self.editing {
                    editing.editor.apply(edit);
                    self.sound = Some(UiSound::Move);
                }
            }
            (Some(Intent::OpenKeyboard), _) => self.open_keyboard(),
            (Some(Intent::Submit), _) => self.submit_text(),
            _ => {}
        }
    }

    /// Changes the focused widget's value, or else moves the focus.
    fn step(&mut self, index: usize, direction: Direction) {
        let node = &self.tree.nodes[index];
        let offset = direction.offset();
        match node.kind {
            Kind::Slider { value, min, max } if offset.x != 0 => {
                let size = ((i64::from(max) - i64::from(min)) / MAX_SLIDER_STEPS).max(1) as i32;
                let next = value.saturating_add(offset.x * size).clamp(min, max);
                if next != value {
                    self.act(index, WidgetAction::SetNumber(next));
                }
            }
            // In a row, left and right lead to the switch's neighbours.
            Kind::Toggle(_) if offset.x != 0 && !self.tree.is_in_row(index) => {
                self.act(index, WidgetAction::Click)
            }
            Kind::Group { .. } if offset.y != 0 => {
                let distance = offset.y as f32 * node.rect.size().y / 3.0;
                if !self.scroll_by(index, distance) {
                    self.move_focus(index, direction);
                }
            }
            _ if node.has_arrows && offset.x != 0 => self.act(index, WidgetAction::Step(offset.x)),
            _ => self.move_focus(index, direction),
        }
    }

    /// The window that a press of Back goes to: the focused one if it takes it, or else the front one.
    fn back_target(&self) -> Option<usize> {
        let focused = self.focused().map(|index| self.tree.nodes[index].window);
        let mut windows = focused.into_iter().chain(self.tree.live_windows().rev());
        windows.find(|&window| self.tree.windows[window].takes_back)
    }
}
