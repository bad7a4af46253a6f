//! Stores the player's files on a desktop's disk. `browser.rs` has the same functions.

use std::fs::{self, OpenOptions};
use std::io::{self, Cursor, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use atomic_write_file::AtomicWriteFile;
use coinop_assets::{File, Result};
use etcetera::BaseStrategy;

use super::file_name;

/// Windows refuses to replace a file that another program has open without `FILE_SHARE_DELETE`.
/// Virus scanners and the search indexer do that for a moment after each write.
const REPLACE_ATTEMPTS: u32 = if cfg!(windows) { 10 } else { 1 };
const REPLACE_RETRY_DELAY: Duration = Duration::from_millis(20);
/// Rust gives Windows' `ERROR_SHARING_VIOLATION` no `ErrorKind`.
const SHARING_VIOLATION: i32 = 32;

/// A file's modification time and length, which differ once it has changed.
pub(crate) type FileVersion = (SystemTime, u64);

/// `COINOP_HOME`, or else the platform's folder for a program's data.
pub fn default_folder() -> Option<PathBuf> {
    let custom = std::env::var_os("COINOP_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    custom.or_else(|| {
        Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("coinop"))
    })
}

/// Returns `None` if there is no such file.
pub(crate) fn file_version(path: &Path) -> Option<FileVersion> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// A file that cannot be examined counts as existing, so that it is not replaced by an empty one.
pub(crate) fn exists(path: &Path) -> bool {
    match path.metadata() {
        Ok(_) => true,
        Err(error) => !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory),
    }
}

pub(crate) fn open(path: &Path) -> Result<File> {
    File::open(path)
}

/// Replaces the file atomically.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_from(path, &mut Cursor::new(bytes))
}

/// Replaces the file atomically with all of `source`.
pub fn write_from(path: &Path, source: &mut (impl Read + Seek)) -> io::Result<()> {
    retry_while_in_use(REPLACE_ATTEMPTS, || {
        source.rewind()?;
        match open_temporary(path)? {
            Some(mut file) => io::copy(source, &mut file).and_then(|_| file.commit()),
            None => io::copy(source, &mut fs::File::create(path)?).map(drop),
        }
    })
}

/// Returns the error that writing to `path` would give, without changing anything.
pub fn check_writable(path: &Path) -> io::Result<()> {
    open_temporary(path).map(drop)
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    retry_while_in_use(REPLACE_ATTEMPTS, || fs::remove_file(path))
}

/// The files in a folder, oldest first.
pub(crate) fn list_by_age(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| file_version(path));
    paths
}

/// Creates the folder of `path`, and keeps other processes out of `data_dir` until the result is dropped.
pub(crate) fn lock(data_dir: &Path, path: &Path) -> io::Result<fs::File> {
    fs::create_dir_all(path.parent().unwrap_or(data_dir))?;
    // Windows' `LockFileEx` needs `GENERIC_READ` or `GENERIC_WRITE`, and appending grants neither.
    let mut options = OpenOptions::new();
    options.read(true).write(true).create(true).truncate(false);
    let lock = options.open(data_dir.join("lock"))?;
    match lock.lock() {
        Ok(()) => remove_stale_temp_files(path),
        // Some network drives have no locks. Each write is still atomic there.
        Err(error) if error.kind() == ErrorKind::Unsupported => {}
        Err(error) => return Err(error),
    }
    Ok(lock)
}

/// Whether `path` is a pipe or a device, which is written to and never replaced.
pub fn is_stream(path: &Path) -> bool {
    let is_null_device = cfg!(windows) && path.as_os_str().eq_ignore_ascii_case("nul");
    is_null_device
        || path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// A temporary file beside `path`, or `None` for a stream.
fn open_temporary(path: &Path) -> io::Result<Option<AtomicWriteFile>> {
    if is_stream(path) {
        return Ok(None);
    }
    if path.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if cfg!(windows) && file_name::portable(&name) != name {
        return Err(io::Error::other("Windows does not allow that name"));
    }
    // Renaming over a file ignores its permissions on Unix.
    if path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    // A symbolic link stays, and its target is replaced.
    AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path)).map(Some)
}

fn retry_while_in_use(attempts: u32, mut call: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    let is_in_use = |error: &io::Error| {
        error.kind() == ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    for _ in 1..attempts {
        match call() {
            Err(error) if is_in_use(&error) => std::thread::sleep(REPLACE_RETRY_DELAY),
            result => return result,
        }
    }
    call()
}

/// A write that was killed leaves `.NAME.xxxxxx` behind. The caller holds the lock, so none is in use.
fn remove_stale_temp_files(path: &Path) {
    let prefix = format!(".{}.", path.file_name().unwrap_or_default().to_string_lossy());
    // A person's `.NAME.backup` or `.NAME.261231` has the same length, but does not mix cases.
    let is_temp_suffix = |suffix: &str| {
        suffix.len() == 6
            && suffix.bytes().skip(1).any(|byte| byte.is_ascii_uppercase())
            && suffix.bytes().any(|byte| byte.is_ascii_lowercase())
    };
    let entries = path.parent().and_then(|folder| folder.read_dir().ok());
    for entry in entries.into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().strip_prefix(&prefix).is_some_and(is_temp_suffix) {
            // If this fails, the file only wastes a little space.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A write to the disk has ended by the time that it returns, so no error comes later.
pub(crate) fn background_error() -> Option<coinop_assets::Error> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lock_file_is_open_for_reading_as_windows_requires() {
        let data_dir = tempfile::tempdir().unwrap();
        let mut lock_file = lock(data_dir.path(), &data_dir.path().join("game/save.json")).unwrap();
        assert_eq!(lock_file.read(&mut [0]).unwrap(), 0);
    }

    #[test]
    fn a_file_that_is_in_use_is_tried_again_and_other_failures_are_not() {
        let calls_made = |error: fn() -> io::Error, failures: u32| {
            let mut calls = 0;
            let result = retry_while_in_use(3, || {
                calls += 1;
                if calls > failures { Ok(()) } else { Err(error()) }
            });
            (calls, result.is_ok())
        };
        assert_eq!(calls_made(|| io::Error::from_raw_os_error(SHARING_VIOLATION), 1), (2, true));
        assert_eq!(calls_made(|| ErrorKind::PermissionDenied.into(), 9), (3, false));
        assert_eq!(calls_made(|| ErrorKind::StorageFull.into(), 9), (1, false));
    }

    #[test]
    fn stale_temporary_files_are_removed_and_backups_are_not() {
        let data_dir = tempfile::tempdir().unwrap();
        let paths = ["x7Kq2b", "backup", "261231"]
            .map(|suffix| data_dir.path().join(format!(".a.{suffix}")));
        for path in &paths {
            fs::write(path, "").unwrap();
        }
        lock(data_dir.path(), &data_dir.path().join("a")).unwrap();
        assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
    }
}
