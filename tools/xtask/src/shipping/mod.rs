//! Builds the `coinop` program for other platforms, and tests each build against the native build.

mod checks;
mod web;
mod windows_test;

use anyhow::Result;
use coinop_ship::Product;

use crate::process::root;

pub(crate) fn arcade() -> Product {
    let mut product = Product::new(root(), "coinop-arcade", "Coinop");
    product.program = "coinop".into();
    product.icon = "arcade/assets/icon.png".into();
    let mut player = Product::new(root(), "coinop-player", "Coinop player");
    player.icon.clone_from(&product.icon);
    player.script = Some("engine/lua/player/main.lua".into());
    product.lua_player = Some(player.into());
    product
}

pub(crate) fn build_web(test: bool, filter: &str) -> Result<()> {
    let built = arcade().for_web()?;
    if test { web::run(&built.folder, filter) } else { Ok(()) }
}

pub(crate) fn build_windows(test: bool) -> Result<()> {
    let built = arcade().for_windows()?;
    if test { windows_test::run(&built.folder.join("coinop.exe")) } else { Ok(()) }
}
