//! The error type for bad user input, which names the file, line and cause.

use std::borrow::Cow;
use std::fmt;

const MAX_QUOTED_CHARACTERS: usize = 100;

/// A result whose error can be shown to a user as it is.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Something wrong with a user's file or request. Warnings take the same form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    cause: String,
    file: Option<String>,
    line: Option<(usize, String)>,
    column: Option<usize>,
    notes: Vec<String>,
}

impl Error {
    /// An error that says what is wrong and, where it can, what to do about it.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { cause: cause.to_string(), ..Details::default() }))
    }

    pub(crate) fn truncated() -> Self {
        Self::new("the file is cut short")
    }

    /// Sets the file's name, unless one is already set: the innermost file is the most useful.
    pub fn in_file(mut self, name: impl Into<String>) -> Self {
        self.0.file.get_or_insert_with(|| name.into());
        self
    }

    /// Sets the line number, counted from 1, and the line's text.
    pub(crate) fn at_line(mut self, number: usize, text: &str) -> Self {
        let mut quoted: String = text.chars().take(MAX_QUOTED_CHARACTERS).collect();
        if quoted.len() < text.len() {
            quoted.push('…');
        }
        self.0.line = Some((number, quoted));
        self
    }

    /// Sets the column, counted from 1.
    pub fn at_column(mut self, column: usize) -> Self {
        self.0.column = Some(column);
        self
    }

    /// Adds a line that is shown under the message, such as a hint or a frame of a traceback.
    pub fn with_note(mut self, note: impl fmt::Display) -> Self {
        self.0.notes.push(note.to_string());
        self
    }

    /// What is wrong, without the file and line.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line.as_ref().map(|(number, _)| *number)
    }

    /// A one-line summary with the file, line and cause, without the quoted source text.
    pub fn headline(&self) -> String {
        let location = [
            self.0.file.as_deref().map(|name| printable(name).into_owned()),
            self.line().map(|number| number.to_string()),
            self.0.column.map(|column| column.to_string()),
        ];
        let location = location.into_iter().flatten().collect::<Vec<_>>().join(":");
        let cause = printable(&self.0.cause);
        if location.is_empty() { cause.into_owned() } else { format!("{location}: {cause}") }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        if let Some((number, text)) = self.0.line.as_ref().filter(|(_, text)| !text.is_empty()) {
            write!(f, "\n{number:>6} | {}", printable(text))?;
        }
        self.0.notes.iter().try_for_each(|note| write!(f, "\n{}", printable(note)))
    }
}

impl std::error::Error for Error {}

/// Sanitises a user's text, so that it is safe to print or draw on one line.
///
/// Tabs and line breaks become spaces. Other control characters, and those that reorder the text
/// around them, become `?`, so a title cannot move a terminal's cursor.
#[doc(alias = "sanitise")]
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let replacement = |c: char| if c.is_whitespace() { ' ' } else { '?' };
    text.chars().map(|c| if is_unprintable(c) { replacement(c) } else { c }).collect()
}

fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_names_the_location_and_quotes_the_line() {
        let error = Error::new("two players").at_line(4, "#@ @#").at_column(4).in_file("a.xsb");
        assert_eq!(error.to_string(), "a.xsb:4:4: two players\n     4 | #@ @#");
    }

    #[test]
    fn the_innermost_file_is_the_one_named() {
        let error = Error::new("cut short").in_file("wood.png").in_file("crate.gltf");
        assert_eq!(error.to_string(), "wood.png: cut short");
    }

    #[test]
    fn control_characters_never_reach_the_terminal() {
        let error = Error::new("bad \x1b[2J").at_line(1, "\u{202e}a\tb\x07").in_file("x\ny");
        assert_eq!(error.to_string(), "x y:1: bad ?[2J\n     1 | ?a b?");
        assert_eq!(printable("<b>推箱子</b>"), "<b>推箱子</b>");
    }
}
