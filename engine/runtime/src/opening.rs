//! Decides which of several files to open, and which game a file is for.

use std::collections::BTreeSet;
use std::path::Path;

use coinop_assets::backend::{file_id, log_reads};
use coinop_assets::{Error, File, FileSet, Image, Model, Result, TileMap};
use coinop_core::Replay;

use crate::game_def::GameDef;
use crate::sharing::link_in_argument;

/// Only this many files are examined, as each may be loaded with all that it refers to.
const MAX_EXAMINED: usize = 200;
const SOUND_EXTENSIONS: [&str; 5] = ["wav", "ogg", "oga", "mp3", "flac"];

/// The index of the game that a level file is for, with `chosen` as the game that the player is in.
///
/// A game that can play the file gets it. A broken file goes to the chosen game if it could be
/// that game's, so that the message is in the player's terms.
pub fn game_for(file: &File, games: &[GameDef], chosen: Option<usize>) -> Option<usize> {
    let others = (0..games.len()).filter(|&index| Some(index) != chosen);
    let order: Vec<_> = chosen.into_iter().chain(others).collect();
    // Pasted text has no extension.
    let extension = Some(file.extension()).filter(|extension| !extension.is_empty());
    let extension = extension.as_deref().unwrap_or("txt");
    let has_extension = |index: usize| games[index].loader.extensions().contains(&extension);
    let has_claim = |&index: &usize| {
        (Some(index) == chosen && has_extension(index)) || games[index].recognises(file)
    };
    match Vec::from_iter(order.iter().copied().filter(has_claim)).as_slice() {
        [] => order.into_iter().find(|&index| has_extension(index)),
        &[only] => Some(only),
        claims @ &[first, ..] => Some(
            claims.iter().copied().find(|&index| can_play(&games[index], file)).unwrap_or(first),
        ),
    }
}

fn can_play(game: &GameDef, file: &File) -> bool {
    game.open(Some(file))
        .is_ok_and(|levels| levels.first_playable(&game.default_choice()).is_some())
}

/// The one to open of several files.
#[derive(Debug)]
pub struct MainFile {
    /// The file, which can read the others.
    pub file: File,
    /// A notice for the user, if other files could have been opened instead.
    pub notice: Option<Error>,
}

/// The kinds of file that can be opened, with the most wanted first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    LevelOfChosenGame,
    Level,
    Replay,
    /// A map that is for no game or is too broken to recognise, or a model.
    Other,
}

struct Candidate {
    index: usize,
    kind: Kind,
    id: String,
    /// The ids of the files that it refers to.
    references: BTreeSet<String>,
}

/// Picks the file that no other refers to. If several remain, it takes the chosen game's levels
/// before other levels and then replays, and the first of these in [`FileSet::names`].
pub fn main_file(files: &FileSet, games: &[GameDef], chosen: Option<usize>) -> Result<MainFile> {
    if files.names().len() == 1 {
        return Ok(MainFile { file: files.read(0)?, notice: None });
    }
    let examined = files.names().enumerate().filter(|(_, name)| !is_media(name));
    let mut candidates = Vec::new();
    let mut broken = Vec::new();
    for (index, _) in examined.take(MAX_EXAMINED) {
        let Ok(file) = files.read(index) else { continue };
        let (examination, reads) = log_reads(&file, |file| examine(file, games, chosen));
        let mut references: BTreeSet<_> = reads.into_values().collect();
        let Some((kind, is_broken)) = examination else { continue };
        let id = file_id(&file);
        references.remove(&id);
        broken.extend(is_broken.then_some(candidates.len()));
        candidates.push(Candidate { index, kind, id, references });
    }
    // A reader stops at the first mistake. Without this, a stage with a typo would lose to its
    // pattern, and the designer would never see the error.
    for &position in &broken {
        let Ok(text) = files.read(candidates[position].index)?.text() else { continue };
        let text = text.as_str().to_lowercase();
        let is_sound = |other: &usize| !broken.contains(other);
        let ids = (0..candidates.len()).filter(is_sound).map(|other| candidates[other].id.clone());
        let named = Vec::from_iter(ids.filter(|id| mentions(&text, id)));
        candidates[position].references.extend(named);
    }
    let is_referred_to = |id: &str| candidates.iter().any(|other| other.references.contains(id));
    let ranked = candidates.iter().map(|one| (is_referred_to(&one.id), one.kind, one.index));
    let (_, _, index) = ranked
        .clone()
        .min()
        .ok_or_else(|| Error::new("none of these files is a level or a replay"))?;
    let file = files.read(index)?;
    let count =
        ranked.filter(|&(is_referred_to, kind, _)| !is_referred_to && kind != Kind::Other).count();
    let notice = (count > 1).then(|| {
        file.error(format!("this is the first of {count} files to play; open any other by itself"))
    });
    Ok(MainFile { file, notice })
}

/// Opens a file or a link that is on the command line, or the main file of a folder or a zip.
pub fn open_main_file(path: &Path, games: &[GameDef], chosen: Option<usize>) -> Result<File> {
    if let Some(link) = link_in_argument(path) {
        return Ok(link);
    }
    let main = main_file(&FileSet::open(&[path])?, games, chosen);
    let MainFile { file, notice } =
        main.map_err(|error| error.in_file(path.display().to_string()))?;
    if let Some(notice) = notice {
        tracing::warn!("{notice}");
    }
    Ok(file)
}

/// Loads a file, and returns its kind and whether it is broken.
fn examine(file: &File, games: &[GameDef], chosen: Option<usize>) -> Option<(Kind, bool)> {
    if Replay::recognises(file.bytes()) {
        return Some((Kind::Replay, false));
    }
    // An extension alone is not enough here, or a `readme.txt` would count as a level.
    let is_map = TileMap::recognises(file);
    if !is_map && !games.iter().any(|game| game.recognises(file)) {
        return Model::recognises(file).then_some((Kind::Other, false));
    }
    let Some(index) = game_for(file, games, chosen) else { return Some((Kind::Other, false)) };
    let kind = match index {
        _ if is_map && !games[index].recognises(file) => Kind::Other,
        _ if Some(index) == chosen => Kind::LevelOfChosenGame,
        _ => Kind::Level,
    };
    Some((kind, games[index].open(Some(file)).is_err()))
}

fn is_media(name: &str) -> bool {
    let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    Image::EXTENSIONS.iter().chain(&SOUND_EXTENSIONS).any(|media| *media == extension)
}

/// Whether `text` has the name of the file at `path` as a whole word, with or without its extension.
fn mentions(text: &str, path: &str) -> bool {
    let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
    text.match_indices(&*stem).any(|(start, _)| {
        !text[..start].ends_with(char::is_alphanumeric)
            && !text[start + stem.len()..].starts_with(char::is_alphanumeric)
    })
}
