//! WAV, Ogg Vorbis, MP3 and FLAC, through symphonia.

use std::io::{Cursor, ErrorKind};
use std::ops::RangeInclusive;

use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;

use super::Sound;
use crate::{Error, Result};

/// Counting every channel: a little over 17 minutes of stereo at 48 kHz.
const MAX_SAMPLES: u64 = 100_000_000;
const RATES_HZ: RangeInclusive<u32> = 1_000..=384_000;
const CHANNELS: RangeInclusive<usize> = 1..=8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Wav,
    Ogg,
    Mp3,
    Flac,
}

impl Format {
    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => Some(Self::Wav),
            [b'O', b'g', b'g', b'S', ..] => Some(Self::Ogg),
            [b'f', b'L', b'a', b'C', ..] => Some(Self::Flac),
            [b'I', b'D', b'3', 2..=4, ..] => Some(Self::Mp3),
            // A frame of layer III, which UTF-16's byte order mark is not.
            [0xff, header, ..] if header & 0xe6 == 0xe2 => Some(Self::Mp3),
            _ => None,
        }
    }
}

/// Decodes the whole sound, less the silence that an encoder adds at each end.
pub(super) fn decode(bytes: &[u8], format: Format) -> Result<Sound> {
    if format == Format::Ogg && after_ogg_pages(bytes).is_none() {
        return Err(cut_short());
    }
    // Where overflow is checked, some of symphonia's arithmetic panics on a damaged file.
    std::panic::catch_unwind(|| decode_packets(bytes, format))
        .unwrap_or_else(|_| Err(Error::new("the sound is damaged")))
}

fn decode_packets(bytes: &[u8], format: Format) -> Result<Sound> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(&Hint::new(), stream, Default::default(), Default::default())
        .map_err(unreadable)?;
    let no_sound = || Error::new("the file holds no sound");
    let track = reader.default_track(TrackType::Audio).ok_or_else(no_sound)?;
    let coding = track.codec_params.as_ref().and_then(|it| it.audio()).ok_or_else(no_sound)?;
    let rate = coding.sample_rate.unwrap_or(0);
    let channels = coding.channels.as_ref().map_or(0, |channels| channels.count());
    check_layout(rate, channels)?;

    let promised = track.num_frames.map(|frames| frames.saturating_mul(channels as u64));
    // A WAV file written to a pipe claims the greatest length it can.
    let promised = promised.filter(|&samples| format != Format::Wav || samples <= MAX_SAMPLES);
    check_length(promised.unwrap_or(0))?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(coding, &AudioDecoderOptions::default().gapless(true))
        .map_err(unreadable)?;

    let track = track.id;
    let (mut samples, mut block) = (Vec::<f32>::new(), Vec::<f32>::new());
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            Err(fault) if is_end(&fault) => break,
            Err(fault) => return Err(unreadable(fault)),
        };
        let decoded = match decoder.decode(&packet) {
            Ok(decoded) => decoded,
            // Editors cut MP3 files between frames that depend on each other.
            Err(Fault::DecodeError(_)) if format == Format::Mp3 => continue,
            Err(fault) => return Err(unreadable(fault)),
        };
        if (decoded.spec().rate(), decoded.num_planes()) != (rate, channels) {
            return Err(Error::new("the rate or the channels change part of the way through"));
        }
        check_length((samples.len() + decoded.samples_interleaved()) as u64)?;
        decoded.copy_to_vec_interleaved(&mut block);
        samples.extend(block.iter().map(|&sample| if sample.is_finite() { sample } else { 0.0 }));
    }

    // An MP3 file's length may be only an estimate.
    if format != Format::Mp3 && promised.is_some_and(|promised| promised > samples.len() as u64) {
        return Err(cut_short());
    }
    if samples.is_empty() {
        return Err(no_sound());
    }
    Ok(Sound::new(rate, channels as u16, samples))
}

/// What follows the last page, or `None` if that is cut. Ogg has no overall length to check.
fn after_ogg_pages(mut bytes: &[u8]) -> Option<&[u8]> {
    while bytes.starts_with(b"OggS") {
        let (&segments, rest) = bytes.get(26..)?.split_first()?;
        let (lengths, body) = rest.split_at_checked(segments.into())?;
        bytes = body.get(lengths.iter().map(|&length| usize::from(length)).sum()..)?;
    }
    Some(bytes)
}

fn check_layout(rate: u32, channels: usize) -> Result<()> {
    if !RATES_HZ.contains(&rate) {
        let (least, most) = RATES_HZ.into_inner();
        return Err(Error::new(format!("the rate is {rate} Hz; it must be {least} to {most} Hz")));
    }
    if !CHANNELS.contains(&channels) {
        let (least, most) = CHANNELS.into_inner();
        return Err(Error::new(format!("it has {channels} channels; use {least} to {most}")));
    }
    Ok(())
}

fn check_length(samples: u64) -> Result<()> {
    if samples > MAX_SAMPLES {
        let minutes = MAX_SAMPLES / (2 * 48_000 * 60);
        return Err(Error::new(format!(
            "a sound is limited to {MAX_SAMPLES} samples, or {minutes} minutes of 48 kHz stereo"
        )));
    }
    Ok(())
}

fn is_end(fault: &Fault) -> bool {
    matches!(fault, Fault::IoError(error) if error.kind() == ErrorKind::UnexpectedEof)
}

fn cut_short() -> Error {
    Error::new("the file is cut short")
}

fn unreadable(fault: Fault) -> Error {
    match fault {
        _ if is_end(&fault) => cut_short(),
        Fault::Unsupported(what) => Error::new(format!(
            "the sound cannot be read ({what}); save it as PCM WAV, Ogg Vorbis, MP3 or FLAC"
        )),
        Fault::ResetRequired => Error::new("several sounds are joined in this file; save just one"),
        _ => Error::new(format!("the sound is damaged: {fault}")),
    }
}
