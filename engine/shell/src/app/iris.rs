//! The circle that closes on one scene and opens on the next.

use coinop_assets::Colour;
use coinop_scene::{Anchor, Scene, ease};

const CLOSING_SECONDS: f32 = 0.2;
const OPENING_SECONDS: f32 = 0.35;
const LAYER: i8 = i8::MAX;

/// `T` is what happens once it is shut.
#[derive(Debug)]
pub(super) struct Iris<T> {
    /// From 0, shut, to 1.
    openness: f32,
    pending: Option<T>,
}

impl<T> Iris<T> {
    /// Starts shut, and opens.
    pub(super) fn new() -> Self {
        Self { openness: 0.0, pending: None }
    }

    pub(super) fn close(&mut self, then: T) {
        self.pending = Some(then);
    }

    pub(super) fn is_closing(&self) -> bool {
        self.pending.is_some()
    }

    /// Gives back what was to happen, in the frame that it shuts.
    pub(super) fn update(&mut self, dt: f32) -> Option<T> {
        let speed = if self.is_closing() { -1.0 / CLOSING_SECONDS } else { 1.0 / OPENING_SECONDS };
        self.openness = (self.openness + speed * dt).clamp(0.0, 1.0);
        self.pending.take_if(|_| self.openness == 0.0)
    }

    pub(super) fn draw(&self, scene: &mut Scene, colour: Colour) {
        if self.openness < 1.0 {
            let centre = scene.screen().at(Anchor::CENTRE);
            let radius = centre.length() + 2.0;
            let band = (radius + 2.0) * (1.0 - ease::smoothstep(self.openness));
            scene.hud.opacity = 1.0;
            scene.hud.layer(LAYER).circle(centre, radius, colour).stroke(band.max(0.01));
        }
    }
}
