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
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The picture.
    pub image: Handle<Image>,
    /// The left, top, width and height of the part shown, in pixels; all of it if `None`.
    pub region: Option<[u16; 4]>,
    /// Where its anchor goes.
    pub position: Vec2,
    /// Its size in units, before `scale`; the region's size in pixels if `None`.
    pub size: Option<Vec2>,
    /// Multiplies the size.
    pub scale: Vec2,
    /// The point it is placed by and turns about.
    pub anchor: Anchor,
    /// Radians clockwise.
    pub rotation: f32,
    /// Multiplies its colours.
    pub tint: Colour,
    /// From 0, invisible, to 1.
    pub opacity: f32,
    /// How far it is washed to white, from 0 to 1.
    pub flash: f32,
    /// Whether left and right are swapped.
    pub flip_x: bool,
    /// Whether top and bottom are swapped.
    pub flip_y: bool,
    /// Whether it adds light to what is behind it instead of covering it.
    pub additive: bool,
    /// How its pixels are scaled.
    pub filter: Filter,
}

impl Sprite {
    #[inline]
    pub(crate) fn new(image: Handle<Image>, position: Vec2, filter: Filter, opacity: f32) -> Self {
        Self {
            image,
            region: None,
            position,
            size: None,
            scale: Vec2::ONE,
            anchor: Anchor::CENTRE,
            rotation: 0.0,
            tint: Colour::WHITE,
            opacity,
            flash: 0.0,
            flip_x: false,
            flip_y: false,
            additive: false,
            filter,
        }
    }

    /// Shows only a part of the image, given in pixels. Its neighbours never bleed in.
    pub fn region(&mut self, region: Rect) -> &mut Self {
        self.region = Some(region_in_pixels(region));
        self
    }

    /// The corner and size of the part shown, given the size of its image.
    #[inline]
    pub fn part_of(&self, image_size: UVec2) -> (UVec2, UVec2) {
        region_within(self.region, image_size)
    }

    /// Scales it evenly.
    pub fn scale(&mut self, scale: f32) -> &mut Self {
        self.stretch(Vec2::splat(scale))
    }

    /// Scales its width and height separately.
    pub fn stretch(&mut self, scale: Vec2) -> &mut Self {
        self.scale *= scale;
        self
    }

    setters! {
        /// Sets its size in units.
        size: Vec2;
        /// Sets the point it is placed by and turns about.
        anchor: Anchor;
        /// Turns it clockwise, in radians.
        rotation: f32;
        /// Multiplies its colours.
        tint: Colour;
        /// Sets its opacity.
        opacity: f32;
        /// Washes it towards white.
        flash: f32;
        /// Swaps left and right.
        flip_x: bool;
        /// Swaps top and bottom.
        flip_y: bool;
        /// Makes it add light instead of covering.
        additive: bool;
        /// Sets how its pixels are scaled.
        filter: Filter;
    }
}

pub(super) fn region_in_pixels(region: Rect) -> [u16; 4] {
    let (corner, size) = (region.min, region.size());
    [corner.x, corner.y, size.x, size.y].map(|pixels| pixels as u16)
}

/// A region that runs off its image must not show the image's neighbours in the atlas.
#[inline]
pub(super) fn region_within(region: Option<[u16; 4]>, image_size: UVec2) -> (UVec2, UVec2) {
    let Some(region) = region else { return (UVec2::ZERO, image_size) };
    let [x, y, width, height] = region.map(u32::from);
    let corner = UVec2::new(x, y).min(image_size - 1);
    (corner, UVec2::new(width, height).min(image_size - corner))
}
