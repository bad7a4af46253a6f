//! A player who has one kind of device, and presses what the screen shows.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use coinop::internal::backend::{Graphics, Painter, Target, game_scene};
use coinop::internal::{
    App, BotStatus, DeviceEvent, GameDef, Games, InputDevice, Language, LaunchOptions, Offscreen,
    PlatformRequest,
};
use coinop::prelude::*;
use coinop_arcade::{ArcadeLauncher, cabinets};
use coinop_lua::LuaLoader;
use coinop_transport::{Event, Route, Ticket, Transport};
use tempfile::TempDir;

/// Sizes in logical pixels, each with a pixel ratio.
pub(super) const UPRIGHT: (UVec2, u32) = (uvec2(390, 664), 3);
pub(super) const SIDEWAYS: (UVec2, u32) = (uvec2(740, 360), 2);
pub(super) const DESKTOP: (UVec2, u32) = (uvec2(1280, 720), 1);
const MAX_STEPS_TO_A_TARGET: usize = 200;

pub(super) struct Player {
    pub(super) app: App,
    pub(super) device: InputDevice,
    pub(super) home: TempDir,
    /// Everything that the app has put on the clipboard.
    pub(super) copied: Vec<String>,
    pub(super) pixel_ratio: f32,
    screen: Screen,
    painter: Option<Offscreen>,
}

/// A network on which hosting succeeds, and nobody ever answers.
struct EmptyNetwork(Option<Event>);

impl Transport for EmptyNetwork {
    fn send(&mut self, _: coinop_transport::Request) {}

    fn receive(&mut self) -> Option<Event> {
        self.0.take()
    }
}

fn open_empty_network(route: Route) -> Box<dyn Transport> {
    let ticket =
        Ticket { host_key: [1; 32], secret: [2; 16], relay: "https://relay.example.org".into() };
    Box::new(EmptyNetwork(match route {
        Route::Listen { .. } => Some(Event::Listening(vec![([192, 168, 100, 200], 7460).into()])),
        Route::HostOnRelay { .. } => Some(Event::TicketIssued(ticket)),
        Route::Dial { .. } | Route::JoinOnRelay { .. } => None,
    }))
}

fn at_launcher(language: Language) -> LaunchOptions {
    LaunchOptions {
        opens_launcher: true,
        language: Some(language),
        seed: coinop::internal::Seed::Fixed(7),
        open_transport: Some(open_empty_network),
        ..LaunchOptions::default()
    }
}

fn open_arcade(home: &TempDir, launch: LaunchOptions) -> App {
    let launch = LaunchOptions { home: Some(home.path().into()), ..launch };
    let games = Games::from(cabinets()).with_loader(LuaLoader);
    App::new(games, Some(Box::new(ArcadeLauncher::default())), launch).unwrap()
}

impl Player {
    /// Opens the arcade at its launcher, with nothing saved.
    pub(super) fn new(device: InputDevice, size: (UVec2, u32), language: Language) -> Self {
        Self::launch(device, size, at_launcher(language))
    }

    pub(super) fn launch(
        device: InputDevice,
        (size, ratio): (UVec2, u32),
        launch: LaunchOptions,
    ) -> Self {
        let home = tempfile::tempdir().unwrap();
        let app = open_arcade(&home, launch);
        let pixel_ratio = ratio as f32;
        let screen = Screen::new(size * ratio).with_pixel_ratio(pixel_ratio);
        let mut player =
            Self { app, device, home, copied: Vec::new(), pixel_ratio, screen, painter: None };
        player.show_device();
        player
    }

    /// Opens a game's title screen in English.
    pub(super) fn at_title(device: InputDevice, size: (UVec2, u32), title: &str) -> Self {
        let mut player = Self::new(device, size, Language::English);
        player.open_game(title);
        player
    }

    /// Quits, and opens the arcade again on what was saved.
    pub(super) fn restart(&mut self, title: &str) -> &mut Self {
        self.app.suspend();
        self.app = open_arcade(&self.home, at_launcher(Language::English));
        self.show_device();
        self.open_game(title);
        self
    }

    fn show_device(&mut self) {
        match self.device {
            InputDevice::Touch => self.app.expect_touch(),
            _ => _ = self.tap(Button::F1, Button::PadLeftThumb),
        }
        self.settle();
    }

    pub(super) fn open_game(&mut self, title: &str) {
        assert_eq!(self.choose(title).app.title(), title);
    }

    /// Moves the focus in the launcher, where a finger needs it only for a game.
    fn select_in_launcher(&mut self, label: &str) {
        let is_game = |label: &str| !matches!(label, "Settings" | "Previous" | "Next" | "Play");
        for _ in 0..=cabinets().len() {
            let focused =
                self.app.targets().into_iter().find(|target| target.is_focused).unwrap().label;
            match self.device {
                _ if focused == label => return,
                InputDevice::Touch if !is_game(label) => return,
                InputDevice::Touch => self.choose("Next"),
                _ if is_game(label) && is_game(&focused) => {
                    self.tap(Button::Right, Button::PadRight).settle()
                }
                _ => self.tap(Button::Down, Button::PadDown).settle(),
            };
        }
        panic!("the launcher never selects {label}");
    }

    pub(super) fn wait(&mut self, frames: u32, milliseconds: u64) -> &mut Self {
        for _ in 0..frames {
            self.app.frame(Duration::from_millis(milliseconds), self.screen);
            while let Some(request) = self.app.take_request() {
                if let PlatformRequest::Copy(text) = request {
                    self.copied.push(text);
                }
            }
        }
        self
    }

    /// Waits until a transition is over, and a second press would not be a double click.
    pub(super) fn settle(&mut self) -> &mut Self {
        self.wait(3, 250)
    }

    pub(super) fn hold(&mut self, key: Button, pad_button: Button, down: bool) -> &mut Self {
        self.app.handle(match self.device {
            InputDevice::Keyboard => DeviceEvent::Button { button: key, down },
            InputDevice::Pad => DeviceEvent::PadButton { pad: 0, button: pad_button, down },
            InputDevice::Touch => panic!("a finger has no {key:?}"),
        });
        self
    }

    pub(super) fn tap(&mut self, key: Button, pad_button: Button) -> &mut Self {
        self.hold(key, pad_button, true).hold(key, pad_button, false)
    }

    /// Puts a finger at a point in the window's HUD units, or lifts it.
    pub(super) fn touch(&mut self, finger: u64, point: Option<Vec2>) -> &mut Self {
        let position = point.map(|point| point * self.app.scene().screen().scale());
        self.app.handle(DeviceEvent::Touch { finger, position });
        self
    }

    /// Clicks the mouse on a target.
    pub(super) fn click(&mut self, label: &str) -> &mut Self {
        let pixel = self.target(label).area.centre() * self.app.scene().screen().scale();
        self.app.handle(DeviceEvent::Pointer(Some(pixel)));
        self.tap(Button::MouseLeft, Button::PadSouth)
    }

    /// Every text on the screen, in the game's scene and the window's.
    /// Saves a picture of the screen, if `COINOP_SCREENS` names a folder.
    pub(super) fn save_picture(&mut self, name: &str) {
        let Some(folder) = std::env::var_os("COINOP_SCREENS") else { return };
        let painter =
            self.painter.get_or_insert_with(|| Offscreen::new(Graphics::default()).unwrap());
        let picture = painter.paint(self.app.scene(), self.app.assets()).unwrap();
        let width = self.screen.pixels().x as f32 / self.pixel_ratio;
        let name = format!("{:?} {width} {name}.png", self.device);
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(Path::new(&folder).join(name), picture.to_png()).unwrap();
    }

    pub(super) fn texts(&self) -> BTreeSet<String> {
        let scene = self.app.scene();
        let canvases = [&scene.hud, &game_scene(scene).0.hud];
        canvases
            .into_iter()
            .flat_map(|hud| labels(hud).map(|label| hud.text_of(label).to_owned()))
            .collect()
    }

    pub(super) fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    /// What can be pressed. A button that draws itself is named by the text that is on it.
    pub(super) fn targets(&self) -> Vec<Target> {
        let hud = &self.app.scene().hud;
        let mut targets = self.app.targets();
        for target in targets
            .iter_mut()
            .filter(|target| target.label.is_empty() && self.app.page_name().is_none())
        {
            let caption = labels(hud).find(|label| {
                target.area.contains(label.position) && !hud.text_of(label).is_empty()
            });
            target.label = caption.map_or("", |label| hud.text_of(label)).into();
        }
        targets
    }

    pub(super) fn target(&self, label: &str) -> Target {
        let targets = self.targets();
        let found = targets.iter().find(|target| target.label == label);
        found
            .unwrap_or_else(|| panic!("there is no {label:?} on {:?}", self.app.page_name()))
            .clone()
    }

    pub(super) fn choose(&mut self, label: &str) -> &mut Self {
        if self.app.screen_name() == "GameList" && self.app.page_name().is_none() {
            self.select_in_launcher(label);
        }
        let targets = self.targets();
        let index = targets.iter().position(|target| target.label == label);
        self.press(
            index.unwrap_or_else(|| panic!("there is no {label:?} on {:?}", self.app.page_name())),
        )
        .settle()
    }

    fn press(&mut self, index: usize) -> &mut Self {
        let target = self.reach(index);
        match (self.device, &*target.label) {
            (InputDevice::Touch, _) => {
                self.touch(0, Some(target.area.centre())).wait(1, 17).touch(0, None)
            }
            _ if target.is_focused => self.tap(Button::Enter, Button::PadSouth),
            (_, "Pause" | "Close" | "Cancel") => self.tap(Button::Escape, Button::PadStart),
            (_, label) => panic!("{label:?} needs a pointer"),
        }
    }

    /// Scrolls to a target or moves the focus to it, and returns it as it then is.
    pub(super) fn reach(&mut self, index: usize) -> Target {
        if self.device != InputDevice::Touch
            && self.app.screen_name() == "Editor"
            && self.app.page_name().is_none()
            && !self.app.targets()[index].is_focusable
        {
            self.tap(Button::Tab, Button::PadNorth).wait(1, 17);
        }
        let mut tries = vec![[0; 4]; self.app.targets().len()];
        for step in 0..MAX_STEPS_TO_A_TARGET {
            let targets = self.targets();
            let target = &targets[index];
            let hidden_by = target.clip.map_or(0.0, |clip| {
                (target.area.max.y - clip.max.y).max(0.0)
                    + (target.area.min.y - clip.min.y).min(0.0)
            });
            // Any other button is bound by the page that waits for one.
            let needs_focus = self.device != InputDevice::Touch
                && (target.is_focusable || target.is_focused)
                && self.app.page_name() != Some("Rebind");
            if needs_focus && !target.is_focused {
                match targets.iter().position(|other| other.is_focused) {
                    Some(from) => self.move_focus(&targets[from], target, &mut tries[from]),
                    // A list of text takes the focus to scroll, and is left sideways or at its end.
                    None => {
                        let way = [Direction::Left, Direction::Down][step % 2];
                        self.steer(way, true).steer(way, false);
                    }
                }
            } else if hidden_by == 0.0 {
                return Target { is_focused: needs_focus, ..target.clone() };
            } else if let (InputDevice::Touch, Some(clip)) = (self.device, target.clip) {
                let distance =
                    (hidden_by.abs() + 20.0).min(clip.size().y * 0.9).copysign(hidden_by);
                let start = clip.centre() + Vec2::Y * distance / 2.0;
                self.touch(0, Some(start))
                    .touch(0, Some(start - Vec2::Y * distance))
                    .wait(2, 250)
                    .touch(0, None);
            }
            self.wait(1, 250);
        }
        panic!("{:?} cannot be reached on {:?}", self.targets()[index], self.app.page_name());
    }

    /// Presses the direction that points most nearly at `to`, among those least tried from here.
    fn move_focus(&mut self, from: &Target, to: &Target, tries: &mut [u32; 4]) {
        let offset = (to.area.centre() - from.area.centre()) * vec2(0.01, 1.0);
        let ways =
            Direction::ALL.into_iter().filter(|way| !from.is_adjustable || way.offset().x == 0);
        let way = ways
            .min_by_key(|&way| {
                (tries[way as usize], -(100.0 * offset.dot(way.offset().as_vec2())) as i32)
            })
            .unwrap();
        tries[way as usize] += 1;
        self.steer(way, true).steer(way, false);
    }

    /// Holds a direction, or lets go of it.
    pub(super) fn steer(&mut self, direction: Direction, down: bool) -> &mut Self {
        use Button::*;
        if self.device != InputDevice::Touch {
            let buttons = [(Up, PadUp), (Left, PadLeft), (Down, PadDown), (Right, PadRight)];
            let (key, pad_button) = buttons[direction as usize];
            return self.hold(key, pad_button, down);
        }
        let stick = self.app.targets().into_iter().find(|target| target.label == "Left stick");
        let point = stick.map(|stick| {
            stick.area.centre() + direction.offset().as_vec2() * stick.area.size() * 0.4
        });
        self.touch(1, point.filter(|_| down))
    }

    /// Plays until the end menu opens: Puffin Pier as its solver would, and the others badly.
    pub(super) fn finish_run(&mut self) -> &mut Self {
        if self.app.title() == "Puffin Pier" {
            self.solve();
        }
        for _ in 0..2000 {
            if self.app.phase() != Phase::Playing {
                return self.settle().settle().settle();
            }
            self.steer(Direction::Right, true).hold_jump(true).wait(4, 250);
            self.steer(Direction::Right, false).hold_jump(false).wait(4, 250);
        }
        panic!("{} does not end", self.app.title());
    }

    pub(super) fn hold_jump(&mut self, down: bool) -> &mut Self {
        if self.device != InputDevice::Touch {
            return self.hold(Button::Space, Button::PadSouth, down);
        }
        let jump = self.app.targets().into_iter().find(|target| target.label == "Jump");
        self.touch(2, jump.map(|jump| jump.area.centre()).filter(|_| down))
    }

    fn solve(&mut self) {
        let game = GameDef::from(coinop_sokoban::cabinet());
        let mut run = game.load_replay(&self.app.replay()).unwrap();
        let mut inputs = Vec::new();
        run.start_bots();
        while run.status().outcome == Outcome::Playing {
            assert_eq!(run.wait_for_bots(&mut inputs), BotStatus::Ready);
            run.step(&inputs);
            for direction in
                Direction::ALL.into_iter().filter(|way| inputs[0].is_pressed(way.action()))
            {
                self.steer(direction, true).steer(direction, false).wait(1, 50);
            }
        }
    }
}

pub(super) fn labels(canvas: &Canvas) -> impl Iterator<Item = &Label> {
    canvas.items().filter_map(|item| if let Item::Label(label) = item { Some(label) } else { None })
}
