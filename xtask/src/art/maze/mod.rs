//! Hedgelight: a firefly gathers sparks in a hedge maze at night.

mod atlas;
mod creatures;
mod garden;
mod music;
mod sounds;
mod textures;

use anyhow::Result;
use kit::{Folder, svg};

pub(super) fn build(folder: &Folder) -> Result<()> {
    let icons = svg(include_str!("icons.svg"))?;
    folder.image("icons.png", &icons)?;
    folder.image("atlas.png", &atlas::image(&icons)?)?;
    folder.image("leaves.png", &textures::leaves()?)?;
    folder.image("paving.png", &textures::paving()?)?;
    folder.image("logo.png", &svg(include_str!("logo.svg"))?)?;
    folder.model("creatures.glb", &creatures::model())?;
    folder.model("garden.glb", &garden::model())?;
    music::build(folder)?;
    sounds::build(folder)
}

/// A number from 0 to 1 that looks random and depends only on its arguments.
fn scatter(x: u32, y: u32) -> f32 {
    let mixed =
        (x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b)).wrapping_add(0x27d4_eb2f);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
}
