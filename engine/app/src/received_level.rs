//! A level that came as a link, and the check of its author's win.

use std::time::Duration;

use coinop_assets::File;
use coinop_core::Replay;
use coinop_runtime::{GameDef, LevelList, Link, ProofCheck};

/// A long or heavy run is checked over many frames, so that a stranger's link cannot hang the program.
const TIME_PER_FRAME: Duration = Duration::from_millis(6);

pub(crate) struct ReceivedLevel {
    pub(crate) win: AuthorsWin,
    /// Whether new runs get the author's run as a ghost.
    pub(crate) is_racing: bool,
}

pub(crate) enum AuthorsWin {
    Missing,
    Checking(ProofCheck),
    Verified(Replay),
    Failed,
}

impl ReceivedLevel {
    /// Returns `None` for a file that is not a link.
    pub(crate) fn new(game: &GameDef, levels: &dyn LevelList, file: &File) -> Option<Self> {
        let link = Link::recognises(file).then(|| game.read_link(file))?.ok()?;
        let check = link.proof.map(|proof| proof.check(game, levels));
        let win = check.map_or(AuthorsWin::Missing, |check| {
            check.map_or(AuthorsWin::Failed, AuthorsWin::Checking)
        });
        Some(Self { win, is_racing: false })
    }

    /// Goes on with the check, and returns whether that has just ended.
    pub(crate) fn update(&mut self) -> bool {
        let AuthorsWin::Checking(check) = &mut self.win else { return false };
        let Some(result) = check.resume(TIME_PER_FRAME) else { return false };
        self.win = result.map_or(AuthorsWin::Failed, AuthorsWin::Verified);
        true
    }

    pub(crate) fn ghost(&self) -> Option<&Replay> {
        match &self.win {
            AuthorsWin::Verified(replay) if self.is_racing => Some(replay),
            _ => None,
        }
    }
}
