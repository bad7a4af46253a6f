//! A picture on a canvas.

use coinop_assets::{Colour, Handle, Image};
use coinop_core::math::Rect;
use glam::{UVec2, Vec2};

use super::Anchor;

/// How a sprite's pixels are spread over the screen's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// Blended, for smooth art.
    Linear,
    /// Square, with no blending at all.
    Nearest,
    /// Square and evenly wide at any scale or angle, blending only the screen pixel at each edge.
    Crisp,
}

/// An image, or a part of one, and how it is drawn.
// A frame may have 100,000, so it is small, and ordered for the renderer to read many fields at once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[repr(C)]
pub struct Sprite {
    /// Where its anchor goes.
    pub position: Vec2,
    /// In units if it is [`SIZED`], and otherwise in multiples of the region.
    extent: Vec2,
    /// The point it is placed by and turns about.
    #[doc(hidden)]
    pub anchor: Anchor,
    /// Radians clockwise.
    #[doc(hidden)]
    pub rotation: f32,
    /// Multiplies its colours.
    #[doc(hidden)]
    pub tint: Colour,
    /// The left, top, width and height of the part shown, in pixels. It may run off the image.
    pub region: [u16; 4],
    /// The picture.
    pub image: Handle<Image>,
    /// From 0, invisible, to 255.
    pub opacity: u8,
    /// How far it is washed to white, from 0 to 255.
    pub flash: u8,
    /// How its pixels are scaled.
    #[doc(hidden)]
    pub filter: Filter,
    switches: u8,
}

const SIZED: u8 = 1;
const FLIP_X: u8 = 2;
const FLIP_Y: u8 = 4;
const ADDITIVE: u8 = 8;
pub(super) const WHOLE: [u16; 4] = [0, 0, u16::MAX, u16::MAX];

impl Sprite {
    #[inline]
    pub(crate) fn new(image: Handle<Image>, position: Vec2, filter: Filter, opacity: f32) -> Self {
        Self {
            image,
            region: WHOLE,
            position,
            extent: Vec2::ONE,
            anchor: Anchor::CENTRE,
            rotation: 0.0,
            tint: Colour::WHITE,
            opacity: if opacity == 1.0 { 255 } else { level(opacity) },
            flash: 0,
            filter,
            switches: 0,
        }
    }

    /// Shows only a part of the image, given in pixels. Its neighbours never bleed in.
    #[inline]
    pub fn region(&mut self, region: Rect) -> &mut Self {
        self.region = region_in_pixels(region);
        self
    }

    /// Sets its size in units, before any scaling. Otherwise a pixel is a unit.
    #[inline]
    pub fn size(&mut self, size: Vec2) -> &mut Self {
        self.extent = if self.switches & SIZED == 0 { self.extent * size } else { size };
        self.switch(SIZED, true)
    }

    /// Scales it evenly.
    #[inline]
    pub fn scale(&mut self, scale: f32) -> &mut Self {
        self.stretch(Vec2::splat(scale))
    }

    /// Scales its width and height separately.
    #[inline]
    pub fn stretch(&mut self, scale: Vec2) -> &mut Self {
        self.extent *= scale;
        self
    }

    /// Sets its opacity, from 0 to 1.
    #[inline]
    pub fn opacity(&mut self, opacity: f32) -> &mut Self {
        self.opacity = level(opacity);
        self
    }

    /// Washes it towards white, from 0 to 1.
    #[inline]
    pub fn flash(&mut self, flash: f32) -> &mut Self {
        self.flash = level(flash);
        self
    }

    /// Swaps left and right.
    #[inline]
    pub fn flip_x(&mut self, flips: bool) -> &mut Self {
        self.switch(FLIP_X, flips)
    }

    /// Swaps top and bottom.
    #[inline]
    pub fn flip_y(&mut self, flips: bool) -> &mut Self {
        self.switch(FLIP_Y, flips)
    }

    /// Makes it add light instead of covering.
    #[inline]
    pub fn additive(&mut self, adds: bool) -> &mut Self {
        self.switch(ADDITIVE, adds)
    }

    setters! {
        /// Sets the point it is placed by and turns about.
        anchor: Anchor;
        /// Turns it clockwise, in radians.
        rotation: f32;
        /// Multiplies its colours.
        tint: Colour;
        /// Sets how its pixels are scaled.
        filter: Filter;
    }

    /// The corner and size of the part shown, given the size of its image.
    #[inline]
    #[doc(hidden)]
    pub fn part_of(&self, image_size: UVec2) -> (UVec2, UVec2) {
        region_within(self.region, image_size)
    }

    /// Its size in units, given that of the part shown in pixels.
    #[inline]
    pub fn size_for(&self, pixels: Vec2) -> Vec2 {
        if self.switches & SIZED == 0 { self.extent * pixels } else { self.extent }
    }

    /// Whether left and right are swapped, and whether top and bottom are.
    #[inline]
    #[doc(hidden)]
    pub fn flips(&self) -> [bool; 2] {
        [FLIP_X, FLIP_Y].map(|switch| self.switches & switch != 0)
    }

    /// Numbers that are equal for two sprites if they show the same pixels in the same way,
    /// whatever their places, sizes and tints: one for the region, the image and the style.
    #[inline]
    #[doc(hidden)]
    pub fn look(&self) -> (u64, u32, u32) {
        let style = [self.opacity, self.flash, self.filter as u8, self.switches];
        let region = self.region.iter().rfold(0, |sum, &pixels| sum << 16 | u64::from(pixels));
        (region, self.image.index() as u32, u32::from_le_bytes(style))
    }

    /// Whether the two differ in nothing but their positions.
    #[inline]
    #[doc(hidden)]
    pub fn is_twin_of(&self, other: &Self) -> bool {
        let rest = |it: &Self| {
            let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
            let bits = |vector: Vec2| pair(vector.x.to_bits(), vector.y.to_bits());
            let ((region, image, style), tint) =
                (it.look(), u32::from_le_bytes(it.tint.to_bytes()));
            [
                bits(it.extent),
                bits(it.anchor.0),
                pair(it.rotation.to_bits(), tint),
                region,
                pair(image, style),
            ]
        };
        // Comparing whole words with no branch is faster than comparing floats.
        rest(self).into_iter().zip(rest(other)).fold(0, |unlike, (a, b)| unlike | (a ^ b)) == 0
    }

    /// The number that [`scale`](Self::scale) or [`size`](Self::size) left, before any region.
    #[doc(hidden)]
    #[inline]
    pub fn extent(&self) -> Vec2 {
        self.extent
    }

    /// What [`extent`](Self::extent) is in multiples of, given the part shown in pixels.
    #[doc(hidden)]
    #[inline]
    pub fn unit(&self, pixels: Vec2) -> Vec2 {
        if self.switches & SIZED == 0 { pixels } else { Vec2::ONE }
    }

    /// Whether it adds light instead of covering.
    #[inline]
    #[doc(hidden)]
    pub fn is_additive(&self) -> bool {
        self.switches & ADDITIVE != 0
    }

    #[inline]
    fn switch(&mut self, switch: u8, is_on: bool) -> &mut Self {
        self.switches = self.switches & !switch | if is_on { switch } else { 0 };
        self
    }
}

#[inline]
fn level(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

#[inline]
pub(super) fn region_in_pixels(region: Rect) -> [u16; 4] {
    let (corner, size) = (region.min, region.size());
    [corner.x, corner.y, size.x, size.y].map(|pixels| pixels as u16)
}

/// A region that runs off its image must not show the image's neighbours in the atlas.
#[inline]
pub(super) fn region_within(region: [u16; 4], image_size: UVec2) -> (UVec2, UVec2) {
    if region == WHOLE {
        return (UVec2::ZERO, image_size);
    }
    let [x, y, width, height] = region.map(u32::from);
    let corner = UVec2::new(x, y).min(image_size - 1);
    (corner, UVec2::new(width, height).min(image_size - corner))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sprite_stays_small() {
        assert_eq!(size_of::<super::Sprite>(), 48);
    }
}
