//! The window, input devices, speakers and the loop that joins them to the shell.

mod desktop;
mod frame_rate;
mod gamepads;
mod keys;
mod layout;
mod speakers;
mod stage;

pub use desktop::Desktop;
