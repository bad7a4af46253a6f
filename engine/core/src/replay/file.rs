//! A replay as bytes: signature, format version, checksum, then deflated CBOR.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::{HASH_INTERVAL, Replay, ReplayError};
use crate::MAX_PLAYERS;

const SIGNATURE: &[u8] = b"COINOP REPLAY\0";
const FORMAT_VERSION: u16 = 1;
const MAX_UNPACKED_BYTES: usize = 32 << 20;
/// A file unpacks to at most so many times its size, so a small one cannot take much memory.
const MOST_SHRINKAGE: usize = 100;
const COMPRESSION_LEVEL: u8 = 6;

impl Replay {
    /// Whether `bytes` start like a replay, whole or not.
    #[doc(hidden)]
    pub fn recognises(bytes: &[u8]) -> bool {
        bytes.starts_with(SIGNATURE)
    }

    /// The bytes of a replay file. One too large to be read back is refused.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ReplayError> {
        self.check_shape()?;
        let unpacked = to_cbor(self);
        if unpacked.len() > MAX_UNPACKED_BYTES {
            return Err(too_many_bytes());
        }
        let mut body = compress_to_vec(&unpacked, COMPRESSION_LEVEL);
        body.resize(body.len().max(unpacked.len().div_ceil(MOST_SHRINKAGE)), 0);
        Ok([SIGNATURE, &FORMAT_VERSION.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body]
            .concat())
    }

    /// Reads a replay file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let damaged = |cause: &str| ReplayError::Damaged(cause.into());
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(ReplayError::NotAReplay)?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
        match u16::from_le_bytes(*version) {
            FORMAT_VERSION => {}
            0 => return Err(damaged("it has no format version")),
            found => return Err(ReplayError::NewerFormat { found, known: FORMAT_VERSION }),
        }
        let (checksum, body) =
            rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
        if u64::from_le_bytes(*checksum) != xxh3_64(body) {
            return Err(damaged("its checksum is wrong, so it was cut short or altered"));
        }
        let limit = MAX_UNPACKED_BYTES.min(body.len().saturating_mul(MOST_SHRINKAGE));
        let unpacked =
            decompress_to_vec_with_limit(body, limit).map_err(|error| match error.status {
                TINFLStatus::HasMoreOutput => too_many_bytes(),
                _ => damaged("it cannot be unpacked"),
            })?;
        let replay: Self = from_cbor(&unpacked)?;
        replay.check_shape()?;
        Ok(replay)
    }

    fn check_shape(&self) -> Result<(), ReplayError> {
        let ticks = self.end.ticks;
        if ticks > Self::MAX_TICKS {
            return Err(ReplayError::TooLarge("24 hours of play".into()));
        }
        let whole = (1..=MAX_PLAYERS).contains(&self.tracks.len())
            && self.tracks.iter().all(|track| track.ticks() == u64::from(ticks))
            && self.hashes.len() == (ticks / HASH_INTERVAL) as usize;
        if whole { Ok(()) } else { Err(ReplayError::Damaged("its parts differ in length".into())) }
    }
}

fn too_many_bytes() -> ReplayError {
    ReplayError::TooLarge(format!(
        "{} MiB when unpacked, and {MOST_SHRINKAGE} times their size",
        MAX_UNPACKED_BYTES >> 20
    ))
}

pub(crate) fn to_cbor(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("a setup can be serialised");
    bytes
}

pub(crate) fn from_cbor<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, ReplayError> {
    ciborium::from_reader(bytes).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, cause) => ReplayError::Damaged(cause),
        _ => ReplayError::Damaged("its contents are malformed".into()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_file_cannot_unpack_into_a_huge_one() {
        let body = compress_to_vec(&vec![0; MAX_UNPACKED_BYTES + 1], 1);
        let file = [SIGNATURE, &[1, 0], &xxh3_64(&body).to_le_bytes(), &body].concat();
        assert_eq!(Replay::from_bytes(&file), Err(too_many_bytes()));
    }
}
