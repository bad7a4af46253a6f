//! The files that the shell keeps, on disk. `browser.rs` has the same functions.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;
use coinop_assets::{File, Result};
use etcetera::BaseStrategy;

/// Differs once a file has changed.
pub(crate) type Stamp = (SystemTime, u64);

/// `COINOP_HOME`, or else the platform's folder for a program's data.
pub(crate) fn usual_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("COINOP_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    chosen.or_else(|| {
        Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("coinop"))
    })
}

/// `None` if there is no such file.
pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    let about = path.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}

pub(crate) fn open(path: &Path) -> Result<File> {
    File::open(path)
}

/// Replaces the file in one step.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match stage(path)? {
        Some(mut file) => file.write_all(bytes).and_then(|()| file.commit()),
        None => std::fs::write(path, bytes),
    }
}

pub(crate) fn try_writing(path: &Path) -> io::Result<()> {
    stage(path).map(drop)
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    std::fs::remove_file(path)
}

pub(crate) fn oldest_first(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().map(|it| it.path()).collect();
    paths.sort_by_cached_key(|path| stamp(path));
    paths
}

/// Makes ready to change `path`, and keeps other copies of the program out of `home` until the
/// result is dropped.
pub(crate) fn lock(home: &Path, path: &Path) -> io::Result<impl Sized + use<>> {
    std::fs::create_dir_all(path.parent().unwrap_or(home))?;
    let lock = std::fs::OpenOptions::new().create(true).append(true).open(home.join("lock"))?;
    lock.lock()?;
    remove_leftovers(path);
    Ok(lock)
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

/// A write that was killed leaves `.NAME.xxxxxx` behind. Under the lock, none is in use.
fn remove_leftovers(path: &Path) {
    let prefix = format!(".{}.", path.file_name().unwrap_or_default().to_string_lossy());
    for entry in
        path.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten()
    {
        let name = entry.file_name();
        if name.to_string_lossy().strip_prefix(&prefix).is_some_and(|suffix| suffix.len() == 6) {
            // One that stays only wastes a little room.
            let _ = std::fs::remove_file(entry.path());
        }
    }
}
