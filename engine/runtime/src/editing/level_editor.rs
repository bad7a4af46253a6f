//! The trait through which a game gets the level editor, and its type-erased form.

use coinop_assets::{Assets, File, Result, Source};
use coinop_core::math::{IVec2, Vec2};
use coinop_core::{Game, Input, Setup, Sim};
use coinop_scene::Scene;

use super::{Checker, Draft, Palette};
use crate::run::{Run, TypedRun};

/// Draws a draft. The scene's camera and time are already set, and the number is the timeline's
/// position in seconds.
pub type Preview = Box<dyn FnMut(&mut Scene, f32)>;

/// Describes a game's levels to the editor. With it, the game also gets shared links.
///
/// A draft is played by [writing](Self::write) it and giving that file to the game's
/// [`Levels::read`](crate::Levels::read), so what is tested is what is saved.
pub trait LevelEditor<G: Game> {
    /// The other extensions that a written file may have, if the designer names it.
    const EXTENSIONS: &[&str] = &[];

    /// The levels that a designer can start from, each with its name in the menu.
    fn templates() -> Vec<(&'static str, Draft)>;

    /// What can be put in `level`. It is asked for again when the level's properties change.
    fn palette(level: &Draft, assets: &mut Assets) -> Result<Palette>;

    /// Converts the level that a run starts in. `file` is `None` for a built-in level.
    fn read(setup: &Setup<G::Content>, file: Option<&File>, assets: &Source) -> Result<Draft>;

    /// Makes a file that holds only this level. Of the file's name, only the extension is used.
    ///
    /// A draft from a link is untrusted: it may have any symbols, kinds and values.
    fn write(level: &Draft) -> Result<File>;

    /// The text of `file` with its level `number` replaced and everything else kept, if that is
    /// possible. The engine reads the result back, and saves a copy instead if it is not right.
    fn update(_file: &File, _number: u32, _level: &Draft) -> Option<String> {
        None
    }

    /// Paints one tile. Override this if symbols combine, as a box and a goal do.
    fn paint(level: &mut Draft, tile: IVec2, symbol: char) {
        level.tiles[tile] = symbol;
    }

    /// Prepares to draw a draft. With `None`, the game's view draws it while it is playable, as it
    /// would behind the title menu, and otherwise the brushes' icons stand in.
    fn preview(_level: &Draft, _assets: &mut Assets) -> Result<Option<Preview>> {
        Ok(None)
    }

    /// Starts working out a verdict. With `None`, the game's bot tries the level.
    fn check(_level: &Draft) -> Option<Checker> {
        None
    }

    /// Where the player is in a run of `level`, so that the editor can show the path.
    fn player_position(_sim: &Sim<G>, _level: &Draft) -> Option<Vec2> {
        None
    }

    /// Inputs that win from the start, for a link to carry: a won run's without its hesitations,
    /// or else a solution from the level's file. With `None`, a won run's own inputs are used.
    fn winning_inputs(_sim: &Sim<G>) -> Option<Vec<Input>> {
        None
    }
}

type ReadLevel = fn(&dyn Run, Option<&File>, &Source) -> Result<Draft>;

/// Any game's [`LevelEditor`].
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "each is the matching item of `LevelEditor`")]
pub struct EditorDef {
    pub extensions: &'static [&'static str],
    pub templates: fn() -> Vec<(&'static str, Draft)>,
    pub palette: fn(&Draft, &mut Assets) -> Result<Palette>,
    pub(super) read: ReadLevel,
    pub(super) write: fn(&Draft) -> Result<File>,
    pub(super) update: fn(&File, u32, &Draft) -> Option<String>,
    pub paint: fn(&mut Draft, IVec2, char),
    pub preview: fn(&Draft, &mut Assets) -> Result<Option<Preview>>,
    pub check: fn(&Draft) -> Option<Checker>,
    pub player_position: fn(&dyn Run, &Draft) -> Option<Vec2>,
    pub winning_inputs: fn(&dyn Run) -> Option<Vec<Input>>,
}

impl EditorDef {
    pub(crate) fn new<G: Game, E: LevelEditor<G>>() -> Self {
        Self {
            extensions: E::EXTENSIONS,
            templates: E::templates,
            palette: E::palette,
            read: |run, file, assets| E::read(TypedRun::<G>::sim_of(run)?.setup(), file, assets),
            write: E::write,
            update: E::update,
            paint: E::paint,
            preview: E::preview,
            check: E::check,
            player_position: |run, level| E::player_position(TypedRun::sim_of(run).ok()?, level),
            winning_inputs: |run| E::winning_inputs(TypedRun::sim_of(run).ok()?),
        }
    }
}
