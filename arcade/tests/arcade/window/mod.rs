//! Tests the game in a real window, with real key presses.

mod desktop;
mod editor;
mod play;
mod process;
mod shutdown;
mod sway;
mod text_input;
