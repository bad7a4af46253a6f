//! Turns keyboard, mouse and gamepad events into each player's input, through a table of bindings.

mod controls;
mod device;
mod pads;
mod press_queue;
mod touch_input;

pub(crate) use controls::{Controls, DeviceButton};
pub use device::{DeviceEvent, PadId, StickSide};
pub(crate) use touch_input::TouchInput;
