//! Runs the subcommands that games and the game loader add.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::ArgMatches;
use coinop_app::storage::output;
use coinop_assets::{Error, File, Result};
use coinop_runtime::{CommandLine, GameDef, Games, Subcommand, open_main_file};
use indicatif::{ProgressBar, ProgressFinish};

use crate::args::Command;
use crate::console;
use crate::host::Host;
use crate::launch;
use crate::outputs::{self, OutputKind};

/// Every added subcommand, with the game that added it.
pub(crate) fn subcommands(games: &Games) -> Vec<(Subcommand, Option<&GameDef>)> {
    let mut all = Vec::new();
    for game in games.iter() {
        all.extend(game.subcommands.iter().map(|subcommand| (subcommand.clone(), Some(game))));
    }
    // A program that is one packed game is for players, who need none of a maker's commands.
    let loader = games.loader().filter(|_| games.len() != 1);
    all.extend(
        loader.iter().flat_map(|loader| loader.subcommands()).map(|command| (command, None)),
    );
    all
}

/// Runs the game's subcommand that `matches` names, if it names one.
pub(crate) fn run(matches: &ArgMatches, games: &Games, host: &mut dyn Host) -> Option<Result<()>> {
    let (name, matches) = matches.subcommand()?;
    if <Command as clap::Subcommand>::has_subcommand(name) {
        return None;
    }
    let (subcommand, game) = subcommands(games).into_iter().find(|(one, _)| one.name == name)?;
    Some((subcommand.run)(&mut Terminal { matches, games, game, host, progress: None }))
}

/// Gives a game's subcommand its arguments, the console and the file system.
struct Terminal<'a> {
    matches: &'a ArgMatches,
    games: &'a Games,
    /// It is `None` for the loader's commands, which open games where others open levels.
    game: Option<&'a GameDef>,
    host: &'a mut dyn Host,
    progress: Option<ProgressBar>,
}

impl Terminal<'_> {
    /// Hides the progress bar while `print` runs, so that their output does not mix.
    fn print_above_bar(&self, print: impl FnOnce()) {
        match &self.progress {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl CommandLine for Terminal<'_> {
    fn value(&self, name: &str) -> Option<&OsStr> {
        self.matches.try_get_one::<OsString>(name).ok()?.map(OsString::as_os_str)
    }

    fn has_flag(&self, name: &str) -> bool {
        matches!(self.matches.try_get_one(name), Ok(Some(true)))
    }

    fn print(&mut self, line: &str) {
        self.print_above_bar(|| console::print_result(line));
    }

    fn warn(&mut self, warning: &Error) {
        self.print_above_bar(|| console::message("warning", warning));
    }

    fn show_progress(&mut self, done: usize, total: usize) {
        let new = || ProgressBar::new(total as u64).with_finish(ProgressFinish::AndClear);
        self.progress.get_or_insert_with(new).set_position(done as u64);
    }

    fn is_interrupted(&mut self) -> bool {
        self.host.is_interrupted()
    }

    fn open_levels(&self, path: &Path) -> Result<File> {
        match self.game {
            Some(game) => {
                let file = open_main_file(path, std::slice::from_ref(game), Some(0))?;
                Ok(game.level_file(&file)?.into_owned())
            }
            None => launch::open_entry(path, self.games),
        }
    }

    fn check_output(&self, path: &Path, inputs: &[&Path]) -> Result<()> {
        let inputs: Vec<_> = inputs.iter().map(|input| input.to_path_buf()).collect();
        outputs::check(
            [(path, self.game.map_or(OutputKind::PackedGame, OutputKind::LevelsOf))],
            &inputs,
        )
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        output::write(path, bytes)
    }
}
