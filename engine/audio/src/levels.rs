//! Every number that a game or a file supplies is bounded here, so the mix is always finite.

use coinop_scene::Voice;
use kira::{Decibels, Frame, Panning};

const MAX_VOLUME: f32 = 16.0;
const MAX_PITCH: f32 = 16.0;
/// Float files may pass full scale, but not so far that the limiter takes seconds to recover.
const MAX_SAMPLE: f32 = 4.0;

/// How a voice is played, in kira's terms.
#[derive(Clone, Copy)]
pub(crate) struct Levels {
    pub(crate) volume: Decibels,
    pub(crate) pitch: f64,
    pub(crate) pan: Panning,
}

impl Levels {
    pub(crate) fn of(voice: &Voice) -> Self {
        let amplitude = bounded(voice.volume, 0.0, MAX_VOLUME, 0.0);
        Self {
            volume: Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0)),
            pitch: bounded(voice.pitch, 1.0 / MAX_PITCH, MAX_PITCH, 1.0).into(),
            pan: Panning(bounded(voice.pan, -1.0, 1.0, 0.0)),
        }
    }
}

pub(crate) fn bounded(value: f32, least: f32, most: f32, if_nan: f32) -> f32 {
    if value.is_nan() { if_nan } else { value.clamp(least, most) }
}

/// Channels beyond the first two are shared between both sides, so no part is lost.
pub(crate) fn stereo_frames(samples: &[f32], channels: u16) -> impl Iterator<Item = Frame> {
    let level = |&sample: &f32| bounded(sample, -MAX_SAMPLE, MAX_SAMPLE, 0.0);
    samples.chunks_exact(channels.into()).map(move |frame| match frame {
        [left, right, others @ ..] => {
            let shared = others.iter().map(level).sum::<f32>() / 2.0;
            Frame::new(level(left) + shared, level(right) + shared)
        }
        mono => Frame::from_mono(level(&mono[0])),
    })
}
