//! Button prompts: rows of key icons, or "caps", each with a caption that says what it does.

use std::rc::Rc;

use coinop_assets::{Colour, Paragraph, Typesetter};
use coinop_core::Action;
use coinop_core::math::Rect;
use glam::{Vec2, vec2};

use crate::translations::Translations;
use crate::{Anchor, Canvas, Screen};

const CAP_HEIGHT: f32 = 30.0;
const CAP_PADDING: f32 = 9.0;
const CAP_TEXT_SIZE: f32 = 19.0;
const TEXT_SIZE: f32 = 22.0;
const GAP_AFTER_CAP: f32 = 8.0;
const GAP_BETWEEN_PROMPTS: f32 = 24.0;
const ENLARGEMENT: f32 = 1.4;
const DARK_COLOUR: Colour = Colour::hex(0x1b1c2e);

/// An input that a button prompt can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// The button bound to an action.
    Action(Action),
    /// All the direction buttons that the game uses, shown as one prompt.
    Directions,
    /// The four direction buttons that navigate menus, shown as one prompt.
    Navigate,
    /// The button that pauses.
    Pause,
    /// The button that confirms a choice in a menu.
    Confirm,
    /// The control that rotates an [`Orbit`](crate::Orbit) camera.
    Look,
    /// The aim stick on a pad, and otherwise the mouse.
    Aim,
    /// A key cap with exactly this text.
    Named(&'static str),
}

/// Draws button prompts, with the button names of the last used device and keyboard layout.
#[derive(Clone, Default)]
pub struct Prompts {
    pub(crate) typesetter: Typesetter,
    pub(crate) names: Rc<[(Control, String)]>,
    pub(crate) translations: Translations,
    pub(crate) is_hidden: bool,
    /// Whether they are for a small screen whose HUD is not compact, and so has very small units.
    pub(crate) is_enlarged: bool,
}

impl Prompts {
    /// The text printed on a control's button, or `None` if the control is unbound on this device.
    pub fn name(&self, control: Control) -> Option<&str> {
        match control {
            Control::Named(name) => Some(name),
            _ => self.names.iter().find(|named| named.0 == control).map(|named| named.1.as_str()),
        }
    }

    /// The width and height of text in the built-in font, once it is translated.
    pub fn measure(&self, text: &str, size: f32) -> Vec2 {
        let text = &self.translations.translate(text);
        self.typesetter.lay_out(Paragraph { text, ..Paragraph::default() }).size * size
    }

    /// Draws a row of key caps, each followed by what it does.
    ///
    /// It leaves out an unbound control, a touch button that already bears the caption, and the
    /// prompts at the end of a row that is wider than the screen.
    pub fn draw(&self, hud: &mut Canvas, position: Vec2, anchor: Anchor, row: &[(Control, &str)]) {
        if self.names.is_empty() || self.is_hidden {
            return;
        }
        let scale = if self.is_enlarged { ENLARGEMENT } else { 1.0 };
        let [cap_height, cap_text_size, text_size, gap_after_cap] =
            [CAP_HEIGHT, CAP_TEXT_SIZE, TEXT_SIZE, GAP_AFTER_CAP].map(|size| size * scale);
        let entries = row.iter().filter_map(|&(control, caption)| {
            let name = self.name(control).filter(|&name| name != caption)?;
            let cap_width =
                (self.measure(name, cap_text_size).x + 2.0 * CAP_PADDING).max(cap_height);
            let text_width = self.measure(caption, text_size).x;
            let width = cap_width + gap_after_cap + text_width + GAP_BETWEEN_PROMPTS;
            Some((name, caption, cap_width, width))
        });
        // A canvas whose camera zooms in has no HUD units, so its size is no limit.
        let room = hud.camera.size.x.max(Screen::MIN_COMPACT_SIZE.x);
        let entries = entries.scan(0.0, move |used, entry @ (.., width)| {
            *used += width;
            (*used <= room).then_some(entry)
        });
        let total = entries.clone().map(|(.., width)| width).sum::<f32>() - GAP_BETWEEN_PROMPTS;
        if total <= 0.0 {
            return;
        }
        let mut corner = position - vec2(total, cap_height) * anchor.0;
        let background = Rect::new(corner.x - 4.0, corner.y, total + 10.0, cap_height).grown(6.0);
        hud.rect(background, DARK_COLOUR.faded(0.55)).rounding(14.0);
        for (name, caption, cap_width, width) in entries {
            let cap = Rect::new(corner.x, corner.y, cap_width, cap_height - 3.0);
            hud.rect(cap.moved(vec2(0.0, 2.0)).grown(1.5), DARK_COLOUR.faded(0.75)).rounding(8.5);
            hud.rect(cap, Colour::WHITE).gradient(Colour::hex(0xd9dcea)).rounding(7.0);
            hud.text(name, cap.centre()).size(cap_text_size).colour(DARK_COLOUR).bold(true);
            let text_position = vec2(cap.max.x + gap_after_cap, cap.centre().y + 1.0);
            hud.text(caption, text_position).anchor(Anchor::LEFT).size(text_size);
            corner.x += width;
        }
    }
}
