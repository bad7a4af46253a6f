//! Bringing actors on as the hero nears them, moving them, and letting them go.

use coinop::math::{Vec2, vec2};

use super::{Actor, Event, Kind, Level, Platformer, Power, Scope, tile_at};

/// Creatures wake this many pixels from the hero, which is off any ordinary screen.
const WAKING_RANGE: Vec2 = vec2(336.0, 288.0);
/// Beyond this they are put away, to wake again where they began.
const SLEEPING_RANGE: Vec2 = vec2(432.0, 384.0);
/// Further creatures wait their turn.
const MOST_ACTORS: usize = 128;
const MOST_SHOTS: usize = 2;

impl Platformer {
    pub(super) fn wake(&mut self, level: &Level) {
        let hero = self.hero.body.feet;
        let first = level.spawns.partition_point(|it| it.route.from.x < hero.x - WAKING_RANGE.x);
        for (number, spawn) in (first as u16..).zip(&level.spawns[first..]) {
            let away = spawn.route.from - hero;
            if away.x > WAKING_RANGE.x || self.actors.len() >= MOST_ACTORS {
                break;
            }
            if away.y.abs() < WAKING_RANGE.y && !self.woken.has(number) {
                let mut actor = Actor::new(spawn.kind, spawn.route.from, -away.x.signum());
                (actor.route, actor.spawn) = (spawn.route, Some(number));
                match spawn.kind {
                    Kind::Flier => actor.body.feet = spawn.route.at(self.progress.clock),
                    Kind::Lurker => actor.body.feet.y += spawn.kind.size().y,
                    _ => {}
                }
                self.actors.add(actor);
                self.woken.set(number, true);
            }
        }
    }

    pub(super) fn throw(&mut self, scope: &mut Scope<'_, '_>) {
        let in_flight = self.actors.iter().filter(|(_, it)| it.kind == Kind::Shot).count();
        if self.hero.power == Power::Acorn && in_flight < MOST_SHOTS {
            // It starts inside the hero's own box, so never in a wall.
            let paw = self.hero.body.feet - Vec2::Y * (self.hero.size().y / 2.0);
            self.actors.add(Actor::new(Kind::Shot, paw, self.hero.facing));
            scope.emit(Event::Threw);
        }
    }

    /// Moves every actor and enters it among the contacts.
    pub(super) fn move_actors(&mut self, scope: &mut Scope<'_, '_>) {
        let (hero, terrain) =
            (self.hero.body.feet, Self::terrain_of(scope.level, &self.used, &self.progress));
        let is_far = |place: Vec2| (place - hero).abs().cmpgt(SLEEPING_RANGE).any();
        let (mut struck, mut slammed) = (None, None);
        self.actors.retain(|id, actor| {
            let before = actor.body;
            if actor.kind != Kind::Boss && is_far(before.feet) && is_far(actor.route.from) {
                actor.spawn.into_iter().for_each(|number| self.woken.set(number, false));
                return false;
            }
            let Some(bumps) = actor.advance(hero, terrain, scope) else {
                self.progress.bosses -= u8::from(actor.kind == Kind::Boss);
                scope.emit(Event::Fizzled(actor.body.feet));
                return false;
            };
            let (feet, size) = (actor.body.feet, actor.kind.size());
            if actor.is_sliding() && bumps.wall && !is_far(feet) {
                // It has turned already, so the wall is behind it.
                struck =
                    Some(tile_at(feet - vec2(actor.facing * (size.x / 2.0 + 1.0), size.y / 2.0)));
            }
            if actor.kind == Kind::Boss && actor.body.grounded && before.velocity.y > 1.0 {
                (slammed, actor.age) = (Some(feet), 0);
            }
            if let Some(rect) = actor.rect() {
                self.contacts.add_moving(
                    Some(id),
                    rect.moved(before.feet - feet),
                    feet - before.feet,
                );
            }
            true
        });
        if let Some(tile) = struck {
            self.strike(tile, true, scope);
        }
        if let Some(feet) = slammed {
            scope.emit(Event::BossLanded(feet));
            for way in [-1.0, 1.0] {
                self.actors.add(Actor::new(Kind::Wave, feet, way));
            }
        }
    }
}
