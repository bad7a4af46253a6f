//! Decodes a model's Basis Universal texture from its KTX2 container.

use basisu::{DecodeFlags, SourceFormat, TargetFormat, Transcoder};

use super::Image;
use crate::{Error, Result};

/// UASTC stores a byte for each pixel, in square blocks of this many pixels a side.
const BLOCK_SIZE: u32 = 4;

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    // ktx2's own reader can panic on a damaged format descriptor, which is not needed here.
    let (header, rest) = bytes.split_first_chunk().ok_or_else(|| unreadable(()))?;
    let header = ktx2::Header::from_bytes(header).map_err(unreadable)?;
    let first_level = rest.first_chunk().map(ktx2::LevelIndex::from_bytes);
    let size = Image::check_size([header.pixel_width, header.pixel_height].into())?;
    // The transcoder allocates whatever length the file claims.
    let max_length = size.map(|side| side.next_multiple_of(BLOCK_SIZE)).element_product();
    if first_level.is_none_or(|level| level.uncompressed_byte_length > max_length.into()) {
        return Err(unreadable(()));
    }
    let texture = Transcoder::new(bytes).map_err(unreadable)?;
    if !matches!(texture.source_format(), SourceFormat::Etc1s | SourceFormat::UastcLdr) {
        return Err(unreadable(()));
    }
    let rgba = texture.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE).map_err(unreadable)?;
    Ok(Image::new(size, rgba))
}

fn unreadable<Cause>(_: Cause) -> Error {
    Error::new("this KTX2 texture is damaged, or is not ETC1S or UASTC; export it as PNG or JPEG")
}
