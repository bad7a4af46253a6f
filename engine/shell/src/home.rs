//! The folder that keeps a player's things.

use std::path::PathBuf;

use coinop_assets::{Error, File, Result};
use coinop_core::Replay;
use etcetera::BaseStrategy;

use crate::{Cabinet, output};

/// A game keeps the best runs on this many courses, the most recently beaten.
const MOST_GHOSTS: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Home(pub(crate) PathBuf);

impl Home {
    /// `COINOP_HOME`, or else the platform's folder for a program's data.
    pub(crate) fn usual_folder() -> Option<PathBuf> {
        let chosen =
            std::env::var_os("COINOP_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        chosen.or_else(|| {
            Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("coinop"))
        })
    }

    /// The best run with the same setup as `run`.
    pub(crate) fn ghost(&self, run: &Replay) -> Result<Option<Replay>> {
        let path = self.ghost_path(run);
        if !path.exists() {
            return Ok(None);
        }
        let file = File::open(path)?;
        Replay::from_bytes(file.bytes()).map(Some).map_err(|error| file.error(error))
    }

    /// Keeps `run` if it beats the best. A file that cannot be read is reported and not replaced.
    pub(crate) fn offer_ghost(&self, run: &Replay, cabinet: &Cabinet) -> Result<()> {
        let best = self.ghost(run)?.map_or(0, |best| best.end().score);
        if !cabinet.score_order().is_better(run.end().score, best) {
            return Ok(());
        }
        let folder = self.ghost_folder(run);
        let unusable = |error| {
            Error::new(format!("cannot be used: {error}")).in_file(folder.display().to_string())
        };
        std::fs::create_dir_all(&folder).map_err(unusable)?;
        output::write_replay(&self.ghost_path(run), run)?;

        let dated = |entry: std::fs::DirEntry| {
            Some((entry.metadata().ok()?.modified().ok()?, entry.path()))
        };
        let mut kept: Vec<_> =
            folder.read_dir().map_err(unusable)?.flatten().filter_map(dated).collect();
        kept.sort();
        let mut oldest = kept.iter().rev().skip(MOST_GHOSTS).map(|(_, path)| path);
        let is_ours = |path: &&PathBuf| {
            std::fs::read(path).is_ok_and(|bytes| Replay::from_bytes(&bytes).is_ok())
        };
        oldest.by_ref().filter(is_ours).try_for_each(std::fs::remove_file).map_err(unusable)
    }

    fn ghost_folder(&self, run: &Replay) -> PathBuf {
        self.0.join(run.game()).join("ghosts")
    }

    fn ghost_path(&self, run: &Replay) -> PathBuf {
        self.ghost_folder(run).join(format!("{:016x}.replay", run.setup_id()))
    }
}
