//! Reads and writes the replay file of one slot, such as the latest run or the best run.

use std::path::{Path, PathBuf};

use coinop_assets::{File, Result};
use coinop_core::Replay;
use coinop_runtime::{ScoreOrder, rank_key};

use super::data_dir::DataDir;
use super::replay_slot::ReplaySlot;
use super::{backend, output};

pub(super) struct PendingReplay {
    /// The game's folder.
    pub(super) game: &'static str,
    pub(super) slot: ReplaySlot,
    pub(super) replay: Replay,
    /// If set, the replay is written only if it ranks above the stored one.
    pub(super) order: Option<ScoreOrder>,
}

impl PendingReplay {
    pub(super) fn is_for(&self, game: &str, slot: &ReplaySlot) -> bool {
        self.game == game && self.slot == *slot
    }

    pub(super) fn replaces(&self, old: Option<&Replay>) -> bool {
        let (Some(old), Some(order)) = (old, self.order) else { return true };
        let rank = |replay: &Replay| rank_key(order, replay.is_assisted(), replay.end().score);
        rank(&self.replay) < rank(old)
    }

    /// Returns false if the write failed and should be tried again.
    pub(super) fn write(&self, data_dir: &mut DataDir) -> bool {
        let name = self.slot.file_name(self.game);
        let written = data_dir.with_lock(&name, |data_dir, primary| {
            let (path, old) = read_slot(data_dir, primary, &self.slot)?;
            if self.replaces(old.as_ref()) {
                output::write_replay(&path, &self.replay)
            } else {
                Ok(())
            }
        });
        written.is_some()
    }
}

/// Returns the path to write to, and the replay that is there. If `primary` is damaged, a fallback
/// file such as `NAME-2` is used, and it stays in use after the damaged file has been deleted.
pub(super) fn read_slot(
    data_dir: &mut DataDir,
    primary: &Path,
    slot: &ReplaySlot,
) -> Result<(PathBuf, Option<Replay>)> {
    // Each unfinished run has a name of its own, so those need no fallbacks.
    if let ReplaySlot::Unfinished(_) = slot {
        let stored = backend::exists(primary).then(|| parse(&backend::open(primary)?));
        return Ok((primary.to_owned(), stored.transpose()?));
    }
    let files = data_dir.read_with_fallbacks(primary, parse)?;
    Ok(match files.found.into_iter().next() {
        Some((path, replay)) => (path, Some(replay)),
        None => (files.first_usable, None),
    })
}

fn parse(file: &File) -> Result<Replay> {
    Replay::from_bytes(file.bytes())
        .map_err(|error| file.error(format!("{error}; it is left as it is")))
}
