//! Reads one section's values as numbers, times, points or keywords, and reports the mistakes.

use std::fmt::Display;
use std::ops::RangeInclusive;

use coinop::math::{Vec2, vec2};
use coinop::{Error, Result, TICKS_PER_SECOND, Text};

use super::ini::{Entry, RawSection, normalise_text};
use crate::content::limits;

const MAX_WARNINGS: usize = 200;
/// Only this many characters of an unknown word are compared with the known ones.
const MAX_WORD_CHARS: usize = 40;

/// A value, or the reason why its text is wrong.
type Parsed<T> = Result<T, String>;

pub(super) struct Section<'a> {
    text: &'a Text,
    pub(super) raw: &'a RawSection<'a>,
    warnings: &'a mut Vec<Error>,
    /// The unknown keys, which may be misspellings of a required key.
    unknown_keys: Vec<&'a str>,
}

impl<'a> Section<'a> {
    pub(super) fn new(text: &'a Text, raw: &'a RawSection, warnings: &'a mut Vec<Error>) -> Self {
        Self { text, raw, warnings, unknown_keys: Vec::new() }
    }

    /// Warns about each key that is not among `keys`, and each key that is set twice.
    pub(super) fn warn_about_bad_keys(&mut self, keys: &[&str]) {
        let mut is_set = vec![false; keys.len()];
        for Entry { line, key, .. } in &self.raw.entries {
            if self.warnings.len() >= MAX_WARNINGS {
                return;
            }
            let cause = match keys.iter().position(|known| known == key) {
                Some(index) if !std::mem::replace(&mut is_set[index], true) => continue,
                Some(_) => format!("`{key}` is set twice, and the later one is used"),
                None => {
                    self.unknown_keys.push(key);
                    format!("unknown key `{key}`; did you mean `{}`?", closest_word(key, keys))
                }
            };
            self.warnings.push(self.text.error(*line, cause));
        }
    }

    /// Returns a value as it was typed. An empty value counts as missing.
    pub(super) fn text(&self, key: &str) -> Option<&'a str> {
        self.entry(key).map(|entry| entry.value.as_str()).filter(|value| !value.is_empty())
    }

    /// Parses a value, if the key is set. A failure becomes an error on the value's line.
    pub(super) fn get<T>(&self, key: &str, parse: impl Fn(&str) -> Parsed<T>) -> Result<Option<T>> {
        self.text(key).map(parse).transpose().map_err(|cause| self.error(key, cause))
    }

    pub(super) fn integer(&self, key: &str, range: RangeInclusive<f32>) -> Result<Option<u32>> {
        self.get(key, |text| parse_integer(text, range.clone()))
    }

    pub(super) fn require<T>(&self, key: &str, parse: impl Fn(&str) -> Parsed<T>) -> Result<T> {
        self.get(key, parse)?.ok_or_else(|| {
            let mut typos = self.unknown_keys.iter().filter(|typed| edit_distance(typed, key) == 1);
            let hint = typos.next().map(|typo| format!("; is `{typo}` meant to be that?"));
            let name = self.raw.name;
            self.error(key, format!("[{name}] needs a `{key}`{}", hint.unwrap_or_default()))
        })
    }

    /// Reads one of a few keywords. Any other word gets a warning and counts as missing.
    pub(super) fn keyword<T: Copy>(&mut self, key: &str, choices: &[(&str, T)]) -> Option<T> {
        let word = normalise_text(self.text(key)?).trim_end_matches('.').to_lowercase();
        let matched = choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1);
        if matched.is_none() {
            let words: Vec<_> = choices.iter().map(|choice| choice.0).collect();
            let guess = closest_word(&word, &words);
            let all = words.join(", ");
            let cause = format!("unknown {key} `{word}`; did you mean `{guess}`? There are {all}");
            self.warn(key, cause);
        }
        matched
    }

    pub(super) fn warn(&mut self, key: &str, cause: impl Display) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(self.error(key, cause));
        }
    }

    /// Makes an error on a key's line, or on the section's line if the key is missing.
    pub(super) fn error(&self, key: &str, cause: impl Display) -> Error {
        self.text.error(self.entry(key).map_or(self.raw.line, |entry| entry.line), cause)
    }

    fn entry(&self, key: &str) -> Option<&'a Entry<'a>> {
        self.raw.entries.iter().rfind(|entry| entry.key == key)
    }
}

fn edit_distance(typed: &str, known: &str) -> usize {
    strsim::osa_distance(&typed.chars().take(MAX_WORD_CHARS).collect::<String>(), known)
}

fn closest_word<'a>(typed: &str, known: &[&'a str]) -> &'a str {
    known.iter().copied().min_by_key(|known| edit_distance(typed, known)).unwrap_or_default()
}

/// A decimal comma is accepted, unless it could be a thousands separator.
pub(crate) fn parse_number(text: &str, range: RangeInclusive<f32>) -> Parsed<f32> {
    let normalised = normalise_text(text);
    let is_ambiguous = normalised.split_once(',').is_some_and(|(_, after)| after.trim().len() == 3);
    let number = normalised.trim().replace(',', ".").parse().ok().filter(|_| !is_ambiguous);
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        format!("`{}` should be a number from {} to {}", text.trim(), range.start(), range.end())
    })
}

pub(super) fn parse_integer(text: &str, range: RangeInclusive<f32>) -> Parsed<u32> {
    let number = parse_number(text, range)?;
    let is_whole = number.fract() == 0.0;
    is_whole.then_some(number as u32).ok_or_else(|| format!("`{text}` should be a whole number"))
}

/// Parses a time in seconds, and converts it to ticks.
pub(super) fn parse_ticks(text: &str) -> Parsed<u32> {
    let number = text.strip_suffix(['s', 'S', '秒']).unwrap_or(text);
    Ok((parse_number(number, limits::SECONDS_RANGE)? * TICKS_PER_SECOND as f32).round() as u32)
}

/// Parses `(x,y) (x,y)`, with or without commas or arrows between the points.
pub(crate) fn parse_points(text: &str) -> Parsed<Vec<Vec2>> {
    let point = |piece: &str| {
        let piece = piece.trim_start_matches([' ', '\t', ',', '-', '>', '→']);
        let inside = piece.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let halves = inside.and_then(|pair| pair.split_once(',').or(pair.trim().split_once(' ')));
        let halves = halves.filter(|(_, y)| !y.contains(','));
        let excerpt: String = piece.chars().take(MAX_WORD_CHARS).collect();
        let (x, y) =
            halves.ok_or_else(|| format!("`{excerpt}` should be a point like (120,200)"))?;
        Ok(vec2(parse_number(x, limits::PIXEL_RANGE)?, parse_number(y, limits::PIXEL_RANGE)?))
    };
    normalise_text(text).trim_end_matches([' ', ',']).split_inclusive(')').map(point).collect()
}
