//! The app's interface to the platform, and the order of work in one frame.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use coinop_assets::{Assets, File, Handle, Image, Result};
use coinop_core::math::Rect;
use coinop_core::{Replay, Status};
use coinop_runtime::{Games, InputDevice, MAX_FRAME_TIME};
use coinop_scene::backend::{self, Graphics, UiHost, Viewport, scale_volumes, translate};
use coinop_scene::{Button, Phase, Scene, Screen, Sounds};
use web_time::Instant;

use crate::context::Context;
use crate::crash::Crash;
use crate::editor::playtest;
use crate::events::{EventRouter, EventState};
use crate::input::DeviceEvent;
use crate::launch::LaunchOptions;
use crate::launcher::Launcher;
use crate::menu::{Page, TitleArt};
use crate::navigator::Navigator;
use crate::overlays::Overlays;
use crate::received_level::ReceivedLevel;
use crate::reload_errors::ReloadTarget;
use crate::requests::PlatformRequest;
use crate::screens::AppScreen;
use crate::settings::Setting;
use crate::{hot_reload, own_screens, unfinished_runs};

/// Every menu animation is over within this many seconds.
const IDLE_DELAY_SECONDS: f32 = 1.0;
const RELOAD_POLL_SECONDS: f32 = 0.25;
/// Rules may change their save data in every tick, and each write waits for the disk.
const SAVE_DATA_SECONDS: f32 = 1.0;
const WRITE_RETRY_SECONDS: f32 = 5.0;
/// The seconds between two saves of a run that is being played. It is a multiple of those above.
const AUTOSAVE_SECONDS: f32 = 60.0;

/// The running game and its menus. A platform feeds it events and time, and shows its scene.
pub struct App {
    pub(crate) nav: Navigator,
    pub(crate) overlays: Overlays,
    events: EventState,
    /// Seconds since the start, modulo [`AUTOSAVE_SECONDS`].
    task_timer: f32,
    /// Seconds for which nothing on screen has had a reason to change.
    idle_seconds: f32,
    scene: Scene,
    /// The texture that the game is drawn to while it has only a part of the window.
    game_texture: Handle<Image>,
    sounds: Sounds,
    catches_panics: bool,
    crash: Option<Crash>,
}

#[expect(missing_docs, reason = "the accessors' names say what they return")]
impl App {
    /// Opens in the game list, at a title screen, in a level or in a replay. Bad files fail here,
    /// before any window is opened.
    pub fn new(
        games: impl Into<Games>,
        launcher: Option<Box<dyn Launcher>>,
        launch: LaunchOptions,
    ) -> Result<Self> {
        let games = games.into();
        let launcher_assets = launcher.as_ref().map(|launcher| launcher.assets());
        let mut nav = Navigator::new(Context::new(games, launcher_assets, &launch)?, launcher)?;
        if let Some(options) = &launch.online {
            nav.show_title()?;
            nav.open_lobby(options, true)?;
        } else if let Some(options) = &launch.edit {
            nav.start_editing(options.clone())?;
        } else if let Some(replay) = &launch.replay {
            if launch.uses_new_rules { nav.watch_on_new_rules(replay)? } else { nav.watch(replay)? }
        } else if launch.level.is_some()
            && !(launch.offers_continue && unfinished_runs::has_run_in_level(&mut nav.context))
        {
            nav.play_or_resume()?;
        } else if launch.level.is_none() && launch.opens_launcher && nav.launcher.is_some() {
            nav.show_game_list()?;
        } else {
            nav.show_title()?;
        }
        Ok(Self {
            game_texture: nav.context.assets.insert("coinop/viewport", Image::default()),
            nav,
            overlays: Overlays::default(),
            events: EventState::default(),
            task_timer: 0.0,
            idle_seconds: 0.0,
            scene: Scene::default(),
            sounds: Sounds::default(),
            catches_panics: false,
            crash: None,
        })
    }

    /// Makes a panic in the game lead to a screen that says where its replay is. The caller must
    /// then call [`take_crash`](Self::take_crash) in place of [`finish`](Self::finish).
    pub fn catch_panics(&mut self) {
        self.catches_panics = true;
    }

    pub fn take_crash(&mut self) -> Option<Crash> {
        self.crash.take()
    }

    fn run_catching_panics(&mut self, work: impl FnOnce(&mut Self)) {
        if !self.catches_panics {
            work(self);
        } else if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(self))) {
            self.crash = Some(Crash::new(panic, &mut self.nav));
        }
    }

    pub fn handle(&mut self, event: DeviceEvent) {
        // A hidden window sends `FocusLost` in every frame, which must not keep the app awake.
        if event != DeviceEvent::FocusLost {
            self.idle_seconds = 0.0;
        }
        match &self.crash {
            Some(crash) => crash.handle(event, &mut self.nav, self.scene.screen()),
            None => self.run_catching_panics(|app| app.router().handle(event)),
        }
    }

    /// Plays the ticks that are due after `elapsed`, and builds the next scene and sounds.
    pub fn frame(&mut self, elapsed: Duration, screen: Screen) {
        if self.crash.is_none() {
            self.run_catching_panics(|app| app.run_frame(elapsed, screen));
        }
        if let Some(crash) = &self.crash {
            self.idle_seconds = 0.0;
            self.sounds.clear();
            self.scene.reset(screen);
            crash.draw(&self.nav, &mut self.scene);
            let context = &mut self.nav.context;
            context.toasts.update(elapsed.as_secs_f32());
            context.toasts.draw(&mut self.scene, &context.prompts);
            translate(&mut self.scene, &context.translations);
        }
    }

    fn run_frame(&mut self, elapsed: Duration, screen: Screen) {
        let start = Instant::now();
        let elapsed = elapsed.min(MAX_FRAME_TIME);
        let dt = elapsed.as_secs_f32();
        let window = backend::window_screen(screen, self.nav.context.controls.uses_touch());
        self.nav.menus.frame.screen = window;
        self.router().update(dt);
        self.nav.poll_lobby();
        if self.nav.context.selection.received.as_mut().is_some_and(ReceivedLevel::update) {
            self.idle_seconds = 0.0;
            self.nav.refresh_menu();
        }
        self.run_periodic_tasks(dt);
        self.nav.context.update_prompts();

        if matches!(&self.nav.screen, AppScreen::Play(play) if play.is_end_screen_due()) {
            playtest::end(&mut self.nav);
        }
        let viewport = self.overlays.lay_out(&self.nav, window);
        let is_resized = viewport != self.viewport();
        self.sounds.clear();
        backend::reset_with_viewport(&mut self.scene, viewport, self.game_texture);
        let Navigator { context, screen, launcher, menus, .. } = &mut self.nav;
        if let AppScreen::Editor(editor) = screen {
            editor.frame(context, dt, menus.is_open(), &mut self.scene);
            menus.queued_sound = editor.ui.take_sound().or(menus.queued_sound);
        } else if let (AppScreen::GameList(list), Some(launcher)) = (screen, launcher) {
            let scene = backend::game_scene_mut(&mut self.scene);
            let result = list.frame(context, &mut **launcher, elapsed, scene, &mut self.sounds);
            context.profile.data_dir.ok_or_report(result);
            context.reload_errors.update(ReloadTarget::Run, Ok(()));
        } else {
            self.run_game(elapsed, viewport);
        }
        self.draw_menus(dt);

        self.nav.menus.play_queued_sound(&mut self.sounds);
        let settings = &self.nav.context.settings;
        let volume = |setting| settings.fraction(setting) * settings.fraction(Setting::Volume);
        let [music, effects] = [Setting::MusicVolume, Setting::EffectsVolume].map(volume);
        scale_volumes(&mut self.sounds, music, effects);
        let is_changing = is_resized || self.is_animating();
        self.idle_seconds = if is_changing { 0.0 } else { self.idle_seconds + dt };
        self.nav.screen.session_mut().frame.last_frame.cpu = start.elapsed();
    }

    fn run_periodic_tasks(&mut self, dt: f32) {
        let before = self.task_timer;
        let now = before + dt;
        let is_due = |interval: f32| (before / interval).floor() != (now / interval).floor();
        self.task_timer = now % AUTOSAVE_SECONDS;
        if is_due(RELOAD_POLL_SECONDS) && hot_reload::poll(&mut self.nav) {
            self.idle_seconds = 0.0;
        }
        let context = &mut self.nav.context;
        if is_due(WRITE_RETRY_SECONDS) {
            context.retry_failed_writes();
        }
        if let AppScreen::Play(play) = &mut self.nav.screen {
            if is_due(SAVE_DATA_SECONDS) {
                play.saver.store_save_data(context, &*play.session.run);
            }
            play.autosave(context, is_due(AUTOSAVE_SECONDS));
        }
        if let Some(message) = context.profile.data_dir.take_message() {
            context.toasts.show(message);
        }
    }

    /// Steps the simulation, updates and draws the view, and draws the overlays.
    fn run_game(&mut self, elapsed: Duration, viewport: Viewport) {
        let nav = &mut self.nav;
        let start = Instant::now();
        nav.screen.advance(&mut nav.context, elapsed, viewport, nav.menus.is_open());
        let view_start = Instant::now();

        if let AppScreen::Play(play) = &nav.screen
            && play.is_end_screen_due()
            && play.playtest.is_none()
            && !nav.context.game().has_own_end_screen
            && !nav.menus.is_open()
        {
            nav.push_page(nav.screen.end_page());
        }
        own_screens::update_menu_info(nav);
        nav.screen.session_mut().run.ui_mut().set_covered(nav.menus.is_open());
        nav.screen.present(&mut nav.context, &mut self.scene, &mut self.sounds);
        let ui = nav.screen.session_mut().run.ui_mut();
        nav.menus.queued_sound = ui.take_sound().or(nav.menus.queued_sound);
        // A direction that is still held when a window opens must not keep the player walking.
        let controls = &mut nav.context.controls;
        controls.is_stick_captured = ui.has_focus();
        if ui.has_focus() && ui.text_field().is_none() {
            controls.consume_where(|button| ui.uses(button, None));
        }
        self.overlays.debug.simulation_time = view_start - start;
        self.overlays.debug.view_time = view_start.elapsed();
        self.overlays.draw(nav, &mut self.scene);
        let result = nav.screen.session().run.check_for_error();
        nav.context.reload_errors.update(ReloadTarget::Run, result);

        if let Some(request) = nav.screen.handle_view_requests(&mut nav.context) {
            let result = own_screens::handle_request(nav, request);
            nav.context.report(result);
        }
    }

    /// Draws the menu, messages and the transition, and then translates all text in the scene.
    fn draw_menus(&mut self, dt: f32) {
        if self.nav.menus.is_open() {
            let Navigator { context, menus, .. } = &mut self.nav;
            menus.update_thumbnails(&*context.selection.levels, &mut context.assets);
            self.nav.run_menu(dt);
        }
        let Navigator { context, menus, transition, .. } = &mut self.nav;
        let game = context.selection.game();
        let is_halted = context.is_halted();
        let Context { logo, prompts, assets, .. } = context;
        menus.draw(&TitleArt { game, logo: *logo, prompts, assets }, &mut self.scene);
        context.reload_errors.draw(&mut self.scene, is_halted);
        context.toasts.update(dt);
        context.toasts.draw(&mut self.scene, &context.prompts);
        transition.draw(&mut self.scene, game.theme.panel);
        translate(&mut self.scene, &context.translations);
    }

    fn is_animating(&self) -> bool {
        self.nav.screen.session().frame.dt != 0.0
            || matches!(self.nav.screen, AppScreen::GameList(_) | AppScreen::Editor(_))
            || self.nav.context.toasts.is_showing()
            || self.is_online()
            || self.overlays.debug.is_open
            || self.nav.menus.ui().is_some_and(UiHost::is_animating)
            || self.events.key_repeat.is_some()
    }

    fn router(&mut self) -> EventRouter<'_> {
        let viewport = self.viewport();
        let Self { events, nav, overlays, .. } = self;
        EventRouter { state: events, nav, overlays, viewport }
    }

    pub(crate) fn viewport(&self) -> Viewport {
        backend::game_scene(&self.scene).1
    }

    /// Words the prompts for a touch screen and shows its controls, before any finger has landed.
    pub fn expect_touch(&mut self) {
        self.nav.context.controls.set_device(InputDevice::Touch);
    }

    /// Takes Full screen out of the settings, for a platform that has none.
    pub fn forbid_fullscreen(&mut self) {
        self.nav.context.can_fullscreen = false;
    }

    /// Tells the view and the debug overlay what rendering the last scene cost.
    pub fn record_render_cost(&mut self, time: Duration, draw_calls: usize) {
        let cost = &mut self.nav.screen.session_mut().frame.last_frame;
        cost.cpu += time;
        cost.draw_calls = draw_calls;
        self.overlays.debug.render_time = time;
    }

    /// Whether the picture will stay the same until an event comes or a file is saved. The platform
    /// then need not render it again, and can call [`frame`](Self::frame) less often.
    pub fn is_idle(&self) -> bool {
        self.idle_seconds > IDLE_DELAY_SECONDS
    }

    /// Whether another player is waiting on this one, so that [`frame`](Self::frame) has to be
    /// called at the usual rate even while nothing can be drawn.
    pub fn is_online(&self) -> bool {
        self.nav.context.online.open_lobby().is_some()
    }

    /// The box of the text field that is being typed in, in device pixels. The system's input method
    /// should be on while there is one, and show its candidates beside it.
    pub fn text_field(&self) -> Option<Rect> {
        let screen = self.scene.screen();
        let Rect { min, max } = self.nav.ui().text_field()?;
        Some(Rect { min: min * screen.scale(), max: max * screen.scale() })
    }

    /// Whether the app needs a key that a browser would otherwise act on, such as F5.
    pub fn uses_key(&self, key: Button) -> bool {
        let is_rebinding = matches!(self.nav.menus.top(), Some(Page::Rebind(_)));
        is_rebinding
            || self.nav.context.controls.is_bound(key)
            || key == Button::F5 && self.overlays.debug.is_open
    }

    pub fn is_fullscreen(&self) -> bool {
        self.nav.context.settings.is_on(Setting::Fullscreen)
    }

    pub fn is_quitting(&self) -> bool {
        self.nav.is_quitting
    }

    /// The graphics options, from the command line and the settings. They may change in any frame.
    pub fn graphics(&self) -> Graphics {
        self.nav.context.settings.graphics()
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn sounds(&self) -> &Sounds {
        &self.sounds
    }

    /// The assets that the handles in the scene and the sounds refer to.
    pub fn assets(&self) -> &Assets {
        &self.nav.context.assets
    }

    /// The window's title.
    pub fn title(&self) -> &'static str {
        match self.nav.screen {
            AppScreen::GameList(_) => "Arcade",
            _ => self.nav.context.game().title,
        }
    }

    pub fn phase(&self) -> Phase {
        self.nav.screen.session().phase()
    }

    pub fn status(&self) -> Status {
        self.nav.screen.session().run.status()
    }

    /// The run so far. After a panic in the rules, it ends with the tick that failed.
    pub fn replay(&self) -> Replay {
        self.nav.screen.session().run.replay()
    }

    /// The next thing that the platform should do.
    pub fn take_request(&mut self) -> Option<PlatformRequest> {
        self.nav.context.requests.pop()
    }

    /// Opens a replay or a level file, in whichever game it belongs to.
    pub fn open_file(&mut self, file: File) -> Result<()> {
        self.nav.open_file(file)
    }

    /// Saves a picture in the player's folder.
    pub fn save_screenshot(&mut self, picture: Result<Image>) {
        let name = format!("{}.png", self.nav.context.game().name);
        self.nav.context.export("screenshots", &name, picture.map(|picture| picture.to_png()));
    }

    /// Pauses and saves, because the program may be ended without notice.
    pub fn suspend(&mut self) {
        self.handle(DeviceEvent::FocusLost);
        self.save();
    }

    /// Saves, and reports any `--record` that failed.
    pub fn finish(mut self) -> Result<()> {
        self.save();
        self.nav.context.online.finish();
        self.nav.context.recording.finish()
    }

    fn save(&mut self) {
        if self.crash.is_none() {
            self.nav.screen.leave(&mut self.nav.context);
        }
        self.nav.context.retry_failed_writes();
    }
}
