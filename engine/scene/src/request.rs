//! Messages between a view and the engine, and the save data that a view stores.

use std::collections::BTreeMap;
use std::rc::Rc;

use coinop_core::{Input, SaveData};

use crate::{MenuPage, RunOptions};

/// A command from a view to the engine. Requests are ignored when there is no window.
///
/// Those from `Play` on do what the engine's menus do, and save any run that they leave. They are
/// ignored in the replay viewer, while one of the engine's menus is open, and when
/// [`MenuInfo`](crate::MenuInfo) says that they are not possible.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Put text on the clipboard.
    Copy(String),
    /// Store a value in the game's [`Progress`]. An empty value removes the key.
    Store {
        /// Any name that the game chooses.
        key: String,
        /// The value to store.
        value: String,
    },
    /// Like `Store`, for a preference such as a camera mode. Every run sees it, even if it was
    /// chosen in a rewound run or while watching a replay.
    StorePreference {
        /// Any name that the game chooses.
        key: String,
        /// The value to store.
        value: String,
    },
    /// On the title screen, replace the save data that the next runs start with. The next
    /// frame's setup has it. In a run this is ignored.
    Save(SaveData),
    /// Open the replay viewer on these inputs, played from the level's start.
    Watch(Vec<Input>),
    /// Show a toast: a line of text that disappears after a moment.
    #[doc(alias = "toast")]
    Say(String),
    /// Start a new run.
    Play(RunOptions),
    /// Continue the unfinished run, or list the runs if there are several.
    Continue,
    /// Play the level after the one that was won.
    NextLevel,
    /// Start a new run with the same options. The seed is new, unless the game has seeded courses.
    PlayAgain,
    /// Open the replay viewer on this run.
    WatchReplay,
    /// Write this run's replay to the player's folder, or download it in a browser.
    SaveReplay,
    /// Open one of the engine's menus.
    Open(MenuPage),
    /// Go to the title screen.
    Title,
    /// End the program.
    Quit,
}

/// A notification from the engine to a view.
#[doc(alias = "notification")]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// The player activated a menu entry that the game added. This is the entry's label.
    Chosen(&'static str),
    /// The player pasted text, and the engine did not recognise it as a level to open.
    Pasted(String),
    /// The player pressed Ctrl+C. The view may answer with [`Request::Copy`].
    CopyWanted,
}

/// A game's save data for this player: text values by key.
#[doc(alias = "save data")]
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
