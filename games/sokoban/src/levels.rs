//! Offers a collection's levels to the shell.

use coinop::{Choice, Error, File, Levels, Report, Result, Source};

use crate::{Collection, Level, Sokoban};

impl Collection {
    /// The level with this number, counted from 1.
    fn numbered(&self, number: u32) -> Result<&Level> {
        let found = (number as usize).checked_sub(1).and_then(|index| self.levels.get(index));
        let level = found.ok_or_else(|| Error::new(format!("there is no level {number}")))?;
        level.as_ref().map_err(Error::clone)
    }
}

impl Levels<Sokoban> for Collection {
    fn built_in(assets: &Source) -> Result<Self> {
        Self::read(&assets.read("levels.xsb")?)
    }

    fn recognises(file: &File) -> bool {
        Self::recognises(file)
    }

    fn read(file: &File, _assets: &Source) -> Result<Self> {
        Self::read(file)
    }

    fn count(&self) -> u32 {
        self.levels.len() as u32
    }

    fn title(&self, level: u32) -> String {
        let name = self.numbered(level).ok().and_then(|found| found.name_beside(level));
        name.unwrap_or_default().to_owned()
    }

    fn content(&self, choice: &Choice) -> Result<Level> {
        self.numbered(choice.level).cloned()
    }

    fn report(&self, report: &mut Report) {
        report.count("levels", self.levels.iter().flatten().count());
        for error in self.levels.iter().filter_map(|level| level.as_ref().err()) {
            report.warn(error.clone());
        }
    }
}
