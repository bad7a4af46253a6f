//! A level's tiles, and the record of which have been used up.

use coinop::math::{IVec2, Rect, Vec2, ivec2};
use serde::{Deserialize, Serialize};

/// The width of a tile, in pixels.
pub const TILE: f32 = 16.0;

/// What fills one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cell {
    /// Nothing.
    Empty,
    /// Solid earth.
    Ground,
    /// A solid stone.
    Block,
    /// Solid, and two tiles wide.
    Pipe,
    /// A floor that is solid only from above.
    Ledge,
    /// Rises to the right.
    SlopeUp,
    /// Falls to the right.
    SlopeDown,
    /// Breaks under a grown hero's head.
    Brick,
    /// Gives a coin.
    Prize,
    /// Gives a power-up.
    PowerPrize,
    /// A prize that has been taken.
    Spent,
    /// Is collected by a touch.
    Coin,
    /// Hurts.
    Thorns,
    /// Kills.
    Lava,
    /// Throws whoever lands on it.
    Spring,
    /// Solid while a boss lives.
    Gate,
}

impl Cell {
    /// Each cell, its name in map files, and its letter in replays.
    pub(crate) const NAMES: [(Self, &str, char); 16] = [
        (Self::Empty, "Empty", ' '),
        (Self::Ground, "Ground", '#'),
        (Self::Block, "Block", 'X'),
        (Self::Pipe, "Pipe", 'P'),
        (Self::Ledge, "Ledge", '-'),
        (Self::SlopeUp, "SlopeUp", '/'),
        (Self::SlopeDown, "SlopeDown", '\\'),
        (Self::Brick, "Brick", 'B'),
        (Self::Prize, "Prize", '?'),
        (Self::PowerPrize, "PowerPrize", '!'),
        (Self::Spent, "Spent", 'x'),
        (Self::Coin, "Coin", 'o'),
        (Self::Thorns, "Thorns", '^'),
        (Self::Lava, "Lava", '~'),
        (Self::Spring, "Spring", 'J'),
        (Self::Gate, "Gate", 'G'),
    ];

    /// Whether any of it stops a body from every side.
    pub fn is_solid(self) -> bool {
        !matches!(self, Self::Empty | Self::Ledge | Self::Coin | Self::Thorns | Self::Lava)
    }

    /// Whether it can look different as the level is played.
    pub(crate) fn changes(self) -> bool {
        self.remains().is_some() || matches!(self, Self::Gate | Self::Spring)
    }

    /// What is left once it is used up, if it can be.
    pub(crate) fn remains(self) -> Option<Self> {
        match self {
            Self::Coin | Self::Brick => Some(Self::Empty),
            Self::Prize | Self::PowerPrize => Some(Self::Spent),
            _ => None,
        }
    }
}

/// The tiles of a level as it starts. It is stored as rows of letters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Grid {
    size: IVec2,
    /// Each cell and, if it can be used up, its number among [`Marks`].
    cells: Vec<(Cell, u16)>,
}

impl Grid {
    /// Up to here, an `f32` holds every 256th of a pixel exactly.
    const LONGEST_SIDE: i32 = 4000;
    const MOST_CELLS: i32 = 1_000_000;

    /// Refuses a size that is past the limits.
    pub(crate) fn check_size(size: IVec2) -> Result<(), String> {
        let (side, most) = (Self::LONGEST_SIDE, Self::MOST_CELLS);
        match size.min_element() > 0 && size.max_element() <= side && size.element_product() <= most
        {
            true => Ok(()),
            false => Err(format!(
                "it is {} x {} tiles; a level has 1 to {side} a side and at most {most} in all",
                size.x, size.y
            )),
        }
    }

    /// A grid from its cells, row after row.
    pub(crate) fn new(size: IVec2, cells: &[Cell]) -> Result<Self, String> {
        Self::check_size(size)?;
        if cells.len() != size.element_product() as usize {
            return Err("its rows differ in length".into());
        }
        let mut count = 0;
        let number = |&cell: &Cell| {
            let mark = count as u16;
            count += usize::from(cell.remains().is_some());
            (cell, mark)
        };
        let cells = cells.iter().map(number).collect();
        match count <= Marks::MOST {
            true => Ok(Self { size, cells }),
            false => {
                Err(format!("it has {count} coins, bricks and prizes; the most is {}", Marks::MOST))
            }
        }
    }

    /// Columns and rows.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The whole level, in pixels.
    pub fn bounds(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size.as_vec2() * TILE }
    }

    /// What a tile starts as. The sides are walls, a roof goes on upwards, and below is the pit.
    pub fn cell(&self, at: IVec2) -> Cell {
        self.entry(at).0
    }

    pub(super) fn entry(&self, at: IVec2) -> (Cell, u16) {
        let read = |row: i32| self.cells[(row * self.size.x + at.x) as usize];
        match at.y {
            _ if !(0..self.size.x).contains(&at.x) => (Cell::Block, 0),
            row if row >= self.size.y => (Cell::Empty, 0),
            row if row >= 0 => read(row),
            _ if matches!(read(0).0, Cell::Ground | Cell::Gate) => read(0),
            _ => (Cell::Empty, 0),
        }
    }
}

impl TryFrom<Vec<String>> for Grid {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let size = ivec2(rows.first().map_or(0, String::len) as i32, rows.len() as i32);
        let cell = |letter| match Cell::NAMES.iter().find(|named| named.2 == letter) {
            Some(named) => Ok(named.0),
            None => Err(format!("{letter:?} is not a tile")),
        };
        let letters = rows.iter().flat_map(|row| row.chars()).take(Self::MOST_CELLS as usize + 1);
        Self::new(size, &letters.map(cell).collect::<Result<Vec<_>, _>>()?)
    }
}

impl From<Grid> for Vec<String> {
    fn from(grid: Grid) -> Self {
        let letter = |&(cell, _): &(Cell, u16)| Cell::NAMES[cell as usize].2;
        grid.cells
            .chunks(grid.size.x as usize)
            .map(|row| row.iter().map(letter).collect())
            .collect()
    }
}

/// The tile that holds a point.
pub(crate) fn tile_at(point: Vec2) -> IVec2 {
    // Truncating from above zero is a floor, and much quicker.
    const LIFT: f64 = 1_048_576.0;
    let floor = |pixels: f32| ((f64::from(pixels / TILE) + LIFT) as i32).max(0) - LIFT as i32;
    ivec2(floor(point.x), floor(point.y))
}

/// A tile's square, in pixels.
pub(crate) fn tile_rect(at: IVec2) -> Rect {
    Rect::new(at.x as f32 * TILE, at.y as f32 * TILE, TILE, TILE)
}

/// Every tile that an area overlaps, and those that its greatest sides touch.
pub(crate) fn tiles_in(area: Rect) -> impl Iterator<Item = IVec2> {
    let (first, last) = (tile_at(area.min), tile_at(area.max));
    (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| ivec2(x, y)))
}

/// A set of small numbers that is cheap to copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Marks([[u64; 32]; 2]);

impl Marks {
    pub(super) const MOST: usize = 4096;

    pub(super) fn has(&self, number: u16) -> bool {
        self.0.as_flattened()[usize::from(number / 64)] >> (number % 64) & 1 == 1
    }

    pub(super) fn set(&mut self, number: u16, present: bool) {
        let word = &mut self.0.as_flattened_mut()[usize::from(number / 64)];
        *word = *word & !(1 << (number % 64)) | u64::from(present) << (number % 64);
    }
}
