//! The `starter` command, which writes a commented level file for a designer to begin from.

use std::path::PathBuf;

use coinop_app::storage::output;
use coinop_assets::{Error, printable};
use coinop_runtime::Games;

use crate::args::GameArgs;
use crate::console::{self, Failure};
use crate::launch;

pub(crate) fn write(args: &GameArgs, games: &mut Games, program: &str) -> Result<(), Failure> {
    let (index, file) = launch::find_game(args, games)?;
    let game = &games[index];
    let unsupported = || Failure::Usage(format!("{} has no level files", game.name));
    let starter = game.assets.read(game.starter_level_path.ok_or_else(unsupported)?)?;
    let default_path = || PathBuf::from(format!("my-{}.{}", game.name, starter.extension()));
    let mut path = file.unwrap_or_else(default_path);
    if path.extension().is_none() && !path.exists() {
        path.set_extension(starter.extension());
    }
    if path.is_file() {
        let cause = "it is there already; choose another name";
        return Err(Error::new(cause).in_file(path.display().to_string()).into());
    }
    output::write(&path, starter.bytes())?;
    console::print_result(printable(&path.to_string_lossy()));
    let game_argument = if games.len() > 1 { format!(" {}", game.name) } else { String::new() };
    let command = format!("{program} play{game_argument} {}", console::shell_quote(&path));
    console::message("note", format_args!("run `{command}`, and each save shows in the game"));
    Ok(())
}
