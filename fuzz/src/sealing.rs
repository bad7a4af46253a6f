//! No mutation would get past a replay's checksum and compression, so those are put on afterwards.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use xxhash_rust::xxh3::xxh3_64;

const HEADER: &[u8] = b"COINOP REPLAY\0\x01\0";

/// A replay file's CBOR.
pub(crate) fn open(file: &[u8]) -> Vec<u8> {
    decompress_to_vec(&file[HEADER.len() + size_of::<u64>()..]).expect("the sample is whole")
}

/// A replay file that holds this CBOR.
pub(crate) fn seal(cbor: &[u8]) -> Vec<u8> {
    let body = compress_to_vec(cbor, 0);
    [HEADER, &xxh3_64(&body).to_le_bytes(), &body].concat()
}

#[cfg(test)]
mod tests {
    use coinop::Replay;

    use super::*;

    #[test]
    fn a_replay_that_is_opened_and_sealed_reads_the_same() {
        let file = include_bytes!("../../arcade/tests/fixtures/hop.replay");
        assert_eq!(
            Replay::from_bytes(&seal(&open(file))).unwrap(),
            Replay::from_bytes(file).unwrap()
        );
    }
}
