//! Saves what can be saved after a game panics, and tells the player where the replay is.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use coinop_assets::{Colour, printable};
use coinop_core::TICKS_PER_SECOND;
use coinop_core::math::Rect;
use coinop_scene::{Anchor, Button, Scene, Screen};
use glam::{Vec2, vec2};

use crate::input::DeviceEvent;
use crate::navigator::Navigator;
use crate::requests::PlatformRequest;
use crate::screens::AppScreen;
use crate::storage;

/// The run is saved this far before the crash, so that Continue need not lead straight into it.
const RECOVERY_TICKS: u32 = 3 * TICKS_PER_SECOND;
const MAX_CAUSE_CHARACTERS: usize = 200;
const BUTTON_SIZE: Vec2 = vec2(300.0, 52.0);

/// A panic that an app has caught. The app then shows only this, and never calls the game again.
pub struct Crash {
    /// The panic, for the caller to resume once the window has closed.
    pub panic: Box<dyn Any + Send>,
    /// The replay up to the failing tick, if it could be written.
    pub replay_path: Option<PathBuf>,
    is_run_saved: bool,
}

impl Crash {
    pub(crate) fn new(panic: Box<dyn Any + Send>, nav: &mut Navigator) -> Self {
        let Navigator { context, screen, .. } = nav;
        // Saving calls the game's code, which may panic again.
        let folder = context.profile.data_dir.folder().map(Path::to_owned);
        let write_replay = || storage::save_crash_replay(folder, &screen.session().run.replay());
        let replay_path = catch_unwind(AssertUnwindSafe(write_replay)).unwrap_or_default();
        let save_run = || match screen {
            AppScreen::Play(play) => play.save_after_crash(context, RECOVERY_TICKS),
            AppScreen::Editor(editor) => {
                editor.store(context);
                false
            }
            _ => false,
        };
        let is_run_saved = catch_unwind(AssertUnwindSafe(save_run)).unwrap_or_default();
        Self { panic, replay_path, is_run_saved }
    }

    /// Enter and the pad's buttons do nothing, because the player may still be pressing them.
    pub(crate) fn handle(&self, event: DeviceEvent, nav: &mut Navigator, screen: Screen) {
        if let DeviceEvent::Touch { position, .. } = event {
            self.handle(DeviceEvent::Pointer(position), nav, screen);
            let click = DeviceEvent::Button { button: Button::MouseLeft, down: position.is_some() };
            return self.handle(click, nav, screen);
        }
        let [copy_button, quit_button] = button_rects(screen);
        for press in nav.context.controls.handle_event(event) {
            let pointer = nav.context.controls.pointer(screen);
            let click = pointer.filter(|_| press.button == Button::MouseLeft);
            let clicks = |button: Rect| click.is_some_and(|pointer| button.contains(pointer));
            if clicks(quit_button) || matches!(press.button, Button::Escape | Button::PadStart) {
                nav.is_quitting = true;
            } else if (clicks(copy_button) || press.button == Button::C)
                && let Some(path) = &self.replay_path
            {
                nav.context.requests.push(PlatformRequest::Copy(path.display().to_string()));
                nav.context.toasts.show("Copied");
            }
        }
    }

    pub(crate) fn draw(&self, nav: &Navigator, scene: &mut Scene) {
        let screen = scene.screen();
        let theme = nav.context.game().theme;
        let width = screen.size().x - 120.0;
        let at = |y: f32| screen.at(Anchor::CENTRE) + vec2(0.0, y);
        let hud = &mut scene.hud;
        hud.rect(Rect { min: Vec2::ZERO, max: screen.size() }.grown(2.0), theme.panel);
        hud.text("The game has crashed", at(-220.0)).size(52.0).bold(true).colour(theme.accent);
        if self.is_run_saved {
            hud.text("Your run is saved from just before the crash", at(-155.0)).size(26.0);
        }
        let [copy_button, quit_button] = button_rects(screen);
        let mut buttons = vec![(quit_button, "Quit · Esc")];
        if let Some(path) = &self.replay_path {
            hud.text("Please send this replay to the game's maker", at(-75.0)).size(26.0);
            let path = printable(&path.to_string_lossy()).into_owned();
            hud.text(path, at(-25.0)).size(26.0).colour(theme.accent).fit(width).verbatim(true);
            buttons.push((copy_button, "Copy the path · C"));
        }
        let cause: String = printable(self.cause()).chars().take(MAX_CAUSE_CHARACTERS).collect();
        hud.text(cause, at(60.0)).size(20.0).opacity(0.7).wrap(width).verbatim(true);
        for (button, label) in buttons {
            hud.rect(button, Colour::WHITE.faded(0.14)).rounding(16.0);
            hud.text(label, button.centre()).size(24.0).bold(true);
        }
    }

    fn cause(&self) -> &str {
        let formatted = self.panic.downcast_ref::<String>().map(String::as_str);
        formatted.or_else(|| self.panic.downcast_ref::<&str>().copied()).unwrap_or_default()
    }
}

fn button_rects(screen: Screen) -> [Rect; 2] {
    let size = BUTTON_SIZE.max(Vec2::splat(screen.min_target_size()));
    [-165.0, 165.0].map(|x| Rect::centred(screen.at(Anchor::CENTRE) + vec2(x, 170.0), size))
}
