//! Text on a canvas.

use std::rc::Rc;

use coinop_assets::{Colour, Font, Handle, Layout, Paragraph, TextAlign, Typesetter};
use coinop_core::math::Rect;
use glam::{Vec2, vec2};

use super::{Anchor, Canvas};
use crate::Surroundings;

/// Text shrinks this far to fit, and after that it is cut.
const LEAST_FIT: f32 = 0.6;

/// Text and how it is drawn. It is rasterised at the screen's own resolution.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// Which of its canvas's texts it says.
    pub(super) text: u32,
    /// Where its anchor goes.
    pub position: Vec2,
    /// The point it is placed by.
    pub(crate) anchor: Anchor,
    /// The side its lines keep to, within the width of `wrap`. If `None`, the anchor's side.
    pub(crate) align: Option<TextAlign>,
    /// From one baseline to the next, in ems; 0 for the usual 1.25.
    pub(crate) line_height: f32,
    /// Radians clockwise about its anchor.
    #[doc(hidden)]
    pub rotation: f32,
    /// The height of an em, in units.
    pub(crate) size: f32,
    /// Scales the finished text. Animate this rather than `size`, which rasterises anew.
    #[doc(hidden)]
    pub scale: f32,
    /// The colour of the letters.
    #[doc(hidden)]
    pub colour: Colour,
    /// From 0, invisible, to 1.
    #[doc(hidden)]
    pub opacity: f32,
    /// The font, if not the built-in one.
    pub(crate) font: Option<Handle<Font>>,
    /// Whether the strokes are thickened.
    #[doc(hidden)]
    pub bold: bool,
    /// The colour of a rim around the letters, which also drops a short shadow.
    #[doc(hidden)]
    pub outline: Option<Colour>,
    /// The width at which lines break; 0 for none.
    pub(crate) wrap: f32,
    /// The width it shrinks, and at last is cut, to fit; 0 for none.
    pub(crate) fit: f32,
    /// Whether it is never translated.
    pub(crate) verbatim: bool,
}

/// A label's glyphs and where they go, before it is scaled or turned.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Typeset {
    /// The glyphs, in ems.
    pub layout: Rc<Layout>,
    /// Units to an em, after shrinking to fit.
    pub em: f32,
    /// What is shown of the layout, in ems from the label's position.
    pub area: Rect,
}

impl Surroundings {
    /// The box that one of a canvas's labels covers once it is translated, if it is not turned.
    ///
    /// ```
    /// # use coinop_scene::*;
    /// # let (frame, mut hud) = (Surroundings::default(), Canvas::default());
    /// let label = *hud.layer(1).text("Mind the gap", glam::Vec2::ZERO).wrap(100.0);
    /// let area = frame.measure(&hud, &label);
    /// hud.layer(0).rect(area.grown(8.0), coinop_assets::Colour::BLACK);
    /// ```
    pub fn measure(&self, canvas: &Canvas, label: &Label) -> Rect {
        let (text, (typesetter, words)) = (canvas.text_of(label), self.prompts.typography());
        let translated = (!label.verbatim && !words.is_empty()).then(|| words.say(text));
        let Typeset { em, area, .. } =
            label.typeset(translated.as_deref().unwrap_or(text), typesetter);
        let [min, max] = [area.min, area.max].map(|ems| label.position + ems * em * label.scale);
        Rect { min, max }
    }
}

impl Label {
    pub(super) fn new(text: u32, position: Vec2, opacity: f32) -> Self {
        Self {
            text,
            position,
            anchor: Anchor::CENTRE,
            align: None,
            line_height: 0.0,
            rotation: 0.0,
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

    /// Breaks, aligns and fits `text` in this label's style.
    #[doc(hidden)]
    pub fn typeset(&self, text: &str, typesetter: &Typesetter) -> Typeset {
        let align = self.align.unwrap_or(match self.anchor.0.x {
            ..0.25 => TextAlign::Left,
            0.75.. => TextAlign::Right,
            _ => TextAlign::Centre,
        });
        let wrap = (self.wrap > 0.0).then_some(self.wrap / self.size);
        let font = self.font.and_then(|font| typesetter.font(font));
        let line_height = Some(self.line_height);
        let layout =
            typesetter.lay_out(Paragraph { text, font: font.as_ref(), wrap, align, line_height });

        let room = if self.fit > 0.0 { self.fit / self.size } else { f32::INFINITY };
        let shrink = (room / layout.size.x).clamp(LEAST_FIT, 1.0);
        let shown = vec2(layout.size.x.min(room / shrink), layout.size.y);
        let spare = self.align.and(wrap).map_or(0.0, |column| column - shown.x);
        let side = match align {
            TextAlign::Left => 0.0,
            TextAlign::Centre => 0.5,
            TextAlign::Right => 1.0,
        };
        let min = Vec2::X * spare * (side - self.anchor.0.x) - shown * self.anchor.0;
        Typeset { layout, em: self.size * shrink, area: Rect { min, max: min + shown } }
    }

    setters! {
        /// Sets the point it is placed by.
        anchor: Anchor;
        /// Lines it up left, centred or right, whatever its anchor.
        align: TextAlign;
        /// Spaces its lines, in ems.
        line_height: f32;
        /// Turns it clockwise, in radians.
        rotation: f32;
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
