//! Text on a canvas.

use std::ops::Range;

use coinop_assets::{Colour, Font, Handle};
use glam::Vec2;

use super::Anchor;

/// Text and how it is drawn. It is rasterised at the screen's own resolution.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    pub(super) span: Range<u32>,
    /// Where its anchor goes.
    pub position: Vec2,
    /// The point it is placed by. Its lines keep to the same side.
    pub anchor: Anchor,
    /// The height of an em, in units.
    pub size: f32,
    /// Scales the finished text. Animate this rather than `size`, which rasterises anew.
    pub scale: f32,
    /// The colour of the letters.
    pub colour: Colour,
    /// From 0, invisible, to 1.
    pub opacity: f32,
    /// The font, if not the built-in one.
    pub font: Option<Handle<Font>>,
    /// Whether the strokes are thickened.
    pub bold: bool,
    /// The colour of a rim around the letters, which also drops a short shadow.
    pub outline: Option<Colour>,
    /// The width at which lines break; 0 for none.
    pub wrap: f32,
    /// The width it shrinks, and at last is cut, to fit; 0 for none.
    pub fit: f32,
    /// Whether it is never translated.
    pub verbatim: bool,
}

impl Label {
    pub(super) fn new(span: Range<u32>, position: Vec2, opacity: f32) -> Self {
        Self {
            span,
            position,
            anchor: Anchor::CENTRE,
            size: 28.0,
            scale: 1.0,
            colour: Colour::WHITE,
            opacity,
            font: None,
            bold: false,
            outline: None,
            wrap: 0.0,
            fit: 0.0,
            verbatim: false,
        }
    }

    setters! {
        /// Sets the point it is placed by.
        anchor: Anchor;
        /// Sets the height of an em.
        size: f32;
        /// Scales the finished text.
        scale: f32;
        /// Sets the colour of the letters.
        colour: Colour;
        /// Sets its opacity.
        opacity: f32;
        /// Chooses a loaded font.
        font: Handle<Font>;
        /// Thickens the strokes.
        bold: bool;
        /// Puts a rim around the letters.
        outline: Colour;
        /// Breaks lines at a width.
        wrap: f32;
        /// Keeps it within a width. Use this for any text that a user wrote.
        fit: f32;
        /// Keeps it from being translated, as a name or a key must be.
        verbatim: bool;
    }
}
