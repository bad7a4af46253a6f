//! Loads and runs games, independently of any window or menu.
//!
//! A game describes itself as a [`Cabinet`]. Behind that is a [`GameDef`], which hides the game's
//! types so that the app and the command line are written once for all games. It opens a
//! [`LevelList`], which starts a [`Run`]. Input for a run comes from people or from a [`Driver`].

mod bindings;
mod cabinet;
mod clock;
mod driver;
pub mod editing;
mod game_def;
mod games;
mod level_list;
mod levels;
mod opening;
mod options;
mod run;
mod script;
mod seed;
mod sharing;
mod subcommand;
mod tuning_file;

pub use bindings::{
    Binding, BindingRow, BindingTable, CustomButtons, InputDevice, action_label, capitalised,
    reads_directions,
};
pub use cabinet::{Cabinet, CabinetBuilder};
pub use clock::{Clock, FrameTime, MAX_FRAME_TIME};
pub use coinop_scene::Theme;
pub use driver::{Driver, headless_surroundings};
pub use game_def::GameDef;
pub use games::{GameLoader, Games, Origin};
pub use level_list::{LevelList, LoadedRun};
pub use levels::{Choice, Levels, NoLevels, Report, report_fields};
pub use opening::{MainFile, game_for, main_file, open_main_file};
pub use options::{Mode, ScoreOrder, rank_key};
pub use run::{
    BotStatus, Bots, Factories, HEADLESS_BOT_BUDGET, Presenter, Rollback, Run, Simulation, TypedRun,
};
pub use script::{Script, ScriptControls};
pub use seed::Seed;
pub use sharing::{Envelope, Link, Proof, ProofCheck, link_in_argument, link_name};
pub use subcommand::{CommandLine, Param, ParamKind, Subcommand};
pub use tuning_file::TuningFile;
