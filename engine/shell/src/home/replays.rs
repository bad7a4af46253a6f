//! The replays that are kept without being asked for.

use std::path::{Path, PathBuf};

use coinop_assets::{File, Result};
use coinop_core::Replay;
use xxhash_rust::xxh3::xxh3_64;

use super::Home;
use crate::{ScoreOrder, output, store};

/// A game keeps the best runs on this many courses, the most recently beaten.
const MOST_GHOSTS: usize = 200;

/// Which of a game's replays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kept {
    Latest,
    /// The best run in the score table of this name.
    Best(String),
    /// The run that was left unfinished, among the levels of this name.
    Unfinished(String),
    /// The best run with the setup of this id.
    Ghost(u64),
}

impl Kept {
    fn name(&self, game: &str) -> String {
        let id = |name: &String| xxh3_64(name.as_bytes());
        match self {
            Self::Latest => format!("{game}/latest.replay"),
            Self::Best(table) => format!("{game}/best/{:016x}.replay", id(table)),
            Self::Unfinished(levels) => format!("{game}/unfinished/{:016x}.replay", id(levels)),
            Self::Ghost(setup) => format!("{game}/ghosts/{setup:016x}.replay"),
        }
    }
}

fn read(file: &File) -> Result<Replay> {
    Replay::from_bytes(file.bytes())
        .map_err(|error| file.error(format!("{error}; it is left as it is")))
}

impl Home {
    pub(crate) fn replay(&mut self, game: &str, kept: &Kept) -> Option<Replay> {
        let found = self.first_usable(&self.path(&kept.name(game))?, read);
        self.note(found)?.1
    }

    /// Keeps a replay: always, or with an `order`, only if it beats the one that is there.
    pub(crate) fn keep(&mut self, kept: &Kept, replay: &Replay, order: Option<ScoreOrder>) {
        self.locked(&kept.name(replay.game()), |home, first| {
            let (path, old) = home.first_usable(first, read)?;
            if old
                .zip(order)
                .is_none_or(|(old, order)| order.is_better(replay.end().score, old.end().score))
            {
                output::write_replay(&path, replay)?;
            }
            path.parent()
                .filter(|_| matches!(kept, Kept::Ghost(_)))
                .into_iter()
                .for_each(drop_old_ghosts);
            Ok(())
        });
    }

    /// Keeps one side's view of a match whose two games came to differ.
    pub(crate) fn keep_desync(&mut self, replay: &Replay, seat: usize) -> Option<PathBuf> {
        let bytes = self.note(replay.to_bytes().map_err(coinop_assets::Error::new))?;
        self.write_new(
            &format!("desyncs/{}-{}.replay", replay.game(), ["host", "guest"][seat]),
            &bytes,
        )
    }

    pub(crate) fn forget(&mut self, game: &str, kept: &Kept) {
        if self.replay(game, kept).is_some() {
            self.locked(&kept.name(game), |home, first| {
                let (path, _) = home.first_usable(first, read)?;
                store::remove(&path).map_err(|error| {
                    coinop_assets::Error::new(error).in_file(path.display().to_string())
                })
            });
        }
    }
}

fn drop_old_ghosts(folder: &Path) {
    for path in store::oldest_first(folder).iter().rev().skip(MOST_GHOSTS) {
        if store::open(path).and_then(|file| read(&file)).is_ok() {
            // One that stays only wastes a little room.
            let _ = store::remove(path);
        }
    }
}
