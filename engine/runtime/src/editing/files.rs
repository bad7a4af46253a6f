//! Converts between drafts and a game's level files.

use coinop_assets::{Error, File, Result, backend};

use super::{Draft, EditorDef};
use crate::game_def::GameDef;
use crate::level_list::LevelList;
use crate::levels::Choice;
use crate::run::Run;

const BYTE_ORDER_MARK: &str = "\u{feff}";

impl GameDef {
    /// The game's editor, or an error that says that it has none.
    pub fn level_editor(&self) -> Result<EditorDef> {
        self.editor.ok_or_else(|| Error::new(format!("{} has no level editor", self.name)))
    }

    /// The options that play one level by itself.
    pub fn single_level_choice(&self, level: u32) -> Choice {
        Choice { level, single_level: true, ..self.default_choice() }
    }

    /// Reads one level of a file or a link, or one of the built-in levels.
    pub fn read_draft(&self, file: Option<&File>, number: u32) -> Result<Draft> {
        let file = file.map(|file| self.level_file(file)).transpose()?;
        let run = self.open(file.as_deref())?.start(&self.single_level_choice(number))?;
        (self.level_editor()?.read)(&*run, file.as_deref(), &self.assets)
    }

    /// Writes a draft as a file in memory, which can refer to the files near `beside`.
    pub fn draft_file(&self, level: &Draft, beside: Option<&File>) -> Result<File> {
        let file = (self.level_editor()?.write)(level)?;
        let move_beside =
            |beside| backend::with_contents(beside, &file.extension(), file.bytes().into());
        Ok(beside.map(move_beside).unwrap_or(file))
    }

    /// Reads a draft as the game's only level.
    pub fn open_draft(&self, level: &Draft, beside: Option<&File>) -> Result<Box<dyn LevelList>> {
        self.open(Some(&self.draft_file(level, beside)?))
    }

    /// Starts a run of a draft, or says why it cannot be played.
    pub fn start_draft(&self, level: &Draft, beside: Option<&File>) -> Result<Box<dyn Run>> {
        self.open_draft(level, beside)?.start(&self.single_level_choice(1))
    }

    /// The new contents of `file` with one level replaced, or `None` if anything would be lost.
    pub fn update_file(&self, file: &File, number: u32, level: &Draft) -> Option<Vec<u8>> {
        let editor = self.editor?;
        let old_level = self.draft_file(&self.read_draft(Some(file), number).ok()?, None).ok()?;
        let new_level = self.draft_file(level, None).ok()?;
        if old_level.bytes() == file.bytes() && old_level.extension() == new_level.extension() {
            return Some(new_level.bytes().to_vec());
        }
        if in_encoding_of(file, file.text().ok()?.as_str()) != file.bytes() {
            return None;
        }
        let bytes = in_encoding_of(file, &(editor.update)(file, number, level)?);
        let updated = backend::with_contents(file, &file.extension(), bytes.clone());
        let stored = self.read_draft(Some(&updated), number).ok()?;
        let describe = |level| {
            let levels = self.open_draft(level, Some(file)).ok()?;
            Some((self.level_ids(&*levels), level.title().to_owned()))
        };
        let other_levels = |file| {
            let levels = self.open(Some(file)).ok()?;
            let all = (1..).zip(self.level_ids(&*levels)).filter(|&(other, _)| other != number);
            Some(Vec::from_iter(all.map(|(other, id)| (id, levels.title(other)))))
        };
        // In some files every level is the same layout again, and so they all change.
        let is_repeated = |other| {
            other != number && self.read_draft(Some(&updated), other).is_ok_and(|one| one == stored)
        };
        let keeps_others = || {
            let count = self.open(Some(&updated)).map_or(0, |levels| levels.count());
            other_levels(&updated) == other_levels(file)
                || (1..=count).all(|other| other == number || is_repeated(other))
        };
        (describe(&stored)? == describe(level)? && keeps_others()).then_some(bytes)
    }
}

/// Encodes text as UTF-8, with the byte order mark and the line endings that `file` has.
fn in_encoding_of(file: &File, text: &str) -> Vec<u8> {
    let has_mark = file.bytes().starts_with(BYTE_ORDER_MARK.as_bytes());
    let line_ending = if file.bytes().contains(&b'\r') { "\r\n" } else { "\n" };
    let mark = if has_mark { BYTE_ORDER_MARK } else { "" };
    (mark.to_owned() + &text.replace('\n', line_ending)).into_bytes()
}
