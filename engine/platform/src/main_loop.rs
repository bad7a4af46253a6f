//! The main loop. It passes window events to the app, paces frames, and sends each frame to the
//! renderer and the mixer.

use std::borrow::BorrowMut;
use std::mem::{replace, take};
use std::sync::Arc;
use std::time::Duration;

use coinop_app::{App, DeviceEvent, PlatformRequest};
use coinop_assets::{Error, Result};
use coinop_audio::{Mixer, Output};
use coinop_core::math::Rect;
use coinop_render::{Presented, WindowRenderer};
use coinop_scene::Screen;
use coinop_scene::backend::Backend;
use glam::{UVec2, uvec2, vec2};
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{KeyEvent, Touch, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::ModifiersState;
use winit::window::{Fullscreen, Window, WindowId};

use crate::gamepads::Gamepads;
use crate::{key_labels, keys, mouse, text_input};

/// Vsync usually paces frames. Without it, this keeps the loop from taking a whole core.
const MIN_FRAME_TIME: Duration = Duration::from_millis(2);
/// The time between frames while the window is hidden or idle.
const HIDDEN_FRAME_TIME: Duration = Duration::from_millis(100);
/// The time between frames without vsync: when retrying a draw, or hidden but online.
const UNSYNCED_FRAME_TIME: Duration = Duration::from_millis(16);
/// If a requested redraw takes longer than this, the compositor is withholding it.
const REDRAW_TIMEOUT: Duration = Duration::from_millis(50);
/// The frame rate in the title bar is the average over this long.
const FPS_INTERVAL: Duration = Duration::from_millis(500);

/// The parts of the main loop that differ between the desktop and the browser.
pub(crate) trait Platform {
    /// Whether the graphics back end can change while the program runs.
    const CAN_CHANGE_BACKEND: bool;

    /// Opens a window, with the position and size of `old_window` if there is one.
    fn open_window(
        &mut self,
        event_loop: &ActiveEventLoop,
        app: &App,
        old_window: Option<&Window>,
    ) -> Result<(Arc<Window>, WindowRenderer)>;
    /// The window's size in device pixels, given the size that winit last reported.
    fn window_size(_: &Window, reported: PhysicalSize<u32>) -> UVec2 {
        uvec2(reported.width, reported.height)
    }
    /// Replaces a renderer that cannot recover by itself. Returns whether drawing is possible.
    fn restore_renderer(&mut self, _: &mut App, _: &mut WindowRenderer) -> Result<bool> {
        Ok(true)
    }
    fn set_fullscreen(window: &Window, is_on: bool) {
        window.set_fullscreen(is_on.then_some(Fullscreen::Borderless(None)));
    }
    fn is_fullscreen(window: &Window) -> bool {
        window.fullscreen().is_some()
    }
    fn is_display_connected(&self) -> bool {
        true
    }
    fn start_audio(&mut self, output: Output);
    fn handle_request(
        &mut self,
        request: PlatformRequest,
        app: &mut App,
        renderer: &mut WindowRenderer,
    );
    /// Runs once in each iteration of the loop. Returns whether the program should quit.
    fn poll(&mut self, app: &mut App, error: Option<&Error>) -> bool;
}

/// `A` is an [`App`] or a mutable reference to one.
pub(crate) struct MainLoop<A, P> {
    app: A,
    pub(crate) platform: P,
    state: Option<WindowState>,
    pub(crate) fatal_error: Option<Error>,
    mixer: Mixer,
    /// The mixer's output is held here until the first window has opened.
    unstarted_audio: Option<Output>,
    gamepads: Gamepads,
    /// `None` until the window first has focus, so that starting unfocused does not pause the game.
    focused: Option<bool>,
    occluded: bool,
    modifiers: ModifiersState,
}

/// The state that exists only while a window is open.
struct WindowState {
    renderer: WindowRenderer,
    window: Arc<Window>,
    /// This is cached because on X11 a query takes a round trip, and panics if X has exited.
    size: PhysicalSize<u32>,
    /// The back end that was asked for when the window opened.
    backend: Option<Backend>,
    /// Whether full screen was last asked for, and whether the system last reported it.
    wants_fullscreen: bool,
    is_fullscreen: bool,
    /// The text field that the input method was last told of, in device pixels.
    text_field: Option<Rect>,
    has_been_visible: bool,
    frames_since_fps_update: u32,
    time_since_fps_update: Duration,
    last_frame_time: Option<Instant>,
    next_frame_time: Instant,
    /// The time of the pending redraw request, if the system has not yet granted it.
    redraw_request_time: Option<Instant>,
    /// Whether the last frame that should have been drawn reached the screen.
    is_up_to_date: bool,
    /// Whether the last frame was left undrawn because nothing had changed.
    is_idle: bool,
}

impl WindowState {
    /// Changing the graphics API needs a new window. Windows sets a pixel format only once,
    /// and no other API can draw in a window that has had a DXGI flip-model swap chain.
    fn has_wrong_backend(&self, app: &App) -> bool {
        self.backend != app.graphics().backend
    }

    fn apply_settings<P: Platform>(&mut self, app: &mut App) {
        if replace(&mut self.wants_fullscreen, app.is_fullscreen()) != self.wants_fullscreen {
            P::set_fullscreen(&self.window, self.wants_fullscreen);
        }
        // A system may take a while to obey, so only a change is reported.
        if replace(&mut self.is_fullscreen, P::is_fullscreen(&self.window)) != self.is_fullscreen {
            app.handle(DeviceEvent::Fullscreen(self.is_fullscreen));
        }
        // An input method editor (IME) swallows key presses, so it is on only in a text field.
        let field = app.text_field();
        let old_field = replace(&mut self.text_field, field);
        if old_field.is_some() != field.is_some() {
            self.window.set_ime_allowed(field.is_some());
        }
        if let Some(rect) = field.filter(|_| field != old_field) {
            let position = PhysicalPosition::new(rect.min.x, rect.min.y);
            self.window.set_ime_cursor_area(position, PhysicalSize::new(1.0, rect.size().y));
        }
    }
}

/// The time until the next frame. An online game never slows down, as the other player would wait.
fn frame_interval(presented: Presented, is_online: bool) -> Duration {
    match presented {
        Presented::Yes => MIN_FRAME_TIME,
        Presented::Skipped if !is_online => HIDDEN_FRAME_TIME,
        Presented::Skipped | Presented::Retry => UNSYNCED_FRAME_TIME,
    }
}

impl<A: BorrowMut<App>, P: Platform> MainLoop<A, P> {
    pub(crate) fn new(app: A, platform: P) -> Self {
        let (mixer, output) = Mixer::new();
        Self {
            app,
            platform,
            state: None,
            fatal_error: None,
            mixer,
            unstarted_audio: Some(output),
            gamepads: Gamepads::new(),
            focused: None,
            occluded: false,
            modifiers: ModifiersState::empty(),
        }
    }

    pub(crate) fn app(&mut self) -> &mut App {
        self.app.borrow_mut()
    }

    /// Opens the window, replacing the current one if there is one.
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let app: &mut App = self.app.borrow_mut();
        // The old renderer is dropped here, before the new one opens.
        let old_window = self.state.take().map(|state| state.window);
        if old_window.is_some() {
            // The old window will not report that its keys were released.
            app.handle(DeviceEvent::FocusLost);
            self.focused = None;
            self.occluded = false;
        }
        let (window, renderer) =
            self.platform.open_window(event_loop, app, old_window.as_deref())?;
        if let Some(output) = self.unstarted_audio.take() {
            self.platform.start_audio(output);
        }
        self.state = Some(WindowState {
            renderer,
            size: window.inner_size(),
            window,
            backend: app.graphics().backend,
            wants_fullscreen: false,
            is_fullscreen: false,
            text_field: None,
            has_been_visible: false,
            frames_since_fps_update: 0,
            time_since_fps_update: Duration::ZERO,
            last_frame_time: None,
            next_frame_time: Instant::now(),
            redraw_request_time: None,
            is_up_to_date: false,
            is_idle: false,
        });
        Ok(())
    }

    /// Runs the app for a frame, and draws it if the system has granted a redraw.
    fn run_frame(&mut self, is_redraw: bool) -> Result<()> {
        let Self { app, state: Some(state), .. } = self else { return Ok(()) };
        let app: &mut App = app.borrow_mut();
        let in_background = self.focused == Some(false);
        for event in self.gamepads.poll() {
            // Unlike keys, a pad's input arrives whichever window has focus.
            let is_input =
                matches!(event, DeviceEvent::PadButton { .. } | DeviceEvent::PadStick { .. });
            if !(in_background && is_input) {
                app.handle(event);
            }
        }
        let size = P::window_size(&state.window, state.size);
        let has_renderer = self.platform.restore_renderer(app, &mut state.renderer)?;
        let hidden = self.occluded || size.min_element() == 0 || !has_renderer;
        // A canvas has no size until it has been laid out, which is no reason to pause.
        state.has_been_visible |= !hidden;
        if hidden && state.has_been_visible {
            app.handle(DeviceEvent::FocusLost);
        }

        let now = Instant::now();
        let elapsed = now - state.last_frame_time.replace(now).unwrap_or(now);
        let screen = Screen::new(size.min(UVec2::splat(state.renderer.max_texture_size())));
        app.frame(elapsed, screen.with_pixel_ratio(state.window.scale_factor() as f32));
        self.mixer.submit(app.sounds(), app.assets());
        state.apply_settings::<P>(app);
        let was_requested = is_redraw && state.redraw_request_time.take().is_some();
        state.is_idle = was_requested && app.is_idle() && (state.is_up_to_date || hidden);
        let mut presented = Presented::Skipped;
        if hidden || !is_redraw || (P::CAN_CHANGE_BACKEND && state.has_wrong_backend(app)) {
            state.is_up_to_date = false;
        } else if !state.is_idle {
            state.renderer.set_graphics(app.graphics());
            presented = state.renderer.draw(app.scene(), app.assets(), || {
                state.window.pre_present_notify();
                self.platform.is_display_connected()
            })?;
            state.is_up_to_date = presented == Presented::Yes;
        }
        state.next_frame_time = now + frame_interval(presented, app.is_online());
        state.frames_since_fps_update += 1;
        state.time_since_fps_update += elapsed;
        if state.time_since_fps_update >= FPS_INTERVAL {
            let seconds = take(&mut state.time_since_fps_update).as_secs_f64();
            let fps = (f64::from(take(&mut state.frames_since_fps_update)) / seconds).round();
            if self.platform.is_display_connected() {
                state.window.set_title(&format!("{} - Coinop - {fps} FPS", app.title()));
            }
        }
        let (time, draw_calls) = state.renderer.last_frame_cost();
        app.record_render_cost(time, draw_calls);
        while let Some(request) = app.take_request() {
            self.platform.handle_request(request, app, &mut state.renderer);
        }
        Ok(())
    }

    /// A hidden tab's timers fire once a second at most, which is too seldom for the other players.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn run_hidden_frame(&mut self) {
        if self.app().is_online() && self.fatal_error.is_none() {
            self.fatal_error = self.run_frame(false).err();
        }
    }

    fn on_key(&mut self, event: &KeyEvent) {
        // Text is sent before the key press, so a key that opens a text field does not type in it.
        if event.state.is_pressed()
            && let Some(text) = &event.text
            && let Some(text_event) = text_input::from_key(text, self.modifiers)
        {
            self.app().handle(text_event);
        }
        if event.repeat {
            return;
        }
        let Some(button) = keys::key_button(event.physical_key) else {
            if event.state.is_pressed() {
                self.app().handle(DeviceEvent::UnknownKey);
            }
            return;
        };
        if let Some(label) = key_labels::from_press(button, event) {
            self.app().handle(label);
        }
        self.app().handle(DeviceEvent::Button { button, down: event.state.is_pressed() });
    }

    fn report_key_labels(&mut self) {
        #[cfg(target_os = "linux")]
        for label in key_labels::from_x_server().unwrap_or_default() {
            self.app().handle(label);
        }
    }

    fn on_focus(&mut self, focused: bool) {
        if focused {
            // The layout may have been switched while another window had the keyboard.
            self.report_key_labels();
            self.focused = Some(true);
        } else if self.focused.is_some() {
            self.app().handle(DeviceEvent::FocusLost);
            self.focused = Some(false);
        }
    }
}

impl<A: BorrowMut<App>, P: Platform> ApplicationHandler for MainLoop<A, P> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.state.is_none() && self.fatal_error.is_none() {
            self.fatal_error = self.open_window(event_loop).err();
            self.report_key_labels();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // A window that has been replaced still sends `Destroyed`, which must not end the loop.
        let Some(state) = self.state.as_mut().filter(|state| state.window.id() == id) else {
            return;
        };
        match event {
            WindowEvent::RedrawRequested if self.fatal_error.is_none() => {
                self.fatal_error = self.run_frame(true).err()
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => state.size = size,
            WindowEvent::Focused(focused) => self.on_focus(focused),
            WindowEvent::Occluded(occluded) => {
                self.occluded = occluded;
                // A hidden tab gets no more frames, and may be closed without notice.
                if occluded {
                    self.app().suspend();
                }
            }
            WindowEvent::DroppedFile(path) => self.app().handle(DeviceEvent::FileDropped(path)),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.on_key(&event),
            WindowEvent::Ime(event) => self.app().handle(text_input::from_input_method(event)),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                if let Some(event) = text_input::from_modifiers(self.modifiers) {
                    self.app().handle(event);
                }
            }
            WindowEvent::MouseInput { button, state, .. } => {
                if let Some(button) = mouse::button(button) {
                    self.app().handle(DeviceEvent::Button { button, down: state.is_pressed() });
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                let position = vec2(position.x as f32, position.y as f32);
                self.app().handle(DeviceEvent::Pointer(Some(position)));
            }
            WindowEvent::Touch(Touch { id, phase, location, .. }) => {
                let is_down = matches!(phase, TouchPhase::Started | TouchPhase::Moved);
                let position = is_down.then(|| vec2(location.x as f32, location.y as f32));
                self.app().handle(DeviceEvent::Touch { finger: id, position });
            }
            WindowEvent::CursorLeft { .. } => self.app().handle(DeviceEvent::Pointer(None)),
            WindowEvent::MouseWheel { delta, .. } => {
                let wheel_notches = mouse::wheel_notches(delta, state.window.scale_factor());
                self.app().handle(DeviceEvent::Wheel(wheel_notches));
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let app: &mut App = self.app.borrow_mut();
        let should_exit = self.platform.poll(app, self.fatal_error.as_ref());
        if should_exit || self.fatal_error.is_some() || app.is_quitting() {
            return event_loop.exit();
        }
        let Some(state) = &mut self.state else { return };
        let now = Instant::now();
        let is_due = now >= state.next_frame_time || (state.is_idle && !app.is_idle());
        let mut wake_time = state.next_frame_time;
        if P::CAN_CHANGE_BACKEND && state.has_wrong_backend(app) {
            self.fatal_error = self.open_window(event_loop).err();
            wake_time = now;
        } else if is_due {
            state.is_idle = false;
            let requested = *state.redraw_request_time.get_or_insert(now);
            state.window.request_redraw();
            // Wayland sends no redraw events to a covered window. A local game stops until it is
            // visible again, but an online game must keep running for the other player.
            if !app.is_online() {
                wake_time = now + HIDDEN_FRAME_TIME;
            } else {
                wake_time = now + UNSYNCED_FRAME_TIME;
                if now >= requested + REDRAW_TIMEOUT {
                    self.fatal_error = self.run_frame(false).err();
                }
            }
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(wake_time));
    }

    /// A browser sends this when the page enters its back/forward cache, which may discard it.
    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.app().suspend();
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // After Cmd+Q or a logout on macOS, the loop never returns: winit calls this from
        // `applicationWillTerminate:`, after which AppKit ends the process.
        self.app().suspend();
        // The surface must be dropped before the display connection that it was created on.
        self.state = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outdated_surface_or_a_hidden_online_game_waits_no_longer_than_a_tick() {
        let tick = Duration::from_secs(1) / 60;
        assert!(frame_interval(Presented::Retry, false) <= tick);
        assert!(frame_interval(Presented::Skipped, true) <= tick);
        assert_eq!(frame_interval(Presented::Skipped, false), HIDDEN_FRAME_TIME);
    }
}
