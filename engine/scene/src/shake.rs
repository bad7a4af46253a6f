//! Camera shake.

use glam::{Vec2, vec2};

use crate::Surroundings;

/// How much of a full jolt dies away each second.
const CALM_PER_SECOND: f32 = 1.8;

/// A jolt that dies away. Small jolts are barely felt and large ones add up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shake {
    strength: f32,
    time: f32,
    is_stilled: bool,
}

impl Shake {
    /// Adds a jolt, from 0 to 1.
    pub fn add(&mut self, strength: f32) {
        self.strength = (self.strength + strength).min(1.0);
    }

    /// Lets a frame pass. It stays still for a player who has asked for less shake.
    pub fn update(&mut self, frame: &Surroundings) {
        let dt = frame.dt;
        self.is_stilled = frame.reduce_shake;
        self.strength = (self.strength - CALM_PER_SECOND * dt).max(0.0);
        self.time = if self.strength > 0.0 { self.time + dt } else { 0.0 };
    }

    /// Where to move the camera, from -1 to 1 each way.
    pub fn offset(&self) -> Vec2 {
        if self.is_stilled {
            return Vec2::ZERO;
        }
        // Two unrelated frequencies an axis never settle into a visible pattern.
        let wave =
            |slow: f32, fast: f32| 0.6 * (self.time * slow).sin() + 0.4 * (self.time * fast).sin();
        vec2(wave(47.0, 83.0), wave(59.0, 71.0)) * self.strength * self.strength
    }
}
