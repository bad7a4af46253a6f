//! Draws the author of a shared level as a faint puffin, which makes one move for each of the player's.

use coinop::math::{Quat, Vec3};
use coinop::{Colour, Frame, Ghost, World, ease};

use super::assets::Models;
use super::coords::{to_world, yaw_of};
use super::puffin::NECK;
use crate::Sokoban;
use crate::rules::REPEAT_TICKS;

const TINT: Colour = Colour::rgba(190, 230, 255, 120);
const HALF_LIFE_SECONDS: f32 = 0.04;

pub(super) struct Rival {
    ghost: Ghost<Sokoban>,
    position: Vec3,
    yaw: f32,
}

impl Rival {
    pub(super) fn new(ghost: Ghost<Sokoban>) -> Self {
        Self { position: to_world(ghost.state().position().player), ghost, yaw: 0.0 }
    }

    /// A link's moves are evenly spaced, so a number of moves is also a tick.
    pub(super) fn update(&mut self, frame: &Frame<'_, Sokoban>) {
        self.ghost.keep_up(frame.state.position().moves.saturating_mul(REPEAT_TICKS));
        let goal = to_world(self.ghost.state().position().player);
        if goal.distance(self.position) > 0.1 {
            self.yaw = yaw_of(goal - self.position);
        }
        self.position = ease::follow(self.position, goal, HALF_LIFE_SECONDS, frame.dt);
    }

    pub(super) fn draw(&self, world: &mut World, models: &Models) {
        let body = world.model(models.body, self.position).rotate(Quat::from_rotation_y(self.yaw));
        let body = body.tint(TINT).transform;
        world.model(models.head, NECK).within(body).tint(TINT);
    }
}
