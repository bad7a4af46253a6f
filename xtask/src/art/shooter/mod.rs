//! Squall Line: two seaplanes against a brass air fleet.

mod drawing;
mod lands;
mod music;
mod sheets;
mod sounds;

use anyhow::Result;
use kit::{Folder, svg};

pub(super) fn build(folder: &Folder) -> Result<()> {
    folder.flat_image("logo.png", &svg(include_str!("logo.svg"))?)?;
    sheets::build(folder)?;
    lands::build(folder)?;
    music::build(folder)?;
    sounds::build(folder)
}
