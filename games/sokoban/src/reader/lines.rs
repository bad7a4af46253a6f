//! Tells the rows of boards from the text around them.

use coinop::{Line, Result, Text};

use super::run_length::{self, Fault};
use crate::Board;

/// The most squares in one file, after run lengths are expanded.
const MAX_SQUARES: usize = 20_000_000;
/// The most lines in one file.
const MAX_LINES: usize = 1_000_000;
/// One line may hold a whole board, with a `|` after each row.
const MAX_LINE_SQUARES: usize = (Board::MAX_SIDE + 1) * Board::MAX_SIDE;
const TAB_COLUMNS: usize = 8;

/// A line of a collection, without the `>` of quoted mail.
pub(super) struct Entry<'a> {
    pub(super) line: Line<'a>,
    pub(super) text: &'a str,
    pub(super) kind: Kind,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    Text,
    /// Rows with every kind of floor as a space. `-` alone gives one empty row.
    Rows(Vec<String>),
    /// Rows whose run lengths ask for more than a board can hold.
    Oversized,
}

impl Entry<'_> {
    /// Whether it is a row with something in it.
    pub(super) fn is_solid(&self) -> bool {
        match &self.kind {
            Kind::Rows(rows) => rows.iter().any(|row| !row.is_empty()),
            kind => *kind == Kind::Oversized,
        }
    }
}

/// Sorts out every line. `::` lines and `Comment:` blocks, which may hold sample boards, are blank.
pub(super) fn classify(file: &Text) -> Result<Vec<Entry<'_>>> {
    let mut entries: Vec<Entry<'_>> = Vec::new();
    let mut comment_start = None;
    let mut squares = 0;
    for line in file.lines() {
        let text = line.text.trim_start_matches('>');
        let bare = text.trim();
        let kind = if bare.is_empty() || bare.starts_with("::") {
            Kind::Blank
        } else {
            let follows_row = entries.last().is_some_and(Entry::is_solid);
            kind_of(text, follows_row, &mut squares)
        };
        if squares > MAX_SQUARES || line.number > MAX_LINES {
            let limits = format!("{MAX_LINES} lines and {MAX_SQUARES} squares");
            return Err(file.error(line, format!("a collection may have at most {limits}")));
        }
        entries.push(Entry { line, text: bare, kind });
        if bare.eq_ignore_ascii_case("comment:") {
            comment_start = Some(entries.len() - 1);
        } else if ["comment-end:", "comment_end:"].iter().any(|end| bare.eq_ignore_ascii_case(end))
            && let Some(start) = comment_start.take()
        {
            entries[start..].iter_mut().for_each(|entry| entry.kind = Kind::Blank);
        }
    }
    Ok(entries)
}

/// Adds the work that the line took to `squares`.
fn kind_of(text: &str, follows_row: bool, squares: &mut usize) -> Kind {
    let is_mark = |mark: char| "#@+$*.pPbBG-_|()".contains(mark) || mark.is_ascii_digit();
    if text.chars().all(|mark| is_mark(mark) || mark.is_whitespace()) {
        let mut marks = Vec::new();
        let outcome = run_length::expand(text.chars(), MAX_LINE_SQUARES, &mut marks);
        *squares += marks.len();
        if outcome == Err(Fault::TooLong) && text.contains('#') {
            return Kind::Oversized;
        }
        let marks = marks.strip_suffix(&['|']).unwrap_or(&marks);
        let rows: Vec<_> = marks.split(|&mark| mark == '|').map(plain_row).collect();
        if outcome.is_ok() && rows.iter().all(|row| could_be_row(row)) {
            return Kind::Rows(rows);
        }
    }
    // A row with a slip of the finger stays in its board, to be reported there.
    let bare = text.trim();
    if follows_row && bare.len() > 1 && bare.starts_with('#') && bare.ends_with('#') {
        let marks: Vec<_> = text.chars().take(Board::MAX_SIDE + 1).collect();
        return Kind::Rows(vec![plain_row(&marks)]);
    }
    Kind::Text
}

/// A row with no wall in it is empty, or is closed at both ends by boxes on goals.
fn could_be_row(row: &str) -> bool {
    let row = row.trim();
    row.is_empty()
        || row.contains('#')
        || (row.starts_with(['*', 'B']) && row.ends_with(['*', 'B']))
}

pub(super) fn plain_row(marks: &[char]) -> String {
    let mut row = String::new();
    for &mark in marks {
        match mark {
            '\t' => row.push_str(&" ".repeat(TAB_COLUMNS - row.len() % TAB_COLUMNS)),
            '-' | '_' => row.push(' '),
            // Web pages keep their columns with no-break spaces.
            _ => row.push(if mark.is_whitespace() { ' ' } else { mark }),
        }
    }
    row.truncate(row.trim_end().len());
    row
}
