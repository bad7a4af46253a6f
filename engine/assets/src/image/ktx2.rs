//! Decodes a model's Basis Universal texture from its KTX2 container.

use basisu::{DecodeFlags, TargetFormat, Transcoder};

use super::Image;
use crate::{Error, Result};

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let unreadable = |_| {
        Error::new(
            "this KTX2 texture is damaged, or is not ETC1S or UASTC; export it as PNG or JPEG",
        )
    };
    let texture = Transcoder::new(bytes).map_err(unreadable)?;
    let size = Image::check_size(texture.base_dimensions().into())?;
    let rgba = texture.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE).map_err(unreadable)?;
    Ok(Image::new(size, rgba))
}
