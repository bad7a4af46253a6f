//! The game from the outside: its files, its bot and its picture.

mod bot;
mod reader;
mod view;

use coinop::{File, Levels, Result, Source};
use coinop_maze::Mazes;

fn read(text: impl Into<Vec<u8>>) -> Result<Mazes> {
    Mazes::read(&File::from_bytes("a.txt", text), &Source::default())
}
