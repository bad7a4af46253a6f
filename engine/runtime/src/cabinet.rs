//! Defines [`Cabinet`], the definition that a game gives to the engine, and its builder.

use coinop_assets::{Result, Source};
use coinop_core::{Bot, Game, Input, MAX_PLAYERS};
use coinop_scene::{Theme, View};

use crate::bindings::Binding;
use crate::editing::{EditorDef, LevelEditor};
use crate::game_def::GameDef;
use crate::level_list::TypedLoader;
use crate::levels::{Choice, Levels};
use crate::options::{Mode, ScoreOrder};
use crate::run::Factories;
use crate::subcommand::Subcommand;

/// A game definition: the rules, view, levels, controls and assets of one game, ready to run.
#[doc(alias("game definition", "config"))]
pub struct Cabinet(GameDef);

/// Builds a [`Cabinet`].
pub struct CabinetBuilder<G: Game> {
    game: GameDef,
    loader: TypedLoader<G>,
}

impl Cabinet {
    /// Starts building a cabinet for the rules `G`, shown by `V`, with levels from `L`.
    pub fn builder<G: Game, V: View<G>, L: Levels<G>>(title: &'static str) -> CabinetBuilder<G> {
        let loader = TypedLoader::new::<L>(Factories::new::<V>());
        CabinetBuilder { game: GameDef::new::<G>(title, Box::new(loader.clone())), loader }
    }

    /// The game's name on the command line.
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// The default options for a run: one player, level 1, the first mode and seed 0.
    pub fn default_choice(&self) -> Choice {
        self.0.default_choice()
    }

    /// Plays random inputs in every mode with the most players, in the first level and the last.
    /// Fails if rolling back or serialising the state changes the result.
    pub fn check_determinism(&self, seed: u64, ticks: u32) -> Result<()> {
        let game = &self.0;
        let levels = game.open(None)?;
        for mode in game.mode_names() {
            let online = (game.online_players).map(|players| (1, players));
            let local = [1, levels.count()].map(|level| (level, game.max_players));
            for (level, players) in local.into_iter().chain(online) {
                let choice = Choice { level, mode, seed, players, ..game.default_choice() };
                let name = format!("{} {mode} level {level}", game.name);
                let run = levels.start(&choice)?;
                run.check_determinism(seed, ticks).map_err(|error| error.in_file(name))?;
            }
        }
        Ok(())
    }
}

impl From<Cabinet> for GameDef {
    fn from(cabinet: Cabinet) -> Self {
        cabinet.0
    }
}

impl<G: Game> CabinetBuilder<G> {
    /// Sets where the game's files come from; usually `embed_assets!()`.
    pub fn assets(mut self, assets: Source) -> Self {
        self.game.assets = assets;
        self
    }

    /// Takes the name and actions from [`Game::name_of`] and [`Game::actions_of`] instead of the
    /// constants, for a game that is loaded at run time. They stay in memory until the program ends.
    pub fn identity_from(mut self, content: &G::Content) -> Self {
        self.game.name = G::name_of(content).to_owned().leak();
        self.game.id = self.game.name;
        self.game.storage_name = self.game.name;
        self.game.actions = G::actions_of(content).leak();
        self
    }

    /// Sets the asset path of the template level, which the `starter` command copies for designers.
    #[doc(alias = "template")]
    pub fn starter(mut self, path: &'static str) -> Self {
        self.game.starter_level_path = Some(path);
        self
    }

    /// Adds key bindings for the game's actions. The four directions are bound already.
    pub fn bind(mut self, bindings: &[Binding]) -> Self {
        self.game.bindings.extend_from_slice(bindings);
        self
    }

    /// Sets the difficulties or variants. The first is the default.
    pub fn modes(mut self, modes: &'static [Mode]) -> Self {
        self.game.modes = modes;
        self
    }

    /// Sets the maximum number of players.
    pub fn players(mut self, max: u8) -> Self {
        self.game.max_players = max.clamp(1, MAX_PLAYERS as u8);
        self
    }

    /// Sets the maximum number of players online, for a game in which each needs a screen of their
    /// own. By default it is that of [`players`](Self::players).
    pub fn online_players(mut self, max: u8) -> Self {
        self.game.online_players = Some(max.clamp(1, MAX_PLAYERS as u8));
        self
    }

    /// Says that the level is generated from the seed. The menus then offer a daily seed and a
    /// retry of the same seed, and [`View::race`] receives the best run on that seed as a ghost.
    #[doc(alias("procedural", "daily"))]
    pub fn seeded_courses(mut self) -> Self {
        self.game.has_seeded_levels = true;
        self
    }

    /// Adds items to the pause menu. [`View::hear`] is called when one is chosen.
    pub fn menu_entries(mut self, labels: &'static [&'static str]) -> Self {
        self.game.menu_entries = labels;
        self
    }

    /// Leaves the title screen to the view, which draws it while
    /// [`MenuInfo::own_screen`](coinop_scene::MenuInfo::own_screen) says so, and sends
    /// [`Request`](coinop_scene::Request)s. The pause button still opens the engine's menu.
    #[doc(alias = "main menu")]
    pub fn own_title_screen(mut self) -> Self {
        self.game.has_own_title_screen = true;
        self
    }

    /// Like [`own_title_screen`](Self::own_title_screen), for the screen after a win or a loss.
    #[doc(alias = "game over")]
    pub fn own_end_screen(mut self) -> Self {
        self.game.has_own_end_screen = true;
        self
    }

    /// Says that the view's HUD fits any screen down to
    /// [`Screen::MIN_COMPACT_SIZE`](coinop_scene::Screen::MIN_COMPACT_SIZE). On a phone it then
    /// gets fewer and larger units, so that its text can be read.
    #[doc(alias("responsive", "mobile"))]
    pub fn compact_hud(mut self) -> Self {
        self.game.has_compact_hud = true;
        self
    }

    /// Stops players from rewinding, and from taking over a replay, which would come to the same.
    /// Rewind's buttons are then free for the game's own actions.
    pub fn without_rewind(mut self) -> Self {
        self.game.has_rewind = false;
        self
    }

    /// Leaves out *Open a file*, and opens no dropped or pasted file. The command line still does.
    pub fn without_file_opening(mut self) -> Self {
        self.game.opens_files = false;
        self
    }

    /// Leaves out *Play online*, and makes the `host` and `join` commands refuse the game.
    pub fn without_online_play(mut self) -> Self {
        self.game.allows_online_play = false;
        self
    }

    /// Sets whether a higher score is better, which is the default, or a lower one.
    pub fn score_order(mut self, order: ScoreOrder) -> Self {
        self.game.score_order = order;
        self
    }

    /// Sets the colours and logo of the menus.
    pub fn theme(mut self, theme: Theme) -> Self {
        self.game.theme = theme;
        self
    }

    /// Sets the bot that `--bot` plays with. Each player gets one.
    pub fn bot<B: Bot<G> + Default + 'static>(mut self) -> Self {
        self.loader.factories.new_bot = Some(|| Box::new(B::default()));
        self
    }

    /// Gives the game the level editor, and links to its levels.
    pub fn editor<E: LevelEditor<G>>(mut self) -> Self {
        self.game.editor = Some(EditorDef::new::<G, E>());
        self
    }

    /// Sets the parser that turns the text of `--moves` into one input per tick.
    pub fn moves<I: IntoIterator<Item = Input> + 'static>(
        mut self,
        parse: fn(&str) -> Result<I>,
    ) -> Self {
        self.game.parse_moves = Some(Box::new(move |text| Ok(Box::new(parse(text)?.into_iter()))));
        self
    }

    /// Adds a subcommand of the game's own to the program's command line.
    pub fn subcommand(mut self, subcommand: Subcommand) -> Self {
        self.game.subcommands.push(subcommand);
        self
    }

    /// Returns the finished cabinet.
    pub fn build(mut self) -> Cabinet {
        self.game.loader = Box::new(self.loader);
        Cabinet(self.game)
    }
}
