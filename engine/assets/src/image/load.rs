//! Chooses the reader for an image file, and handles suffixes such as `#key` (a colour key).

use std::sync::Arc;

use image::metadata::Orientation;

use super::{Flipbook, Frames, Image, aseprite, dds, exported_sheet, gif, jpeg, png, still};
use crate::{Asset, Colour, File, Result};

impl Image {
    /// Whether the file starts with the signature of a supported image format.
    pub fn recognises(file: &File) -> bool {
        aseprite::recognises(file.bytes())
            || file.bytes().starts_with(dds::SIGNATURE)
            || exported_sheet::recognises(file)
            || still::detect_format(file.bytes()).is_some_and(still::is_supported)
    }
}

impl Asset for Image {
    fn decode(file: &File) -> Result<Self> {
        let bytes = file.bytes();
        if still::detect_format(bytes).is_none() && exported_sheet::recognises(file) {
            return Ok(Self { frames: Frames::Sheet, ..Flipbook::decode(file)?.sheet });
        }
        let mut stored = still::decode(file)?;
        let is_animated =
            aseprite::is_animated(bytes) || gif::is_animated(bytes) || png::is_animated(bytes);
        if is_animated && stored.orientation != Orientation::NoTransforms {
            stored.orientation = Orientation::NoTransforms;
            stored.image.warn("the EXIF orientation of an animation is ignored");
        }
        let orientation = stored.orientation;
        let mut image = stored.displayed();
        if is_animated {
            image.frames = Frames::Encoded(Arc::new(file.clone()));
        }
        if png::has_unread_colour_space(bytes) {
            image.warn("its gamma and primaries are ignored, so its colours are taken as sRGB");
        }
        let needs_profile = image.unconverted.is_some();
        image.jpeg = jpeg::without_metadata(bytes, orientation, needs_profile).map(Arc::from);
        Ok(image.read_from(file))
    }

    fn piece(&self, name: &str) -> Option<Self> {
        match (name, &self.frames) {
            ("frames", Frames::Encoded(file)) => Some(Flipbook::decode(file).ok()?.sheet),
            ("frames", _) => Some(self.clone()),
            _ if self.slice(name).is_some() => self.cropped_to_slice(name),
            ("key", _) => Some(self.keyed(self.pixel(0, 0))),
            _ => {
                let key = u32::from_str_radix(name, 16).ok().filter(|_| name.len() == 6)?;
                Some(self.keyed(Colour::hex(key)))
            }
        }
    }
}

impl Asset for Flipbook {
    /// A still image gives a flipbook of one frame.
    fn decode(file: &File) -> Result<Self> {
        let flipbook = match file.bytes() {
            bytes if aseprite::recognises(bytes) => aseprite::flipbook(file),
            bytes if gif::recognises(bytes) => gif::flipbook(bytes),
            bytes if png::is_animated(bytes) => png::flipbook(bytes),
            _ if exported_sheet::recognises(file) => exported_sheet::flipbook(file),
            _ => Image::decode(file).map(|sheet| Self {
                frame_size: sheet.size,
                sheet,
                frame_durations: vec![1.0],
                tags: Vec::new(),
                plays: 0,
            }),
        };
        let flipbook = flipbook.map_err(|error| error.in_file(file.name()))?;
        Ok(Self { sheet: flipbook.sheet.read_from(file), ..flipbook })
    }
}
