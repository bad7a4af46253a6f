//! Keeps the level that is being edited in "My levels", and makes its link.

use std::path::Path;

use coinop_assets::{Error, File, Result};
use coinop_runtime::editing::Draft;
use coinop_runtime::{Proof, capitalised};

use super::level_file;
use crate::context::Context;
use crate::requests::PlatformRequest;
use crate::storage::{LevelFile, LevelId, StoredLevel, Win, backend};

/// Each write waits for the disk, so quick changes share one.
const STORE_INTERVAL_SECONDS: f32 = 0.5;
const RETRY_SECONDS: f32 = 5.0;

/// One of "My levels". A new one is not stored until it has been changed.
pub(crate) struct Document {
    id: LevelId,
    pub(super) stored: StoredLevel,
    /// The file whose folder holds what the level refers to.
    pub(super) beside: Option<File>,
    /// The stored file's version when this program last read or wrote it.
    version: Option<backend::FileVersion>,
    pub(super) has_changes: bool,
    seconds_until_store: f32,
}

impl Document {
    pub(crate) fn new(context: &mut Context, level: Draft, beside: Option<File>) -> Self {
        let last = context.profile.data_dir.my_levels(context.selection.game()).pop();
        let stored =
            StoredLevel::new(level, last.map_or(0, |(_, last)| last.order.saturating_add(1)));
        Self {
            id: LevelId::new(),
            stored,
            beside,
            version: None,
            has_changes: false,
            seconds_until_store: 0.0,
        }
    }

    pub(crate) fn open(context: &mut Context, id: LevelId) -> Result<Self> {
        let game = context.selection.game();
        let data_dir = &mut context.profile.data_dir;
        let stored = data_dir
            .my_level(game, &id)
            .ok_or_else(|| Error::new("That level is no longer there"))?;
        let beside = stored.file.as_ref().and_then(|file| backend::open(&file.path).ok());
        let version = data_dir.my_level_version(game, &id);
        Ok(Self { id, stored, beside, version, has_changes: false, seconds_until_store: 0.0 })
    }

    /// Opens a level of a user's file, with any changes to it that were not saved. A file that
    /// does not exist yet gets a new level.
    pub(crate) fn for_file(context: &mut Context, path: &Path, number: u32) -> Result<Self> {
        let game = context.selection.game();
        let file = backend::exists(path).then(|| backend::open(path)).transpose()?;
        let level = match &file {
            Some(file) => game.read_draft(Some(file), number)?,
            None => context.template(0)?,
        };
        let path = std::path::absolute(path).map_err(Error::new)?;
        let linked = Some(LevelFile { path, number, hash: level_file::hash(game, &level) });
        let mut all = context.profile.data_dir.my_levels(game).into_iter();
        if let Some((id, stored)) = all.rfind(|(_, stored)| stored.file == linked) {
            if level_file::hash(game, &stored.level) != level_file::hash(game, &level) {
                context.toasts.show("Your unsaved changes are still here");
            }
            return Self::open(context, id);
        }
        let mut document = Self::new(context, level, file);
        document.stored.file = linked;
        Ok(document)
    }

    pub(super) fn set_win(&mut self, win: Option<Win>) {
        self.stored.win = win.or(self.stored.win.take());
        self.has_changes = true;
    }

    pub(super) fn update(&mut self, context: &mut Context, level: &Draft, dt: f32) {
        self.seconds_until_store -= dt;
        if self.seconds_until_store <= 0.0 {
            self.store(context, level);
        }
    }

    /// Writes the level if it has changed. If another window has too, both versions are kept.
    pub(super) fn store(&mut self, context: &mut Context, level: &Draft) {
        if !self.has_changes && self.stored.level == *level {
            return;
        }
        self.stored.level.clone_from(level);
        let game = context.selection.game();
        let data_dir = &mut context.profile.data_dir;
        if data_dir.my_level_version(game, &self.id) != self.version {
            self.id = LevelId::new();
        }
        self.has_changes = !data_dir.store_my_level(game, &self.id, &self.stored);
        self.version = data_dir.my_level_version(game, &self.id);
        self.seconds_until_store =
            if self.has_changes { RETRY_SECONDS } else { STORE_INTERVAL_SECONDS };
    }

    pub(crate) fn rename(&mut self, context: &mut Context, title: &str) {
        let mut level = self.stored.level.clone();
        level.properties.set(Draft::TITLE, title);
        self.store(context, &level);
    }

    /// The player's win, if the level still plays as it did then.
    pub(super) fn proof(&self, content_id: Option<u64>) -> Option<&Proof> {
        self.stored.proof_for(content_id)
    }

    pub(crate) fn to_file(&self, context: &Context) -> Result<File> {
        let Self { stored, beside, .. } = self;
        context.game().start_draft(&stored.level, beside.as_ref()).map_err(unplayable)?;
        context.game().draft_file(&stored.level, beside.as_ref())
    }

    /// Puts a link to the stored level on the clipboard.
    pub(crate) fn copy_link(&self, context: &mut Context) -> Result<()> {
        let game = context.game();
        let Self { stored, beside, .. } = self;
        let run = game.start_draft(&stored.level, beside.as_ref()).map_err(unplayable)?;
        let site = context.share_site();
        let text = |proof| game.share(&stored.level, beside.as_ref(), proof)?.to_text(site);
        let with_win = self.proof(Some(run.content_id())).map(|proof| text(Some(proof.clone())));
        let (link, message) = match with_win {
            Some(Ok(link)) => (link, "Link copied, with your win"),
            Some(Err(_)) => (text(None)?, "Link copied. Your win was too long for it"),
            None => (text(None)?, "Link copied. Clear the level from its start to add your win"),
        };
        context.requests.push(PlatformRequest::Copy(link));
        context.toasts.show(message);
        Ok(())
    }
}

pub(super) fn unplayable(error: Error) -> Error {
    Error::new(format!("It cannot be played yet: {}", capitalised(error.cause())))
}
