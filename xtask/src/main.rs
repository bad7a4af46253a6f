//! `cargo xtask`: the project's build chores.

mod art;
mod bench;
mod tools;

use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask", about)]
enum Task {
    /// Rebuilds the committed art and sound from their sources
    Assets {
        /// Only this game's, or the shell's
        #[arg(value_parser = art::PACKS.map(|pack| pack.name))]
        game: Option<String>,
    },
    /// Measures the engine beside macroquad and Bevy
    Bench(bench::Options),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Assets { game } => art::build(game.as_deref()),
        Task::Bench(options) => bench::measure(&options),
    }
}
