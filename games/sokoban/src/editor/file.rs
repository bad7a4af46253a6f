//! Writes a draft as a SOK or `.lvl` file, or in place of one level of such a file.

use std::ops::Range;

use coinop::File;
use coinop::editor::Draft;
use coinop_sokoban_board::Rules;

use super::{AUTHOR, TIP, rules_of, to_draft};
use crate::Collection;
use crate::reader::{note_value, sok};
use crate::writer::{write_note, write_rows};

/// Each property with its key in a SOK file, and the same for a `.lvl` file, where the title has no key.
const SOK_NOTES: [(&str, &str); 3] = [(Draft::TITLE, "Title"), (AUTHOR, "Author"), (TIP, "Tip")];
const LVL_NOTES: [(&str, &str); 2] = [(AUTHOR, "author"), (TIP, "Tip")];
const LVL_NOTES_HEADING: &str = "###";

pub(super) fn write(level: &Draft) -> File {
    let rows = write_rows(&rows(level));
    if rules_of(level) == Rules::Classic {
        let notes = SOK_NOTES.map(|(key, name)| write_note(name, level.properties.get(key)));
        return File::from_bytes("level.sok", rows + &notes.concat());
    }
    let notes = LVL_NOTES.map(|(key, name)| lvl_note(name, level.properties.get(key))).concat();
    let heading = if notes.is_empty() { String::new() } else { format!("{LVL_NOTES_HEADING}\n") };
    File::from_bytes("level.lvl", format!("---\n{}\n--\n{rows}{heading}{notes}", lvl_title(level)))
}

/// XML and LDtk files are not rewritten.
pub(super) fn update(file: &File, number: u32, level: &Draft) -> Option<String> {
    let collection = Collection::read(file).ok()?;
    let source = collection.sources.first()?;
    let index = number as usize - 1;
    let text = file.text().ok()?;
    let mut lines = Vec::from_iter(text.as_str().lines().map(|line| format!("{line}\n")));
    let line_count =
        |sections: &[String]| sections.iter().map(|section| section.lines().count()).sum();
    let section =
        line_count(source.sections.get(..index)?)..line_count(source.sections.get(..=index)?);
    let mut old = to_draft(collection.level_by_number(number).ok()?);
    if old.properties.get(AUTHOR).is_empty() {
        old.properties.set(AUTHOR, &collection.notes.author);
    }
    let is_changed = |key: &str| old.properties.get(key) != level.properties.get(key);
    let board = match source.rules {
        Rules::Classic => sok::board_lines(&file.typed_text().ok()?)?.get(index)?.clone(),
        Rules::Mirror => lvl_board_lines(lines.get(section.clone())?, section.start)?,
    };

    // The notes under the board are changed first, so that the line numbers above them stay right.
    let mut notes = lines.get(board.end..section.end)?.to_vec();
    if source.rules == Rules::Classic {
        for (key, name) in SOK_NOTES.into_iter().rev().filter(|(key, _)| is_changed(key)) {
            let line = write_note(name, level.properties.get(key));
            set_note(&mut notes, 0, line, |line| note_value(line.trim(), name).is_some());
        }
    } else {
        for (key, name) in LVL_NOTES.into_iter().filter(|(key, _)| is_changed(key)) {
            if notes.is_empty() {
                notes.push(format!("{LVL_NOTES_HEADING}\n"));
            }
            let is_old =
                |line: &str| line.split_once('=').is_some_and(|(key, _)| key.trim() == name);
            set_note(&mut notes, 1, lvl_note(name, level.properties.get(key)), is_old);
        }
    }
    lines.splice(board.end..section.end, notes);
    if rows(&old) != rows(level) {
        lines.splice(board.clone(), [write_rows(&rows(level))]);
    }
    if source.rules == Rules::Mirror && is_changed(Draft::TITLE) {
        let start = (section.start..board.start).rfind(|&line| lines[line].trim() == "---")?;
        lines.splice(start + 1..board.start - 1, [lvl_title(level) + "\n"]);
    }
    Some(lines.concat())
}

/// A classic board is written without the sea around it.
fn rows(level: &Draft) -> Vec<String> {
    let rows = level.rows();
    if rules_of(level) == Rules::Mirror {
        return rows;
    }
    let indent = rows.iter().filter_map(|row| row.find(|symbol| symbol != ' ')).min().unwrap_or(0);
    let board =
        Vec::from_iter(rows.iter().map(|row| row.trim_end().get(indent..).unwrap_or_default()));
    board.join("\n").trim_matches('\n').split('\n').map(str::to_owned).collect()
}

fn set_note(
    notes: &mut Vec<String>,
    first_index: usize,
    line: String,
    is_old: impl Fn(&str) -> bool,
) {
    match notes.iter_mut().find(|old| is_old(old)) {
        Some(old) => *old = line,
        None => notes.insert(first_index, line),
    }
}

fn lvl_note(name: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!("{name}={value}\n") }
}

/// A title of two or three hyphens would be read as a separator.
fn lvl_title(level: &Draft) -> String {
    let title = level.title();
    if matches!(title, "--" | "---") { title.replace('-', "–") } else { title.into() }
}

/// `section` holds the file's lines from the one with the index `first`.
fn lvl_board_lines(section: &[String], first: usize) -> Option<Range<usize>> {
    let start = section.iter().position(|line| line.trim() == "--")? + 1;
    let length =
        section[start..].iter().take_while(|line| line.trim() != LVL_NOTES_HEADING).count();
    Some(first + start..first + start + length)
}
