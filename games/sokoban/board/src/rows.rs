//! Converts boards to and from rows of text, and checks that they are playable.

use coinop_core::Direction::{self, Down, Left, Right, Up};
use coinop_core::Grid;
use coinop_core::math::{IVec2, ivec2};

use crate::{Board, Mirror, Rules, Square};

/// A serialised board for the mirror rules starts with this row.
const MIRROR_HEADING: &str = "--";
/// A board for the mirror rules is padded with this many empty cells. Nothing moves beyond them.
const MIRROR_MARGIN: i32 = 3;
/// The limit on a mirror board's rows and columns, without the margin.
const MAX_MIRROR_SIDE: usize = 64;
const LEAK: &str = "the player can walk out through the wall";
pub(crate) const MIRROR_SYMBOLS: [(char, Mirror); 4] = [
    ('<', Mirror([Up, Left])),
    ('>', Mirror([Up, Right])),
    ('[', Mirror([Down, Left])),
    (']', Mirror([Down, Right])),
];

/// Why rows of text are not a playable board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say enough")]
pub struct BoardError {
    /// The row at fault, counted from 0.
    pub row: usize,
    pub cause: String,
}

impl Board {
    /// Reads a classic board from rows of `#`, `@`, `+`, `$`, `*`, `.` and spaces.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, BoardError> {
        let mut board = Self::blank(Rules::Classic, checked_size(rows, Self::MAX_SIDE)?);
        board.start.player = read_cells(rows, "# @$.+*", "@+", |cell, symbol| {
            let has_goal = ".+*".contains(symbol);
            let has_crate = "$*".contains(symbol);
            board.squares[cell] =
                if symbol == '#' { Square::Wall } else { Square::Outside { has_goal, has_crate } };
        })?;
        board.flood_fill()?;
        let crates = board.start.crates.len();
        let goals = board.goals().count();
        if goals == 0 {
            return Err(BoardError::new(0, "there are no goals that the player can reach"));
        }
        if crates != goals {
            let crates = pluralise(crates, "box", "boxes");
            let goals = pluralise(goals, "goal", "goals");
            return Err(BoardError::new(0, format!("{crates} but {goals}")));
        }
        Ok(board)
    }

    /// Turns the outside squares that the player can reach into floor, goals and crates.
    fn flood_fill(&mut self) -> Result<(), BoardError> {
        let mut frontier = vec![self.start.player];
        while let Some(cell) = frontier.pop() {
            let Square::Outside { has_goal, has_crate } = self.squares[cell] else { continue };
            if cell.min_element() == 0 || (cell + 1).cmpeq(self.size()).any() {
                return Err(BoardError::new(cell.y as usize, LEAK));
            }
            self.squares[cell] = if has_goal { Square::Goal } else { Square::Floor };
            self.start.crates.extend(has_crate.then_some(cell));
            frontier.extend(Direction::ALL.map(|direction| cell + direction.offset()));
        }
        self.start.crates.sort_by_key(|cell| (cell.y, cell.x));
        Ok(())
    }

    /// Reads a mirror board from rows of `.`, `F`, `W`, `P`, `B`, `G`, `<`, `>`, `[` and `]`.
    pub fn from_mirror_rows(rows: &[impl AsRef<str>]) -> Result<Self, BoardError> {
        let size = checked_size(rows, MAX_MIRROR_SIDE)? + 2 * MIRROR_MARGIN;
        let mut board = Self::blank(Rules::Mirror, size);
        let player = read_cells(rows, ".WGFPB<>[]", "P", |cell, symbol| {
            board.squares[cell + MIRROR_MARGIN] = match symbol {
                '.' => Square::VOID,
                'W' => Square::Wall,
                'G' => Square::Goal,
                _ => Square::Floor,
            };
            let mirror = MIRROR_SYMBOLS.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1);
            if symbol == 'B' || mirror.is_some() {
                board.start.crates.push(cell + MIRROR_MARGIN);
                board.start.sunk.push(false);
                board.mirrors.push(mirror);
            }
        })?;
        board.start.player = player + MIRROR_MARGIN;
        let has_goal = board.goals().next().is_some();
        if has_goal { Ok(board) } else { Err(BoardError::new(0, "there is no goal")) }
    }

    /// Writes the board in the characters that it is read from.
    pub fn rows(&self) -> Vec<String> {
        if self.rules() == Rules::Mirror {
            return self.mirror_rows();
        }
        let mut symbols = Grid::from_fn(self.size(), |cell| match self.squares[cell] {
            Square::Wall => '#',
            Square::Goal | Square::Outside { has_goal: true, has_crate: false } => '.',
            Square::Outside { has_goal: true, has_crate: true } => '*',
            Square::Outside { has_goal: false, has_crate: true } => '$',
            _ => ' ',
        });
        for &cell in &self.start.crates {
            symbols[cell] = if self.is_goal(cell) { '*' } else { '$' };
        }
        let player = self.start.player;
        symbols[player] = if self.is_goal(player) { '+' } else { '@' };
        let row = |y| String::from_iter((0..self.size().x).map(|x| symbols[ivec2(x, y)]));
        (0..self.size().y).map(|y| row(y).trim_end().to_owned()).collect()
    }

    fn mirror_rows(&self) -> Vec<String> {
        let symbol = |cell| match (self.start.crate_at(cell), self.square(cell)) {
            (Some(index), _) => {
                let entry = MIRROR_SYMBOLS.iter().find(|entry| Some(entry.1) == self.mirror(index));
                entry.map_or('B', |entry| entry.0)
            }
            _ if cell == self.start.player => 'P',
            (_, Square::Wall) => 'W',
            (_, Square::Goal) => 'G',
            (_, Square::Floor) => 'F',
            _ => '.',
        };
        let end = self.size() - MIRROR_MARGIN;
        let row = |y| (MIRROR_MARGIN..end.x).map(|x| symbol(ivec2(x, y))).collect();
        (MIRROR_MARGIN..end.y).map(row).collect()
    }
}

fn checked_size(rows: &[impl AsRef<str>], max_side: usize) -> Result<IVec2, BoardError> {
    let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
    if width.max(rows.len()) > max_side {
        return Err(BoardError::too_large(max_side));
    }
    Ok(ivec2(width as i32, rows.len() as i32))
}

/// Calls `visit` for each character, which must be `allowed`, and returns the only player's cell.
fn read_cells(
    rows: &[impl AsRef<str>],
    allowed: &str,
    player_symbols: &str,
    mut visit: impl FnMut(IVec2, char),
) -> Result<IVec2, BoardError> {
    let mut player = None;
    for (y, row) in rows.iter().enumerate() {
        for (x, symbol) in row.as_ref().chars().enumerate() {
            let cell = ivec2(x as i32, y as i32);
            if !allowed.contains(symbol) {
                return Err(BoardError::new(y, format!("`{symbol}` is not a board character")));
            }
            if player_symbols.contains(symbol) && player.replace(cell).is_some() {
                return Err(BoardError::new(y, "there is a second player"));
            }
            visit(cell, symbol);
        }
    }
    player.ok_or_else(|| BoardError::new(0, "there is no player"))
}

/// Formats a count with its noun, as in "1 box" or "2 boxes".
pub fn pluralise(count: usize, singular: &str, plural: &str) -> String {
    format!("{count} {}", if count == 1 { singular } else { plural })
}

impl TryFrom<Vec<String>> for Board {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let board = match rows.split_first() {
            Some((first, rows)) if first == MIRROR_HEADING => Self::from_mirror_rows(rows),
            _ => Self::from_rows(&rows),
        };
        board.map_err(|error| error.cause)
    }
}

impl From<Board> for Vec<String> {
    fn from(board: Board) -> Self {
        let heading = (board.rules() == Rules::Mirror).then(|| MIRROR_HEADING.to_owned());
        heading.into_iter().chain(board.rows()).collect()
    }
}

#[expect(missing_docs, reason = "the names say enough")]
impl BoardError {
    pub fn new(row: usize, cause: impl Into<String>) -> Self {
        Self { row, cause: cause.into() }
    }

    /// Whether the walls do not keep the player in.
    pub fn is_leak(&self) -> bool {
        self.cause == LEAK
    }

    pub fn too_large(max_side: usize) -> Self {
        Self::new(0, format!("the board is larger than {max_side} x {max_side}"))
    }
}
