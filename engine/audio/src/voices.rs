//! Starting, steering and stopping single voices on kira.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use coinop_assets::{Assets, Handle, Sound};
use coinop_scene::Voice;
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Easing, Frame, Tween};

use crate::levels::{Levels, stereo_frames};
use crate::limiter::Limiter;
use crate::output::Handover;
use crate::streamed::{Remote, Streamed};

/// Room for every effect and loop, and for those that are still fading out.
const CAPACITY: usize = 192;
/// A little over a frame at 30 Hz, so that a change in every frame is heard as one glide.
const GLIDE: Duration = Duration::from_millis(35);
/// The shortest fade that does not click.
pub(crate) const QUICK_FADE: Duration = Duration::from_millis(10);
/// kira fades in decibels. On this curve both sides of a crossfade are 3 dB down half way.
const FADE_CURVE: f64 = 4.3;

/// Starts voices, converting each short sound for kira once.
pub(crate) struct Voices {
    manager: AudioManager<Handover>,
    converted: HashMap<Handle<Sound>, (u32, Arc<[Frame]>)>,
}

/// A voice that has been started.
pub(crate) struct Playing {
    voice: Voice,
    version: u32,
    control: Control,
}

enum Control {
    Whole(StaticSoundHandle),
    Streamed(Remote),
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
        self.start(voice, assets, None)
    }

    /// Like [`play`](Self::play), but fades in and repeats until stopped.
    pub(crate) fn repeat(
        &mut self,
        voice: &Voice,
        assets: &Assets,
        fade: Duration,
    ) -> Option<Playing> {
        self.start(voice, assets, Some(tween(fade, Easing::OutPowf(FADE_CURVE))))
    }

    fn start(&mut self, voice: &Voice, assets: &Assets, repeat: Option<Tween>) -> Option<Playing> {
        let (sound, version) = (assets.get(voice.sound), assets.version(voice.sound));
        if sound.frames() == 0 {
            return None;
        }
        let levels = Levels::of(voice);
        if let Some((streamed, remote)) = Streamed::new(sound, levels, repeat) {
            self.manager.play(streamed).ok()?;
            return Some(Playing { voice: *voice, version, control: Control::Streamed(remote) });
        }
        let convert = || (version, stereo_frames(sound.samples(), sound.channels()).collect());
        let converted = self.converted.entry(voice.sound).or_insert_with(convert);
        if converted.0 != version {
            *converted = convert();
        }
        let once = StaticSoundSettings::new();
        let settings = repeat.map_or(once, |fade| once.loop_region(..).fade_in_tween(fade));
        let data = StaticSoundData {
            sample_rate: sound.rate(),
            frames: converted.1.clone(),
            settings: settings
                .volume(levels.volume)
                .playback_rate(levels.pitch)
                .panning(levels.pan),
            slice: None,
        };
        let control = Control::Whole(self.manager.play(data).ok()?);
        Some(Playing { voice: *voice, version, control })
    }
}

impl Playing {
    /// Whether this is the sound that `voice` names, and has not been replaced since it began.
    pub(crate) fn plays(&self, voice: &Voice, assets: &Assets) -> bool {
        self.voice.sound == voice.sound && self.version == assets.version(voice.sound)
    }

    pub(crate) fn has_ended(&self) -> bool {
        match &self.control {
            Control::Whole(handle) => handle.state() == PlaybackState::Stopped,
            Control::Streamed(remote) => remote.progress.ended.load(Ordering::Relaxed),
        }
    }

    /// Stops an effect to make room: at once if it has not been heard, or else without a click.
    pub(crate) fn cut_off(self) {
        let was_heard = match &self.control {
            Control::Whole(handle) => handle.position() > 0.0,
            Control::Streamed(remote) => remote.progress.begun.load(Ordering::Relaxed),
        };
        self.stop(if was_heard { QUICK_FADE } else { Duration::ZERO });
    }

    /// Glides to the volume, pitch and pan of `voice`.
    pub(crate) fn follow(&mut self, voice: &Voice) {
        if self.voice != *voice {
            self.voice = *voice;
            let (levels, glide) = (Levels::of(voice), tween(GLIDE, Easing::Linear));
            match &mut self.control {
                Control::Whole(handle) => {
                    handle.set_volume(levels.volume, glide);
                    handle.set_playback_rate(levels.pitch, glide);
                    handle.set_panning(levels.pan, glide);
                }
                Control::Streamed(remote) => remote.glide.write((levels, glide)),
            }
        }
    }

    pub(crate) fn stop(mut self, fade: Duration) {
        let fade = tween(fade, Easing::InPowf(FADE_CURVE));
        match &mut self.control {
            Control::Whole(handle) => handle.stop(fade),
            Control::Streamed(remote) => remote.stop.write(fade),
        }
    }
}

fn tween(duration: Duration, easing: Easing) -> Tween {
    Tween { duration, easing, ..Tween::default() }
}
