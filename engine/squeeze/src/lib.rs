//! LZMA makes a game about a sixth smaller than gzip does, but no browser unpacks it. So this crate
//! is also built as a small WebAssembly module of its own, which the page loads first.

use std::io::{self, Read, Write};

use lzma_rust2::{LzmaOptions, LzmaReader, LzmaWriter};

/// The bytes as an `.lzma` file.
pub fn pack(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut writer = LzmaWriter::new_use_header(
        Vec::new(),
        &LzmaOptions::with_preset(6),
        Some(bytes.len() as u64),
    )?;
    writer.write_all(bytes)?;
    writer.finish()
}

/// The inverse of [`pack`], or `None` if the file is damaged.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    LzmaReader::new_mem_limit(packed, u32::MAX, None).ok()?.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_packed_unpacks_unless_it_is_cut_short() {
        let text = include_bytes!("lib.rs");
        let packed = pack(text).unwrap();
        assert!(packed.len() < text.len() && unpack(&packed).unwrap() == text);
        assert_eq!(unpack(&packed[..packed.len() / 2]), None);
    }
}
