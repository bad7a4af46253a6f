//! Reading a tuning file, which is all the level that this game has.

use coinop::{Choice, File, Levels, Result, Source, Text};

use crate::rules::{Hop, Tuning};

const BUILT_IN: &str = "tuning.toml";
/// Some of the keys, enough to tell a tuning file from other text.
const TELLING_KEYS: [&str; 8] = [
    "charge_curve",
    "forward_",
    "upward_",
    "gravity",
    "platform_width",
    "_size",
    "_gap",
    "_widths",
];

impl Levels<Hop> for Tuning {
    fn built_in(assets: &Source) -> Result<Self> {
        Self::read(&assets.read(BUILT_IN)?, assets)
    }

    fn recognises(file: &File) -> bool {
        let is_telling = |key: String| TELLING_KEYS.iter().any(|telling| key.contains(telling));
        file.extension() == "toml"
            && file
                .text()
                .is_ok_and(|text| text.as_str().lines().filter_map(key_of).any(is_telling))
    }

    fn read(file: &File, assets: &Source) -> Result<Self> {
        let (text, defaults) = (file.text()?, assets.read(BUILT_IN)?.text()?);
        // The keys it leaves out go below its own lines, so that those keep their numbers.
        let left_out = defaults
            .as_str()
            .lines()
            .filter(|line| key_of(line).is_some_and(|key| line_of(&text, &key).is_none()));
        let whole = text
            .as_str()
            .lines()
            .chain(left_out)
            .collect::<Vec<_>>()
            .join("\n")
            .to_ascii_lowercase();
        let tuning: Self = toml::from_str(&whole).map_err(|error| {
            let line = error.span().map_or(1, |span| 1 + whole[..span.start].matches('\n').count());
            text.error_at(line, error.message())
        })?;
        tuning.check().map_err(|(key, cause)| match line_of(&text, key) {
            Some(line) => text.error_at(line, cause),
            None => file.error(cause),
        })?;
        Ok(tuning)
    }

    fn content(&self, _: &Choice) -> Result<Self> {
        Ok(*self)
    }
}

fn key_of(line: &str) -> Option<String> {
    let (key, _) = line.split('#').next()?.split_once('=')?;
    Some(key.trim().trim_matches(['"', '\'']).to_ascii_lowercase())
}

fn line_of(text: &Text, key: &str) -> Option<usize> {
    text.lines()
        .find(|line| key_of(line.text).is_some_and(|found| found == key))
        .map(|line| line.number)
}
