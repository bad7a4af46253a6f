//! Builds the assets of the example games in Lua.

use anyhow::Result;
use kit::synth::Tempo;
use kit::synth::instruments::{bass, bell, kick, marimba, snare};
use kit::{Folder, pixel_sheet};

pub(super) fn build_puck(folder: &Folder) -> Result<()> {
    let quick = Tempo::step(0.07);
    folder.effect("knock.wav", marimba().decaying(0.06).play(quick, "d5")?, -9.0)?;
    folder.effect("goal.wav", bell().decaying(0.25).play(quick, "c5 e5 g5 c6 -")?, -9.0)
}

pub(super) fn build_seeds(folder: &Folder) -> Result<()> {
    let chick = pixel_sheet("chick.txt", include_str!("examples/chick.txt"))?;
    folder.image("chick.png", &chick)?;
    let quick = Tempo::step(0.06);
    folder.effect("peck.wav", marimba().decaying(0.08).play(quick, "g5 d6")?, -12.0)?;
    folder.effect(
        "caught.wav",
        bass().play(quick, "e3 c3 a2 -")? + snare().gain(-9.0).play(quick, "x")?,
        -7.0,
    )
}

pub(super) fn build_tower(folder: &Folder) -> Result<()> {
    let quick = Tempo::step(0.07);
    folder.effect(
        "land.wav",
        kick().play(quick, "x")? + marimba().decaying(0.1).play(quick, "c4")?,
        -7.0,
    )?;
    folder.effect("perfect.wav", bell().decaying(0.3).play(quick, "c5 g5 -")?, -9.0)
}
