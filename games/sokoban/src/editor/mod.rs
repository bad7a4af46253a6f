//! Describes both kinds of level to the engine's editor. A draft's symbols are those of the files.

mod file;
mod palette;
mod verdict;

use coinop::editor::{Checker, Draft, LevelEditor, Palette, Preview};
use coinop::math::{IVec2, Vec2};
use coinop::{Assets, File, Game, Grid, Input, Outcome, Result, Setup, Sim, Source};
use coinop_sokoban_board::{Move, Rules};

use crate::{Level, Sokoban, key_presses, view};

const AUTHOR: &str = "author";
const TIP: &str = "tip";
/// A mirror level has this key, with the value below.
const RULES: &str = "rules";
const MIRROR_RULES: &str = "mirror";
/// A classic board gets this much sea around it to grow into. Files do not hold it.
const MARGIN_TILES: i32 = 2;

const CLASSIC_TEMPLATE: [&str; 7] =
    ["#########", "#       #", "#       #", "# @ $ . #", "#       #", "#       #", "#########"];
const MIRROR_TEMPLATE: [&str; 7] = [
    "...........",
    "..FFFF[....",
    "..FPFFF....",
    "..FFFF.....",
    "......FFF..",
    "......FFG..",
    "...........",
];

pub(crate) struct SokobanEditor;

impl LevelEditor<Sokoban> for SokobanEditor {
    const EXTENSIONS: &[&str] = &["xsb", "txt"];

    fn templates() -> Vec<(&'static str, Draft)> {
        vec![
            ("New level", new_draft(Rules::Classic, CLASSIC_TEMPLATE)),
            ("New mirror level", new_draft(Rules::Mirror, MIRROR_TEMPLATE)),
        ]
    }

    fn palette(level: &Draft, _: &mut Assets) -> Result<Palette> {
        Ok(palette::palette(rules_of(level)))
    }

    fn read(setup: &Setup<Level>, _: Option<&File>, _: &Source) -> Result<Draft> {
        Ok(to_draft(&setup.content))
    }

    fn write(level: &Draft) -> Result<File> {
        Ok(file::write(level))
    }

    fn update(file: &File, number: u32, level: &Draft) -> Option<String> {
        file::update(file, number, level)
    }

    /// A goal and whatever stands on it share a symbol, so painting one keeps the other.
    fn paint(level: &mut Draft, tile: IVec2, symbol: char) {
        let (player, replacements) = match rules_of(level) {
            Rules::Classic => ('@', [('@', ' '), ('+', '.')]),
            Rules::Mirror => ('P', [('P', 'F'); 2]),
        };
        for other in level.tiles.tiles().filter(|_| symbol == player) {
            let replacement = replacements.iter().find(|(old, _)| *old == level.tiles[other]);
            level.tiles[other] = replacement.map_or(level.tiles[other], |&(_, new)| new);
        }
        level.tiles[tile] = match (symbol, level.tiles[tile]) {
            ('$', '.' | '*' | '+') | ('.', '$' | '*') => '*',
            ('@', '.' | '*' | '+') | ('.', '@' | '+') => '+',
            _ => symbol,
        };
    }

    fn preview(level: &Draft, assets: &mut Assets) -> Result<Option<Preview>> {
        view::preview(rules_of(level), &level.tiles, assets).map(Some)
    }

    fn check(level: &Draft) -> Option<Checker> {
        Some(verdict::checker(level))
    }

    /// A file drops the empty rows and columns, so the board may be offset from the draft.
    fn player_position(sim: &Sim<Sokoban>, level: &Draft) -> Option<Vec2> {
        let start = level.tiles.tiles_where(|symbol| "@+P".contains(symbol)).next()?;
        let travel = sim.state().position().player - sim.setup().content.board.start().player;
        Some((start + travel).as_vec2())
    }

    fn winning_inputs(sim: &Sim<Sokoban>) -> Option<Vec<Input>> {
        if sim.state().outcome() == Outcome::Won {
            return Some(key_presses(&Vec::from_iter(sim.state().moves().map(Move::input))));
        }
        sim.setup().content.solutions().min_by_key(|moves| moves.len()).map(key_presses)
    }
}

fn rules_of(level: &Draft) -> Rules {
    if level.properties.get(RULES) == MIRROR_RULES { Rules::Mirror } else { Rules::Classic }
}

fn new_draft(rules: Rules, rows: impl IntoIterator<Item = impl AsRef<str>>) -> Draft {
    if rules == Rules::Mirror {
        let mut level = Draft::from_rows(rows, '.');
        level.properties.set(RULES, MIRROR_RULES);
        return level;
    }
    let board = Draft::from_rows(rows, ' ').tiles;
    let size = board.size() + 2 * MARGIN_TILES;
    Draft::new(Grid::from_fn(size, |tile| board.get(tile - MARGIN_TILES).unwrap_or(' ')))
}

fn to_draft(level: &Level) -> Draft {
    let mut draft = new_draft(level.board.rules(), level.board.rows());
    draft.properties.set(Draft::TITLE, &level.title);
    draft.properties.set(AUTHOR, &level.notes.author);
    draft.properties.set(TIP, level.tip().unwrap_or_default());
    draft
}
