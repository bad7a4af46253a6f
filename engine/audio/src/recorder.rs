//! A run's sound as a WAV file, made as fast as the run goes.

use std::io::Cursor;

use coinop_assets::Assets;
use coinop_scene::Sounds;
use hound::{SampleFormat, WavSpec, WavWriter};

use crate::{Mixer, Output, SAMPLE_RATE};

const FRAMES_PER_TICK: usize = SAMPLE_RATE as usize / 60;
/// Six hours. A WAV file counts its bytes in 32 bits.
const MAX_SAMPLES: usize = 6 * 60 * 60 * SAMPLE_RATE as usize * 2;

/// Records tick by tick, through the same mixer that the speakers hear.
pub struct WavRecorder {
    mixer: Mixer,
    output: Output,
    samples: Vec<i16>,
}

impl WavRecorder {
    /// An empty recording.
    pub fn new() -> Self {
        let (mixer, output) = Mixer::new();
        Self { mixer, output, samples: Vec::new() }
    }

    /// Adds a sixtieth of a second. Ticks after the first six hours are left out.
    pub fn tick(&mut self, sounds: &Sounds, assets: &Assets) {
        if self.samples.len() >= MAX_SAMPLES {
            return;
        }
        let mut block = [0.0; FRAMES_PER_TICK * 2];
        self.mixer.submit(sounds, assets);
        self.output.fill(&mut block);
        self.samples.extend(block.map(|sample| (sample * f32::from(i16::MAX)).round() as i16));
    }

    /// The bytes of a 16-bit stereo WAV file.
    pub fn finish(self) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        self.write(&mut bytes).expect("writing to memory cannot fail");
        bytes.into_inner()
    }

    fn write(&self, bytes: &mut Cursor<Vec<u8>>) -> hound::Result<()> {
        let sample_format = SampleFormat::Int;
        let spec =
            WavSpec { channels: 2, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format };
        let mut writer = WavWriter::new(bytes, spec)?;
        self.samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
        writer.finalize()
    }
}

impl Default for WavRecorder {
    fn default() -> Self {
        Self::new()
    }
}
