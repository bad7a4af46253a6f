//! The shell's host on Linux, Windows and macOS.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use arboard::Clipboard;
use coinop_assets::{Error, Result};
use coinop_audio::Output;
use coinop_render::{Offscreen, WindowRenderer};
use coinop_scene::{Graphics, Painter};
use coinop_shell::{App, DeviceEvent, Errand, Host};
use signal_hook::consts::{SIGINT, SIGTERM};
use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::Window;

use crate::speakers::Speakers;
use crate::stage::{Stage, Venue};

/// `timeout` and some shells send one request to stop as two signals.
const GRACE: std::time::Duration = std::time::Duration::from_millis(500);
const FIRST_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);

/// Opens real windows and draws with the machine's graphics adapter.
#[derive(Debug, Default)]
pub struct Desktop {
    interrupted: Option<Arc<AtomicBool>>,
}

impl Desktop {
    /// On Windows, this also joins the terminal that the program was started in, so that commands
    /// can print. After a double click there is none, which is as it should be.
    pub fn new() -> Self {
        #[cfg(windows)]
        let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
        Self::default()
    }

    /// The flag that SIGINT and SIGTERM raise from now on. If the program has not ended a moment
    /// later, another ends it.
    fn interruption(&mut self) -> &Arc<AtomicBool> {
        self.interrupted.get_or_insert_with(|| {
            let [flag, is_overdue] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
            for signal in [SIGINT, SIGTERM] {
                let watched =
                    signal_hook::flag::register_conditional_default(signal, is_overdue.clone())
                        .and_then(|_| signal_hook::flag::register(signal, flag.clone()));
                if let Err(error) = watched {
                    tracing::warn!("signal {signal} will end the program unsaved: {error}");
                }
            }
            let raised = flag.clone();
            std::thread::spawn(move || {
                while !is_overdue.load(Ordering::Relaxed) {
                    let was_raised = raised.load(Ordering::Relaxed);
                    std::thread::sleep(GRACE);
                    is_overdue.store(was_raised, Ordering::Relaxed);
                }
            });
            flag
        })
    }
}

impl Host for Desktop {
    fn show(&mut self, app: &mut App) -> Result<()> {
        let interrupted = self.interruption().clone();
        let mut stage = Stage::new(app, Desk { interrupted, speakers: None, clipboard: None });
        let ran = open_display()?.run_app(&mut stage);
        stage.outcome()?;
        ran.map_err(|error| Error::new(format!("the window was lost: {error}")))
    }

    fn painter(&mut self, graphics: Graphics) -> Result<Box<dyn Painter>> {
        Ok(Box::new(Offscreen::new(graphics)?))
    }

    fn is_interrupted(&mut self) -> bool {
        self.interruption().load(Ordering::Relaxed)
    }
}

struct Desk {
    interrupted: Arc<AtomicBool>,
    speakers: Option<Speakers>,
    /// Opened when first needed, and kept: on X11 what was copied goes when this does.
    clipboard: Option<Clipboard>,
}

impl Venue for Desk {
    fn open_window(
        &mut self,
        event_loop: &ActiveEventLoop,
        app: &App,
    ) -> Result<(Arc<Window>, WindowRenderer)> {
        // Windows and macOS would show it white until it can be drawn in.
        let attributes = Window::default_attributes()
            .with_title(format!("{} - Coinop", app.title()))
            .with_inner_size(first_size(event_loop))
            .with_window_icon(icon())
            .with_visible(cfg!(target_os = "linux"));
        let window = event_loop.create_window(attributes);
        let window = Arc::new(
            window.map_err(|error| Error::new(format!("no window can be opened: {error}")))?,
        );
        let renderer = WindowRenderer::new(window.clone(), Self::size_of(&window), app.graphics())?;
        window.set_visible(true);
        Ok((window, renderer))
    }

    fn play_sound(&mut self, output: Output) {
        self.speakers = Some(Speakers::start(output));
    }

    fn run_errand(&mut self, errand: Errand, app: &mut App, renderer: &mut WindowRenderer) {
        if errand == Errand::Screenshot {
            return app.keep_screenshot(renderer.screenshot(app.scene(), app.assets()));
        }
        let done = self.clipboard.take().map_or_else(Clipboard::new, Ok).and_then(|clipboard| {
            let clipboard = self.clipboard.insert(clipboard);
            match errand {
                Errand::Copy(text) => clipboard.set_text(text),
                Errand::Paste => {
                    clipboard.get_text().map(|text| app.handle(DeviceEvent::Pasted(text)))
                }
                _ => Ok(()),
            }
        });
        if let Err(error) = done {
            tracing::warn!("the clipboard cannot be used: {error}");
        }
    }

    fn attend(&mut self, _: &mut App, _: Option<&Error>) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }
}

/// On Windows, the one that shipping puts in the program. Linux takes the desktop entry's.
fn icon() -> Option<winit::window::Icon> {
    cfg_select! {
        windows => winit::platform::windows::IconExtWindows::from_resource_name("MAINICON", None).ok(),
        _ => None,
    }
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

fn open_display() -> Result<EventLoop<()>> {
    let libraries =
        "on Debian or Ubuntu: apt install libxcursor1 libxi6 libx11-xcb1 libxkbcommon-x11-0";
    let cause = match std::panic::catch_unwind(EventLoop::new) {
        Ok(Ok(event_loop)) => return Ok(event_loop),
        // winit's text starts with a place in its own source.
        Ok(Err(error)) => error.to_string().rsplit(": ").next().unwrap_or_default().to_owned(),
        // winit panics when it cannot load the keyboard library.
        Err(_) => "a system library is missing".to_owned(),
    };
    Err(Error::new(format!(
        "no window can be opened ({}). Start this from a desktop session with DISPLAY or \
         WAYLAND_DISPLAY set ({libraries}), or use `run`, which needs no display",
        cause.trim_end_matches('.')
    )))
}
