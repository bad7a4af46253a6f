//! Everything that moves by itself: creatures, power-ups and thrown acorns.

use coinop::math::{Rect, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::terrain::{Body, Bumps, Terrain, exact, standing};
use super::{Cell, Route, Scope, boss, tile_at};

/// A lurker hides, rises, snaps and sinks; these are the ticks at which each of those ends.
const LURKER_CYCLE: [u16; 4] = [70, 100, 160, 190];
/// A lurker stays down while the hero is within this many pixels of its pipe's middle.
const LURKER_SHYNESS: f32 = 30.0;
const SHOT_TICKS: u16 = 70;
const SHOT_BOUNCE: f32 = 2.6;
const WAVE_SPEED: f32 = 1.75;
const WAVE_TICKS: u16 = 150;
const BERRY_SPEED: f32 = 0.9;

/// What an [`Actor`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Kind {
    /// A beetle. It turns at obstacles and walks off edges.
    Walker,
    /// It turns at edges too, and a stomp leaves its shell.
    Snail,
    /// A snail's shell, at rest or sliding.
    Shell,
    /// A walking chestnut, too spiny to stomp.
    Burr,
    /// A wasp that keeps to its route.
    Flier,
    /// An eel that rises out of a pipe.
    Lurker,
    /// Baron Bullfrog.
    Boss,
    /// The tremor that runs along the floor when he lands.
    Wave,
    /// Makes the hero grow.
    Berry,
    /// Lets the hero throw.
    Acorn,
    /// A thrown acorn.
    Shot,
}

impl Kind {
    /// The width and height of its box, which is a little smaller than its picture.
    pub fn size(self) -> Vec2 {
        match self {
            Self::Lurker => vec2(10.0, 22.0),
            Self::Boss => vec2(34.0, 28.0),
            Self::Shot => vec2(6.0, 6.0),
            Self::Wave => vec2(8.0, 9.0),
            _ => vec2(12.0, 12.0),
        }
    }

    /// Whether a shell, an acorn or a block from below knocks it out.
    pub(super) fn is_creature(self) -> bool {
        use Kind::*;
        matches!(self, Walker | Snail | Shell | Burr | Flier | Lurker)
    }

    /// Whether tiles stop it.
    pub fn is_earthbound(self) -> bool {
        !matches!(self, Self::Flier | Self::Lurker)
    }
}

/// One moving thing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Actor {
    /// What it is.
    pub kind: Kind,
    /// Where it is.
    pub body: Body,
    /// 1 to the right or -1 to the left.
    pub facing: f32,
    /// Ticks since it last changed what it was doing.
    pub age: u16,
    /// Where it came from and, for a flier, goes.
    pub route: Route,
    /// What is left of a boss.
    pub health: u8,
    /// Ticks for which it and the hero pass through each other.
    pub daze: u8,
    /// How many creatures a sliding shell has knocked out.
    pub(super) chain: u8,
    /// Its number among the level's spawns.
    pub(super) spawn: Option<u16>,
}

impl Actor {
    pub(super) fn new(kind: Kind, feet: Vec2, facing: f32) -> Self {
        let (body, route) = (Body { feet, ..Body::default() }, Route::still(feet));
        let health = if kind == Kind::Boss { boss::HEALTH } else { 0 };
        Self { kind, body, facing, age: 0, route, health, daze: 0, chain: 0, spawn: None }
    }

    /// The part of it that can be touched: none of a lurker that is down its pipe.
    pub fn rect(&self) -> Option<Rect> {
        let mut rect = standing(self.body.feet, self.kind.size());
        if self.kind == Kind::Lurker {
            rect.max.y = self.route.from.y;
        }
        (rect.size().y > 3.0).then_some(rect)
    }

    /// Whether it is a shell that has been kicked.
    pub fn is_sliding(&self) -> bool {
        self.kind == Kind::Shell && self.body.velocity.x != 0.0
    }

    /// Plays one tick, and says what it ran into; or `None` if that was its last.
    pub(super) fn advance(
        &mut self,
        hero: Vec2,
        terrain: Terrain<'_>,
        scope: &mut Scope<'_, '_>,
    ) -> Option<Bumps> {
        (self.age, self.daze) = (self.age.saturating_add(1), self.daze.saturating_sub(1));
        let tuning = scope.tuning;
        let speed = match self.kind {
            Kind::Flier => return Some(self.fly(hero, scope.clock)),
            Kind::Lurker => return Some(self.lurk(hero)),
            Kind::Boss => boss::think(self, hero, scope),
            Kind::Shell if self.is_sliding() => tuning.shell_speed,
            Kind::Shell | Kind::Acorn => 0.0,
            Kind::Shot => tuning.shot_speed,
            Kind::Wave => WAVE_SPEED,
            Kind::Berry => BERRY_SPEED,
            Kind::Walker | Kind::Snail | Kind::Burr => tuning.creature_speed,
        };
        if matches!(self.kind, Kind::Snail | Kind::Burr) && self.is_at_brink(terrain) {
            self.facing = -self.facing;
        }
        let falling = (self.body.velocity.y + tuning.creature_gravity).min(tuning.fall_speed);
        self.body.velocity = vec2(self.facing * speed, falling);
        let bumps = terrain.travel(&mut self.body, self.kind.size());
        if bumps.wall {
            self.facing = -self.facing;
        }
        match self.kind {
            Kind::Shot if bumps.wall || self.age > SHOT_TICKS => return None,
            Kind::Shot if self.body.grounded => self.body.velocity.y = -SHOT_BOUNCE,
            Kind::Wave if bumps.wall || !self.body.grounded || self.age > WAVE_TICKS => {
                return None;
            }
            Kind::Shell if speed == 0.0 && self.age > tuning.shell_rest_ticks => {
                self.kind = Kind::Snail
            }
            _ => {}
        }
        let head = self.body.feet - Vec2::Y * self.kind.size().y;
        let is_lost =
            head.y > scope.level.grid.bounds().max.y || terrain.cell(tile_at(head)) == Cell::Lava;
        (!is_lost).then_some(bumps)
    }

    fn is_at_brink(&self, terrain: Terrain<'_>) -> bool {
        let size = self.kind.size();
        let toe = self.body.feet + vec2(self.facing * size.x / 2.0, -size.y / 2.0);
        self.body.grounded
            && terrain.has_room(toe, Vec2::splat(2.0))
            && terrain.drop_to_floor(toe, Vec2::splat(2.0), 2.0 * size.y).is_none()
    }

    fn fly(&mut self, hero: Vec2, clock: u32) -> Bumps {
        let next = self.route.at(clock);
        let hovers = self.route.from.x == self.route.to.x;
        let towards = if hovers { hero.x } else { next.x } - self.body.feet.x;
        self.facing = if towards == 0.0 { self.facing } else { towards.signum() };
        self.body.feet = next;
        Bumps::default()
    }

    fn lurk(&mut self, hero: Vec2) -> Bumps {
        let ([hidden, risen, snapped, sunk], mouth) = (LURKER_CYCLE, self.route.from);
        self.age %= sunk;
        if self.age == hidden && (hero.x - mouth.x).abs() < LURKER_SHYNESS {
            self.age -= 1;
        }
        let share =
            |from: u16, to: u16| f32::from(self.age.clamp(from, to) - from) / f32::from(to - from);
        let shown = share(hidden, risen) - share(snapped, sunk);
        self.body.feet.y = mouth.y + exact((1.0 - shown) * self.kind.size().y);
        self.facing = (hero.x - mouth.x).signum();
        Bumps::default()
    }
}
