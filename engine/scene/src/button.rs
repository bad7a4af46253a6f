//! One enum for keys, mouse buttons and gamepad buttons.

macro_rules! buttons {
    ($($button:ident $label:literal,)*) => {
        /// A key or button. Keys are named for their position on a US keyboard, so `W`, `A`, `S`
        /// and `D` are the same four keys on every layout.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Button {
            $(#[doc = $label] $button,)*
        }

        impl Button {
            /// Every button.
            pub const ALL: &[Self] = &[$(Self::$button,)*];

            /// The text printed on the button, on a US keyboard or an Xbox pad.
            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$button => $label,)*
                }
            }
        }
    };
}

buttons! {
    A "A", B "B", C "C", D "D", E "E", F "F", G "G", H "H", I "I", J "J", K "K", L "L", M "M",
    N "N", O "O", P "P", Q "Q", R "R", S "S", T "T", U "U", V "V", W "W", X "X", Y "Y", Z "Z",
    Digit0 "0", Digit1 "1", Digit2 "2", Digit3 "3", Digit4 "4",
    Digit5 "5", Digit6 "6", Digit7 "7", Digit8 "8", Digit9 "9",
    Minus "-", Equal "=", BracketLeft "[", BracketRight "]", Backslash "\\", Semicolon ";",
    Quote "'", Backquote "`", Comma ",", Period ".", Slash "/",
    Up "↑", Left "←", Down "↓", Right "→",
    Space "Space", Enter "Enter", Escape "Esc", Tab "Tab", Backspace "Backspace", Delete "Delete",
    Home "Home", End "End", PageUp "Page Up", PageDown "Page Down",
    Insert "Insert",
    Numpad0 "Num 0", Numpad1 "Num 1", Numpad2 "Num 2", Numpad3 "Num 3", Numpad4 "Num 4",
    Numpad5 "Num 5", Numpad6 "Num 6", Numpad7 "Num 7", Numpad8 "Num 8", Numpad9 "Num 9",
    NumpadAdd "Num +", NumpadSubtract "Num -", NumpadMultiply "Num *", NumpadDivide "Num /",
    NumpadDecimal "Num .",
    ShiftLeft "Shift", ShiftRight "Right Shift", CtrlLeft "Ctrl", CtrlRight "Right Ctrl",
    AltLeft "Alt", AltRight "Right Alt",
    F1 "F1", F2 "F2", F3 "F3", F4 "F4", F5 "F5", F6 "F6",
    F7 "F7", F8 "F8", F9 "F9", F10 "F10", F11 "F11", F12 "F12",

    MouseLeft "Click", MouseRight "Right click", MouseMiddle "Middle click",

    PadSouth "A", PadEast "B", PadWest "X", PadNorth "Y",
    PadLeftBumper "LB", PadRightBumper "RB", PadLeftTrigger "LT", PadRightTrigger "RT",
    PadSelect "Back", PadStart "Start", PadLeftThumb "LS", PadRightThumb "RS",
    PadUp "D-pad ↑", PadLeft "D-pad ←", PadDown "D-pad ↓", PadRight "D-pad →",
    PadStickUp "Stick ↑", PadStickLeft "Stick ←", PadStickDown "Stick ↓", PadStickRight "Stick →",
}

impl Button {
    /// Whether it is on a keyboard.
    pub fn is_key(self) -> bool {
        self < Self::MouseLeft
    }

    /// Whether it is on a gamepad.
    pub fn is_pad(self) -> bool {
        self >= Self::PadSouth
    }
}
