//! Where `--record` puts each run.

use std::path::PathBuf;

use coinop_assets::{Error, Result};

use crate::cabinet::Run;
use crate::output;

/// Writes the first run to the path given, and later ones beside it as `NAME-2`, `NAME-3` and so on.
#[derive(Debug, Default)]
pub(super) struct Recording {
    path: Option<PathBuf>,
    written: u32,
    failure: Option<Error>,
}

impl Recording {
    pub(super) fn new(path: Option<PathBuf>) -> Self {
        Self { path, ..Self::default() }
    }

    pub(super) fn has_written(&self) -> bool {
        self.written > 0
    }

    /// A failure does not stop play; it is kept for [`result`](Self::result).
    pub(super) fn write(&mut self, run: &dyn Run) {
        let Some(path) = self.next_path() else { return };
        match output::write_replay(&path, &run.replay()) {
            Ok(()) => {
                self.written += 1;
                tracing::info!("recorded {}", coinop_assets::printable(&path.to_string_lossy()));
            }
            Err(error) => self.failure = Some(error),
        }
    }

    pub(super) fn result(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    fn next_path(&self) -> Option<PathBuf> {
        let first = self.path.as_ref()?;
        if self.written == 0 {
            return Some(first.clone());
        }
        let numbered = |number| output::numbered(first, number);
        // These names were not asked for, so they replace nothing.
        (self.written + 1..).map(numbered).find(|path| !path.exists())
    }
}
