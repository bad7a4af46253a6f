//! An on-screen pause button, which appears while the mouse or a finger is in use. On a game's
//! own title and end screens, and in a replay, it has a menu icon, and opens the engine's menu.

use coinop_assets::Colour;
use coinop_core::math::Rect;
use coinop_scene::{Scene, Screen, Theme};
use glam::{Vec2, vec2};

use crate::screens::{ReplayViewer, Session};

const LAYER: i8 = 101;
const SIZE: f32 = 44.0;
const VISIBLE_SECONDS: f32 = 2.5;
const FADE_SECONDS: f32 = 0.3;

#[derive(Debug, Default)]
pub(crate) struct PauseButton {
    /// It is `None` on a screen that has no pause button.
    pub(crate) area: Option<Rect>,
    seconds_left: f32,
}

impl PauseButton {
    /// Without touch controls, the button is at the lower right, above the replay viewer's bar.
    pub(super) fn usual_area(window: Screen) -> Rect {
        let max = window.size() - vec2(14.0, ReplayViewer::bar_height(window) + 12.0);
        Rect { min: max - SIZE.max(window.min_target_size()), max }
    }

    pub(crate) fn contains(&self, pointer: Option<Vec2>) -> bool {
        self.area.zip(pointer).is_some_and(|(area, pointer)| area.contains(pointer))
    }

    pub(super) fn draw(&mut self, session: &Session, theme: Theme, scene: &mut Scene) {
        let Session { frame, viewport, .. } = session;
        let is_active = frame.screen.is_touch()
            || frame.devices.pointer_motion != Vec2::ZERO
            || self.contains(frame.devices.pointer.map(|pointer| viewport.to_window(pointer)));
        self.seconds_left =
            if is_active { VISIBLE_SECONDS } else { (self.seconds_left - frame.dt).max(0.0) };
        let Some(area) = self.area.filter(|_| self.seconds_left > 0.0) else { return };
        let opacity = (self.seconds_left / FADE_SECONDS).min(1.0);
        let zoom = area.size().y / SIZE;
        let hud = scene.hud.layer(LAYER);
        let face = match viewport.area.overlaps(area) {
            true => Colour::hex(0x14162a).faded(0.7 * opacity),
            false => theme.panel.mix(Colour::WHITE, 0.2),
        };
        hud.rect(area, face).rounding(12.0 * zoom);
        let mut line = |from: Vec2, to: Vec2, width: f32| {
            let [from, to] = [from, to].map(|point| area.centre() + point * zoom);
            hud.line(from, to, width * zoom, Colour::WHITE.faded(opacity));
        };
        // The replay viewer has a pause button of its own.
        if frame.menu.own_screen.is_some() || frame.is_watching {
            for y in [-8.0, 0.0, 8.0] {
                line(vec2(-9.0, y), vec2(9.0, y), 3.5);
            }
        } else {
            for x in [-5.5, 5.5] {
                line(vec2(x, -8.0), vec2(x, 8.0), 5.5);
            }
        }
    }
}
