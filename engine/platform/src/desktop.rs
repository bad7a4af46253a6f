//! The shell's host on Linux, Windows and macOS.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use coinop_assets::{Error, Result};
use coinop_render::Offscreen;
use coinop_scene::{Graphics, Painter};
use coinop_shell::{App, Host};
use signal_hook::consts::{SIGINT, SIGTERM};
use winit::event_loop::EventLoop;

use crate::stage::Stage;

/// Opens real windows and draws with the machine's graphics adapter.
#[derive(Debug, Default)]
pub struct Desktop {
    interrupted: Option<Arc<AtomicBool>>,
}

impl Desktop {
    /// The flag that SIGINT and SIGTERM raise from now on. A second signal ends the process.
    fn interruption(&mut self) -> &Arc<AtomicBool> {
        self.interrupted.get_or_insert_with(|| {
            let flag = Arc::new(AtomicBool::new(false));
            for signal in [SIGINT, SIGTERM] {
                let watched = signal_hook::flag::register_conditional_default(signal, flag.clone())
                    .and_then(|_| signal_hook::flag::register(signal, flag.clone()));
                if let Err(error) = watched {
                    tracing::warn!("signal {signal} will end the program unsaved: {error}");
                }
            }
            flag
        })
    }
}

impl Host for Desktop {
    fn show(&mut self, app: &mut App) -> Result<()> {
        let mut stage = Stage::new(app, self.interruption().clone());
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
