//! Sounds. Only WAV can be made here; the corpus covers the compressed formats.

use std::io::Cursor;

use coinop_assets::{Asset, File, Result, Sound};
use hound::{SampleFormat, WavSpec, WavWriter};

pub(crate) fn wav<S: hound::Sample + Copy>(
    rate: u32,
    channels: u16,
    format: SampleFormat,
    samples: &[S],
) -> Vec<u8> {
    let bits_per_sample = size_of::<S>() as u16 * 8;
    let spec = WavSpec { channels, sample_rate: rate, bits_per_sample, sample_format: format };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, spec).unwrap();
    samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

fn load(bytes: &[u8]) -> Result<Sound> {
    Sound::decode(&File::from_bytes("a.wav", bytes))
}

#[test]
fn samples_come_back_interleaved_at_full_scale() {
    let sound = load(&wav(22_050, 2, SampleFormat::Int, &[i16::MIN, 0x4000, 0, -0x2000])).unwrap();
    assert_eq!((sound.rate(), sound.channels(), sound.frames()), (22_050, 2, 2));
    assert_eq!(sound.samples(), [-1.0, 0.5, 0.0, -0.25]);
}

#[test]
fn a_sample_that_is_not_a_number_becomes_silence() {
    let bytes = wav(8_000, 1, SampleFormat::Float, &[0.5, f32::NAN, f32::INFINITY]);
    assert_eq!(load(&bytes).unwrap().samples(), [0.5, 0.0, 0.0]);
}

#[test]
fn a_file_written_to_a_pipe_loads_whatever_length_it_claims() {
    for claim in [u32::MAX, 0x7fff_f000] {
        let mut bytes = wav(8_000, 1, SampleFormat::Int, &[1i16; 5000]);
        bytes[4..8].copy_from_slice(&claim.saturating_add(36).to_le_bytes());
        bytes[40..44].copy_from_slice(&claim.to_le_bytes());
        assert_eq!(load(&bytes).unwrap().frames(), 5000);
    }
}

#[test]
fn each_fault_is_named() {
    let tone = |rate, channels, length| wav(rate, channels, SampleFormat::Int, &vec![1i16; length]);
    for (bytes, cause) in [
        (b"hello".to_vec(), "this is not a WAV"),
        (tone(8_000, 1, 5000)[..30].to_vec(), "cut short"),
        (tone(8_000, 1, 5000)[..6000].to_vec(), "cut short"),
        (tone(8_000, 1, 0), "holds no sound"),
        (tone(500_000, 1, 4), "the rate is 500000 Hz"),
        (tone(8_000, 9, 9), "9 channels"),
    ] {
        let error = load(&bytes).unwrap_err().to_string();
        assert!(error.starts_with("a.wav: ") && error.contains(cause), "{cause}: {error}");
    }
}
