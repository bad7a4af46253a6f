//! Stores the samples of the WAV files in a program as differences, which compress a third better.

/// The start of a WAV file's format chunk, if that has the plain size of 16 bytes.
const FORMAT_CHUNK: &[u8] = b"WAVEfmt \x10\0\0\0";
/// These are counted from the start of [`FORMAT_CHUNK`].
const DATA_SIZE_OFFSET: usize = 32;
const DATA_OFFSET: usize = 36;

pub(crate) fn encode(bytes: &mut [u8]) {
    map_samples(bytes, |sample, previous| sample.wrapping_sub(std::mem::replace(previous, sample)));
}

pub(crate) fn decode(bytes: &mut [u8]) {
    map_samples(bytes, |difference, previous| {
        *previous = previous.wrapping_add(difference);
        *previous
    });
}

/// The search reads no byte that is changed, so both directions find the same files, even in bytes
/// that only look like one.
fn map_samples(mut bytes: &mut [u8], map: impl Fn(u16, &mut u16) -> u16) {
    while let Some(start) =
        bytes.windows(DATA_OFFSET).position(|part| part.starts_with(FORMAT_CHUNK))
    {
        let (header, rest) = bytes[start..].split_at_mut(DATA_OFFSET);
        let size =
            u32::from_le_bytes(std::array::from_fn(|index| header[DATA_SIZE_OFFSET + index]));
        let (data, rest) = rest.split_at_mut(rest.len().min(size as usize));
        let mut previous = 0;
        for sample in data.as_chunks_mut().0 {
            *sample = map(u16::from_le_bytes(*sample), &mut previous).to_le_bytes();
        }
        bytes = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wav(size: u32, data: &[u8]) -> Vec<u8> {
        [FORMAT_CHUNK, &[0; 16], b"data", &size.to_le_bytes(), data].concat()
    }

    #[test]
    fn only_samples_are_changed() {
        let mut bytes = wav(4, &[5, 0, 3, 0, 9, 9]);
        encode(&mut bytes);
        assert_eq!(bytes, wav(4, &[5, 0, 0xfe, 0xff, 9, 9]));
    }

    #[test]
    fn odd_nested_and_cut_files_round_trip() {
        let whole =
            [wav(3, &[1, 2, 3]), wav(38, &wav(4, &[7; 4])), wav(u32::MAX, &[1, 2, 3, 4, 5])]
                .concat();
        for length in 0..=whole.len() {
            let mut bytes = whole[..length].to_vec();
            encode(&mut bytes);
            decode(&mut bytes);
            assert_eq!(bytes, whole[..length]);
        }
    }
}
