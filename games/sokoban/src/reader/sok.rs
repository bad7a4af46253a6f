//! Reads classic levels from plain text: XSB, SOK, and a dialect with `P`layer, `B`ox and `G`oal.

use std::ops::Range;

use coinop::{Result, Text};
use coinop_sokoban_board::{Board, Rules};

use super::boards::{find_boards, read_board, rows};
use super::titles::{self, Layout, TextBlock};
use super::{lines, notes, typos};
use crate::Level;
use crate::collection::{Collection, SourceText};
use crate::lurd::MAX_SAVED_MOVES;
use crate::writer::write_rows;

/// A board with no loose box and more goals than this is a maze with dots, unless it is playable.
const MAX_SPARE_GOALS: usize = 3;

pub(super) fn recognises(text: &Text) -> bool {
    let Ok(mut entries) = lines::classify(text) else { return false };
    typos::restore_rows(&mut entries);
    find_boards(&entries).into_iter().any(|lines| {
        let board = &entries[lines];
        let count = |set: &[char]| rows(board).flat_map(|row| row.matches(set)).count();
        count(&['$', 'b', 'B']) > 0
            || (count(&['*', '@', '+']) > 0
                && (count(&['.']) <= MAX_SPARE_GOALS || read_board(text, board, 1).is_ok()))
    })
}

/// The indices of each board's lines.
pub(crate) fn board_lines(text: &Text) -> Option<Vec<Range<usize>>> {
    let mut entries = lines::classify(text).ok()?;
    typos::restore_rows(&mut entries);
    Some(find_boards(&entries))
}

pub(crate) fn read(text: &Text) -> Result<Collection> {
    let mut entries = lines::classify(text)?;
    typos::restore_rows(&mut entries);
    let boards = find_boards(&entries);
    let parsed: Vec<Result<Board>> = (boards.iter().zip(1..))
        .map(|(lines, number)| read_board(text, &entries[lines.clone()], number))
        .collect();
    let line_count = entries.len();
    let lines_before = |board: usize| {
        let start = board.checked_sub(1).map_or(0, |previous| boards[previous].end);
        start..boards.get(board).map_or(line_count, |next| next.start)
    };
    for board in 0..boards.len() {
        let previous = board.checked_sub(1).map(|previous| &parsed[previous]);
        titles::find_title_among_moves(&mut entries[lines_before(board)], previous);
    }
    let block = |board: usize, layout| {
        let entries = &entries[lines_before(board)];
        TextBlock {
            entries,
            follows_board: board > 0,
            precedes_board: board < boards.len(),
            layout,
        }
    };
    let blocks =
        [0, 1.min(boards.len()), boards.len()].map(|board| block(board, Layout::default()));
    let layout = Layout::of(blocks);
    let text_before = |board| block(board, layout);
    let mut move_budget = MAX_SAVED_MOVES;
    let read_level = |(index, board): (usize, Result<Board>)| {
        let board = board?;
        let notes = notes::read(text_before(index + 1), &mut move_budget);
        Ok(Level { title: titles::title(text_before(index), text_before(index + 1)), board, notes })
    };
    let levels: Vec<Result<Level>> = parsed.into_iter().enumerate().map(read_level).collect();
    let last_line = |index: usize| boards[index].end + text_before(index + 1).previous_level_len();
    let last_lines: Vec<_> = (0..boards.len()).map(last_line).collect();
    let mut source = SourceText::split(Rules::Classic, text, &last_lines);
    for (index, lines) in boards.iter().enumerate() {
        source.lines_under_boards.push(last_lines[index] - lines.end);
        // Few programs read the dialect with `G`, so such a board is written as XSB.
        if let Ok(level) = &levels[index]
            && rows(&entries[lines.clone()]).any(|row| row.contains('G'))
        {
            let first_line = index.checked_sub(1).map_or(0, |previous| last_lines[previous]);
            let mut section: Vec<_> = source.sections[index].split_inclusive('\n').collect();
            let board = write_rows(&level.board.rows());
            section.splice(lines.start - first_line..lines.end - first_line, [board.as_str()]);
            source.sections[index] = section.concat();
        }
    }
    let title = notes::collection_title(text_before(0));
    let notes = notes::read(text_before(0), &mut 0);
    Ok(Collection { title, notes, levels, sources: vec![source] })
}
