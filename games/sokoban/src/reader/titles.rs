//! Finds a board's title in the text above and below it.

use coinop::{Outcome, Result, ascii_lookalike};
use coinop_sokoban_board::Board;

use super::lines::{LineKind, ParsedLine};
use crate::read_moves;

const MAX_TITLE_CHARS: usize = 100;
/// A longer run of the letters l, u, r and d is moves, and not a word.
const MAX_WORD_CHARS: usize = 8;
const COMMENT_MARKS: [char; 2] = [';', '；'];

/// A note with one of these keys is never a title, even when it stands alone above a board.
const NOTE_KEYS: &str =
    "author collection comment copyright date description email id solver time title";

/// The lines between two boards, or before the first or after the last.
#[derive(Clone, Copy)]
pub(super) struct TextBlock<'a> {
    pub(super) entries: &'a [ParsedLine<'a>],
    pub(super) follows_board: bool,
    pub(super) precedes_board: bool,
    pub(super) layout: Layout,
}

/// Where a file keeps its titles. This decides whose a line is when it touches two boards.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Layout {
    /// Blank lines part the levels, or `Title:` notes follow the boards.
    #[default]
    Usual,
    /// No blank line parts the levels, and the line above each board is its title.
    LinesAbove,
    /// Each board has a `Title:` note above it.
    NotesAbove,
    /// Each board has a `;` comment under it.
    CommentsUnder,
}

impl Layout {
    /// Judges by the text before the first board, after the first board and after the last.
    pub(super) fn of([first, second, last]: [TextBlock<'_>; 3]) -> Self {
        if title_note(last.notes()).is_some() {
            Self::Usual
        } else if title_note(first.next_heading()).is_some() {
            Self::NotesAbove
        } else if last.caption_under_board().is_some() && first.next_heading().is_empty() {
            Self::CommentsUnder
        } else if second.touches_both_boards() {
            Self::LinesAbove
        } else {
            Self::Usual
        }
    }
}

/// Decides whether the last text above a board is a title such as `Dull`, although it reads as
/// moves. It is moves if it belongs to a saved game, or can be played on the `previous` board.
pub(super) fn find_title_among_moves(
    entries: &mut [ParsedLine<'_>],
    previous: Option<&Result<Board>>,
) {
    let Some(index) = entries.iter().rposition(|entry| !is_blank(entry)) else { return };
    let text = entries[index].text;
    if !entries[index].is_move_list || !text.split_whitespace().all(is_word) {
        return;
    }
    // This returns the outcome, if every move is legal.
    let play = |letters: &str| {
        let board = previous?.as_ref().ok()?;
        let moves = read_moves(letters).ok()?;
        let (legal, outcome) = board.start().clone().apply_inputs(board, &moves);
        (legal.len() == moves.len()).then_some(outcome)
    };
    let touches_board = index + 1 == entries.len();
    let is_title = match entries[..index].last() {
        _ if previous.is_none() => true,
        Some(above) if above.is_move_list => {
            let list = entries[..index].rsplit(|entry| !entry.is_move_list).next();
            let letters: String = list.into_iter().flatten().map(|entry| entry.text).collect();
            touches_board && play(&letters) == Some(Outcome::Won)
        }
        // Any other text is the heading of a saved game.
        Some(above) if !(is_blank(above) || (touches_board && is_note(above.text))) => false,
        _ => play(text).is_none_or(|outcome| touches_board && outcome != Outcome::Won),
    };
    entries[index].is_move_list = !is_title;
}

/// Moves have capitals wherever there is a push, but a word has them first or throughout.
fn is_word(text: &str) -> bool {
    let mut rest = text.chars().skip(1);
    text.len() <= MAX_WORD_CHARS
        && (!text.contains(char::is_lowercase) || !rest.any(char::is_uppercase))
}

/// Prefers a `Title:` note, then a comment directly under the board, then a line above it.
pub(super) fn title(above: TextBlock<'_>, below: TextBlock<'_>) -> String {
    let title = title_note(below.notes())
        .or_else(|| title_note(above.next_heading()))
        .or_else(|| below.caption_under_board())
        .or_else(|| above.title_line());
    truncate(title.unwrap_or_default())
}

pub(super) fn truncate(title: &str) -> String {
    title.chars().take(MAX_TITLE_CHARS).collect()
}

/// Collapses whitespace, so that the text stays on one line when it is written to a file.
pub(super) fn to_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl<'a> TextBlock<'a> {
    /// Returns the paragraph that touches the next board and not the previous one.
    fn next_heading(self) -> &'a [ParsedLine<'a>] {
        match self.entries.iter().rposition(is_blank) {
            Some(blank) if self.precedes_board => &self.entries[blank + 1..],
            None if !self.follows_board => self.entries,
            None if self.precedes_board => {
                let is_title = |entry| title_note(std::slice::from_ref(entry)).is_some();
                let last = self.entries.last().filter(|last| could_be_title(last));
                let start = match self.layout {
                    Layout::NotesAbove => self.entries.iter().rposition(is_title),
                    Layout::LinesAbove if commented_title(self.entries).is_none() => {
                        last.map(|_| self.entries.len() - 1)
                    }
                    _ => None,
                };
                &self.entries[start.unwrap_or(self.entries.len())..]
            }
            _ => &[],
        }
    }

    fn touches_both_boards(self) -> bool {
        self.follows_board && self.precedes_board && !self.entries.iter().any(is_blank)
    }

    /// Returns the index of the last line with text, if its paragraph is the next board's title.
    fn detached_title(self) -> Option<usize> {
        let has_title =
            self.precedes_board && self.next_heading().is_empty() && self.title_line().is_some();
        has_title.then(|| self.entries.iter().rposition(|entry| !is_blank(entry)).unwrap_or(0))
    }

    /// Returns the lines that are neither the previous board's caption nor the next one's title.
    pub(super) fn non_title_lines(self) -> &'a [ParsedLine<'a>] {
        let end = match self.detached_title() {
            Some(last) => self.entries[..last].iter().rposition(is_blank).unwrap_or(last),
            None => self.entries.len() - self.next_heading().len(),
        };
        &self.entries[usize::from(self.caption_under_board().is_some()).min(end)..end]
    }

    /// Counts the lines that belong to the previous board, without empty ones at the end.
    pub(super) fn previous_level_len(self) -> usize {
        let mut end = self.entries.len() - self.next_heading().len();
        if let Some(last) = self.detached_title() {
            let first =
                self.entries[..last].iter().rposition(is_blank).map_or(0, |blank| blank + 1);
            end = if last - first <= 1 { first } else { last };
        }
        // A `Title:` note counts only above the solutions.
        let is_title = |entry| title_note(std::slice::from_ref(entry)).is_some();
        end = end.max(self.notes().iter().position(is_title).map_or(0, |title| title + 1));
        let last = self.entries[..end].iter().rposition(|entry| !entry.text.is_empty());
        last.map_or(0, |last| last + 1)
    }

    /// Returns the lines about the previous board that come before its solutions.
    fn notes(self) -> &'a [ParsedLine<'a>] {
        let notes = &self.entries[..self.entries.len() - self.next_heading().len()];
        notes.split(|entry| entry.is_move_list).next().unwrap_or_default()
    }

    /// Returns the `;` comment directly under the previous board, unless text follows it directly.
    fn caption_under_board(self) -> Option<&'a str> {
        let first = self.entries.first().filter(|_| self.follows_board)?;
        let stands_apart = self.entries.get(1).map_or(!self.precedes_board, is_blank);
        let is_caption =
            stands_apart || (self.layout == Layout::CommentsUnder && self.touches_both_boards());
        first.text.strip_prefix(COMMENT_MARKS).filter(|_| is_caption).map(str::trim)
    }

    /// Returns the title in the last paragraph. In a paragraph of prose, no line is a title.
    fn title_line(self) -> Option<&'a str> {
        let entries = &self.entries[usize::from(self.caption_under_board().is_some())..];
        let paragraph = entries.rsplit(is_blank).find(|paragraph| !paragraph.is_empty())?;
        let touches_board = entries.last().is_some_and(|last| !is_blank(last));
        let line = match paragraph {
            [only] => only,
            _ if commented_title(paragraph).is_some() => return commented_title(paragraph),
            [.., last] if last.text.starts_with(COMMENT_MARKS) && self.follows_board => last,
            [.., last] if touches_board && self.layout == Layout::LinesAbove => last,
            [.., above, last] if touches_board && above.is_move_list => last,
            _ => return None,
        };
        could_be_title(line).then(|| uncommented(line.text))
    }
}

/// Returns the title in a comment and one more line, which may be a name in single quotes.
fn commented_title<'a>(paragraph: &[ParsedLine<'a>]) -> Option<&'a str> {
    let [comment, next] = paragraph else { return None };
    let is_quote = |character| ascii_lookalike(character) == '\'';
    let name = next.text.strip_prefix(is_quote).and_then(|name| name.strip_suffix(is_quote));
    // A comment of signs alone is a rule between levels.
    let is_title = comment.text.starts_with(COMMENT_MARKS)
        && (name.is_some() || comment.text.contains(char::is_alphanumeric));
    is_title.then(|| name.unwrap_or(uncommented(comment.text)))
}

fn could_be_title(entry: &ParsedLine<'_>) -> bool {
    !is_note(entry.text) && !entry.is_move_list
}

fn is_note(line: &str) -> bool {
    NOTE_KEYS.split(' ').any(|key| note_value(line, key).is_some())
}

fn title_note<'a>(entries: &[ParsedLine<'a>]) -> Option<&'a str> {
    let mut texts = entries.iter().filter(|entry| !is_blank(entry));
    texts.find_map(|entry| note_value(entry.text, "title")).filter(|title| !title.is_empty())
}

/// Returns the value of a `Key: value` line.
pub(crate) fn note_value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (found, value) = uncommented(line).split_once([':', '：'])?;
    found.trim_end().eq_ignore_ascii_case(key).then(|| value.trim())
}

fn uncommented(line: &str) -> &str {
    line.trim_start_matches(COMMENT_MARKS).trim_start()
}

fn is_blank(entry: &ParsedLine<'_>) -> bool {
    entry.kind == LineKind::Blank
}
