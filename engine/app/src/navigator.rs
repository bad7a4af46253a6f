//! Switches between the app's screens, and opens and closes menus over them.

use coinop_assets::{Error, File, FileSet, Result};
use coinop_core::{Input, Outcome, Replay};
use coinop_runtime::{GameDef, InputDevice, Link, MainFile, Run, game_for, main_file};
use coinop_scene::Phase;
use coinop_scene::backend::{UiHost, UiSound};

use crate::context::Context;
use crate::launcher::Launcher;
use crate::menu::{Destination, MenuStack, Page};
use crate::online::OnlineField;
use crate::screens::{AppScreen, GameList, Play, ReplayViewer, Session};
use crate::settings::Setting;
use crate::storage::RunFile;
use crate::transition::Transition;
use crate::{last_choice, pages, score_tables, unfinished_runs};

pub(crate) struct Navigator {
    pub(crate) context: Context,
    pub(crate) screen: AppScreen,
    pub(crate) menus: MenuStack,
    pub(crate) transition: Transition,
    pub(crate) launcher: Option<Box<dyn Launcher>>,
    pub(crate) is_quitting: bool,
    /// The replay that the page [`Page::GameChanged`] asks about.
    outdated_replay: Option<Replay>,
}

impl Navigator {
    /// Starts on a title screen that has no view or menu yet.
    pub(crate) fn new(mut context: Context, launcher: Option<Box<dyn Launcher>>) -> Result<Self> {
        score_tables::migrate(&mut context);
        Ok(Self {
            screen: AppScreen::Title(Session::without_view(context.selection.start()?)),
            menus: MenuStack::new(&mut context.assets)?,
            transition: Transition::default(),
            context,
            launcher,
            is_quitting: false,
            outdated_replay: None,
        })
    }

    /// Switches screen at once. Menus first play a [`Transition`], and this runs at its midpoint.
    pub(crate) fn go(&mut self, destination: Destination) -> Result<()> {
        // The next run is started before this one is saved, and must see its latest save data.
        if let AppScreen::Play(play) = &mut self.screen {
            play.saver.store_save_data(&mut self.context, &*play.session.run);
        }
        let selection = &mut self.context.selection;
        match destination {
            Destination::PlayWith(options) => {
                selection.select_options(options)?;
                self.play_or_resume()
            }
            Destination::Play(level) => {
                selection.choice.level = level.unwrap_or(selection.choice.level);
                self.play_or_resume()
            }
            Destination::NextLevel => {
                let level = selection.next_level(&*self.screen.session().run);
                self.go(Destination::Play(level))
            }
            Destination::Restart(level) => {
                selection.choice.level = level.unwrap_or(selection.choice.level);
                let play = Play::new(self.context.start_run()?, &mut self.context)?;
                self.save_and_set_screen(AppScreen::Play(play));
                Ok(())
            }
            Destination::RestartWithNewSeed => {
                selection.reseed();
                self.go(Destination::Restart(None))
            }
            Destination::DeleteRunAndRestart(level) => {
                if let AppScreen::Play(play) = &mut self.screen {
                    play.delete_run(&mut self.context);
                }
                self.go(Destination::Restart(level))
            }
            Destination::Continue(file) => self.continue_run(file),
            Destination::Watch(slot) => {
                let replay = self.context.profile.replay(&slot).ok_or_else(missing_replay)?;
                self.watch(&replay)
            }
            Destination::WatchEndedRun => self.watch(&self.screen.session().run.replay()),
            Destination::WatchOnChangedLevels => self.watch_on_changed_levels(),
            Destination::Files(paths) => self.open_files(&FileSet::open(&paths)?),
            Destination::WatchOnNewRules => {
                let replay = self.outdated_replay.clone().ok_or_else(missing_replay)?;
                self.watch_on_new_rules(&replay)
            }
            Destination::Edit(target) => self.edit(target),
            Destination::MyLevels => self.show_my_levels(),
            Destination::PlayMyLevel(id) => self.play_my_level(id),
            Destination::PlayReceived { is_racing } => self.play_received(is_racing),
            Destination::Lobby => self.show_lobby(),
            Destination::Title => {
                selection.reseed();
                if matches!(&self.screen, AppScreen::Play(play) if play.session.run.status().outcome == Outcome::Won)
                {
                    last_choice::skip_solved_levels(&mut self.context);
                }
                self.show_title()
            }
            Destination::Game(index) => self.switch_game(index, None),
            Destination::GameList => self.show_game_list(),
            Destination::Quit => {
                self.is_quitting = true;
                Ok(())
            }
        }
    }

    /// Whether dropped and pasted files are opened on this screen.
    pub(crate) fn accepts_files(&self) -> bool {
        self.context.game().opens_files || matches!(self.screen, AppScreen::GameList(_))
    }

    pub(crate) fn open_files(&mut self, files: &FileSet) -> Result<()> {
        self.context.online.check_is_offline()?;
        let selection = &mut self.context.selection;
        if let Some(entry) = selection.games.find_entry(files)? {
            let index = selection.games.load(&entry)?;
            return self.switch_game(index, None);
        }
        let MainFile { file, notice } =
            main_file(files, &selection.games, Some(selection.game_index))?;
        self.open_file(file)?;
        self.context.report(notice.map_or(Ok(()), Err));
        Ok(())
    }

    pub(crate) fn open_file(&mut self, file: File) -> Result<()> {
        self.context.online.check_is_offline()?;
        let selection = &mut self.context.selection;
        if Replay::recognises(file.bytes()) {
            let (index, replay) = selection.games.read_replay(&file)?;
            check_opens_files(&selection.games[index])?;
            if index != selection.game_index {
                self.switch_game(index, None)?;
            }
            self.context.recording.protect_from_overwrite(file.name().as_ref());
            return self.watch(&replay).map_err(|error| error.in_file(file.name()));
        }
        let chosen = selection.game_index;
        let index = match Link::recognises(&file) {
            true => selection.games.game_of_link(&file)?,
            false => game_for(&file, &selection.games, Some(chosen)).unwrap_or(chosen),
        };
        check_opens_files(&selection.games[index])?;
        self.switch_game(index, Some(file))?;
        self.context.show_first_load_warning();
        let selection = &self.context.selection;
        let starts_at_once = selection.levels.count() == 1 && selection.received.is_none();
        if starts_at_once { self.play_or_resume() } else { Ok(()) }
    }

    pub(crate) fn show_game_list(&mut self) -> Result<()> {
        let list = GameList::new(&mut self.context)?;
        self.save_and_set_screen(AppScreen::GameList(list));
        Ok(())
    }

    pub(crate) fn show_title(&mut self) -> Result<()> {
        let title = self.new_title()?;
        self.save_and_set_screen(title);
        if !self.context.game().has_own_title_screen {
            self.push_page(Page::Title);
        }
        if self.context.selection.received.is_some() {
            self.push_page(Page::Received);
        }
        Ok(())
    }

    /// Shows the selected level behind the title menu, which stays as it is.
    pub(crate) fn refresh_title(&mut self) -> Result<()> {
        self.screen = self.new_title()?;
        self.context.bind_controls(self.screen.local_players());
        self.refresh_menu();
        Ok(())
    }

    fn new_title(&mut self) -> Result<AppScreen> {
        let run = self.context.start_run()?;
        Ok(AppScreen::Title(Session::new(run, Phase::Title, self.context.game_assets())?))
    }

    /// Selects another game or file, and shows its title screen.
    pub(crate) fn switch_game(&mut self, index: usize, file: Option<File>) -> Result<()> {
        self.screen.leave(&mut self.context);
        self.context.select_game(index, file)?;
        score_tables::migrate(&mut self.context);
        // The old run must not be saved again, now that the profile is another game's.
        self.set_screen(AppScreen::Title(Session::without_view(self.context.selection.start()?)));
        self.show_title()
    }

    /// Starts the selected level, resuming any half-finished attempt that the game stored. If that
    /// attempt was assisted (rewound, slowed or modded), the new run is marked as assisted too.
    pub(crate) fn play_or_resume(&mut self) -> Result<()> {
        let Context { selection, profile, .. } = &self.context;
        let resume = |progress| selection.levels.resume_inputs(selection.choice.level, progress);
        let inputs = resume(&profile.assisted_progress);
        let mut run = self.context.start_run()?;
        if !inputs.is_empty() && inputs != resume(&profile.unassisted_progress) {
            run.mark_assisted();
        }
        for &input in &inputs {
            run.step(&[input]);
        }
        let mut play = Play::new(run, &mut self.context)?;
        if let AppScreen::Title(title) = &mut self.screen {
            play.session.run.ui_mut().take_messages_from(title.run.ui_mut());
        }
        if !inputs.is_empty()
            && let Some(file) = unfinished_runs::find_resumed(&mut self.context, &*play.session.run)
        {
            play.continue_from(file);
        }
        self.save_and_set_screen(AppScreen::Play(play));
        Ok(())
    }

    fn continue_run(&mut self, file: RunFile) -> Result<()> {
        let saved = self.context.profile.unfinished_run(&file).ok_or_else(missing_replay)?;
        let run = unfinished_runs::resume(&mut self.context, &file, &saved)?;
        let mut play = Play::new(run, &mut self.context)?;
        play.continue_from(file.clone());
        self.save_and_set_screen(AppScreen::Play(play));
        unfinished_runs::select_run(&mut self.context, &file, &*self.screen.session().run);
        // The run starts paused, so that the player has time to get ready.
        self.pause();
        Ok(())
    }

    /// Shows a replay. If the game has changed too much for that, this asks the player what to do.
    pub(crate) fn watch(&mut self, replay: &Replay) -> Result<()> {
        match self.context.selection.load_replay(replay) {
            Err(error) if error.is_from_other_version() => {
                tracing::info!("{error}");
                if !self.menus.is_open() {
                    self.show_title()?;
                }
                self.outdated_replay = Some(replay.clone());
                self.push_page(Page::GameChanged);
                Ok(())
            }
            result => self.watch_run(result.map_err(Error::new)?),
        }
    }

    pub(crate) fn watch_on_new_rules(&mut self, replay: &Replay) -> Result<()> {
        let mut run = self.context.game().start_on_new_rules(replay)?;
        for inputs in replay.inputs() {
            run.step(&inputs);
        }
        self.watch_run(run)
    }

    /// Shows inputs that a view asked for, played from the start of the selected level.
    pub(crate) fn watch_inputs(&mut self, inputs: &[Input]) -> Result<()> {
        let mut run = self.context.start_run()?;
        // The run must not count as the player's, as the inputs may be a solution from the level file.
        run.mark_assisted();
        for &input in inputs {
            run.step(&[input]);
        }
        self.watch_run(run)
    }

    fn watch_run(&mut self, run: Box<dyn Run>) -> Result<()> {
        let viewer = ReplayViewer::new(run, self.context.game_assets())?;
        self.save_and_set_screen(AppScreen::Replay(viewer));
        self.context.selection.select_run(&*self.screen.session().run);
        Ok(())
    }

    /// After a hot reload, shows the run so far from its start. It is not saved as unfinished.
    fn watch_on_changed_levels(&mut self) -> Result<()> {
        let AppScreen::Play(play) = &mut self.screen else { return Ok(()) };
        let run = self.context.selection.load_replay(&play.session.run.replay());
        let mut viewer = ReplayViewer::new(run.map_err(Error::new)?, self.context.game_assets())?;
        viewer.replay_before_reload = play.replay_before_reload.take();
        self.set_screen(AppScreen::Replay(viewer));
        Ok(())
    }

    pub(crate) fn save_and_set_screen(&mut self, screen: AppScreen) {
        self.screen.leave(&mut self.context);
        self.set_screen(screen);
    }

    /// Shows a new screen with no menu, and saves nothing of the old one.
    pub(crate) fn set_screen(&mut self, screen: AppScreen) {
        self.screen = screen;
        self.context.selection.external_levels_id = None;
        self.reset_input();
    }

    /// Closes the menus, and sets the controls up for a screen that has just been shown.
    pub(crate) fn reset_input(&mut self) {
        self.menus.clear();
        self.context.bind_controls(self.screen.local_players());
        self.context.controls.clear_presses();
    }

    /// Opens the engine's menu for this screen. A game's own screens cannot prevent this, so a
    /// player always has a way to play, change the settings and quit.
    pub(crate) fn open_main_menu(&mut self) {
        match &self.screen {
            AppScreen::Title(_) => self.push_page(Page::Title),
            AppScreen::Play(play) if play.session.phase() == Phase::Over => {
                self.push_page(self.screen.end_page());
            }
            _ => self.pause(),
        }
    }

    /// Opens the pause menu, if the screen has one. An online match keeps running behind the menu.
    pub(crate) fn pause(&mut self) {
        let may_pause = match &self.screen {
            AppScreen::Play(play) => play.session.phase() == Phase::Playing,
            AppScreen::Replay(_) => true,
            AppScreen::GameList(_) | AppScreen::Title(_) | AppScreen::Editor(_) => false,
        };
        if may_pause && !self.menus.is_open() && !self.context.game().is_file_viewer {
            if !self.screen.is_connected() {
                self.screen.session_mut().frame.phase = Phase::Paused;
            }
            self.push_page(Page::Pause);
            self.menus.queued_sound = Some(UiSound::Back);
        }
    }

    /// The widgets that input goes to: the open menu's, or else the screen's.
    pub(crate) fn ui(&self) -> &UiHost {
        self.menus.ui().unwrap_or(self.screen.ui())
    }

    pub(crate) fn ui_mut(&mut self) -> &mut UiHost {
        let screen_ui = self.screen.ui_mut();
        screen_ui.set_covered(self.menus.is_open());
        self.menus.ui_mut().unwrap_or(screen_ui)
    }

    pub(crate) fn push_page(&mut self, page: Page) {
        let opens_keyboard = match self.context.controls.device() {
            InputDevice::Keyboard => false,
            InputDevice::Pad => true,
            // An invitation is pasted, and the keyboard would cover the button for that.
            InputDevice::Touch => page != Page::TextField(OnlineField::Address),
        };
        self.menus.push(page);
        self.refresh_menu();
        if opens_keyboard {
            self.ui_mut().open_keyboard();
        }
    }

    /// Runs a pass over the open menu's widgets.
    pub(crate) fn run_menu(&mut self, dt: f32) {
        self.menus.frame.theme = self.context.game().theme;
        self.menus.frame.prompts = self.context.prompts.clone();
        self.menus.frame.reduce_flashing = self.context.settings.is_on(Setting::ReduceFlashing);
        self.menus.run(dt, &self.context.assets);
    }

    pub(crate) fn pop_page(&mut self) {
        if matches!(
            self.menus.pop(),
            Some(Page::Pause | Page::LevelsChanged | Page::ScriptChanged { .. })
        ) {
            self.screen.session_mut().update_phase();
        }
        self.refresh_menu();
    }

    pub(crate) fn refresh_menu(&mut self) {
        if let Some(page) = self.menus.top() {
            let menu = pages::build(page, &mut self.context, &self.screen);
            self.menus.show(menu);
            // The next input may come before the next frame.
            self.run_menu(0.0);
        }
    }
}

fn check_opens_files(game: &GameDef) -> Result<()> {
    let error = || Error::new(format!("{} does not open files", game.title));
    game.opens_files.then_some(()).ok_or_else(error)
}

fn missing_replay() -> Error {
    Error::new("That replay is no longer there")
}
