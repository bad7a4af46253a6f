//! Points that float up from where they were won.

use coinop::math::{IVec2, Vec2};
use coinop::{Canvas, Frame, ease};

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
    seconds: f32,
}

#[derive(Default)]
pub(super) struct Popups(Vec<Popup>);

impl Popups {
    pub(super) fn update(&mut self, frame: &Frame<'_, MazeChase>) {
        self.0.iter_mut().for_each(|popup| popup.seconds += frame.dt);
        self.0.retain(|popup| popup.seconds < SECONDS);
        self.0.extend(frame.events.iter().filter_map(|event| {
            let (tile, points) = match *event {
                Event::AteGhost { tile, points, .. } | Event::AteFruit { tile, points } => {
                    (tile, Some(points))
                }
                // Clear of the points that earned it.
                Event::ExtraLife => (frame.state.player.tile() + IVec2::Y * 2, None),
                _ => return None,
            };
            Some(Popup { tile, points, seconds: 0.0 })
        }));
    }

    /// The place of each, and the seconds since it appeared.
    pub(super) fn ages(&self) -> impl Iterator<Item = (Vec2, f32)> {
        self.0.iter().map(|popup| (popup.tile.as_vec2(), popup.seconds))
    }

    pub(super) fn draw(&self, projection: Projection, hud: &mut Canvas) {
        for &Popup { tile, points, seconds } in &self.0 {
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
