//! Key bindings, which map buttons to actions.

mod binding;
mod shared_keyboard;
mod table;

pub use binding::Binding;
pub use table::{
    BindingRow, BindingTable, CustomButtons, InputDevice, action_label, capitalised,
    reads_directions,
};
