//! The light that arrives from every direction, as read from a Radiance `.hdr` panorama.

use std::f32::consts::{PI, TAU};

use glam::{UVec2, Vec3, uvec2, vec3};
use image::codecs::hdr::{HdrDecoder, SIGNATURE};
use image::{DynamicImage, ImageDecoder};

use crate::{Asset, Error, File, Image, Result};

/// A panorama of linear light, which lights a world and shows in its reflections.
#[doc(alias("HDRI", "skybox", "IBL"))]
#[derive(Clone, Debug)]
pub struct Environment {
    /// An equirectangular image of [`Self::SIZE`], from the top left. Its middle faces +X.
    pub(crate) pixels: Vec<Vec3>,
}

impl Environment {
    /// Every panorama is resampled to this size.
    pub const SIZE: UVec2 = uvec2(1024, 512);
    /// Brighter light would overflow a half-precision texture.
    const MAX_LIGHT: f32 = 60_000.0;

    /// Makes one from the light that comes from each direction. At 1, white surfaces are white.
    pub fn from_fn(mut light_from: impl FnMut(Vec3) -> Vec3) -> Self {
        Self::from_pixels(|pixel| {
            let fraction = (pixel.as_vec2() + 0.5) / Self::SIZE.as_vec2();
            let (across, up) = (fraction.y * PI).sin_cos();
            let (z, x) = ((fraction.x - 0.5) * TAU).sin_cos();
            light_from(vec3(x * across, up, z * across))
        })
    }

    /// Whether the file starts as a Radiance `.hdr` does.
    pub fn recognises(file: &File) -> bool {
        file.bytes().starts_with(SIGNATURE) || file.bytes().starts_with(b"#?RGBE")
    }

    fn from_pixels(light_at: impl FnMut(UVec2) -> Vec3) -> Self {
        let places = (0..Self::SIZE.y).flat_map(|y| (0..Self::SIZE.x).map(move |x| uvec2(x, y)));
        let limit =
            |light: Vec3| light.map(|channel| channel.max(0.0)).min(Vec3::splat(Self::MAX_LIGHT));
        Self { pixels: places.map(light_at).map(limit).collect() }
    }

    fn read(file: &File) -> Result<Self> {
        if !Self::recognises(file) {
            return Err(Error::new("this is not a Radiance image; save the panorama as .hdr"));
        }
        let unreadable = |error| Error::new(format!("the panorama cannot be read: {error}"));
        let decoder = HdrDecoder::new_nonstrict(file.bytes()).map_err(unreadable)?;
        let size = Image::check_size(decoder.dimensions().into())?;
        if size.x.abs_diff(2 * size.y) > 1 {
            let cause = format!(
                "it is {} x {}, but a panorama is twice as wide as it is high",
                size.x, size.y
            );
            return Err(Error::new(cause));
        }
        let image = DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_rgb32f();
        // The `image` crate's resizing clamps to 1, so this takes the mean of each block itself.
        Ok(Self::from_pixels(|pixel| {
            let min = pixel * size / Self::SIZE;
            let max = ((pixel + 1) * size / Self::SIZE).max(min + 1);
            let block = (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y)));
            let sum: Vec3 = block.map(|(x, y)| Vec3::from(image[(x, y)].0)).sum();
            sum / (max - min).element_product() as f32
        }))
    }
}

impl Asset for Environment {
    fn decode(file: &File) -> Result<Self> {
        Self::read(file).map_err(|error| error.in_file(file.name()))
    }
}
