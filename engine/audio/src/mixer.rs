//! Makes what is playing match what a frame asks for.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use coinop_assets::Assets;
use coinop_scene::{Music, Sounds, Voice};

use crate::Output;
use crate::levels::bounded;
use crate::voices::{Playing, QUICK_FADE, Voices};

/// One more effect than this stops the oldest.
const MAX_EFFECTS: usize = 48;
/// A frame's loops beyond these are not played.
const MAX_LOOPS: usize = 16;
const LOOP_FADE: Duration = Duration::from_millis(40);
const MAX_CROSSFADE_SECONDS: f32 = 60.0;
/// With this many frames submitted and no sample pulled, nobody is listening.
const UNHEARD_AFTER_FRAMES: u32 = 60;

/// Plays each frame's effects, loops and music into an [`Output`].
pub struct Mixer {
    voices: Voices,
    /// Oldest first.
    effects: VecDeque<Playing>,
    loops: Vec<Playing>,
    /// With the fade that it ends on if no other track follows.
    music: Option<(Playing, Duration)>,
    frames_since_fill: Arc<AtomicU32>,
}

impl Mixer {
    /// A silent mixer, and the end that its samples come out of.
    pub fn new() -> (Mixer, Output) {
        let (voices, renderer) = Voices::new();
        let frames_since_fill = Arc::<AtomicU32>::default();
        let output = Output { renderer, frames_since_fill: frames_since_fill.clone() };
        let (effects, loops, music) = Default::default();
        (Self { voices, effects, loops, music, frames_since_fill }, output)
    }

    /// Takes the sounds of one frame. Call it for every frame, silent ones too.
    pub fn submit(&mut self, sounds: &Sounds, assets: &Assets) {
        if self.frames_since_fill.load(Ordering::Relaxed) >= UNHEARD_AFTER_FRAMES {
            // Otherwise they would all sound at once when the output is next pulled.
            self.effects.drain(..).for_each(|effect| effect.stop(Duration::ZERO));
            return;
        }
        self.frames_since_fill.fetch_add(1, Ordering::Relaxed);
        self.match_music(sounds.music(), assets);
        self.match_loops(sounds.loops(), assets);
        self.start_effects(sounds.effects(), assets);
    }

    fn start_effects(&mut self, wanted: &[Voice], assets: &Assets) {
        self.effects.retain(|effect| !effect.has_ended());
        let started = wanted.iter().filter_map(|voice| self.voices.play(voice, assets));
        self.effects.extend(started.take(MAX_EFFECTS));
        let excess = self.effects.len().saturating_sub(MAX_EFFECTS);
        self.effects.drain(..excess).for_each(Playing::cut_off);
    }

    /// Several loops of one sound are told apart by the order in which they are asked for.
    fn match_loops(&mut self, wanted: &[Voice], assets: &Assets) {
        let mut unclaimed = std::mem::take(&mut self.loops);
        for voice in wanted.iter().take(MAX_LOOPS) {
            match unclaimed.iter().position(|playing| playing.plays(voice, assets)) {
                Some(found) => self.loops.push_mut(unclaimed.remove(found)).follow(voice),
                None => self.loops.extend(self.voices.repeat(voice, assets, LOOP_FADE)),
            }
        }
        unclaimed.into_iter().for_each(|playing| playing.stop(LOOP_FADE));
    }

    fn match_music(&mut self, wanted: Option<&Music>, assets: &Assets) {
        let is_wanted =
            |playing: &Playing| wanted.is_some_and(|it| playing.plays(&it.voice, assets));
        if let Some((outgoing, fade)) = self.music.take_if(|(playing, _)| !is_wanted(playing)) {
            outgoing.stop(wanted.map_or(fade, crossfade));
        }
        let Some(music) = wanted else { return };
        let fade = crossfade(music);
        let playing = self.music.take().map(|(playing, _)| playing);
        if let Some(mut playing) =
            playing.or_else(|| self.voices.repeat(&music.voice, assets, fade))
        {
            playing.follow(&music.voice);
            self.music = Some((playing, fade));
        }
    }
}

fn crossfade(music: &Music) -> Duration {
    let shortest = QUICK_FADE.as_secs_f32();
    Duration::from_secs_f32(bounded(music.crossfade, shortest, MAX_CROSSFADE_SECONDS, shortest))
}
