//! Reads a maze from a text file: `key = value` lines, then the layout.

mod settings;

use coinop::math::IVec2;
use coinop::{Error, File, Line, Result, Text, ascii_lookalike};

use crate::rules::{Campaign, Layout, LayoutError, MAX_SIDE, MAX_TITLE_CHARS, Maze, Symbol};
use settings::Settings;
pub(crate) use settings::{key_for_matching, number_in, unquoted};

const MAX_FILE_BYTES: usize = 1 << 20;
/// This many unreachable dots get a warning each, and the rest share one warning.
const MAX_DOT_WARNINGS: usize = 50;
const TAB_COLUMNS: usize = 8;

/// The playable levels, and the warnings from reading their files.
#[derive(Clone, Debug)]
pub struct Mazes {
    pub(crate) campaign: Campaign,
    pub(crate) warnings: Vec<Error>,
}

pub(crate) fn parse_maze(file: &File) -> Result<Mazes> {
    if file.bytes().len() > MAX_FILE_BYTES {
        let limits = format!("1 MiB and {MAX_SIDE} x {MAX_SIDE} tiles");
        return Err(file.error(format!("a maze is at most {limits}")));
    }
    let text = file.typed_text()?;
    let mut settings = Settings::default();
    let mut warnings = Vec::new();
    let mut lines = Vec::new();
    for line in text.lines() {
        match LineKind::of(line.text) {
            LineKind::Blank => {}
            LineKind::Setting(key, value) => match settings.set(key, value) {
                Ok(None) => {}
                Ok(Some(warning)) => warnings.push(text.error(line, warning)),
                Err(cause) => return Err(text.error(line, cause)),
            },
            LineKind::Row => lines.push(line),
        }
    }
    let source = SourceRows::new(&text, lines)?;
    let title = settings.title.as_deref().unwrap_or(file.stem());
    let title = title.chars().take(MAX_TITLE_CHARS).collect();
    let maze = Maze::new(Layout { title, rows: source.rows.clone() });
    let maze = maze.map_err(|LayoutError { tile, cause }| match tile {
        Some(tile) => source.error(tile, cause),
        None => file.error(cause),
    })?;
    warnings.extend(source.unreachable_dot_warnings(&maze));
    warnings.extend(source.unused_house_warning(&maze));
    Ok(Mazes { campaign: settings.build_campaign(maze), warnings })
}

/// Whether a file is mostly maze symbols, has dots, and has no boxes, as a box-pushing puzzle would.
pub(crate) fn recognises(file: &File) -> bool {
    let is_maze = |text: Text| {
        let rows = text.lines().filter(|line| LineKind::of(line.text) == LineKind::Row);
        let mut symbol_count = 0;
        let mut other_count = 0;
        let mut has_dots = false;
        for character in rows.take(2 * MAX_SIDE).flat_map(|line| line.text.chars().map(to_ascii)) {
            match Symbol::from_char(character) {
                Some(Symbol::Empty) => {}
                Some(symbol) => {
                    symbol_count += 1;
                    has_dots |= symbol.is_dot();
                }
                None if "$B".contains(character) => return false,
                None => other_count += 1,
            }
        }
        has_dots && symbol_count >= 9 * other_count
    };
    file.extension() == "maze" || file.typed_text().is_ok_and(is_maze)
}

#[derive(PartialEq)]
pub(crate) enum LineKind<'a> {
    Blank,
    Setting(&'a str, &'a str),
    Row,
}

impl<'a> LineKind<'a> {
    pub(crate) fn of(line: &'a str) -> Self {
        let line = line.trim();
        // `#` is a wall, but people write comments with it too.
        let is_comment = || {
            let is_unknown = |&letter: &char| Symbol::from_char(to_ascii(letter)).is_none();
            let letters = line.chars().filter(|letter| letter.is_alphabetic());
            let starts_as_comment = line.chars().map(to_ascii).take(2).eq("# ".chars());
            starts_as_comment && !line.ends_with('#') && letters.filter(is_unknown).count() > 1
        };
        if line.is_empty()
            || line.starts_with([';', '；'])
            || line.starts_with("//")
            || is_comment()
        {
            return Self::Blank;
        }
        match line.split_once(['=', ':', '＝', '：']) {
            Some((key, value)) if key.starts_with(char::is_alphabetic) && !key.contains('#') => {
                Self::Setting(key.trim(), value.trim())
            }
            _ => Self::Row,
        }
    }
}

/// The rows of the layout, with their lines in the file for error messages.
struct SourceRows<'a> {
    text: &'a Text,
    lines: Vec<Line<'a>>,
    rows: Vec<String>,
    common_indent: usize,
}

impl<'a> SourceRows<'a> {
    fn new(text: &'a Text, lines: Vec<Line<'a>>) -> Result<Self> {
        let too_large =
            |line| text.error(line, format!("a maze is at most {MAX_SIDE} x {MAX_SIDE}"));
        if let Some(&line) = lines.get(MAX_SIDE) {
            return Err(too_large(line));
        }
        let rows: Vec<_> = lines.iter().map(|line| normalise_row(line.text)).collect();
        let indents = rows.iter().filter_map(|row| row.iter().position(|&symbol| symbol != ' '));
        let indent = indents.min().unwrap_or(0);
        if let Some(long_row) = rows.iter().position(|row| row.len() > indent + MAX_SIDE) {
            return Err(too_large(lines[long_row]));
        }
        let rows = rows.iter().map(|row| row.iter().skip(indent).collect()).collect();
        Ok(Self { text, lines, rows, common_indent: indent })
    }

    fn error(&self, tile: IVec2, cause: String) -> Error {
        let column = self.common_indent + tile.x as usize + 1;
        self.text.error(self.lines[tile.y as usize], cause).at_column(column)
    }

    fn unused_house_warning(&self, maze: &Maze) -> Option<Error> {
        let house = maze.symbols.tiles_where(|symbol| symbol == Symbol::GhostHouse).next()?;
        let cause =
            "this house needs a door `-` that the player can reach; burrows are used instead";
        maze.spawns.uses_burrows.then(|| self.error(house, cause.into()))
    }

    fn unreachable_dot_warnings(&self, maze: &Maze) -> Vec<Error> {
        let mut unreachable = maze.dot_tiles().filter(|&tile| !maze.terrain[tile].is_corridor());
        let warn = |tile: IVec2| {
            let position = format!("row {}, column {}", tile.y + 1, tile.x + 1);
            self.error(tile, format!("the dot at {position} cannot be reached, so it is left out"))
        };
        let mut warnings: Vec<_> = unreachable.by_ref().take(MAX_DOT_WARNINGS).map(warn).collect();
        if let Some(next) = unreachable.next() {
            let cause = format!("{} more cannot be reached, from here on", unreachable.count() + 1);
            warnings.push(self.error(next, cause));
        }
        warnings
    }
}

fn normalise_row(line: &str) -> Vec<char> {
    let mut row = Vec::new();
    for character in line.chars() {
        match character {
            '\t' => row.resize((row.len() + 1).next_multiple_of(TAB_COLUMNS), ' '),
            _ => row.push(to_ascii(character)),
        }
    }
    row
}

/// Converts every kind of space, and characters that only look like ASCII ones, to ASCII.
fn to_ascii(character: char) -> char {
    if character.is_whitespace() { ' ' } else { ascii_lookalike(character) }
}
