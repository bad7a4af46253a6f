//! What a host offers to its guests: a game, and the setup of each match.

use coinop_assets::{Error, Result};
use coinop_runtime::{GameDef, Run};

const MAX_SETUP_BYTES: usize = 1 << 20;

/// The game that a lobby is for.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    /// A scripted game's rules are sent, so this is then the name of its loader.
    pub(super) game: &'static str,
    pub(super) max_players: usize,
}

impl Offer {
    /// Fails if `run`, which is like those that will be played, is too large to send.
    pub fn new(game: &GameDef, run: &dyn Run) -> Result<Self> {
        encode_setup(run)?;
        Ok(Self {
            game: game.id.split('/').next().unwrap_or_default(),
            max_players: game.max_online_players().into(),
        })
    }
}

/// A run's levels, mode and seed, as a replay of no ticks.
pub(super) fn encode_setup(run: &dyn Run) -> Result<Vec<u8>> {
    let setup = run.replay().to_bytes().map_err(Error::new)?;
    if setup.len() > MAX_SETUP_BYTES {
        return Err(Error::new(
            "these levels are too large to send: the limit is 1 MiB, compressed",
        ));
    }
    Ok(setup)
}
