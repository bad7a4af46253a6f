//! Limits on the size of one model file. Loaders charge each quota before they allocate.

use std::cell::OnceCell;
use std::sync::Arc;

use glam::UVec2;

use crate::image::decode_texture;
use crate::quota::Quota;
use crate::{Error, File, Image, Result};

pub(super) const MAX_TRIANGLES: usize = 2_000_000;
pub(super) const MAX_BYTES: usize = 500_000_000;

/// Which limits an image counts against. A model is still usable without its maps, so they have
/// limits of their own, and passing those loses only the remaining maps.
#[derive(Clone, Copy)]
pub(super) enum ImageUse {
    BaseColour,
    Map,
}

pub(super) struct Budget {
    pub(super) triangles: Quota,
    pub(super) parts: Quota,
    pub(super) bytes: Quota,
    pub(super) files: Quota,
    pub(super) joints: Quota,
    pub(super) key_frames: Quota,
    /// Every scene has its own copy of the file's nodes and animations.
    pub(super) scene_copies: Quota,
    pixels: Quota,
    map_files: Quota,
    map_bytes: Quota,
    map_pixels: Quota,
    /// The limit that the maps have passed, after which no more are decoded.
    map_error: OnceCell<Error>,
}

impl Budget {
    pub(super) fn new() -> Self {
        let quota = |limit, unit| Quota::new("model", limit, unit);
        Self {
            triangles: quota(MAX_TRIANGLES, "triangles"),
            parts: quota(50_000, "parts"),
            bytes: quota(MAX_BYTES, "bytes of buffers, images and names"),
            files: quota(1_000, "buffers, images and material files"),
            joints: quota(50_000, "joints"),
            key_frames: quota(10_000_000, "key frames and morph target vertices"),
            scene_copies: quota(1_000_000, "nodes and animation channels in its other scenes"),
            pixels: quota(140_000_000, "pixels of textures"),
            map_files: quota(1_000, "maps"),
            map_bytes: quota(500_000_000, "bytes of maps"),
            map_pixels: quota(140_000_000, "pixels of maps"),
            map_error: OnceCell::new(),
        }
    }

    /// Counts a file that the model refers to, found or not. The outer error is an exceeded limit.
    pub(super) fn count_file(&self, file: Result<File>) -> Result<Result<File>> {
        self.files.spend(1)?;
        self.bytes.spend(file.as_ref().map_or(0, |file| file.bytes().len()))?;
        Ok(file)
    }

    /// Decodes a texture. The outer error is an exceeded limit; the inner is an unreadable image.
    pub(super) fn decode_texture(
        &self,
        usage: ImageUse,
        open: impl FnOnce() -> Result<File>,
    ) -> Result<Result<Arc<Image>>> {
        let decode = |[files, bytes, pixels]: [&Quota; 3]| {
            files.spend(1)?;
            let file = open();
            bytes.spend(file.as_ref().map_or(0, |file| file.bytes().len()))?;
            let image = file.and_then(|file| decode_texture(&file));
            pixels.spend(image.as_ref().map_or(0, |image| image.rgba().len() / 4))?;
            Ok(image.map(Arc::new))
        };
        match (usage, self.map_error.get()) {
            (ImageUse::BaseColour, _) => decode([&self.files, &self.bytes, &self.pixels]),
            (ImageUse::Map, Some(error)) => Err(error.clone()),
            (ImageUse::Map, None) => decode([&self.map_files, &self.map_bytes, &self.map_pixels])
                .map_err(|error| self.map_error.get_or_init(|| maps_left_out(&error)).clone()),
        }
    }

    /// Counts an image that a loader is about to compute from others.
    pub(super) fn count_baked_map(&self, size: UVec2) -> Result<()> {
        let pixels = size.element_product() as usize;
        self.map_pixels.spend(pixels).map_err(|error| maps_left_out(&error))
    }
}

fn maps_left_out(error: &Error) -> Error {
    Error::new(format!("some maps are left out: {}", error.cause()))
}
