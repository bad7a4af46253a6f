//! The `edit` command, which opens the level editor.

use std::path::{Path, PathBuf};

use coinop_app::{EditOptions, LaunchOptions};
use coinop_runtime::{Games, link_in_argument, open_main_file};

use crate::args::LevelArgs;
use crate::console::Failure;
use crate::launch;

/// Like [`launch::find_game`], for a game that must have an editor.
pub(crate) fn find_game(
    args: &LevelArgs,
    games: &mut Games,
) -> Result<(usize, Option<PathBuf>), Failure> {
    let (index, path) = launch::find_game(&args.game, games)?;
    games[index].level_editor().map_err(|error| Failure::Usage(error.cause().into()))?;
    Ok((index, path))
}

pub(crate) fn launch(
    args: &LevelArgs,
    games: &mut Games,
    defaults: LaunchOptions,
) -> Result<LaunchOptions, Failure> {
    let (index, path) = find_game(args, games)?;
    let number = args.level.unwrap_or(1);
    let (file, edit) = match path {
        Some(path) if !can_be_saved_to(&path) => (
            Some(open_main_file(&path, &games[index..=index], Some(0))?),
            EditOptions::Copy(number),
        ),
        Some(path) => (None, EditOptions::File(path, number)),
        None => (None, args.level.map_or(EditOptions::MyLevels, EditOptions::Copy)),
    };
    Ok(LaunchOptions { game: index, file, edit: Some(edit), ..defaults })
}

/// The editor gets only a copy of the level in a link, a folder or a zip.
fn can_be_saved_to(path: &Path) -> bool {
    let is_zip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    !(is_zip || path.is_dir() || link_in_argument(path).is_some())
}
