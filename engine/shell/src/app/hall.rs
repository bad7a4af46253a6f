//! The row of games that a program with several opens on. A [`Launcher`] says how it looks.

use std::time::Duration;

use coinop_assets::{Assets, Colour, Handle, Image, Result, Source};
use coinop_core::{Direction, Replay};
use coinop_scene::{Control, Phase, Prompts, Scene, Screen, Sounds};
use glam::{UVec2, Vec2};

use super::errands::IS_BROWSER;
use super::menu::{Deed, Destination, Nudge, Page};
use super::session::Session;
use crate::Cabinet;
use crate::input::Controls;

/// The size of each game's picture.
const DEMO_PIXELS: UVec2 = UVec2::new(512, 384);
const SECONDS_AFTER_A_DEMO: f32 = 2.5;

/// Draws the choice of games.
pub trait Launcher {
    /// Its files: `GAME.replay` is a game's demo, and `zh-CN.toml` has its phrases.
    fn assets(&self) -> Source;

    /// Draws one frame.
    fn draw(&mut self, frame: &LauncherFrame<'_>, scene: &mut Scene);

    /// What is under a place in the last frame, given in HUD units.
    fn target_at(&self, pointer: Vec2) -> Option<LauncherTarget>;
}

/// Something to choose in the launcher.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LauncherTarget {
    /// The game at this place.
    Game(usize),
    /// The settings.
    Settings,
    /// The way out.
    Quit,
}

/// What a [`Launcher`] draws from.
#[non_exhaustive]
pub struct LauncherFrame<'a> {
    /// Every game.
    pub games: &'a [Exhibit],
    /// The game in the middle.
    pub chosen: usize,
    /// What the confirm button would choose.
    pub focus: LauncherTarget,
    /// Seconds since the last frame.
    pub dt: f32,
    /// The names of the chosen game's controls.
    pub prompts: &'a Prompts,
}

/// One game, as a launcher shows it.
#[non_exhaustive]
pub struct Exhibit {
    /// Its title.
    pub title: &'static str,
    /// Its dark colour and its bright one.
    pub colours: (Colour, Colour),
    /// Its logo, and that image's size.
    pub logo: Option<(Handle<Image>, Vec2)>,
    /// Its demo, 4 wide by 3 high: moving while it is chosen, and otherwise still.
    pub picture: Handle<Image>,
    /// The best score and its initials.
    pub best: Option<(i64, String)>,
    /// Its controls, each with what it does.
    pub controls: Vec<(Control, String)>,
}

pub(super) struct Hall {
    launcher: Box<dyn Launcher>,
    pub(super) games: Vec<Exhibit>,
    /// Started one a frame from the second, so that the hall opens at once.
    demos: Vec<Session>,
    pub(super) chosen: usize,
    focus: LauncherTarget,
    pub(super) is_open: bool,
    has_been_shown: bool,
}

impl Hall {
    pub(super) fn new(
        launcher: Box<dyn Launcher>,
        cabinets: &[Cabinet],
        assets: &mut Assets,
    ) -> Result<Self> {
        let exhibit = |cabinet: &Cabinet| {
            assets.use_source(&cabinet.assets);
            let logo = cabinet.theme.logo.map(|path| assets.load::<Image>(path)).transpose()?;
            let own =
                cabinet.bindings.iter().filter(|binding| cabinet.actions.contains(&binding.action));
            let mut controls: Vec<_> =
                own.map(|binding| binding.action).map(crate::input::control_of).collect();
            controls.dedup();
            Ok(Exhibit {
                title: cabinet.title,
                colours: (cabinet.theme.panel, cabinet.theme.accent),
                logo: logo.map(|logo| (logo, assets.get(logo).size().as_vec2())),
                picture: assets.insert(
                    &format!("coinop/demo of {}", cabinet.name),
                    Image::from_fn(UVec2::ONE, |_, _| Colour::BLACK),
                ),
                best: None,
                controls,
            })
        };
        let games = cabinets.iter().map(exhibit).collect::<Result<_>>()?;
        Ok(Self {
            launcher,
            games,
            demos: Vec::new(),
            chosen: 0,
            focus: LauncherTarget::Game(0),
            is_open: false,
            has_been_shown: false,
        })
    }

    pub(super) fn assets(&self) -> Source {
        self.launcher.assets()
    }

    pub(super) fn choose(&mut self, game: usize) {
        (self.chosen, self.focus) = (game, LauncherTarget::Game(game));
    }

    pub(super) fn nudge(&mut self, nudge: Nudge, pointer: Option<Vec2>) -> Option<Deed> {
        let count = self.games.len();
        match (nudge, self.focus) {
            (Nudge::Move(Direction::Left), LauncherTarget::Game(game)) => {
                self.choose((game + count - 1) % count)
            }
            (Nudge::Move(Direction::Right), LauncherTarget::Game(game)) => {
                self.choose((game + 1) % count)
            }
            (Nudge::Move(Direction::Left | Direction::Right), LauncherTarget::Settings)
            | (Nudge::Back, _)
                if !IS_BROWSER =>
            {
                self.focus = LauncherTarget::Quit
            }
            (Nudge::Back, _) => {}
            (Nudge::Move(Direction::Left | Direction::Right), _)
            | (Nudge::Move(_), LauncherTarget::Game(_)) => self.focus = LauncherTarget::Settings,
            (Nudge::Move(_), _) => self.choose(self.chosen),
            (Nudge::Confirm, target) => return Some(deed_of(target)),
            (Nudge::Click, _) => match self.launcher.target_at(pointer?)? {
                LauncherTarget::Game(game) if game != self.chosen => self.choose(game),
                target => return Some(deed_of(target)),
            },
        }
        None
    }

    pub(super) fn show(
        &mut self,
        elapsed: Duration,
        cabinets: &[Cabinet],
        stage: Stage<'_>,
    ) -> Result<()> {
        let Stage { assets, scene, sounds, prompts } = stage;
        let is_first_frame = !std::mem::replace(&mut self.has_been_shown, true);
        let newcomer =
            (self.demos.len() < cabinets.len() && !is_first_frame).then_some(self.demos.len());
        if let Some(index) = newcomer {
            self.demos.push(self.start_demo(&cabinets[index], assets)?);
        }
        let moving = Some(self.chosen)
            .filter(|&chosen| chosen < self.demos.len() && Some(chosen) != newcomer);
        for index in newcomer.into_iter().chain(moving) {
            let (demo, screen) = (&mut self.demos[index], Screen::new(DEMO_PIXELS));
            if demo.over_for > SECONDS_AFTER_A_DEMO
                || (demo.phase() == Phase::Playing && demo.run.status().ticks == demo.run.length())
            {
                demo.seek(0);
            }
            (demo.around.screen, demo.around.prompts) = (screen, prompts.silenced());
            demo.advance(elapsed, 1.0, &mut Controls::default());
            assets.use_source(&cabinets[index].assets);
            let mut unheard = Sounds::default();
            demo.update_view(assets, if index == self.chosen { sounds } else { &mut unheard });
            let picture = scene.draw_to(self.games[index].picture, DEMO_PIXELS);
            picture.reset(screen);
            demo.draw(picture);
        }
        sounds.scale(0.7, 0.35);
        let (games, chosen, focus, dt) =
            (&self.games, self.chosen, self.focus, elapsed.as_secs_f32());
        self.launcher.draw(&LauncherFrame { games, chosen, focus, dt, prompts }, scene);
        Ok(())
    }

    /// A game with no demo stands still in its first level.
    fn start_demo(&self, cabinet: &Cabinet, assets: &mut Assets) -> Result<Session> {
        assets.use_source(&cabinet.assets);
        let recorded = self.assets().read(&format!("{}.replay", cabinet.name)).ok();
        let run = match recorded
            .and_then(|file| Replay::from_bytes(file.bytes()).ok())
            .map(|replay| cabinet.load_replay(&replay))
        {
            Some(Ok(run)) => run,
            _ => cabinet.open(None)?.start(&cabinet.default_choice())?,
        };
        let mut demo = Session::watching(run, assets)?;
        demo.seek(demo.run.length() / 4);
        Ok(demo)
    }
}

/// Where the hall puts its frame.
pub(super) struct Stage<'a> {
    pub(super) assets: &'a mut Assets,
    pub(super) scene: &'a mut Scene,
    pub(super) sounds: &'a mut Sounds,
    pub(super) prompts: &'a Prompts,
}

fn deed_of(target: LauncherTarget) -> Deed {
    match target {
        LauncherTarget::Game(game) => Deed::Go(Destination::Cabinet(game)),
        LauncherTarget::Settings => Deed::Open(Page::Settings),
        LauncherTarget::Quit => Deed::Go(Destination::Quit),
    }
}
