//! The course of a run: battle, tally, the next stage, and the ending.

use coinop::{Setup, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

use super::pickups::MOST_IN_HAND;
use super::{Campaign, FIELD, Life, Role, Shooter, Stage, Tick, What};

const TALLY_TICKS: u32 = 7 * TICKS_PER_SECOND;
const ENDING_TICKS: u32 = 12 * TICKS_PER_SECOND;
const MEDAL_POINTS: u32 = 500;
const MEDAL_POINTS_PER_GRAZE: u32 = 10;
const BONUS_PER_PERCENT: u32 = 300;
const BONUS_PER_GRAZE: u32 = 50;
const BONUS_PER_MEDAL: u32 = 200;
const BONUS_FOR_NO_LOSS: u32 = 30_000;
/// Keeps every sum of points well inside 32 bits.
const MOST_COUNTED: u32 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Act {
    Battle,
    /// The stage is won, and nothing can hurt anyone.
    Tally,
    /// After the last stage's tally.
    Ending,
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// Counted from 1.
    pub(crate) level: u32,
    pub(crate) act: Act,
    /// Ticks since the act began.
    pub(crate) clock: u32,
    /// The players share it.
    pub(crate) score: u64,
    pub(crate) tally: Tally,
    pub(crate) waves_begun: u16,
    pub(super) bosses_gone: u32,
    planes_earned: u64,
}

/// How the present stage has gone.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) met: u32,
    pub(crate) shot_down: u32,
    pub(crate) grazes: u32,
    pub(crate) medals: u32,
    pub(crate) planes_lost: u32,
}

impl Act {
    /// How long it lasts, if that is fixed.
    pub(crate) fn ticks(self) -> Option<u32> {
        match self {
            Self::Tally => Some(TALLY_TICKS),
            Self::Ending => Some(ENDING_TICKS),
            _ => None,
        }
    }
}

impl Tally {
    /// The figure and the bonus for: percent shot down, grazes, medals, and planes lost.
    pub(crate) fn rows(&self) -> [(u32, u32); 4] {
        let percent = self.shot_down * 100 / self.met.max(1);
        [
            (percent, percent * BONUS_PER_PERCENT),
            (self.grazes, self.grazes.min(MOST_COUNTED) * BONUS_PER_GRAZE),
            (self.medals, self.medals.min(MOST_COUNTED) * BONUS_PER_MEDAL),
            (self.planes_lost, if self.planes_lost == 0 { BONUS_FOR_NO_LOSS } else { 0 }),
        ]
    }

    pub(crate) fn bonus(&self) -> u32 {
        self.rows().iter().map(|row| row.1).sum()
    }
}

impl Progress {
    pub(super) fn new(level: u32) -> Self {
        Self {
            level,
            act: Act::Battle,
            clock: 0,
            score: 0,
            tally: Tally::default(),
            waves_begun: 0,
            bosses_gone: 0,
            planes_earned: 0,
        }
    }

    pub(super) fn begin(&mut self, act: Act) {
        (self.act, self.clock) = (act, 0);
    }

    pub(super) fn award(&mut self, points: u32) {
        self.score += u64::from(points);
    }

    pub(crate) fn medal_worth(&self) -> u32 {
        MEDAL_POINTS + self.tally.grazes.min(MOST_COUNTED) * MEDAL_POINTS_PER_GRAZE
    }
}

impl Shooter {
    pub(super) fn judge_stage(&mut self, tick: &mut Tick<'_>) {
        self.progress.clock += 1;
        self.award_planes(tick);
        let setup = tick.setup;
        let is_over = self.progress.act.ticks().is_some_and(|ticks| self.progress.clock >= ticks);
        let is_last = self.progress.level as usize == setup.content.stages.len();
        match self.progress.act {
            Act::Battle if self.is_won(self.stage(setup)) => self.clear_stage(tick),
            Act::Tally if is_over => {
                self.progress.award(self.progress.tally.bonus());
                match (is_last, setup.single_level) {
                    (false, false) => self.begin_next_stage(tick),
                    _ if Self::has_ending(setup) => self.progress.begin(Act::Ending),
                    _ => self.progress.begin(Act::Won),
                }
            }
            Act::Ending if is_over => self.progress.begin(Act::Won),
            _ => {}
        }
    }

    /// Whether winning the run means winning a whole campaign.
    pub(crate) fn has_ending(setup: &Setup<Campaign>) -> bool {
        !setup.single_level && setup.content.stages.len() > 1
    }

    /// A stage is won when its last boss is gone or, if it has none, its last enemy.
    fn is_won(&self, stage: &Stage) -> bool {
        let bosses = stage.waves.iter().filter(|wave| wave.kind.role() == Role::Boss);
        match self.progress.bosses_gone {
            0 => {
                usize::from(self.progress.waves_begun) == stage.waves.len()
                    && self.squadrons.is_empty()
                    && self.enemies.is_empty()
            }
            gone => gone == bosses.map(|wave| u32::from(wave.count)).sum::<u32>(),
        }
    }

    /// Takes every danger and timer off the field, and spares a plane that was just struck.
    fn clear_stage(&mut self, tick: &mut Tick<'_>) {
        let stage = self.stage(tick.setup);
        for (_, enemy) in self.enemies.iter() {
            What::Destroyed(enemy.wave(stage).kind).at(enemy.position, tick);
        }
        self.enemies.clear();
        self.squadrons.clear();
        self.guns.clear();
        self.cancel_bullets(|_| true, tick);
        for pilot in self.pilots.iter_mut().filter(|pilot| pilot.is_in_play()) {
            pilot.life = Life::Flying;
        }
        self.progress.begin(Act::Tally);
        What::StageCleared.at(FIELD.centre(), tick);
    }

    /// A player who was out is back in, with one plane.
    fn begin_next_stage(&mut self, tick: &Tick<'_>) {
        let Progress { level, score, planes_earned, .. } = self.progress;
        self.progress = Progress { score, planes_earned, ..Progress::new(level + 1) };
        for pilot in &mut self.pilots[..tick.setup.players.into()] {
            pilot.respawn(&tick.setup.content.tuning);
        }
    }

    fn award_planes(&mut self, tick: &mut Tick<'_>) {
        let interval = u64::from(tick.setup.content.tuning.points_per_plane);
        if self.progress.score >= (self.progress.planes_earned + 1) * interval {
            self.progress.planes_earned += 1;
            for pilot in self.pilots.iter_mut().filter(|pilot| pilot.life != Life::Out) {
                pilot.spares = pilot.spares.saturating_add(1).min(MOST_IN_HAND);
                What::ExtraPlane.at(pilot.position, tick);
            }
        }
    }
}
