//! The file and network readers that are fuzzed. Whatever a reader accepts is then played and
//! drawn, because that is where a bad value causes a panic.

mod link_text;
mod media;
mod model_file;
mod play_input;
mod replay_file;
mod setup_mutation;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use coinop::internal::{FileSet, GameDef, Games, game_for, main_file};
use coinop::math::uvec2;
use coinop::{Colour, File, Image, Source};
use coinop_net::fuzzing;

/// One file format or protocol to fuzz.
pub struct Reader {
    /// The reader's value of `COINOP_READER`, and its folder of past crash inputs in `findings`.
    pub name: &'static str,
    /// Reads one input. It must not panic, hang or take much memory, whatever it is given.
    pub read: fn(&[u8]),
    /// Returns valid inputs for the fuzzer to start from.
    pub samples: fn() -> Vec<Vec<u8>>,
}

/// Every reader that is fuzzed.
pub const READERS: [Reader; 20] = [
    Reader {
        name: "sokoban",
        read: |bytes| read_levels("sokoban", "a.sok", bytes),
        samples: || read_files("games/sokoban/assets", &["xsb", "lvl"]),
    },
    Reader {
        name: "maze",
        read: |bytes| read_levels("maze", "a.txt", bytes),
        samples: || read_files("games/maze/assets", &["txt"]),
    },
    Reader {
        name: "stage",
        read: |bytes| read_levels("shooter", "a.cfg", bytes),
        samples: || read_files("games/shooter/assets", &["cfg"]),
    },
    Reader {
        name: "bulletml",
        read: |bytes| read_levels("shooter", "a.xml", bytes),
        samples: || read_files("games/shooter/assets/patterns", &["xml"]),
    },
    Reader {
        name: "ldtk",
        read: |bytes| read_map("a.ldtk", bytes),
        samples: || read_files("tools/fuzz/samples", &["ldtk"]),
    },
    Reader {
        name: "tiled",
        read: |bytes| read_map("a.tmx", bytes),
        // The reader tells XML from JSON by the content, whatever the file's name.
        samples: || {
            [
                read_files("games/platformer/assets", &["tmx"]),
                read_files("tools/fuzz/samples", &["tmx", "tmj"]),
            ]
            .concat()
        },
    },
    Reader {
        name: "aseprite",
        read: |bytes| media::read_image(bytes, None),
        samples: || read_files(IMAGE_SAMPLES, &["aseprite"]),
    },
    Reader {
        name: "sheet",
        read: |bytes| media::read_image(bytes, Some(("still.bmp", &SHEET_IMAGE))),
        samples: || read_files(IMAGE_SAMPLES, &["json"]),
    },
    Reader {
        name: "image",
        read: |bytes| media::read_image(bytes, None),
        samples: || read_files(IMAGE_SAMPLES, &["png", "jpg", "bmp", "gif", "dds"]),
    },
    Reader {
        name: "sound",
        read: media::read_sound,
        samples: || {
            read_files("engine/assets/tests/fixtures/sounds", &["wav", "ogg", "mp3", "flac"])
        },
    },
    Reader { name: "zip", read: read_zip, samples: || read_files("tools/fuzz/samples", &["zip"]) },
    Reader {
        name: "gltf",
        read: model_file::read_gltf,
        samples: || {
            ["tools/fuzz/samples", "engine/assets/tests/fixtures/models"]
                .map(|folder| read_files(folder, &["gltf", "glb"]))
                .concat()
        },
    },
    Reader {
        name: "obj",
        read: model_file::read_obj,
        samples: || {
            let files = ["obj", "mtl"].map(|kind| read_files("tools/fuzz/samples", &[kind]));
            vec![model_file::join_obj_and_mtl(&files.concat())]
        },
    },
    Reader { name: "replay", read: read_replay, samples: || REPLAYS.clone() },
    Reader {
        name: "lua",
        read: read_replay,
        samples: || {
            let replays = read_files("arcade/tests/fixtures/lua", &["replay"]);
            replays.iter().map(|replay| replay_file::to_cbor(replay)).collect()
        },
    },
    Reader {
        name: "setup",
        read: read_mutated_setup,
        samples: || (0..REPLAYS.len() as u8).map(|sample| vec![sample, 9, 0, 0, 0]).collect(),
    },
    Reader { name: "link", read: link_text::read, samples: link_text::samples },
    Reader {
        name: "save",
        read: |bytes| play_input::resume_save(&game_def("sokoban"), bytes),
        samples: || read_files("arcade/tests/fixtures/home/sokoban", &["json"]),
    },
    Reader {
        name: "settings",
        read: play_input::parse_settings,
        samples: || read_files("arcade/tests/fixtures/home", &["toml"]),
    },
    Reader {
        name: "network",
        read: |bytes| fuzzing::network(game_def("shooter"), Some(&short_stage()), bytes),
        samples: || vec![vec![31, 9, 0, 1, 31, 4, 0, 255], (0..=255).collect()],
    },
];

const IMAGE_SAMPLES: &str = "engine/assets/tests/fixtures/images";

/// The image that the sample sheet refers to.
static SHEET_IMAGE: LazyLock<Vec<u8>> =
    LazyLock::new(|| read_files(IMAGE_SAMPLES, &["bmp"]).remove(0));

fn game_defs() -> Vec<GameDef> {
    coinop_arcade::cabinets().into_iter().map(GameDef::from).collect()
}

fn read_levels(game: &str, name: &str, bytes: &[u8]) {
    play_input::play_levels(&game_def(game), &File::from_bytes(name, bytes));
}

/// The samples' tileset is put beside the map, so that the map's own art is drawn too.
fn read_map(name: &str, bytes: &[u8]) {
    static TILESET: LazyLock<Vec<u8>> =
        LazyLock::new(|| Image::from_fn(uvec2(64, 32), |_, _| Colour::WHITE).to_png());
    let source = Source::memory([(name, bytes.to_vec()), ("tiles.png", TILESET.clone())]);
    if let Ok(file) = source.read(name) {
        play_input::play_levels(&game_def("platformer"), &file);
    }
}

fn read_zip(bytes: &[u8]) {
    let games = game_defs();
    let files = FileSet::from_uploads(vec![("a.zip".into(), bytes.to_vec())]);
    if let Ok(main) = files.and_then(|files| main_file(&files, &games, None))
        && let Some(index) = game_for(&main.file, &games, None)
    {
        play_input::play_levels(&games[index], &main.file);
    }
}

fn read_replay(cbor: &[u8]) {
    play_input::play_replay(
        Games::from(game_defs()).with_loader(coinop_lua::LuaLoader),
        &File::from_bytes("a.replay", replay_file::from_cbor(cbor)),
    );
}

/// The first byte picks a sample replay, and the others are edits to its setup.
fn read_mutated_setup(bytes: &[u8]) {
    let Some((&sample, edits)) = bytes.split_first() else { return };
    read_replay(&setup_mutation::mutate(&REPLAYS[usize::from(sample) % REPLAYS.len()], edits));
}

/// Sample replays as CBOR. They use small levels, because the built-in ones make replays that are
/// too long to mutate well.
static REPLAYS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let levels = [
        ("sokoban", "games/sokoban/assets/starter.xsb"),
        ("maze", "games/maze/assets/starter.txt"),
        ("platformer", "games/platformer/assets/starter.tmx"),
        ("hop", "games/hop/assets/tuning.toml"),
        ("shooter", "games/shooter/assets/starter.cfg"),
        ("sokoban", "games/sokoban/assets/mirrors.lvl"),
        ("platformer", "tools/fuzz/samples/small.ldtk"),
    ];
    let sample = |(game, path)| {
        let file = File::open(repository_path(path)).expect("the sample is readable");
        replay_file::to_cbor(&play_input::record_sample_replay(&game_def(game), &file))
    };
    levels.map(sample).into()
});

fn short_stage() -> File {
    File::from_bytes("a.cfg", "[a]\ntime = 9\npath = (0,0) (99,99)")
}

fn repository_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn game_def(game: &str) -> GameDef {
    game_defs().into_iter().find(|def| def.name == game).expect("the arcade has the game")
}

/// Reads the files of a repository folder that have one of these extensions, in order of name.
fn read_files(folder: &str, extensions: &[&str]) -> Vec<Vec<u8>> {
    let entries = repository_path(folder).read_dir().into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.sort();
    paths.retain(|path| extensions.iter().any(|&wanted| path.extension() == Some(wanted.as_ref())));
    paths.iter().map(|path| std::fs::read(path).expect("the sample is readable")).collect()
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use super::*;

    #[test]
    fn samples_and_past_crash_inputs_do_not_panic() {
        for Reader { name, read, samples } in READERS {
            let samples = samples();
            assert!(!samples.is_empty(), "{name} has no samples");
            let past_crashes = read_files(&format!("tools/fuzz/findings/{name}"), &["bin"]);
            for (number, bytes) in past_crashes.iter().chain(samples.iter().take(5)).enumerate() {
                assert!(catch_unwind(|| read(bytes)).is_ok(), "input {number} of {name}");
            }
        }
    }
}
