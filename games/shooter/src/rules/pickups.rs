//! What enemies drop.

use coinop::math::{Vec2, approach, vec2};
use serde::{Deserialize, Serialize};

use super::{Act, FIELD, MOST_POWER, Pilot, Progress, Shooter, Tick, What};

/// In pixels a tick, and what that gains in a tick.
const FALL_SPEED: f32 = 1.7;
const GRAVITY: f32 = 0.06;
const HOMING_SPEED: f32 = 11.0;
/// Keeps a pickup where it can be seen and reached, in pixels.
const MARGIN: f32 = 20.0;
/// The most bombs, and the most spare planes.
pub(super) const MOST_IN_HAND: u8 = 9;
/// For a prize that there is no room for.
const SURPLUS_POINTS: u32 = 5000;

/// In the order of their pictures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Prize {
    Medal,
    Power,
    Bomb,
    Plane,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Pickup {
    pub(crate) prize: Prize,
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    /// Whether it is flying to the nearest player.
    is_drawn: bool,
}

impl Pickup {
    pub(super) fn thrown(prize: Prize, position: Vec2, velocity: Vec2) -> Self {
        Self { prize, position, velocity, is_drawn: false }
    }

    fn fall(&mut self) {
        let Vec2 { x, y } = self.velocity;
        self.velocity = vec2(approach(x, 0.0, GRAVITY), approach(y, FALL_SPEED, GRAVITY));
        self.position += self.velocity;
        self.position.x = self.position.x.clamp(MARGIN, FIELD.max.x - MARGIN);
    }
}

impl Shooter {
    pub(super) fn fly_pickups(&mut self, tick: &mut Tick<'_>) {
        let tuning = &tick.setup.content.tuning;
        let draws_all = self.progress.act != Act::Battle
            || self.pilots.iter().any(|p| p.is_in_play() && p.position.y < tuning.collect_line);
        self.pickups.retain_mut(|pickup| {
            let place = pickup.position;
            let in_play = self.pilots.iter_mut().filter(|pilot| pilot.is_in_play());
            let nearest = in_play
                .map(|pilot| (pilot.position.distance(place), pilot))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            match nearest {
                Some((distance, pilot)) if distance < tuning.pickup_radius => {
                    let points = collect(pickup.prize, pilot, &mut self.progress);
                    What::Collected { prize: pickup.prize, points }.at(place, tick);
                    return false;
                }
                Some((distance, pilot))
                    if pickup.is_drawn
                        || draws_all
                        || (pilot.is_focused && distance < tuning.focus_pickup_radius) =>
                {
                    pickup.is_drawn = true;
                    pickup.velocity = (pilot.position - place).clamp_length_max(HOMING_SPEED);
                    pickup.position += pickup.velocity;
                }
                _ => pickup.fall(),
            }
            pickup.position.y < FIELD.max.y + MARGIN
        });
    }
}

/// Gives a prize, and returns the points that came with it.
fn collect(prize: Prize, pilot: &mut Pilot, progress: &mut Progress) -> u32 {
    let top_up = |stock: &mut u8, most: u8| {
        let has_room = *stock < most;
        *stock += u8::from(has_room);
        if has_room { 0 } else { SURPLUS_POINTS }
    };
    let points = match prize {
        Prize::Medal => progress.medal_worth(),
        Prize::Power => top_up(&mut pilot.power, MOST_POWER),
        Prize::Bomb => top_up(&mut pilot.bombs, MOST_IN_HAND),
        Prize::Plane => top_up(&mut pilot.spares, MOST_IN_HAND),
    };
    progress.tally.medals += u32::from(prize == Prize::Medal);
    progress.award(points);
    points
}
