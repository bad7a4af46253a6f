//! Saves a draft in the game's own file format, in place if nothing is lost and else as a copy.

use std::path::{Path, PathBuf};

use coinop_assets::{File, Result};
use coinop_runtime::GameDef;
use coinop_runtime::editing::Draft;
use xxhash_rust::xxh3::xxh3_64;

use super::document::{Document, unplayable};
use crate::context::Context;
use crate::requests::{IS_BROWSER, PlatformRequest};
use crate::storage::{LevelFile, backend, file_name, output};

const MAX_STEM_CHARS: usize = 40;

pub(super) fn hash(game: &GameDef, level: &Draft) -> u64 {
    game.draft_file(level, None).map_or(0, |file| xxh3_64(file.bytes()))
}

pub(super) fn save(document: &mut Document, context: &mut Context) -> Result<()> {
    let game = context.selection.game();
    let level = &document.stored.level;
    game.start_draft(level, document.beside.as_ref()).map_err(unplayable)?;
    let alone = game.draft_file(level, None)?;
    let stem: String = level.title().trim_start_matches('.').chars().take(MAX_STEM_CHARS).collect();
    let stem = if stem.is_empty() { game.name } else { &stem };
    let name = file_name::portable(&format!("{stem}.{}", alone.extension()));
    let (path, number, message) = match &document.stored.file {
        _ if IS_BROWSER => {
            context.requests.push(PlatformRequest::Download(name, alone.bytes().to_vec()));
            return Ok(());
        }
        Some(linked) => save_to(game, linked, level, &alone)?,
        None => {
            let Some(path) =
                context.profile.data_dir.write_new(&format!("exports/{name}"), alone.bytes())
            else {
                return Ok(());
            };
            (path, 1, "Saved")
        }
    };
    let file = backend::open(&path)?;
    context.toasts.show(format!("{message}: {}", path.display()));
    // A file may tidy a level, so the hash is that of what it now holds.
    let hash = game.read_draft(Some(&file), number).map_or(0, |level| hash(game, &level));
    document.stored.file = Some(LevelFile { path, number, hash });
    document.beside.get_or_insert(file);
    document.has_changes = true;
    Ok(())
}

/// Returns where the level went, its number there, and the message for that.
fn save_to(
    game: &GameDef,
    linked: &LevelFile,
    level: &Draft,
    alone: &File,
) -> Result<(PathBuf, u32, &'static str)> {
    let LevelFile { path, number, .. } = linked;
    let (wanted, message) = if backend::exists(path) {
        let file = backend::open(path)?;
        let is_unchanged =
            game.read_draft(Some(&file), *number).is_ok_and(|old| hash(game, &old) == linked.hash);
        if is_unchanged && let Some(bytes) = game.update_file(&file, *number, level) {
            output::write(path, &bytes)?;
            return Ok((path.clone(), *number, "Saved"));
        }
        let message = match is_unchanged {
            true => "Saved a copy, to keep all that the file holds",
            false => "Saved a copy, as another program has changed the file",
        };
        (path.with_file_name(format!("{}-copy.{}", file.stem(), alone.extension())), message)
    } else {
        (with_usable_extension(game, path, alone), "Saved")
    };
    let free = output::first_free_path(&wanted);
    output::write(&free, alone.bytes())?;
    Ok((free, 1, message))
}

fn with_usable_extension(game: &GameDef, path: &Path, alone: &File) -> PathBuf {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_usable = game.editor.is_some_and(|editor| editor.extensions.contains(&&*extension));
    if is_usable || extension == alone.extension() {
        path.into()
    } else {
        path.with_extension(alone.extension())
    }
}
