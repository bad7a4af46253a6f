//! What a view needs to draw its own title and end screens in place of the engine's menus.

/// A screen that a game has chosen to draw itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnScreen {
    /// The title screen. The state is that of a new run, and no ticks are played.
    Title,
    /// The screen after a win or a loss. It starts a moment after the last tick, so that a player
    /// who is still pressing buttons does not dismiss it.
    End,
}

/// The facts that title and end screens show. Those about runs and scores are set only on the
/// title screen and once a run is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MenuInfo {
    /// The screen that the view should draw now, if any.
    pub own_screen: Option<OwnScreen>,
    /// Whether one of the engine's menus is open over the view, and takes the input.
    pub is_open: bool,
    /// Whether there is an unfinished run for [`Request::Continue`](crate::Request::Continue).
    pub can_continue: bool,
    /// Whether the run was won, and there is a level for
    /// [`Request::NextLevel`](crate::Request::NextLevel).
    pub has_next_level: bool,
    /// Whether the run has entered the score table, so that [`MenuPage::Initials`] can open.
    pub has_new_score: bool,
    /// Whether [`MenuPage::Online`] can open.
    pub can_play_online: bool,
    /// Whether [`Request::Quit`](crate::Request::Quit) works. In a browser it does not.
    pub can_quit: bool,
    /// The number of levels that a run can start in.
    pub level_count: u32,
    /// The top score in the table of the selected level, mode and number of players.
    pub best_score: Option<i64>,
}

/// One of the engine's menus, for [`Request::Open`](crate::Request::Open). During a run, only
/// `Main`, `Settings` and `Controls` open, and they pause it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuPage {
    /// The menu that the pause button opens: the engine's title, pause or end menu.
    Main,
    /// Volume, graphics, language and the other settings.
    Settings,
    /// The buttons of each action.
    Controls,
    /// The score table, stored replays and unfinished runs.
    Scores,
    /// The initials of the score that has just been entered.
    Initials,
    /// Hosting and joining an online match.
    Online,
    /// The file browser, which opens a player's level or replay.
    Files,
}

/// What [`Request::Play`](crate::Request::Play) starts. Whatever is not set stays as it is selected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunOptions {
    /// The level, counted from 1.
    pub level: Option<u32>,
    /// The name of one of the game's modes.
    pub mode: Option<&'static str>,
    /// The number of players.
    pub players: Option<u8>,
    /// Whether to use today's seed, which is the same for everyone, in place of a random one.
    pub is_daily: Option<bool>,
}

impl RunOptions {
    /// Sets the level, counted from 1.
    pub fn level(self, level: u32) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Sets the mode, by its name.
    pub fn mode(self, name: &'static str) -> Self {
        Self { mode: Some(name), ..self }
    }

    /// Sets the number of players.
    pub fn players(self, players: u8) -> Self {
        Self { players: Some(players), ..self }
    }

    /// Chooses between today's seed and a random one.
    pub fn daily(self, is_daily: bool) -> Self {
        Self { is_daily: Some(is_daily), ..self }
    }
}
