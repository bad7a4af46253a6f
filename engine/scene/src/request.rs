//! What a view and the shell say to each other, as data.

use std::collections::BTreeMap;
use std::rc::Rc;

use coinop_core::Input;

/// Something that a view asks the shell to do. With no window, nothing is asked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Put text on the clipboard.
    Copy(String),
    /// Keep a value in the game's [`Progress`]. An empty one removes the key.
    Store {
        /// The game's own name for it.
        key: String,
        /// What to keep.
        value: String,
    },
    /// Show these inputs, played from the level's start, in the replay viewer.
    Watch(Vec<Input>),
    /// Show a line of text for a moment.
    Say(String),
}

/// Something that the shell tells a view.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// The player chose the game's own menu entry with this label.
    Chosen(&'static str),
    /// The player pasted text that is not a level.
    Pasted(String),
    /// The player pressed Ctrl+C.
    CopyWanted,
}

/// What a game has stored for this player, by key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress(Rc<BTreeMap<String, String>>);

impl Progress {
    /// The value last stored under a key.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }
}

impl FromIterator<(String, String)> for Progress {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(pairs: I) -> Self {
        Self(Rc::new(pairs.into_iter().collect()))
    }
}
