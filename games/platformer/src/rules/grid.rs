//! The types of tile, a level's grid of tiles, and conversions between tiles and pixels.

use coinop::Grid;
use coinop::math::{IVec2, Rect, Vec2, ivec2};
use serde::{Deserialize, Serialize};

use super::bit_set::BitSet;

/// The width and height of a tile, in pixels.
pub(crate) const TILE: f32 = 16.0;

/// The type of a tile, which decides how it collides and what it does when touched or hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names of the rest describe them")]
pub enum TileType {
    Empty,
    Ground,
    Stone,
    /// Half of a solid pipe, which is two tiles wide.
    Pipe,
    /// A platform that is solid only from above.
    OneWay,
    /// A slope that rises to the right.
    SlopeUp,
    /// A slope that falls to the right.
    SlopeDown,
    /// A block that a shell or a big hero's head breaks.
    Brick,
    CoinBlock,
    PowerUpBlock,
    /// A coin block or a power-up block that has given its item.
    UsedBlock,
    Coin,
    /// A hazard that hurts the hero.
    Thorns,
    /// A hazard that kills the hero.
    Lava,
    /// A block that launches the hero when he lands on it.
    Spring,
    /// A block that is solid while a boss lives.
    Gate,
}

impl TileType {
    /// Each type, its name in map files, and its letter in replays, in the order of the variants.
    pub(crate) const NAMES: [(Self, &str, char); 16] = [
        (Self::Empty, "Empty", ' '),
        (Self::Ground, "Ground", '#'),
        (Self::Stone, "Block", 'X'),
        (Self::Pipe, "Pipe", 'P'),
        (Self::OneWay, "Ledge", '-'),
        (Self::SlopeUp, "SlopeUp", '/'),
        (Self::SlopeDown, "SlopeDown", '\\'),
        (Self::Brick, "Brick", 'B'),
        (Self::CoinBlock, "Prize", '?'),
        (Self::PowerUpBlock, "PowerPrize", '!'),
        (Self::UsedBlock, "Spent", 'x'),
        (Self::Coin, "Coin", 'o'),
        (Self::Thorns, "Thorns", '^'),
        (Self::Lava, "Lava", '~'),
        (Self::Spring, "Spring", 'J'),
        (Self::Gate, "Gate", 'G'),
    ];

    pub(crate) fn letter(self) -> char {
        Self::NAMES[self as usize].2
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::NAMES.iter().find(|&&(_, _, known)| known == letter).map(|entry| entry.0)
    }

    /// Whether any part of the tile stops a body from every side.
    pub fn is_solid(self) -> bool {
        !matches!(self, Self::Empty | Self::OneWay | Self::Coin | Self::Thorns | Self::Lava)
    }

    /// Whether the tile's look can change as the level is played.
    pub(crate) fn is_dynamic(self) -> bool {
        self.when_used_up().is_some() || matches!(self, Self::Gate | Self::Spring)
    }

    /// The type that this tile becomes when it is collected, broken or emptied, if it can be.
    pub(crate) fn when_used_up(self) -> Option<Self> {
        match self {
            Self::Coin | Self::Brick => Some(Self::Empty),
            Self::CoinBlock | Self::PowerUpBlock => Some(Self::UsedBlock),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct GridEntry {
    pub(super) tile_type: TileType,
    /// For a tile that can be used up, the index of its bit in the state's set of used tiles.
    pub(super) used_index: u16,
}

/// A level's tiles before any is used up. Replays store the grid as rows of letters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct TileGrid(Grid<GridEntry>);

impl TileGrid {
    /// Positions are multiples of 1/256 pixel, which an `f32` holds exactly up to this many tiles.
    const MAX_SIDE: i32 = 4000;
    const MAX_TILES: i32 = 1_000_000;

    pub(crate) fn check_size(size: IVec2) -> Result<(), String> {
        let sides_fit = size.min_element() > 0 && size.max_element() <= Self::MAX_SIDE;
        if sides_fit && size.element_product() <= Self::MAX_TILES {
            return Ok(());
        }
        let limits = format!("1 to {} a side and at most {}", Self::MAX_SIDE, Self::MAX_TILES);
        Err(format!("it is {} x {} tiles; a level has {limits} in all", size.x, size.y))
    }

    pub(crate) fn new(size: IVec2, type_at: impl Fn(IVec2) -> TileType) -> Result<Self, String> {
        Self::check_size(size)?;
        let mut count = 0;
        let entries = Grid::from_fn(size, |tile| {
            let entry = GridEntry { tile_type: type_at(tile), used_index: count as u16 };
            count += usize::from(entry.tile_type.when_used_up().is_some());
            entry
        });
        let max = BitSet::CAPACITY;
        if count > max {
            return Err(format!("it has {count} coins, bricks and prizes; the most is {max}"));
        }
        Ok(Self(entries))
    }

    pub fn size(&self) -> IVec2 {
        self.0.size()
    }

    /// The whole level, in pixels.
    pub fn bounds(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size().as_vec2() * TILE }
    }

    /// A tile's contents at the start of the level. Outside the grid, there are walls at the sides
    /// and a pit below, and ground or a gate in the top row continues upwards.
    pub fn type_at(&self, tile: IVec2) -> TileType {
        self.entry(tile).tile_type
    }

    pub(super) fn entry(&self, tile: IVec2) -> GridEntry {
        self.0.get(tile).unwrap_or_else(|| {
            let tile_type = match self.0.get(ivec2(tile.x, 0)).map(|top| top.tile_type) {
                None => TileType::Stone,
                Some(roof @ (TileType::Ground | TileType::Gate)) if tile.y < 0 => roof,
                Some(_) => TileType::Empty,
            };
            GridEntry { tile_type, used_index: 0 }
        })
    }
}

impl TryFrom<Vec<String>> for TileGrid {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let size = ivec2(rows.first().map_or(0, String::len) as i32, rows.len() as i32);
        let parse = |letter| {
            TileType::from_letter(letter).ok_or_else(|| format!("{letter:?} is not a tile"))
        };
        let letters = rows.iter().flat_map(|row| row.chars()).take(Self::MAX_TILES as usize + 1);
        let types = letters.map(parse).collect::<Result<Vec<_>, _>>()?;
        Self::check_size(size)?;
        if types.len() != size.element_product() as usize {
            return Err("its rows differ in length".into());
        }
        Self::new(size, |tile| types[(tile.y * size.x + tile.x) as usize])
    }
}

impl From<TileGrid> for Vec<String> {
    fn from(grid: TileGrid) -> Self {
        let letter = |x, y| grid.type_at(ivec2(x, y)).letter();
        (0..grid.size().y).map(|y| (0..grid.size().x).map(|x| letter(x, y)).collect()).collect()
    }
}

pub(crate) fn tile_at(point: Vec2) -> IVec2 {
    // The bias makes the number positive, so that truncation acts as a much faster `floor`.
    const BIAS: f64 = 1_048_576.0;
    let floor = |pixels: f32| ((f64::from(pixels / TILE) + BIAS) as i32).max(0) - BIAS as i32;
    ivec2(floor(point.x), floor(point.y))
}

pub(crate) fn tile_rect(tile: IVec2) -> Rect {
    Rect::new(tile.x as f32 * TILE, tile.y as f32 * TILE, TILE, TILE)
}

/// Every tile that an area overlaps or that its right or bottom edge touches, row by row.
pub(crate) fn tiles_in(area: Rect) -> impl Iterator<Item = IVec2> {
    let first = tile_at(area.min);
    let last = tile_at(area.max);
    // This loop is hot, and a `for` loop over a `flat_map` of ranges is slow.
    let mut next = if first.x <= last.x { first } else { last + IVec2::Y };
    std::iter::from_fn(move || {
        let tile = next;
        next = if tile.x < last.x { tile + IVec2::X } else { ivec2(first.x, tile.y + 1) };
        (tile.y <= last.y).then_some(tile)
    })
}
