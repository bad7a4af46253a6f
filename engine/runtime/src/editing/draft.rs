//! A level as the editor holds it: a grid of symbols, placed objects and named values.

use std::collections::BTreeMap;
use std::fmt::Display;

use coinop_assets::printable;
use coinop_core::Grid;
use coinop_core::math::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};

const MAX_POINTS: usize = 1000;
const MAX_COORDINATE: f32 = 1e6;
const MAX_PROPERTIES: usize = 100;
const MAX_TEXT_CHARS: usize = 1000;

/// A level that is being edited. It need not be playable.
///
/// Links and "My levels" store drafts, so a released game must keep the meaning of its symbols,
/// kinds and keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredDraft", into = "StoredDraft")]
#[non_exhaustive]
pub struct Draft {
    /// One symbol for each tile.
    pub tiles: Grid<char>,
    /// The objects, in the order in which they were placed.
    pub objects: Vec<Object>,
    /// The level's own values. The editor shows the one under [`Draft::TITLE`] as its name.
    pub properties: Properties,
}

/// Something that is placed on a level and has values of its own, such as an enemy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Object {
    /// The kind that its [`Brush`](super::Brush) names.
    pub kind: String,
    /// Its position and then the rest of its path, in the units of the game's view. It is never empty.
    pub points: Vec<Vec2>,
    /// Its own values.
    pub properties: Properties,
    /// Its name in the file that it was read from. A new or pasted object has none, and links
    /// leave it out.
    pub id: String,
}

/// Lines of text by key. A key with no value is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Properties(BTreeMap<String, String>);

/// A draft as it is stored, before its limits have been checked.
#[derive(Serialize, Deserialize)]
struct StoredDraft {
    rows: Vec<String>,
    objects: Vec<Object>,
    properties: Properties,
}

impl Draft {
    /// The key of a level's name.
    pub const TITLE: &str = "title";
    /// The most tiles that a draft can have.
    pub const MAX_TILES: usize = 1_000_000;
    /// The most objects that a draft can have.
    pub const MAX_OBJECTS: usize = 10_000;

    /// A draft with these tiles and nothing else.
    pub fn new(tiles: Grid<char>) -> Self {
        Self { tiles, ..Self::default() }
    }

    /// A draft with one row of tiles for each text. Short rows are padded with `empty`.
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<str>>, empty: char) -> Self {
        let rows: Vec<Vec<char>> =
            rows.into_iter().map(|row| row.as_ref().chars().collect()).collect();
        let size = ivec2(rows.iter().map(Vec::len).max().unwrap_or(0) as i32, rows.len() as i32);
        let symbol = |tile: IVec2| *rows[tile.y as usize].get(tile.x as usize).unwrap_or(&empty);
        Self::new(Grid::from_fn(size, symbol))
    }

    /// The tiles as one text for each row.
    pub fn rows(&self) -> Vec<String> {
        let size = self.tiles.size();
        (0..size.y).map(|y| (0..size.x).map(|x| self.tiles[ivec2(x, y)]).collect()).collect()
    }

    /// The level's name, which may be empty.
    pub fn title(&self) -> &str {
        self.properties.get(Self::TITLE)
    }
}

impl Object {
    /// An object at a position.
    pub fn new(kind: &str, position: Vec2) -> Self {
        Self { kind: kind.into(), points: vec![position], ..Self::default() }
    }
}

impl Properties {
    /// The value of a key, which is empty if it is not set.
    pub fn get(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    /// The value of a key, if it is a number.
    pub fn number(&self, key: &str) -> Option<f32> {
        self.get(key).parse().ok().filter(|number: &f32| number.is_finite())
    }

    /// Sets a key to the value as one trimmed line. An empty value removes the key.
    pub fn set(&mut self, key: &str, value: impl Display) {
        let value: String = printable(&value.to_string()).chars().take(MAX_TEXT_CHARS).collect();
        match value.trim() {
            "" => self.0.remove(key),
            value => self.0.insert(key.into(), value.into()),
        };
    }

    fn is_valid(&self) -> bool {
        self.0.len() <= MAX_PROPERTIES
            && self.0.iter().all(|(key, value)| is_valid_text(key) && is_valid_text(value))
    }
}

fn is_valid_text(text: &str) -> bool {
    text.chars().count() <= MAX_TEXT_CHARS && printable(text) == text
}

impl From<Draft> for StoredDraft {
    fn from(draft: Draft) -> Self {
        Self { rows: draft.rows(), objects: draft.objects, properties: draft.properties }
    }
}

impl TryFrom<StoredDraft> for Draft {
    type Error = &'static str;

    fn try_from(
        StoredDraft { rows, objects, properties }: StoredDraft,
    ) -> Result<Self, Self::Error> {
        let width = rows.first().map_or(0, |row| row.chars().count());
        let is_valid_row = |row: &String| row.chars().count() == width && printable(row) == *row;
        if !(1..=Self::MAX_TILES).contains(&width.saturating_mul(rows.len()))
            || !rows.iter().all(is_valid_row)
        {
            return Err("its tiles are not a rectangle of at most a million symbols");
        }
        let is_valid_object = |object: &Object| {
            (1..=MAX_POINTS).contains(&object.points.len())
                && object
                    .points
                    .iter()
                    .all(|point| point.abs().cmple(Vec2::splat(MAX_COORDINATE)).all())
                && is_valid_text(&object.kind)
                && object.properties.is_valid()
        };
        if objects.len() > Self::MAX_OBJECTS
            || !objects.iter().all(is_valid_object)
            || !properties.is_valid()
        {
            return Err("an object or a value is out of range");
        }
        Ok(Self { objects, properties, ..Self::from_rows(rows, ' ') })
    }
}
