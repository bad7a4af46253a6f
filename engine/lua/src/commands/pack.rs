//! The `pack` command. A packed game is a zip of the files that the game uses, and of no others.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use coinop::{Assets, CommandLine, Error, Result, Source, printable};

use super::{open_game, standalone};
use crate::content::Content;
use crate::loader::{FORMAT_FILE, FORMAT_VERSION, load_bundled};

const ICON: &str = "assets/icon.png";
/// A script does not name these, but the engine reads them or they must travel with the game.
const OTHER_FILES: [&str; 9] = [
    ICON,
    "zh-CN.toml",
    "LICENSE",
    "LICENSE.txt",
    "LICENSE.md",
    "LICENCE.txt",
    "CREDITS.txt",
    "CREDITS.md",
    "OFL.txt",
];

pub(super) type Files = BTreeMap<String, Vec<u8>>;

pub(super) fn run(command: &mut dyn CommandLine) -> Result<()> {
    let source = open_game(command)?;
    let content = Content::load(&source, true)?;
    let manifest = &content.program()?.manifest;
    let files = used_files(&source, &content)?;
    let packed = zip(&files)?;
    check_packed(packed.clone())?;
    let [is_program, is_web] = ["program", "web"].map(|flag| command.has_flag(flag));
    let out = command.value("out").map(PathBuf::from);
    if is_program && is_web && out.is_some() {
        return Err(Error::new("--out names one thing, so give --program or --web but not both"));
    }
    let path_for =
        |ending: &str| out.clone().unwrap_or(format!("{}{ending}", manifest.name).into());
    let mut written = Vec::new();
    if is_program {
        let folder = path_for(&format!("-{}", std::env::consts::OS));
        written.push(standalone::write_program(command, &folder, manifest.name, &packed)?);
    }
    if is_web {
        let icon = files.get(ICON).map(Vec::as_slice);
        written.extend(standalone::write_site(
            command,
            &path_for("-web"),
            manifest.title,
            icon,
            &packed,
        )?);
    }
    if written.is_empty() {
        let path = path_for(".coinop").with_extension("coinop");
        command.check_output(&path, &[command.value("game").unwrap_or_default().as_ref()])?;
        command.write(&path, &packed)?;
        written.push(path);
    }
    for path in written {
        command.print(&printable(&path.to_string_lossy()));
    }
    Ok(())
}

fn used_files(source: &Source, content: &Content) -> Result<Files> {
    let mut files: Files =
        content.rules().iter().map(|(path, bytes)| (path.clone(), bytes.to_vec())).collect();
    let art = content.program()?.art_files(source).into_iter().collect::<Result<Vec<_>>>()?;
    let others = OTHER_FILES.iter().filter_map(|name| source.read(name).ok());
    for file in art.into_iter().flatten().chain(others) {
        files.insert(file.origin().1.into(), file.bytes().into());
    }
    files.insert(FORMAT_FILE.into(), format!("{FORMAT_VERSION}\n").into());
    Ok(files)
}

/// Opens the packed game as a player would, so that a missing file shows now.
fn check_packed(packed: Vec<u8>) -> Result<()> {
    let game = load_bundled(packed)?;
    let mut run = game.open(None)?.start(&game.default_choice())?;
    run.create_view(&mut Assets::new(game.assets.clone()))?;
    run.check_for_error()
}

/// The same files always give the same bytes, as no entry has a date.
pub(super) fn zip(files: &Files) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, zip::write::SimpleFileOptions::default()).map_err(Error::new)?;
        zip.write_all(bytes).map_err(Error::new)?;
    }
    Ok(zip.finish().map_err(Error::new)?.into_inner())
}
