//! Writes a user's files atomically, so that a failure leaves the old file intact.

use std::io;
use std::path::{Path, PathBuf};

use coinop_assets::{Error, Result};
use coinop_core::Replay;

use super::backend;
use crate::requests::IS_BROWSER;

/// Replaces the file at `path` atomically.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    backend::write(path, bytes).map_err(|error| write_error(path, &error))
}

/// Replaces the file at `path` with a replay, atomically.
pub fn write_replay(path: &Path, replay: &Replay) -> Result<()> {
    let bytes =
        replay.to_bytes().map_err(|error| Error::new(error).in_file(path.display().to_string()))?;
    write(path, &bytes)
}

/// Adds `-NUMBER` before a path's extension. The number 1 leaves the path as it is.
pub(crate) fn numbered_path(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(if number > 1 { format!("-{number}") } else { String::new() });
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

/// The first of `path` and its numbered forms that names no file.
pub(crate) fn first_free_path(path: &Path) -> PathBuf {
    let mut paths = (1..).map(|number| numbered_path(path, number));
    paths.find(|path| backend::file_version(path).is_none()).unwrap_or_default()
}

/// An error that names a file that cannot be written, and why.
pub fn write_error(path: &Path, error: &io::Error) -> Error {
    let cause = match error.kind() {
        // A browser's causes are whole sentences, which are shown with no path.
        _ if IS_BROWSER => error.to_string(),
        io::ErrorKind::NotFound => "cannot be written: its folder does not exist".to_owned(),
        _ => format!("cannot be written: {error}"),
    };
    Error::new(cause).in_file(path.display().to_string())
}
