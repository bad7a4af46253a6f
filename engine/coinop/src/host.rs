//! Starts games in a browser, on the desktop or with no window.

use std::ffi::OsString;
use std::process::ExitCode;

use coinop_app::Launcher;
use coinop_assets::Error;
use coinop_runtime::Games;
use coinop_transport::OpenTransport;

const OPEN_TRANSPORT: Option<OpenTransport> = cfg_select! {
    not(feature = "online") => None,
    // The page loads `coinop-iroh` as a module of its own, so the game does not link it.
    target_arch = "wasm32" => Some(coinop_platform::open_worker_transport),
    _ => Some(coinop_iroh::open),
};

/// Runs the command line, or in a browser starts the page.
pub fn run(
    arguments: impl IntoIterator<Item = OsString>,
    games: Games,
    launcher: Option<Box<dyn Launcher>>,
) -> ExitCode {
    cfg_select! {
        target_arch = "wasm32" => {
            // A page takes its options from its URL, not from arguments.
            drop(arguments);
            coinop_platform::start_in_page(games, launcher, OPEN_TRANSPORT);
            ExitCode::SUCCESS
        }
        feature = "window" => {
            coinop_cli::command_line(arguments, games, launcher, OPEN_TRANSPORT, &mut coinop_platform::Desktop::new())
        }
        _ => {
            coinop_cli::command_line(arguments, games, launcher, OPEN_TRANSPORT, &mut windowless::Windowless)
        }
    }
}

/// Reports an error that comes before any game can start.
pub fn fail(error: &Error) -> ExitCode {
    cfg_select! {
        target_arch = "wasm32" => { coinop_platform::fail_in_page(&error.to_string()); }
        _ => { eprintln!("error: {error}"); }
    }
    ExitCode::FAILURE
}

#[cfg(not(feature = "window"))]
mod windowless {
    use coinop_app::App;
    use coinop_assets::{Error, Result};
    use coinop_cli::Host;
    use coinop_scene::backend::{Graphics, Painter};

    const NO_WINDOW_ERROR: &str = "this program was built without coinop's `window` feature";

    pub(super) struct Windowless;

    impl Host for Windowless {
        fn show(&mut self, _: &mut App) -> Result<()> {
            Err(Error::new(NO_WINDOW_ERROR))
        }

        fn painter(&mut self, _: Graphics) -> Result<Box<dyn Painter>> {
            Err(Error::new(NO_WINDOW_ERROR))
        }
    }
}
