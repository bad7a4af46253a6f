//! A link to a level: the draft and its proof, in an [`Envelope`].

use coinop_assets::{Error, File, Result};

use super::Proof;
use super::envelope::{Envelope, MAX_HEAD_BYTES, is_web_address, link_name};
use crate::editing::Draft;

const ENVELOPE: Envelope = Envelope { scheme: "coinop:", version: 1 };

/// A shared level.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The game's name, in the characters that a link may have.
    pub game: String,
    /// The level.
    pub level: Draft,
    /// The author's win. Only playing it shows whether it is one.
    pub proof: Option<Proof>,
}

impl Link {
    pub(super) fn new(game: &str, level: &Draft, proof: Option<Proof>) -> Self {
        let mut level = level.clone();
        for object in &mut level.objects {
            object.id.clear();
        }
        Self { game: link_name(game), level, proof }
    }

    /// A file that holds a link's text. Messages call it "the link".
    pub fn to_file(text: &str) -> File {
        File::from_bytes("the link", text)
    }

    /// Whether a file starts with a link, even a broken one.
    pub fn recognises(file: &File) -> bool {
        ENVELOPE.game_of(file).is_some()
    }

    /// Whether a file starts with a link to a level of the game with this id.
    pub fn is_for(file: &File, game: &str) -> bool {
        ENVELOPE.game_of(file) == Some(link_name(game))
    }

    /// Reads a link. Line breaks in it and any text after it are ignored.
    pub fn read(file: &File) -> Result<Self> {
        let (game, (level, proof)) = ENVELOPE.read(file, "a link to a level")?;
        Ok(Self { game, level, proof })
    }

    /// The link as text: an address on `site`, or a code if `site` is empty.
    pub fn to_text(&self, site: &str) -> Result<String> {
        let text = ENVELOPE.write(&self.game, &(&self.level, &self.proof), site);
        text.ok_or_else(|| Error::new("This level is too large for a link"))
    }

    /// Checks the address of a site that links are to open.
    pub fn check_site(site: &str) -> Result<(), &'static str> {
        let is_valid = is_web_address(site)
            && site.len() < MAX_HEAD_BYTES / 4
            && !site.contains(|c: char| c.is_whitespace() || c.is_control());
        (site.is_empty() || is_valid)
            .then_some(())
            .ok_or("write an address that starts with https://")
    }
}
