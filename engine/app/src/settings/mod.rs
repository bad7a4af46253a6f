//! The player's settings, and the file that stores them.

mod file;
mod format;
mod values;

pub use file::CommandSettings;
pub(crate) use file::SettingsFile;
pub use format::{describe, recognises};
pub(crate) use values::{PERCENT_STEP, Setting, Settings, TextSetting, ValueRange};
