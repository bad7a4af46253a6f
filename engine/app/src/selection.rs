//! The game, level file, level and mode that are selected.

use coinop_assets::{Error, File, Result, Watch};
use coinop_core::{Outcome, Replay};
use coinop_runtime::{Choice, GameDef, Games, LevelList, LoadedRun, Run, Seed};
use coinop_scene::RunOptions;

use crate::launch::LaunchOptions;
use crate::level_keys::{LevelKeys, TableName};
use crate::received_level::ReceivedLevel;

pub(crate) struct Selection {
    pub(crate) games: Games,
    pub(crate) game_index: usize,
    pub(crate) levels: Box<dyn LevelList>,
    /// The level, mode, player count and seed of the next run.
    pub(crate) choice: Choice,
    pub(crate) seed: Seed,
    pub(crate) keys: LevelKeys,
    /// Whether new runs start without what assisted runs added to the save data.
    pub(crate) uses_unassisted_data: bool,
    /// The storage key of the current run's levels, if they are not the selected levels. That
    /// happens when they come from a replay or from an online host.
    pub(crate) external_levels_id: Option<String>,
    pub(crate) file: Option<File>,
    /// This is set if the file is a link.
    pub(crate) received: Option<ReceivedLevel>,
    /// Every file that the levels were read from.
    watch: Watch,
}

impl Selection {
    pub(crate) fn new(games: Games, launch: &LaunchOptions) -> Result<Self> {
        let selection = Self::without_games(&games, launch)?;
        Ok(Self { games, ..selection })
    }

    fn without_games(games: &Games, launch: &LaunchOptions) -> Result<Self> {
        let game = games.get(launch.game).ok_or_else(|| Error::new("there is no game to play"))?;
        let watch = Watch::default();
        let (levels, choice) = launch.load_levels(game, &watch)?;
        Ok(Self {
            keys: LevelKeys::new(game, &*levels, launch.file.as_ref()),
            received: launch
                .file
                .as_ref()
                .and_then(|file| ReceivedLevel::new(game, &*levels, file)),
            games: Games::default(),
            game_index: launch.game,
            levels,
            choice,
            seed: launch.seed,
            uses_unassisted_data: false,
            external_levels_id: None,
            file: launch.file.clone(),
            watch,
        })
    }

    pub(crate) fn game(&self) -> &GameDef {
        &self.games[self.game_index]
    }

    pub(crate) fn start(&self) -> Result<Box<dyn Run>> {
        self.levels.start(&self.choice)
    }

    /// Selects a game, with its own levels or a file's. On failure nothing changes.
    pub(crate) fn switch(&mut self, index: usize, file: Option<File>) -> Result<()> {
        let launch = LaunchOptions { game: index, file, ..LaunchOptions::default() };
        let selection = Self::without_games(&self.games, &launch)?;
        selection.start()?;
        *self = Self { games: std::mem::take(&mut self.games), ..selection };
        Ok(())
    }

    /// Whether a file that the levels came from has changed since it was read.
    pub(crate) fn is_stale(&self) -> bool {
        self.watch.is_stale()
    }

    /// Reads the levels again. If they are broken, or the selected one is, the old ones stay.
    pub(crate) fn reload(&mut self) -> Result<()> {
        self.watch = Watch::default();
        let (levels, file) = self.game().open_watched(self.file.as_ref(), &self.watch)?;
        if let Some(origin) = &self.game().origin {
            // The saves stay where they are, even if the script has changed its name.
            let storage_name = self.game().storage_name;
            let mut game = (origin.reload)()?;
            game.storage_name = storage_name;
            self.choice.mode =
                game.find_mode(self.choice.mode).unwrap_or(game.default_choice().mode);
            self.choice.players = self.choice.players.min(game.max_players);
            self.games[self.game_index] = game;
        }
        let mut choice = self.choice;
        choice.level = choice.level.min(levels.count()).max(1);
        levels.start(&choice)?;
        self.keys = LevelKeys::new(self.game(), &*levels, file.as_ref());
        self.received = file.and_then(|file| ReceivedLevel::new(self.game(), &*levels, &file));
        self.levels = levels;
        self.choice = choice;
        Ok(())
    }

    /// Selects the options of the next run. If the game cannot start with them, nothing changes.
    pub(crate) fn select_options(&mut self, options: RunOptions) -> Result<()> {
        let game = self.game();
        let mut choice = self.choice;
        choice.level = options.level.unwrap_or(choice.level);
        choice.players = options.players.unwrap_or(choice.players);
        if let Some(name) = options.mode {
            choice.mode = game.find_mode(name).map_err(Error::new)?;
        }
        if !(1..=game.max_players).contains(&choice.players) {
            let GameDef { name, max_players, .. } = game;
            let cause = format!("{name} is for 1 to {max_players} players, not {}", choice.players);
            return Err(Error::new(cause));
        }
        self.levels.start(&choice)?;
        self.choice = choice;
        if let Some(is_daily) = options.is_daily {
            self.seed = if is_daily { Seed::Daily } else { Seed::Random };
        }
        self.reseed();
        Ok(())
    }

    pub(crate) fn reseed(&mut self) {
        self.choice.seed = self.seed.generate();
    }

    /// Plays a replay to its end. Replays store no art, so it is taken from the levels if they match.
    pub(crate) fn load_replay(&self, replay: &Replay) -> LoadedRun {
        self.levels.load_replay(replay, self.game().modes)
    }

    /// Selects the level, mode and players of a loaded run, and notes whether its levels are external.
    pub(crate) fn select_run(&mut self, run: &dyn Run) {
        self.choice = self.game().start_options_of(run);
        self.choice.level = self.choice.level.min(self.levels.count()).max(1);
        self.external_levels_id =
            (!self.has_levels_of(run)).then(|| format!("replay {:016x}", run.content_id()));
    }

    /// Whether a run was played on the selected levels, judged by the hash of their content.
    pub(crate) fn has_levels_of(&self, run: &dyn Run) -> bool {
        self.levels.content_id(&self.game().start_options_of(run)) == Some(run.content_id())
    }

    pub(crate) fn levels_key(&self) -> &str {
        self.external_levels_id.as_ref().unwrap_or(&self.keys.all_levels)
    }

    /// The level after the one that a run was won in, skipping broken ones.
    pub(crate) fn next_level(&self, run: &dyn Run) -> Option<u32> {
        let status = run.status();
        let mut next = self.choice;
        next.level = status.level.saturating_add(1);
        (status.outcome == Outcome::Won).then(|| self.levels.first_playable(&next)).flatten()
    }

    pub(crate) fn table_name(&self) -> String {
        let order = self.game().score_order;
        match &self.external_levels_id {
            Some(key) => TableName::new(key, &self.choice, order).to_string(),
            None => self.keys.table_name(&self.choice, order),
        }
    }

    pub(crate) fn level_label(&self, level: u32) -> String {
        match self.levels.title(level) {
            title if title.is_empty() || title == level.to_string() => format!("Level {level}"),
            title => format!("{level}. {title}"),
        }
    }

    /// The selected mode's label, if there is a choice.
    pub(crate) fn mode_label(&self) -> Option<&'static str> {
        let modes = self.game().modes;
        let mode = modes.iter().find(|mode| mode.name == self.choice.mode);
        (modes.len() > 1).then(|| mode.map_or("", |mode| mode.label))
    }

    /// The selected number of players, if there is a choice.
    pub(crate) fn players_label(&self) -> Option<String> {
        let players = self.choice.players;
        (self.game().max_players > 1)
            .then(|| format!("{players} player{}", if players > 1 { "s" } else { "" }))
    }

    pub(crate) fn cycle_level(&mut self, step: i32) {
        let index = cycle(self.choice.level as usize - 1, step, self.levels.count() as usize);
        self.choice.level = index as u32 + 1;
    }

    pub(crate) fn cycle_players(&mut self, step: i32) {
        let index = usize::from(self.choice.players) - 1;
        self.choice.players = cycle(index, step, self.game().max_players.into()) as u8 + 1;
    }

    pub(crate) fn cycle_mode(&mut self, step: i32) {
        let modes = self.game().modes;
        let index = modes.iter().position(|mode| mode.name == self.choice.mode).unwrap_or(0);
        self.choice.mode = modes[cycle(index, step, modes.len())].name;
    }

    pub(crate) fn toggle_daily_seed(&mut self) {
        self.seed = if self.seed == Seed::Random { Seed::Daily } else { Seed::Random };
        self.reseed();
    }
}

/// Adds `step` to `index`, wrapping around at `count`.
pub(crate) fn cycle(index: usize, step: i32, count: usize) -> usize {
    (index as i64 + i64::from(step)).rem_euclid(count as i64) as usize
}
