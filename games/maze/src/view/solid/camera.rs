//! Frames the maze, or follows the player through one too large for the screen.

use coinop::math::{FloatExt, Vec2, Vec3, vec2, vec3};
use coinop::{Camera3d, Frame, Orbit, Phase, ease};

use super::above;
use crate::rules::{MazeChase, Stage};
use crate::view::cast::stage_seconds;
use crate::view::{focus, level_of};

/// Radians above the horizon: steep enough that no hedge hides a dot.
const PITCH: f32 = 1.0;
const FIELD_OF_VIEW: f32 = 0.46;
/// The least and the most that is in sight, in tiles.
const LEAST_SIGHT: Vec2 = vec2(13.0, 9.0);
const MOST_SIGHT: Vec2 = vec2(37.0, 23.0);
/// The share of the screen's width and height that the maze may fill. The rest is the HUD's.
const FILL: Vec2 = vec2(0.995, 0.88);
const SWEEP_SECONDS: f32 = 1.7;
/// Where the opening sweep starts, close to the player.
const CLOSE_YAW: f32 = -0.55;
const CLOSE_PITCH: f32 = 0.62;
const CLOSE_TILES: f32 = 22.0;

pub(super) fn camera(frame: &Frame<'_, MazeChase>, player: Vec2, jolt: Vec2) -> Camera3d {
    let size = level_of(frame).maze.size().as_vec2();
    let sight = (size + 0.3).clamp(LEAST_SIGHT, MOST_SIGHT);
    let mut orbit = Orbit::new(0.0, PITCH);
    orbit.field_of_view = FIELD_OF_VIEW;
    let far = orbit.distance_to_fit(vec3(sight.x, 0.0, sight.y), frame.screen.aspect(), FILL);
    // Perspective makes the near half the larger, so aim a little short of the middle.
    let middle = above(focus(player, size, sight) + Vec2::Y * sight.y * 0.015, 0.0);

    let is_opening = frame.state.stage == Stage::Ready && frame.state.dots.eaten == 0;
    let (swept, sway) = match frame.phase {
        Phase::Title => (0.0, 0.3 + 0.2 * (frame.time * 0.25).sin()),
        _ if is_opening => (ease::smoothstep(stage_seconds(frame) / SWEEP_SECONDS), 0.0),
        _ => (1.0, 0.0),
    };
    (orbit.yaw, orbit.pitch) =
        ((CLOSE_YAW + sway).lerp(0.0, swept), CLOSE_PITCH.lerp(PITCH, swept));
    let close = above(player, 0.0) + Vec3::NEG_Z * 3.0;
    orbit
        .camera(close.lerp(middle, swept), CLOSE_TILES.min(far).lerp(far, swept))
        .moved(above(jolt, 0.0))
}
