//! The values of one section, each read as what it should be.

use std::fmt::Display;
use std::ops::RangeInclusive;

use coinop::math::{Vec2, vec2};
use coinop::{Error, Result, TICKS_PER_SECOND, Text};

use super::ini::{Block, Entry, plain_text};
use crate::rules::limits;

const MOST_WARNINGS: usize = 200;
/// Only this many characters of an unknown word are compared with the known ones.
const COMPARED_CHARACTERS: usize = 40;

pub(super) struct Section<'a> {
    text: &'a Text,
    block: &'a Block<'a>,
    warnings: &'a mut Vec<Error>,
    /// Keys that no setting goes by.
    unknown: Vec<&'a str>,
}

impl<'a> Section<'a> {
    pub(super) fn new(text: &'a Text, block: &'a Block<'a>, warnings: &'a mut Vec<Error>) -> Self {
        Self { text, block, warnings, unknown: Vec::new() }
    }

    pub(super) fn name(&self) -> &'a str {
        self.block.name
    }

    /// Warns of any other key, and of one that is set twice.
    pub(super) fn expect(&mut self, keys: &[&str]) {
        let mut is_set = vec![false; keys.len()];
        for Entry { line, key, .. } in &self.block.entries {
            if self.warnings.len() >= MOST_WARNINGS {
                return;
            }
            let cause = match keys.iter().position(|known| known == key) {
                Some(index) if !std::mem::replace(&mut is_set[index], true) => continue,
                Some(_) => format!("`{key}` is set twice, and the later one is used"),
                None => {
                    self.unknown.push(key);
                    format!("unknown key `{key}`; did you mean `{}`?", nearest(key, keys))
                }
            };
            self.warnings.push(self.text.error(*line, cause));
        }
    }

    /// A value as it was typed. An empty one is as good as none.
    pub(super) fn text(&self, key: &str) -> Option<&'a str> {
        self.entry(key).map(|entry| entry.value.as_str()).filter(|value| !value.is_empty())
    }

    /// A value made by `read`, whose complaint becomes an error on the value's line.
    pub(super) fn get<T>(
        &self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        self.text(key).map(read).transpose().map_err(|cause| self.error(key, cause))
    }

    pub(super) fn require<T>(
        &self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T> {
        self.get(key, read)?.ok_or_else(|| {
            let mut typos = self.unknown.iter().filter(|typed| distance(typed, key) == 1);
            let hint = typos.next().map(|typo| format!("; is `{typo}` meant to be that?"));
            self.error(
                key,
                format!("[{}] needs a `{key}`{}", self.name(), hint.unwrap_or_default()),
            )
        })
    }

    /// One of a few words. Any other gets a warning, and counts as none.
    pub(super) fn choice<T: Copy>(&mut self, key: &str, choices: &[(&str, T)]) -> Option<T> {
        let word = plain_text(self.text(key)?).to_lowercase();
        let chosen = choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1);
        if chosen.is_none() {
            let words: Vec<_> = choices.iter().map(|choice| choice.0).collect();
            let (guess, all) = (nearest(&word, &words), words.join(", "));
            self.warn(
                key,
                format!("unknown {key} `{word}`; did you mean `{guess}`? There are {all}"),
            );
        }
        chosen
    }

    pub(super) fn warn(&mut self, key: &str, cause: impl Display) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(self.error(key, cause));
        }
    }

    /// An error on a key's line, or on the section's if it lacks the key.
    pub(super) fn error(&self, key: &str, cause: impl Display) -> Error {
        self.text.error(self.entry(key).map_or(self.block.line, |entry| entry.line), cause)
    }

    fn entry(&self, key: &str) -> Option<&'a Entry<'a>> {
        self.block.entries.iter().rfind(|entry| entry.key == key)
    }
}

fn distance(typed: &str, known: &str) -> usize {
    strsim::osa_distance(&typed.chars().take(COMPARED_CHARACTERS).collect::<String>(), known)
}

fn nearest<'a>(typed: &str, known: &[&'a str]) -> &'a str {
    known.iter().copied().min_by_key(|known| distance(typed, known)).unwrap_or_default()
}

/// A decimal comma is taken for a point, unless it could be separating thousands.
pub(super) fn number(text: &str, range: RangeInclusive<f32>) -> Result<f32, String> {
    let plain = plain_text(text);
    let is_ambiguous = plain.split_once(',').is_some_and(|(_, after)| after.trim().len() == 3);
    let number = plain.trim().replace(',', ".").parse().ok().filter(|_| !is_ambiguous);
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        format!("`{}` should be a number from {} to {}", text.trim(), range.start(), range.end())
    })
}

pub(super) fn whole(text: &str, range: RangeInclusive<f32>) -> Result<u32, String> {
    let number = number(text, range)?;
    let is_whole = number.fract() == 0.0;
    is_whole.then_some(number as u32).ok_or_else(|| format!("`{text}` should be a whole number"))
}

/// Seconds, as ticks.
pub(super) fn ticks(text: &str) -> Result<u32, String> {
    let bare = text.strip_suffix(['s', 'S', '秒']).unwrap_or(text);
    Ok((number(bare, limits::SECONDS)? * TICKS_PER_SECOND as f32).round() as u32)
}

/// `(x,y) (x,y)`, with or without commas or arrows in between.
pub(super) fn points(text: &str) -> Result<Vec<Vec2>, String> {
    let point = |piece: &str| {
        let piece = piece.trim_start_matches([' ', '\t', ',', '-', '>', '→']);
        let within = piece.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let halves = within.and_then(|pair| pair.split_once(',').or(pair.trim().split_once(' ')));
        let halves = halves.filter(|(_, y)| !y.contains(','));
        let shown: String = piece.chars().take(COMPARED_CHARACTERS).collect();
        let (x, y) = halves.ok_or_else(|| format!("`{shown}` should be a point like (120,200)"))?;
        Ok(vec2(number(x, limits::COORDINATE)?, number(y, limits::COORDINATE)?))
    };
    plain_text(text).trim_end_matches([' ', ',']).split_inclusive(')').map(point).collect()
}
