//! A layer and the things on it.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{Fields, packing};
use crate::Colour;

/// One layer of a level. It may hold any mix of tiles, values, entities and a picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MapLayer {
    /// Its name in the editor.
    pub name: String,
    /// Whether the editor shows it.
    pub visible: bool,
    /// Multiplies its colours; the alpha is its opacity.
    pub tint: Colour,
    /// Added to the place of everything on it.
    pub offset: Vec2,
    /// How fast it scrolls: 1 with the level, 0 not at all.
    pub parallax: Vec2,
    /// How large it is drawn. LDtk shrinks distant layers.
    pub scale: f32,
    /// The width and height of one cell.
    pub cell_size: IVec2,
    /// The designer's own values.
    pub fields: Fields,
    /// In drawing order. A cell may hold several.
    #[serde(with = "packing::tiles")]
    pub tiles: Vec<Tile>,
    /// The cells of an LDtk IntGrid that are not 0, row by row.
    #[serde(with = "packing::values")]
    pub values: Vec<(IVec2, i32)>,
    /// What those values stand for.
    pub legend: Vec<CellValue>,
    /// LDtk's entities or Tiled's objects, in drawing order.
    pub entities: Vec<Entity>,
    /// The picture of an image layer, or of a level's background.
    pub picture: Option<Picture>,
}

impl MapLayer {
    /// What an IntGrid value stands for.
    pub fn meaning(&self, value: i32) -> Option<&CellValue> {
        self.legend.iter().find(|meaning| meaning.value == value)
    }
}

impl Default for MapLayer {
    fn default() -> Self {
        Self {
            name: String::new(),
            visible: true,
            tint: Colour::WHITE,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            scale: 1.0,
            cell_size: IVec2::ONE,
            fields: Fields::default(),
            tiles: Vec::new(),
            values: Vec::new(),
            legend: Vec::new(),
            entities: Vec::new(),
            picture: None,
        }
    }
}

/// One placed tile. It is flipped first, then turned about its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tile {
    /// Its place in [`TileMap::kinds`](super::TileMap::kinds).
    pub kind: u32,
    /// Its column and row.
    pub cell: IVec2,
    /// The top left of its picture, before any turn.
    pub position: IVec2,
    /// Whether left and right are swapped.
    pub flip_x: bool,
    /// Whether top and bottom are swapped.
    pub flip_y: bool,
    /// Degrees clockwise.
    pub turn: u8,
    /// Its opacity, out of 255.
    pub alpha: u8,
}

impl Tile {
    pub(super) fn new(kind: u32, cell: IVec2, position: IVec2) -> Self {
        Self { kind, cell, position, flip_x: false, flip_y: false, turn: 0, alpha: 255 }
    }
}

/// One of the values that an IntGrid layer defines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CellValue {
    /// The number.
    pub value: i32,
    /// Its identifier; empty if it has none.
    pub name: String,
    /// Its colour in the editor.
    pub colour: Colour,
}

/// Something placed freely: an LDtk entity or a Tiled object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Entity {
    /// What other entities' fields call it.
    pub id: String,
    /// Its name in Tiled; its identifier in LDtk.
    pub name: String,
    /// Its class in Tiled, or else its tile's; its identifier in LDtk.
    pub class: String,
    /// Where its pivot is.
    pub position: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// The point it is placed by and turns about, from (0, 0) at its top left to (1, 1).
    pub pivot: Vec2,
    /// Radians clockwise.
    pub rotation: f32,
    /// Its outline.
    pub shape: EntityShape,
    /// The corners of a polygon or line, from its position.
    pub points: Vec<Vec2>,
    /// The tile that is stretched over it. Only the kind and the flips count.
    pub tile: Option<Tile>,
    /// Its colour in the editor.
    pub colour: Option<Colour>,
    /// Whether the editor hides it.
    pub hidden: bool,
    /// The designer's own values.
    pub fields: Fields,
    /// The line it is written on, where the format has lines; otherwise 0.
    #[serde(skip)]
    pub line: usize,
}

impl Entity {
    /// The top left of its box, before any rotation.
    pub fn corner(&self) -> Vec2 {
        self.position - self.size * self.pivot
    }
}

/// The outline of an [`Entity`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EntityShape {
    /// Its box.
    #[default]
    Box,
    /// The ellipse in its box.
    Ellipse,
    /// Its position alone.
    Point,
    /// Its points, closed.
    Polygon,
    /// Its points, open.
    Line,
    /// Words in its box.
    Text(String),
}

/// A whole image on a layer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Picture {
    /// Its place in [`TileMap::sheets`](super::TileMap::sheets).
    pub sheet: u32,
    /// Its top left corner.
    pub position: Vec2,
    /// The size it is drawn at.
    pub size: Vec2,
    /// Whether it repeats without end, across and down.
    pub repeat: [bool; 2],
}
