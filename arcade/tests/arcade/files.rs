//! Finds and makes the files that several tests use.

use std::path::{Path, PathBuf};

use coinop::prelude::*;

/// A Sokoban level that one push to the right solves.
pub(crate) const ONE_PUSH: &str = "#####\n#@$.#\n#####\n";

pub(crate) fn repo_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub(crate) fn fixture(path: &str) -> PathBuf {
    repo_path("arcade/tests/fixtures").join(path)
}

/// A path in the folder of other people's files that the readers are tested against.
pub(crate) fn corpus(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("COINOP_CORPUS").expect("COINOP_CORPUS is set")).join(path)
}

pub(crate) fn read_text(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

pub(crate) fn decode<T: Asset>(path: impl AsRef<Path>) -> T {
    T::decode(&File::open(path.as_ref()).unwrap()).unwrap()
}

/// The replay that the launcher plays as a game's attract-mode demo.
pub(crate) fn demo_replay(game: &str) -> Replay {
    let file = coinop_arcade::ArcadeLauncher::default().assets().read(&format!("{game}.replay"));
    Replay::from_bytes(file.unwrap().bytes()).unwrap()
}

pub(crate) fn solid_image(width: u32, height: u32, colour: Colour) -> Image {
    Image::from_fn(uvec2(width, height), |_, _| colour)
}

/// An `.hdr` panorama of even green light, twice as bright as white.
pub(crate) fn green_panorama() -> Vec<u8> {
    [&b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n"[..], &[0, 128, 0, 130].repeat(2)]
        .concat()
}
