//! The loop: window events in, a frame out to the screen and the speakers.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use arboard::Clipboard;
use coinop_assets::{Error, Result};
use coinop_audio::Mixer;
use coinop_render::{Presented, WindowRenderer};
use coinop_scene::{Button, Screen};
use coinop_shell::{App, DeviceEvent, Errand};
use glam::{UVec2, uvec2, vec2};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Window, WindowId};

use crate::frame_rate::FrameRate;
use crate::gamepads::Gamepads;
use crate::speakers::Speakers;
use crate::{keys, layout};

const FIRST_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);
/// The display sets the pace. This only keeps one that does not from taking a whole core.
const SHORTEST_FRAME: Duration = Duration::from_millis(2);
/// How often a window that is hidden or at rest is looked at again.
const HIDDEN_FRAME: Duration = Duration::from_millis(100);
const TOUCHPAD_PIXELS_A_NOTCH: f32 = 50.0;

pub(crate) struct Stage<'a> {
    app: &'a mut App,
    interrupted: Arc<AtomicBool>,
    open: Option<Open>,
    failure: Option<Error>,
    gamepads: Gamepads,
    /// Opened when first needed, and kept: on X11 what was copied goes when this does.
    clipboard: Option<Clipboard>,
    /// `None` until the window first has the keyboard: starting without it is not losing it.
    focused: Option<bool>,
    occluded: bool,
    /// The finger that stands in for the mouse.
    finger: Option<u64>,
}

/// What exists once there is a window.
struct Open {
    renderer: WindowRenderer<Window>,
    window: Arc<Window>,
    mixer: Mixer,
    _speakers: Speakers,
    is_fullscreen: bool,
    frame_rate: FrameRate,
    last_frame: Option<Instant>,
    next_frame: Instant,
    /// Whether the next redraw is one that the loop asked for, and not the system.
    is_redraw_ours: bool,
    /// Whether the last frame was left undrawn because nothing had changed.
    is_resting: bool,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(app: &'a mut App, interrupted: Arc<AtomicBool>) -> Self {
        Self {
            app,
            interrupted,
            open: None,
            failure: None,
            gamepads: Gamepads::new(),
            clipboard: None,
            focused: None,
            occluded: false,
            finger: None,
        }
    }

    pub(crate) fn outcome(self) -> Result<()> {
        self.failure.map_or(Ok(()), Err)
    }

    fn open(&self, event_loop: &ActiveEventLoop) -> Result<Open> {
        // Windows and macOS would show it white until it can be drawn in.
        let attributes = Window::default_attributes()
            .with_title(format!("{} - Coinop", self.app.title()))
            .with_inner_size(first_size(event_loop))
            .with_visible(cfg!(target_os = "linux"));
        let window = event_loop.create_window(attributes);
        let window = Arc::new(
            window.map_err(|error| Error::new(format!("no window can be opened: {error}")))?,
        );
        let renderer = WindowRenderer::new(window.clone(), size_of(&window), self.app.graphics())?;
        window.set_visible(true);
        let (mixer, output) = Mixer::new();
        Ok(Open {
            renderer,
            window,
            mixer,
            _speakers: Speakers::start(output),
            is_fullscreen: false,
            frame_rate: FrameRate::default(),
            last_frame: None,
            next_frame: Instant::now(),
            is_redraw_ours: false,
            is_resting: false,
        })
    }

    fn frame(&mut self) -> Result<()> {
        let Self { app, open: Some(open), .. } = self else { return Ok(()) };
        let in_background = self.focused == Some(false);
        self.gamepads.poll(|event| {
            // Unlike keys, a pad's buttons arrive whichever window is in front.
            if !(in_background
                && matches!(event, DeviceEvent::PadButton { .. } | DeviceEvent::PadStick { .. }))
            {
                app.handle(event);
            }
        });
        let size = size_of(&open.window);
        let hidden = self.occluded || size.min_element() == 0;
        if hidden {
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
        while let Some(errand) = self.app.take_errand() {
            self.run_errand(errand);
        }
        Ok(())
    }

    fn run_errand(&mut self, errand: Errand) {
        if errand == Errand::Screenshot
            && let Some(open) = &mut self.open
        {
            let picture = open.renderer.screenshot(self.app.scene(), self.app.assets());
            return self.app.keep_screenshot(picture);
        }
        let done = self.clipboard.take().map_or_else(Clipboard::new, Ok).and_then(|clipboard| {
            let clipboard = self.clipboard.insert(clipboard);
            match errand {
                Errand::Copy(text) => clipboard.set_text(text),
                Errand::Paste => {
                    clipboard.get_text().map(|text| self.app.handle(DeviceEvent::Pasted(text)))
                }
                _ => Ok(()),
            }
        });
        if let Err(error) = done {
            tracing::warn!("the clipboard cannot be used: {error}");
        }
    }

    fn key(&mut self, event: &KeyEvent) {
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let (Some(button), down) = (keys::key(code), event.state.is_pressed()) else { return };
        if let Some(label) = layout::from_press(button, event) {
            self.app.handle(label);
        }
        self.app.handle(DeviceEvent::Button { button, down });
    }

    /// The first finger down is the pointer and its left button.
    fn touch(&mut self, touch: Touch) {
        if *self.finger.get_or_insert(touch.id) != touch.id {
            return;
        }
        let down = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved);
        self.app.handle(DeviceEvent::Pointer(Some(vec2(
            touch.location.x as f32,
            touch.location.y as f32,
        ))));
        self.app.handle(DeviceEvent::Button { button: Button::MouseLeft, down });
        self.finger = self.finger.filter(|_| down);
    }

    fn focus(&mut self, focused: bool) {
        if focused {
            // The layout may have been switched while another window had the keyboard.
            layout::current().into_iter().for_each(|label| self.app.handle(label));
            self.focused = Some(true);
        } else if self.focused.is_some() {
            self.app.handle(DeviceEvent::FocusLost);
            self.focused = Some(false);
        }
    }
}

impl ApplicationHandler for Stage<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            match self.open(event_loop) {
                Ok(open) => self.open = Some(open),
                Err(error) => self.failure = Some(error),
            }
            layout::current().into_iter().for_each(|label| self.app.handle(label));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested if self.failure.is_none() => {
                self.failure = self.frame().err()
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Focused(focused) => self.focus(focused),
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::DroppedFile(path) => self.app.handle(DeviceEvent::FileDropped(path)),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                self.key(&event)
            }
            WindowEvent::MouseInput { button, state, .. } => {
                if let Some(button) = keys::mouse(button) {
                    self.app.handle(DeviceEvent::Button { button, down: state.is_pressed() });
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.app
                    .handle(DeviceEvent::Pointer(Some(vec2(position.x as f32, position.y as f32))));
            }
            WindowEvent::Touch(touch) => self.touch(touch),
            WindowEvent::CursorLeft { .. } => self.app.handle(DeviceEvent::Pointer(None)),
            WindowEvent::MouseWheel { delta, .. } => {
                self.app.handle(DeviceEvent::Wheel(match delta {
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
        if self.failure.is_some()
            || self.app.is_quitting()
            || self.interrupted.load(Ordering::Relaxed)
        {
            return event_loop.exit();
        }
        let Some(open) = &mut self.open else { return };
        let now = Instant::now();
        let is_due = now >= open.next_frame || (open.is_resting && !self.app.is_at_rest());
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

fn size_of(window: &Window) -> UVec2 {
    let size = window.inner_size();
    uvec2(size.width, size.height)
}

/// The usual size, shrunk if the monitor is smaller.
fn first_size(event_loop: &ActiveEventLoop) -> LogicalSize<f64> {
    let monitor = event_loop
        .primary_monitor()
        .map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let room = monitor
        .map_or(1.0, |room| (room.width / FIRST_SIZE.width).min(room.height / FIRST_SIZE.height));
    let shrink = room.clamp(0.25, 1.0);
    LogicalSize::new(FIRST_SIZE.width * shrink, FIRST_SIZE.height * shrink)
}
