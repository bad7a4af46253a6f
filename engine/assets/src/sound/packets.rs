//! A sound file as packets that are still encoded, through symphonia.

use std::fmt;
use std::io::{Cursor, ErrorKind};
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;

use super::format::{Format, cut_short};
use crate::{Error, Result};

/// Counting every channel: a little over 17 minutes of stereo at 48 kHz.
const MAX_SAMPLES: u64 = 100_000_000;
const RATES_HZ: RangeInclusive<u32> = 1_000..=384_000;
const CHANNELS: RangeInclusive<usize> = 1..=8;

#[derive(Clone)]
pub(super) struct Encoded {
    pub(super) bytes: Arc<[u8]>,
    pub(super) format: Format,
}

impl fmt::Debug for Encoded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} of {} bytes", self.format, self.bytes.len())
    }
}

pub(super) struct Packets {
    pub(super) rate: u32,
    pub(super) channels: usize,
    pub(super) coding: AudioCodecParameters,
    reader: Box<dyn FormatReader>,
    track: u32,
    format: Format,
    /// How many frames the header says there are, where it can be trusted.
    promised: u64,
}

impl Packets {
    pub(super) fn open(encoded: &Encoded) -> Result<Self> {
        let bytes = Cursor::new(encoded.bytes.clone());
        let bytes: Box<dyn MediaSource> = match encoded.format {
            // If it can seek, symphonia guesses a length that no header gives, and stops there.
            Format::Mp3 => Box::new(ReadOnlySource::new(bytes)),
            _ => Box::new(bytes),
        };
        let stream = MediaSourceStream::new(bytes, Default::default());
        let probe = symphonia::default::get_probe();
        let reader =
            guarded(|| probe.probe(&Hint::new(), stream, Default::default(), Default::default()))
                .map_err(unreadable)?;
        let track = reader.default_track(TrackType::Audio).ok_or_else(no_sound)?;
        let coding = track.codec_params.as_ref().and_then(|it| it.audio()).ok_or_else(no_sound)?;
        if coding.codec == CODEC_ID_OPUS {
            return Err(unreadable(Fault::Unsupported("it is Opus")));
        }
        let rate = coding.sample_rate.unwrap_or(0);
        let channels = coding.channels.as_ref().map_or(0, |channels| channels.count());
        check_layout(rate, channels)?;

        let claimed = track.num_frames.unwrap_or(0);
        let promised = match (encoded.format, check_length(claimed, channels)) {
            // A WAV file written to a pipe claims the greatest length it can.
            (Format::Wav, Err(_)) => 0,
            (_, Err(error)) => return Err(error),
            // Editors cut an MP3 file and leave its header as it was.
            (Format::Mp3, Ok(())) => 0,
            _ => claimed,
        };
        Ok(Self {
            rate,
            channels,
            coding: coding.clone(),
            track: track.id,
            format: encoded.format,
            promised,
            reader,
        })
    }

    pub(super) fn next(&mut self) -> Result<Option<Packet>> {
        loop {
            match guarded(|| self.reader.next_packet()) {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                Err(fault) if is_end(&fault) => return Ok(None),
                packet => return packet.map_err(unreadable),
            }
        }
    }

    /// The sound's length, found without decoding it.
    pub(super) fn count_frames(mut self) -> Result<usize> {
        let mut frames = 0u64;
        while let Some(packet) = self.next()? {
            // symphonia counts an MP3 packet's trimmed ends in its length, and no other kind's.
            let trims = packet.trim_start.get().saturating_add(packet.trim_end.get());
            let trims = if self.format == Format::Mp3 { trims } else { 0 };
            frames = frames.saturating_add(packet.dur.get().saturating_sub(trims));
            check_length(frames, self.channels)?;
        }
        self.check_end(frames).map(|()| frames as usize)
    }

    /// Whether the sound may end after so many frames.
    pub(super) fn check_end(&self, frames: u64) -> Result<()> {
        match frames {
            _ if frames < self.promised => Err(cut_short()),
            0 => Err(no_sound()),
            _ => Ok(()),
        }
    }
}

/// Where overflow is checked, some of symphonia's arithmetic panics on a damaged file.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Fault::LimitError("a number overflows")))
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

pub(super) fn check_length(frames: u64, channels: usize) -> Result<()> {
    if frames.saturating_mul(channels as u64) > MAX_SAMPLES {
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

fn no_sound() -> Error {
    Error::new("the file holds no sound")
}

pub(super) fn unreadable(fault: Fault) -> Error {
    match fault {
        _ if is_end(&fault) => cut_short(),
        Fault::Unsupported(what) => Error::new(format!(
            "the sound cannot be read ({what}); save it as PCM WAV, Ogg Vorbis, MP3 or FLAC"
        )),
        Fault::ResetRequired => Error::new("several sounds are joined in this file; save just one"),
        _ => Error::new(format!("the sound is damaged: {fault}")),
    }
}
