//! Frames the board, however it is shaped, and lets the player swing around it.

use std::f32::consts::FRAC_PI_2;

use coinop::math::{FloatExt, Rect, Vec2, Vec3, vec2, vec3};
use coinop::{Camera3d, Orbit, Phase, Shake, Surroundings, ease};

/// Radians. A slight turn shows a second side of everything, and a long lens keeps rows even.
const YAW: f32 = -0.12;
const FIELD_OF_VIEW: f32 = 0.42;
/// Radians above the horizon. Below the least, a wall would hide the goal behind it.
const PITCH: f32 = 0.98;
const PITCH_LIMITS: (f32, f32) = (0.6, 1.5);
/// A board wider than this many cells is seen more squarely and steeply, nearing a map's pitch.
const SNUG_CELLS: f32 = 12.0;
const MAP_PITCH: f32 = 1.3;
/// The share of the screen's width and height that the board may fill. The rest is the HUD's.
const FILL: Vec2 = vec2(0.92, 0.8);
/// What the title menu takes from that width, in HUD units.
const TITLE_MENU_WIDTH: f32 = 520.0;
/// The least that is framed, in cells, so that a tiny board is not seen from too close.
const MIN_SIZE: Vec2 = vec2(8.0, 7.0);
/// From the sea to the top of a wall, in cells.
const HEIGHT: f32 = 1.1;
/// The board is raised on screen by this share of the height, to clear the row of controls.
const LIFT: f32 = 0.03;
/// About how many cells are in sight when fully zoomed in.
const CLOSEST_CELLS: f32 = 5.0;
/// A larger board opens zoomed in on the player, with about this many cells in sight.
const READABLE_CELLS: f32 = 64.0;
/// As near to straight down as still tells the camera which way is up.
const OVERHEAD_PITCH: f32 = 1.565;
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
    pub(super) is_overhead: bool,
    /// From 0 at the orbit's own angles to 1 straight down.
    overhead: f32,
}

impl Camera {
    pub(super) fn new(bounds: Rect) -> Self {
        let size = (bounds.size() + 0.6).max(MIN_SIZE);
        let snugness = (SNUG_CELLS / size.max_element()).min(1.0);
        let mut orbit = Orbit::new(YAW * snugness, MAP_PITCH.lerp(PITCH, snugness));
        orbit.field_of_view = FIELD_OF_VIEW;
        orbit.pitch_limits = PITCH_LIMITS;
        orbit.zoom_limits = (CLOSEST_CELLS / size.max_element(), FARTHEST_ZOOM);
        orbit.zoom = (READABLE_CELLS / size.max_element()).min(1.0);
        let centre = vec3(bounds.centre().x, -0.15, bounds.centre().y);
        Self {
            orbit,
            shake: Shake::default(),
            centre,
            size: vec3(size.x, HEIGHT, size.y),
            zoom: orbit.zoom,
            is_overhead: false,
            overhead: 0.0,
        }
    }

    pub(super) fn update(&mut self, frame: &Surroundings) {
        match frame.phase {
            Phase::Title => (self.orbit.yaw, self.orbit.pitch) = drift(frame.time),
            Phase::Paused => {}
            _ => self.orbit.steer(frame),
        }
        self.zoom = ease::follow(self.zoom, self.orbit.zoom, HALF_LIFE, frame.dt);
        self.overhead =
            ease::follow(self.overhead, f32::from(self.is_overhead), HALF_LIFE, frame.dt);
        self.shake.update(frame);
    }

    /// Zooming in closes on the player, who would otherwise leave the screen.
    pub(super) fn looking_at(&self, player: Vec3, frame: &Surroundings) -> Camera3d {
        let mut orbit = self.orbit;
        orbit.zoom = self.zoom;
        orbit.yaw = orbit.yaw.lerp(orbit.quarter_turns() as f32 * FRAC_PI_2, self.overhead);
        orbit.pitch = orbit.pitch.lerp(OVERHEAD_PITCH, self.overhead);
        let target = player.with_y(self.centre.y).lerp(self.centre, self.zoom.min(1.0));
        let menu = if frame.phase == Phase::Title { TITLE_MENU_WIDTH } else { 0.0 };
        let fill = FILL - Vec2::X * menu / frame.screen.size().x;
        let distance = orbit.distance_to_fit(self.size, frame.screen.aspect(), fill);
        let camera = orbit.camera(target, distance);
        let offset = self.shake.offset() * SHAKE_CELLS - Vec2::Y * LIFT * camera.height_at_target();
        camera.moved(camera.view().inverse().transform_vector3(offset.extend(0.0)))
    }
}

/// The yaw and pitch behind the title menu.
fn drift(time: f32) -> (f32, f32) {
    (-0.35 + 0.25 * (time * 0.17).sin(), 0.8 + 0.05 * (time * 0.23).sin())
}
