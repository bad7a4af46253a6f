//! Sounds as samples.

mod decode;

use std::sync::Arc;

use crate::{Asset, File, Result};
use decode::Format;

/// A decoded effect or piece of music.
#[derive(Clone, Debug)]
pub struct Sound {
    rate: u32,
    channels: u16,
    samples: Arc<[f32]>,
}

impl Sound {
    /// A sound from interleaved samples, with full scale at 1.
    ///
    /// # Panics
    /// If `rate` or `channels` is 0.
    pub fn new(rate: u32, channels: u16, samples: impl Into<Arc<[f32]>>) -> Self {
        assert!(rate > 0 && channels > 0, "a sound has a rate and a channel");
        Self { rate, channels, samples: samples.into() }
    }

    /// Whether the bytes start like a sound in a format that is read.
    pub fn recognises(file: &File) -> bool {
        Format::of(file.bytes()).is_some()
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Samples in each frame.
    pub fn channels(&self) -> u16 {
        self.channels
    }

    /// The length, in samples per channel.
    pub fn frames(&self) -> usize {
        self.samples.len() / usize::from(self.channels)
    }

    /// The samples, interleaved.
    pub fn samples(&self) -> &[f32] {
        &self.samples
    }
}

impl Asset for Sound {
    fn decode(file: &File) -> Result<Self> {
        // Padding or a foreign tag may stand before an MP3 file's first frame.
        let format = Format::of(file.bytes())
            .or((file.extension() == "mp3").then_some(Format::Mp3))
            .ok_or_else(|| file.error("this is not a WAV, Ogg Vorbis, MP3 or FLAC sound"))?;
        decode::decode(file.bytes(), format).map_err(|error| error.in_file(file.name()))
    }
}
