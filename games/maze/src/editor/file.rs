//! Writes a draft as a maze file, or into one that already has comments.

use coinop::editor::{Draft, Properties};
use coinop::{Error, File, Result, ascii_lookalike};

use super::properties;
use crate::reader::{LineKind, key_for_matching, number_in, parse_maze, unquoted};

pub(super) fn read_settings(file: &File) -> Result<Properties> {
    let mut settings = Properties::default();
    for line in file.typed_text()?.lines() {
        match setting_on(line.text) {
            Some((Draft::TITLE, value)) => settings.set(Draft::TITLE, unquoted(value)),
            Some((key, value)) => {
                settings.set(key, number_in(value, &['%', 's']).unwrap_or_default())
            }
            None => {}
        }
    }
    Ok(settings)
}

/// A reader skips a blank line and a common indent, so a file cannot hold either.
pub(super) fn check_rows(level: &Draft) -> Result<()> {
    let rows = level.rows();
    if let Some(index) = rows.iter().position(|row| row.trim().is_empty()) {
        return Err(Error::new(format!(
            "Row {} is empty, so put a hedge or a spark in it",
            index + 1
        )));
    }
    if rows.iter().all(|row| row.starts_with(' ')) {
        return Err(Error::new("The first column is empty, so put a hedge or a spark in it"));
    }
    Ok(())
}

pub(super) fn write(level: &Draft) -> Result<File> {
    check_rows(level)?;
    let settings: String =
        properties().iter().map(|property| setting_line(level, property.key)).collect();
    let gap = if settings.is_empty() { "" } else { "\n" };
    Ok(File::from_bytes("maze.txt", settings + gap + &level.rows().join("\n") + "\n"))
}

/// Each new row takes the line of an old one, so that comments between the rows stay there.
pub(super) fn update(file: &File, level: &Draft) -> Option<String> {
    let old_settings = read_settings(file).ok()?;
    let old_rows = &parse_maze(file).ok()?.campaign.mazes[0].layout.rows;
    let rows = level.rows();
    let mut unwritten = Vec::from_iter(properties().into_iter().map(|property| property.key));
    unwritten.retain(|key| old_settings.get(key) != level.properties.get(key));
    let changed = unwritten.clone();
    let has_same_rows =
        Draft::from_rows(old_rows.iter().map(|row| row.to_uppercase()), ' ').rows() == rows;
    let mut lines = Vec::new();
    let mut first_row_line = None;
    let mut row_count = 0;
    for (line, typed) in file.text().ok()?.as_str().lines().zip(file.typed_text().ok()?.lines()) {
        let mut line = format!("{line}\n");
        if LineKind::of(typed.text) == LineKind::Row {
            first_row_line.get_or_insert(lines.len());
            let count = if row_count + 1 == old_rows.len() { rows.len() } else { 1 };
            if !has_same_rows {
                line =
                    rows.iter().skip(row_count).take(count).map(|row| format!("{row}\n")).collect();
            }
            row_count += 1;
        } else if let Some((key, value)) =
            setting_on(typed.text).filter(|(key, _)| changed.contains(key))
        {
            unwritten.retain(|other| *other != key);
            let comment =
                value.find(|c| ";#".contains(ascii_lookalike(c))).filter(|_| key != Draft::TITLE);
            line = match (setting_line(level, key), comment) {
                (new, Some(start)) if new.is_empty() => format!("; {}\n", &value[start..]),
                (new, Some(start)) => format!("{} {}\n", new.trim_end(), &value[start..]),
                (new, None) => new,
            };
        }
        lines.push(line);
    }
    lines.insert(first_row_line?, unwritten.iter().map(|key| setting_line(level, key)).collect());
    Some(lines.concat())
}

/// The key as the editor spells it, and the value as it was typed.
fn setting_on(line: &str) -> Option<(&'static str, &str)> {
    let LineKind::Setting(key, value) = LineKind::of(line) else { return None };
    let known = properties()
        .into_iter()
        .find(|known| key_for_matching(known.key) == key_for_matching(key))?;
    Some((known.key, value))
}

fn setting_line(level: &Draft, key: &str) -> String {
    match level.properties.get(key) {
        "" => String::new(),
        value if unquoted(value) != value => format!("{key} = \"{value}\"\n"),
        value => format!("{key} = {value}\n"),
    }
}
