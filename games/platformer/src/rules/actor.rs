//! The state of an actor, which is any moving object other than the hero and the platforms.

use coinop::Timer;
use coinop::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::terrain::{Body, hitbox_at};
use super::{Kind, Route};

/// A boss's starting hit points. A shot takes one.
pub(crate) const BOSS_HEALTH: u8 = 12;

/// An enemy, a power-up or a projectile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Actor {
    /// The kind of actor.
    pub kind: Kind,
    /// The position and velocity.
    pub body: Body,
    /// 1 to the right or -1 to the left.
    pub facing: f32,
    /// Ticks since the actor's current behaviour began.
    #[serde(rename = "age")]
    pub age_ticks: u16,
    /// The spawn point and, for a flying enemy, the far end of its flight.
    pub route: Route,
    /// A boss's remaining health. Other actors have 0.
    pub health: u8,
    /// While this timer runs, the actor and the hero pass through each other.
    pub stun: Timer,
    /// The number of enemies that a sliding shell has knocked out.
    #[serde(rename = "chain")]
    pub(super) combo: u8,
    /// The actor's index among the level's spawns, if the level placed it.
    pub(super) spawn: Option<u16>,
}

impl Actor {
    pub(crate) fn new(kind: Kind, feet: Vec2, facing: f32) -> Self {
        let body = Body { feet, ..Body::default() };
        let route = Route::stationary(feet);
        let health = if kind == Kind::Boss { BOSS_HEALTH } else { 0 };
        let stun = Timer::default();
        Self { kind, body, facing, age_ticks: 0, route, health, stun, combo: 0, spawn: None }
    }

    /// The hitbox, or `None` for a pipe enemy that is hidden in its pipe.
    pub fn hitbox(&self) -> Option<Rect> {
        let mut rect = hitbox_at(self.body.feet, self.kind.size());
        if self.kind == Kind::PipeEnemy {
            rect.max.y = self.route.from.y;
        }
        (rect.size().y > 3.0).then_some(rect)
    }

    /// Whether the actor is a snail's shell that has been kicked.
    pub fn is_sliding(&self) -> bool {
        self.kind == Kind::Shell && self.body.velocity.x != 0.0
    }
}
