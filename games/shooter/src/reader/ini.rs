//! `[sections]` of `key = value` lines, however they were typed.

use std::collections::BTreeMap;

use coinop::{Line, Result, Text, half_width};

pub(super) struct Block<'a> {
    pub(super) line: Line<'a>,
    pub(super) name: &'a str,
    /// The name in plain lower case.
    pub(super) key: String,
    pub(super) entries: Vec<Entry<'a>>,
}

pub(super) struct Entry<'a> {
    pub(super) line: Line<'a>,
    /// In plain lower case, without spaces, dashes or underscores.
    pub(super) key: String,
    /// As it was typed, without its quotes.
    pub(super) value: String,
}

/// The ASCII character that a Chinese keyboard or a word processor stands in for.
pub(super) fn plain(character: char) -> char {
    match character {
        '\u{3000}' | '\u{a0}' => ' ',
        '。' => '.',
        '、' => ',',
        '【' | '〔' => '[',
        '】' | '〕' => ']',
        '“' | '”' => '"',
        '−' | '–' | '—' => '-',
        other => half_width(other),
    }
}

pub(super) fn plain_text(text: &str) -> String {
    text.chars().map(plain).collect()
}

/// Splits at the first of some ASCII `marks`, or at what stands in for one.
pub(super) fn split<'a>(text: &'a str, marks: &str) -> Option<(&'a str, &'a str)> {
    text.split_once(|c| marks.contains(plain(c))).map(|(a, b)| (a.trim(), b.trim()))
}

pub(super) fn parse(text: &Text) -> Result<Vec<Block<'_>>> {
    let (mut blocks, mut first_lines) = (Vec::<Block<'_>>::new(), BTreeMap::new());
    for line in text.lines() {
        let content = without_comment(line.text).trim();
        let fail = |cause: &str| text.error(line, cause);
        if let Some(rest) = content.strip_prefix(|c| plain(c) == '[') {
            let (name, after) =
                split(rest, "]").ok_or_else(|| fail("this section lacks its `]`"))?;
            if !after.is_empty() {
                return Err(fail(&format!("`{after}` should be on a line of its own")));
            }
            let key = plain_text(name).to_lowercase();
            if let Some(first) = first_lines.insert(key.clone(), line.number) {
                return Err(fail(&format!("duplicate section: [{name}] is on line {first} too")));
            }
            blocks.push(Block { line, name, key, entries: Vec::new() });
        } else if !content.is_empty() {
            let block = blocks.last_mut().ok_or_else(|| fail("this comes before any [section]"))?;
            match block.entries.last_mut() {
                // A long path goes on over several lines.
                Some(entry) if content.starts_with(|c| plain(c) == '(') => entry.value += content,
                _ => {
                    let halves = split(content, "=:");
                    let (key, value) =
                        halves.ok_or_else(|| fail("this should be `key = value`"))?;
                    let key = plain_text(key).to_lowercase().replace([' ', '_', '-'], "");
                    block.entries.push(Entry { line, key, value: unquoted(value).into() });
                }
            }
        }
    }
    Ok(blocks)
}

/// `;` starts a comment outside quotes. So do `#` and `//`, unless they are part of a word.
fn without_comment(line: &str) -> &str {
    let mut is_quoted = false;
    for (at, character) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + character.len_utf8()..]);
        let is_apart = before.is_empty() || before.ends_with(char::is_whitespace);
        let is_numbering = !before.trim().is_empty() && after.starts_with(char::is_numeric);
        match plain(character) {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            ';' => return before,
            '#' if is_apart && !is_numbering => return before,
            '/' if is_apart && after.starts_with(|c| plain(c) == '/') => return before,
            _ => {}
        }
    }
    line
}

fn unquoted(value: &str) -> &str {
    let within =
        |quote| value.strip_prefix(|c| plain(c) == quote)?.strip_suffix(|c| plain(c) == quote);
    within('"').or_else(|| within('\'')).unwrap_or(value)
}
