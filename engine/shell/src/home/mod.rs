//! The folder that keeps a player's things.
//!
//! Every change is made under a lock, to what is on disk at that moment, and lands in one step. So
//! neither a second copy of the program nor a crash can lose what was there before.

mod replays;
mod save;

use std::path::{Path, PathBuf};

use coinop_assets::{Error, File, Result};
use etcetera::BaseStrategy;

pub(crate) use replays::Kept;
pub(crate) use save::{Save, ScoreEntry, TABLE_LENGTH};

use crate::output;

/// How many unreadable files of one name are stepped over before giving up.
const MOST_SPARES: u32 = 20;

/// With no folder, nothing is read or kept.
#[derive(Debug, Default)]
pub(crate) struct Home {
    folder: Option<PathBuf>,
    /// What has gone wrong, each once. None of it stops play.
    troubles: Vec<Error>,
    reported: usize,
}

impl Home {
    pub(crate) fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }

    /// `COINOP_HOME`, or else the platform's folder for a program's data.
    pub(crate) fn usual_folder() -> Option<PathBuf> {
        let chosen =
            std::env::var_os("COINOP_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        chosen.or_else(|| {
            Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("coinop"))
        })
    }

    pub(crate) fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(name))
    }

    /// Keeps a failure to be shown, and passes a success on.
    pub(crate) fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        if let Some(error) = result.as_ref().err().filter(|error| !self.troubles.contains(error)) {
            tracing::warn!("{error}");
            self.troubles.push(error.clone());
        }
        result.ok()
    }

    pub(crate) fn take_trouble(&mut self) -> Option<&Error> {
        let trouble = self.troubles.get(self.reported)?;
        self.reported += 1;
        Some(trouble)
    }

    /// Writes a file under the first name like `name` that is free, and returns its path.
    pub(crate) fn write_new(&mut self, name: &str, bytes: &[u8]) -> Option<PathBuf> {
        self.locked(name, |_, first| {
            let path = (1..)
                .map(|number| output::numbered(first, number))
                .find(|path| !path.exists())
                .unwrap_or_default();
            output::write(&path, bytes).map(|()| path)
        })
    }

    /// Does something to the file `name` while no other copy of the program does.
    pub(crate) fn locked<T>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Self, &Path) -> Result<T>,
    ) -> Option<T> {
        let (path, lock_path) = (self.path(name)?, self.path("lock")?);
        let folder = path.parent()?;
        let lock = std::fs::create_dir_all(folder)
            .and_then(|()| std::fs::OpenOptions::new().create(true).append(true).open(lock_path))
            .and_then(|file| file.lock().map(|()| file))
            .map_err(|error| {
                Error::new(format!("nothing can be saved here: {error}"))
                    .in_file(folder.display().to_string())
            });
        let _held = self.note(lock)?;
        remove_leftovers(&path);
        let changed = change(self, &path);
        self.note(changed)
    }

    /// The first of `path`, `path-2` and so on that is readable or absent, and what it holds.
    /// Those before it are reported and left as they are.
    fn first_usable<T>(
        &mut self,
        first: &Path,
        decode: impl Fn(&File) -> Result<T>,
    ) -> Result<(PathBuf, Option<T>)> {
        let usable =
            (1..=MOST_SPARES).map(|number| output::numbered(first, number)).find_map(|path| {
                let held = path
                    .exists()
                    .then(|| File::open(&path).and_then(|file| decode(&file)))
                    .transpose();
                Some((path, self.note(held)?))
            });
        usable.ok_or_else(|| {
            Error::new("too many damaged copies").in_file(first.display().to_string())
        })
    }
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
