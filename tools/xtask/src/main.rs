//! `cargo xtask`: the project's build tasks.

mod api;
mod art;
mod bench;
mod browser;
mod compare;
mod process;
mod shipping;

use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask", about)]
enum Task {
    /// Rewrites public-api.txt, the record of the API that games use
    Api {
        /// Fail if the file would change, and do not write it
        #[arg(long)]
        check: bool,
    },
    /// Rebuilds the committed art and sound from their sources
    Assets {
        /// Build only the assets of this game or crate
        #[arg(value_parser = art::ASSET_SETS.map(|(name, ..)| name))]
        game: Option<String>,
    },
    /// Measures the engine beside macroquad and Bevy
    Bench(bench::Options),
    /// Compares the pictures of `coinop view` with those of three.js
    Compare(compare::Options),
    /// Builds a static site, and a zip of it for itch.io
    Web {
        /// Then play the site in Chromium and Firefox
        #[arg(long)]
        test: bool,
        /// Run only the tests whose name has one of these in it, such as `firefox/storage,phone`
        #[arg(long, requires = "test", default_value = "")]
        only: String,
    },
    /// Builds a zip for Windows
    Windows {
        /// Then run the program, under Wine if this is not Windows
        #[arg(long)]
        test: bool,
    },
    /// Builds an archive for Linux
    Dist,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Api { check } => api::write_or_check(check),
        Task::Assets { game } => art::build(game.as_deref()),
        Task::Bench(options) => bench::measure(&options),
        Task::Compare(options) => compare::with_three_js(&options),
        Task::Web { test, only } => shipping::build_web(test, &only),
        Task::Windows { test } => shipping::build_windows(test),
        Task::Dist => shipping::arcade().for_linux().map(drop),
    }
}
