//! The banner that lists the errors in a running script, and in files that were saved during play.

use std::collections::BTreeMap;

use coinop_assets::{Colour, Error, Result};
use coinop_core::math::Rect;
use coinop_scene::{Anchor, Scene, Screen};
use glam::vec2;

const LAYER: i8 = 118;
const MAX_ERRORS_SHOWN: usize = 3;
const MAX_LINES: usize = 12;
const LINE_HEIGHT: f32 = 27.0;
/// Lines are wrapped as if each character were this wide.
const CHARACTER_WIDTH: f32 = 9.6;

#[derive(Debug, Default)]
pub(crate) struct ReloadErrors(BTreeMap<ReloadTarget, Error>);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ReloadTarget {
    Levels,
    /// The rules, the view or a bot of the run on screen.
    Run,
    View,
    Asset(String),
}

impl ReloadErrors {
    /// Records the result of a reload, and returns whether it succeeded.
    pub(crate) fn update(&mut self, item: ReloadTarget, result: Result<()>) -> bool {
        let previous = self.0.remove(&item);
        let Err(error) = result else { return true };
        if previous.as_ref() == Some(&error) {
            self.0.insert(item, error);
            return false;
        }
        // One file can be loaded both as an asset and as levels, and its error is listed only once.
        if !self.0.values().any(|known| *known == error) {
            tracing::error!("{error}");
            self.0.insert(item, error);
        }
        false
    }

    /// Forgets the errors of a game or level file that is no longer selected.
    pub(crate) fn clear_levels(&mut self) {
        self.0.retain(|item, _| matches!(item, ReloadTarget::Asset(_)));
    }

    pub(crate) fn contains(&self, target: &ReloadTarget) -> bool {
        self.0.contains_key(target)
    }

    pub(crate) fn draw(&self, scene: &mut Scene, is_halted: bool) {
        if self.0.is_empty() {
            return;
        }
        let text: Vec<_> = self.0.values().take(MAX_ERRORS_SHOWN).map(Error::to_string).collect();
        let size = scene.screen().size();
        let characters = (size.x.min(Screen::MIN_SIZE.x) / CHARACTER_WIDTH).round() as usize;
        let lines =
            text.iter().flat_map(|text| text.lines()).flat_map(|line| wrap(line, characters));
        let lines: Vec<_> = lines.take(MAX_LINES).collect();
        let height = 56.0 + lines.len() as f32 * LINE_HEIGHT;
        let top = size.y - height;
        let hud = scene.hud.layer(LAYER);
        hud.rect(Rect::new(-2.0, top, size.x + 4.0, height + 2.0), Colour::hex(0x5c1220));
        hud.rect(Rect::new(-2.0, top, size.x + 4.0, 4.0), Colour::hex(0xff6b6b));
        let heading = if is_halted {
            "The script has a mistake. Play goes on when it is mended and saved"
        } else {
            "A saved file has a mistake. The last good version is still in use"
        };
        hud.text(heading, vec2(24.0, top + 26.0))
            .anchor(Anchor::LEFT)
            .size(22.0)
            .bold(true)
            .fit(size.x - 48.0);
        for (row, line) in lines.into_iter().enumerate() {
            let position = vec2(24.0, top + 60.0 + row as f32 * LINE_HEIGHT);
            let label = hud.text(line, position).anchor(Anchor::LEFT).size(21.0);
            label.colour(Colour::hex(0xffe3e3)).fit(size.x - 48.0).verbatim(true);
        }
    }
}

/// Splits a line at spaces, so that the end of a long message is not cut off.
fn wrap(mut line: &str, characters: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let limit = line.char_indices().nth(characters).map(|(index, _)| index);
        let space = limit.and_then(|limit| line[..limit].rfind(' '));
        let (first, rest) = line.split_at(space.map_or(line.len(), |space| space + 1));
        line = rest;
        Some(first).filter(|first| !first.is_empty())
    })
}
