//! An orbit camera that fits a board of any shape on the screen.

use std::f32::consts::FRAC_PI_2;

use coinop::math::{FloatExt, Rect, Vec2, Vec3, vec2, vec3};
use coinop::{Camera3d, Orbit, Phase, Surroundings, ease};

/// Angles are in radians. A slight yaw shows two sides of everything, and a narrow field of view
/// keeps the rows evenly spaced.
const YAW: f32 = -0.12;
const FIELD_OF_VIEW: f32 = 0.42;
/// Pitch is measured from the horizon. Below the lower limit, a wall would hide a goal behind it.
const PITCH: f32 = 0.98;
const PITCH_LIMITS: (f32, f32) = (0.6, 1.5);
/// On a board wider than this many cells, yaw tends to 0 and pitch to `LARGE_BOARD_PITCH`.
const SMALL_BOARD_CELLS: f32 = 12.0;
const LARGE_BOARD_PITCH: f32 = 1.3;
/// The board may fill this fraction of the screen's width and height. The rest is for the HUD.
const SCREEN_FILL: Vec2 = vec2(0.92, 0.8);
/// The title menu takes this many HUD units from that width.
const TITLE_MENU_WIDTH: f32 = 520.0;
const MAX_TITLE_MENU_FRACTION: f32 = 0.55;
/// At least this many cells are framed, so that a tiny board is not seen from too close.
const MIN_SIZE: Vec2 = vec2(8.0, 7.0);
/// The height from the sea to the top of a wall, in cells.
const BOARD_HEIGHT: f32 = 1.1;
/// The board is raised by this fraction of the screen's height, to clear the control prompts.
const SCREEN_LIFT: f32 = 0.03;
/// About how many cells are in sight when fully zoomed in.
const MIN_VISIBLE_CELLS: f32 = 5.0;
/// A larger board opens zoomed in on the player, with about this many cells in sight.
const INITIAL_VISIBLE_CELLS: f32 = 64.0;
/// This is just short of vertical, where the camera's up vector would be undefined.
const OVERHEAD_PITCH: f32 = 1.565;
const MAX_ZOOM: f32 = 1.6;
/// The camera closes half the gap to its target in this many seconds.
const HALF_LIFE: f32 = 0.07;
const MAX_SHAKE_CELLS: f32 = 0.3;

pub(super) struct Camera {
    pub(super) orbit: Orbit,
    centre: Vec3,
    size: Vec3,
    eased_zoom: f32,
    pub(super) is_overhead: bool,
    /// The blend from the orbit's own angles, at 0, to looking straight down, at 1.
    overhead_blend: f32,
}

impl Camera {
    pub(super) fn new(bounds: Rect) -> Self {
        let size = (bounds.size() + 0.6).max(MIN_SIZE);
        let smallness = (SMALL_BOARD_CELLS / size.max_element()).min(1.0);
        let mut orbit = Orbit::new(YAW * smallness, LARGE_BOARD_PITCH.lerp(PITCH, smallness));
        orbit.field_of_view = FIELD_OF_VIEW;
        orbit.pitch_limits = PITCH_LIMITS;
        orbit.zoom_limits = (MIN_VISIBLE_CELLS / size.max_element(), MAX_ZOOM);
        orbit.zoom = (INITIAL_VISIBLE_CELLS / size.max_element()).min(1.0);
        let centre = vec3(bounds.centre().x, -0.15, bounds.centre().y);
        Self {
            orbit,
            centre,
            size: vec3(size.x, BOARD_HEIGHT, size.y),
            eased_zoom: orbit.zoom,
            is_overhead: false,
            overhead_blend: 0.0,
        }
    }

    pub(super) fn update(&mut self, frame: &Surroundings) {
        match frame.phase {
            Phase::Title => {
                // The camera drifts slowly behind the title menu.
                self.orbit.yaw = -0.35 + 0.25 * (frame.time * 0.17).sin();
                self.orbit.pitch = 0.8 + 0.05 * (frame.time * 0.23).sin();
            }
            Phase::Paused => {}
            _ => self.orbit.steer(frame),
        }
        self.eased_zoom = ease::follow(self.eased_zoom, self.orbit.zoom, HALF_LIFE, frame.dt);
        self.overhead_blend =
            ease::follow(self.overhead_blend, f32::from(self.is_overhead), HALF_LIFE, frame.dt);
    }

    /// Zooming in moves the target towards the player, who would otherwise leave the screen.
    pub(super) fn to_camera_3d(&self, player: Vec3, shake: Vec2, frame: &Surroundings) -> Camera3d {
        let mut orbit = self.orbit;
        orbit.zoom = self.eased_zoom;
        orbit.yaw = orbit.yaw.lerp(orbit.quarter_turns() as f32 * FRAC_PI_2, self.overhead_blend);
        orbit.pitch = orbit.pitch.lerp(OVERHEAD_PITCH, self.overhead_blend);
        let target = player.with_y(self.centre.y).lerp(self.centre, self.eased_zoom.min(1.0));
        // On an upright screen the title menu is below the board.
        let is_beside_menu = frame.phase == Phase::Title && frame.screen.aspect() > 1.0;
        let menu_fraction = (TITLE_MENU_WIDTH / frame.screen.size().x).min(MAX_TITLE_MENU_FRACTION);
        let fill = SCREEN_FILL - Vec2::X * if is_beside_menu { menu_fraction } else { 0.0 };
        let distance = orbit.distance_to_fit(self.size, frame.screen.aspect(), fill);
        let camera = orbit.camera(target, distance);
        let offset = shake * MAX_SHAKE_CELLS - Vec2::Y * SCREEN_LIFT * camera.height_at_target();
        camera.moved(camera.view().inverse().transform_vector3(offset.extend(0.0)))
    }
}
