//! Routes device events to shortcuts, widgets, the game list, the editor, the replay viewer or the game.

mod game_list;
mod rebinding;
mod shortcuts;
mod stray_presses;

use coinop_net::Invitation;
use coinop_runtime::InputDevice;
use coinop_scene::Button;
use coinop_scene::backend::{UiEvent, UiHost, UiSound, Viewport};
use glam::Vec2;

use crate::commands;
use crate::editor::playtest::{self, Playtest};
use crate::input::{DeviceButton, DeviceEvent};
use crate::menu::{Destination, MenuCommand, Page, Selector};
use crate::navigator::Navigator;
use crate::overlays::Overlays;
use crate::screens::AppScreen;
use crate::settings::Setting;
use stray_presses::Click;

/// A key that is held in a menu repeats after this delay, and then at the interval below.
const REPEAT_DELAY_SECONDS: f32 = 0.4;
const REPEAT_INTERVAL_SECONDS: f32 = 0.09;
const EDITOR_REPEAT_DELAY_SECONDS: f32 = 0.25;
/// Some systems follow a touch with a click, so only a later one shows that the mouse is in use.
const TOUCH_ECHO_SECONDS: f32 = 0.5;

#[derive(Default)]
pub(crate) struct EventState {
    /// Events that came during a transition, and are meant for the next screen.
    deferred: Vec<DeviceEvent>,
    /// A key that is held in a menu, and the seconds until it repeats.
    pub(crate) key_repeat: Option<(DeviceButton, f32)>,
    last_click: Option<Click>,
    seconds_since_touch: f32,
}

pub(crate) struct EventRouter<'a> {
    pub(crate) state: &'a mut EventState,
    pub(crate) nav: &'a mut Navigator,
    pub(crate) overlays: &'a mut Overlays,
    /// The window and the game's part of it in the last frame, for hit testing.
    pub(crate) viewport: Viewport,
}

impl EventRouter<'_> {
    pub(crate) fn handle(&mut self, event: DeviceEvent) {
        if let Some(destination) = self.nav.transition.destination_mut() {
            match (event, destination) {
                // Files that are dropped together arrive as one event each.
                (DeviceEvent::FileDropped(path), Destination::Files(paths)) => paths.push(path),
                (event, _) => self.state.deferred.push(event),
            }
            return;
        }
        if matches!(event, DeviceEvent::Button { down: true, .. })
            && self.state.seconds_since_touch > TOUCH_ECHO_SECONDS
        {
            self.nav.context.controls.set_device(InputDevice::Keyboard);
        }
        self.route(event);
    }

    fn route(&mut self, event: DeviceEvent) {
        if event == DeviceEvent::FocusLost {
            self.overlays.touch.forget_fingers();
        }
        // A maker who leaves the window to mend a script must find the game going on, not paused.
        let loses_input = matches!(event, DeviceEvent::FocusLost | DeviceEvent::PadDisconnected(_))
            && !self.nav.context.is_halted();
        let is_pointer_move = matches!(event, DeviceEvent::Pointer(_));
        let is_release = event == DeviceEvent::Button { button: Button::MouseLeft, down: false };
        let pointer = self.pointer();
        let is_on_widgets = self.nav.ui_mut().covers(pointer) || self.nav.menus.is_open();
        let is_typing = self.nav.ui().text_field().is_some();
        let nav = &mut *self.nav;
        if let AppScreen::Editor(editor) = &mut nav.screen {
            editor.watch_event(&event, is_on_widgets, nav.menus.is_open());
        }
        match event {
            DeviceEvent::FileDropped(_) | DeviceEvent::FilesUploaded(_) if !nav.accepts_files() => {
            }
            DeviceEvent::FileDropped(path) => nav.transition.start(Destination::Files(vec![path])),
            DeviceEvent::FilesUploaded(files) => commands::open_uploads(nav, files),
            DeviceEvent::Pasted(text) if is_typing && !Invitation::recognises(&text) => {
                self.send_to_widgets(UiEvent::Text(text.trim().into()))
            }
            DeviceEvent::Pasted(text) => commands::paste(nav, text),
            DeviceEvent::Text(text) if nav.context.controls.is_repeat_of_game_key(&text) => {}
            DeviceEvent::Text(text) => self.send_to_widgets(UiEvent::Text(text)),
            DeviceEvent::Preedit(text) => self.send_to_widgets(UiEvent::Preedit(text)),
            DeviceEvent::Wheel(notches) if is_on_widgets => {
                self.send_to_widgets(UiEvent::Wheel(notches))
            }
            DeviceEvent::LinkOpened(text) => commands::open_link(nav, &text),
            DeviceEvent::UnknownKey => self.refuse_unknown_key(),
            DeviceEvent::Fullscreen(is_on)
                if is_on != nav.context.settings.is_on(Setting::Fullscreen) =>
            {
                self.execute(MenuCommand::Cycle(Selector::Setting(Setting::Fullscreen), 1));
            }
            DeviceEvent::Touch { finger, position } => self.touch(finger, position),
            event => {
                for press in nav.context.controls.handle_event(event) {
                    self.press(press);
                }
            }
        }
        if let AppScreen::Editor(editor) = &mut self.nav.screen {
            editor.check_release(&self.nav.context.controls);
        }
        if is_release {
            self.send_to_widgets(UiEvent::PointerUp);
            self.release_in_game_list();
        }
        if is_pointer_move {
            self.send_to_widgets(UiEvent::Pointer(self.pointer()));
        }
        if loses_input {
            self.nav.ui_mut().cancel_input();
            if !self.nav.screen.is_connected() {
                self.nav.pause();
            }
        }
    }

    /// `pixel` is `None` when the finger lifts.
    fn touch(&mut self, finger: u64, pixel: Option<Vec2>) {
        self.state.seconds_since_touch = 0.0;
        let position = pixel.map(|pixel| pixel / self.viewport.window.scale());
        let Navigator { context, screen, menus, .. } = &mut *self.nav;
        context.controls.set_device(InputDevice::Touch);
        let ui = menus.ui().unwrap_or(screen.ui());
        if self.overlays.touch.handle_touch(finger, position, ui, &mut context.controls) {
            if pixel.is_some() {
                self.route(DeviceEvent::Pointer(pixel));
            }
            self.route(DeviceEvent::Button { button: Button::MouseLeft, down: pixel.is_some() });
        } else if let AppScreen::Play(play) = &mut self.nav.screen
            && !play.is_end_screen_due()
        {
            // The end menu may open under a thumb that is still tapping a touch button.
            play.ignores_press();
        }
    }

    pub(crate) fn update(&mut self, dt: f32) {
        self.state.seconds_since_touch += dt;
        if let Some(click) = &mut self.state.last_click {
            click.age_seconds += dt;
        }
        if let Some(destination) = self.nav.transition.update(dt) {
            let result = self.nav.go(destination);
            self.nav.context.report(result);
            for event in std::mem::take(&mut self.state.deferred) {
                self.handle(event);
            }
        }
        self.run_menu_commands();
        let nav = &self.nav;
        let repeats_keys = matches!(nav.screen, AppScreen::GameList(_) | AppScreen::Editor(_));
        let is_menu_active = (nav.ui().has_focus() || repeats_keys) && !nav.transition.is_closing();
        let key_repeat = &mut self.state.key_repeat;
        key_repeat.take_if(|(press, _)| !(is_menu_active && nav.context.controls.is_down(*press)));
        let Some((press, seconds_to_repeat)) = key_repeat else { return };
        *seconds_to_repeat -= dt;
        if *seconds_to_repeat <= 0.0 {
            *seconds_to_repeat = REPEAT_INTERVAL_SECONDS;
            let press = *press;
            if self.nav.ui().has_focus() {
                self.send_to_widgets(UiEvent::Button(press.button));
            } else if let AppScreen::Editor(editor) = &mut self.nav.screen {
                editor.repeat(press, &mut self.nav.context);
            } else {
                self.press_in_game_list(press);
            }
        }
    }

    /// A view's widgets answer in its next frame. A menu answers at once, so that the next event
    /// finds the page that this one opened.
    fn send_to_widgets(&mut self, event: UiEvent) {
        let only_points = matches!(event, UiEvent::Pointer(_) | UiEvent::Wheel(_));
        self.nav.ui_mut().handle(event);
        if !only_points {
            self.nav.run_menu(0.0);
            if let AppScreen::Editor(editor) = &mut self.nav.screen {
                editor.run_widgets(&mut self.nav.context, 0.0);
            }
            self.run_menu_commands();
        }
    }

    fn run_menu_commands(&mut self) {
        while self.nav.menus.ui().is_some_and(UiHost::has_action) {
            self.nav.run_menu(0.0);
        }
        if let AppScreen::Editor(editor) = &mut self.nav.screen {
            self.nav.menus.commands.append(&mut editor.menu_commands);
        }
        for command in std::mem::take(&mut self.nav.menus.commands) {
            if command == MenuCommand::Back {
                self.nav.menus.queued_sound = Some(UiSound::Back);
            }
            self.execute(command);
        }
    }

    fn press(&mut self, press: DeviceButton) {
        if self.is_stray(press.button)
            || self.try_rebinding(press.button)
            || self.try_shortcut(press.button)
        {
            self.nav.context.controls.consume(press);
            return;
        }
        let nav = &mut *self.nav;
        let is_free = !nav.ui().uses(press.button, None);
        let may_rewind =
            matches!(nav.menus.top(), Some(Page::End | Page::Pause)) && nav.screen.can_rewind();
        if may_rewind && is_free && nav.context.controls.is_rewind(press.button) {
            nav.pop_page();
        }
        if self.try_widgets(press) {
            return;
        }
        match &mut self.nav.screen {
            _ if self.nav.menus.is_open() => self.nav.context.controls.consume(press),
            AppScreen::Editor(editor) => {
                if editor.press(press, &mut self.nav.context) {
                    self.state.key_repeat = Some((press, EDITOR_REPEAT_DELAY_SECONDS));
                }
                self.run_menu_commands();
            }
            AppScreen::GameList(_) => self.press_in_game_list(press),
            _ => self.press_during_game(press),
        }
    }

    /// Gives a press to the widgets, and hides it from the game. Returns whether they used it.
    fn try_widgets(&mut self, press: DeviceButton) -> bool {
        let pointer = self.pointer();
        let is_menu_open = self.nav.menus.is_open();
        // Start closes the menu that it opened.
        let button = if is_menu_open && press.button == Button::PadStart {
            Button::PadEast
        } else {
            press.button
        };
        let is_pause_click = button == Button::MouseLeft
            && !is_menu_open
            && self.overlays.pause_button.contains(pointer)
            && !pointer.is_some_and(|pointer| self.nav.ui().has_widget_at(pointer));
        let player = self.nav.context.controls.player_of(press);
        let ui = self.nav.ui_mut();
        if is_pause_click || !ui.uses(button, pointer) {
            return false;
        }
        if ui.repeats(button) {
            self.state.key_repeat = Some((press, REPEAT_DELAY_SECONDS));
        }
        ui.set_player(player);
        if button == Button::MouseLeft {
            // These widgets may have appeared since the pointer last moved.
            ui.handle(UiEvent::Pointer(pointer));
        }
        self.nav.context.controls.consume(press);
        self.send_to_widgets(match button {
            Button::MouseLeft if self.nav.context.controls.uses_touch() => UiEvent::TouchDown,
            Button::MouseLeft => UiEvent::MouseDown,
            button => UiEvent::Button(button),
        });
        true
    }

    fn press_during_game(&mut self, press: DeviceButton) {
        let is_file_viewer = self.nav.context.game().is_file_viewer;
        let is_pause_click = press.button == Button::MouseLeft
            && self.overlays.pause_button.contains(self.pointer());
        let is_pause = is_pause_click || matches!(press.button, Button::Escape | Button::PadStart);
        let nav = &mut *self.nav;
        let is_take_over = matches!(press.button, Button::Enter | Button::PadWest)
            && nav.context.game().has_rewind;
        let controls = &mut nav.context.controls;
        let ends_playtest = is_pause || Playtest::is_return_button(press.button, controls);
        match &mut nav.screen {
            AppScreen::Play(play) if play.playtest.is_some() && ends_playtest => playtest::end(nav),
            _ if is_pause && is_file_viewer => nav.is_quitting = true,
            _ if is_pause => nav.open_main_menu(),
            AppScreen::Replay(_) if is_take_over => {
                nav.screen.take_over_replay(controls);
                controls.consume(press);
            }
            AppScreen::Replay(viewer) => {
                if viewer.press(press.button, controls) {
                    controls.consume(press)
                } else {
                    controls.send_to_game(press)
                }
            }
            _ => controls.send_to_game(press),
        }
    }

    fn execute(&mut self, command: MenuCommand) {
        let result = commands::execute(self.nav, command);
        self.nav.context.report(result);
    }

    fn pointer(&self) -> Option<Vec2> {
        self.nav.context.controls.pointer(self.viewport.window)
    }
}
