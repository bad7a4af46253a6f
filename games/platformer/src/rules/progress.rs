//! Lives, score, the clock, and the way from one level to the next.

use coinop::TICKS_PER_SECOND;
use coinop::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Event, Level, Platformer, Power, Scope};

pub(crate) const DYING_TICKS: u16 = 130;
pub(crate) const CHEERING_TICKS: u16 = 240;
pub(crate) const HURRY_SECONDS: u32 = 30;
const COINS_FOR_A_LIFE: u8 = 100;
const MOST_LIVES: u8 = 99;
const COIN_POINTS: u32 = 50;
const POINTS_A_SECOND: u32 = 10;
/// For touching the pole at its foot, and then for each quarter of its height.
const POLE_POINTS: [u32; 5] = [200, 400, 1000, 2000, 5000];

/// What a run is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// The player has the controls.
    Playing,
    /// A life was lost this many ticks ago.
    Dying(u16),
    /// The flag was reached this many ticks ago.
    Cleared(u16),
    /// The last level is cleared.
    Won,
    /// The last life is gone.
    Lost,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing.
    pub stage: Stage,
    /// Lives, the present one included.
    pub lives: u8,
    /// Coins towards the next life.
    pub coins: u8,
    /// Points.
    pub score: u32,
    /// Ticks since this life began. Lifts and fliers move by it.
    pub clock: u32,
    /// Ticks played in this level over all lives: the figure for best times.
    pub level_ticks: u32,
    /// The checkpoint last passed.
    pub checkpoint: Option<u16>,
    /// The bosses that still keep the gates shut.
    pub bosses: u8,
    /// Which of the content's levels is being played, from 0.
    pub(crate) level: u32,
    /// Stomps since the hero last stood.
    pub(super) chain: u8,
}

impl Progress {
    pub(super) fn new(lives: u8) -> Self {
        let (stage, checkpoint) = (Stage::Playing, None);
        Self {
            stage,
            lives,
            coins: 0,
            score: 0,
            clock: 0,
            level_ticks: 0,
            checkpoint,
            bosses: 0,
            level: 0,
            chain: 0,
        }
    }

    /// The timer. It stops when play does.
    pub fn seconds_left(&self, level: &Level) -> u32 {
        let stopped = match self.stage {
            Stage::Playing => 0,
            Stage::Dying(ticks) | Stage::Cleared(ticks) => ticks,
            Stage::Won => CHEERING_TICKS + 1,
            Stage::Lost => DYING_TICKS + 1,
        };
        let played = self.clock.saturating_sub(stopped.into());
        u32::from(level.seconds).saturating_sub(played / TICKS_PER_SECOND)
    }

    /// The points that the time left is worth at the flag.
    pub(crate) fn time_bonus(&self, level: &Level) -> u32 {
        self.seconds_left(level) * POINTS_A_SECOND
    }

    pub(super) fn award(&mut self, points: u32, place: Vec2, scope: &mut Scope<'_, '_>) {
        self.score = self.score.saturating_add(points);
        scope.emit(Event::Scored(points, place));
    }

    pub(super) fn add_coin(&mut self, scope: &mut Scope<'_, '_>) {
        self.score = self.score.saturating_add(COIN_POINTS);
        self.coins = (self.coins + 1) % COINS_FOR_A_LIFE;
        if self.coins == 0 {
            self.lives = self.lives.saturating_add(1).min(MOST_LIVES);
            scope.emit(Event::ExtraLife);
        }
    }
}

impl Platformer {
    /// Takes away a power, or else a life.
    pub(super) fn hurt(&mut self, scope: &mut Scope<'_, '_>) {
        self.hero.power = match self.hero.power {
            _ if self.hero.mercy > 0 => return,
            Power::Small => return self.kill(scope),
            Power::Grown => Power::Small,
            Power::Acorn => Power::Grown,
        };
        self.hero.mercy = scope.tuning.mercy_ticks;
        scope.emit(Event::Hurt);
    }

    pub(super) fn kill(&mut self, scope: &mut Scope<'_, '_>) {
        if self.progress.stage == Stage::Playing {
            self.progress.stage = Stage::Dying(0);
            self.progress.lives -= 1;
            scope.emit(Event::Died);
        }
    }

    /// Watches for checkpoints, the goal and the end of the timer.
    pub(super) fn pass_flags(&mut self, scope: &mut Scope<'_, '_>) {
        let (level, hero) = (scope.level, self.hero.rect());
        let touches = |foot: Vec2| Level::flag_area(foot).overlaps(hero);
        self.progress.level_ticks += 1;
        if let Some((index, &foot)) =
            (0..).zip(&level.checkpoints).find(|(_, foot)| touches(**foot))
            && self.progress.checkpoint.replace(index) != Some(index)
        {
            scope.emit(Event::Checkpoint(foot));
        }
        if touches(level.goal) && self.progress.stage == Stage::Playing {
            let quarters = (level.goal.y - hero.min.y) / Level::POLE * 4.0;
            self.progress.award(POLE_POINTS[(quarters as usize).min(4)], hero.min, scope);
            self.progress.score =
                self.progress.score.saturating_add(self.progress.time_bonus(level));
            (self.progress.stage, self.hero.body.velocity) = (Stage::Cleared(0), Vec2::ZERO);
            return scope.emit(Event::Cleared);
        }
        match self.progress.seconds_left(level) {
            0 => self.kill(scope),
            HURRY_SECONDS if scope.clock.is_multiple_of(TICKS_PER_SECOND) => {
                scope.emit(Event::Hurry)
            }
            _ => {}
        }
    }

    /// Counts out a death or a win that began in an earlier tick, and starts what follows it.
    pub(super) fn move_on(&mut self, scope: &mut Scope<'_, '_>) {
        let (setup, progress) = (scope.tick.setup, &mut self.progress);
        let next =
            setup.content.levels.get(progress.level as usize + 1).filter(|_| !setup.single_level);
        let (level, power) = match (progress.stage, next) {
            (Stage::Dying(DYING_TICKS), _) if progress.lives == 0 => {
                return progress.stage = Stage::Lost;
            }
            (Stage::Cleared(CHEERING_TICKS), None) => return progress.stage = Stage::Won,
            (Stage::Dying(DYING_TICKS), _) => (scope.level, Power::Small),
            (Stage::Cleared(CHEERING_TICKS), Some(next)) => {
                (progress.level, progress.level_ticks, progress.checkpoint) =
                    (progress.level + 1, 0, None);
                (next, self.hero.power)
            }
            (Stage::Dying(ticks), _) => return progress.stage = Stage::Dying(ticks + 1),
            (Stage::Cleared(ticks), _) => return progress.stage = Stage::Cleared(ticks + 1),
            _ => return,
        };
        *self = Self::beginning(self.progress, power, level);
        scope.emit(Event::Began);
    }
}
