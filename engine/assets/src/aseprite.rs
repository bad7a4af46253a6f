//! Aseprite files as images: the first frame, with its visible layers flattened.

use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use glam::{UVec2, uvec2};

use crate::{Error, Image, Result};

pub(crate) fn recognises(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Image> {
    // The library indexes by what the file says, and panics where that is wrong.
    std::panic::catch_unwind(|| flatten(bytes)).unwrap_or_else(|_| Err(damaged()))
}

fn damaged() -> Error {
    Error::new("the Aseprite file is damaged, or has a tilemap layer, which is not read")
}

fn flatten(bytes: &[u8]) -> Result<Image> {
    let file = AsepriteFile::load(bytes).map_err(|_| damaged())?;
    let blank = |(width, height): (u16, u16)| -> Result<(UVec2, Vec<u8>)> {
        let size = Image::check_size(uvec2(width.into(), height.into()))?;
        Ok((size, vec![0; size.element_product() as usize * 4]))
    };
    for cel in &file.frames().first().ok_or_else(damaged)?.cels {
        file.load_image(cel.image_index, &mut blank(cel.size)?.1).map_err(|_| damaged())?;
    }
    let (size, mut rgba) = blank(file.size())?;
    file.render_frame(0, &mut rgba, &LayerSelection::Visible).map_err(|_| damaged())?;
    Ok(Image::new(size, rgba))
}
