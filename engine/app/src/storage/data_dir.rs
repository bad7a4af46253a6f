//! The folder that holds a player's saves, replays and settings.
//!
//! Every change is made under a lock, to what is on disk at that moment, and is written atomically.
//! So neither a second process nor a crash can lose what was there before.

use std::path::{Path, PathBuf};

use coinop_assets::{Error, File, Result};
use coinop_core::Replay;
use coinop_runtime::capitalised;

use super::{backend, file_name, output};
use crate::requests::IS_BROWSER;

/// A damaged file is left alone, and a fallback file (`NAME-2`, `NAME-3`, ...) is used in its place.
const MAX_FALLBACKS: u32 = 20;

/// The player's folder. Files in it are named with forward slashes.
#[derive(Debug, Default)]
pub struct DataDir {
    /// With `None`, nothing is read or written.
    folder: Option<PathBuf>,
    /// Each distinct error so far. None of them stops play.
    errors: Vec<Error>,
    errors_shown: usize,
}

/// The readable files among `NAME`, `NAME-2` and so on.
pub(super) struct ReadableFiles<T> {
    pub(super) found: Vec<(PathBuf, T)>,
    /// The first of those paths that holds a readable file or no file. Writes go there.
    pub(super) first_usable: PathBuf,
}

impl DataDir {
    /// Uses a folder, which is created by the first write.
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }

    pub(crate) fn has_folder(&self) -> bool {
        self.folder.is_some()
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(crate) fn path(&self, name: &str) -> Option<PathBuf> {
        let mut path = self.folder.clone()?;
        for part in name.split('/') {
            // A game's name may be one that Windows forbids, such as `aux` or `What?`.
            path.push(if cfg!(windows) { file_name::portable(part) } else { part.to_owned() });
        }
        Some(path)
    }

    /// Returns the value, or else logs the error and queues it for the player. A repeat is ignored.
    pub(crate) fn ok_or_report<T>(&mut self, result: Result<T>) -> Option<T> {
        if let Some(error) = result.as_ref().err().filter(|error| !self.errors.contains(error)) {
            tracing::warn!("{error}");
            self.errors.push(error.clone());
        }
        result.ok()
    }

    /// The next error that the player has not been shown.
    pub(crate) fn take_message(&mut self) -> Option<String> {
        if let Some(error) = backend::background_error() {
            self.ok_or_report::<()>(Err(error));
        }
        let (shown, new) = self.errors.split_at(self.errors_shown);
        let message = self.message_for(new.first()?);
        self.errors_shown += 1;
        shown.iter().all(|error| self.message_for(error) != message).then_some(message)
    }

    /// A path in a browser's storage is nothing that a player could open, so it is left out.
    fn message_for(&self, error: &Error) -> String {
        let headline = error.headline();
        let is_stored_file =
            self.folder.iter().any(|folder| Path::new(&headline).starts_with(folder));
        if IS_BROWSER && is_stored_file { capitalised(error.cause()) } else { headline }
    }

    /// Writes a file under the first free name like `name`, and returns its path.
    pub fn write_new(&mut self, name: &str, bytes: &[u8]) -> Option<PathBuf> {
        self.with_lock(name, |_, primary| {
            let path = output::first_free_path(primary);
            output::write(&path, bytes).map(|()| path)
        })
    }

    /// Writes one player's replay of a match that desynced, and returns its path.
    pub fn save_desync(&mut self, replay: &Replay, player: usize) -> Option<PathBuf> {
        let bytes = self.ok_or_report(replay.to_bytes().map_err(Error::new))?;
        let side = ["host", "guest"][player];
        self.write_new(&format!("desyncs/{}-{side}.replay", replay.game()), &bytes)
    }

    /// The names of the files and folders in a folder, oldest first.
    pub(super) fn list(&self, folder: &str) -> Vec<String> {
        let paths = self.path(folder).map(|path| backend::list_by_age(&path)).unwrap_or_default();
        paths.iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()
    }

    /// Copies each file in and below the folder `from` that the folder `to` lacks.
    pub(super) fn copy_missing(&mut self, from: &str, to: &str) {
        for name in self.list(from) {
            let [from, to] = [from, to].map(|folder| format!("{folder}/{name}"));
            if !name.contains('.') {
                self.copy_missing(&from, &to);
            } else if let Some(original) = self.path(&from) {
                self.with_lock(&to, |_, copy| match backend::exists(copy) {
                    true => Ok(()),
                    false => output::write(copy, backend::open(&original)?.bytes()),
                });
            }
        }
    }

    /// Deletes a file, and returns whether it is gone.
    pub(super) fn delete(&mut self, name: &str) -> bool {
        let deleted = self.with_lock(name, |_, path| {
            let result = if backend::exists(path) { backend::remove(path) } else { Ok(()) };
            result.map_err(|error| Error::new(error).in_file(path.display().to_string()))
        });
        deleted.is_some()
    }

    /// Changes the file `name` while no other process does. An error is reported and gives `None`.
    pub(crate) fn with_lock<T>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Self, &Path) -> Result<T>,
    ) -> Option<T> {
        let path = self.path(name)?;
        let lock = backend::lock(self.folder.as_ref()?, &path).map_err(|error| {
            let folder = path.parent().unwrap_or(&path).display().to_string();
            Error::new(format!("nothing can be saved here: {error}")).in_file(folder)
        });
        let _guard = self.ok_or_report(lock)?;
        let changed = change(self, &path);
        self.ok_or_report(changed)
    }

    /// Reads `primary` and its numbered fallbacks. An unreadable one is reported and left as it is.
    pub(super) fn read_with_fallbacks<T>(
        &mut self,
        primary: &Path,
        parse: impl Fn(&File) -> Result<T>,
    ) -> Result<ReadableFiles<T>> {
        let mut found = Vec::new();
        let mut first_usable = None;
        for path in (1..=MAX_FALLBACKS).map(|number| output::numbered_path(primary, number)) {
            if backend::exists(&path) {
                let read = backend::open(&path).and_then(|file| parse(&file));
                // An error after a usable file does not matter to the player.
                let read = if first_usable.is_none() { self.ok_or_report(read) } else { read.ok() };
                let Some(value) = read else { continue };
                found.push((path.clone(), value));
            }
            first_usable.get_or_insert(path);
        }
        let none_readable =
            || Error::new("no copy of it can be read").in_file(primary.display().to_string());
        Ok(ReadableFiles { found, first_usable: first_usable.ok_or_else(none_readable)? })
    }
}

/// Writes the replay of a crash in the player's folder, or else a temporary one, and returns its path.
pub fn save_crash_replay(folder: Option<PathBuf>, replay: &Replay) -> Option<PathBuf> {
    let name = format!("crashes/{}.replay", replay.game());
    let bytes = replay.to_bytes().ok()?;
    let folders = [folder, Some(std::env::temp_dir().join("coinop"))];
    folders.into_iter().find_map(|folder| DataDir::new(folder).write_new(&name, &bytes))
}
