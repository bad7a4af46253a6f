//! What surrounds any game, with no window of its own.
//!
//! A game describes itself as a [`Cabinet`]. The [`command_line`] runs, replays and checks
//! cabinets, and hands an [`App`] to a [`Host`] when a window is wanted. The app takes
//! [`DeviceEvent`]s and elapsed time and gives back a scene, so all of it tests without a display.

mod app;
mod cabinet;
mod cli;
mod clock;
mod driver;
mod home;
mod input;
mod language;
mod output;
mod playtest;
mod script;
mod seed;
mod settings;
mod viewer;

pub use app::{App, Errand, Exhibit, HallFrame, HallTarget, Launch, Launcher};
pub use cabinet::{
    Cabinet, CabinetBuilder, Choice, Levels, Mode, NoLevels, Report, ScoreOrder, Solution,
    SolveJob, SolveOrder, Theme, TuningFile,
};
pub use cli::{Host, command_line};
pub use input::{Binding, DeviceEvent, PadId, StickSide};
pub use language::Language;
pub use playtest::Playtest;
pub use seed::Seed;
