//! Stores the player's files in a browser's local storage. `disk.rs` has the same functions.
//!
//! A key is a path. A value is the milliseconds since 1970 at which it was written, a space, and
//! the bytes in Base64.

use std::io;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use coinop_assets::{Error, File, Result};
use web_sys::Storage;
use web_time::{SystemTime, UNIX_EPOCH};

/// A file's modification time and length, which differ once it has changed.
pub(crate) type FileVersion = (u64, usize);

/// The prefix of every key.
pub fn default_folder() -> Option<PathBuf> {
    Some("coinop".into())
}

pub(crate) fn file_version(path: &Path) -> Option<FileVersion> {
    let value = read_item(path)?;
    Some((value.split(' ').next()?.parse().unwrap_or(0), value.len()))
}

pub(crate) fn exists(path: &Path) -> bool {
    read_item(path).is_some()
}

pub(crate) fn open(path: &Path) -> Result<File> {
    let name = path.to_string_lossy();
    let bytes = read_item(path).and_then(|value| STANDARD.decode(value.split_once(' ')?.1).ok());
    let bytes = bytes.ok_or_else(|| Error::new("it is missing or damaged").in_file(&*name))?;
    Ok(File::from_bytes(&name, bytes))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
    let value = format!("{now} {}", STANDARD.encode(bytes));
    let cause = "the browser's storage is full; make room under Scores and replays";
    storage()?.set_item(&path.to_string_lossy(), &value).map_err(|_| io::Error::other(cause))
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    let removed = storage()?.remove_item(&path.to_string_lossy());
    removed.map_err(|_| io::ErrorKind::PermissionDenied.into())
}

pub(crate) fn list_by_age(folder: &Path) -> Vec<PathBuf> {
    let Ok(storage) = storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let mut files: Vec<_> =
        keys.map(PathBuf::from).filter(|path| path.starts_with(folder)).collect();
    files.sort_by_cached_key(|path| file_version(path));
    // Local storage has no folders, so a folder is as old as its newest file.
    let mut children: Vec<PathBuf> = Vec::new();
    for file in &files {
        if let Some(child) = file.ancestors().find(|path| path.parent() == Some(folder)) {
            children.retain(|other| other != child);
            children.push(child.to_owned());
        }
    }
    children
}

/// Local storage has no lock. Each change is one short call, so two tabs rarely collide.
pub(crate) fn lock(_: &Path, _: &Path) -> io::Result<impl Sized + use<>> {
    storage()
}

fn read_item(path: &Path) -> Option<String> {
    storage().ok()?.get_item(&path.to_string_lossy()).ok()?
}

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    storage.ok_or_else(|| io::Error::other("the browser lets this site store nothing"))
}
