//! Telling the kinds of sound file apart.

use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// Ogg has no overall length to check, so its last page must be whole.
    pub(super) fn check_whole(self, bytes: &[u8]) -> Result<()> {
        if self == Self::Ogg && after_ogg_pages(bytes).is_none() {
            Err(cut_short())
        } else {
            Ok(())
        }
    }
}

pub(super) fn cut_short() -> Error {
    Error::new("the file is cut short")
}

/// What follows the last page, or `None` if that is cut.
fn after_ogg_pages(mut bytes: &[u8]) -> Option<&[u8]> {
    while bytes.starts_with(b"OggS") {
        let (&segments, rest) = bytes.get(26..)?.split_first()?;
        let (lengths, body) = rest.split_at_checked(segments.into())?;
        bytes = body.get(lengths.iter().map(|&length| usize::from(length)).sum()..)?;
    }
    Some(bytes)
}
