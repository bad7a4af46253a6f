//! The folder that keeps a player's things.
//!
//! Every change is made under a lock, to what is on disk at that moment, and lands in one step. So
//! neither a second copy of the program nor a crash can lose what was there before.

mod replays;
mod save;

use std::path::{Path, PathBuf};

use coinop_assets::{Error, File, Result};

pub(crate) use replays::Kept;
pub(crate) use save::{Save, ScoreEntry, TABLE_LENGTH};

use crate::{output, store};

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
                .find(|path| store::stamp(path).is_none())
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
        let path = self.path(name)?;
        let lock = store::lock(self.folder.as_ref()?, &path).map_err(|error| {
            let folder = path.parent().unwrap_or(&path).display().to_string();
            Error::new(format!("nothing can be saved here: {error}")).in_file(folder)
        });
        let _held = self.note(lock)?;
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
                let held = store::stamp(&path).map(|_| decode(&store::open(&path)?)).transpose();
                Some((path, self.note(held)?))
            });
        usable.ok_or_else(|| {
            Error::new("too many damaged copies").in_file(first.display().to_string())
        })
    }
}
