//! Drawing in 2D: sprites, shapes and text in layers. Y grows downwards.

/// Pushes an item and returns what is inside it.
macro_rules! push {
    ($canvas:ident, $variant:ident($value:expr)) => {
        match $canvas.layers.current().push(Other::$variant($value)) {
            Other::$variant(inner) => inner,
            _ => unreachable!(),
        }
    };
}

mod camera;
mod label;
mod layers;
mod panel;
mod polygon;
mod shape;
mod sprite;

use std::fmt::{Display, Write};
use std::ops::Range;

use coinop_assets::{Colour, Handle, Image};
use coinop_core::math::Rect;
use glam::{Vec2, vec2};

use crate::{Shading, Words};
pub use camera::{Camera2d, Placement};
pub use label::{Label, Typeset};
use layers::{Layers, Other};
pub use panel::Panel;
pub use polygon::Polygon;
pub use shape::Shape;
pub use sprite::{Filter, Sprite};

/// A place in a box, from (0, 0) at its top left to (1, 1) at its bottom right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor(pub Vec2);

#[expect(missing_docs, reason = "the names say it all")]
impl Anchor {
    pub const TOP_LEFT: Self = Self(vec2(0.0, 0.0));
    pub const TOP: Self = Self(vec2(0.5, 0.0));
    pub const TOP_RIGHT: Self = Self(vec2(1.0, 0.0));
    pub const LEFT: Self = Self(vec2(0.0, 0.5));
    pub const CENTRE: Self = Self(vec2(0.5, 0.5));
    pub const RIGHT: Self = Self(vec2(1.0, 0.5));
    pub const BOTTOM_LEFT: Self = Self(vec2(0.0, 1.0));
    pub const BOTTOM: Self = Self(vec2(0.5, 1.0));
    pub const BOTTOM_RIGHT: Self = Self(vec2(1.0, 1.0));
}

/// One thing on a [`Canvas`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Item<'a> {
    /// A picture.
    Sprite(&'a Sprite),
    /// A rectangle, circle or line.
    Shape(&'a Shape),
    /// Text.
    Label(&'a Label),
    /// A polygon or a polyline.
    Polygon(&'a Polygon),
    /// A nine-slice panel.
    Panel(&'a Panel),
    /// What follows is drawn with this one of [`Canvas::shadings`], or with none.
    Shading(Option<usize>),
}

/// Things in 2D. Higher layers cover lower ones, and within a layer later covers earlier.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Canvas {
    /// What part of the plane is shown.
    pub camera: Camera2d,
    /// The filter that sprites start with from now on.
    pub filter: Filter,
    /// The opacity that everything starts with from now on, to fade a group as one.
    pub opacity: f32,
    layers: Layers,
    /// The text of every label, end to end.
    characters: String,
    /// The same, as it was before being translated.
    untranslated: String,
    /// Where each label's text is in `characters`.
    texts: Vec<Range<usize>>,
    /// The points of every polygon, end to end.
    points: Vec<Vec2>,
    shadings: Vec<Shading>,
    /// The one that is being drawn with.
    shading: Option<usize>,
}

impl Canvas {
    /// Chooses the layer that later calls draw on. A frame starts on layer 0.
    #[inline]
    pub fn layer(&mut self, layer: i8) -> &mut Self {
        match self.shading {
            None => self.layers.choose(layer),
            // Layers are drawn apart, so a shading ends on one and begins again on the other.
            Some(_) => {
                let shading = self.shade_with(None);
                self.layers.choose(layer);
                self.shade_with(shading);
            }
        }
        self
    }

    /// Passes everything that `draw` draws through a shader. Each use takes a draw call.
    pub fn shaded(&mut self, shading: impl Into<Shading>, draw: impl FnOnce(&mut Self)) {
        self.shadings.push(shading.into());
        let outer = self.shade_with(Some(self.shadings.len() - 1));
        draw(self);
        self.shade_with(outer);
    }

    /// Draws an image centred on `position`, one unit to a pixel.
    #[inline]
    pub fn sprite(&mut self, image: Handle<Image>, position: Vec2) -> &mut Sprite {
        self.layers.current().sprites.push_mut(Sprite::new(
            image,
            position,
            self.filter,
            self.opacity,
        ))
    }

    /// Draws a filled rectangle.
    pub fn rect(&mut self, rect: Rect, colour: Colour) -> &mut Shape {
        push!(self, Shape(Shape::new(rect, colour, self.opacity)))
    }

    /// Draws a filled circle.
    pub fn circle(&mut self, centre: Vec2, radius: f32, colour: Colour) -> &mut Shape {
        self.rect(Rect::centred(centre, Vec2::splat(radius * 2.0)), colour).rounding(radius)
    }

    /// Outlines a box, as [`View::draw_colliders`](crate::View::draw_colliders) does.
    pub fn collider(&mut self, rect: Rect, colour: Colour) {
        let width = self.camera.size.y / 400.0;
        self.rect(rect, colour).stroke(width);
    }

    /// Draws a line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) -> &mut Shape {
        let rect = Rect::centred(from.midpoint(to), vec2(from.distance(to) + width, width));
        self.rect(rect, colour).rounding(width / 2.0).rotation((to - from).to_angle())
    }

    /// Draws plain text centred on `position`. Pass `format_args!` to avoid an allocation.
    pub fn text(&mut self, text: impl Display, position: Vec2) -> &mut Label {
        let start = self.characters.len();
        // Only a faulty `Display` can fail, and then what it wrote so far is shown.
        let _ = write!(self.characters, "{text}");
        self.texts.push(start..self.characters.len());
        push!(self, Label(Label::new(self.texts.len() as u32 - 1, position, self.opacity)))
    }

    /// Everything, from back to front.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        self.runs().flat_map(|(sprites, other)| sprites.iter().map(Item::Sprite).chain(other))
    }

    /// The same, as runs of sprites, each with the other thing that follows it.
    #[doc(hidden)]
    pub fn runs(&self) -> impl Iterator<Item = (&[Sprite], Option<Item<'_>>)> {
        self.layers.runs()
    }

    /// What one of this canvas's labels says.
    pub fn text_of(&self, label: &Label) -> &str {
        &self.characters[self.texts[label.text as usize].clone()]
    }

    /// Every use of [`shaded`](Self::shaded), in order.
    #[doc(hidden)]
    pub fn shadings(&self) -> &[Shading] {
        &self.shadings
    }

    /// Puts every label so far into another language.
    pub(crate) fn translate(&mut self, words: &Words) {
        std::mem::swap(&mut self.characters, &mut self.untranslated);
        self.characters.clear();
        for (_, other) in self.layers.runs() {
            let Some(Item::Label(label)) = other else { continue };
            let span = &mut self.texts[label.text as usize];
            let text = &self.untranslated[span.clone()];
            span.start = self.characters.len();
            if label.verbatim {
                self.characters.push_str(text)
            } else {
                words.translate(text, &mut self.characters)
            }
            span.end = self.characters.len();
        }
    }

    pub(crate) fn reset(&mut self, camera: Camera2d) {
        (self.camera, self.filter, self.opacity) = (camera, Filter::Linear, 1.0);
        self.layers.clear();
        self.characters.clear();
        self.texts.clear();
        self.points.clear();
        self.shadings.clear();
        self.shading = None;
        self.layer(0);
    }

    /// Returns the shading that it replaces.
    fn shade_with(&mut self, shading: Option<usize>) -> Option<usize> {
        if shading != self.shading {
            self.layers.current().push(Other::Shading(shading));
        }
        std::mem::replace(&mut self.shading, shading)
    }
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            camera: Camera2d::default(),
            filter: Filter::Linear,
            opacity: 1.0,
            layers: Layers::default(),
            characters: String::new(),
            untranslated: String::new(),
            texts: Vec::new(),
            points: Vec::new(),
            shadings: Vec::new(),
            shading: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_come_out_by_layer_and_then_in_order() {
        let mut canvas = Canvas::default();
        for (layer, text) in [(3, "d"), (0, "b"), (-5, "a"), (0, "c")] {
            canvas.layer(layer).text(text, Vec2::ZERO);
        }
        let texts = canvas.items().map(|item| match item {
            Item::Label(label) => canvas.text_of(label),
            _ => "?",
        });
        assert_eq!(texts.collect::<String>(), "abcd");
    }
}
