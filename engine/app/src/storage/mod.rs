//! A player's stored data: saves, replays, and the files or browser storage that hold them.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "disk.rs")]
pub mod backend;
mod data_dir;
pub mod file_name;
mod my_levels;
pub mod output;
mod profile;
mod replay_file;
mod replay_slot;
mod save;
pub(crate) mod save_data;
mod save_file;

pub use backend::default_folder;
pub use data_dir::{DataDir, save_crash_replay};
pub(crate) use my_levels::{LevelFile, LevelId, StoredLevel, Win};
pub(crate) use profile::Profile;
pub(crate) use replay_slot::{ReplaySlot, RunFile};
pub use save::Save;
pub(crate) use save::{LastChoice, MAX_SCORE_ROWS, SaveChange, ScoreEntry};
pub use save_file::{parse_save, with_checksum};
