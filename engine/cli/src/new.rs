//! The `new` command, which creates a game project from the template.

use std::path::{Path, PathBuf};

use coinop_app::storage::{file_name, output};
use coinop_assets::backend::include_dir::{self, Dir, DirEntry};
use coinop_assets::{Error, Result};
use coinop_runtime::{Games, capitalised};

use crate::args::NewArgs;
use crate::console;

const TEMPLATE: Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/template");
/// Names that Cargo refuses, or that would clash with a crate or folder that the game uses.
const RESERVED_NAMES: &str = "abstract alloc as async await become box break build coinop const continue \
    core crate deps do dyn else enum examples extern false final fn for gen if impl in incremental \
    let loop macro match mod move mut override priv proc-macro pub ref return self serde static \
    std struct super test trait true try type typeof unsafe unsized use virtual where while xtask yield";

pub(crate) fn write(args: &NewArgs, games: &Games, program: &str) -> Result<()> {
    let folder = &args.folder;
    let folder_error =
        |cause: &dyn ToString| Error::new(cause.to_string()).in_file(folder.display().to_string());
    if folder.exists() && !is_empty_apart_from_git(folder) {
        let cause = "there is something in it already; choose a new or empty folder";
        return Err(folder_error(&cause));
    }
    let absolute = std::path::absolute(folder).map_err(|error| folder_error(&error))?;
    let words = split_words(&absolute.file_name().unwrap_or_default().to_string_lossy());
    let package = package_name(&words);
    let title = title(&words);
    let quoted = console::shell_quote(folder);
    let (files, next_steps) = if args.lua {
        let loader = games.loader().ok_or_else(|| Error::new("this program has no Lua"))?;
        let play = format!("{program} play {quoted}    # play, and edit main.lua meanwhile");
        (
            loader.template(&package, &title),
            format!("{play}\n    {program} test {quoted}    # test"),
        )
    } else {
        let engine = CrateSource::find(args.engine.as_deref())?;
        let commands = "cargo run           # play\n    cargo test-rules    # test";
        (rust_template(&engine, &package, &title), format!("cd {quoted}\n    {commands}"))
    };
    for (name, bytes) in files {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        std::fs::create_dir_all(parent).map_err(|error| folder_error(&error))?;
        output::write(&path, &bytes)?;
    }
    console::print_result(format_args!("Made {title}. Next:\n\n    {next_steps}"));
    Ok(())
}

/// The path and contents of each file in a new Rust game.
fn rust_template(engine: &CrateSource, package: &str, title: &str) -> Vec<(String, Vec<u8>)> {
    let substitute = |text: &str| {
        text.replace("{{package}}", package)
            .replace("{{title}}", title)
            .replace("{{engine}}", &engine.dependency())
            .replace("{{ship}}", &engine.packaging_crate().dependency())
    };
    let mut files = engine.lock_file().into_iter().collect::<Vec<_>>();
    let mut entries: Vec<_> = TEMPLATE.entries().iter().collect();
    while let Some(entry) = entries.pop() {
        entries.extend(entry.children());
        let DirEntry::File(file) = entry else { continue };
        let bytes =
            file.contents_utf8().map_or(file.contents().into(), |text| substitute(text).into());
        // Manifests end in `.in`, because Cargo leaves nested packages out of a published crate.
        let name = file.path().to_string_lossy();
        files.push((name.trim_end_matches(".in").replace("dot-", "."), bytes));
    }
    files
}

/// The source of an engine dependency in the new game's `Cargo.toml`.
enum CrateSource {
    /// The crate's own folder.
    Folder(PathBuf),
    Git(String),
    Registry,
}

impl CrateSource {
    fn find(location: Option<&str>) -> Result<Self> {
        let Some(location) = location else {
            let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("coinop");
            let published = checkout.with_file_name(concat!("coinop-", env!("CARGO_PKG_VERSION")));
            let cause = "the engine's source is not where this program was built; \
                         name a copy of it, or its git URL, with --engine";
            return Self::first_folder_with_engine([checkout, published]).ok_or(Error::new(cause));
        };
        if location.contains("://") {
            return Ok(Self::Git(location.to_owned()));
        }
        // Cargo does not take git's short form, `user@host:path`.
        if let Some((host, path)) = location.split_once(':').filter(|(host, _)| host.contains('@'))
        {
            return Ok(Self::Git(format!("ssh://{host}/{path}")));
        }
        let error = Error::new("this is not a copy of the engine's source").in_file(location);
        let folders = [Path::new(location).join("engine/coinop"), location.into()];
        Self::first_folder_with_engine(folders).ok_or(error)
    }

    fn first_folder_with_engine(folders: [PathBuf; 2]) -> Option<Self> {
        let is_engine = |folder: &PathBuf| {
            std::fs::read_to_string(folder.join("Cargo.toml"))
                .is_ok_and(|manifest| manifest.lines().any(|line| line == "name = \"coinop\""))
        };
        std::path::absolute(folders.into_iter().find(is_engine)?).ok().map(Self::Folder)
    }

    /// Finds the packaging tool, `coinop-ship`, which is in the same checkout, repository or
    /// registry as the engine.
    fn packaging_crate(&self) -> Self {
        match self {
            Self::Folder(path) if path.ends_with("coinop") => {
                Self::Folder(path.ancestors().nth(2).unwrap_or(path).join("tools/ship"))
            }
            Self::Folder(_) | Self::Registry => Self::Registry,
            Self::Git(url) => Self::Git(url.clone()),
        }
    }

    fn dependency(&self) -> String {
        match self {
            Self::Folder(path) => {
                format!("path = {}", toml_edit::Value::from(&*path.to_string_lossy()))
            }
            Self::Git(url) => format!("git = {}", toml_edit::Value::from(url)),
            Self::Registry => concat!("version = \"", env!("CARGO_PKG_VERSION"), "\"").into(),
        }
    }

    /// Reads the engine's `Cargo.lock`, so that the game gets the versions that were tested.
    fn lock_file(&self) -> Option<(String, Vec<u8>)> {
        let Self::Folder(folder) = self else { return None };
        let mut paths = folder.ancestors().take(3).map(|folder| folder.join("Cargo.lock"));
        Some(("Cargo.lock".into(), paths.find_map(|path| std::fs::read(path).ok())?))
    }
}

fn is_empty_apart_from_git(folder: &Path) -> bool {
    let Ok(entries) = folder.read_dir() else { return false };
    entries.flatten().all(|entry| entry.file_name() == ".git")
}

/// Keeps only letters and digits, so that a name is safe in Rust, TOML and Markdown alike.
fn split_words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

fn package_name(words: &[String]) -> String {
    let ascii = words.iter().map(|word| word.replace(|c: char| !c.is_ascii(), "").to_lowercase());
    let name = ascii.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let is_reserved = RESERVED_NAMES.split(' ').any(|reserved| reserved == name);
    match name.chars().next() {
        _ if name.is_empty() || name == "game" => "my-game".into(),
        Some('0'..='9') => format!("game-{name}"),
        _ if is_reserved || file_name::is_device(&name) => format!("{name}-game"),
        _ => name,
    }
}

fn title(words: &[String]) -> String {
    let words = Vec::from_iter(words.iter().map(|word| capitalised(word)));
    if words.is_empty() { "Game".into() } else { words.join(" ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_name_gives_a_package_that_cargo_takes() {
        for (folder, package, expected_title) in [
            ("star_catcher", "star-catcher", "Star Catcher"),
            ("My \"Game\" 2", "my-game-2", "My Game 2"),
            ("2048", "game-2048", "2048"),
            ("test", "test-game", "Test"),
            ("Aux", "aux-game", "Aux"),
            ("推箱子", "my-game", "推箱子"),
            ("--", "my-game", "Game"),
        ] {
            let words = split_words(folder);
            assert_eq!(package_name(&words), package);
            assert_eq!(title(&words), expected_title);
        }
    }
}
