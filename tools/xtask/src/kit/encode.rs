//! Encodes PNG, WAV and OGG files.

use std::io::Cursor;

use anyhow::Result;
use coinop_assets::{Colour, Image};
use glam::UVec2;
use hound::{SampleFormat, WavSpec, WavWriter};
use oxipng::{BitDepth, ColorType, Options, RawImage};
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder};

use crate::synth::{AudioBuffer, SAMPLE_RATE};

/// Vorbis accepts -0.2 to 1. This gives about 5 KB a second, and is low because music is the
/// largest part of the web build.
const VORBIS_QUALITY: f32 = -0.1;
/// oxipng's presets run from 0 to 6, and all are lossless.
const PNG_EFFORT: u8 = 4;

/// Compresses harder and more slowly than [`Image::to_png`], because these files ship.
pub(crate) fn png(image: &Image) -> Result<Vec<u8>> {
    let UVec2 { x: width, y: height } = image.size();
    let raw =
        RawImage::new(width, height, ColorType::RGBA, BitDepth::Eight, image.rgba().to_vec())?;
    Ok(raw.create_optimized_png(&Options::from_preset(PNG_EFFORT))?)
}

/// The optimiser stores an image of so few colours with a palette.
pub(crate) fn indexed_png(image: &Image) -> Result<Vec<u8>> {
    let (palette, indices) = crate::palette::quantise(image);
    let colour = |x, y| {
        let [r, g, b, a] = palette[usize::from(indices[(y * image.size().x + x) as usize])];
        Colour::rgba(r, g, b, a)
    };
    png(&Image::from_fn(image.size(), colour))
}

/// Encodes the left channel in 16 bits. The lowest three bits are zero, which helps compression.
pub(crate) fn wav(buffer: &AudioBuffer) -> Result<Vec<u8>> {
    let sample_format = SampleFormat::Int;
    let spec =
        WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, spec)?;
    for frame in buffer.frames() {
        writer.write_sample(((frame.x * 4096.0).round() * 8.0) as i16)?;
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}

pub(crate) fn ogg(buffer: &AudioBuffer) -> Result<Vec<u8>> {
    // The stream's serial number is fixed, because the default is random and would change the file.
    let rate = SAMPLE_RATE.try_into()?;
    let mut builder = VorbisEncoderBuilder::new_with_serial(rate, 2.try_into()?, Vec::new(), 1);
    let quality = VorbisBitrateManagementStrategy::QualityVbr { target_quality: VORBIS_QUALITY };
    let mut encoder = builder.bitrate_management_strategy(quality).build()?;
    for block in buffer.frames().chunks(4096) {
        let channel = |side: usize| block.iter().map(|frame| frame[side]).collect::<Vec<_>>();
        encoder.encode_audio_block([channel(0), channel(1)])?;
    }
    Ok(encoder.finish()?)
}

#[cfg(test)]
mod tests {
    use coinop_assets::{Asset, File, Sound};

    use super::*;
    use crate::synth::{Tempo, instruments};

    #[test]
    fn sounds_are_repeatable_and_load_at_their_exact_length() {
        let buffer = || instruments::guitar().play(Tempo::step(0.1), "c4 e4 g4").unwrap().looped();
        for (encode, channels) in [(wav as fn(&AudioBuffer) -> _, 1), (ogg, 2)] {
            let bytes = encode(&buffer()).unwrap();
            assert_eq!(bytes, encode(&buffer()).unwrap());
            let sound = Sound::decode(&File::from_bytes("sound", bytes)).unwrap();
            assert_eq!(sound.channels(), channels);
            assert_eq!(sound.frames(), SAMPLE_RATE as usize * 3 / 10);
        }
    }
}
