//! Telling the player which buttons do what.

use std::rc::Rc;

use coinop_assets::{Colour, Paragraph, Typesetter};
use coinop_core::Action;
use coinop_core::math::Rect;
use glam::{Vec2, vec2};

use crate::{Anchor, Canvas, Words};

const CAP_HEIGHT: f32 = 30.0;
const CAP_PADDING: f32 = 9.0;
const CAP_TEXT_SIZE: f32 = 19.0;
const TEXT_SIZE: f32 = 22.0;
const GAP_AFTER_CAP: f32 = 8.0;
const GAP_BETWEEN: f32 = 24.0;
const INK: Colour = Colour::hex(0x1b1c2e);

/// Something a prompt can show a key for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// The button bound to an action.
    Action(Action),
    /// The directions that the game reads, together.
    Directions,
    /// All four, as menus read them.
    Navigate,
    /// The button that pauses.
    Pause,
    /// The button that chooses in a menu.
    Confirm,
    /// Swinging an [`Orbit`](crate::Orbit).
    Look,
    /// Exactly these words.
    Named(&'static str),
}

/// The names of the controls on the device last used, in the keyboard's own layout.
#[derive(Clone, Default)]
pub struct Prompts {
    typesetter: Typesetter,
    names: Rc<[(Control, String)]>,
    words: Words,
}

impl Prompts {
    /// Prompts with these names. The shell makes them.
    #[doc(hidden)]
    pub fn new(typesetter: Typesetter, names: Vec<(Control, String)>, words: Words) -> Self {
        Self { typesetter, names: names.into(), words }
    }

    /// Prompts that show nothing, for a run that nobody is playing.
    #[doc(hidden)]
    pub fn silenced(&self) -> Self {
        Self { names: Rc::default(), ..self.clone() }
    }

    /// What is printed on a control's button, if the device has one for it.
    pub fn name(&self, control: Control) -> Option<&str> {
        match control {
            Control::Named(name) => Some(name),
            _ => self.names.iter().find(|named| named.0 == control).map(|named| named.1.as_str()),
        }
    }

    /// The width and height of text in the built-in font, once it is translated.
    pub fn measure(&self, text: &str, size: f32) -> Vec2 {
        let translated = (!self.words.is_empty()).then(|| self.words.say(text));
        let text = translated.as_deref().unwrap_or(text);
        self.typesetter.lay_out(Paragraph { text, ..Paragraph::default() }).size * size
    }

    pub(crate) fn typography(&self) -> (&Typesetter, &Words) {
        (&self.typesetter, &self.words)
    }

    /// Draws a row of key caps, each followed by what it does. An unbound control is left out.
    pub fn draw(&self, hud: &mut Canvas, position: Vec2, anchor: Anchor, row: &[(Control, &str)]) {
        if self.names.is_empty() {
            return;
        }
        let entries = row.iter().filter_map(|&(control, meaning)| {
            let name = self.name(control)?;
            let cap = (self.measure(name, CAP_TEXT_SIZE).x + 2.0 * CAP_PADDING).max(CAP_HEIGHT);
            let width = cap + GAP_AFTER_CAP + self.measure(meaning, TEXT_SIZE).x + GAP_BETWEEN;
            Some((name, meaning, cap, width))
        });
        let total = entries.clone().map(|entry| entry.3).sum::<f32>() - GAP_BETWEEN;
        let mut corner = position - vec2(total, CAP_HEIGHT) * anchor.0;
        let strip = Rect::new(corner.x - 4.0, corner.y, total + 10.0, CAP_HEIGHT).grown(6.0);
        hud.rect(strip, INK.faded(0.55)).rounding(14.0);
        for (name, meaning, cap_width, width) in entries {
            let cap = Rect::new(corner.x, corner.y, cap_width, CAP_HEIGHT - 3.0);
            hud.rect(cap.moved(vec2(0.0, 2.0)).grown(1.5), INK.faded(0.75)).rounding(8.5);
            hud.rect(cap, Colour::WHITE).gradient(Colour::hex(0xd9dcea)).rounding(7.0);
            hud.text(name, cap.centre()).size(CAP_TEXT_SIZE).colour(INK).bold(true);
            let beside = vec2(cap.max.x + GAP_AFTER_CAP, cap.centre().y + 1.0);
            hud.text(meaning, beside).anchor(Anchor::LEFT).size(TEXT_SIZE);
            corner.x += width;
        }
    }
}
