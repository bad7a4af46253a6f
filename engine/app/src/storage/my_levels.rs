//! The levels that a player has made. Each is one JSON file, so that one cannot harm another.

use std::path::PathBuf;

use coinop_assets::{Error, File, Result};
use coinop_runtime::editing::Draft;
use coinop_runtime::{GameDef, Proof, Seed};
use serde::{Deserialize, Serialize};

use super::{DataDir, backend, output};

const FORMAT_VERSION: u32 = 1;

/// The stem of a stored level's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LevelId(String);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StoredLevel {
    format: u32,
    /// "My levels" lists lower numbers first.
    pub(crate) order: u64,
    pub(crate) level: Draft,
    pub(crate) file: Option<LevelFile>,
    pub(crate) win: Option<Win>,
}

/// The user's own file that Save writes the level to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LevelFile {
    pub(crate) path: PathBuf,
    pub(crate) number: u32,
    /// A hash of the level as it was last read or written, which shows whether another program has changed it.
    pub(crate) hash: u64,
}

/// The player's win. It holds only while the level has this content.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Win {
    pub(crate) content_id: u64,
    pub(crate) proof: Proof,
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

impl LevelId {
    pub(crate) fn new() -> Self {
        Self(format!("{:016x}", Seed::Random.generate()))
    }

    fn file_name(&self, game: &GameDef) -> String {
        format!("{}/{}.json", folder(game), self.0)
    }
}

impl StoredLevel {
    pub(crate) fn new(level: Draft, order: u64) -> Self {
        Self { format: FORMAT_VERSION, order, level, file: None, win: None }
    }

    pub(crate) fn proof_for(&self, content_id: Option<u64>) -> Option<&Proof> {
        self.win.as_ref().filter(|win| Some(win.content_id) == content_id).map(|win| &win.proof)
    }
}

impl DataDir {
    /// A game's stored levels in the player's order. One that cannot be read is reported and kept.
    pub(crate) fn my_levels(&mut self, game: &GameDef) -> Vec<(LevelId, StoredLevel)> {
        let names = self.list(&folder(game));
        let ids = names
            .iter()
            .filter_map(|name| name.strip_suffix(".json"))
            .map(|stem| LevelId(stem.into()));
        let mut levels =
            Vec::from_iter(ids.filter_map(|id| Some((id.clone(), self.my_level(game, &id)?))));
        levels.sort_by(|(a_id, a), (b_id, b)| (a.order, &a_id.0).cmp(&(b.order, &b_id.0)));
        levels
    }

    pub(crate) fn my_level(&mut self, game: &GameDef, id: &LevelId) -> Option<StoredLevel> {
        let path = self.path(&id.file_name(game))?;
        self.ok_or_report(backend::open(&path).and_then(|file| parse(&file)))
    }

    /// The player's win on any stored level that has this content.
    pub fn find_proof(&mut self, game: &GameDef, content_id: u64) -> Option<Proof> {
        self.my_levels(game)
            .iter()
            .find_map(|(_, stored)| stored.proof_for(Some(content_id)).cloned())
    }

    /// It differs once any program has written the level's file.
    pub(crate) fn my_level_version(
        &self,
        game: &GameDef,
        id: &LevelId,
    ) -> Option<backend::FileVersion> {
        backend::file_version(&self.path(&id.file_name(game))?)
    }

    /// Returns whether it was written.
    pub(crate) fn store_my_level(
        &mut self,
        game: &GameDef,
        id: &LevelId,
        stored: &StoredLevel,
    ) -> bool {
        let write = |_: &mut Self, path: &_| {
            output::write(path, &serde_json::to_vec(stored).map_err(Error::new)?)
        };
        self.with_lock(&id.file_name(game), write).is_some()
    }

    pub(crate) fn delete_my_level(&mut self, game: &GameDef, id: &LevelId) {
        self.delete(&id.file_name(game));
    }

    /// Moves a level one place up or down the list.
    pub(crate) fn reorder_my_level(&mut self, game: &GameDef, id: &LevelId, step: isize) {
        let mut levels = self.my_levels(game);
        let Some(index) = levels.iter().position(|(other, _)| other == id) else { return };
        let other = index.saturating_add_signed(step).min(levels.len() - 1);
        levels.swap(index, other);
        for (order, (id, stored)) in (0..).zip(&mut levels) {
            if std::mem::replace(&mut stored.order, order) != order {
                self.store_my_level(game, id, stored);
            }
        }
    }
}

fn folder(game: &GameDef) -> String {
    format!("{}/my-levels", game.storage_name)
}

fn parse(file: &File) -> Result<StoredLevel> {
    let damaged =
        |error| file.error(format!("this level is damaged, and is left as it is: {error}"));
    let Header { format } = serde_json::from_slice(file.bytes()).map_err(damaged)?;
    if format > FORMAT_VERSION {
        let cause =
            format!("has format version {format} and this program reads up to {FORMAT_VERSION}");
        return Err(file.error(format!("the file {cause}; it is left as it is")));
    }
    serde_json::from_slice(file.bytes()).map_err(damaged)
}
