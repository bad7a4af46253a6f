//! Writing a user's files so that a failure leaves the old ones whole.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use coinop_assets::{Error, Result};
use coinop_core::Replay;

/// Replaces the file at `path` in one step.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match stage(path) {
        Ok(Some(mut file)) => file.write_all(bytes).and_then(|()| file.commit()),
        Ok(None) => std::fs::write(path, bytes),
        Err(error) => Err(error),
    };
    written.map_err(|error| unwritable(path, &error))
}

pub(crate) fn write_replay(path: &Path, replay: &Replay) -> Result<()> {
    let bytes =
        replay.to_bytes().map_err(|error| Error::new(error).in_file(path.display().to_string()))?;
    write(path, &bytes)
}

/// `first` itself for 1, and otherwise `NAME-2.EXTENSION` and so on beside it.
pub(crate) fn numbered(first: &Path, number: u32) -> PathBuf {
    let mut name = first.file_stem().unwrap_or_default().to_owned();
    name.push(if number > 1 { format!("-{number}") } else { String::new() });
    first.with_file_name(name).with_added_extension(first.extension().unwrap_or_default())
}

/// Finds out now, and not after an hour's play, that `path` cannot be written or is an input.
pub(crate) fn check_writable(path: &Path, inputs: &[&Path]) -> Result<()> {
    let real = path.canonicalize().ok();
    if real.is_some() && inputs.iter().any(|input| input.canonicalize().ok() == real) {
        return Err(unwritable(
            path,
            &io::Error::other("it is also being read; choose another name"),
        ));
    }
    stage(path).map(drop).map_err(|error| unwritable(path, &error))
}

/// A temporary file beside `path`, or `None` for a pipe or device, which must not be replaced.
fn stage(path: &Path) -> io::Result<Option<AtomicWriteFile>> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if path.exists() && !path.is_file() {
        return Ok(None);
    }
    // Through a link, it is the file linked to that is meant.
    AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path)).map(Some)
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        _ => error.to_string(),
    };
    Error::new(format!("cannot be written: {cause}")).in_file(path.display().to_string())
}
