//! One entry of a palette: a tile to paint, or an object to place.

use std::rc::Rc;

use coinop_assets::{Colour, Handle, Image};
use coinop_core::math::{Rect, Vec2};
use coinop_scene::{Canvas, Filter};

use super::Property;

type IconPainter = Rc<dyn Fn(&mut Canvas, Rect)>;

/// A tile or an object that a designer can choose. The methods document its fields.
#[derive(Clone)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the methods that set the fields document them")]
pub struct Brush {
    pub name: &'static str,
    pub kind: BrushKind,
    pub icon: IconPainter,
    pub is_solid: bool,
    pub is_unique: bool,
    pub is_start: bool,
    pub is_marker: bool,
    pub path: Vec<Vec2>,
    pub max_points: usize,
    pub properties: Vec<Property>,
}

/// What a brush adds to a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrushKind {
    /// It paints tiles with this symbol.
    Tile(char),
    /// It places an object of this kind.
    Object(&'static str),
}

impl Brush {
    /// A brush that paints `symbol`. Its icon is that symbol until another is set.
    pub fn tile(name: &'static str, symbol: char) -> Self {
        Self::new(name, BrushKind::Tile(symbol), symbol)
    }

    /// A brush that places an object of a `kind`.
    pub fn object(name: &'static str, kind: &'static str) -> Self {
        Self::new(name, BrushKind::Object(kind), name.chars().next().unwrap_or('?'))
    }

    fn new(name: &'static str, kind: BrushKind, letter: char) -> Self {
        Self {
            name,
            kind,
            icon: Rc::new(move |canvas, area| {
                canvas.text(letter, area.centre()).size(area.size().y).bold(true).verbatim(true);
            }),
            is_solid: false,
            is_unique: false,
            is_start: false,
            is_marker: false,
            path: Vec::new(),
            max_points: 1,
            properties: Vec::new(),
        }
    }

    /// Makes its icon a square of one colour.
    pub fn colour(self, colour: Colour) -> Self {
        self.draw(move |canvas, area| {
            canvas.rect(area, colour).rounding(area.size().y / 6.0);
        })
    }

    /// Makes its icon a region of an image, such as one from `SpriteSheet::region`.
    pub fn sprite(self, (image, region): (Handle<Image>, Rect)) -> Self {
        self.draw(move |canvas, area| {
            let scale = (area.size() / region.size()).min_element();
            canvas.sprite(image, area.centre()).region(region).filter(Filter::Crisp).scale(scale);
        })
    }

    /// Makes its icon whatever `paint` draws in a square.
    pub fn draw(self, paint: impl Fn(&mut Canvas, Rect) + 'static) -> Self {
        Self { icon: Rc::new(paint), ..self }
    }

    /// Says that a playtest cannot start on this tile. It also extends into a level's new rows and columns.
    pub fn solid(self) -> Self {
        Self { is_solid: true, ..self }
    }

    /// Allows only one in a level, so that placing it moves it.
    pub fn unique(self) -> Self {
        Self { is_unique: true, ..self }
    }

    /// Says that the player starts here. It is unique, and playing from the cursor moves it there.
    pub fn start(self) -> Self {
        Self { is_start: true, ..self.unique() }
    }

    /// Draws its icon over the level, for something that cannot be seen in play.
    pub fn marker(self) -> Self {
        Self { is_marker: true, ..self }
    }

    /// Gives a new object further points, at these offsets from its position. If `max_points`
    /// leaves room, the designer can add and remove points.
    pub fn path(self, offsets: &[Vec2], max_points: usize) -> Self {
        Self { path: offsets.to_vec(), max_points: max_points.max(offsets.len() + 1), ..self }
    }

    /// Sets the values that the designer can give each object.
    pub fn properties(self, properties: impl IntoIterator<Item = Property>) -> Self {
        Self { properties: properties.into_iter().collect(), ..self }
    }

    /// Whether points can be added to its objects, and removed from them.
    pub fn has_free_path(&self) -> bool {
        self.max_points > self.path.len() + 1
    }
}
