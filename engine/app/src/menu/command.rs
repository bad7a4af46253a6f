//! The pages of the menus, and what their items do.

use std::path::PathBuf;

use coinop_scene::RunOptions;
use strum::{IntoStaticStr, VariantNames};

use crate::online::{OnlineCommand, OnlineField};
use crate::settings::Setting;
use crate::storage::{LevelId, ReplaySlot, RunFile};

#[derive(Clone, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
pub(crate) enum Page {
    Title,
    Pause,
    /// Asks how to continue after the level file was edited during a run.
    LevelsChanged,
    /// Takes the pause menu's place once an edited script has been applied.
    ScriptChanged {
        repeats_inputs: bool,
    },
    /// Asks whether to keep a long run before restarting. A level of `None` is the selected one.
    ConfirmRestart(Option<u32>),
    /// Offers to play a replay that no longer matches the game on the new rules.
    GameChanged,
    End,
    Initials,
    Scores,
    /// Lists the score tables of other files, and of earlier versions of this one.
    OtherScoreTables,
    ScoreTable(String),
    UnfinishedRuns,
    DeleteRun,
    ConfirmDelete(RunFile),
    Settings,
    Controls,
    /// Waits for the new button of the binding with this name.
    Rebind(String),
    Levels,
    Files(PathBuf),
    Online,
    TextField(OnlineField),
    /// Asks whether to follow an invitation, and says whose relay that contacts.
    Invitation,
    Lobby,
    MyLevels,
    MyLevel(LevelId),
    RenameMyLevel(LevelId),
    DeleteMyLevel(LevelId),
    /// Introduces a level that came as a link.
    Received,
    Editor,
    EditorHelp,
    /// Types one of the level's values, or one of an object's.
    EditorText,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MenuCommand {
    Go(Destination),
    Open(Page),
    Back,
    /// Steps a value forwards or backwards.
    Cycle(Selector, i32),
    /// Opens a page on confirm, and steps a value on left and right.
    OpenOrCycle(Page, Selector),
    /// Tells the view that the player activated the game's own pause menu item with this label.
    NotifyView(&'static str),
    ResetControls,
    ExportSolutions,
    SaveReplay,
    DeleteRun(RunFile),
    /// Frees storage by deleting the oldest ghosts, which are replays that the player races against.
    DeleteOldGhosts,
    /// Takes the saves of a loaded game that has the same name but came from another file.
    CopySaves,
    Paste,
    /// Rewinds a few seconds, for a player who has no button to hold.
    Rewind,
    PickFiles,
    PickFolder,
    /// Starts playing from the tick that the replay viewer shows.
    TakeOver,
    Online(OnlineCommand),
    SetText(TextTarget, String),
    Playtest {
        is_from_cursor: bool,
    },
    EndPlaytest,
    SaveLevelFile,
    /// `None` is the level in the editor.
    CopyLink(Option<LevelId>),
    ReorderMyLevel(LevelId, isize),
    DeleteMyLevel(LevelId),
}

/// What a menu's text field edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextTarget {
    Online(OnlineField),
    Initials,
    LevelTitle,
    EditorValue,
}

/// The level that the editor opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EditTarget {
    Template(usize),
    /// A copy of one of the selected levels. `None` is the selected one.
    Copy(Option<u32>),
    Stored(LevelId),
    File(PathBuf, u32),
}

/// A change of screen, which happens behind a transition. A level of `None` is the selected one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    /// Plays a level, resuming any half-finished attempt that the game stored.
    Play(Option<u32>),
    /// Selects what a view asked for, and plays it.
    PlayWith(RunOptions),
    NextLevel,
    /// Plays a level from its start.
    Restart(Option<u32>),
    RestartWithNewSeed,
    DeleteRunAndRestart(Option<u32>),
    Continue(RunFile),
    Watch(ReplaySlot),
    WatchEndedRun,
    /// Watches the run's inputs replayed on the levels that hot reload has just changed.
    WatchOnChangedLevels,
    /// Opens the main one of these files, folders and zips.
    Files(Vec<PathBuf>),
    /// Watches the inputs of a replay that no longer matches the game.
    WatchOnNewRules,
    Edit(EditTarget),
    MyLevels,
    PlayMyLevel(LevelId),
    PlayReceived {
        is_racing: bool,
    },
    /// Ends an online match for everyone.
    Lobby,
    Title,
    /// Shows the title screen of the game with this index.
    Game(usize),
    GameList,
    Quit,
}

/// A value in a menu that left and right step through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selector {
    Level,
    Mode,
    Players,
    /// A random seed or the daily seed.
    Seed,
    /// The save data with or without what assisted runs stored.
    SaveData,
    Setting(Setting),
}

impl MenuCommand {
    /// The command for moving an item that has this command left (negative) or right.
    pub(super) fn stepped(&self, step: i32) -> Option<Self> {
        let (Self::Cycle(selector, _) | Self::OpenOrCycle(_, selector)) = *self else {
            return None;
        };
        Some(Self::Cycle(selector, step))
    }
}
