//! Makes a board to look at from any symbols, even ones that cannot be played.

use coinop_core::math::IVec2;
use coinop_core::{DistanceField, Grid};

use crate::rows::MIRROR_SYMBOLS;
use crate::{Board, Rules, Square};

impl Board {
    /// A board that is only for drawing, and must not be played. Its cells are those of `symbols`,
    /// and with no player there, the player is outside it.
    ///
    /// On a classic board, the sea comes in wherever the walls do not keep it out.
    pub fn sketch(rules: Rules, symbols: &Grid<char>) -> Self {
        let size = symbols.size();
        let is_open = |cell| symbols.get(cell - 1) != Some('#');
        let sea = DistanceField::new(size + 2, [IVec2::ZERO], is_open);
        let mut board = Self::blank(rules, size);
        board.start.player = IVec2::NEG_ONE;
        for cell in symbols.tiles() {
            let symbol = symbols[cell];
            board.squares[cell] = match (rules, symbol) {
                (_, '#' | 'W') => Square::Wall,
                (Rules::Classic, '.' | '*' | '+') | (Rules::Mirror, 'G') => Square::Goal,
                (Rules::Classic, ' ') if sea.distance(cell + 1).is_some() => Square::VOID,
                (Rules::Mirror, '.') => Square::VOID,
                _ => Square::Floor,
            };
            let mirror = MIRROR_SYMBOLS.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1);
            if "$*B".contains(symbol) || mirror.is_some() {
                board.start.crates.push(cell);
                board.mirrors.push(mirror);
            } else if "@+P".contains(symbol) {
                board.start.player = cell;
            }
        }
        board
    }
}
