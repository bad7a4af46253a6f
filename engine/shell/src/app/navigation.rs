//! What device events do: go to the game, or move through the menus.

use coinop_scene::{Button, Phase};

use super::App;
use super::menu::{Deed, Dial, Nudge};
use super::menu_sounds::Cue;
use crate::DeviceEvent;
use crate::input::Press;

/// A direction held in a menu repeats after the first delay, then at the second, in seconds.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_INTERVAL: f32 = 0.09;

impl App {
    /// Takes one event from the platform.
    pub fn handle(&mut self, event: DeviceEvent) {
        if self.iris.is_closing() {
            // It is meant for the scene that is coming.
            return self.deferred.push(event);
        }
        let interrupts = matches!(event, DeviceEvent::FocusLost | DeviceEvent::PadDisconnected(_));
        let pointer_moved = matches!(event, DeviceEvent::Pointer(_));
        for press in self.controls.track(event) {
            self.press(press);
        }
        if interrupts {
            self.pause();
        }
        let screen = self.scene.screen();
        if pointer_moved
            && let (Some(menu), Some(pointer)) = (&mut self.menu, self.controls.pointer(screen))
        {
            let before = menu.chosen;
            if menu.hover(screen, pointer) && menu.chosen != before {
                self.menu_sounds.cue(Cue::Move);
            }
        }
    }

    pub(super) fn repeat_held_direction(&mut self, dt: f32) {
        self.repeating = self
            .repeating
            .filter(|&(press, _)| self.controls.is_down(press) && self.menu.is_some());
        let Some((press, wait)) = &mut self.repeating else { return };
        *wait -= dt;
        if *wait <= 0.0
            && let Some(nudge) = Nudge::of(press.button)
        {
            *wait = REPEAT_INTERVAL;
            self.nudge(nudge);
        }
    }

    fn press(&mut self, press: Press) {
        let pauses = matches!(press.button, Button::Escape | Button::PadStart);
        match (self.menu.is_some(), Nudge::of(press.button)) {
            (true, Some(nudge @ Nudge::Move(_))) => {
                self.repeating = Some((press, REPEAT_DELAY));
                self.nudge(nudge);
            }
            (true, Some(nudge)) => {
                self.controls.spend(press);
                self.nudge(nudge);
            }
            (true, None) => {}
            (false, _) if pauses && !self.selection.cabinet().has_menus => self.quitting = true,
            (false, _) if pauses && self.session.phase() == Phase::Over => self.open_end_menu(),
            (false, _) if pauses => self.pause(),
            (false, _) => self.controls.pass_on(press),
        }
    }

    fn pause(&mut self) {
        if self.session.phase() == Phase::Playing && self.selection.cabinet().has_menus {
            self.session.around.phase = Phase::Paused;
            self.menu = Some(self.selection.pause_menu());
            self.menu_sounds.cue(Cue::Back);
        }
    }

    fn nudge(&mut self, nudge: Nudge) {
        let (screen, Some(menu)) = (self.scene.screen(), &mut self.menu) else { return };
        let before = menu.chosen;
        let Some(deed) = menu.nudge(nudge, screen, self.controls.pointer(screen)) else {
            if menu.chosen != before {
                self.menu_sounds.cue(Cue::Move);
            }
            return;
        };
        self.menu_sounds.cue(if matches!(deed, Deed::Turn(..)) { Cue::Move } else { Cue::Confirm });
        match deed {
            Deed::Resume
            | Deed::Turn(Dial::Level | Dial::Mode | Dial::Players | Dial::Course, _) => {
                self.carry_out(deed)
            }
            _ => {
                self.repeating = None;
                self.iris.close(deed);
            }
        }
    }
}
