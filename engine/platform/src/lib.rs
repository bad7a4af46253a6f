//! The window, input devices, speakers and main loop, for the desktop and the browser.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod gamepads;
mod key_labels;
mod keys;
mod main_loop;
mod mouse;
mod text_input;

#[cfg(target_arch = "wasm32")]
pub use browser::{fail_in_page, open_worker_transport, packed_game_in_page, start_in_page};
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::Desktop;
