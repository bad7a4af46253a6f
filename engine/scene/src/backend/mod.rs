//! The parts of a scene that only the renderer, the mixer and the app need.
//!
//! This module is not part of the public API, so it may change in any release.

mod lights;
mod painter;
mod sprites;
mod viewport;

use std::ops::Range;

use coinop_assets::{Handle, Image, Pose, Shader, Typesetter};
use coinop_core::{Game, Sim};
use glam::Vec4;

pub use crate::canvas::{LabelLayout, typeset};
pub use crate::translations::Translations;
pub use crate::ui::{Navigation, Target, UiEvent, UiHost, UiSound, WheelSteps};
use crate::{
    Billboard, Bus, Canvas, Control, Ducking, Frame, Item, Listener, Prompts, Scene, Shading,
    Sounds, Sprite, Surroundings, Voice, World,
};
pub use lights::*;
pub use painter::{Backend, Graphics, Painter, Quality};
pub use sprites::*;
pub use viewport::*;

/// Builds the [`Frame`] for a view of `sim`. `previous` is the game's state one tick earlier.
pub fn frame<'a, G: Game>(
    sim: &'a Sim<G>,
    previous: &'a G,
    events: &'a [G::Event],
    surroundings: &'a Surroundings,
) -> Frame<'a, G> {
    let ticks = sim.ticks();
    Frame { setup: sim.setup(), state: sim.state(), previous, ticks, events, surroundings }
}

/// Builds prompts that show these button names.
pub fn prompts(
    typesetter: Typesetter,
    names: Vec<(Control, String)>,
    translations: Translations,
) -> Prompts {
    Prompts { typesetter, names: names.into(), translations, is_hidden: false, is_enlarged: false }
}

/// Returns a copy of `prompts` that draws nothing, for a replay or an attract-mode demo.
pub fn hidden_prompts(prompts: &Prompts) -> Prompts {
    Prompts { is_hidden: true, ..prompts.clone() }
}

/// Translates every label drawn so far into the player's language, in offscreen scenes too.
pub fn translate(scene: &mut Scene, translations: &Translations) {
    if !translations.is_empty() {
        scene.canvas.translate(translations);
        scene.hud.translate(translations);
        for (_, inner) in &mut scene.offscreen[..scene.offscreen_count] {
            translate(inner, translations);
        }
    }
}

/// The effects added with [`Scene::screen_effect`], in order.
pub fn screen_effects(scene: &Scene) -> &[Shading] {
    &scene.screen_effects
}

/// The scenes added with [`Scene::draw_to`], each with the image that it replaces.
pub fn offscreen_scenes(scene: &Scene) -> &[(Handle<Image>, Scene)] {
    &scene.offscreen[..scene.offscreen_count]
}

/// Splits a canvas, back to front, into slices of sprites, each with the non-sprite item after it.
pub fn sprite_runs(canvas: &Canvas) -> impl Iterator<Item = (&[Sprite], Option<Item<'_>>)> {
    canvas.layers.sprite_runs()
}

/// Like [`sprite_runs`], for the layers up to `layer` and for those above it.
pub fn sprite_runs_split(
    canvas: &Canvas,
    layer: i8,
) -> [impl Iterator<Item = (&[Sprite], Option<Item<'_>>)>; 2] {
    canvas.layers.sprite_runs_split(layer)
}

/// Splits a world where its custom shader changes, into [`World::instances`] ranges and billboards.
pub fn shading_runs(
    world: &World,
) -> impl Iterator<Item = (Option<&Shading>, Range<usize>, &[Billboard])> {
    let changes = &world.shading_changes;
    let starts = changes.iter().map(|(shading, start)| (shading.as_ref(), *start));
    let ends = changes.iter().map(|(_, start)| *start).chain([world.item_counts()]);
    [(None, (0, 0))].into_iter().chain(starts).zip(ends).map(|((shading, start), end)| {
        (shading, start.0..end.0, &world.billboards()[start.1..end.1])
    })
}

/// The pose of each animated instance, with its index in [`World::instances`].
pub fn poses(world: &World) -> &[(usize, Pose)] {
    &world.poses
}

/// A shading's shader, and the name and value of each parameter that has been set.
pub fn shader_and_values(shading: &Shading) -> (Handle<Shader>, &[(&'static str, Vec4)]) {
    (shading.shader, &shading.values[..shading.value_count])
}

/// The listener that was set with [`Sounds::listen_from`].
pub fn listener(sounds: &Sounds) -> Option<Listener> {
    sounds.listener
}

/// The amplitude that distance leaves of a voice, and the pan that its direction adds.
pub fn gain_and_pan(voice: &Voice, listener: &Listener) -> (f32, f32) {
    voice.position.map_or((1.0, 0.0), |position| listener.gain_and_pan(position, voice.reach))
}

/// The volumes that were set with [`Sounds::bus_volume`], one for each bus.
pub fn bus_volumes(sounds: &Sounds) -> &[(Bus, f32)] {
    &sounds.bus_volumes
}

/// The duckings that were asked for, each with the bus that triggers it, if it waits for one.
pub fn duckings(sounds: &Sounds) -> &[(Option<Bus>, Ducking)] {
    &sounds.duckings
}

/// Multiplies the music's volume by `music`, and that of effects and loops by `effects`.
pub fn scale_volumes(sounds: &mut Sounds, music: f32, effects: f32) {
    if let Some(track) = &mut sounds.music {
        track.voice.volume *= music;
    }
    for voice in sounds.effects.iter_mut().chain(&mut sounds.loops) {
        voice.volume *= effects;
    }
}

/// Stops the loops and turns the music down, for the pause menu.
pub fn duck_for_pause(sounds: &mut Sounds) {
    sounds.loops.clear();
    scale_volumes(sounds, 0.35, 1.0);
}

/// Drops the effects and loops, and makes the music quiet and slow, for rewinding.
pub fn slow_for_rewind(sounds: &mut Sounds) {
    sounds.effects.clear();
    duck_for_pause(sounds);
    if let Some(track) = &mut sounds.music {
        track.voice.pitch *= 0.6;
    }
}
