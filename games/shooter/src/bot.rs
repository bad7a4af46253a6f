//! A pilot that sees what a player sees, and supposes that everything will fly straight on.
//!
//! Each tick it tries every direction, fast and focused, for a short dash and a long one, and takes
//! the one that keeps furthest from harm while getting it nearest to a target or a pickup.

use coinop::math::{Vec2, vec2};
use coinop::{Action, Actions, Bot, Input, Sim};

use crate::rules::{BOMB, FIELD, FIRE, FOCUS, Life, Pilot, Prize, Shooter, Stage, Tuning};

/// How far it looks ahead, and how long it tries each direction for, in ticks.
const HORIZON: u8 = 28;
const DASHES: [u8; 3] = [2, 7, 16];
/// It minds anything that comes within this many pixels of its hull.
const COMFORT: f32 = 13.0;
/// What a certain hit costs, against one for each pixel from where it wants to be.
const HIT_COST: f32 = 6000.0;
const CRUISING_HEIGHT: f32 = 540.0;
/// How far up the field it will go for a pickup.
const HIGHEST_MEDAL: f32 = 440.0;
const HIGHEST_PRIZE: f32 = 320.0;
/// It keeps this far from the field's edge, where it could be cornered.
const ELBOW_ROOM: f32 = 36.0;

/// Two bots stay this share of their starting distance apart, rather than fly as one.
const WINGMAN_SHARE: f32 = 0.25;

const STEERS: [&[Action]; 9] = [
    &[],
    &[Action::LEFT],
    &[Action::RIGHT],
    &[Action::UP],
    &[Action::DOWN],
    &[Action::LEFT, Action::UP],
    &[Action::RIGHT, Action::UP],
    &[Action::LEFT, Action::DOWN],
    &[Action::RIGHT, Action::DOWN],
];

/// Plays by dodging. It bombs only to save a plane that has been struck.
#[derive(Debug, Default)]
pub struct Autopilot {
    last: Input,
    threats: Vec<Threat>,
}

/// A moving box that the plane's middle should stay out of.
#[derive(Debug)]
struct Threat {
    position: Vec2,
    velocity: Vec2,
    half_size: Vec2,
}

impl Bot<Shooter> for Autopilot {
    fn input(&mut self, sim: &Sim<Shooter>, player: usize) -> Option<Input> {
        let (game, tuning) = (sim.state(), &sim.setup().content.tuning);
        let (pilot, stage) = (game.pilots.get(player)?, game.stage(sim.setup()));
        self.look_around(game, pilot, stage, tuning);
        let apart = (pilot.home.x - FIELD.centre().x) * WINGMAN_SHARE;
        let goal = goal(game, pilot, stage, tuning) + Vec2::X * apart;

        let mut best = (f32::INFINITY, Actions::NONE);
        for (is_focused, speed) in [(true, tuning.focus_speed), (false, tuning.speed)] {
            for steer in STEERS {
                let mut held: Actions = steer.iter().copied().collect();
                held.set(FOCUS, is_focused);
                let step = self.last.then_holding(held).movement() * speed;
                for dash in DASHES {
                    let cost = self.cost(pilot.position, step, dash, goal, best.0);
                    if cost < best.0 {
                        best = (cost, held);
                    }
                }
            }
        }
        let mut held = best.1 | FIRE.into();
        held.set(BOMB, matches!(pilot.life, Life::Struck(_)));
        self.last = self.last.then_holding(held);
        Some(self.last)
    }
}

impl Autopilot {
    /// Lists what could come within reach before the horizon.
    fn look_around(&mut self, game: &Shooter, pilot: &Pilot, stage: &Stage, tuning: &Tuning) {
        let hull = tuning.hull.iter().fold(Vec2::ZERO, |most, corner| most.max(corner.abs()));
        let bullets = game.swarm.iter().map(|bullet| (bullet.position, bullet.velocity, hull));
        let planes = game.enemies.iter().map(|(_, enemy)| {
            (enemy.position, enemy.velocity, (enemy.wave(stage).size + tuning.body) / 2.0 + 4.0)
        });
        let reach = tuning.speed * f32::from(DASHES[2]) + COMFORT;
        self.threats.clear();
        for (position, velocity, half_size) in bullets.chain(planes) {
            let travel = velocity * f32::from(HORIZON) / 2.0;
            let gap = (position + travel - pilot.position).abs() - travel.abs() - half_size;
            if gap.max_element() < reach {
                self.threats.push(Threat { position, velocity, half_size });
            }
        }
    }

    /// The cost of taking `step` for `dash` ticks and then staying put. Gives up past `enough`.
    fn cost(&self, from: Vec2, step: Vec2, dash: u8, goal: Vec2, enough: f32) -> f32 {
        let inside = FIELD.grown(-ELBOW_ROOM / 2.0);
        let place =
            |ticks: u8| (from + step * f32::from(ticks.min(dash))).clamp(inside.min, inside.max);
        let astray = |place: Vec2| ((goal - place).abs() * vec2(1.0, 0.6)).element_sum();
        let mut cost = astray(place(dash)) * 0.3 + astray(place(1));
        for ticks in 1..=HORIZON {
            if cost >= enough {
                break;
            }
            let (place, time) = (place(ticks), f32::from(ticks));
            for threat in &self.threats {
                let gap =
                    (threat.position + threat.velocity * time - place).abs() - threat.half_size;
                let closeness = (1.0 - gap.max_element() / COMFORT).clamp(0.0, 1.0);
                cost += HIT_COST * closeness * closeness * closeness / (time + 2.0);
            }
        }
        cost
    }
}

/// A pickup that is worth the trip, or else a place under the enemy that is easiest to reach.
fn goal(game: &Shooter, pilot: &Pilot, stage: &Stage, tuning: &Tuning) -> Vec2 {
    let nearer =
        |a: &Vec2, b: &Vec2| pilot.position.distance(*a).total_cmp(&pilot.position.distance(*b));
    let pickups = game.pickups.iter().filter(|pickup| {
        let highest = if pickup.prize == Prize::Medal { HIGHEST_MEDAL } else { HIGHEST_PRIZE };
        (highest..FIELD.max.y - ELBOW_ROOM).contains(&pickup.position.y)
    });
    let targets = game.enemies.iter().filter_map(|(_, enemy)| {
        let height = pilot.position.y - enemy.position.y;
        let lead = enemy.velocity.x * height / tuning.shot_speed;
        (enemy.is_in_sight(stage) && height > 80.0)
            .then(|| vec2(enemy.position.x + lead, CRUISING_HEIGHT))
    });
    let goal = pickups.map(|pickup| pickup.position).min_by(nearer).or(targets.min_by(nearer));
    let goal = goal.unwrap_or(vec2(FIELD.centre().x, CRUISING_HEIGHT));
    goal.clamp(FIELD.min + ELBOW_ROOM, FIELD.max - ELBOW_ROOM)
}
