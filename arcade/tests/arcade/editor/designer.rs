//! Works the editor with device events, and knows only what is on the screen.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use coinop::internal::{
    App, DeviceEvent, EditOptions, GameDef, Language, LaunchOptions, Link, PlatformRequest,
};
use coinop::prelude::*;
use coinop_arcade::cabinets;

use crate::program::TestDir;

const FRAME: Duration = Duration::from_micros(16_667);
/// This only stops a test that would otherwise hang.
const PATIENCE: Duration = Duration::from_secs(120);
pub(crate) const THINKING: &str = "Looking for a way to finish";

pub(crate) struct Designer {
    pub(crate) app: App,
    pub(crate) screen: Screen,
    /// Every text that has been on the screen.
    pub(crate) seen: BTreeSet<String>,
    /// Every event that has been sent.
    pub(crate) sent: Vec<DeviceEvent>,
}

pub(crate) fn game(name: &str) -> GameDef {
    cabinets().into_iter().find(|cabinet| cabinet.name() == name).unwrap().into()
}

/// The options that open a game with the player's data in `folder`.
pub(crate) fn launch_options(folder: &TestDir, game: &str) -> LaunchOptions {
    LaunchOptions {
        game: cabinets().iter().position(|cabinet| cabinet.name() == game).unwrap(),
        home: Some(folder.path("home")),
        language: Some(Language::English),
        ..LaunchOptions::default()
    }
}

impl Designer {
    pub(crate) fn launch(launch: LaunchOptions) -> Self {
        let app = App::new(cabinets(), None, launch).unwrap();
        let mut designer =
            Self { app, screen: Screen::default(), seen: BTreeSet::new(), sent: Vec::new() };
        designer.frames(30);
        designer
    }

    pub(crate) fn at_title(folder: &TestDir, game: &str) -> Self {
        Self::launch(launch_options(folder, game))
    }

    /// Does what `coinop edit GAME` does.
    pub(crate) fn new(folder: &TestDir, game: &str) -> Self {
        Self::launch(LaunchOptions {
            edit: Some(EditOptions::MyLevels),
            ..launch_options(folder, game)
        })
    }

    /// Does what `coinop edit GAME FILE --level N` does.
    pub(crate) fn with_file(folder: &TestDir, game: &str, file: &str, level: u32) -> Self {
        let edit = Some(EditOptions::File(folder.path(file), level));
        Self::launch(LaunchOptions { edit, ..launch_options(folder, game) })
    }

    pub(crate) fn frames(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.app.frame(FRAME, self.screen);
        }
        let texts = Vec::from_iter(self.labels().map(|(text, _)| text.to_owned()));
        self.seen.extend(texts);
        self
    }

    pub(crate) fn send(&mut self, event: DeviceEvent) -> &mut Self {
        self.sent.push(event.clone());
        self.app.handle(event);
        self.frames(1)
    }

    pub(crate) fn set(&mut self, button: Button, down: bool) -> &mut Self {
        match button.is_pad() {
            true => self.send(DeviceEvent::PadButton { pad: 0, button, down }),
            false => self.send(DeviceEvent::Button { button, down }),
        }
    }

    pub(crate) fn press(&mut self, buttons: &[Button]) -> &mut Self {
        for &button in buttons {
            self.set(button, true).set(button, false);
        }
        self
    }

    /// Presses buttons while another is down.
    pub(crate) fn holding(&mut self, held: Button, buttons: &[Button]) -> &mut Self {
        self.set(held, true).press(buttons).set(held, false)
    }

    pub(crate) fn ctrl(&mut self, button: Button) -> &mut Self {
        self.holding(Button::CtrlLeft, &[button])
    }

    pub(crate) fn point_at(&mut self, position: Vec2) -> &mut Self {
        self.send(DeviceEvent::Pointer(Some(position * self.screen.scale())))
    }

    pub(crate) fn drag(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.point_at(from).set(Button::MouseLeft, true);
        self.point_at(from.midpoint(to)).point_at(to).set(Button::MouseLeft, false)
    }

    pub(crate) fn click_at(&mut self, position: Vec2) -> &mut Self {
        self.point_at(position).press(&[Button::MouseLeft])
    }

    /// Clicks a text, after scrolling a menu to it, and waits for any transition.
    #[track_caller]
    pub(crate) fn click(&mut self, text: &str) -> &mut Self {
        for _ in 0..20 {
            if let Some(position) = self.find(text) {
                return self.click_at(position).frames(35);
            }
            self.press(&[Button::Down]).frames(10);
        }
        panic!("{text:?} is not on the screen");
    }

    /// Replaces the text in the page that has just opened.
    pub(crate) fn type_text(&mut self, text: &str) -> &mut Self {
        self.ctrl(Button::A).send(DeviceEvent::Text(text.into())).press(&[Button::Enter]).frames(20)
    }

    /// The middle of the cursor, whose outline is drawn last.
    pub(crate) fn cursor(&self) -> Vec2 {
        let corners = self.polylines().into_iter().rfind(|points| points.len() == 5).unwrap();
        corners[0].midpoint(corners[2])
    }

    /// Moves the cursor with the arrows, and returns where it then is.
    pub(crate) fn step(&mut self, x: i32, y: i32) -> Vec2 {
        let along = |count: i32, back, forth| {
            vec![if count < 0 { back } else { forth }; count.unsigned_abs() as usize]
        };
        self.press(&along(x, Button::Left, Button::Right))
            .press(&along(y, Button::Up, Button::Down))
            .cursor()
    }

    /// Clicks the tile at an offset from the cursor.
    pub(crate) fn click_tile(&mut self, x: i32, y: i32) -> &mut Self {
        let position = self.step(x, y);
        self.click_at(position)
    }

    /// Drags from the cursor to the tile at an offset from it.
    pub(crate) fn drag_by(&mut self, x: i32, y: i32) -> &mut Self {
        let to = self.step(x, y);
        let from = self.step(-x, -y);
        self.drag(from, to)
    }

    pub(crate) fn polylines(&self) -> Vec<&[Vec2]> {
        let hud = &self.app.scene().hud;
        let lines = hud.items().filter_map(|item| match item {
            Item::Polygon(polygon) if !polygon.closed => Some(hud.points_of(polygon)),
            _ => None,
        });
        lines.collect()
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = (&str, Vec2)> {
        let hud = &self.app.scene().hud;
        hud.items().filter_map(|item| match item {
            Item::Label(label) => Some((hud.text_of(label), label.position)),
            _ => None,
        })
    }

    /// The position of the frontmost label that reads `text`.
    pub(crate) fn find(&self, text: &str) -> Option<Vec2> {
        self.labels().filter(|&(label, _)| label == text).last().map(|(_, position)| position)
    }

    /// Runs frames until a text that contains `part` is on the screen, and returns it.
    #[track_caller]
    pub(crate) fn wait_for(&mut self, part: &str) -> String {
        let start = Instant::now();
        for frame in 0.. {
            if let Some((text, _)) = self.labels().find(|(text, _)| text.contains(part)) {
                return text.into();
            }
            let is_thinking = self.find(THINKING).is_some() && start.elapsed() < PATIENCE;
            assert!(
                is_thinking || frame < 2000,
                "no {part:?} in {:?}",
                Vec::from_iter(self.labels().map(|label| label.0))
            );
            self.frames(1);
        }
        unreachable!()
    }

    pub(crate) fn is_editing(&self) -> bool {
        self.app.describe().contains(r#""phase":"editor""#)
    }

    /// Plays from the start with whatever `play` presses, and waits until the win is shown.
    #[track_caller]
    pub(crate) fn clear_level(&mut self, play: impl FnOnce(&mut Self)) -> &mut Self {
        self.holding(Button::ShiftLeft, &[Button::Enter]);
        assert!(!self.is_editing());
        play(self);
        self.wait_for("Cleared by you");
        self
    }

    pub(crate) fn clipboard(&mut self) -> String {
        let requests = std::iter::from_fn(|| self.app.take_request());
        let mut copies = requests.filter_map(|request| {
            if let PlatformRequest::Copy(text) = request { Some(text) } else { None }
        });
        copies.next().expect("nothing was copied")
    }

    pub(crate) fn copy_link(&mut self) -> String {
        self.click("Menu").click("Copy the link").click("Resume").clipboard()
    }

    /// The level as its link has it.
    pub(crate) fn level(&mut self) -> editor::Draft {
        Link::read(&Link::to_file(&self.copy_link())).unwrap().level
    }
}

/// The levels in "My levels", as they are stored.
pub(crate) fn stored_levels(folder: &TestDir, game: &str) -> Vec<editor::Draft> {
    let files = folder.path(&format!("home/{game}/my-levels")).read_dir().into_iter().flatten();
    let read = |entry: std::io::Result<std::fs::DirEntry>| {
        let stored: serde_json::Value =
            serde_json::from_slice(&std::fs::read(entry.ok()?.path()).ok()?).ok()?;
        Some((stored["order"].as_u64(), serde_json::from_value(stored["level"].clone()).ok()?))
    };
    let mut levels = Vec::from_iter(files.filter_map(read));
    levels.sort_by_key(|&(order, _)| order);
    levels.into_iter().map(|(_, level)| level).collect()
}
