//! Squall Line: a vertical shooter whose stages are text files and whose bullets are BulletML.
//!
//! [`Shooter`] is the game, [`Stages`] reads stage files, and [`Autopilot`] is the bot. [`cabinet`]
//! hands them all to the engine. The rest is public only for tests, and may change.

mod bot;
mod bulletml;
mod content;
mod editor;
mod levels;
mod reader;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use coinop::{Binding, Cabinet, Theme, embed_assets};

pub use bot::Autopilot;
pub use content::Campaign;
pub use levels::Stages;
pub use rules::{Event, Shooter};
use view::{palette, strings};

/// `shared` gives each of two players their own keys when they share a keyboard.
const BINDINGS: [Binding; 3] = {
    use coinop::Button::*;
    [
        Binding::new(rules::FIRE, &[Z, Space, MouseLeft, PadSouth, PadRightTrigger])
            .shared(&[F, Z, Space], &[Period, MouseLeft]),
        Binding::new(rules::BOMB, &[X, E, MouseRight, PadEast, PadRightBumper])
            .shared(&[G, X, E], &[Comma, Slash, MouseRight]),
        Binding::new(rules::FOCUS, &[C, Q, PadLeftBumper, PadWest])
            .shared(&[H, C, Q], &[M, MouseMiddle]),
    ]
};

/// Describes the game to the engine. The starter file is the template for a user's own stage.
pub fn cabinet() -> Cabinet {
    Cabinet::builder::<Shooter, view::ShooterView, Stages>(strings::TITLE)
        .assets(embed_assets!())
        .starter("starter.cfg")
        .theme(Theme::new(palette::NAVY, palette::GOLD).with_logo("logo.png"))
        .players(rules::MAX_PLAYERS)
        .modes(&levels::MODES)
        .compact_hud()
        .bind(&BINDINGS)
        .bot::<Autopilot>()
        .editor::<editor::ShooterEditor>()
        .build()
}
