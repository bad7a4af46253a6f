//! Stores the player's files in a browser, through `tools/ship/page/storage.js`. `disk.rs` has the
//! same functions.

use std::io;
use std::path::{Path, PathBuf};

use coinop_assets::{Error, File, Result};
use wasm_bindgen::prelude::*;

const FULL: &str = "the browser's storage is full; make room under Scores and replays";

#[wasm_bindgen(js_namespace = coinopStorage)]
extern "C" {
    #[wasm_bindgen(js_name = paths)]
    fn stored_paths() -> Vec<String>;
    /// The milliseconds since 1970 at which a file was written.
    #[wasm_bindgen(js_name = writtenAt)]
    fn written_at(path: &str) -> Option<f64>;
    #[wasm_bindgen(js_name = read)]
    fn read_file(path: &str) -> Option<Vec<u8>>;
    /// Returns false if there is no room.
    #[wasm_bindgen(js_name = write)]
    fn write_file(path: &str, bytes: &[u8]) -> bool;
    #[wasm_bindgen(js_name = remove)]
    fn remove_file(path: &str);
    #[wasm_bindgen(js_name = isAllowed)]
    fn is_allowed() -> bool;
    #[wasm_bindgen(js_name = hasUnsavedReplays)]
    fn has_unsaved_replays() -> bool;
}

/// A file's modification time, which differs once it has changed.
pub(crate) type FileVersion = u64;

/// The start of every path.
pub fn default_folder() -> Option<PathBuf> {
    Some("coinop".into())
}

pub(crate) fn file_version(path: &Path) -> Option<FileVersion> {
    written_at(&path.to_string_lossy()).map(|time| time as u64)
}

pub(crate) fn exists(path: &Path) -> bool {
    file_version(path).is_some()
}

pub(crate) fn open(path: &Path) -> Result<File> {
    let name = path.to_string_lossy();
    let damaged = || Error::new("a stored file is missing or damaged").in_file(&*name);
    Ok(File::from_bytes(&name, read_file(&name).ok_or_else(damaged)?))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if write_file(&path.to_string_lossy(), bytes) { Ok(()) } else { Err(io::Error::other(FULL)) }
}

/// A replay is written in the background. If that fails, it stays in memory and is tried again.
pub(crate) fn background_error() -> Option<Error> {
    has_unsaved_replays().then(|| Error::new(FULL).in_file("coinop/replays"))
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    remove_file(&path.to_string_lossy());
    Ok(())
}

pub(crate) fn list_by_age(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::from_iter(stored_paths().into_iter().map(PathBuf::from));
    files.retain(|path| path.starts_with(folder));
    files.sort_by_cached_key(|path| file_version(path));
    // There are no real folders, so a folder is as old as its newest file.
    let mut children: Vec<PathBuf> = Vec::new();
    for file in &files {
        if let Some(child) = file.ancestors().find(|path| path.parent() == Some(folder)) {
            children.retain(|other| other != child);
            children.push(child.to_owned());
        }
    }
    children
}

/// A page cannot wait for a lock. Each change is one short call, so two tabs rarely collide.
pub(crate) fn lock(_: &Path, _: &Path) -> io::Result<impl Sized + use<>> {
    let refusal = || io::Error::other("the browser lets this site store nothing");
    is_allowed().then_some(true).ok_or_else(refusal)
}
