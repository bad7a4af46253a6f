//! An enemy's health: being hurt, a boss's phases, and what is left when it falls.

use coinop::TICKS_PER_SECOND;
use coinop::math::{Rect, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::flight::Course;
use super::guns::Turret;
use super::{Attack, FIELD, Flight, Pickup, Prize, Role, Shooter, Stage, Tick, Wave, What};

/// A boss neither fires nor takes damage for this long between phases, in ticks.
const INTERLUDE: u32 = 75;
const PHASE_BONUS: u32 = 10_000;
const PHASE_BONUS_PER_SECOND: u32 = 500;
/// A beaten phase scatters this many medals to each side of the middle one.
const MEDALS_EACH_SIDE: i8 = 2;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Enemy {
    /// An index into the stage's waves.
    pub(crate) wave: u16,
    pub(crate) position: Vec2,
    /// The step that brought it here.
    pub(crate) velocity: Vec2,
    pub(crate) hp: u32,
    pub(crate) ticks_since_hurt: u8,
    /// An index into the wave's attacks.
    pub(crate) phase: u8,
    /// Counts down the interlude, and then the phase's time limit.
    phase_ticks: u32,
    /// Whether the phase has so far cost no plane and no bomb.
    pub(crate) is_flawless: bool,
    pub(crate) course: Course,
    pub(super) turret: Turret,
}

impl Enemy {
    pub(super) fn new(index: u16, wave: &Wave, member: u16) -> Self {
        let course = Course::new(wave, member);
        Self {
            wave: index,
            position: course.position(),
            velocity: Vec2::ZERO,
            hp: wave.attacks[0].hp,
            ticks_since_hurt: u8::MAX,
            phase: 0,
            phase_ticks: wave.attacks[0].ticks,
            is_flawless: true,
            course,
            turret: Turret::ready_in(wave.delay),
        }
    }

    pub(crate) fn wave<'a>(&self, stage: &'a Stage) -> &'a Wave {
        &stage.waves[usize::from(self.wave)]
    }

    pub(crate) fn attack<'a>(&self, stage: &'a Stage) -> &'a Attack {
        &self.wave(stage).attacks[usize::from(self.phase)]
    }

    pub(crate) fn body(&self, stage: &Stage) -> Rect {
        Rect::centred(self.position, self.wave(stage).size)
    }

    pub(crate) fn is_in_sight(&self, stage: &Stage) -> bool {
        self.body(stage).overlaps(FIELD)
    }

    /// Ticks until the phase times out.
    pub(crate) fn time_left(&self, stage: &Stage) -> u32 {
        self.phase_ticks.min(self.attack(stage).ticks)
    }

    /// False for a boss that is arriving, between phases or escaping.
    pub(crate) fn is_fighting(&self, stage: &Stage) -> bool {
        let is_on_station = matches!(self.course.flight, Flight::Holding(_));
        !self.wave(stage).kind.has_phases()
            || (is_on_station && self.phase_ticks <= self.attack(stage).ticks)
    }

    pub(super) fn hurt(&mut self, stage: &Stage) {
        if self.is_fighting(stage) {
            (self.hp, self.ticks_since_hurt) = (self.hp.saturating_sub(1), 0);
        }
    }

    /// Counts a tick of a boss's phase, and says whether that is over.
    fn phase_is_over(&mut self) -> bool {
        let is_on_station = matches!(self.course.flight, Flight::Holding(_));
        self.phase_ticks = self.phase_ticks.saturating_sub(is_on_station.into());
        is_on_station && (self.hp == 0 || self.phase_ticks == 0)
    }

    /// Moves on from a phase, and returns its bonus. A boss that outlasts its last one escapes.
    fn end_phase(&mut self, wave: &Wave) -> u32 {
        let seconds_left = self.phase_ticks / TICKS_PER_SECOND;
        let is_earned = self.hp == 0 && self.is_flawless;
        match wave.attacks.get(usize::from(self.phase) + 1) {
            Some(next) => {
                (self.phase, self.hp) = (self.phase + 1, next.hp);
                (self.phase_ticks, self.is_flawless) = (next.ticks + INTERLUDE, true);
            }
            None => self.course.flight = Flight::Leaving(Vec2::NEG_Y),
        }
        self.turret.cease_fire(0);
        if is_earned { PHASE_BONUS + seconds_left * PHASE_BONUS_PER_SECOND } else { 0 }
    }
}

impl Shooter {
    /// Ends the phases that are over, and removes the enemies that are shot down or have left.
    pub(super) fn settle_enemies(&mut self, tick: &mut Tick<'_>) {
        let stage = self.stage(tick.setup);
        let (mut clears_bullets, mut has_losses) = (false, false);
        self.enemies.retain(|_, enemy| {
            let (wave, place) = (enemy.wave(stage), enemy.position);
            if wave.kind.has_phases() && enemy.phase_is_over() {
                let medals = (-MEDALS_EACH_SIDE..=MEDALS_EACH_SIDE).filter(|_| enemy.hp == 0);
                let throw = |n| Pickup::thrown(Prize::Medal, place, vec2(f32::from(n) * 1.5, -2.0));
                self.pickups.extend(medals.map(throw));
                let bonus = enemy.end_phase(wave);
                self.progress.award(bonus);
                What::PhaseEnded { bonus }.at(place, tick);
                clears_bullets = true;
            }
            if enemy.hp == 0 {
                self.progress.tally.shot_down += 1;
                self.progress.award(wave.score);
                let throw = |prize| Pickup::thrown(prize, place, vec2(0.0, -2.0));
                self.pickups.extend(wave.prize.map(throw));
                What::Destroyed(wave.kind).at(place, tick);
                has_losses = true;
            }
            let stays = enemy.hp > 0 && !enemy.has_left(wave);
            self.progress.bosses_gone += u32::from(!stays && wave.kind.role() == Role::Boss);
            stays
        });
        if clears_bullets {
            self.cancel_bullets(|_| true, tick);
        }
        if has_losses {
            self.close_ranks(stage);
        }
    }

    pub(super) fn forfeit_phase_bonus(&mut self) {
        self.enemies.iter_mut().for_each(|(_, enemy)| enemy.is_flawless = false);
    }

    /// The boss or midboss on the field, if there is one.
    pub(crate) fn boss(&self, stage: &Stage) -> Option<&Enemy> {
        self.enemies
            .iter()
            .map(|(_, enemy)| enemy)
            .find(|enemy| enemy.wave(stage).kind.has_phases())
    }
}
