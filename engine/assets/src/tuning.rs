//! Tuning files: TOML that changes some of a game's figures and leaves the rest.

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::{Error, File, Result, Text, half_width};

const MAX_BYTES: usize = 1 << 20;

impl File {
    /// Reads this TOML file as a `T`, taking the keys that it leaves out from `defaults`.
    ///
    /// Keys ignore case, and one that `defaults` lacks is an error. If `check` refuses the figures
    /// and names a key in backticks, the error shows that key's line.
    pub fn tuning<T: DeserializeOwned>(
        &self,
        defaults: &File,
        check: impl FnOnce(&T) -> Result<(), String>,
    ) -> Result<T> {
        // Defaults from `--assets` may themselves hold only some of the keys.
        let base = Sheet::read(defaults.beneath().as_ref().unwrap_or(defaults))?;
        let (own, usual) = (Sheet::read(self)?, Sheet::read(defaults)?);
        let (changes, mut whole) = (own.parse()?, base.parse()?);
        usual.overlay(&usual.parse()?, &mut whole)?;
        usual.decode::<T>(&whole)?;
        own.overlay(&changes, &mut whole)?;
        let tuning = own.decode(&whole)?;
        check(&tuning).map_err(|cause| {
            let mut named = cause.split('`').skip(1).step_by(2);
            own.error(named.find_map(|key| place_of(key, &changes)), &cause)
        })?;
        Ok(tuning)
    }

    /// Whether this is a TOML file that sets any of the keys in `defaults`.
    pub fn is_tuning(&self, defaults: &str) -> bool {
        let key_of = |line: &str| Some(line.split_once('=')?.0.trim().to_ascii_lowercase());
        let keys: Vec<_> = defaults.lines().filter_map(key_of).collect();
        let is_known = |line: &str| key_of(line).is_some_and(|key| keys.contains(&key));
        self.extension() == "toml"
            && Sheet::read(self).is_ok_and(|sheet| sheet.plain.lines().any(is_known))
    }
}

struct Sheet {
    text: Text,
    /// The same lines, with what only looks like TOML's punctuation made so.
    plain: String,
}

impl Sheet {
    fn read(file: &File) -> Result<Self> {
        if file.bytes().len() > MAX_BYTES {
            return Err(file.error("tuning files are limited to 1 MiB"));
        }
        let text = file.text()?;
        let plain = text.lines().flat_map(|line| plain_line(line.text).chain(['\n'])).collect();
        Ok(Self { text, plain })
    }

    fn parse(&self) -> Result<DeTable<'_>> {
        DeTable::parse(&self.plain)
            .map(toml::Spanned::into_inner)
            .map_err(|error| self.blame(&error))
    }

    fn decode<T: DeserializeOwned>(&self, table: &DeTable<'_>) -> Result<T> {
        let decode = |table| T::deserialize(Deserializer::from(toml::Spanned::new(0..0, table)));
        decode(table.clone()).or_else(|error| {
            let mut lowered = table.clone();
            lowered.iter_mut().for_each(|(_, value)| lower_words(value.get_mut()));
            decode(lowered).map_err(|_| self.blame(&error))
        })
    }

    fn overlay<'a>(&self, changes: &DeTable<'a>, whole: &mut DeTable<'a>) -> Result<()> {
        for (key, value) in changes {
            let name = key.get_ref();
            let found = whole.iter_mut().find(|(it, _)| it.get_ref().eq_ignore_ascii_case(name));
            let Some((_, usual)) = found else {
                let known: Vec<_> = whole.keys().map(|key| key.get_ref().as_ref()).collect();
                let cause = format!("there is no key `{name}`; there are {}", known.join(", "));
                return Err(self.error(Some(key.span().start), &cause));
            };
            match (value.get_ref(), usual.get_mut()) {
                (DeValue::Table(changes), DeValue::Table(whole)) => self.overlay(changes, whole)?,
                _ => usual.clone_from(value),
            }
        }
        Ok(())
    }

    fn blame(&self, error: &toml::de::Error) -> Error {
        // An empty span at the start is the whole table's.
        let span = error.span().filter(|span| span.end > 0);
        self.error(span.map(|span| span.start), error.message())
    }

    fn error(&self, offset: Option<usize>, cause: &str) -> Error {
        match offset.and_then(|offset| self.plain.get(..offset)) {
            Some(before) => self.text.error_at(1 + before.matches('\n').count(), cause),
            None => Error::new(cause).in_file(self.text.name()),
        }
    }
}

/// Outside strings, full-width signs, curly quotes and odd spaces become the usual ones.
fn plain_line(line: &str) -> impl Iterator<Item = char> {
    line.chars().scan(None, |closing: &mut Option<char>, character| {
        let plain = match character {
            '“' | '”' => '"',
            '−' | '–' => '-',
            _ if character.is_whitespace() => ' ',
            _ => half_width(character),
        };
        if closing.is_some() {
            return Some(closing.take_if(|&mut end| end == character).map_or(character, |_| plain));
        }
        if matches!(plain, '"' | '\'') {
            *closing = Some(if character == '“' { '”' } else { character });
        }
        Some(plain)
    })
}

/// The names of choices are written in lower case.
fn lower_words(value: &mut DeValue<'_>) {
    match value {
        DeValue::String(word) => *word = word.to_lowercase().into(),
        DeValue::Table(table) => table.iter_mut().for_each(|(_, it)| lower_words(it.get_mut())),
        _ => {}
    }
}

fn place_of(name: &str, table: &DeTable<'_>) -> Option<usize> {
    table.iter().find_map(|(key, value)| match key.get_ref().eq_ignore_ascii_case(name) {
        true => Some(key.span().start),
        false => place_of(name, value.get_ref().as_table()?),
    })
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    const DEFAULTS: &str = "name = 'Ann'\ngravity = 9.5\n[jump]\nheight = 2\nhang = 3";

    #[derive(Debug, Deserialize, PartialEq)]
    struct Feel {
        name: String,
        gravity: f32,
        jump: Jump,
    }

    #[derive(Debug, Deserialize, PartialEq)]
    struct Jump {
        height: u8,
        hang: u8,
    }

    fn read(text: &str) -> Result<Feel> {
        let check = |feel: &Feel| match feel.jump.hang {
            0 => Err("`hang` must be above 0".into()),
            _ => Ok(()),
        };
        File::from_bytes("t.toml", text).tuning(&File::from_bytes("usual.toml", DEFAULTS), check)
    }

    #[test]
    fn a_file_changes_only_its_own_keys_however_it_is_typed() {
        let feel = read("NAME\u{a0}＝ “Ｂo，”\r\n[Jump]\r\nhang ＝ ７ # it's long").unwrap();
        let jump = Jump { height: 2, hang: 7 };
        assert_eq!(feel, Feel { name: "Ｂo，".into(), gravity: 9.5, jump });
    }

    #[test]
    fn mistakes_name_their_line_and_cause() {
        for (text, message) in [
            ("\ngravty = 6", "t.toml:2: there is no key `gravty`; there are gravity, jump, name"),
            ("\n\ngravity = 'heavy'", "t.toml:3: invalid type"),
            ("gravity = = 1", "t.toml:1: "),
            ("[jump]\nheight = 300", "t.toml:2: invalid value"),
            ("[jump]\n\nhang = 0", "t.toml:3: `hang` must be above 0"),
        ] {
            let found = read(text).unwrap_err().headline();
            assert!(found.starts_with(message), "{found}");
        }
    }
}
