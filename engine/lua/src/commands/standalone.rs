//! Makes a packed game into a program or a web site, from the files of a release alone.
//!
//! A program is a copy of this one, followed by the packed game, its length and a signature. A site
//! is a copy of the web player, with the packed game in place of the player's own.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use coinop::{CommandLine, Error, Result};
use xxhash_rust::xxh3::xxh3_64;

use super::pack::{Files, zip};

const SIGNATURE: &[u8; 8] = b"COINOP\r\n";
const TRAILER_BYTES: u64 = 16;
/// The folder of the web player in a release, and the game that it opens with.
const PLAYER_FOLDER: &str = "web-player";
const PLAYER_GAME: &str = "game.coinop";
/// The player's program is in a folder whose name starts with this.
const RELEASE_PREFIX: &str = "release-";
/// The player's page has this title, which a game's replaces.
const PLAYER_TITLE: &str = "Coinop player";

/// The packed game at the end of the running program, if there is one.
pub(crate) fn appended_game() -> Option<Vec<u8>> {
    game_at_end_of(&std::env::current_exe().ok()?)
}

fn game_at_end_of(path: &Path) -> Option<Vec<u8>> {
    let mut program = fs::File::open(path).ok()?;
    let end = program.seek(SeekFrom::End(-(TRAILER_BYTES as i64))).ok()?;
    let mut trailer = [[0; 8]; 2];
    program.read_exact(trailer.as_flattened_mut()).ok()?;
    let length = Some(u64::from_le_bytes(trailer[0])).filter(|_| trailer[1] == *SIGNATURE)?;
    program.seek(SeekFrom::Start(end.checked_sub(length)?)).ok()?;
    let mut packed = Vec::new();
    program.take(length).read_to_end(&mut packed).ok()?;
    Some(packed)
}

fn in_file(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::new(error).in_file(path.display().to_string())
}

fn this_program() -> Result<PathBuf> {
    std::env::current_exe().and_then(|path| path.canonicalize()).map_err(Error::new)
}

/// Reads the files in a folder whose names pass a test, and those in a web release's folder.
fn read_files(folder: &Path, is_wanted: fn(&str) -> bool) -> Result<Files> {
    let mut files = Files::new();
    for entry in folder.read_dir().map_err(in_file(folder))?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if is_wanted(&name) && entry.path().is_file() {
            files.insert(name, fs::read(entry.path()).map_err(in_file(&entry.path()))?);
        } else if is_wanted(&name) && name.starts_with(RELEASE_PREFIX) {
            let inner = read_files(&entry.path(), is_wanted)?;
            files.extend(inner.into_iter().map(|(file, bytes)| (format!("{name}/{file}"), bytes)));
        }
    }
    Ok(files)
}

/// Writes to a folder that is new or empty, or that `is_earlier_output`.
fn write_files(
    command: &dyn CommandLine,
    folder: &Path,
    files: &Files,
    is_earlier_output: bool,
) -> Result<()> {
    let is_empty =
        folder.read_dir().map_or(!folder.exists(), |mut entries| entries.next().is_none());
    if !is_empty && !is_earlier_output {
        let cause = "there is something else in it already; choose another name with --out";
        return Err(Error::new(cause).in_file(folder.display().to_string()));
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(in_file(folder))?;
        command.write(&path, bytes)?;
    }
    Ok(())
}

/// Writes a folder with the program and the engine's licences, and returns the program's path.
pub(super) fn write_program(
    command: &mut dyn CommandLine,
    folder: &Path,
    name: &str,
    packed: &[u8],
) -> Result<PathBuf> {
    let engine = this_program()?;
    let is_licence = |name: &str| name.to_uppercase().contains("LICEN");
    let mut files = read_files(engine.parent().unwrap_or(&engine), is_licence)?;
    if files.is_empty() {
        command.warn(&Error::new(
            "no licences are beside this program; pack from a release archive before you publish",
        ));
    }
    let program = fs::read(&engine).map_err(in_file(&engine))?;
    let file_name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let path = folder.join(&file_name);
    files.insert(
        file_name,
        [&program, packed, &(packed.len() as u64).to_le_bytes(), SIGNATURE].concat(),
    );
    write_files(command, folder, &files, game_at_end_of(&path).is_some())?;
    let permissions = engine.metadata().map_err(in_file(&engine))?.permissions();
    fs::set_permissions(&path, permissions).map_err(in_file(&path))?;
    Ok(path)
}

/// Writes the site's folder and its zip, and returns their paths.
pub(super) fn write_site(
    command: &dyn CommandLine,
    folder: &Path,
    title: &str,
    icon: Option<&[u8]>,
    packed: &[u8],
) -> Result<[PathBuf; 2]> {
    let player = match command.value("player") {
        Some(path) => path.into(),
        None => this_program()?.with_file_name(PLAYER_FOLDER),
    };
    if !player.join(PLAYER_GAME).is_file() {
        let cause = "the web player is not here; it comes in a release archive, and --player names its folder";
        return Err(Error::new(cause).in_file(player.display().to_string()));
    }
    let mut files = read_files(&player, |_| true)?;
    let html_title = title.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    if let Some(page) = files.get_mut("index.html") {
        // The query on the game's address and the icon's changes with the game, so no cache keeps an old one.
        let query = format!("?{:016x}-{RELEASE_PREFIX}", xxh3_64(packed));
        let html = String::from_utf8_lossy(page).replace(&format!("?{RELEASE_PREFIX}"), &query);
        *page = html.replace(PLAYER_TITLE, &html_title).into();
    }
    if let Some(manifest) = files.get_mut("manifest.json") {
        let [old, new] =
            [PLAYER_TITLE, title].map(|text| serde_json::Value::from(text).to_string());
        *manifest = String::from_utf8_lossy(manifest).replace(&old, &new).into();
    }
    files.insert(PLAYER_GAME.into(), packed.into());
    files.extend(icon.map(|icon| ("icon.png".into(), icon.into())));
    let folder: PathBuf = folder.components().collect();
    let archive = folder.with_added_extension("zip");
    let is_player = folder.canonicalize().ok() == player.canonicalize().ok();
    let is_earlier_output = folder.join(PLAYER_GAME).is_file() && !is_player;
    // The zip's list of files is at its end, and names the game if it is an earlier output.
    let names_game = |bytes: Vec<u8>| {
        bytes.windows(PLAYER_GAME.len()).any(|name| name == PLAYER_GAME.as_bytes())
    };
    if archive.exists() && !fs::read(&archive).is_ok_and(names_game) {
        let cause = "there is another file of this name; choose another name with --out";
        return Err(Error::new(cause).in_file(archive.display().to_string()));
    }
    write_files(command, &folder, &files, is_earlier_output)?;
    command.write(&archive, &zip(&files)?)?;
    Ok([folder, archive])
}
