//! Runs the app in a window on Linux, Windows and macOS.

mod clipboard;
mod shutdown;
mod speakers;
#[cfg(target_os = "linux")]
mod wayland_log;
#[cfg(target_os = "linux")]
mod xlib;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use coinop_app::{App, DeviceEvent, PlatformRequest};
use coinop_assets::{Error, Result};
use coinop_audio::Output;
use coinop_cli::Host;
use coinop_render::{Offscreen, WindowRenderer};
use coinop_scene::backend::{Graphics, Painter};
use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::Window;

use crate::main_loop::{MainLoop, Platform};
use clipboard::Clipboard;
use speakers::Speakers;

const DEFAULT_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);

/// Opens real windows and draws with the machine's graphics adapter.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Desktop;

impl Desktop {
    /// On Windows, this also attaches to the parent's console, so that commands can print. A
    /// program started by a double click has no such console, and needs none.
    pub fn new() -> Self {
        #[cfg(windows)]
        let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
        Self
    }
}

impl Host for Desktop {
    fn show(&mut self, app: &mut App) -> Result<()> {
        // The first call also installs the signal handlers.
        if shutdown::is_requested() {
            return Ok(());
        }
        #[cfg(target_os = "linux")]
        wayland_log::silence_without_session();
        let event_loop = create_event_loop()?;
        let platform = DesktopPlatform {
            speakers: None,
            clipboard: Clipboard::new(event_loop.owned_display_handle()),
            #[cfg(target_os = "linux")]
            x_connection: xlib::Connection::catch_disconnect(event_loop.owned_display_handle()),
        };
        let mut main_loop = MainLoop::new(app, platform);
        let result = catch_unwind(AssertUnwindSafe(|| event_loop.run_app(&mut main_loop)));
        let connection_lost = || Error::new("the connection to the display was lost");
        // winit panics if the X server exits during a request, which is not a crash of the game.
        if !main_loop.platform.is_display_connected() {
            main_loop.app().suspend();
            return Err(connection_lost());
        }
        result.unwrap_or_else(|panic| resume_unwind(panic)).map_err(|_| connection_lost())?;
        main_loop.fatal_error.map_or(Ok(()), Err)
    }

    fn painter(&mut self, graphics: Graphics) -> Result<Box<dyn Painter>> {
        #[cfg(target_os = "linux")]
        wayland_log::silence_without_session();
        Ok(Box::new(Offscreen::new(graphics)?))
    }

    fn is_interrupted(&mut self) -> bool {
        shutdown::is_requested()
    }
}

struct DesktopPlatform {
    speakers: Option<Speakers>,
    clipboard: Clipboard,
    #[cfg(target_os = "linux")]
    x_connection: Option<xlib::Connection>,
}

impl Platform for DesktopPlatform {
    const CAN_CHANGE_BACKEND: bool = true;

    fn open_window(
        &mut self,
        event_loop: &ActiveEventLoop,
        app: &App,
        old_window: Option<&Window>,
    ) -> Result<(Arc<Window>, WindowRenderer)> {
        // The window starts hidden on Windows and macOS, where it would be white until it is drawn.
        let mut attributes = Window::default_attributes()
            .with_title(format!("{} - Coinop", app.title()))
            .with_inner_size(initial_size(event_loop))
            .with_window_icon(window_icon())
            .with_visible(cfg!(target_os = "linux"));
        if let Some(old) = old_window.filter(|old| old.fullscreen().is_none()) {
            attributes.inner_size = Some(old.inner_size().into());
            attributes.position = old.outer_position().ok().map(Into::into);
            attributes.maximized = old.is_maximized();
        }
        let cannot_open = |error| Error::new(format!("no window can be opened: {error}"));
        let window = Arc::new(event_loop.create_window(attributes).map_err(cannot_open)?);
        let size = Self::window_size(&window, window.inner_size());
        let renderer = WindowRenderer::new(window.clone(), size, app.graphics())?;
        window.set_visible(true);
        Ok((window, renderer))
    }

    #[cfg(target_os = "linux")]
    fn is_display_connected(&self) -> bool {
        !self.x_connection.as_ref().is_some_and(|x11| x11.probe_is_lost())
    }

    fn start_audio(&mut self, output: Output) {
        self.speakers = Some(Speakers::start(output));
    }

    fn handle_request(
        &mut self,
        request: PlatformRequest,
        app: &mut App,
        renderer: &mut WindowRenderer,
    ) {
        let result = match request {
            PlatformRequest::Screenshot => {
                return app.save_screenshot(renderer.screenshot(app.scene(), app.assets()));
            }
            PlatformRequest::Copy(text) => self.clipboard.copy(text),
            PlatformRequest::Paste | PlatformRequest::PasteFromMenu => {
                self.clipboard.paste().map(|text| app.handle(DeviceEvent::Pasted(text)))
            }
            _ => Ok(()),
        };
        if let Err(error) = result {
            tracing::warn!("the clipboard cannot be used: {error}");
        }
    }

    fn poll(&mut self, _: &mut App, _: Option<&Error>) -> bool {
        #[cfg(target_os = "linux")]
        if xlib::is_connection_lost() {
            return true;
        }
        shutdown::is_requested()
    }
}

/// On Windows, loads the icon resource in the executable. Linux uses the desktop entry's icon.
fn window_icon() -> Option<winit::window::Icon> {
    cfg_select! {
        windows => winit::platform::windows::IconExtWindows::from_resource_name("MAINICON", None).ok(),
        _ => None,
    }
}

/// The default size, shrunk if the monitor is smaller.
fn initial_size(event_loop: &ActiveEventLoop) -> LogicalSize<f64> {
    let Some(monitor) = event_loop.primary_monitor() else { return DEFAULT_SIZE };
    let size = monitor.size().to_logical::<f64>(monitor.scale_factor());
    let fit = (size.width / DEFAULT_SIZE.width).min(size.height / DEFAULT_SIZE.height);
    let shrink = fit.clamp(0.25, 1.0);
    LogicalSize::new(DEFAULT_SIZE.width * shrink, DEFAULT_SIZE.height * shrink)
}

fn create_event_loop() -> Result<EventLoop<()>> {
    let install_hint =
        "on Debian or Ubuntu: apt install libxcursor1 libxi6 libx11-xcb1 libxkbcommon-x11-0";
    let cause = match catch_unwind(EventLoop::new) {
        Ok(Ok(event_loop)) => return Ok(event_loop),
        // winit's message starts with a file and line of its own source, which is cut off here.
        Ok(Err(error)) => error.to_string().rsplit(": ").next().unwrap_or_default().to_owned(),
        // winit panics when it cannot load the keyboard library.
        Err(_) => "a system library is missing".to_owned(),
    };
    Err(Error::new(format!(
        "no window can be opened ({}). Start this from a desktop session with DISPLAY or \
         WAYLAND_DISPLAY set ({install_hint}), or use `run`, which needs no display",
        cause.trim_end_matches('.')
    )))
}
