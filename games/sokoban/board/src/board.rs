//! What never changes in a level: its walls, its goals and where things start.

use std::fmt;

use coinop_core::Direction;
use coinop_core::math::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::{Mirror, Position};

/// The first of the stored rows of a board for the mirror rules.
const MIRROR_HEADING: &str = "--";

/// A level that is known to be playable under its rules.
///
/// It is stored as its rows and checked again when read back, so the rules can trust any board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Board {
    size: IVec2,
    rules: Rules,
    pub(crate) squares: Vec<Square>,
    pub(crate) start: Position,
    /// By crate. Empty under the classic rules.
    pub(crate) mirrors: Vec<Option<Mirror>>,
}

/// The two rule sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Push a crate onto every goal, one at a time, within walls.
    Classic,
    /// Reach a goal over the void, by pushing rows, sinking crates and jumping through mirrors.
    Mirror,
}

/// One cell of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    /// Nothing passes.
    Wall,
    /// Plain floor.
    Floor,
    /// Floor that is a goal.
    Goal,
    /// Where the player cannot come. A crate or goal here is scenery.
    Outside {
        /// Whether a goal is drawn here.
        goal: bool,
        /// Whether a crate is.
        laden: bool,
    },
}

/// Why some rows are not a playable board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The row at fault, counted from 0.
    pub row: usize,
    cause: String,
}

impl Square {
    /// Nothing at all: the void, under the mirror rules.
    pub const EMPTY: Self = Self::Outside { goal: false, laden: false };
}

impl Board {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 256;

    /// Reads rows of `#`, `@`, `+`, `$`, `*`, `.` and spaces.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, Flaw> {
        let (mut board, player) = Self::unexplored(rows)?;
        board.start.player = player;
        board.explore()?;
        let crates = board.start.crates.len();
        let goals = board.goals().count();
        let cause = match (crates, goals) {
            (_, 0) => "there are no goals that the player can reach".to_owned(),
            _ if crates != goals => {
                format!(
                    "{} but {}",
                    counted(crates, "box", "boxes"),
                    counted(goals, "goal", "goals")
                )
            }
            _ => return Ok(board),
        };
        Err(Flaw::new(0, cause))
    }

    pub(crate) fn blank(rules: Rules, size: IVec2) -> Self {
        let squares = vec![Square::EMPTY; size.element_product() as usize];
        Self { size, rules, squares, start: Position::default(), mirrors: Vec::new() }
    }

    /// The board with all but its walls still outside, and where the player is.
    fn unexplored(rows: &[impl AsRef<str>]) -> Result<(Self, IVec2), Flaw> {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        if width.max(rows.len()) > Self::MAX_SIDE {
            return Err(Flaw::too_large(0));
        }
        let size = ivec2(width as i32, rows.len() as i32);
        let mut board = Self::blank(Rules::Classic, size);
        let mut player = None;
        for (y, row) in rows.iter().enumerate() {
            for (x, mark) in row.as_ref().chars().enumerate() {
                board.squares[y * width + x] = match mark {
                    '#' => Square::Wall,
                    ' ' | '@' | '$' | '.' | '+' | '*' => {
                        Square::Outside { goal: ".+*".contains(mark), laden: "$*".contains(mark) }
                    }
                    _ => return Err(Flaw::new(y, format!("`{mark}` is not a board character"))),
                };
                if "@+".contains(mark) && player.replace(ivec2(x as i32, y as i32)).is_some() {
                    return Err(Flaw::new(y, "there is a second player"));
                }
            }
        }
        Ok((board, player.ok_or_else(|| Flaw::new(0, "there is no player"))?))
    }

    /// Floods out from the player, turning what is reached into floor, goals and crates.
    fn explore(&mut self) -> Result<(), Flaw> {
        let mut frontier = vec![self.start.player];
        while let Some(cell) = frontier.pop() {
            let index = self.index(cell);
            let Square::Outside { goal, laden } = self.squares[index] else { continue };
            if cell.min_element() == 0 || (cell + 1).cmpeq(self.size).any() {
                return Err(Flaw::new(cell.y as usize, "the player can walk out through the wall"));
            }
            self.squares[index] = if goal { Square::Goal } else { Square::Floor };
            self.start.crates.extend(laden.then_some(cell));
            frontier.extend(Direction::ALL.map(|way| cell + way.offset()));
        }
        self.start.crates.sort_by_key(|cell| (cell.y, cell.x));
        Ok(())
    }

    /// The board in the characters that it is read from.
    pub fn rows(&self) -> Vec<String> {
        if self.rules == Rules::Mirror {
            return self.mirror_rows();
        }
        let mut marks: Vec<char> = (self.squares.iter())
            .map(|square| match square {
                Square::Wall => '#',
                Square::Goal | Square::Outside { goal: true, laden: false } => '.',
                Square::Outside { goal: true, laden: true } => '*',
                Square::Outside { goal: false, laden: true } => '$',
                _ => ' ',
            })
            .collect();
        for &cell in &self.start.crates {
            marks[self.index(cell)] = if self.is_goal(cell) { '*' } else { '$' };
        }
        let player = self.start.player;
        marks[self.index(player)] = if self.is_goal(player) { '+' } else { '@' };
        let row = |marks: &[char]| String::from_iter(marks).trim_end().to_owned();
        marks.chunks(self.size.x as usize).map(row).collect()
    }

    /// The rules it is played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether anything may move into `cell`, if only to fall.
    pub(crate) fn admits(&self, cell: IVec2) -> bool {
        match self.rules {
            Rules::Classic => self.is_open(cell),
            Rules::Mirror => self.contains(cell) && self.square(cell) != Square::Wall,
        }
    }

    fn contains(&self, cell: IVec2) -> bool {
        cell.min_element() >= 0 && cell.cmplt(self.size).all()
    }

    /// Columns and rows.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Where the player and the crates begin.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Whether `cell` is a goal that counts.
    pub fn is_goal(&self, cell: IVec2) -> bool {
        self.square(cell) == Square::Goal
    }

    /// Whether the player or a crate may stand on `cell`.
    pub fn is_open(&self, cell: IVec2) -> bool {
        matches!(self.square(cell), Square::Floor | Square::Goal)
    }

    /// What `cell` is.
    pub fn square(&self, cell: IVec2) -> Square {
        if self.contains(cell) { self.squares[self.index(cell)] } else { Square::EMPTY }
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)))
    }

    /// The goals that count.
    pub fn goals(&self) -> impl Iterator<Item = IVec2> {
        self.cells().filter(|&cell| self.is_goal(cell))
    }

    /// A cell's place among [`cells`](Self::cells).
    pub fn index(&self, cell: IVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }
}

/// "1 box" or "2 boxes".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

impl TryFrom<Vec<String>> for Board {
    type Error = Flaw;

    fn try_from(rows: Vec<String>) -> Result<Self, Flaw> {
        match rows.split_first() {
            Some((first, rows)) if first == MIRROR_HEADING => Self::from_mirror_rows(rows),
            _ => Self::from_rows(&rows),
        }
    }
}

impl From<Board> for Vec<String> {
    fn from(board: Board) -> Self {
        let heading = (board.rules == Rules::Mirror).then(|| MIRROR_HEADING.to_owned());
        heading.into_iter().chain(board.rows()).collect()
    }
}

impl Flaw {
    /// A flaw in the row with this index.
    pub fn new(row: usize, cause: impl Into<String>) -> Self {
        Self { row, cause: cause.into() }
    }

    /// The flaw of a board past [`Board::MAX_SIDE`].
    pub fn too_large(row: usize) -> Self {
        Self::new(row, format!("the board is larger than {0} x {0}", Board::MAX_SIDE))
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Flaw {}
