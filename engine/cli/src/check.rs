//! The `check` command, which reports what a file holds or why it cannot be read.

use std::path::Path;

use coinop_assets::backend::shader_params;
use coinop_assets::{
    Asset, Environment, Error, File, FileSet, Flipbook, Font, Image, Model, Result, Shader, Sound,
    TileMap, printable,
};
use coinop_core::Replay;
use coinop_runtime::{
    GameDef, Games, Link, MainFile, Report, link_in_argument, main_file, report_fields,
};
use serde_json::{Value, json};

use crate::args::{CheckArgs, game_names};
use crate::check_game::check_game;
use crate::console::{self, Failure};

/// A kind of file that the engine itself reads.
struct FileKind {
    name: &'static str,
    recognises: fn(&File) -> bool,
    /// A file with one of these extensions is read as this kind even if it is too damaged to recognise.
    extensions: &'static [&'static str],
    describe: fn(&File, &mut Games, &mut Report) -> Result<()>,
}

const FILE_KINDS: &[FileKind] = &[
    FileKind {
        name: "replay",
        recognises: |file| Replay::recognises(file.bytes()),
        extensions: &["replay"],
        describe: |file, games, report| {
            let (index, replay) = games.read_replay(file)?;
            games[index].start_replay(&replay).map_err(|error| error.in_file(file.name()))?;
            report.text("game", games[index].name);
            report.count("ticks", replay.end().ticks as usize);
            Ok(())
        },
    },
    FileKind {
        name: "link",
        recognises: Link::recognises,
        extensions: &[],
        describe: describe_link,
    },
    FileKind {
        name: "image",
        recognises: Image::recognises,
        extensions: Image::EXTENSIONS,
        describe: describe_image,
    },
    FileKind {
        name: "environment",
        recognises: Environment::recognises,
        extensions: &["hdr"],
        describe: |file, _, _| Environment::decode(file).map(drop),
    },
    FileKind {
        name: "sound",
        recognises: Sound::recognises,
        extensions: &["wav", "ogg", "oga", "mp3", "flac"],
        describe: |file, _, report| {
            let sound = Sound::decode(file)?;
            report.count("rate", sound.rate() as usize);
            report.count("channels", sound.channels().into());
            report.count("frames", sound.verify().map_err(|error| error.in_file(file.name()))?);
            report.warnings.extend_from_slice(sound.warnings());
            Ok(())
        },
    },
    FileKind {
        name: "font",
        recognises: Font::recognises,
        extensions: &["ttf", "otf", "ttc"],
        describe: |file, _, report| {
            report.text("family", Font::decode(file)?.family());
            Ok(())
        },
    },
    FileKind {
        name: "shader",
        recognises: |file| file.extension() == "wgsl",
        extensions: &[],
        describe: |file, _, report| {
            report.count("params", shader_params(&Shader::decode(file)?).len());
            if !Shader::IS_COMPILED {
                report.warn(file.error("it was not compiled, as this build cannot draw"));
            }
            Ok(())
        },
    },
    FileKind {
        name: "settings",
        recognises: coinop_app::settings::recognises,
        extensions: &[],
        describe: |file, _, report| coinop_app::settings::describe(file, report),
    },
    FileKind {
        name: "map",
        recognises: TileMap::recognises,
        extensions: &["ldtk", "tmx", "tmj"],
        describe: describe_map,
    },
    FileKind {
        name: "model",
        recognises: Model::recognises,
        extensions: &["glb", "gltf", "obj"],
        describe: |file, _, report| {
            let model = Model::decode(file)?;
            report.count("triangles", model.stored_triangles);
            report.count("animations", model.animations.len());
            report.warnings = model.warnings;
            Ok(())
        },
    },
];

/// A win that does not clear the level is a warning, because the level can still be played.
fn describe_link(file: &File, games: &mut Games, report: &mut Report) -> Result<()> {
    let game = &games[games.game_of_link(file)?];
    let link = game.read_link(file)?;
    report.warnings = describe_levels(file, game)?.warnings;
    report.text("game", game.name);
    report.text("title", link.level.title());
    let levels = game.open(Some(file))?;
    match link.proof.map(|proof| proof.check(game, &*levels)?.finish()) {
        Some(Ok(replay)) => report.count("cleared_in_ticks", replay.end().ticks as usize),
        Some(Err(error)) => report.warn(error.in_file(file.name())),
        None => {}
    }
    Ok(())
}

/// An animation's width and height are those of one frame.
fn describe_image(file: &File, _: &mut Games, report: &mut Report) -> Result<()> {
    let image = Image::decode(file)?;
    let decoded = image.is_animated().then(|| Flipbook::decode(file));
    let flipbook = decoded.and_then(|result| result.map_err(|error| report.warn(error)).ok());
    let size = flipbook.as_ref().map_or(image.size(), |flipbook| flipbook.frame_size);
    report.count("width", size.x as usize);
    report.count("height", size.y as usize);
    if let Some(flipbook) = flipbook {
        report.count("frames", flipbook.frame_durations.len());
        report.count("tags", flipbook.tags.len());
    }
    if !image.slices().is_empty() {
        report.count("slices", image.slices().len());
    }
    report.warnings.extend_from_slice(image.warnings());
    Ok(())
}

/// A map that is meant for one of the games gets that game's warnings too.
fn describe_map(file: &File, games: &mut Games, report: &mut Report) -> Result<()> {
    let map = TileMap::decode(file)?;
    if map.levels.is_empty() {
        return Err(file.error("it has no levels"));
    }
    if let Some(game) = games.iter().find(|game| game.recognises(file)) {
        *report = describe_levels(file, game)?;
        report.text("game", game.name);
    }
    report.count("levels", map.levels.len());
    report.count("entities", map.levels.iter().flat_map(|level| level.entities()).count());
    report.count("tiles", map.levels.iter().flat_map(|level| level.tiles()).count());
    report.warnings.retain(|warning| !map.warnings.contains(warning));
    report.warnings.extend(map.warnings);
    Ok(())
}

/// A file in which no level can be started fails with its first level's error, as `run` does.
fn describe_levels(file: &File, game: &GameDef) -> Result<Report> {
    let levels = game.open(Some(file))?;
    let start = |level| {
        let mut choice = game.default_choice();
        choice.level = level;
        levels.start(&choice)
    };
    match start(1) {
        Err(error) if (2..=levels.count()).all(|level| start(level).is_err()) => Err(error),
        _ => Ok(levels.report()),
    }
}

pub(crate) fn check(args: &CheckArgs, games: &mut Games) -> Result<(), Failure> {
    let mut all_ok = true;
    for path in &args.files {
        let (kind, result) =
            open_and_read(path, games).unwrap_or_else(|error| ("unknown", Err(error)));
        let path = if link_in_argument(path).is_some() { Path::new("the link") } else { path };
        all_ok &= result.is_ok();
        if let Err(error) = &result {
            console::message("error", error);
        }
        if args.json {
            console::print_result(to_json(path, kind, result));
        } else if let Ok(report) = result {
            for warning in &report.warnings {
                console::message("warning", warning);
            }
            console::print_result(to_line(path, kind, &report));
        }
    }
    if all_ok { Ok(()) } else { Err(Failure::Reported) }
}

/// Returns the kind of the game or main file at `path`, and the result of reading it.
fn open_and_read(path: &Path, games: &mut Games) -> Result<(&'static str, Result<Report>)> {
    if let Some(link) = link_in_argument(path) {
        return Ok(identify_and_read(&link, games));
    }
    let files = FileSet::open(&[path])?;
    if let Some(entry) = games.find_entry(&files)? {
        return Ok(("game", games.load(&entry).and_then(|index| check_game(&games[index]))));
    }
    let main = main_file(&files, games, None);
    let MainFile { file, notice } =
        main.map_err(|error| error.in_file(path.display().to_string()))?;
    if let Some(notice) = notice {
        console::message("warning", notice);
    }
    Ok(identify_and_read(&file, games))
}

fn identify_and_read(file: &File, games: &mut Games) -> (&'static str, Result<Report>) {
    let extension = file.extension();
    let by_content = FILE_KINDS.iter().find(|kind| (kind.recognises)(file));
    let by_extension = FILE_KINDS.iter().find(|kind| kind.extensions.contains(&extension.as_str()));
    let recognising = games.iter().position(|game| game.recognises(file));
    if let Some(kind) = by_content.or(by_extension.filter(|_| recognising.is_none())) {
        let mut report = Report::default();
        return (kind.name, (kind.describe)(file, games, &mut report).map(|()| report));
    }
    // In a program with one game, that game's level reader gets any other file.
    match recognising.or((games.listed().len() == 1).then_some(0)) {
        Some(index) => (games[index].name, describe_levels(file, &games[index])),
        None => ("unknown", Err(unknown_kind(file, games.listed()))),
    }
}

fn unknown_kind(file: &File, games: &[GameDef]) -> Error {
    if file.bytes().is_empty() {
        return file.error("the file is empty");
    }
    let kinds = FILE_KINDS.iter().map(|kind| kind.name).collect::<Vec<_>>().join(", ");
    file.error(format!("this is no {kinds} or level file ({})", game_names(games).join(", ")))
}

fn to_json(path: &Path, kind: &str, result: Result<Report>) -> Value {
    let mut object = json!({ "file": path.to_string_lossy(), "ok": result.is_ok(), "kind": kind });
    match result {
        Ok(report) => {
            object["warnings"] = report.warnings.iter().map(Error::headline).collect();
            for (name, value) in report_fields(&report) {
                object[name] = value.clone();
            }
        }
        Err(error) => object["error"] = error.headline().into(),
    }
    object
}

fn to_line(path: &Path, kind: &str, report: &Report) -> String {
    let fields: String =
        report_fields(report).iter().map(|(name, value)| format!(", {name} {value}")).collect();
    printable(&format!("{}: {kind}{fields}", path.display())).into_owned()
}
