//! What happens when two things touch.

use coinop::Id;
use coinop::collision::Side;

use super::{Actor, Body, Event, Kind, Platformer, Power, Progress, Scope, Stage, boss};

/// For each creature in a row that is beaten without touching the ground, or by one shell.
const CHAIN_POINTS: [u32; 6] = [100, 200, 400, 800, 1600, 3200];
const POWER_POINTS: u32 = 1000;
const BOSS_POINTS: u32 = 5000;
/// A shell that was just stomped or kicked ignores the hero for this long.
const SHELL_DAZE_TICKS: u8 = 12;
/// How far above a creature's feet a falling hero's must be to stomp it, in pixels.
const LEAST_STOMP_HEIGHT: f32 = 3.0;

impl Progress {
    /// Scores a creature that was the `chain`th in a row, from 0.
    fn score_chain(&mut self, actor: &Actor, chain: u8, scope: &mut Scope<'_, '_>) {
        let points = CHAIN_POINTS[usize::from(chain).min(CHAIN_POINTS.len() - 1)];
        self.award(points, actor.body.feet, scope);
    }

    pub(super) fn knock_out(&mut self, actor: &Actor, chain: u8, scope: &mut Scope<'_, '_>) {
        scope.emit(Event::Knocked(*actor));
        self.score_chain(actor, chain, scope);
    }
}

impl Platformer {
    /// Answers this tick's contacts. `before` is the hero as the tick began.
    pub(super) fn settle_contacts(&mut self, before: Body, scope: &mut Scope<'_, '_>) {
        if before.grounded {
            self.progress.chain = 0;
        }
        let mut contacts = std::mem::take(&mut self.contacts);
        // Harm waits for the end, since a stomp in the same tick excuses it.
        let mut harmed = false;
        for contact in contacts.find() {
            match (contact.own, contact.other) {
                (None, Some(other)) => {
                    harmed |= self.hero_meets(other, contact.side, before, scope)
                }
                (Some(own), Some(other)) => self.actor_meets(own, other, scope),
                _ => {}
            }
        }
        self.contacts = contacts;
        if harmed && self.hero.stomping == 0 {
            self.hurt(scope);
        }
    }

    pub(super) fn empower(&mut self, item: Kind, scope: &mut Scope<'_, '_>) {
        let power = if item == Kind::Berry { Power::Grown } else { Power::Acorn };
        self.hero.power = self.hero.power.max(power);
        scope.emit(Event::Powered(self.hero.power));
        self.progress.award(POWER_POINTS, self.hero.rect().min, scope);
    }

    /// Says whether the touch would harm him.
    fn hero_meets(&mut self, id: Id, side: Side, before: Body, scope: &mut Scope<'_, '_>) -> bool {
        let Some(actor) = self.actors.get_mut(id).filter(|actor| actor.daze == 0) else {
            return false;
        };
        if self.progress.stage != Stage::Playing {
            return false;
        }
        let is_above = before.feet.y < actor.body.feet.y - LEAST_STOMP_HEIGHT;
        let drops_on_it = side == Side::Bottom || (before.velocity.y > 0.0 && is_above);
        let stomps = (drops_on_it && !before.grounded) || self.hero.stomping > 0;
        match actor.kind {
            Kind::Shot => {}
            Kind::Burr | Kind::Lurker | Kind::Wave => return true,
            item @ (Kind::Berry | Kind::Acorn) => {
                self.actors.remove(id);
                self.empower(item, scope);
            }
            Kind::Shell if !actor.is_sliding() => {
                actor.facing = (actor.body.feet.x - before.feet.x).signum();
                actor.body.velocity.x = actor.facing * scope.tuning.shell_speed;
                (actor.daze, actor.chain) = (SHELL_DAZE_TICKS, 0);
                scope.emit(Event::Kicked(actor.body.feet));
            }
            // The boss is too tall for a brush against his side to count.
            Kind::Boss if before.feet.y > actor.body.feet.y - actor.kind.size().y / 2.0 => {
                return true;
            }
            _ if stomps => self.stomp(id, scope),
            _ => return true,
        }
        false
    }

    fn stomp(&mut self, id: Id, scope: &mut Scope<'_, '_>) {
        let Some(actor) = self.actors.get_mut(id) else { return };
        scope.emit(Event::Stomped(*actor, self.progress.chain));
        self.progress.score_chain(actor, self.progress.chain, scope);
        self.progress.chain = self.progress.chain.saturating_add(1);
        self.hero.launch(scope.tuning.stomp_bounce, 1);
        self.hero.stomping = scope.tuning.stomp_ticks.max(1);
        match actor.kind {
            Kind::Snail | Kind::Shell => {
                (actor.kind, actor.body.velocity.x) = (Kind::Shell, 0.0);
                (actor.age, actor.daze) = (0, SHELL_DAZE_TICKS);
            }
            Kind::Boss => {
                actor.daze = boss::DAZE_TICKS;
                self.wound_boss(id, boss::STOMP_DAMAGE, scope);
            }
            _ => _ = self.actors.remove(id),
        }
    }

    /// `own`'s half of a touch. The other half is another contact.
    fn actor_meets(&mut self, own: Id, other: Id, scope: &mut Scope<'_, '_>) {
        let Some(&target) = self.actors.get(other) else { return };
        let Some(actor) = self.actors.get_mut(own) else { return };
        let (is_shot, walks) = (
            actor.kind == Kind::Shot,
            matches!(actor.kind, Kind::Walker | Kind::Snail | Kind::Burr),
        );
        if (is_shot || actor.is_sliding()) && target.kind.is_creature() {
            self.progress.knock_out(&target, actor.chain, scope);
            actor.chain = actor.chain.saturating_add(1);
            self.actors.remove(other);
        } else if is_shot && target.kind == Kind::Boss && target.daze == 0 {
            self.wound_boss(other, 1, scope);
        } else {
            if walks && target.kind.is_creature() && target.kind.is_earthbound() {
                let apart = actor.body.feet.x - target.body.feet.x;
                actor.facing = if apart == 0.0 { actor.facing } else { apart.signum() };
            }
            return;
        }
        if is_shot && let Some(shot) = self.actors.remove(own) {
            scope.emit(Event::Fizzled(shot.body.feet));
        }
    }

    fn wound_boss(&mut self, id: Id, damage: u8, scope: &mut Scope<'_, '_>) {
        let Some(boss) = self.actors.get_mut(id) else { return };
        boss.health = boss.health.saturating_sub(damage);
        scope.emit(Event::BossHurt(boss.body.feet));
        if boss.health == 0 {
            scope.emit(Event::Knocked(*boss));
            self.progress.award(BOSS_POINTS, boss.body.feet, scope);
            self.progress.bosses -= 1;
            self.actors.retain(|other, actor| other != id && actor.kind != Kind::Wave);
        }
    }
}
