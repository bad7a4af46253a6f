//! Checks the flags that `play`, `run` and `host` share, and turns them into a [`LaunchOptions`].

use std::path::{Path, PathBuf};

use coinop_app::LaunchOptions;
use coinop_assets::{Error, File, FileSet, Result};
use coinop_runtime::{GameDef, Games, link_in_argument, open_main_file};

use crate::args::{GameArgs, StartArgs, game_names};
use crate::console::Failure;
use crate::outputs::{self, OutputKind};

/// Returns the index of the game that the arguments name, and the level file if they name one.
pub(crate) fn find_game(
    args: &GameArgs,
    games: &mut Games,
) -> Result<(usize, Option<PathBuf>), Failure> {
    let name = args.game.clone().unwrap_or_default();
    let path = Path::new(&name);
    // A link names its own game.
    if let Some(link) = link_in_argument(path).filter(|_| args.file.is_none()) {
        return Ok((games.game_of_link(&link)?, Some(path.into())));
    }
    let named = games.iter().position(|game| name.eq_ignore_ascii_case(game.name));
    // A maker's folder may have the name of a built-in game, and then it is the one that is meant.
    let is_loadable =
        |entry_name| path.join(entry_name).is_file() || named.is_none() && path.exists();
    if !name.is_empty() && games.loader().is_some_and(|loader| is_loadable(loader.entry_name())) {
        return Ok((load_game(path, games)?, args.file.clone()));
    }
    match named {
        Some(index) => Ok((index, args.file.clone())),
        // In a program with one game, a lone argument is the level file.
        None if games.len() == 1 && args.file.is_none() => {
            Ok((0, args.game.clone().map(PathBuf::from)))
        }
        None => {
            let kind = if games.loader().is_some() { "game, folder or file" } else { "game" };
            let cause = format!("there is no {kind} `{}`", name.display());
            Err(Failure::Usage(format!("{cause}; the games are {}", game_names(games).join(", "))))
        }
    }
}

/// Loads the game in a folder or a packed file, and returns its index.
pub(crate) fn load_game(path: &Path, games: &mut Games) -> Result<usize> {
    let entry = open_entry(path, games)?;
    games.load(&entry)
}

/// Opens the entry file of the game in a folder or a packed file.
pub(crate) fn open_entry(path: &Path, games: &Games) -> Result<File> {
    let name = games.loader().map_or("game", |loader| loader.entry_name());
    // The folder is not listed if it need not be, because it may hold any number of other files.
    let direct = path.join(name);
    let files = FileSet::open(&[if direct.is_file() { &direct } else { path }])?;
    let missing = Error::new(format!("this is not a game, as there is no {name} in it"));
    games.find_entry(&files)?.ok_or(missing.in_file(path.display().to_string()))
}

pub(crate) fn from_args(
    args: &StartArgs,
    games: &mut Games,
    defaults: &LaunchOptions,
) -> Result<LaunchOptions, Failure> {
    from_args_with_limit(args, games, defaults, |game| game.max_players)
}

pub(crate) fn from_args_with_limit(
    args: &StartArgs,
    games: &mut Games,
    defaults: &LaunchOptions,
    max_players: fn(&GameDef) -> u8,
) -> Result<LaunchOptions, Failure> {
    let (index, path) = find_game(&args.game, games)?;
    let game = &mut games[index];
    if let Some(folder) = &args.assets {
        if !folder.is_dir() {
            let cause = Error::new("there is no such folder");
            return Err(cause.in_file(folder.display().to_string()).into());
        }
        game.override_assets(folder);
    }
    let max_players = max_players(game);
    if args.players > max_players {
        let name = game.name;
        return Err(Failure::Usage(format!("--players is at most {max_players} for {name}")));
    }
    let mode = args.mode.as_deref().map(|name| game.find_mode(name));
    let mode = mode.transpose().map_err(Failure::Usage)?;
    let open = |path| open_main_file(path, std::slice::from_ref(game), Some(0));
    let file = path.as_deref().map(open).transpose()?;
    if let Some(record) = &args.record {
        outputs::check([(record.as_path(), OutputKind::Replay)], path.as_slice())?;
    }
    Ok(LaunchOptions {
        game: index,
        file,
        level: args.level,
        mode,
        players: Some(args.players),
        bot: args.bot,
        seed: args.seed.unwrap_or_default(),
        record: args.record.clone(),
        ..defaults.clone()
    })
}
