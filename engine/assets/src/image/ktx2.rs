//! Decodes a model's Basis Universal texture from its KTX2 container.

use basisu::{DecodeFlags, SourceFormat, TargetFormat, Transcoder};

use super::Image;
use crate::{Error, Result};

/// UASTC stores a byte for each pixel, in square blocks of this many pixels a side.
const BLOCK_SIZE: u32 = 4;

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let container = ktx2::Reader::new(bytes).map_err(unreadable)?;
    let header = container.header();
    let size = Image::check_size([header.pixel_width, header.pixel_height].into())?;
    // The transcoder allocates whatever length the file claims.
    let max_length = size.map(|side| side.next_multiple_of(BLOCK_SIZE)).element_product();
    if container.levels().any(|level| level.uncompressed_byte_length > max_length.into()) {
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
