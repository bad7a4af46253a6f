//! Detects the format of a level file and reads it: XSB, SOK, SLC, `.lvl` or LDtk.

mod boards;
mod lines;
mod mirrors;
mod notes;
mod slc;
pub(crate) mod sok;
mod titles;
mod typos;

use coinop::{File, Result, Text};

use crate::Collection;
pub(crate) use titles::note_value;

impl Collection {
    /// Reads a file, which must hold at least one playable level.
    pub fn read(file: &File) -> Result<Self> {
        let text = file.typed_text()?;
        let is_named_slc = file.extension() == "slc" && text.as_str().starts_with('<');
        let collection = if mirrors::is_ldtk(file) {
            mirrors::read_ldtk(file)?
        } else if mirrors::is_lvl(&text) {
            mirrors::read_lvl(&text)
        } else if slc::recognises(&text) || is_named_slc {
            slc::read(&text)?
        } else {
            sok::read(&text)?
        };
        match collection.levels.first() {
            None => Err(file.error("there is no Sokoban board in it: draw one with # @ $ and .")),
            Some(Err(error)) if collection.levels.iter().all(Result::is_err) => Err(error.clone()),
            _ => Ok(collection),
        }
    }

    /// Whether the file holds something that is meant as a board, even if it is not playable.
    pub fn recognises(file: &File) -> bool {
        let has_board =
            |text: Text| mirrors::is_lvl(&text) || slc::recognises(&text) || sok::recognises(&text);
        ["xsb", "sok", "slc"].contains(&file.extension().as_str())
            || mirrors::is_ldtk(file)
            || file.typed_text().is_ok_and(has_board)
    }
}
