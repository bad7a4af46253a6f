//! The screen that lists a program's games and plays their demos. A [`Launcher`] draws it.

use std::time::Duration;

use coinop_assets::{Assets, Colour, Image, Result, Source};
use coinop_core::{Action, Direction, Replay};
use coinop_runtime::{GameDef, action_label};
use coinop_scene::backend::{Navigation, hidden_prompts, scale_volumes};
use coinop_scene::{Control, Phase, Scene, Screen, Sounds};
use glam::{UVec2, Vec2};

use super::replay_viewer::ReplayViewer;
use super::session::Session;
use crate::context::Context;
use crate::input::Controls;
use crate::launcher::{Launcher, LauncherEntry, LauncherFrame, LauncherTarget};
use crate::level_keys::BUILT_IN_KEY;
use crate::menu::{Destination, MenuCommand, Page};
use crate::requests::IS_BROWSER;
use crate::selection::cycle;
use crate::storage::Save;

const DEMO_RESOLUTION: UVec2 = UVec2::new(512, 384);
/// A pointer that moves this many HUD units while it is down makes a swipe, and not a click.
const SWIPE_DISTANCE: f32 = 40.0;
const DEMO_MUSIC_VOLUME: f32 = 0.7;
const DEMO_EFFECTS_VOLUME: f32 = 0.35;
const DEMO_RESTART_DELAY_SECONDS: f32 = 2.5;

pub(crate) struct GameList {
    /// A run that is never played or drawn, so that the app always has a status to report.
    pub(super) session: Session,
    pub(crate) selected: usize,
    pub(crate) focus: LauncherTarget,
    /// Where the mouse or a finger went down, until it comes up.
    pub(crate) pointer_down_at: Option<Vec2>,
    entries: Vec<LauncherEntry>,
    /// One demo is started in each frame after the first, so that the list appears at once.
    demos: Vec<ReplayViewer>,
    is_first_frame: bool,
}

impl GameList {
    pub(crate) fn new(context: &mut Context) -> Result<Self> {
        let mut entries = Vec::new();
        for game in context.selection.games.listed() {
            let save = context.profile.read_save(game.storage_name);
            entries.push(new_entry(game, &save, &mut context.assets)?);
        }
        // A game that was loaded from a file is not in the list.
        let selected = Some(context.selection.game_index).filter(|&index| index < entries.len());
        let selected = selected.unwrap_or(0);
        Ok(Self {
            session: Session::without_view(context.selection.start()?),
            selected,
            focus: LauncherTarget::Game(selected),
            pointer_down_at: None,
            entries,
            demos: Vec::new(),
            is_first_frame: true,
        })
    }

    pub(crate) fn navigate(&mut self, navigation: Navigation) -> Option<MenuCommand> {
        use Direction::{Left, Right};
        use LauncherTarget::{Game, Quit, Settings};
        use Navigation::{Back, Confirm, Move};
        match (navigation, self.focus) {
            (Move(Left), Game(_)) => self.step(-1),
            (Move(Right), Game(_)) => self.step(1),
            (Move(Left | Right), Settings) | (Back, _) if !IS_BROWSER => self.focus = Quit,
            (Back, _) => {}
            (Move(Left | Right), _) | (Move(_), Game(_)) => self.focus = Settings,
            (Move(_), _) => self.select(self.selected),
            (Confirm, target) => return self.activate(target),
        }
        None
    }

    pub(crate) fn release_pointer(
        &mut self,
        launcher: &dyn Launcher,
        from: Vec2,
        to: Vec2,
    ) -> Option<MenuCommand> {
        let travel = to - from;
        if travel.length() < SWIPE_DISTANCE {
            return self.activate(launcher.target_at(from)?);
        }
        if travel.x.abs() > travel.y.abs() {
            self.step(-travel.x.signum() as i32);
        }
        None
    }

    fn activate(&mut self, target: LauncherTarget) -> Option<MenuCommand> {
        match target {
            LauncherTarget::Previous => self.step(-1),
            LauncherTarget::Next => self.step(1),
            LauncherTarget::Game(index) if index != self.selected => self.select(index),
            LauncherTarget::Game(_) | LauncherTarget::Play => {
                return Some(MenuCommand::Go(Destination::Game(self.selected)));
            }
            LauncherTarget::Settings => return Some(MenuCommand::Open(Page::Settings)),
            LauncherTarget::Quit => return Some(MenuCommand::Go(Destination::Quit)),
        }
        None
    }

    fn step(&mut self, step: i32) {
        self.select(cycle(self.selected, step, self.entries.len()));
    }

    fn select(&mut self, index: usize) {
        self.selected = index;
        self.focus = LauncherTarget::Game(index);
    }

    /// Plays the selected game's demo into its texture, and lets the launcher draw.
    pub(crate) fn frame(
        &mut self,
        context: &mut Context,
        launcher: &mut dyn Launcher,
        elapsed: Duration,
        scene: &mut Scene,
        sounds: &mut Sounds,
    ) -> Result<()> {
        let Context { selection, assets, prompts, .. } = context;
        let is_first_frame = std::mem::take(&mut self.is_first_frame);
        let new_index =
            Some(self.demos.len()).filter(|&count| count < self.entries.len() && !is_first_frame);
        if let Some(index) = new_index {
            self.demos.push(start_demo(&selection.games[index], &launcher.assets(), assets)?);
        }
        for (index, demo) in self.demos.iter_mut().enumerate() {
            if index != self.selected && Some(index) != new_index {
                continue;
            }
            let session = &mut demo.session;
            let is_at_replay_end = session.phase() == Phase::Playing
                && session.run.status().ticks == session.run.length();
            if session.seconds_since_end > DEMO_RESTART_DELAY_SECONDS || is_at_replay_end {
                session.seek(0);
            }
            session.frame.screen = Screen::new(DEMO_RESOLUTION);
            session.frame.theme = selection.games[index].theme;
            session.frame.prompts = hidden_prompts(prompts);
            demo.advance(elapsed, &Controls::default());

            assets.use_source(&selection.games[index].assets);
            let sounds = if index == self.selected { &mut *sounds } else { &mut Sounds::default() };
            demo.session.update_view(assets, sounds);
            let demo_texture = self.entries[index].picture;
            let target = scene.draw_to(demo_texture, DEMO_RESOLUTION);
            target.reset(Screen::new(DEMO_RESOLUTION));
            demo.session.draw(target);
        }
        scale_volumes(sounds, DEMO_MUSIC_VOLUME, DEMO_EFFECTS_VOLUME);
        let frame = LauncherFrame {
            games: &self.entries,
            chosen: self.selected,
            focus: self.focus,
            dt: elapsed.as_secs_f32(),
            prompts,
        };
        launcher.draw(&frame, scene);
        Ok(())
    }
}

fn new_entry(game: &GameDef, save: &Save, assets: &mut Assets) -> Result<LauncherEntry> {
    assets.use_source(&game.assets);
    let logo = game.theme.logo.map(|path| assets.load::<Image>(path)).transpose()?;
    let action_prompt = |action| {
        if Action::DIRECTIONS.contains(&action) {
            (Control::Directions, "Move".to_owned())
        } else {
            (Control::Action(action), action_label(action))
        }
    };
    let actions = game.bindings.iter().map(|binding| binding.action);
    let mut controls: Vec<_> =
        actions.filter(|action| game.actions.contains(action)).map(action_prompt).collect();
    controls.dedup();
    let tables = save.tables.iter().filter(|(name, _)| name.starts_with(BUILT_IN_KEY));
    let rows = tables.flat_map(|(_, rows)| rows);
    let best = rows.min_by_key(|row| row.rank_key(game.score_order));
    let blank = Image::from_fn(UVec2::ONE, |_, _| Colour::BLACK);
    Ok(LauncherEntry {
        title: game.title,
        colours: (game.theme.panel, game.theme.accent),
        logo: logo.map(|logo| (logo, assets.get(logo).size().as_vec2())),
        picture: assets.insert(&format!("coinop/demo of {}", game.name), blank),
        best: best.map(|row| (row.score, row.initials.clone())),
        controls,
    })
}

/// Starts a game's demo replay a quarter of the way in. A game with no demo shows its first level.
fn start_demo(game: &GameDef, demos: &Source, assets: &mut Assets) -> Result<ReplayViewer> {
    let file = demos.read(&format!("{}.replay", game.name)).ok();
    let replay = file.and_then(|file| Replay::from_bytes(file.bytes()).ok());
    let run = match replay.and_then(|replay| game.load_replay(&replay).ok()) {
        Some(run) => run,
        None => game.open(None)?.start(&game.default_choice())?,
    };
    assets.use_source(&game.assets);
    let mut demo = ReplayViewer::new(run, assets)?;
    demo.session.seek(demo.session.run.length() / 4);
    Ok(demo)
}
