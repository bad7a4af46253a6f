//! A rectangle with round corners, which also makes circles, rings and lines.

use coinop_assets::Colour;
use coinop_core::math::Rect;

/// A shape whose edge is smooth at any size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// Its box before it is turned.
    #[doc(hidden)]
    pub rect: Rect,
    /// Radians clockwise about its centre.
    #[doc(hidden)]
    pub rotation: f32,
    /// Its colour, or the colour at its top.
    #[doc(hidden)]
    pub colour: Colour,
    /// The colour at its bottom, if that differs.
    #[doc(hidden)]
    pub gradient: Option<Colour>,
    /// From 0, invisible, to 1.
    pub opacity: f32,
    /// The radius of its corners.
    #[doc(hidden)]
    pub rounding: f32,
    /// If above 0, only a band this wide inside the edge is drawn.
    #[doc(hidden)]
    pub stroke: f32,
    /// The width over which its edge fades, for shadows and glows.
    #[doc(hidden)]
    pub blur: f32,
    /// Whether it adds light to what is behind it instead of covering it.
    #[doc(hidden)]
    pub additive: bool,
}

impl Shape {
    pub(super) fn new(rect: Rect, colour: Colour, opacity: f32) -> Self {
        Self {
            rect,
            rotation: 0.0,
            colour,
            gradient: None,
            opacity,
            rounding: 0.0,
            stroke: 0.0,
            blur: 0.0,
            additive: false,
        }
    }

    setters! {
        /// Turns it clockwise, in radians.
        rotation: f32;
        /// Fades it to another colour at the bottom.
        gradient: Colour;
        /// Rounds its corners.
        rounding: f32;
        /// Draws only its edge.
        stroke: f32;
        /// Softens its edge.
        blur: f32;
        /// Makes it add light instead of covering.
        additive: bool;
    }
}
