//! The state that every screen shares: the selected game, the player's data, input and assets.

use coinop_assets::{Assets, File, Handle, Image, Result, Source};
use coinop_runtime::{Choice, GameDef, Games, Run};
use coinop_scene::Prompts;
use coinop_scene::backend::{self, Translations};

use crate::input::Controls;
use crate::last_choice;
use crate::launch::LaunchOptions;
use crate::online::Online;
use crate::recording::Recording;
use crate::reload_errors::{ReloadErrors, ReloadTarget};
use crate::requests::{IS_BROWSER, PlatformRequest};
use crate::selection::Selection;
use crate::settings::SettingsFile;
use crate::storage::{DataDir, Profile, save_data};
use crate::toasts::Toasts;

pub(crate) struct Context {
    pub(crate) selection: Selection,
    /// The selected game's scores, progress and replays.
    pub(crate) profile: Profile,
    pub(crate) settings: SettingsFile,
    /// Whether bots play in place of the players.
    pub(crate) uses_bots: bool,
    pub(crate) can_fullscreen: bool,
    pub(crate) controls: Controls,
    pub(crate) assets: Assets,
    pub(crate) logo: Option<Handle<Image>>,
    /// The files of the game list screen, if the program has several games.
    pub(crate) launcher_assets: Option<Source>,
    pub(crate) translations: Translations,
    pub(crate) prompts: Prompts,
    pub(crate) toasts: Toasts,
    pub(crate) reload_errors: ReloadErrors,
    pub(crate) requests: Vec<PlatformRequest>,
    pub(crate) recording: Recording,
    pub(crate) online: Online,
    /// In a browser, the address of the page.
    pub(crate) page_address: Option<String>,
}

impl Context {
    pub(crate) fn new(
        games: Games,
        launcher_assets: Option<Source>,
        launch: &LaunchOptions,
    ) -> Result<Self> {
        let selection = Selection::new(games, launch)?;
        let mut data_dir = DataDir::new(launch.home.clone());
        let mut context = Self {
            selection,
            settings: SettingsFile::open(&mut data_dir, launch.graphics, launch.language),
            profile: Profile::new(data_dir),
            uses_bots: launch.bot,
            can_fullscreen: true,
            controls: Controls::default(),
            assets: Assets::default(),
            logo: None,
            launcher_assets,
            translations: Translations::default(),
            prompts: Prompts::default(),
            toasts: Toasts::default(),
            reload_errors: ReloadErrors::default(),
            requests: Vec::new(),
            recording: Recording::new(launch.record.clone()),
            online: Online::new(launch.open_transport),
            page_address: None,
        };
        context.bind_controls(context.selection.choice.players.into());
        context.load_selected_game()?;
        last_choice::recall(&mut context, launch);
        Ok(context)
    }

    pub(crate) fn game(&self) -> &GameDef {
        self.selection.game()
    }

    /// Whether time stands still, because a script has an error that has to be mended first.
    pub(crate) fn is_halted(&self) -> bool {
        let has_error = |target| self.reload_errors.contains(&target);
        has_error(ReloadTarget::Run)
            || self.game().origin.is_some() && has_error(ReloadTarget::Levels)
    }

    /// Selects another game or level file. If it cannot be read, nothing changes.
    pub(crate) fn select_game(&mut self, index: usize, file: Option<File>) -> Result<()> {
        self.selection.switch(index, file)?;
        self.reload_errors.clear_levels();
        self.load_selected_game()?;
        last_choice::recall(self, &LaunchOptions::default());
        Ok(())
    }

    pub(crate) fn load_selected_game(&mut self) -> Result<()> {
        let logo = self.game().theme.logo;
        self.logo = logo.map(|path| self.game_assets().load(path)).transpose()?;
        self.profile.select_game(self.selection.game().storage_name);
        self.apply_settings();
        Ok(())
    }

    /// The asset cache, set to load from the selected game's files.
    pub(crate) fn game_assets(&mut self) -> &mut Assets {
        self.assets.use_source(&self.selection.game().assets);
        &mut self.assets
    }

    pub(crate) fn apply_settings(&mut self) {
        let language = self.settings.language();
        let games = self.selection.games.listed().iter().map(|game| &game.assets);
        let sources = games.chain(&self.launcher_assets).chain([&self.game().assets]);
        let loaded = language.load_translations(sources);
        self.translations = self.profile.data_dir.ok_or_report(loaded).unwrap_or_default();
        self.bind_controls(self.controls.local_players);
    }

    pub(crate) fn bind_controls(&mut self, local_players: usize) {
        self.controls.load_bindings(self.selection.game(), local_players, &self.settings);
    }

    /// Rebuilds the prompts if the bindings or the device in use have changed.
    pub(crate) fn update_prompts(&mut self) {
        if let Some(names) = self.controls.take_prompt_names() {
            let typesetter = coinop_assets::backend::typesetter(&self.assets).clone();
            self.prompts = backend::prompts(typesetter, names, self.translations.clone());
        }
    }

    /// Starts a run of the selected level with the player's save data.
    pub(crate) fn start_run(&self) -> Result<Box<dyn Run>> {
        self.start_run_with(&self.selection.choice)
    }

    /// A run that builds on what assisted runs stored is assisted too.
    pub(crate) fn start_run_with(&self, choice: &Choice) -> Result<Box<dyn Run>> {
        let is_assisted = self.has_assisted_data() && !self.selection.uses_unassisted_data;
        let data = save_data::read(&self.profile.save, is_assisted);
        let mut run = self.selection.levels.start_with(choice, data)?;
        if is_assisted {
            run.mark_assisted();
        }
        Ok(run)
    }

    /// Whether assisted runs have changed the game's save data.
    pub(crate) fn has_assisted_data(&self) -> bool {
        save_data::read(&self.profile.save, true) != save_data::read(&self.profile.save, false)
    }

    /// Whether a run uses the separate progress of assisted (rewound, slowed or modded) runs. A run on
    /// levels from a replay or an online host does too, because their tuning may have been changed.
    pub(crate) fn uses_assisted_progress(&self, run: &dyn Run) -> bool {
        run.is_assisted() || self.selection.external_levels_id.is_some()
    }

    /// Logs an error and shows it in a toast.
    pub(crate) fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            tracing::warn!("{error}");
            self.toasts.show(error.headline());
        }
    }

    pub(crate) fn show_first_load_warning(&mut self) {
        if let Some(warning) = self.selection.levels.report().warnings.first() {
            self.toasts.show(warning.headline());
        }
    }

    /// Writes a new file in the player's folder, or downloads it in a browser.
    pub(crate) fn export(&mut self, folder: &str, name: &str, bytes: Result<Vec<u8>>) {
        let data_dir = &mut self.profile.data_dir;
        let Some(bytes) = data_dir.ok_or_report(bytes) else { return };
        if IS_BROWSER {
            self.requests.push(PlatformRequest::Download(name.to_owned(), bytes));
        } else if let Some(path) = data_dir.write_new(&format!("{folder}/{name}"), &bytes) {
            self.toasts.show(format!("Saved: {}", path.display()));
        }
    }

    pub(crate) fn retry_failed_writes(&mut self) {
        self.profile.flush();
        self.settings.flush(&mut self.profile.data_dir);
    }
}
