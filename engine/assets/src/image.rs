//! Pictures as rows of pixels.

use std::io::Cursor;

use glam::UVec2;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageReader};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Asset, Colour, Error, File, Result, aseprite};

/// A picture in sRGB with straight alpha, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: UVec2,
    rgba: Vec<u8>,
}

impl Image {
    /// The longest side, in pixels, of an image that will be decoded.
    pub const MAX_SIDE: u32 = 8192;

    /// An image from four bytes a pixel.
    ///
    /// # Panics
    /// If the image is empty or `rgba` has the wrong length.
    pub fn new(size: UVec2, rgba: Vec<u8>) -> Self {
        assert!(size.min_element() > 0, "an image has at least one pixel");
        assert_eq!(rgba.len(), size.x as usize * size.y as usize * 4, "four bytes a pixel");
        Self { size, rgba }
    }

    /// An image painted by a function of each pixel's column and row.
    pub fn from_fn(size: UVec2, mut paint: impl FnMut(u32, u32) -> Colour) -> Self {
        let cells = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y)));
        Self::new(size, cells.flat_map(|(x, y)| paint(x, y).to_bytes()).collect())
    }

    /// Whether the bytes start like an image in a format that is read.
    pub fn recognises(file: &File) -> bool {
        aseprite::recognises(file.bytes())
            || image::guess_format(file.bytes()).is_ok_and(|format| format.reading_enabled())
    }

    pub(crate) fn check_size(size: UVec2) -> Result<UVec2> {
        let (UVec2 { x, y }, limit) = (size, Self::MAX_SIDE);
        if size.min_element() == 0 || size.max_element() > limit {
            return Err(Error::new(format!(
                "the image is {x} x {y}; each side must be 1 to {limit} pixels"
            )));
        }
        Ok(size)
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Four bytes a pixel.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The pixel in column `x` of row `y`.
    pub fn pixel(&self, x: u32, y: u32) -> Colour {
        let at = (y as usize * self.size.x as usize + x as usize) * 4;
        Colour::rgba(self.rgba[at], self.rgba[at + 1], self.rgba[at + 2], self.rgba[at + 3])
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(&self.rgba, self.size.x, self.size.y, ExtendedColorType::Rgba8)
            .expect("the size was checked when the image was made");
        png
    }
}

impl Asset for Image {
    fn decode(file: &File) -> Result<Self> {
        decode(file.bytes()).map_err(|error| error.in_file(file.name()))
    }
}

fn decode(bytes: &[u8]) -> Result<Image> {
    if aseprite::recognises(bytes) {
        return aseprite::decode(bytes);
    }
    let format = image::guess_format(bytes)
        .map_err(|_| Error::new("this is not a PNG, JPEG or Aseprite image"))?;
    let damaged = |error| Error::new(format!("the image cannot be read: {error}"));
    let decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let size = Image::check_size(decoder.dimensions().into())?;
    Ok(Image::new(
        size,
        DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8().into_raw(),
    ))
}

/// A stored image has a byte for so many pixels, so a small replay cannot hold a huge one.
const MOST_PIXELS_A_BYTE: usize = 64;

/// An image is stored as the bytes of a PNG file, padded if it compresses very well.
impl Serialize for Image {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut png = self.to_png();
        png.resize(png.len().max((self.rgba.len() / 4).div_ceil(MOST_PIXELS_A_BYTE)), 0);
        out.serialize_bytes(&png)
    }
}

impl<'de> Deserialize<'de> for Image {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let png = serde_bytes::ByteBuf::deserialize(from)?;
        let size = ImageReader::with_format(Cursor::new(&png[..]), image::ImageFormat::Png)
            .into_dimensions();
        match size.map_err(serde::de::Error::custom)? {
            (x, y) if u64::from(x) * u64::from(y) > (png.len() * MOST_PIXELS_A_BYTE) as u64 => {
                Err(serde::de::Error::custom("an image is larger than its bytes allow"))
            }
            _ => decode(&png).map_err(serde::de::Error::custom),
        }
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({} x {})", self.size.x, self.size.y)
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    fn decode(bytes: &[u8]) -> Result<Image> {
        Image::decode(&File::from_bytes("a.png", bytes))
    }

    #[test]
    fn a_png_reads_back_as_written() {
        let image = Image::from_fn(uvec2(3, 2), |x, y| Colour::rgba(x as u8, y as u8, 9, 100));
        assert_eq!(decode(&image.to_png()).unwrap(), image);
        assert_eq!(image.pixel(2, 1), Colour::rgba(2, 1, 9, 100));
    }

    #[test]
    fn wrong_cut_and_oversized_files_say_why() {
        let cause = |bytes: &[u8]| decode(bytes).unwrap_err().to_string();
        let wide = Image::from_fn(uvec2(Image::MAX_SIDE + 1, 1), |_, _| Colour::WHITE).to_png();
        assert!(cause(b"hello").starts_with("a.png: this is not a"));
        assert!(cause(&wide[..20]).contains("cannot be read"));
        assert!(cause(&wide).contains("8193 x 1"));
    }
}
