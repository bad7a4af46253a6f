//! Points that float up from where they were won.

use coinop::math::{IVec2, Vec2};
use coinop::{Canvas, Fleeting, Frame, ease};

use super::palette::{GLOW, NIGHT};
use super::{Projection, words};
use crate::rules::{Event, MazeChase};

const SECONDS: f32 = 1.2;
/// In HUD units.
const RISE: f32 = 46.0;

struct Popup {
    tile: IVec2,
    /// `None` for an extra life.
    points: Option<u32>,
}

#[derive(Default)]
pub(super) struct Popups(Fleeting<Popup>);

impl Popups {
    pub(super) fn update(&mut self, frame: &Frame<'_, MazeChase>) {
        self.0.update(frame.dt);
        for event in frame.events {
            let (tile, points) = match *event {
                Event::AteGhost { tile, points, .. } | Event::AteFruit { tile, points } => {
                    (tile, Some(points))
                }
                // Clear of the points that earned it.
                Event::ExtraLife => (frame.state.player.tile() + IVec2::Y * 2, None),
                _ => continue,
            };
            self.0.add(Popup { tile, points }, SECONDS);
        }
    }

    /// The place of each, and the seconds since it appeared.
    pub(super) fn ages(&self) -> impl Iterator<Item = (Vec2, f32)> {
        self.0.iter().map(|(popup, seconds)| (popup.tile.as_vec2(), seconds))
    }

    pub(super) fn draw(&self, projection: Projection, hud: &mut Canvas) {
        for (&Popup { tile, points }, seconds) in self.0.iter() {
            let place =
                projection.to_hud(tile.as_vec2()) - Vec2::Y * RISE * ease::out(seconds * 2.0);
            let label = match points {
                Some(points) => hud.text(points, place),
                None => hud.text(words::EXTRA_LIFE, place),
            };
            label.size(36.0).bold(true).colour(GLOW).outline(NIGHT);
            label
                .scale(ease::overshoot(seconds * 5.0))
                .opacity(ease::out((SECONDS - seconds) * 4.0));
        }
    }
}
