//! The loop: window events in, a frame out to the screen and the speakers.

use std::borrow::BorrowMut;
use std::sync::Arc;
use std::time::Duration;

use coinop_assets::{Error, Result};
use coinop_audio::{Mixer, Output};
use coinop_render::{Presented, WindowRenderer};
use coinop_scene::Screen;
use coinop_shell::{App, DeviceEvent, Errand};
use glam::{UVec2, uvec2, vec2};
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Window, WindowId};

use crate::frame_rate::FrameRate;
use crate::gamepads::Gamepads;
use crate::{keys, layout};

/// The display sets the pace. This only keeps one that does not from taking a whole core.
const SHORTEST_FRAME: Duration = Duration::from_millis(2);
/// How often a window that is hidden or at rest is looked at again.
const HIDDEN_FRAME: Duration = Duration::from_millis(100);
const TOUCHPAD_PIXELS_A_NOTCH: f32 = 50.0;

/// What differs between a desktop and a browser.
pub(crate) trait Venue {
    fn open_window(
        &mut self,
        event_loop: &ActiveEventLoop,
        app: &App,
    ) -> Result<(Arc<Window>, WindowRenderer)>;
    /// In device pixels.
    fn size_of(window: &Window) -> UVec2 {
        uvec2(window.inner_size().width, window.inner_size().height)
    }
    fn play_sound(&mut self, output: Output);
    fn run_errand(&mut self, errand: Errand, app: &mut App, renderer: &mut WindowRenderer);
    /// Called at each turn of the loop. Says whether the program should end.
    fn attend(&mut self, app: &mut App, failure: Option<&Error>) -> bool;
}

pub(crate) struct Stage<A, V> {
    app: A,
    venue: V,
    open: Option<Open>,
    failure: Option<Error>,
    gamepads: Gamepads,
    /// `None` until the window first has the keyboard: starting without it is not losing it.
    focused: Option<bool>,
    occluded: bool,
}

/// What exists once there is a window.
struct Open {
    renderer: WindowRenderer,
    window: Arc<Window>,
    mixer: Mixer,
    is_fullscreen: bool,
    has_been_seen: bool,
    frame_rate: FrameRate,
    last_frame: Option<Instant>,
    next_frame: Instant,
    /// Whether the next redraw is one that the loop asked for, and not the system.
    is_redraw_ours: bool,
    /// Whether the last frame was left undrawn because nothing had changed.
    is_resting: bool,
}

impl<A: BorrowMut<App>, V: Venue> Stage<A, V> {
    pub(crate) fn new(app: A, venue: V) -> Self {
        Self {
            app,
            venue,
            open: None,
            failure: None,
            gamepads: Gamepads::new(),
            focused: None,
            occluded: false,
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn outcome(self) -> Result<()> {
        self.failure.map_or(Ok(()), Err)
    }

    pub(crate) fn app(&mut self) -> &mut App {
        self.app.borrow_mut()
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<Open> {
        let (window, renderer) = self.venue.open_window(event_loop, self.app.borrow())?;
        let (mixer, output) = Mixer::new();
        self.venue.play_sound(output);
        Ok(Open {
            renderer,
            window,
            mixer,
            is_fullscreen: false,
            has_been_seen: false,
            frame_rate: FrameRate::default(),
            last_frame: None,
            next_frame: Instant::now(),
            is_redraw_ours: false,
            is_resting: false,
        })
    }

    fn frame(&mut self) -> Result<()> {
        let Self { app, open: Some(open), .. } = self else { return Ok(()) };
        let app: &mut App = app.borrow_mut();
        let in_background = self.focused == Some(false);
        self.gamepads.poll(|event| {
            // Unlike keys, a pad's buttons arrive whichever window is in front.
            if !(in_background
                && matches!(event, DeviceEvent::PadButton { .. } | DeviceEvent::PadStick { .. }))
            {
                app.handle(event);
            }
        });
        let size = V::size_of(&open.window);
        let hidden = self.occluded || size.min_element() == 0;
        // A canvas has no size until it has been laid out, which is no reason to pause.
        open.has_been_seen |= !hidden;
        if hidden && open.has_been_seen {
            app.handle(DeviceEvent::FocusLost);
        }

        let now = Instant::now();
        let elapsed = now - open.last_frame.replace(now).unwrap_or(now);
        app.frame(elapsed, Screen::new(size.min(UVec2::splat(open.renderer.largest_side()))));
        open.mixer.submit(app.sounds(), app.assets());
        open.renderer.set_graphics(app.graphics());
        if std::mem::replace(&mut open.is_fullscreen, app.is_fullscreen()) != open.is_fullscreen {
            open.window.set_fullscreen(open.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        open.is_resting = std::mem::take(&mut open.is_redraw_ours) && app.is_at_rest();
        let presented = match hidden || open.is_resting {
            true => Presented::NotNow,
            false => open
                .renderer
                .draw(app.scene(), app.assets(), || open.window.pre_present_notify())?,
        };
        open.next_frame =
            now + if presented == Presented::Yes { SHORTEST_FRAME } else { HIDDEN_FRAME };
        if let Some(rate) = open.frame_rate.count(elapsed) {
            open.window.set_title(&format!("{} - Coinop - {rate} FPS", app.title()));
        }
        let (time, draw_calls) = open.renderer.last_frame();
        app.note_rendering(time, draw_calls);
        while let Some(errand) = app.take_errand() {
            self.venue.run_errand(errand, app, &mut open.renderer);
        }
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) {
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let (Some(button), down) = (keys::key(code), event.state.is_pressed()) else { return };
        if let Some(label) = layout::from_press(button, event) {
            self.app().handle(label);
        }
        self.app().handle(DeviceEvent::Button { button, down });
    }

    fn touch(&mut self, Touch { id, phase, location, .. }: Touch) {
        let is_down = matches!(phase, TouchPhase::Started | TouchPhase::Moved);
        let position = is_down.then(|| vec2(location.x as f32, location.y as f32));
        self.app().handle(DeviceEvent::Touch { finger: id, position });
    }

    fn focus(&mut self, focused: bool) {
        if focused {
            // The layout may have been switched while another window had the keyboard.
            layout::current().into_iter().for_each(|label| self.app().handle(label));
            self.focused = Some(true);
        } else if self.focused.is_some() {
            self.app().handle(DeviceEvent::FocusLost);
            self.focused = Some(false);
        }
    }
}

impl<A: BorrowMut<App>, V: Venue> ApplicationHandler for Stage<A, V> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            match self.open(event_loop) {
                Ok(open) => self.open = Some(open),
                Err(error) => self.failure = Some(error),
            }
            layout::current().into_iter().for_each(|label| self.app().handle(label));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested if self.failure.is_none() => {
                self.failure = self.frame().err()
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Focused(focused) => self.focus(focused),
            WindowEvent::Occluded(occluded) => {
                self.occluded = occluded;
                // A hidden tab gets no more frames, and may be closed with no word.
                if occluded {
                    self.app().suspend();
                }
            }
            WindowEvent::DroppedFile(path) => self.app().handle(DeviceEvent::FileDropped(path)),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                self.key(&event)
            }
            WindowEvent::MouseInput { button, state, .. } => {
                if let Some(button) = keys::mouse(button) {
                    self.app().handle(DeviceEvent::Button { button, down: state.is_pressed() });
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.app()
                    .handle(DeviceEvent::Pointer(Some(vec2(position.x as f32, position.y as f32))));
            }
            WindowEvent::Touch(touch) => self.touch(touch),
            WindowEvent::CursorLeft { .. } => self.app().handle(DeviceEvent::Pointer(None)),
            WindowEvent::MouseWheel { delta, .. } => {
                self.app().handle(DeviceEvent::Wheel(match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches,
                    MouseScrollDelta::PixelDelta(pixels) => {
                        pixels.y as f32 / TOUCHPAD_PIXELS_A_NOTCH
                    }
                }))
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let app: &mut App = self.app.borrow_mut();
        if self.venue.attend(app, self.failure.as_ref())
            || self.failure.is_some()
            || app.is_quitting()
        {
            return event_loop.exit();
        }
        let Some(open) = &mut self.open else { return };
        let now = Instant::now();
        let is_due = now >= open.next_frame || (open.is_resting && !app.is_at_rest());
        if is_due {
            (open.is_redraw_ours, open.is_resting) = (true, false);
            open.window.request_redraw();
        }
        // Wayland never grants a hidden window its redraw, so the wait must end by itself.
        event_loop.set_control_flow(ControlFlow::WaitUntil(if is_due {
            now + HIDDEN_FRAME
        } else {
            open.next_frame
        }));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the display that it was made on.
        self.open = None;
    }
}
