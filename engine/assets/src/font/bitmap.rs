//! One glyph as pixels.

use cosmic_text::{SwashContent, SwashImage};
use glam::{IVec2, ivec2, uvec2};

use crate::{Colour, Image};

/// A glyph drawn at one size.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GlyphBitmap {
    /// White with the glyph in its alpha, unless it has colours of its own.
    pub image: Image,
    /// From the glyph's origin on the baseline to the image's top left.
    pub offset: IVec2,
    /// Whether it has colours of its own, as an emoji does.
    pub coloured: bool,
}

impl GlyphBitmap {
    /// Takes a rasterised glyph and grows it by `spread` pixels on every side.
    pub(super) fn new(glyph: SwashImage, spread: f32) -> Option<Self> {
        let size = uvec2(glyph.placement.width, glyph.placement.height);
        let offset = ivec2(glyph.placement.left, -glyph.placement.top);
        if size.min_element() == 0 {
            return None;
        }
        if glyph.content != SwashContent::Mask {
            return Some(Self { image: Image::new(size, glyph.data), offset, coloured: true });
        }
        let margin = spread.ceil() as u32;
        let grown_size = size + 2 * margin;
        let mut grown = vec![0u8; grown_size.element_product() as usize];
        for (shift, strength) in round_pen(spread) {
            let corner = (shift + margin as i32).as_uvec2();
            for (y, row) in (corner.y..).zip(glyph.data.chunks_exact(size.x as usize)) {
                let out = &mut grown[(y * grown_size.x + corner.x) as usize..];
                for (out, &ink) in out.iter_mut().zip(row) {
                    *out = (*out).max(((u16::from(ink) * strength) >> 8) as u8);
                }
            }
        }
        let image = Image::from_fn(grown_size, |x, y| {
            Colour::rgba(255, 255, 255, grown[(y * grown_size.x + x) as usize])
        });
        Some(Self { image, offset: offset - margin as i32, coloured: false })
    }
}

/// The pixels under a soft-edged disc, each with its strength out of 256.
fn round_pen(radius: f32) -> impl Iterator<Item = (IVec2, u16)> {
    let reach = radius.ceil() as i32;
    let square = (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| ivec2(x, y)));
    square
        .map(move |at| {
            (at, ((radius + 1.0 - at.as_vec2().length()).clamp(0.0, 1.0) * 256.0) as u16)
        })
        .filter(|&(_, strength)| strength > 0)
}
