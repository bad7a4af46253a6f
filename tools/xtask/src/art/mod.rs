//! `cargo xtask assets`: builds the art and sound from their sources, with one module per game.

mod bitmap;
mod examples;
mod hop;
mod lua_examples;
mod maze;
mod platformer;
mod shooter;
mod small_sets;
mod sokoban;

use anyhow::{Context, Result};
use kit::Folder;

use crate::process::root;

type BuildAssets = fn(&Folder) -> Result<()>;

/// Each set's name, the folder that holds `NAME/assets`, and the function that builds the set.
pub(crate) const ASSET_SETS: [(&str, &str, BuildAssets); 13] = [
    ("arcade", ".", small_sets::build_arcade),
    ("examples", "engine/coinop", examples::build),
    ("app", "engine", small_sets::build_app),
    ("sokoban", "games", sokoban::build),
    ("maze", "games", maze::build),
    ("platformer", "games", platformer::build),
    ("hop", "games", hop::build),
    ("shooter", "games", shooter::build),
    ("template", "engine/cli", small_sets::build_template),
    ("template", "engine/lua", small_sets::build_template),
    ("puck", "engine/lua/examples", lua_examples::build_puck),
    ("seeds", "engine/lua/examples", lua_examples::build_seeds),
    ("tower", "engine/lua/examples", lua_examples::build_tower),
];

/// Builds the set called `only`, or all of them.
pub(crate) fn build(only: Option<&str>) -> Result<()> {
    for (name, parent, build_set) in ASSET_SETS {
        if only.is_none_or(|only| only == name) {
            let path = format!("{parent}/{name}/assets");
            println!("{path}");
            build_set(&Folder(root().join(&path))).with_context(|| format!("building {path}"))?;
        }
    }
    Ok(())
}
