//! The player's settings, and the file that stores them.

mod file;
mod format;
mod values;

pub(crate) use file::SettingsFile;
pub use file::share_site;
pub use format::{describe, recognises};
pub(crate) use values::{PERCENT_STEP, Setting, Settings, ValueRange};
