//! An image stretched over a box in nine slices, so that its corners keep their shape.

use coinop_assets::{Colour, Handle, Image};
use coinop_core::math::Rect;
use glam::{UVec2, vec2};

use super::sprite::{WHOLE, region_in_pixels, region_within};
use super::{Anchor, Canvas, Filter, Other, Sprite};

/// A nine-slice panel: its corners stay as drawn, its sides stretch one way and its middle both.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Panel {
    /// The picture.
    #[doc(hidden)]
    pub image: Handle<Image>,
    /// The left, top, width and height of the part used, in pixels. It may run off the image.
    pub(crate) region: [u16; 4],
    /// The box it fills. In one too small for the borders, they shrink.
    pub(crate) rect: Rect,
    /// The widths of its left, top, right and bottom borders, in the image's pixels.
    pub(crate) borders: [u16; 4],
    /// Units to one pixel of the borders.
    pub(crate) scale: f32,
    /// Multiplies its colours.
    pub(crate) tint: Colour,
    /// From 0, invisible, to 1.
    pub(crate) opacity: f32,
    /// How its pixels are scaled.
    pub(crate) filter: Filter,
}

impl Canvas {
    /// Stretches an image over a box, but for a `border` of so many pixels on each side.
    pub fn panel(&mut self, image: Handle<Image>, rect: Rect, border: u16) -> &mut Panel {
        let panel = Panel {
            image,
            region: WHOLE,
            rect,
            borders: [border; 4],
            scale: 1.0,
            tint: Colour::WHITE,
            opacity: self.opacity,
            filter: self.filter,
        };
        push!(self, Panel(panel))
    }
}

impl Panel {
    /// Uses only a part of the image, given in pixels.
    pub fn region(&mut self, region: Rect) -> &mut Self {
        self.region = region_in_pixels(region);
        self
    }

    setters! {
        /// Sets the left, top, right and bottom borders separately.
        borders: [u16; 4];
        /// Magnifies the borders.
        scale: f32;
        /// Multiplies its colours.
        tint: Colour;
        /// Sets its opacity.
        opacity: f32;
        /// Sets how its pixels are scaled.
        filter: Filter;
    }

    /// The sprites that it is made of, given the size of its image.
    #[doc(hidden)]
    pub fn slices(&self, image_size: UVec2) -> impl Iterator<Item = Sprite> {
        let (corner, texels) = region_within(self.region, image_size);
        let [columns, rows] = [0, 1].map(|axis| {
            // The middle keeps at least one pixel, or the panel would have a hole.
            let spare = texels[axis].saturating_sub(1);
            let near = u32::from(self.borders[axis]).min(spare);
            let far = u32::from(self.borders[axis + 2]).min(spare - near);
            let (least, most) = (self.rect.min[axis], self.rect.max[axis]);
            let scale = self.scale.min((most - least) / (near + far) as f32);
            let cuts = [0, near, texels[axis] - far, texels[axis]].map(|cut| cut + corner[axis]);
            let edges = [least, least + near as f32 * scale, most - far as f32 * scale, most];
            [0, 1, 2].map(|i| (cuts[i], cuts[i + 1] - cuts[i], edges[i], edges[i + 1] - edges[i]))
        });
        let cells = rows.into_iter().flat_map(move |row| columns.map(|column| (column, row)));
        cells.filter(|(across, down)| across.3 > 0.0 && down.3 > 0.0).map(|(across, down)| {
            let mut slice =
                Sprite::new(self.image, vec2(across.2, down.2), self.filter, self.opacity);
            slice.region = [across.0, down.0, across.1, down.1].map(|pixels| pixels as u16);
            *slice.size(vec2(across.3, down.3)).anchor(Anchor::TOP_LEFT).tint(self.tint)
        })
    }
}
