//! Effects answer events. Music and loops follow the state.

use coinop::{Assets, Frame, Handle, Phase, Result, Sound, Sounds};

use super::level_of;
use crate::rules::{Doing, Event, MazeChase, Stage};

/// Dots in a row play up and down a pentatonic scale, in semitones.
const DOT_TUNE: [f32; 8] = [0.0, 3.0, 5.0, 7.0, 10.0, 7.0, 5.0, 3.0];
/// Each ghost of a chain sounds this many semitones above the last.
const CHAIN_SEMITONES: f32 = 3.0;
/// The theme's rate once the chaser is enraged: a semitone up, and faster with it.
const RAGE_PITCH: f32 = 1.0595;

pub(super) struct Audio {
    theme: Handle<Sound>,
    fright: Handle<Sound>,
    eyes: Handle<Sound>,
    ready: Handle<Sound>,
    dot: Handle<Sound>,
    energizer: Handle<Sound>,
    feast: Handle<Sound>,
    fruit: Handle<Sound>,
    extra_life: Handle<Sound>,
    caught: Handle<Sound>,
    cleared: Handle<Sound>,
}

impl Audio {
    pub(super) fn load(assets: &mut Assets) -> Result<Self> {
        Ok(Self {
            theme: assets.load("theme.ogg")?,
            fright: assets.load("fright.ogg")?,
            eyes: assets.load("eyes.ogg")?,
            ready: assets.load("ready.ogg")?,
            dot: assets.load("dot.wav")?,
            energizer: assets.load("energizer.ogg")?,
            feast: assets.load("feast.wav")?,
            fruit: assets.load("fruit.wav")?,
            extra_life: assets.load("extra-life.ogg")?,
            caught: assets.load("caught.ogg")?,
            cleared: assets.load("cleared.ogg")?,
        })
    }

    pub(super) fn update(&self, frame: &Frame<'_, MazeChase>, sounds: &mut Sounds) {
        let state = frame.state;
        let rate = if state.rage_speed(frame.setup).is_some() { RAGE_PITCH } else { 1.0 };
        let across = state.player.tile().x as f32 / level_of(frame).maze.size().x as f32;
        for event in frame.events {
            let (sound, semitones) = match *event {
                Event::Ready => (self.ready, 0.0),
                Event::AteDot(_) => {
                    (self.dot, DOT_TUNE[usize::from(state.dots.eaten) % DOT_TUNE.len()])
                }
                Event::AteEnergizer(_) => (self.energizer, 0.0),
                Event::AteGhost { chain, .. } => (self.feast, f32::from(chain) * CHAIN_SEMITONES),
                Event::FruitAppeared(_) => (self.fruit, -12.0),
                Event::AteFruit { .. } => (self.fruit, 0.0),
                Event::ExtraLife => (self.extra_life, 0.0),
                Event::Caught => (self.caught, 0.0),
                Event::Cleared => (self.cleared, 0.0),
            };
            sounds.play(sound).pitch(rate * (semitones / 12.0).exp2()).pan(0.6 * (across - 0.5));
        }

        let is_chase =
            matches!(state.stage, Stage::Playing | Stage::Feasting) && frame.phase != Phase::Over;
        let is_fright = is_chase && state.mood.fright > 0;
        // The theme is turned down rather than stopped, so that it does not begin again.
        let is_heard =
            matches!(frame.phase, Phase::Title | Phase::Over) || (is_chase && !is_fright);
        sounds.play_music(self.theme).volume(if is_heard { 1.0 } else { 0.0 }).pitch(rate);
        if is_fright {
            let is_ending = state.mood.fright < 2 * coinop::TICKS_PER_SECOND as u16;
            sounds.sustain(self.fright).pitch(if is_ending {
                rate * RAGE_PITCH.powi(3)
            } else {
                rate
            });
        }
        if is_chase && state.ghosts.iter().any(|ghost| ghost.doing == Doing::Eyes) {
            sounds.sustain(self.eyes).volume(0.35);
        }
    }
}
