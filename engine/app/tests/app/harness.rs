//! A test harness that drives an [`App`], and the small game that it runs by default.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Duration;

use coinop_app::{App, DeviceEvent, LaunchOptions};
use coinop_assets::{Assets, Error, Result, Sound, Source};
use coinop_cli::Host;
use coinop_core::math::Rect;
use coinop_core::{Action, Game, Input, Outcome, Replay, Setup, Sim, Tick};
use coinop_runtime::{Binding, Cabinet, Choice, Levels};
use coinop_scene::backend::{Graphics, Painter, game_scene};
use coinop_scene::{
    Button, Canvas, Control, Frame, Item, Notice, Request, Scene, Screen, Sounds, View,
};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

pub(crate) const JUMP: Action = Action::new(0, "jump");
pub(crate) const WIN: Action = Action::new(1, "win");
const VIEW_ONLY: Action = Action::new(2, "view_only");

/// A game that records both players' input for every tick. Pressing V wins, and the score is the ticks.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct InputLog {
    pub(crate) ticks: Vec<[Input; 2]>,
    outcome: Outcome,
}

impl Game for InputLog {
    const NAME: &str = "input_log";
    const ACTIONS: &[Action] = &[Action::UP, Action::LEFT, Action::DOWN, Action::RIGHT, JUMP, WIN];
    const READS_STICK: bool = true;
    type Content = ();
    type Event = ();

    fn start(_: &Setup<()>) -> Self {
        Self::default()
    }

    fn step(&mut self, tick: &mut Tick<Self>) {
        self.ticks.push([tick.input(0), tick.input(1)]);
        if tick.input(0).is_pressed(WIN) {
            self.outcome = Outcome::Won;
        }
    }

    fn outcome(&self) -> Outcome {
        self.outcome
    }

    fn score(&self) -> i64 {
        self.ticks.len() as i64
    }
}

impl InputLog {
    /// The names of the actions that a player pressed, in order.
    pub(crate) fn presses(&self, player: usize) -> Vec<&'static str> {
        let pressed = |tick: &[Input; 2]| {
            let input = tick[player];
            Self::ACTIONS.iter().filter(move |&&action| input.is_pressed(action))
        };
        self.ticks.iter().flat_map(pressed).map(|action| action.name()).collect()
    }
}

/// Draws the prompts, pointer and progress that it is given as text, for tests to read. Pasting
/// `key=value` stores that value.
#[derive(Default)]
pub(crate) struct EchoView(Option<Request>);

impl View<InputLog> for EchoView {
    fn new(_: &Sim<InputLog>, _: &mut Assets) -> Result<Self> {
        Ok(Self::default())
    }

    fn hear(&mut self, _: &Frame<InputLog>, notice: Notice) {
        self.0 = Some(match notice {
            Notice::Pasted(text) => {
                let (key, value) = text.split_once('=').unwrap();
                Request::Store { key: key.into(), value: value.into() }
            }
            other => Request::Copy(format!("{other:?}")),
        });
    }

    fn request(&mut self) -> Option<Request> {
        self.0.take()
    }

    fn update(&mut self, _: &Frame<InputLog>, assets: &mut Assets, sounds: &mut Sounds) {
        sounds.play_music(assets.insert("hum", Sound::new(8000, 1, [0.0])));
    }

    fn draw(&self, frame: &Frame<InputLog>, scene: &mut Scene) {
        scene
            .canvas
            .text(format_args!("saved_value {:?}", frame.progress.get("saved_value")), Vec2::ZERO);
        for control in [Control::Directions, Control::Action(JUMP)] {
            scene.canvas.text(frame.prompts.name(control).unwrap_or("none"), Vec2::ZERO);
        }
        scene.canvas.text(format_args!("pointer {:?}", frame.devices.pointer), Vec2::ZERO);
        scene
            .canvas
            .text(format_args!("view_only {}", frame.devices.is_pressed(VIEW_ONLY)), Vec2::ZERO);
    }
}

pub(crate) struct BlankView;

impl<G: Game> View<G> for BlankView {
    fn new(_: &Sim<G>, _: &mut Assets) -> Result<Self> {
        Ok(Self)
    }

    fn draw(&self, _: &Frame<G>, _: &mut Scene) {}
}

/// Three levels, of which the second is broken.
pub(crate) struct ThreeLevels;

impl Levels<InputLog> for ThreeLevels {
    fn built_in(_: &Source) -> Result<Self> {
        Ok(Self)
    }

    fn count(&self) -> u32 {
        3
    }

    fn content(&self, choice: &Choice) -> Result<()> {
        if choice.level == 2 { Err(Error::new("it has no floor")) } else { Ok(()) }
    }
}

/// Plays ten seconds in place of opening a window.
pub(crate) struct WindowlessHost;

impl Host for WindowlessHost {
    fn show(&mut self, app: &mut App) -> Result<()> {
        for _ in 0..100 {
            app.frame(Duration::from_millis(100), Screen::default());
        }
        Ok(())
    }

    fn painter(&mut self, _: Graphics) -> Result<Box<dyn Painter>> {
        Err(Error::new("there is no screen"))
    }
}

pub(crate) struct Harness {
    pub(crate) app: App,
    pub(crate) screen: Screen,
    pub(crate) temp_dir: TempDir,
}

impl Harness {
    pub(crate) fn new(level: Option<u32>, players: u8) -> Self {
        Self::with_home(level, players, None)
    }

    /// Starts the first level with an empty folder for the player's data, and returns that too.
    pub(crate) fn with_new_home() -> (Self, TempDir) {
        let home = tempfile::tempdir().unwrap();
        (Self::playing_in(home.path()), home)
    }

    /// Starts the first level, with `home` as the folder for the player's saves and settings.
    pub(crate) fn playing_in(home: &Path) -> Self {
        Self::with_home(Some(1), 1, Some(home))
    }

    pub(crate) fn with_home(level: Option<u32>, players: u8, home: Option<&Path>) -> Self {
        use Button::*;
        let bindings = [
            Binding::new(JUMP, &[Z, Space, PadSouth]).shared(&[Z], &[Slash]),
            Binding::new(WIN, &[V]),
            Binding::new(VIEW_ONLY, &[Tab]),
        ];
        let cabinet = Cabinet::builder::<InputLog, EchoView, ThreeLevels>("Notes")
            .bind(&bindings)
            .players(2)
            .menu_entries(&["Custom item"])
            .build();
        let temp_dir = tempfile::tempdir().unwrap();
        let launch = LaunchOptions {
            level,
            players: Some(players),
            home: home.map(Path::to_owned),
            language: home.is_none().then(Default::default),
            record: Some(temp_dir.path().join("run.replay")),
            ..LaunchOptions::default()
        };
        Self::launch(cabinet, launch, temp_dir)
    }

    pub(crate) fn launch(cabinet: Cabinet, launch: LaunchOptions, temp_dir: TempDir) -> Self {
        let launch = LaunchOptions { open_transport: Some(coinop_iroh::open), ..launch };
        Self {
            app: App::new([cabinet], None, launch).unwrap(),
            screen: Screen::default(),
            temp_dir,
        }
    }

    pub(crate) fn playing() -> Self {
        Self::new(Some(1), 1)
    }

    pub(crate) fn send(&mut self, event: DeviceEvent) -> &mut Self {
        self.app.handle(event);
        self
    }

    pub(crate) fn key(&mut self, button: Button, down: bool) -> &mut Self {
        self.send(DeviceEvent::Button { button, down })
    }

    pub(crate) fn tap(&mut self, button: Button) -> &mut Self {
        self.key(button, true).key(button, false)
    }

    pub(crate) fn hold(&mut self, button: Button, ticks: u32) -> &mut Self {
        self.key(button, true).ticks(ticks).key(button, false)
    }

    pub(crate) fn point_at(&mut self, pixel: Vec2) -> &mut Self {
        self.send(DeviceEvent::Pointer(Some(pixel)))
    }

    pub(crate) fn pad_tap(&mut self, pad: u32, button: Button) -> &mut Self {
        self.send(DeviceEvent::PadButton { pad, button, down: true });
        self.send(DeviceEvent::PadButton { pad, button, down: false })
    }

    pub(crate) fn frames(&mut self, count: u32, hertz: f64) -> &mut Self {
        for _ in 0..count {
            self.app.frame(Duration::from_secs_f64(1.0 / hertz), self.screen);
        }
        self
    }

    pub(crate) fn ticks(&mut self, count: u32) -> &mut Self {
        self.frames(count, 60.0)
    }

    /// Returns the position of the label in the last frame that reads `text`.
    pub(crate) fn find(&self, text: &str) -> Option<Vec2> {
        let scene = self.app.scene();
        let mut labels = labels(&game_scene(scene).0.canvas).chain(labels(&scene.hud));
        labels.find(|&(label, _)| label == text).map(|(_, position)| position)
    }

    /// The box of something that can be pressed.
    pub(crate) fn target(&self, label: &str) -> Rect {
        self.app.targets().iter().find(|target| target.label == label).expect(label).area
    }

    /// Finds an item in the open menu, and activates it.
    pub(crate) fn choose(&mut self, label: &str) -> &mut Self {
        for _ in 0..20 {
            if let Some(position) = self.ticks(20).find(label) {
                let pixel = position * self.screen.scale();
                return self.point_at(pixel).tap(Button::Enter).ticks(20);
            }
            self.tap(Button::Down);
        }
        panic!("no entry says {label:?}");
    }

    /// Whether any HUD text in the last frame contains `part`.
    pub(crate) fn hud_contains(&self, part: &str) -> bool {
        labels(&self.app.scene().hud).any(|(text, _)| text.contains(part))
    }

    pub(crate) fn shows(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    /// Quits, and verifies the recording of the first run.
    pub(crate) fn input_log(self) -> InputLog {
        self.app.finish().unwrap();
        verify_replay(&self.temp_dir, "run.replay").state().clone()
    }
}

pub(crate) fn verify_replay(temp_dir: &TempDir, name: &str) -> Sim<InputLog> {
    Replay::from_bytes(&std::fs::read(temp_dir.path().join(name)).unwrap())
        .unwrap()
        .verify()
        .unwrap()
}

/// The text and position of each label.
pub(crate) fn labels(canvas: &Canvas) -> impl Iterator<Item = (&str, Vec2)> {
    canvas.items().filter_map(|item| match item {
        Item::Label(label) => Some((canvas.text_of(label), label.position)),
        _ => None,
    })
}

/// The message of the panic that `test` must end in.
pub(crate) fn failure(test: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(test)).unwrap_err().downcast().unwrap()
}
