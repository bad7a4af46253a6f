//! The effects. Those with a pitch are in D major, like the meadow's tune.

use anyhow::Result;
use kit::Folder;
use kit::synth::instruments::{bass, bell, kick, marimba, snare, wood_block};
use kit::synth::{Filter, Tempo, Voice, Wave};

use super::music::chip;

pub(super) fn build(folder: &Folder) -> Result<()> {
    let (once, quick) = (Tempo::step(0.08), Tempo::step(0.045));
    let hiss =
        |hertz, seconds| Voice::new(Wave::Noise).filtered(Filter::band(hertz)).fading(seconds);
    let blip = |seconds, slide| chip(0.25).fading(seconds).sliding(slide);
    let round = |seconds, slide| Voice::new(Wave::Triangle).fading(seconds).sliding(slide);
    let effects = [
        ("jump.wav", round(0.2, 110.0).with(blip(0.12, 110.0).gain(-9.0)).play(once, "a3")?, -14.0),
        ("land.wav", hiss(500.0, 0.06).with(kick().fading(0.06)).play(once, "x")?, -21.0),
        ("skid.wav", hiss(2600.0, 0.12).play(quick, "x x? x?")?, -21.0),
        ("coin.wav", bell().fading(0.22).play(quick, "a5? f#6? a6")?, -14.0),
        ("thud.wav", round(0.1, -60.0).play(once, "d3")? + wood_block().play(once, "d4?")?, -12.0),
        ("break.wav", hiss(900.0, 0.2).play(quick, "x x? . x?")? + kick().play(once, "x")?, -9.0),
        (
            "stomp.wav",
            round(0.12, 0.0).scooped(14.0, 0.05).play(quick, "d4 a4")?
                + hiss(1200.0, 0.05).play(once, "x")?,
            -9.0,
        ),
        (
            "kick.wav",
            wood_block().play(quick, "a4 d5?")? + snare().fading(0.07).play(once, "x?")?,
            -10.0,
        ),
        ("throw.wav", hiss(1800.0, 0.09).with(round(0.09, -120.0)).play(once, "a5")?, -16.0),
        ("spring.wav", round(0.3, 55.0).vibrato(4.0, 22.0).play(once, "d3 -")?, -10.0),
        ("hurt.wav", blip(0.12, -50.0).play(Tempo::step(0.07), "a4 f4 d4")?, -10.0),
        ("sprout.wav", marimba().fading(0.16).play(quick, "d4 e4 f#4 a4 b4 d5")?, -12.0),
        (
            "slam.wav",
            hiss(180.0, 0.35).with(kick().fading(0.35).transposed(-3.0)).play(once, "x")?,
            -6.0,
        ),
        (
            "croak.wav",
            Voice::new(Wave::Saw)
                .filtered(Filter::low(800.0).resonant(4.0))
                .fading(0.07)
                .play(Tempo::step(0.035), "d2 d2 e2 f2 a2")?,
            -10.0,
        ),
        (
            "power.ogg",
            chip(0.5).fading(0.2).play(quick, "d5 a4 f#5 d5 a5 f#5 d6 a5 f#6 -")?.echo(0.09, -9.0),
            -11.0,
        ),
        ("lantern.ogg", bell().fading(0.6).play(Tempo::step(0.09), "d5 a5 b5 d6+f#6")?, -10.0),
        ("hurry.ogg", chip(0.25).play(Tempo::step(0.08), "a5 . a5 . bb5 . bb5 . b5 -")?, -13.0),
    ];
    for (name, tape, peak) in effects {
        folder.effect(name, tape, peak)?;
    }

    let tempo = Tempo::step(0.12);
    let lament = chip(0.5).play(tempo, "a5 g#5 . f5 - e5 . c#5 - d5 - -")?
        + bass().play(tempo, "d3 . . bb2 - . . a2 - d2 - -")?;
    folder.effect("died.ogg", lament.reverb(0.8, -12.0), -9.0)?;
    let tune = "a4 d5 e5 f#5 - d5 | g5 - b5 a5 - e5 | f#5 a5 c#6 d6! - -";
    let fanfare = chip(0.25).play(tempo, tune)?
        + marimba().play(tempo, tune)?.panned(0.3)
        + bass().play(tempo, "d3 - - f#2 - - | g2 - - a2 - - | a2 - - d2 - -")?
        + snare().gain(-9.0).play(tempo, "x . x? x . x? | x . x? x . x? | x x x x! . .")?;
    folder.effect("cleared.ogg", fanfare.reverb(1.0, -11.0), -7.0)
}
