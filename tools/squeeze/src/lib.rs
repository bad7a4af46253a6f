//! Compresses and decompresses a web build with LZMA, which makes a game about a sixth smaller than
//! gzip does. No browser decompresses LZMA, so this crate is also built as a small WebAssembly
//! module that the page loads first.

mod wav_filter;

use std::io::{self, Read, Write};

use lzma_rust2::{LzmaOptions, LzmaReader, LzmaWriter};

/// Filters the bytes, and compresses them into an `.lzma` file.
pub fn pack(bytes: &[u8]) -> io::Result<Vec<u8>> {
    // These gave the smallest file for the arcade, of the combinations that were tried.
    let options = LzmaOptions { lc: 4, pb: 1, nice_len: 273, ..LzmaOptions::with_preset(6) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    let mut filtered = bytes.to_vec();
    wav_filter::encode(&mut filtered);
    writer.write_all(&filtered)?;
    writer.finish()
}

/// The inverse of [`pack`], or `None` if the file is damaged.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    LzmaReader::new_mem_limit(packed, u32::MAX, None).ok()?.read_to_end(&mut bytes).ok()?;
    wav_filter::decode(&mut bytes);
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_round_trips_and_truncation_is_detected() {
        let text = include_bytes!("lib.rs");
        let packed = pack(text).unwrap();
        assert!(packed.len() < text.len() && unpack(&packed).unwrap() == text);
        assert_eq!(unpack(&packed[..packed.len() / 2]), None);
    }
}
