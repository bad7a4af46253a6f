//! Starting, steering and stopping single voices on kira.
//!
//! Every number that a game supplies is bounded here, so the mix is always finite.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use coinop_assets::{Assets, Handle, Sound};
use coinop_scene::Voice;
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, Frame, Tween};

use crate::limiter::Limiter;
use crate::output::Handover;

/// Room for every effect and loop, and for those that are still fading out.
const CAPACITY: usize = 192;
const MAX_VOLUME: f32 = 16.0;
const MAX_PITCH: f32 = 16.0;
/// Float files may pass full scale, but not so far that the limiter takes seconds to recover.
const MAX_SAMPLE: f32 = 4.0;
/// A little over a frame at 30 Hz, so that a change in every frame is heard as one glide.
const GLIDE: Duration = Duration::from_millis(35);
/// The shortest fade that does not click.
pub(crate) const QUICK_FADE: Duration = Duration::from_millis(10);
/// kira fades in decibels. On this curve both sides of a crossfade are 3 dB down half way.
const FADE_CURVE: f64 = 4.3;

/// Starts voices, converting each sound for kira once.
pub(crate) struct Voices {
    manager: AudioManager<Handover>,
    converted: HashMap<Handle<Sound>, (u32, Arc<[Frame]>)>,
}

/// A voice that has been started.
pub(crate) struct Playing {
    voice: Voice,
    version: u32,
    handle: StaticSoundHandle,
}

impl Voices {
    pub(crate) fn new() -> (Self, kira::backend::Renderer) {
        let main_track_builder = MainTrackBuilder::new()
            .sound_capacity(CAPACITY)
            .with_built_effect(Box::new(Limiter::new()));
        let settings = AudioManagerSettings { main_track_builder, ..Default::default() };
        let Ok(mut manager) = AudioManager::<Handover>::new(settings);
        let renderer = manager.backend_mut().0.take().expect("kira starts its back end at once");
        (Self { manager, converted: HashMap::new() }, renderer)
    }

    /// Plays a sound once. Gives `None` if it is empty or there is no room.
    pub(crate) fn play(&mut self, voice: &Voice, assets: &Assets) -> Option<Playing> {
        self.start(voice, assets, StaticSoundSettings::new())
    }

    /// Like [`play`](Self::play), but fades in and repeats until stopped.
    pub(crate) fn repeat(
        &mut self,
        voice: &Voice,
        assets: &Assets,
        fade: Duration,
    ) -> Option<Playing> {
        let fade = tween(fade, Easing::OutPowf(FADE_CURVE));
        self.start(voice, assets, StaticSoundSettings::new().loop_region(..).fade_in_tween(fade))
    }

    fn start(
        &mut self,
        voice: &Voice,
        assets: &Assets,
        settings: StaticSoundSettings,
    ) -> Option<Playing> {
        let (sound, version) = (assets.get(voice.sound), assets.version(voice.sound));
        if sound.frames() == 0 {
            return None;
        }
        let convert = || (version, stereo_frames(sound));
        let converted = self.converted.entry(voice.sound).or_insert_with(convert);
        if converted.0 != version {
            *converted = convert();
        }
        let data = StaticSoundData {
            sample_rate: sound.rate(),
            frames: converted.1.clone(),
            settings: settings
                .volume(volume(voice))
                .playback_rate(pitch(voice))
                .panning(pan(voice)),
            slice: None,
        };
        Some(Playing { voice: *voice, version, handle: self.manager.play(data).ok()? })
    }
}

impl Playing {
    /// Whether this is the sound that `voice` names, and has not been replaced since it began.
    pub(crate) fn plays(&self, voice: &Voice, assets: &Assets) -> bool {
        self.voice.sound == voice.sound && self.version == assets.version(voice.sound)
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.handle.state() == PlaybackState::Stopped
    }

    /// Stops an effect to make room: at once if it has not been heard, or else without a click.
    pub(crate) fn cut_off(self) {
        let fade = if self.handle.position() > 0.0 { QUICK_FADE } else { Duration::ZERO };
        self.stop(fade);
    }

    /// Glides to the volume, pitch and pan of `voice`.
    pub(crate) fn follow(&mut self, voice: &Voice) {
        if self.voice != *voice {
            self.voice = *voice;
            let glide = tween(GLIDE, Easing::Linear);
            self.handle.set_volume(volume(voice), glide);
            self.handle.set_playback_rate(pitch(voice), glide);
            self.handle.set_panning(pan(voice), glide);
        }
    }

    pub(crate) fn stop(mut self, fade: Duration) {
        self.handle.stop(tween(fade, Easing::InPowf(FADE_CURVE)));
    }
}

fn tween(duration: Duration, easing: Easing) -> Tween {
    Tween { duration, easing, ..Tween::default() }
}

fn volume(voice: &Voice) -> Decibels {
    let amplitude = bounded(voice.volume, 0.0, MAX_VOLUME, 0.0);
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}

fn pitch(voice: &Voice) -> f64 {
    bounded(voice.pitch, 1.0 / MAX_PITCH, MAX_PITCH, 1.0).into()
}

fn pan(voice: &Voice) -> f32 {
    bounded(voice.pan, -1.0, 1.0, 0.0)
}

pub(crate) fn bounded(value: f32, least: f32, most: f32, if_nan: f32) -> f32 {
    if value.is_nan() { if_nan } else { value.clamp(least, most) }
}

/// Channels beyond the first two are shared between both sides, so no part is lost.
fn stereo_frames(sound: &Sound) -> Arc<[Frame]> {
    let level = |&sample: &f32| bounded(sample, -MAX_SAMPLE, MAX_SAMPLE, 0.0);
    let frames = sound.samples().chunks_exact(sound.channels().into());
    let stereo = frames.map(|frame| match frame {
        [left, right, others @ ..] => {
            let shared = others.iter().map(level).sum::<f32>() / 2.0;
            Frame::new(level(left) + shared, level(right) + shared)
        }
        mono => Frame::from_mono(level(&mono[0])),
    });
    stereo.collect()
}
