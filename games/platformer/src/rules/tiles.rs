//! What tiles do when they are touched or struck.

use coinop::math::{IVec2, Rect, Vec2, vec2};

use super::{Actor, Cell, Event, Kind, Platformer, Power, Scope, TILE, tile_rect, tiles_in};

const BRICK_POINTS: u32 = 20;
/// The speed with which a power-up hops out of its block, in pixels a tick.
const SPROUT_SPEED: f32 = 3.0;
/// How far the part that harms is from a tile's sides and top, in pixels.
const HAZARD_INSET: Vec2 = vec2(3.0, 8.0);

impl Platformer {
    /// Collects the coins and suffers the hazards that the hero overlaps.
    pub(super) fn touch_tiles(&mut self, scope: &mut Scope<'_, '_>) {
        let hero = self.hero.rect();
        tiles_in(hero).for_each(|at| {
            let tile = tile_rect(at);
            let harmful =
                Rect { min: tile.min + HAZARD_INSET, max: tile.max - HAZARD_INSET * Vec2::X };
            match Self::terrain_of(scope.level, &self.used, &self.progress).cell(at) {
                Cell::Coin if tile.grown(-2.0).overlaps(hero) => self.collect(at, scope),
                Cell::Thorns if harmful.overlaps(hero) => self.hurt(scope),
                Cell::Lava if harmful.overlaps(hero) => self.kill(scope),
                _ => {}
            }
        });
        if hero.min.y > scope.level.grid.bounds().max.y {
            self.kill(scope);
        }
    }

    /// Answers a head from below or a shell from the side. `hard` blows break bricks.
    pub(super) fn strike(&mut self, at: IVec2, hard: bool, scope: &mut Scope<'_, '_>) {
        let event = match Self::terrain_of(scope.level, &self.used, &self.progress).cell(at) {
            Cell::Brick if hard => Event::Broke(at),
            Cell::Brick => Event::Bumped(at),
            Cell::Prize => Event::Paid(at),
            Cell::PowerPrize => Event::Sprouted(at),
            _ => return scope.emit(Event::Thudded(at)),
        };
        scope.emit(event);
        self.jolt_above(at, scope);
        match event {
            Event::Broke(_) => {
                self.progress.score = self.progress.score.saturating_add(BRICK_POINTS)
            }
            Event::Paid(_) => self.progress.add_coin(scope),
            Event::Sprouted(_) => self.sprout(at, scope),
            _ => return,
        }
        self.used.set(scope.level.grid.entry(at).1, true);
    }

    fn collect(&mut self, at: IVec2, scope: &mut Scope<'_, '_>) {
        self.used.set(scope.level.grid.entry(at).1, true);
        scope.emit(Event::Coin(at));
        self.progress.add_coin(scope);
    }

    /// Knocks out the creatures, and collects the coin, on top of a tile.
    fn jolt_above(&mut self, at: IVec2, scope: &mut Scope<'_, '_>) {
        let top = tile_rect(at).moved(Vec2::NEG_Y);
        let progress = &mut self.progress;
        self.actors.retain(|_, actor| {
            let stands = actor.body.grounded && actor.body.feet.y == top.min.y + 1.0;
            let is_hit = stands
                && actor.kind.is_creature()
                && actor.rect().is_some_and(|it| it.overlaps(top));
            if is_hit {
                progress.knock_out(actor, 0, scope);
            }
            !is_hit
        });
        let above = at - IVec2::Y;
        if Self::terrain_of(scope.level, &self.used, &self.progress).cell(above) == Cell::Coin {
            self.collect(above, scope);
        }
    }

    /// Puts the hero's next power-up on top of a tile or, if there is no room, in his paws.
    fn sprout(&mut self, at: IVec2, scope: &mut Scope<'_, '_>) {
        let kind = if self.hero.power == Power::Small { Kind::Berry } else { Kind::Acorn };
        let top = tile_rect(at).min + Vec2::X * TILE / 2.0;
        let mut item = Actor::new(kind, top, self.hero.facing);
        item.body.velocity.y = -SPROUT_SPEED;
        let has_room =
            Self::terrain_of(scope.level, &self.used, &self.progress).has_room(top, kind.size());
        match has_room {
            true => _ = self.actors.add(item),
            false => self.empower(kind, scope),
        }
    }
}
