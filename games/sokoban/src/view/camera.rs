//! Frames the board, however it is shaped, and lets the player swing around it.

use coinop::math::{Rect, Vec2, Vec3, vec2, vec3};
use coinop::{Camera3d, Orbit, Phase, Shake, Surroundings, ease};

/// Radians above the horizon. Below the least, a wall would hide the goal behind it.
const PITCH: f32 = 0.95;
const PITCH_LIMITS: (f32, f32) = (0.6, 1.5);
/// The share of the screen's width and height that the board may fill. The rest is the HUD's.
const FILL: Vec2 = vec2(0.92, 0.86);
/// What the title menu takes from that width, in HUD units.
const TITLE_MENU_WIDTH: f32 = 440.0;
/// The least that is framed, in cells, so that a tiny board is not seen from too close.
const LEAST_SIZE: Vec2 = vec2(7.0, 6.0);
/// From the sea to the top of a wall, in cells.
const HEIGHT: f32 = 1.1;
/// About how many cells are in sight when fully zoomed in.
const CLOSEST_CELLS: f32 = 5.0;
const FARTHEST_ZOOM: f32 = 1.6;
/// Seconds for the camera to get half way to where it should be.
const HALF_LIFE: f32 = 0.07;
/// How far a full shake moves the camera, in cells.
const SHAKE_CELLS: f32 = 0.3;

pub(super) struct Camera {
    pub(super) orbit: Orbit,
    pub(super) shake: Shake,
    centre: Vec3,
    size: Vec3,
    /// The orbit's zoom, eased.
    zoom: f32,
}

impl Camera {
    pub(super) fn new(bounds: Rect) -> Self {
        let size = (bounds.size() + 0.6).max(LEAST_SIZE);
        let mut orbit = Orbit::new(0.0, PITCH);
        orbit.pitch_limits = PITCH_LIMITS;
        orbit.zoom_limits = (CLOSEST_CELLS / size.max_element(), FARTHEST_ZOOM);
        let centre = vec3(bounds.centre().x, -0.15, bounds.centre().y);
        Self {
            orbit,
            shake: Shake::default(),
            centre,
            size: vec3(size.x, HEIGHT, size.y),
            zoom: 1.0,
        }
    }

    pub(super) fn update(&mut self, frame: &Surroundings) {
        match frame.phase {
            Phase::Title => (self.orbit.yaw, self.orbit.pitch) = drift(frame.time),
            Phase::Paused => {}
            _ => self.orbit.steer(frame),
        }
        self.zoom = ease::follow(self.zoom, self.orbit.zoom, HALF_LIFE, frame.dt);
        self.shake.update(frame.dt);
    }

    /// Zooming in closes on the player, who would otherwise leave the screen.
    pub(super) fn looking_at(&self, player: Vec3, frame: &Surroundings) -> Camera3d {
        let mut orbit = self.orbit;
        orbit.zoom = self.zoom;
        let target = player.with_y(self.centre.y).lerp(self.centre, self.zoom.min(1.0));
        let menu = if frame.phase == Phase::Title { TITLE_MENU_WIDTH } else { 0.0 };
        let fill = FILL - Vec2::X * menu / frame.screen.size().x;
        let distance = orbit.distance_to_fit(self.size, frame.screen.aspect(), fill);
        let jolt = self.shake.offset() * SHAKE_CELLS;
        orbit.camera(target, distance).moved(vec3(jolt.x, 0.0, jolt.y))
    }
}

/// The yaw and pitch behind the title menu.
fn drift(time: f32) -> (f32, f32) {
    (0.35 * (time * 0.17 - 0.9).sin(), 0.72 + 0.05 * (time * 0.23).sin())
}
