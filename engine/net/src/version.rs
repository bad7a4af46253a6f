//! Compares the engine and the rules of a host and a guest.

use coinop_assets::printable;
use coinop_runtime::Games;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Version {
    pub(crate) engine: String,
    /// The name and rules version of each online game, and of the loader of scripted games.
    rules: Vec<(String, u32)>,
}

impl Version {
    pub(crate) fn of(games: &Games) -> Self {
        let online = games.iter().filter(|game| game.plays_online());
        let rules = online.map(|game| (game.id, game.rules_version));
        let rules = rules.chain(games.loader().map(|loader| loader.version()));
        Self {
            engine: env!("CARGO_PKG_VERSION").into(),
            rules: rules.map(|(id, version)| (id.into(), version)).collect(),
        }
    }

    /// Says why a guest cannot play `game` with this host.
    pub(crate) fn mismatch(&self, guest: &Self, game: &str) -> Option<String> {
        let [host, guest] = [self, guest].map(|version| version.describe(game));
        (host != guest).then(|| format!("The host has {host}, but the guest has {guest}"))
    }

    fn describe(&self, game: &str) -> String {
        let engine = printable(&self.engine);
        match self.rules.iter().find(|(name, _)| name == game) {
            Some((_, rules)) => format!("engine {engine:.24} with {game} rules {rules}"),
            None => format!("engine {engine:.24} with no {game}"),
        }
    }
}
