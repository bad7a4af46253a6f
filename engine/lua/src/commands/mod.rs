//! The commands that a maker uses on a Lua game: `test` and `pack`.

mod pack;
mod random_play;
mod standalone;
mod test;

use std::path::Path;

use coinop::{CommandLine, Result, Source, Subcommand};

use crate::loader::game_folder;
pub(crate) use standalone::appended_game;

pub(crate) fn subcommands() -> Vec<Subcommand> {
    let any = |_: &str| Ok(());
    vec![
        Subcommand::new(
            "test",
            "Run a Lua game's test.lua, and check it under random play",
            test::run,
        )
        .argument("game", "The game's folder"),
        Subcommand::new("pack", "Pack a Lua game as one file, a program or a web site", pack::run)
            .argument("game", "The game's folder")
            .flag("program", "Make a folder with a program for this system")
            .flag("web", "Make a folder that a web host can serve, and a zip of it for itch.io")
            .option("out", "PATH", "Where to write it [default: named after the game]", any)
            .option(
                "player",
                "DIR",
                "The web player [default: web-player, beside this program]",
                any,
            ),
    ]
}

/// The files of the game that the command line names.
fn open_game(command: &dyn CommandLine) -> Result<Source> {
    game_folder(&command.open_levels(Path::new(command.value("game").unwrap_or_default()))?)
}
