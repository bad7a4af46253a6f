//! The type-erased definition of a game, which the app and the command line use.

use std::path::Path;

use coinop_assets::{Error, File, Result, Source, Watch, backend};
use coinop_core::{Action, Game, Input, Replay};
use coinop_scene::Theme;
use xxhash_rust::xxh3::Xxh3;

use crate::bindings::{Binding, BindingTable, CustomButtons};
use crate::editing::EditorDef;
use crate::games::Origin;
use crate::level_list::{LevelList, LoadedRun, Loader, Opening};
use crate::levels::Choice;
use crate::options::{Mode, ScoreOrder};
use crate::run::Run;
use crate::sharing::Link;
use crate::subcommand::Subcommand;

type MoveParser = Box<dyn Fn(&str) -> Result<Box<dyn Iterator<Item = Input>>>>;

/// A game's definition, which games build as a [`Cabinet`](crate::Cabinet).
#[expect(missing_docs, reason = "`Game` and `CabinetBuilder` document the fields")]
pub struct GameDef {
    pub name: &'static str,
    /// The game's name in replays and in the settings. It is `name` for a compiled game.
    pub id: &'static str,
    /// The game's folder among the player's data. It is `name` for a compiled game.
    pub storage_name: &'static str,
    /// This is set if a [`GameLoader`](crate::GameLoader) made the game.
    pub origin: Option<Origin>,
    pub title: &'static str,
    pub rules_version: u32,
    pub actions: &'static [Action],
    pub reads_stick: bool,
    pub reads_aim_stick: bool,
    pub bindings: Vec<Binding>,
    pub modes: &'static [Mode],
    pub max_players: u8,
    pub theme: Theme,
    pub assets: Source,
    pub starter_level_path: Option<&'static str>,
    pub parse_moves: Option<MoveParser>,
    pub editor: Option<EditorDef>,
    pub has_seeded_levels: bool,
    pub has_own_title_screen: bool,
    pub has_own_end_screen: bool,
    pub has_compact_hud: bool,
    pub has_rewind: bool,
    pub opens_files: bool,
    pub(crate) allows_online_play: bool,
    pub(crate) online_players: Option<u8>,
    pub menu_entries: &'static [&'static str],
    pub score_order: ScoreOrder,
    pub subcommands: Vec<Subcommand>,
    /// The file viewer runs as a game, but has no menus and saves nothing.
    pub is_file_viewer: bool,
    /// The game's built-in assets, if `--assets` has overridden them.
    original_assets: Option<Source>,
    pub(crate) loader: Box<dyn Loader>,
}

impl GameDef {
    pub(crate) fn new<G: Game>(title: &'static str, loader: Box<dyn Loader>) -> Self {
        Self {
            name: G::NAME,
            id: G::NAME,
            storage_name: G::NAME,
            origin: None,
            title,
            rules_version: G::RULES_VERSION,
            actions: G::ACTIONS,
            reads_stick: G::READS_STICK,
            reads_aim_stick: G::READS_AIM_STICK,
            bindings: Binding::DIRECTIONS.to_vec(),
            modes: &[],
            max_players: 1,
            theme: Theme::default(),
            assets: Source::default(),
            starter_level_path: None,
            parse_moves: None,
            editor: None,
            has_seeded_levels: false,
            has_own_title_screen: false,
            has_own_end_screen: false,
            has_compact_hud: false,
            has_rewind: true,
            opens_files: true,
            allows_online_play: true,
            online_players: None,
            menu_entries: &[],
            score_order: ScoreOrder::HigherIsBetter,
            subcommands: Vec::new(),
            is_file_viewer: false,
            original_assets: None,
            loader,
        }
    }

    /// Whether the game can be hosted and joined.
    pub fn plays_online(&self) -> bool {
        self.max_online_players() > 1 && self.allows_online_play
    }

    /// The most players in an online match.
    pub fn max_online_players(&self) -> u8 {
        self.online_players.unwrap_or(self.max_players)
    }

    /// Whether a run has more players than one machine takes, as only an online match can.
    pub fn is_online_only(&self, run: &dyn Run) -> bool {
        run.players() > self.max_players.into()
    }

    /// Replaces the contents of `table` with this game's bindings and the player's changes.
    pub fn load_bindings(&self, table: &mut BindingTable, custom: &CustomButtons) {
        let rewind = self.has_rewind.then_some(&Binding::REWIND);
        let rules_actions = self.actions.iter().copied().collect();
        table.load(self.bindings.iter().chain(rewind), self.max_players, rules_actions, custom);
    }

    /// The default options for a run: one player, level 1, the first mode and seed 0.
    pub fn default_choice(&self) -> Choice {
        let mode = self.modes.first().map_or("", |mode| mode.name);
        Choice { level: 1, single_level: false, mode, players: 1, seed: 0 }
    }

    /// The level, mode, players and seed that a run was started with, limited to what this game offers.
    pub fn start_options_of(&self, run: &dyn Run) -> Choice {
        let choice = run.choice(self.modes);
        Choice { players: choice.players.min(self.max_players), ..choice }
    }

    /// Finds a mode by its name in any letter case, or lists the modes that there are.
    pub fn find_mode(&self, name: &str) -> Result<&'static str, String> {
        let known: Vec<_> = self.modes.iter().map(|mode| mode.name).collect();
        known.iter().copied().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
            match known.as_slice() {
                [] => format!("{} has no modes", self.name),
                _ => format!("there is no mode `{name}`; {} has {}", self.name, known.join(", ")),
            }
        })
    }

    /// Lists the modes' names. A game with no modes gives one empty name.
    pub(crate) fn mode_names(&self) -> impl Iterator<Item = &'static str> {
        let others = self.modes.iter().skip(1).map(|mode| mode.name);
        [self.default_choice().mode].into_iter().chain(others)
    }

    /// Whether a file looks like one of this game's level files, or is a link to one of its levels.
    pub fn recognises(&self, file: &File) -> bool {
        if Link::recognises(file) {
            return Link::is_for(file, self.id);
        }
        self.loader.recognises(file, self.original_assets.as_ref().unwrap_or(&self.assets))
    }

    /// Reads the levels in a user's file or a link, or the built-in ones.
    pub fn open(&self, file: Option<&File>) -> Result<Box<dyn LevelList>> {
        self.open_with(file, &self.assets)
    }

    /// Like [`open`](Self::open), but reads `file` from disk again and returns it too. Every file
    /// that is read is added to `watch`.
    pub fn open_watched(
        &self,
        file: Option<&File>,
        watch: &Watch,
    ) -> Result<(Box<dyn LevelList>, Option<File>)> {
        let file = file.map(|file| backend::reread_file(file, watch)).transpose()?;
        Ok((self.open_with(file.as_ref(), &backend::watched_source(&self.assets, watch))?, file))
    }

    fn open_with(&self, file: Option<&File>, assets: &Source) -> Result<Box<dyn LevelList>> {
        let file = file.map(|file| self.level_file(file)).transpose()?;
        let file = file.as_deref();
        let mut levels = self.loader.open(file, assets)?;
        if let Some(original) = &self.original_assets {
            let original = self.loader.open(file, original).map(|levels| self.level_ids(&*levels));
            if original.ok() != Some(self.level_ids(&*levels)) {
                levels.mark_tuned();
            }
        }
        Ok(levels)
    }

    /// Makes the files in `folder` replace the game's own. If that changes a level or the tuning,
    /// runs count as assisted, and so rank below all normal runs.
    pub fn override_assets(&mut self, folder: &Path) {
        self.original_assets = Some(self.assets.clone());
        self.assets = self.assets.clone().under(folder);
    }

    /// Hashes each level's content in every mode. The formatting of the level's file has no effect.
    pub fn level_ids(&self, levels: &dyn LevelList) -> Vec<u64> {
        let id = |level| {
            let mut hasher = Xxh3::new();
            for mode in self.mode_names() {
                let choice = Choice { level, mode, single_level: true, ..self.default_choice() };
                hasher.update(&levels.content_id(&choice).unwrap_or(0).to_le_bytes());
            }
            hasher.digest()
        };
        (1..=levels.count()).map(id).collect()
    }

    /// Plays a replay to its end, checking its hashes, and returns that run.
    pub fn load_replay(&self, replay: &Replay) -> Result<Box<dyn Run>> {
        self.open_replay(replay, Opening::End).map_err(Error::new)
    }

    /// Returns a replay's run before its first tick.
    pub fn start_replay(&self, replay: &Replay) -> Result<Box<dyn Run>> {
        self.open_replay(replay, Opening::Start).map_err(Error::new)
    }

    /// Like [`start_replay`](Self::start_replay), but under the newest rules. The run is assisted,
    /// because it may not go as it did for its player.
    pub fn start_on_new_rules(&self, replay: &Replay) -> Result<Box<dyn Run>> {
        let mut run = self.open_replay(replay, Opening::StartOnNewRules).map_err(Error::new)?;
        run.mark_assisted();
        Ok(run)
    }

    pub(crate) fn open_replay(&self, replay: &Replay, how: Opening) -> LoadedRun {
        self.loader.open_replay(replay, how, &self.assets, self.modes)
    }
}
