//! Converts winit's keys to [`Button`].

use coinop_scene::Button;
use winit::keyboard::{KeyCode, PhysicalKey};

/// Returns the button for a physical key, whatever the keyboard layout or input method.
pub(crate) fn key_button(key: PhysicalKey) -> Option<Button> {
    let PhysicalKey::Code(code) = key else { return None };
    macro_rules! table {
        (renamed: $($from:ident $to:ident),*; same: $($name:ident)*) => {
            match code {
                $(KeyCode::$from => Some(Button::$to),)*
                $(KeyCode::$name => Some(Button::$name),)*
                _ => None,
            }
        };
    }
    table! {
        renamed:
        KeyA A, KeyB B, KeyC C, KeyD D, KeyE E, KeyF F, KeyG G, KeyH H, KeyI I, KeyJ J, KeyK K,
        KeyL L, KeyM M, KeyN N, KeyO O, KeyP P, KeyQ Q, KeyR R, KeyS S, KeyT T, KeyU U, KeyV V,
        KeyW W, KeyX X, KeyY Y, KeyZ Z,
        ArrowUp Up, ArrowLeft Left, ArrowDown Down, ArrowRight Right,
        ControlLeft CtrlLeft, ControlRight CtrlRight, NumpadEnter Enter;
        same:
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
        Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash
        Space Enter Escape Tab Backspace Delete Home End PageUp PageDown Insert
        Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
        NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal
        ShiftLeft ShiftRight AltLeft AltRight F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    }
}
