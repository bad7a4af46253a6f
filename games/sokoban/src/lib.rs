//! Puffin Pier: Sokoban in 3D.
//!
//! [`cabinet`] gives the game to the engine. The other items are public only for tests, and may
//! change: [`Sokoban`] is the state, [`Collection`] reads level files, and [`SolverBot`] plays.

mod actions;
mod bot;
mod collection;
mod editor;
mod hint;
mod level;
mod levels;
mod lurd;
mod reader;
mod rewrite;
mod rules;
mod run_length;
mod saved_solutions;
#[cfg(not(target_arch = "wasm32"))]
mod solve_command;
mod thumbnail;
mod view;
mod writer;

use coinop::{Cabinet, ScoreOrder, Theme, embed_assets};

pub use actions::{JUMP, REDO, REDO_PUSH, RESTART, UNDO, UNDO_PUSH};
pub use bot::{SolverBot, key_presses};
pub use coinop_sokoban_board::{Board, Move, MoveInput, Position, Rules};
pub use collection::Collection;
pub use hint::{Hint, HintFinder};
pub use level::{Level, Notes};
pub use lurd::read_moves;
pub use rules::{Event, Sokoban};

/// Bundles the game's rules, view, levels and assets, so that the engine can run it.
pub fn cabinet() -> Cabinet {
    let builder = Cabinet::builder::<Sokoban, view::SokobanView, Collection>(view::GAME_TITLE)
        .assets(embed_assets!())
        .starter("starter.xsb")
        .theme(Theme::new(view::NAVY, view::GOLD).with_logo("logo.png"))
        .compact_hud()
        .bind(&actions::BINDINGS)
        .menu_entries(&view::MENU)
        .score_order(ScoreOrder::LowerIsBetter)
        .bot::<SolverBot>()
        .editor::<editor::SokobanEditor>()
        .moves(|text| read_moves(text).map(bot::scripted_presses));
    #[cfg(not(target_arch = "wasm32"))]
    let builder = builder.subcommand(solve_command::subcommand());
    builder.build()
}
