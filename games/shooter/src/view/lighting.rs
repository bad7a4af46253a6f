//! Lets the players' shots light the ground and the enemies below them.

use coinop::Lighting2d;

use super::frame::{Frame, interpolate};
use super::layer;
use super::palette::PLAYER_COLOURS;

const SHOT_RADIUS: f32 = 30.0;

pub(super) fn light_shots(frame: &Frame<'_>, lighting: &mut Lighting2d) {
    lighting.is_decorative = true;
    lighting.top_layer = layer::ENEMIES;
    for shot in &frame.state.shots {
        let colour = PLAYER_COLOURS[usize::from(shot.player_index)];
        lighting
            .light(interpolate(frame, shot.position, shot.velocity), SHOT_RADIUS, colour)
            .strength(0.3);
    }
}
