//! Immediate-mode widgets, for a game's view and for the engine's own menus.
//!
//! A pass declares every window and widget, which builds a tree. The tree is then laid out, so a
//! window fits its contents in its first frame. Input is tested against the last tree, and leaves an
//! action that the widget returns in the next pass.

mod dialogue;
mod draw;
mod editor;
mod focus;
mod host;
mod input;
mod keyboard;
mod layout;
mod pointer;
mod state;
mod style;
mod targets;
mod text_field;
mod tree;
mod wheel;
mod widget;
mod widgets;
mod window;

pub use dialogue::Dialogue;
pub use editor::TextOptions;
pub use host::UiHost;
pub use input::{Navigation, UiEvent};
pub use state::{Ui, UiSound};
pub use style::{Icon, Skin, Style};
pub use targets::Target;
pub use wheel::WheelSteps;
pub use widget::Widget;
pub use window::Window;
