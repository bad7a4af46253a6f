//! Hedgelight: a dots-and-ghosts maze game in 3D and 2D, with the rules of the 1980 original.
//!
//! `MazeChase` is the game, `Mazes` reads maze files, and `MazeBot` is the bot. [`cabinet`] hands
//! them all to the engine. The rest is public only for tests, and may change.

mod bot;
mod editor;
mod levels;
mod reader;
mod rules;
mod view;

use coinop::{Binding, Button, Cabinet, Mode, Theme, embed_assets};

pub use bot::MazeBot;
pub use reader::Mazes;
pub use rules::{Campaign, Event, MazeChase};
use view::palette;

const MODES: [Mode; 2] =
    [Mode::new(rules::CLASSIC, "Classic"), Mode::new(rules::EASY_MODE, "Easy")];
const BINDINGS: [Binding; 2] = [
    Binding::new(view::TOGGLE_2D_VIEW, &[Button::V, Button::Tab, Button::PadNorth]),
    Binding::new(view::SHOW_TARGETS, &[Button::T, Button::PadWest]),
];

/// Bundles the game's rules, view, levels and assets, so that the engine can run it.
pub fn cabinet() -> Cabinet {
    Cabinet::builder::<MazeChase, view::MazeView, Mazes>("Hedgelight")
        .modes(&MODES)
        .compact_hud()
        .bind(&BINDINGS)
        .bot::<MazeBot>()
        .editor::<editor::MazeEditor>()
        .assets(embed_assets!())
        .starter("starter.txt")
        .theme(Theme::new(palette::NAVY, palette::YELLOW).with_logo("logo.png"))
        .build()
}
