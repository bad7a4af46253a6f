//! Describes what a level is made of, and where its tiles are in the game's view.

use std::fmt::Display;
use std::ops::RangeInclusive;

use coinop_core::math::{IVec2, Vec2};

use super::{Brush, BrushKind, Draft};

const MAX_TITLE_CHARS: usize = 60;

/// Everything that a designer can put in a level.
#[derive(Clone)]
#[non_exhaustive]
pub struct Palette {
    /// The tiles and objects to choose from.
    pub brushes: Vec<Brush>,
    /// The symbol that erasing leaves.
    pub empty: char,
    /// The values that the designer can give the level. The default is a title.
    pub properties: Vec<Property>,
    /// How the game's view shows the level.
    pub projection: Projection,
    /// The width and height of a tile, in the view's units.
    pub tile_size: f32,
    /// The top left corner of the first tile, in the view's units.
    pub origin: Vec2,
    /// The most columns and rows. With `None`, a level cannot be resized.
    pub max_size: Option<IVec2>,
    /// How many tiles outside the level an object may be.
    pub margin: i32,
    /// The pairs of symbols that swap in a left-right mirror image, and in a top-bottom one, such as `"<>"`.
    pub mirrored: [&'static str; 2],
    /// The key of each object's start time in seconds. With one, the editor shows a timeline.
    pub timeline: Option<&'static str>,
}

/// Where a level is in a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Projection {
    /// It is on the 2D canvas.
    Canvas,
    /// It lies on the ground of the 3D world, with its columns along X and its rows along Z.
    Ground,
}

/// A value of a level or an object that the designer can change.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Property {
    /// Its key in [`Properties`](super::Properties).
    pub key: &'static str,
    /// Its name on the screen.
    pub label: &'static str,
    /// The values that it can have.
    pub kind: PropertyKind,
    /// The value that is shown while the key is not set.
    pub default: String,
}

/// The values that a property can have.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum PropertyKind {
    /// A line of at most this many characters.
    Text(usize),
    /// A number in this range, which the arrows change by this step. A whole step allows no fractions.
    Number(RangeInclusive<f32>, f32),
    /// One of these words.
    Choice(Vec<&'static str>),
}

impl Palette {
    /// A palette for a level of up to 64 x 64 tiles on the canvas, with its top left corner at zero.
    pub fn new(tile_size: f32, empty: char, brushes: impl IntoIterator<Item = Brush>) -> Self {
        Self {
            brushes: brushes.into_iter().collect(),
            empty,
            properties: vec![Property::text(Draft::TITLE, "Title", MAX_TITLE_CHARS)],
            projection: Projection::Canvas,
            tile_size,
            origin: Vec2::ZERO,
            max_size: Some(IVec2::splat(64)),
            margin: 0,
            mirrored: ["", ""],
            timeline: None,
        }
    }

    /// A palette for a 3D level, in which tile (x, y) is one unit wide and centred on (x, 0, y).
    pub fn on_ground(empty: char, brushes: impl IntoIterator<Item = Brush>) -> Self {
        let flat = Self::new(1.0, empty, brushes);
        Self { projection: Projection::Ground, origin: Vec2::splat(-0.5), ..flat }
    }

    /// The tile that contains a point.
    pub fn tile_at(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.tile_size).floor().as_ivec2()
    }

    /// The centre of a tile.
    pub fn centre_of(&self, tile: IVec2) -> Vec2 {
        self.origin + (tile.as_vec2() + 0.5) * self.tile_size
    }

    /// The brush that paints a symbol.
    pub fn tile_brush(&self, symbol: char) -> Option<&Brush> {
        self.brushes.iter().find(|brush| brush.kind == BrushKind::Tile(symbol))
    }

    /// The brush that places a kind of object.
    pub fn object_brush(&self, kind: &str) -> Option<&Brush> {
        self.brushes
            .iter()
            .find(|brush| matches!(brush.kind, BrushKind::Object(own) if own == kind))
    }
}

impl Property {
    /// A line of text.
    pub fn text(key: &'static str, label: &'static str, max_chars: usize) -> Self {
        Self { key, label, kind: PropertyKind::Text(max_chars), default: String::new() }
    }

    /// A number. It shows the start of its range until it is set.
    pub fn number(
        key: &'static str,
        label: &'static str,
        range: RangeInclusive<f32>,
        step: f32,
    ) -> Self {
        let default = range.start().to_string();
        Self { key, label, kind: PropertyKind::Number(range, step), default }
    }

    /// One of several words. It shows the first until it is set.
    pub fn choice(
        key: &'static str,
        label: &'static str,
        words: impl IntoIterator<Item = &'static str>,
    ) -> Self {
        let words = Vec::from_iter(words);
        let default = words.first().copied().unwrap_or_default().into();
        Self { key, label, kind: PropertyKind::Choice(words), default }
    }

    /// Sets the value that is shown while the key is not set.
    pub fn or(self, default: impl Display) -> Self {
        Self { default: default.to_string(), ..self }
    }
}
