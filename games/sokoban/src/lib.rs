//! Puffin Pier: Sokoban in 3D.
//!
//! [`Sokoban`] is the game, [`Collection`] reads level files, and [`Solver`] plays.
//! [`cabinet`] hands them all to the shell.

mod bot;
mod levels;
mod reader;
mod rules;
mod search;
mod view;

use coinop::{Binding, Button, Cabinet, ScoreOrder, Theme, embed_assets};

pub use bot::{Solver, presses};
pub use reader::{Collection, read_moves};
pub use rules::{Board, Event, Flaw, Level, Move, Position, RESTART, Sokoban, UNDO};

const BINDINGS: [Binding; 2] = {
    use Button::*;
    [
        Binding::new(UNDO, &[Z, U, Backspace, PadEast, PadLeftBumper]),
        Binding::new(RESTART, &[R, PadNorth]),
    ]
};

/// The game, ready for the arcade.
pub fn cabinet() -> Cabinet {
    Cabinet::builder::<Sokoban, view::Pier, Collection>(view::TITLE)
        .assets(embed_assets!())
        .theme(Theme::new(view::NAVY, view::GOLD).with_logo("logo.png"))
        .bind(&BINDINGS)
        .score_order(ScoreOrder::LowerIsBetter)
        .bot::<Solver>()
        .moves(|text| Ok(presses(&read_moves(text)?)))
        .build()
}
