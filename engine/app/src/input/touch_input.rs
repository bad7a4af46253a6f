//! What the fingers on the touch controls hold.

use coinop_core::{Actions, Direction};
use glam::Vec2;

use super::StickSide;
use super::pads::{is_pressed_at, without_dead_zone};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TouchInput {
    pub(crate) held: Actions,
    pub(super) sticks: [Vec2; 2],
}

impl TouchInput {
    /// Adds a stick's tilt. The left one also holds directions, with hysteresis from `held_before`.
    pub(crate) fn add_stick(&mut self, side: StickSide, tilt: Vec2, held_before: Actions) {
        self.sticks[side as usize] = without_dead_zone(tilt);
        let is_held = |direction: &Direction| {
            let is_pressed = is_pressed_at(tilt.dot(direction.offset().as_vec2()));
            side == StickSide::Left
                && is_pressed.unwrap_or(held_before.contains(direction.action()))
        };
        let directions = Direction::ALL.into_iter().filter(is_held).map(Direction::action);
        self.held = self.held | directions.collect();
    }
}
