//! From keys, mice and pads to each player's input, through one table of bindings.

mod binding;
mod controls;
mod device;
mod latch;
mod names;
mod pads;

pub use binding::Binding;
pub(crate) use controls::{Controls, Press};
pub use device::{DeviceEvent, PadId, StickSide};
