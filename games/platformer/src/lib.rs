//! Foxglove Run: a side-scrolling platformer.
//!
//! [`Platformer`] is the game, [`LevelSet`] reads LDtk and Tiled maps, and [`PlatformerBot`] is the
//! bot. [`cabinet`] hands them to the engine. The rest is public only for tests, and may change.

mod art_layers;
mod bot;
mod editor;
mod level_set;
mod reader;
mod rules;
mod view;

use coinop::Button::*;
use coinop::{Binding, Cabinet, embed_assets};

pub use bot::PlatformerBot;
pub use level_set::LevelSet;
pub use rules::{
    Actor, Content, Event, Hero, JUMP, Kind, Level, Platformer, Power, RUN, Theme, TileType,
};

const BINDINGS: [Binding; 2] = [
    Binding::new(JUMP, &[Space, Z, K, W, Up, PadSouth]),
    Binding::new(RUN, &[X, J, PadWest, PadEast]),
];

/// Describes the game to the engine: its rules, view, levels, assets, controls and bot.
pub fn cabinet() -> Cabinet {
    Cabinet::builder::<Platformer, view::PlatformerView, LevelSet>(view::TITLE)
        .assets(embed_assets!())
        .starter("starter.tmx") // The sample level that `coinop starter` writes out.
        .theme(coinop::Theme::new(view::PLUM, view::GOLD).with_logo("logo.png"))
        .compact_hud()
        .bind(&BINDINGS)
        .bot::<PlatformerBot>()
        .editor::<editor::PlatformerEditor>()
        .build()
}
