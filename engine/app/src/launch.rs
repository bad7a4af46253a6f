//! The options that an app starts with.

use std::path::PathBuf;

use coinop_assets::{File, Result, Watch};
use coinop_core::Replay;
use coinop_net::{OpenTransport, Role};
use coinop_runtime::{Choice, GameDef, LevelList, Seed};
use coinop_scene::backend::Graphics;

use crate::language::Language;

/// The log stops at this many warnings, so that hundreds of broken levels do not hide an error.
const MAX_WARNINGS_SHOWN: usize = 20;

/// What an [`App`](crate::App) opens with. The default is the first game's title screen.
#[derive(Clone, Debug, Default)]
pub struct LaunchOptions {
    /// Whether to open at the list of games, if the program has one.
    pub opens_launcher: bool,
    /// Overrides the back end and quality in the settings.
    pub graphics: Graphics,
    /// Overrides the language in the settings.
    pub language: Option<Language>,
    /// The index of the game.
    pub game: usize,
    /// A level file in place of the built-in levels.
    pub file: Option<File>,
    /// A level to start in at once, with no menu.
    pub level: Option<u32>,
    /// Whether to open at the title screen anyway, if there is a saved unfinished run in `level`.
    pub offers_continue: bool,
    /// The name of a mode.
    pub mode: Option<&'static str>,
    /// The number of players.
    pub players: Option<u8>,
    /// Whether the game's bot plays, if it has one. Its runs are not stored.
    pub bot: bool,
    /// How each run is seeded.
    pub seed: Seed,
    /// The folder for the player's data, which `COINOP_HOME` can set. With `None`, nothing is stored.
    pub home: Option<PathBuf>,
    /// Where to write a replay.
    pub record: Option<PathBuf>,
    /// A replay to watch instead of playing.
    pub replay: Option<Replay>,
    /// Whether `replay` is played on the newest rules, with no check that it matches.
    pub uses_new_rules: bool,
    /// What opens connections. With `None`, there is no online play.
    pub open_transport: Option<OpenTransport>,
    /// A lobby to host or join.
    pub online: Option<OnlineOptions>,
    /// What to open the level editor with.
    pub edit: Option<EditOptions>,
}

/// How the command line enters a lobby. The player starts out ready.
#[derive(Clone, Debug)]
pub struct OnlineOptions {
    /// Whether to host or join, and by what route.
    pub role: Role,
    /// Overrides the name in the settings.
    pub name: Option<String>,
    /// Whether a guest only watches.
    pub is_spectator: bool,
    /// A host's first match waits for this many players.
    pub min_players: u8,
}

impl From<Role> for OnlineOptions {
    fn from(role: Role) -> Self {
        Self { role, name: None, is_spectator: false, min_players: 2 }
    }
}

/// What the level editor opens with.
#[derive(Clone, Debug)]
pub enum EditOptions {
    /// The player's own levels.
    MyLevels,
    /// A copy of this level of [`LaunchOptions::file`], or of the built-in ones.
    Copy(u32),
    /// This level of a file, which need not exist yet.
    File(PathBuf, u32),
}

impl LaunchOptions {
    /// Reads the levels and logs their warnings. Returns them with the options for the first run.
    /// Every file that is read is added to `watch`, for hot reload.
    pub fn load_levels(
        &self,
        game: &GameDef,
        watch: &Watch,
    ) -> Result<(Box<dyn LevelList>, Choice)> {
        let (levels, _) = game.open_watched(self.file.as_ref(), watch)?;
        let mut choice = game.default_choice();
        choice.mode = self.mode.unwrap_or(choice.mode);
        choice.players = self.players.unwrap_or(choice.players);
        choice.seed = self.seed.generate();
        choice.level = self.level.or_else(|| levels.first_playable(&choice)).unwrap_or(1);
        let mut warnings = levels.report().warnings;
        if !warnings.is_empty() {
            // If the chosen level cannot start, the caller is about to report that as an error.
            let error = levels.start(&choice).err();
            warnings.retain(|warning| Some(warning) != error.as_ref());
        }
        for warning in warnings.iter().take(MAX_WARNINGS_SHOWN) {
            tracing::warn!("{warning}");
        }
        if warnings.len() > MAX_WARNINGS_SHOWN {
            tracing::warn!("{} more; `check` lists them all", warnings.len() - MAX_WARNINGS_SHOWN);
        }
        Ok((levels, choice))
    }
}
