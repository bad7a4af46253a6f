//! Levels that travel as links, with their author's win as the proof that they can be finished.

mod envelope;
mod link;
mod proof;

use std::borrow::Cow;
use std::path::Path;

use coinop_assets::{Error, File, Result};

use crate::editing::Draft;
use crate::game_def::GameDef;
pub use envelope::{Envelope, link_name};
pub use link::Link;
pub use proof::{Proof, ProofCheck};

/// The link that a command-line argument holds, as a file.
pub fn link_in_argument(argument: &Path) -> Option<File> {
    let file = Link::to_file(&argument.to_string_lossy());
    Link::recognises(&file).then_some(file)
}

impl GameDef {
    /// Reads a link, which must be for this game.
    pub fn read_link(&self, file: &File) -> Result<Link> {
        let link = Link::read(file)?;
        if !Link::is_for(file, self.id) {
            return Err(file.error(format!("it is a level for {}, not {}", link.game, self.name)));
        }
        Ok(link)
    }

    /// The level file that a link stands for. Any other file is returned as it is.
    pub fn level_file<'a>(&self, file: &'a File) -> Result<Cow<'a, File>> {
        if !Link::recognises(file) {
            return Ok(Cow::Borrowed(file));
        }
        let level = self.read_link(file)?.level;
        // The new file has no folder, so a stranger's level cannot refer to the player's files.
        let written = self.draft_file(&level, Some(&Link::to_file("")));
        written.map(Cow::Owned).map_err(|error| file.error(error.cause()))
    }

    /// Makes a link to a draft. It fails if the draft would play differently without the files
    /// near `beside`.
    pub fn share(
        &self,
        level: &Draft,
        beside: Option<&File>,
        proof: Option<Proof>,
    ) -> Result<Link> {
        let id = self.start_draft(level, beside)?.content_id();
        if !self.start_draft(level, None).is_ok_and(|run| run.content_id() == id) {
            return Err(Error::new("A link cannot hold the other files that this level needs"));
        }
        Ok(Link::new(self.id, level, proof))
    }
}
