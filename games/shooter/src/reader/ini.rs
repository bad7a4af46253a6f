//! Splits a file into `[sections]` of `key = value` lines, and accepts full-width punctuation.

use std::collections::BTreeMap;

use coinop::{Line, Result, Text, ascii_lookalike, printable};

use crate::content::limits;

/// One `[section]` and its entries, before any value is interpreted.
pub(crate) struct RawSection<'a> {
    pub(crate) line: Line<'a>,
    pub(crate) name: &'a str,
    /// The name, normalised and in lower case.
    pub(crate) key: String,
    pub(crate) entries: Vec<Entry<'a>>,
}

pub(crate) struct Entry<'a> {
    pub(crate) line: Line<'a>,
    /// The key, normalised and in lower case, without spaces, dashes or underscores.
    pub(crate) key: String,
    /// The value as it was typed, without its quotes.
    pub(crate) value: String,
}

/// Maps the punctuation that a Chinese keyboard or a word processor types to its ASCII equivalent.
pub(crate) fn to_ascii_punctuation(character: char) -> char {
    match character {
        '。' => '.',
        '、' => ',',
        '【' | '〔' => '[',
        '】' | '〕' => ']',
        '—' => '-',
        other => ascii_lookalike(other),
    }
}

pub(crate) fn normalise_text(text: &str) -> String {
    text.chars().map(to_ascii_punctuation).collect()
}

/// Makes a user's text safe to display, by limiting its length and its characters.
pub(crate) fn display_name(text: &str) -> String {
    printable(text.trim()).chars().take(limits::MAX_NAME_CHARS).collect()
}

/// Splits at the first character that normalises to one of `separators`, and trims both halves.
pub(crate) fn split<'a>(text: &'a str, separators: &str) -> Option<(&'a str, &'a str)> {
    text.split_once(|c| separators.contains(to_ascii_punctuation(c)))
        .map(|(a, b)| (a.trim(), b.trim()))
}

pub(crate) fn parse(text: &Text) -> Result<Vec<RawSection<'_>>> {
    let mut sections = Vec::<RawSection<'_>>::new();
    let mut line_by_section = BTreeMap::new();
    for line in text.lines() {
        let content = without_comment(line.text).trim();
        let error = |cause: &str| text.error(line, cause);
        if let Some(rest) = content.strip_prefix(|c| to_ascii_punctuation(c) == '[') {
            let (name, after) =
                split(rest, "]").ok_or_else(|| error("this section lacks its `]`"))?;
            if !after.is_empty() {
                return Err(error(&format!("`{after}` should be on a line of its own")));
            }
            let key = normalise_text(name).to_lowercase();
            if let Some(first) = line_by_section.insert(key.clone(), line.number) {
                return Err(error(&format!("duplicate section: [{name}] is on line {first} too")));
            }
            sections.push(RawSection { line, name, key, entries: Vec::new() });
        } else if !content.is_empty() {
            let section =
                sections.last_mut().ok_or_else(|| error("this comes before any [section]"))?;
            // A line that starts with `(` continues the previous value, a long list of points.
            let is_continuation = content.starts_with(|c| to_ascii_punctuation(c) == '(');
            if let Some(entry) = section.entries.last_mut().filter(|_| is_continuation) {
                entry.value += content;
                continue;
            }
            let halves = split(content, "=:");
            let (key, value) = halves.ok_or_else(|| error("this should be `key = value`"))?;
            let key = normalise_text(key).to_lowercase().replace([' ', '_', '-'], "");
            section.entries.push(Entry { line, key, value: unquoted(value).into() });
        }
    }
    Ok(sections)
}

/// Outside quotes, `;` starts a comment. So do `#` and `//`, unless they are part of a word or a
/// number such as `#2`.
pub(crate) fn without_comment(line: &str) -> &str {
    let mut is_quoted = false;
    for (index, character) in line.char_indices() {
        let before = &line[..index];
        let after = &line[index + character.len_utf8()..];
        let starts_word = before.is_empty() || before.ends_with(char::is_whitespace);
        let is_number_sign = !before.trim().is_empty() && after.starts_with(char::is_numeric);
        match to_ascii_punctuation(character) {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            ';' => return before,
            '#' if starts_word && !is_number_sign => return before,
            '/' if starts_word && after.starts_with(|c| to_ascii_punctuation(c) == '/') => {
                return before;
            }
            _ => {}
        }
    }
    line
}

fn unquoted(value: &str) -> &str {
    let strip_quotes = |quote| {
        value
            .strip_prefix(|c| to_ascii_punctuation(c) == quote)?
            .strip_suffix(|c| to_ascii_punctuation(c) == quote)
    };
    strip_quotes('"').or_else(|| strip_quotes('\'')).unwrap_or(value)
}
