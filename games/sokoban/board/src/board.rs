//! The parts of a level that never change: its walls, its goals and its starting position.

use coinop_core::math::IVec2;
use coinop_core::{Direction, Grid};
use serde::{Deserialize, Serialize};

use crate::Position;

/// A level's layout, which has been checked to be playable under its rules.
///
/// It is serialised as rows of text and checked again when read, so the rules can trust any board
/// but a [sketch](Self::sketch).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Board {
    rules: Rules,
    pub(crate) squares: Grid<Square>,
    pub(crate) start: Position,
    /// Indexed like the crates, with `None` for a plain crate. Classic boards leave it empty.
    pub(crate) mirrors: Vec<Option<Mirror>>,
}

/// Which variant of the game a board is played under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// The player pushes one crate at a time, and wins when every goal is covered.
    Classic,
    /// The player must reach a goal, by sinking crates into the void and teleporting along a beam
    /// that mirrors reflect, which is called a *jump*.
    Mirror,
}

/// What one cell of a board is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say enough")]
pub enum Square {
    Wall,
    Floor,
    Goal,
    /// A cell that the player cannot reach. A crate or goal here is only scenery.
    Outside {
        has_goal: bool,
        has_crate: bool,
    },
}

impl Square {
    /// A cell with nothing in it. Under the mirror rules, crates and the player can fall into it.
    pub const VOID: Self = Self::Outside { has_goal: false, has_crate: false };
}

/// A diagonal mirror, described by the two sides that a beam can enter and leave by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mirror(pub [Direction; 2]);

impl Mirror {
    /// Returns a beam's direction after the mirror, or `None` if the beam hits its back.
    pub(crate) fn reflect(self, beam: Direction) -> Option<Direction> {
        self.0.iter().position(|&side| side == beam.opposite()).map(|side| self.0[1 - side])
    }
}

#[expect(missing_docs, reason = "the names say enough")]
impl Board {
    /// The limit on the number of rows and on the number of columns.
    pub const MAX_SIDE: usize = 256;

    pub(crate) fn blank(rules: Rules, size: IVec2) -> Self {
        let squares = Grid::filled(size, Square::VOID);
        Self { rules, squares, start: Position::default(), mirrors: Vec::new() }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn size(&self) -> IVec2 {
        self.squares.size()
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The square at `cell`, which is void if the cell is off the board.
    pub fn square(&self, cell: IVec2) -> Square {
        self.squares.get(cell).unwrap_or(Square::VOID)
    }

    /// Whether `cell` is a goal that the player can reach.
    pub fn is_goal(&self, cell: IVec2) -> bool {
        self.square(cell) == Square::Goal
    }

    /// Whether the player or a crate may stand on `cell`.
    pub fn is_open(&self, cell: IVec2) -> bool {
        matches!(self.square(cell), Square::Floor | Square::Goal)
    }

    /// Whether anything may move into `cell`, even if it then falls.
    pub(crate) fn can_enter(&self, cell: IVec2) -> bool {
        match self.rules {
            Rules::Classic => self.is_open(cell),
            Rules::Mirror => self.squares.contains(cell) && self.square(cell) != Square::Wall,
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        self.squares.tiles()
    }

    pub fn goals(&self) -> impl Iterator<Item = IVec2> {
        self.squares.tiles_where(|square| square == Square::Goal)
    }

    /// Mirrors are pushed like crates. This returns the crate with this index if it is a mirror.
    pub fn mirror(&self, index: u16) -> Option<Mirror> {
        self.mirrors.get(usize::from(index)).copied().flatten()
    }
}
