//! Foxglove Run: a fox crosses meadow, cavern and canopy to a bullfrog's keep.

mod backdrops;
mod creatures;
mod fox;
mod ground;
mod ldtk;
mod levels;
mod logo;
mod music;
mod paint;
mod props;
mod sounds;
mod things;

use anyhow::Result;
use kit::Folder;

pub(super) fn build(folder: &Folder) -> Result<()> {
    folder.write("levels.ldtk", &ldtk::project()?)?;
    folder.image("logo.png", &logo::logo()?.image())?;
    folder.image("fox.png", &fox::sheet()?.image())?;
    folder.image("creatures.png", &creatures::sheet().image())?;
    folder.image("baron.png", &creatures::baron_sheet().image())?;
    folder.image("things.png", &things::sheet()?.image())?;
    for land in &ground::LANDS {
        folder.image(&format!("{}/tiles.png", land.name), &ground::sheet(land)?.image())?;
        folder.image(&format!("{}/props.png", land.name), &props::sheet(land).image())?;
        for (depth, layer) in backdrops::layers(land).iter().enumerate() {
            folder.image(&format!("{}/far{depth}.png", land.name), &layer.image())?;
        }
    }
    sounds::build(folder)?;
    music::build(folder)
}
