//! The RGBA image type. The modules below it read each file format.

mod aseprite;
mod blend;
mod colour_profile;
mod dds;
mod exported_sheet;
mod flipbook;
mod gif;
mod jpeg;
#[cfg(feature = "compressed-models")]
mod ktx2;
mod load;
mod png;
mod serialisation;
mod slice;
mod still;
mod stored;

use std::sync::{Arc, OnceLock};

use glam::{UVec2, Vec2};
use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ExtendedColorType, ImageEncoder, RgbaImage};

use crate::{Colour, Error, File, Result};
use colour_profile::SrgbConversion;
pub use flipbook::{Flipbook, FrameTag};
pub use slice::{Slice, SliceKey};
pub(crate) use still::decode_texture;

/// An RGBA image in sRGB with straight alpha, top row first.
///
/// It is read from PNG, JPEG, BMP, GIF, DDS or Aseprite. An animated file gives its first frame. A
/// path may have one of these suffixes:
///
/// | Suffix | Gives |
/// |---|---|
/// | `hero.bmp#ff00ff` | The image with that colour made transparent |
/// | `hero.bmp#key` | The same, for the colour of its top left pixel |
/// | `hero.gif#frames` | Every frame, as a [`Flipbook`] lays them out |
/// | `ui.aseprite#button` | The part of the first frame that the [`Slice`] of that name covers |
///
/// An image can be serialised into a replay. One that was read from outside the level's own folder
/// is stored as a transparent image of the same size, so rules must not read its pixels.
#[derive(Clone)]
pub struct Image {
    size: UVec2,
    rgba: Arc<Vec<u8>>,
    frames: Frames,
    slices: Arc<[Slice]>,
    warnings: Vec<Error>,
    /// The pixels before a colour profile changed them, since a colour key names a stored colour.
    unconverted: Option<Arc<Vec<u8>>>,
    /// The original JPEG file, for replays: a photograph would be many times larger as a PNG file.
    jpeg: Option<Arc<[u8]>>,
    /// Caches the PNG or JPEG file that replays store.
    replay_bytes: Arc<OnceLock<Vec<u8>>>,
    /// Whether this may be a personal file of the player's, whose pixels must stay out of replays.
    pub(crate) is_private: bool,
}

/// Whether an image is animated, and where its other frames are.
#[derive(Clone)]
enum Frames {
    Still,
    /// The image is a sheet of all the frames.
    Sheet,
    /// The image is the first frame. The others are decoded from this file on demand.
    Encoded(Arc<File>),
}

impl Image {
    /// The longest side, in pixels, of an image that will be decoded.
    pub const MAX_SIDE: u32 = 8192;

    /// The extensions of image files, for identifying one that is too damaged to recognise.
    pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "bmp", "gif", "dds", "ase", "aseprite"];

    /// An image from RGBA bytes, four per pixel.
    ///
    /// # Panics
    /// If the image is empty or `rgba` has the wrong length.
    pub fn new(size: UVec2, rgba: Vec<u8>) -> Self {
        assert!(size.min_element() > 0, "an image has at least one pixel");
        assert_eq!(rgba.len(), size.x as usize * size.y as usize * 4, "four bytes a pixel");
        Self {
            size,
            rgba: rgba.into(),
            frames: Frames::Still,
            slices: Arc::default(),
            warnings: Vec::new(),
            unconverted: None,
            jpeg: None,
            replay_bytes: Arc::default(),
            is_private: false,
        }
    }

    /// An image whose pixels are given by a function of the column and row.
    pub fn from_fn(size: UVec2, mut paint: impl FnMut(u32, u32) -> Colour) -> Self {
        let mut pixels = Vec::with_capacity(size.element_product() as usize);
        for y in 0..size.y {
            pixels.extend((0..size.x).map(|x| paint(x, y).to_bytes()));
        }
        Self::new(size, pixels.into_flattened())
    }

    pub(crate) fn check_size(size: UVec2) -> Result<UVec2> {
        let UVec2 { x, y } = size;
        let limit = Self::MAX_SIDE;
        if size.min_element() == 0 || size.max_element() > limit {
            let cause = format!("the image is {x} x {y}; each side must be 1 to {limit} pixels");
            return Err(Error::new(cause));
        }
        Ok(size)
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The RGBA bytes, four per pixel.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The pixel in column `x` of row `y`.
    pub fn pixel(&self, x: u32, y: u32) -> Colour {
        let index = y as usize * self.size.x as usize + x as usize;
        let [r, g, b, a] = self.rgba.as_chunks().0[index];
        Colour::rgba(r, g, b, a)
    }

    /// Whether its file holds several frames, which a [`Flipbook`] can read.
    pub fn is_animated(&self) -> bool {
        !matches!(self.frames, Frames::Still)
    }

    /// The slices of an Aseprite file or sheet. Replays do not store them.
    pub fn slices(&self) -> &[Slice] {
        &self.slices
    }

    /// Where the slice of this name is in the first frame.
    pub fn slice(&self, name: &str) -> Option<SliceKey> {
        self.slices.iter().find(|slice| slice.name == name)?.at(0)
    }

    /// What its file holds that is not read.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    fn warn(&mut self, cause: impl std::fmt::Display) {
        self.warnings.push(Error::new(cause));
    }

    /// Records what follows from the file that the image was read from.
    fn read_from(mut self, file: &File) -> Self {
        self.is_private |= file.is_private();
        for warning in &mut self.warnings {
            *warning = warning.clone().in_file(file.name());
        }
        self
    }

    /// Applies a colour key: pixels of this colour become transparent, whatever their alpha was.
    #[doc(alias("color key", "chroma key"))]
    pub fn keyed(&self, key: Colour) -> Self {
        self.keyed_by(|pixel| pixel[..3] == [key.r, key.g, key.b])
    }

    /// A copy in which the pixels that `is_key` accepts are transparent.
    pub(crate) fn keyed_by(&self, is_key: impl Fn([u8; 4]) -> bool) -> Self {
        let stored = self.unconverted.as_ref().unwrap_or(&self.rgba).as_chunks::<4>().0;
        let pixels = self.rgba.as_chunks::<4>().0.iter().zip(stored);
        let keyed = pixels.flat_map(
            |(&pixel, &stored)| if is_key(pixel) || is_key(stored) { [0; 4] } else { pixel },
        );
        self.with_pixels(self.size, keyed.collect())
    }

    /// A still image with other pixels, and this one's slices, warnings and privacy.
    fn with_pixels(&self, size: UVec2, rgba: Vec<u8>) -> Self {
        Self {
            slices: self.slices.clone(),
            warnings: self.warnings.clone(),
            is_private: self.is_private,
            ..Self::new(size, rgba)
        }
    }

    /// The pixels under a slice, with that slice moved to match. It is cropped to the image.
    fn cropped_to_slice(&self, name: &str) -> Option<Self> {
        let slice = self.slices.iter().find(|slice| slice.name == name)?;
        let key = slice.at(0)?;
        let min = key.bounds.min.max(Vec2::ZERO).as_uvec2();
        let size = key.bounds.max.as_uvec2().min(self.size).saturating_sub(min);
        Self::check_size(size).ok()?;
        let keys = vec![key.moved(-min.as_vec2())];
        Some(Self {
            slices: [Slice { keys, ..slice.clone() }].into(),
            is_private: self.is_private,
            ..Self::from_fn(size, |x, y| self.pixel(min.x + x, min.y + y))
        })
    }

    fn oriented(mut self, orientation: Orientation) -> Self {
        let rgba = Arc::unwrap_or_clone(std::mem::take(&mut self.rgba));
        let pixels = RgbaImage::from_raw(self.size.x, self.size.y, rgba);
        let mut image = DynamicImage::from(pixels.expect("four bytes a pixel"));
        image.apply_orientation(orientation);
        self.with_pixels(UVec2::new(image.width(), image.height()), image.into_bytes())
    }

    fn converted_from(mut self, icc_profile: &[u8]) -> Self {
        match SrgbConversion::from_icc(icc_profile) {
            None => self.warn("its colour profile is ignored; convert the image to sRGB"),
            Some(conversion) if conversion.is_identity() => {}
            Some(conversion) => {
                let converted = Arc::new(conversion.convert(&self.rgba));
                self.unconverted = Some(std::mem::replace(&mut self.rgba, converted));
            }
        }
        self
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

impl Default for Image {
    /// One transparent pixel, as a placeholder for a render target.
    fn default() -> Self {
        Self::new(UVec2::ONE, vec![0; 4])
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.rgba) == (other.size, &other.rgba)
    }
}

impl Eq for Image {}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({} x {})", self.size.x, self.size.y)
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;
    use crate::Asset;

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
    fn invalid_truncated_and_oversized_files_say_why() {
        let cause = |bytes: &[u8]| decode(bytes).unwrap_err().to_string();
        let wide = Image::from_fn(uvec2(Image::MAX_SIDE + 1, 1), |_, _| Colour::WHITE).to_png();
        assert!(cause(b"hello").starts_with("a.png: this is not a"));
        assert!(cause(&wide[..20]).contains("cannot be read"));
        assert!(cause(&wide).contains("8193 x 1"));
    }
}
