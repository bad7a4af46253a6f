//! `.slc`: a collection as XML.

use coinop::{Element, Result, Text};

use super::{Collection, lines, one_line, titles, usual_marks};
use crate::{Board, Level, Notes};

pub(super) fn recognises(text: &Text) -> bool {
    text.as_str().trim_start().starts_with('<') && text.as_str().contains("<SokobanLevels")
}

pub(super) fn read(text: &Text) -> Result<Collection> {
    let root = Element::parse(text)?;
    let said = |name| root.child(name).map(|child| one_line(&child.text)).unwrap_or_default();
    let author = |element: &Element| one_line(element.attribute("Copyright").unwrap_or_default());
    let level = |(element, number): (&Element, usize)| {
        let marks = |row: &Element| row.text.trim_matches(['\r', '\n']).chars().collect::<Vec<_>>();
        let rows: Vec<_> =
            element.all("L").map(|row| (row.line, lines::plain_row(&marks(row)))).collect();
        let first = rows.iter().position(|row| !row.1.is_empty()).unwrap_or(0);
        let end = rows.iter().rposition(|row| !row.1.is_empty()).map_or(0, |last| last + 1);
        let marks: Vec<_> = rows[first..end].iter().map(|row| row.1.as_str()).collect();
        let board =
            usual_marks(&marks).and_then(|rows| Board::from_rows(&rows)).map_err(|flaw| {
                let line = rows.get(first + flaw.row).map_or(element.line, |row| row.0);
                text.error_at(line, format!("level {number}: {flaw}"))
            })?;
        let title = titles::shortened(&one_line(element.attribute("Id").unwrap_or_default()));
        Ok(Level { title, board, notes: Notes { author: author(element), ..Notes::default() } })
    };
    let levels = root.all("LevelCollection").flat_map(|set| set.all("Level")).zip(1..).map(level);
    let lines = ["Description", "Email", "Url"].into_iter().filter(|key| !said(key).is_empty());
    let notes = Notes {
        author: root.child("LevelCollection").map(author).unwrap_or_default(),
        lines: lines.map(|key| format!("{key}: {}", said(key))).collect(),
        saved_games: Vec::new(),
    };
    Ok(Collection { title: said("Title"), notes, levels: levels.collect() })
}
