//! Everything that happens in a window, short of the window itself.

mod iris;
mod launch;
mod menu;
mod menu_look;
mod menu_sounds;
mod navigation;
mod recording;
mod selection;
mod session;

use std::time::Duration;

use coinop_assets::{Assets, Error, Handle, Image, Result};
use coinop_core::Status;
use coinop_scene::{Phase, Prompts, Scene, Screen, Sounds};

use crate::home::Home;
use crate::input::{Controls, Press};
use crate::{Cabinet, DeviceEvent};
use iris::Iris;
pub use launch::Launch;
use menu::{Deed, Menu};
use menu_look::MenuLook;
use menu_sounds::MenuSounds;
use recording::Recording;
use selection::Selection;
use session::Session;

/// How long a view has to itself after a win or a loss, in seconds.
const CELEBRATION_SECONDS: f32 = 1.4;

/// The running game and its menus. A platform feeds it events and time, and shows its scene.
pub struct App {
    selection: Selection,
    session: Session,
    menu: Option<Menu>,
    iris: Iris<Deed>,
    recording: Recording,
    home: Option<Home>,
    quitting: bool,

    controls: Controls,
    /// Events that came while the iris was closing.
    deferred: Vec<DeviceEvent>,
    /// A direction held in a menu, and the seconds until it repeats.
    repeating: Option<(Press, f32)>,

    assets: Assets,
    logo: Option<Handle<Image>>,
    menu_sounds: MenuSounds,
    scene: Scene,
    sounds: Sounds,
}

impl App {
    /// Opens at a title screen, in a level or in a replay. Bad files fail here, before any window.
    pub fn new(cabinets: Vec<Cabinet>, launch: Launch) -> Result<Self> {
        let at_once = launch.level.is_some() || launch.replay.is_some();
        let recording = Recording::new(launch.record.clone());
        let home = launch.home.clone().map(Home);
        let selection = Selection::new(cabinets, launch)?;
        let mut assets = Assets::default();
        let menu_sounds = MenuSounds::load(&mut assets)?;
        let mut controls = Controls::default();
        let phase = if at_once { Phase::Playing } else { Phase::Title };
        let (session, logo) = begin(&selection, home.as_ref(), phase, &mut assets, &mut controls)?;
        Ok(Self {
            menu: (!at_once).then(|| selection.title_menu()),
            selection,
            session,
            iris: Iris::new(),
            recording,
            home,
            quitting: false,
            controls,
            deferred: Vec::new(),
            repeating: None,
            assets,
            logo,
            menu_sounds,
            scene: Scene::default(),
            sounds: Sounds::default(),
        })
    }

    /// Lets `elapsed` pass, and builds the next scene and sounds for `screen`.
    pub fn frame(&mut self, elapsed: Duration, screen: Screen) {
        let dt = elapsed.as_secs_f32().min(0.25);
        if let Some(deed) = self.iris.update(dt) {
            self.carry_out(deed);
            std::mem::take(&mut self.deferred).into_iter().for_each(|event| self.handle(event));
        }
        self.repeat_held_direction(dt);
        self.advance(elapsed, screen);

        self.sounds.clear();
        self.session.show(&mut self.assets, &mut self.sounds, &mut self.scene);
        self.menu_sounds.play(&mut self.sounds);
        let cabinet = self.selection.cabinet();
        if let Some(menu) = &mut self.menu {
            menu.update(dt);
            let logo = self.logo.map(|logo| (logo, self.assets.get(logo).size().as_vec2()));
            MenuLook { cabinet, logo, prompts: &self.session.around.prompts }
                .draw(menu, &mut self.scene);
        }
        self.iris.draw(&mut self.scene, cabinet.theme.panel);
    }

    /// The latest frame's picture.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The latest frame's sounds.
    pub fn sounds(&self) -> &Sounds {
        &self.sounds
    }

    /// What the scene's and the sounds' handles refer to.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The title of the game on screen.
    pub fn title(&self) -> &'static str {
        self.selection.cabinet().title
    }

    /// What the shell is showing over the game.
    pub fn phase(&self) -> Phase {
        self.session.phase()
    }

    /// How the run stands.
    pub fn status(&self) -> Status {
        self.session.run.status()
    }

    /// Whether the player has chosen to quit.
    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    /// Writes the recording of an unfinished run, and reports any recording that failed.
    pub fn finish(mut self) -> Result<()> {
        self.record_if_abandoned();
        if !self.recording.has_written() {
            self.recording.write(&*self.session.run);
        }
        self.recording.result()
    }

    fn advance(&mut self, elapsed: Duration, screen: Screen) {
        self.session.around.screen = screen;
        if let Some(names) = self.controls.take_names() {
            self.session.around.prompts = Prompts::new(self.assets.typesetter().clone(), names);
        }
        let was_playing = self.phase() == Phase::Playing;
        if let Err(error) = self.session.advance(elapsed, &mut self.controls) {
            self.open_end_menu();
            self.complain(&error);
        }
        if was_playing && self.phase() == Phase::Over {
            self.recording.write(&*self.session.run);
            if let Some(home) = self.home.as_ref().filter(|_| self.selection.cabinet().has_courses)
            {
                warn_if_failed(
                    home.offer_ghost(&self.session.run.replay(), self.selection.cabinet()),
                );
            }
        }
        if self.menu.is_none() && self.session.over_for >= CELEBRATION_SECONDS {
            self.open_end_menu();
        }
    }

    fn open_end_menu(&mut self) {
        self.menu = Some(self.selection.end_menu(&*self.session.run));
    }

    fn carry_out(&mut self, deed: Deed) {
        let done = match deed {
            Deed::Retry => self.restart(Phase::Playing),
            Deed::Play => {
                // The title screen shows the course that is about to be played.
                if self.phase() != Phase::Title {
                    self.selection.reseed();
                }
                self.restart(Phase::Playing)
            }
            Deed::ToTitle => {
                self.selection.reseed();
                self.restart(Phase::Title)
            }
            Deed::NextLevel => {
                self.selection.go_on_from(&*self.session.run);
                self.restart(Phase::Playing)
            }
            Deed::Turn(dial, step) => self.turn(dial, step),
            Deed::Resume => {
                (self.session.around.phase, self.menu) = (Phase::Playing, None);
                Ok(())
            }
            Deed::Quit => {
                self.quitting = true;
                Ok(())
            }
        };
        if let Err(error) = done {
            self.complain(&error);
        }
    }

    /// Changes a setting and shows its level behind the menu, which stays on that setting.
    fn turn(&mut self, dial: menu::Dial, step: i32) -> Result<()> {
        self.selection.turn(dial, step)?;
        let age = self.menu.as_ref().map_or(0.0, |menu| menu.age);
        let restarted = self.restart(Phase::Title);
        let menu = self.selection.title_menu();
        let chosen =
            menu.entries.iter().position(|entry| entry.1 == Deed::Turn(dial, 1)).unwrap_or(0);
        self.menu = Some(Menu { chosen, highlight: chosen as f32, age, ..menu });
        restarted
    }

    fn restart(&mut self, phase: Phase) -> Result<()> {
        let (session, logo) = begin(
            &self.selection,
            self.home.as_ref(),
            phase,
            &mut self.assets,
            &mut self.controls,
        )?;
        self.record_if_abandoned();
        (self.session, self.logo) = (session, logo);
        self.menu = (phase == Phase::Title).then(|| self.selection.title_menu());
        Ok(())
    }

    fn record_if_abandoned(&mut self) {
        if self.phase() != Phase::Over && self.status().ticks > 0 {
            self.recording.write(&*self.session.run);
        }
    }

    fn complain(&mut self, error: &Error) {
        tracing::error!("{error}");
        if let Some(menu) = &mut self.menu {
            menu.detail = error.cause().to_owned();
        }
    }
}

/// Starts a run of what is selected, and loads its game's logo.
fn begin(
    selection: &Selection,
    home: Option<&Home>,
    phase: Phase,
    assets: &mut Assets,
    controls: &mut Controls,
) -> Result<(Session, Option<Handle<Image>>)> {
    let run = selection.start()?;
    let cabinet = selection.cabinet();
    assets.use_source(&cabinet.assets);
    let logo = cabinet.theme.logo.map(|path| assets.load(path)).transpose()?;
    let mut session = Session::new(run, phase, assets)?;
    if let Some(replay) = selection.replay() {
        session = session.watching(replay.clone());
    }
    if let Some(home) = home.filter(|_| cabinet.has_courses) {
        let best = home.ghost(&session.run.replay());
        warn_if_failed(best.and_then(|best| best.map_or(Ok(()), |best| session.run.race(best))));
    }
    controls.begin(cabinet, session.run.players());
    Ok((session, logo))
}

/// Trouble with the player's folder does not stop play.
fn warn_if_failed(result: Result<()>) {
    if let Err(error) = result {
        tracing::warn!("{error}");
    }
}
