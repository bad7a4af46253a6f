//! Reads shared links. The fuzzer mutates the bytes inside a link, because no mutation of its text
//! would get past the checksum and the compression. The first byte picks the game.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use coinop::internal::Link;
use coinop::{Assets, Scene, Screen};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use xxhash_rust::xxh3::xxh3_64;

use crate::{game_def, play_input};

const GAMES: [&str; 4] = ["sokoban", "maze", "platformer", "shooter"];
const CHECKSUM_CHARS: usize = 6;

pub(crate) fn samples() -> Vec<Vec<u8>> {
    let links = include_str!("../../../arcade/tests/fixtures/links-1.txt");
    let contents = |link: &str| {
        let game = GAMES.iter().position(|game| link.contains(&format!("coinop:{game}/")))?;
        let data = link.rsplit('/').next()?;
        let deflated = URL_SAFE_NO_PAD.decode(&data[..data.len() - CHECKSUM_CHARS]).ok()?;
        Some([vec![game as u8], decompress_to_vec(&deflated).ok()?].concat())
    };
    links.split_whitespace().filter_map(contents).collect()
}

/// Plays the level, starts to check its win, and does what the editor does with a copy.
pub(crate) fn read(bytes: &[u8]) {
    let Some((&index, contents)) = bytes.split_first() else { return };
    let game = game_def(GAMES[usize::from(index) % GAMES.len()]);
    let mut data = URL_SAFE_NO_PAD.encode(compress_to_vec(contents, 1));
    data += &format!("{:016x}", xxh3_64(data.as_bytes()))[..CHECKSUM_CHARS];
    let file = Link::to_file(&format!("coinop:{}/1/{}/{data}", game.name, data.len()));
    play_input::play_levels(&game, &file);
    let (Ok(link), Ok(levels)) = (game.read_link(&file), game.open(Some(&file))) else { return };
    if let Some(Ok(mut check)) = link.proof.map(|proof| proof.check(&game, &*levels)) {
        check.resume(std::time::Duration::from_millis(20));
    }
    let (Some(editor), Ok(level)) = (game.editor, game.read_draft(Some(&file), 1)) else { return };
    if let Some(mut checker) = (editor.check)(&level) {
        checker();
    }
    play_input::with_assets(&game, |assets: &mut Assets| {
        drop((editor.palette)(&level, assets));
        if let Ok(Some(mut preview)) = (editor.preview)(&level, assets) {
            preview(&mut Scene::new(Screen::default()), 5.0);
        }
    });
}
