//! How enemies fly: along their waypoints first, and then as their minds tell them.

use coinop::TICKS_PER_SECOND;
use coinop::math::{Vec2, approach, sin, vec2};
use serde::{Deserialize, Serialize};

use super::{Enemy, FIELD, Shooter, Stage, Tick, Wave};

/// A diver hangs for this many ticks, so that its dive can be seen coming.
const DIVE_WARNING: u32 = 28;
/// Speeds as shares of the wave's own.
const DIVE_PACE: f32 = 2.2;
const STALK_PACE: f32 = 0.35;
/// What a leaving enemy gains each tick, in pixels a tick.
const THRUST: f32 = 0.12;
/// A retreating enemy gives up with less than one part in this many of its health.
const BROKEN_SHARE: u32 = 4;
/// How fast a formation fills a gap, in pixels a tick.
const CLOSING_SPEED: f32 = 1.2;
/// A swaying enemy's figure of eight: its reach in pixels, and radians a tick.
const SWAY: Vec2 = vec2(70.0, 12.0);
const SWAY_RATE: f32 = 0.011;
/// How far outside the field an enemy has left it, in pixels.
const EXIT_MARGIN: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mind {
    /// Flies straight on from the last waypoint.
    Path,
    /// The same, in a V whose gaps close up.
    Formation,
    /// Lines up over the player for a while.
    Aim,
    /// Hangs, then rushes at where the player is.
    Dive,
    /// Holds its ground, and backs away when its time is up or it is badly hurt.
    Retreat,
    /// Swings from side to side.
    Sway,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Flight {
    /// So many ticks along the path.
    Route(u32),
    /// So many ticks at the end of it.
    Holding(u32),
    /// On its way out, at this velocity.
    Leaving(Vec2),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Course {
    pub(crate) flight: Flight,
    /// Which way its nose points.
    pub(crate) facing: Vec2,
    /// Where the wave's first member would be.
    lead: Vec2,
    /// From there to this member.
    offset: Vec2,
    /// Its number in the wave, from 0.
    member: u16,
    is_mirrored: bool,
}

impl Course {
    pub(super) fn new(wave: &Wave, member: u16) -> Self {
        let mut course = Self {
            flight: Flight::Route(0),
            facing: Vec2::Y,
            lead: Vec2::ZERO,
            offset: Vec2::ZERO,
            member,
            is_mirrored: wave.mirror && member % 2 == 1,
        };
        course.offset = course.station(wave);
        course.follow_path(wave, 0.0);
        course
    }

    pub(super) fn position(&self) -> Vec2 {
        self.lead + self.offset
    }

    /// Where this member belongs, from the first.
    fn station(&self, wave: &Wave) -> Vec2 {
        let (rank, is_left) = match wave.mind {
            Mind::Formation => (self.member.div_ceil(2), self.member % 2 == 1),
            _ if wave.mirror => (self.member / 2, self.is_mirrored),
            _ => (self.member, false),
        };
        wave.spacing * f32::from(rank) * vec2(if is_left { -1.0 } else { 1.0 }, 1.0)
    }

    fn follow_path(&mut self, wave: &Wave, distance: f32) {
        (self.lead, self.facing) = wave.path.at(distance);
        if self.is_mirrored {
            (self.lead.x, self.facing.x) = (FIELD.max.x - self.lead.x, -self.facing.x);
        }
    }

    fn advance(&mut self, wave: &Wave, target: Vec2, gives_up: bool) {
        let speed = wave.speed / TICKS_PER_SECOND as f32;
        self.offset = self.offset.move_towards(self.station(wave), CLOSING_SPEED);
        self.flight = match self.flight {
            Flight::Route(ticks) => self.route(wave, speed, ticks + 1),
            Flight::Holding(ticks) => self.hold(wave, speed, ticks + 1, target, gives_up),
            Flight::Leaving(velocity) => {
                let top_speed = speed * DIVE_PACE;
                let pace = approach(velocity.length(), top_speed, THRUST);
                let velocity = velocity.normalize_or(Vec2::NEG_Y) * pace;
                self.lead += velocity;
                Flight::Leaving(velocity)
            }
        };
    }

    fn route(&mut self, wave: &Wave, speed: f32, ticks: u32) -> Flight {
        let flies_on = matches!(wave.mind, Mind::Path | Mind::Formation) && !wave.kind.has_phases();
        let (distance, length) = (speed * ticks as f32, wave.path.length());
        let goes_on = flies_on || distance < length;
        self.follow_path(wave, if goes_on { distance } else { length });
        if goes_on { Flight::Route(ticks) } else { Flight::Holding(0) }
    }

    fn hold(
        &mut self,
        wave: &Wave,
        speed: f32,
        ticks: u32,
        target: Vec2,
        gives_up: bool,
    ) -> Flight {
        let to_target = target - self.position();
        self.facing = to_target.normalize_or(Vec2::Y);
        match wave.mind {
            Mind::Aim => self.lead.x += approach(0.0, to_target.x, speed * STALK_PACE),
            Mind::Sway => {
                let swing = |ticks: u32| {
                    let angle = ticks as f32 * SWAY_RATE;
                    vec2(sin(angle), sin(2.0 * angle)) * SWAY
                };
                self.lead += swing(ticks) - swing(ticks - 1);
            }
            _ => {}
        }
        match wave.mind {
            // Its phases say when a boss leaves.
            _ if wave.kind.has_phases() => Flight::Holding(ticks),
            Mind::Dive if ticks >= DIVE_WARNING => Flight::Leaving(self.facing * speed),
            Mind::Retreat if gives_up => Flight::Leaving(Vec2::NEG_Y * THRUST),
            Mind::Aim | Mind::Retreat | Mind::Sway if ticks >= wave.attacks[0].ticks => {
                Flight::Leaving(Vec2::NEG_Y * THRUST)
            }
            _ => Flight::Holding(ticks),
        }
    }
}

impl Enemy {
    /// Whether it is done with its path, outside the field, and not on its way in.
    pub(super) fn has_left(&self, wave: &Wave) -> bool {
        let heading = match self.course.flight {
            Flight::Route(ticks) => {
                let distance = wave.speed / TICKS_PER_SECOND as f32 * ticks as f32;
                (distance >= wave.path.length()).then_some(self.course.facing)
            }
            Flight::Holding(_) => None,
            Flight::Leaving(velocity) => Some(velocity),
        };
        let bounds = FIELD.grown(EXIT_MARGIN + wave.size.y);
        heading.is_some_and(|heading| {
            !bounds.contains(self.position) && heading.dot(FIELD.centre() - self.position) <= 0.0
        })
    }
}

impl Shooter {
    pub(super) fn fly_enemies(&mut self, tick: &mut Tick<'_>) {
        let (stage, [first, second]) = (self.stage(tick.setup), self.targets());
        for (_, enemy) in self.enemies.iter_mut() {
            let from = enemy.position;
            let is_first = from.distance_squared(first) <= from.distance_squared(second);
            let gives_up = enemy.hp * BROKEN_SHARE < enemy.attack(stage).hp;
            enemy.course.advance(
                enemy.wave(stage),
                if is_first { first } else { second },
                gives_up,
            );
            enemy.position = enemy.course.position() + enemy.turret.drift();
            enemy.velocity = enemy.position - from;
            enemy.ticks_since_hurt = enemy.ticks_since_hurt.saturating_add(1);
        }
    }

    /// In each wing of a formation, the survivors move up into the places of the fallen.
    pub(super) fn close_ranks(&mut self, stage: &Stage) {
        let has_room_ahead = |enemy: &Enemy| {
            let member = enemy.course.member;
            let is_ahead = |other: &Enemy| {
                other.wave == enemy.wave && other.course.member == member.saturating_sub(2)
            };
            enemy.wave(stage).mind == Mind::Formation
                && member > 0
                && !self.enemies.iter().any(|(_, other)| is_ahead(other))
        };
        let first = self.enemies.iter().find(|(_, enemy)| has_room_ahead(enemy));
        let Some((wave, member)) = first.map(|(_, enemy)| (enemy.wave, enemy.course.member)) else {
            return;
        };
        for (_, enemy) in self.enemies.iter_mut() {
            let behind = enemy.course.member.checked_sub(member);
            if enemy.wave == wave && behind.is_some_and(|places| places % 2 == 0) {
                enemy.course.member = enemy.course.member.saturating_sub(2);
            }
        }
    }
}
