//! Decoding a sound a block at a time.

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error as Fault;

use super::format::Format;
use super::packets::{Encoded, Packets, check_length, guarded, unreadable};
use crate::{Error, Result};

/// The samples of a long [`Sound`](super::Sound), decoded as they are asked for. It needs no thread.
pub struct SoundStream {
    encoded: Encoded,
    /// Made for the first block.
    decoding: Option<(Packets, Box<dyn AudioDecoder>)>,
    frames: u64,
    block: Vec<f32>,
}

impl SoundStream {
    pub(super) fn new(encoded: Encoded) -> Self {
        Self { encoded, decoding: None, frames: 0, block: Vec::new() }
    }

    /// The next few interleaved samples, or `None` at the end. The silence that an encoder adds at
    /// each end is left out.
    pub fn next_block(&mut self) -> Result<Option<&[f32]>> {
        let (packets, decoder) = match &mut self.decoding {
            Some(decoding) => decoding,
            none => none.insert(open(&self.encoded)?),
        };
        while let Some(packet) = packets.next()? {
            let layout = guarded(|| {
                let decoded = decoder.decode(&packet)?;
                decoded.copy_to_vec_interleaved(&mut self.block);
                Ok((decoded.spec().rate(), decoded.num_planes()))
            });
            match layout {
                // Editors cut MP3 files between frames that depend on each other.
                Err(Fault::DecodeError(_)) if self.encoded.format == Format::Mp3 => {}
                Err(fault) => return Err(unreadable(fault)),
                Ok(layout) if layout != (packets.rate, packets.channels) => {
                    return Err(Error::new(
                        "the rate or the channels change part of the way through",
                    ));
                }
                Ok(_) if self.block.is_empty() => {}
                Ok(_) => {
                    self.frames += (self.block.len() / packets.channels) as u64;
                    check_length(self.frames, packets.channels)?;
                    self.block.iter_mut().filter(|it| !it.is_finite()).for_each(|it| *it = 0.0);
                    return Ok(Some(&self.block));
                }
            }
        }
        packets.check_end(self.frames).map(|()| None)
    }

    /// Goes back to the first sample.
    pub fn rewind(&mut self) {
        (self.decoding, self.frames) = (None, 0);
    }

    pub(super) fn for_each_block(mut self, mut take: impl FnMut(&[f32])) -> Result<()> {
        while let Some(block) = self.next_block()? {
            take(block);
        }
        Ok(())
    }
}

fn open(encoded: &Encoded) -> Result<(Packets, Box<dyn AudioDecoder>)> {
    let (packets, options) =
        (Packets::open(encoded)?, AudioDecoderOptions::default().gapless(true));
    let codecs = symphonia::default::get_codecs();
    let decoder = guarded(|| codecs.make_audio_decoder(&packets.coding, &options));
    Ok((packets, decoder.map_err(unreadable)?))
}
