//! Decodes a still image, or the first frame of an animated one, in any supported format.

use image::ImageFormat;

use super::stored::StoredImage;
use super::{Image, aseprite, dds};
use crate::{Error, File, Result};

const FORMATS: &str = "PNG, JPEG, BMP, GIF, DDS or Aseprite";
const KTX_SIGNATURE: &[u8] = b"\xabKTX ";

/// Decodes a model's texture. As glTF requires, its orientation and colour profile are ignored.
pub(crate) fn decode_texture(file: &File) -> Result<Image> {
    #[cfg(feature = "compressed-models")]
    if file.bytes().starts_with(KTX_SIGNATURE) {
        return super::ktx2::decode(file.bytes()).map_err(|error| error.in_file(file.name()));
    }
    decode(file).map(|stored| stored.image)
}

pub(super) fn decode(file: &File) -> Result<StoredImage> {
    let bytes = file.bytes();
    let stored = match detect_format(bytes) {
        _ if bytes.starts_with(dds::SIGNATURE) => dds::decode(bytes).map(StoredImage::from),
        Some(format) if is_supported(format) => StoredImage::decode(format, bytes),
        _ if aseprite::recognises(bytes) => aseprite::first_frame(file),
        Some(format) => Err(unsupported(&format!("{format:?}"))),
        None if bytes.starts_with(KTX_SIGNATURE) => Err(unsupported("KTX")),
        None => Err(Error::new(format!("this is not a {FORMATS} image"))),
    };
    let stored = stored.map_err(|error| error.in_file(file.name()))?;
    Ok(StoredImage { image: stored.image.read_from(file), ..stored })
}

pub(super) fn detect_format(bytes: &[u8]) -> Option<ImageFormat> {
    // A text file may start with `BM` too, but only a BMP file has a header length below 256 here.
    let is_bmp = || bytes.get(15..18).is_none_or(|length| length == [0; 3]);
    image::guess_format(bytes).ok().filter(|&format| format != ImageFormat::Bmp || is_bmp())
}

/// An `.hdr` file is read only as an `Environment`.
pub(super) fn is_supported(format: ImageFormat) -> bool {
    format.reading_enabled() && format != ImageFormat::Hdr
}

fn unsupported(format: &str) -> Error {
    Error::new(format!("{} images cannot be read; save it as {FORMATS}", format.to_uppercase()))
}
