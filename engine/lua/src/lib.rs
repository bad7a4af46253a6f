//! Games written in Lua: one more implementation of [`Game`](coinop::Game) and [`View`](coinop::View).
//!
//! A game's state is one table of plain data. After each tick it is copied out of the interpreter,
//! and that copy is the snapshot that the engine clones, hashes and stores. Everything else that the
//! script made is constant, and is checked to be so after each call.
//!
//! Read `game.rs` and `view.rs` first. They call the script through `program.rs`, and the script
//! calls the engine through `api`.

#[macro_use]
mod macros;

mod api;
mod binding;
mod blame;
mod bot;
#[cfg(not(target_arch = "wasm32"))]
mod commands;
mod constants;
mod content;
mod data;
mod definitions;
mod files;
mod frame;
mod game;
mod host;
mod input;
mod loader;
mod manifest;
mod object;
mod program;
mod stdlib;
mod template;
mod view;
mod vm;

use std::process::ExitCode;

use coinop::internal::Games;

pub use definitions::editor_definitions;
pub use loader::LuaLoader;

/// Like [`coinop::arcade`], in a program that also opens Lua games. If `pack` has appended a game
/// to the program, it plays only that one.
#[cfg(not(target_arch = "wasm32"))]
pub fn arcade(
    cabinets: Vec<coinop::Cabinet>,
    launcher: impl coinop::Launcher + 'static,
) -> ExitCode {
    match commands::appended_game() {
        Some(packed) => play_packed(packed),
        None => {
            let games = Games::from(cabinets).with_loader(LuaLoader);
            coinop::internal::run(std::env::args_os(), games, Some(Box::new(launcher)))
        }
    }
}

/// Runs a program whose only game is this packed one.
pub fn play_packed(packed: Vec<u8>) -> ExitCode {
    match loader::load_bundled(packed) {
        Ok(game) => coinop::internal::run(
            std::env::args_os(),
            Games::from([game]).with_loader(LuaLoader),
            None,
        ),
        Err(error) => coinop::internal::fail(&error),
    }
}
