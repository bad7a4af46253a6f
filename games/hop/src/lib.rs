//! Dango Hop: hold a button to charge a jump, and release it to hop to the next platform.
//!
//! `Hop` is the game, `Tuning` holds its settings, and `HopBot` is the bot. [`cabinet`] hands
//! them all to the engine. The rest is public only for tests, and may change.

mod bot;
mod rules;
mod view;

use coinop::{Binding, Button, Cabinet, Mode, Theme, TuningFile, embed_assets};

pub use bot::HopBot;
pub use rules::race::FINISH_PLATFORM;
pub use rules::{
    ChargeCurve, Course, Event, Flight, Hop, JUMP, Landing, Platform, PlatformKind, PlayerState,
    Score, Tuning, WILD_MODE,
};

/// Describes the game to the engine: its rules, view, tuning, assets, controls and bot.
pub fn cabinet() -> Cabinet {
    use Button::*;
    const MODES: [Mode; 2] =
        [Mode::new("classic", view::strings::CLASSIC), Mode::new(WILD_MODE, view::strings::WILD)];
    Cabinet::builder::<Hop, view::HopView, TuningFile<Hop>>(view::strings::TITLE)
        .assets(embed_assets!())
        .starter("tuning.toml") // The sample file that `coinop starter` writes out.
        .theme(Theme::new(view::PLUM, view::PINK).with_logo("logo.png"))
        .bind(&[
            Binding::new(JUMP, &[Space, MouseLeft, PadSouth, PadEast, PadRightTrigger]),
            Binding::new(view::TOGGLE_POWER_BAR, &[Tab, PadNorth]),
        ])
        .compact_hud()
        .modes(&MODES)
        .online_players(4) // Each racer needs a camera, so a race is not for one screen.
        .seeded_courses() // The level is generated from the seed, so a ghost can replay it.
        .bot::<HopBot>()
        .build()
}
