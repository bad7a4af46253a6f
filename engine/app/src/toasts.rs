//! Toast notifications: short messages that are shown one at a time and then fade.

use std::collections::VecDeque;

use coinop_assets::Colour;
use coinop_core::math::Rect;
use coinop_scene::{Prompts, Scene, ease};
use glam::vec2;

const LAYER: i8 = 120;
const TEXT_SIZE: f32 = 22.0;
const SECONDS_PER_CHARACTER: f32 = 0.05;
const MAX_QUEUED: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Toasts {
    /// Each text, and whether it is left untranslated.
    queue: VecDeque<(String, bool)>,
    age_seconds: f32,
}

impl Toasts {
    pub(crate) fn show(&mut self, text: impl Into<String>) {
        self.push((text.into(), false));
    }

    /// Shows text that must not be translated, such as a player's name.
    pub(crate) fn show_verbatim(&mut self, text: String) {
        self.push((text, true));
    }

    fn push(&mut self, toast: (String, bool)) {
        if self.queue.len() < MAX_QUEUED && !self.queue.contains(&toast) {
            self.queue.push_back(toast);
        }
    }

    pub(crate) fn is_showing(&self) -> bool {
        !self.queue.is_empty()
    }

    pub(crate) fn update(&mut self, dt: f32) {
        self.age_seconds += dt;
        if self.seconds_left() <= 0.0 {
            self.queue.pop_front();
            self.age_seconds = 0.0;
        }
    }

    pub(crate) fn draw(&self, scene: &mut Scene, prompts: &Prompts) {
        let Some((text, is_verbatim)) = self.queue.front() else { return };
        let size = scene.screen().size();
        let text_width = prompts.measure(text, TEXT_SIZE).x + 4.0;
        let max_width = size.x - 72.0;
        let opacity = ease::out(self.age_seconds.min(self.seconds_left()) / 0.2);
        let lines = (text_width / max_width * 1.02).ceil();
        let box_size = vec2(text_width.min(max_width) + 40.0, 16.0 + 28.0 * lines);
        let centre = vec2(size.x / 2.0, 84.0 + 16.0 * opacity + box_size.y / 2.0);
        let hud = scene.hud.layer(LAYER);
        hud.rect(Rect::centred(centre, box_size), Colour::hex(0x14162a).faded(0.92 * opacity))
            .rounding(22.0);
        hud.text(text, centre)
            .size(TEXT_SIZE)
            .wrap(max_width)
            .opacity(opacity)
            .verbatim(*is_verbatim);
    }

    /// A longer message lasts longer, and half as long if others are queued behind it.
    fn seconds_left(&self) -> f32 {
        let Some((text, _)) = self.queue.front() else { return -self.age_seconds };
        let duration = (1.2 + text.len() as f32 * SECONDS_PER_CHARACTER).min(8.0);
        duration / self.queue.len().min(2) as f32 - self.age_seconds
    }
}
