//! The mirror rules' own parts: their rows, their mirrors and the jump.

use coinop_core::Direction::{self, Down, Left, Right, Up};
use coinop_core::math::{IVec2, ivec2};

use crate::{Board, Flaw, Move, Position, Rules, Square};

/// The cells of void on each side of a board. Nothing moves beyond them.
const MARGIN: i32 = 3;
/// The most rows, and the most columns, without the margin.
const MAX_SIDE: usize = 64;
const MIRRORS: [(char, Mirror); 4] = [
    ('<', Mirror([Up, Left])),
    ('>', Mirror([Up, Right])),
    ('[', Mirror([Down, Left])),
    (']', Mirror([Down, Right])),
];

/// A mirror, by its two open sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mirror(pub [Direction; 2]);

impl Mirror {
    /// The way that a beam travelling `way` leaves, unless it meets the back.
    fn reflect(self, way: Direction) -> Option<Direction> {
        self.0.iter().position(|&side| side == way.opposite()).map(|side| self.0[1 - side])
    }
}

impl Board {
    /// Reads rows of `.`, `F`, `W`, `P`, `B`, `G`, `<`, `>`, `[` and `]`, for the mirror rules.
    pub fn from_mirror_rows(rows: &[impl AsRef<str>]) -> Result<Self, Flaw> {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        if width.max(rows.len()) > MAX_SIDE {
            return Err(Flaw::new(0, format!("the board is larger than {MAX_SIDE} x {MAX_SIDE}")));
        }
        let mut board =
            Self::blank(Rules::Mirror, ivec2(width as i32, rows.len() as i32) + 2 * MARGIN);
        let mut player = None;
        for (y, row) in rows.iter().enumerate() {
            for (x, mark) in row.as_ref().chars().enumerate() {
                let cell = ivec2(x as i32, y as i32) + MARGIN;
                let mirror = MIRRORS.iter().find(|known| known.0 == mark).map(|known| known.1);
                let index = board.index(cell);
                board.squares[index] = match mark {
                    '.' => Square::EMPTY,
                    'W' => Square::Wall,
                    'G' => Square::Goal,
                    'F' | 'P' | 'B' | '<' | '>' | '[' | ']' => Square::Floor,
                    _ => return Err(Flaw::new(y, format!("`{mark}` is not a board character"))),
                };
                if mark == 'B' || mirror.is_some() {
                    board.start.crates.push(cell);
                    board.start.sunk.push(false);
                    board.mirrors.push(mirror);
                } else if mark == 'P' && player.replace(cell).is_some() {
                    return Err(Flaw::new(y, "there is a second player"));
                }
            }
        }
        board.start.player = player.ok_or_else(|| Flaw::new(0, "there is no player"))?;
        let has_goal = board.goals().next().is_some();
        has_goal.then_some(board).ok_or_else(|| Flaw::new(0, "there is no goal"))
    }

    pub(crate) fn mirror_rows(&self) -> Vec<String> {
        let mark = |cell| match (self.start.crate_at(cell), self.square(cell)) {
            (Some(index), _) => {
                let known = MIRRORS.iter().find(|known| Some(known.1) == self.mirror(index));
                known.map_or('B', |known| known.0)
            }
            _ if cell == self.start.player => 'P',
            (_, Square::Wall) => 'W',
            (_, Square::Goal) => 'G',
            (_, Square::Floor) => 'F',
            _ => '.',
        };
        let end = self.size() - MARGIN;
        (MARGIN..end.y).map(|y| (MARGIN..end.x).map(|x| mark(ivec2(x, y))).collect()).collect()
    }

    /// The mirror that the crate with this index is, if it is one.
    pub fn mirror(&self, index: u16) -> Option<Mirror> {
        self.mirrors.get(usize::from(index)).copied().flatten()
    }
}

impl Position {
    /// The jump from here, if there is one. `visit` is given each cell that the beam enters.
    pub fn trace_beam(&self, board: &Board, mut visit: impl FnMut(IVec2)) -> Option<Move> {
        if board.rules() == Rules::Classic {
            return None;
        }
        let is_clear = |cell| board.admits(cell) && self.crate_at(cell).is_none();
        let reflect = |cell, way| board.mirror(self.crate_at(cell)?)?.reflect(way);
        let (first, reach) = [Up, Right, Down, Left].into_iter().find_map(|way| {
            let along = |distance: i32| self.player + way.offset() * distance;
            let distance = (1..).find(|&distance| !is_clear(along(distance)))?;
            reflect(along(distance), way).map(|_| (way, distance))
        })?;
        let (mut cell, mut way, mut left) = (self.player, first, reach);
        // It cannot loop: the way back into the first mirror is longer than `reach`.
        while left > 0 {
            (cell, left) = (cell + way.offset(), left - 1);
            if !is_clear(cell) {
                (way, left) = (reflect(cell, way)?, reach);
            }
            visit(cell);
        }
        Some(Move { leap: Some(cell - self.player), ..Move::walk(first) })
    }
}
