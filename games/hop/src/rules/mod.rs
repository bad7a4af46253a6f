//! The rules: the player stands, charges a jump, flies, and then lands or falls. Y is up.
//! The course is the endless row of platforms.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod course;
mod flight;
mod platform;
pub(crate) mod race;
mod score;
mod tuning;

use coinop::math::{Vec3, Vec3Swizzles};
use coinop::{Action, Command, Digest, Game, Outcome, Setup, TICKS_PER_SECOND, Tick};
use serde::{Deserialize, Serialize};

pub use course::Course;
pub use flight::{Flight, Landing};
pub use platform::{Platform, PlatformKind};
pub use score::Score;
pub use tuning::{ChargeCurve, Tuning};

/// The action that is held to charge and released to jump.
pub const JUMP: Action = Action::new(0, "jump");
/// Ends a charge without a jump. It needs no new rules version, as old replays never send it.
pub(crate) const CANCEL_CHARGE: Command = Command { kind: 1, arguments: [0; 4] };
/// The mode with three lives, turns in any direction, and steps. Any other name means classic mode.
pub const WILD_MODE: &str = "wild";

const WILD_LIVES: u8 = 3;
const FALL_TICKS: u32 = 70;
/// In wild mode, the player moves this fraction of its distance to the platform's centre each tick.
const CENTRING_RATE: f32 = 0.25;

/// One player's state, and in a race the others' too. It has a fixed size, however long the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields' types document them")]
pub struct Hop {
    pub course: Course,
    #[serde(rename = "piece")]
    pub player: PlayerState,
    /// The position of the player's foot.
    pub position: Vec3,
    pub score: Score,
    /// The lives left, including the current one.
    pub lives: u8,
    /// In a race, the players after the first. Each has a copy of the course, and no rivals.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rivals: Vec<Hop>,
}

/// The state machine of the player's character.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names of the rest describe them")]
pub enum PlayerState {
    Standing {
        /// The tick of the landing, or `None` if the player spawned here.
        #[serde(rename = "landed")]
        landed_at: Option<u32>,
        /// Whether standing here long enough will still earn the platform's bonus.
        bonus_due: bool,
    },
    /// The jump button has been held for `ticks`.
    Charging {
        ticks: u32,
        /// The tick of the landing, or `None` if the player spawned here.
        #[serde(rename = "landed")]
        landed_at: Option<u32>,
    },
    Flying(Flight),
    /// The jump failed at the tick `failed_at`, and the player is falling over.
    Falling {
        flight: Flight,
        #[serde(rename = "since")]
        failed_at: u32,
    },
}

impl PlayerState {
    /// Whether the player is on a platform, standing or charging.
    pub fn is_grounded(self) -> bool {
        matches!(self, Self::Standing { .. } | Self::Charging { .. })
    }
}

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The player jumped. The values are the platform's number and the ticks of charge.
    Jumped(u32, u32),
    /// This offset was subtracted from all positions, to keep the player near the origin.
    Recentred(Vec3),
    /// The player landed safely and earned these points, or 0 if it is still the same platform.
    Landed(u32),
    /// Waiting on a bonus platform earned these points.
    Bonus(u32),
    /// The player did not land safely.
    Failed(Landing),
    /// The player lost a life and respawned on its platform.
    Respawned,
}

impl Game for Hop {
    const NAME: &str = "hop";
    const MIGRATES_RUNS: bool = false;
    const ACTIONS: &[Action] = &[JUMP];
    type Content = Tuning;
    /// The player's index, and what happened to them.
    type Event = (usize, Event);

    fn check(setup: &Setup<Tuning>) -> Result<(), String> {
        setup.content.check()
    }

    fn start(setup: &Setup<Tuning>) -> Self {
        let wild = setup.mode == WILD_MODE;
        let first = Self {
            course: Course::new(&setup.content, setup.seed, wild),
            player: PlayerState::Standing { landed_at: None, bonus_due: false },
            position: Vec3::ZERO,
            score: Score::default(),
            lives: if wild { WILD_LIVES } else { 1 },
            rivals: Vec::new(),
        };
        Self { rivals: vec![first.clone(); usize::from(setup.players) - 1], ..first }
    }

    fn step(&mut self, tick: &mut Tick<Self>) {
        if self.is_race() && tick.now < race::COUNTDOWN_TICKS {
            return;
        }
        self.step_player(0, tick);
        for (index, rival) in self.rivals.iter_mut().enumerate() {
            rival.step_player(index + 1, tick);
        }
    }

    fn outcome(&self) -> Outcome {
        match self.winner() {
            Some(_) => Outcome::Won,
            None if self.lives == 0 => Outcome::Lost,
            None => Outcome::Playing,
        }
    }

    fn score(&self) -> i64 {
        self.score.points.into()
    }

    fn digest(&self, digest: &mut Digest) {
        let player = match self.player {
            PlayerState::Standing { landed_at, bonus_due } => (0, landed_at, u32::from(bonus_due)),
            PlayerState::Charging { ticks, landed_at } => (1, landed_at, ticks),
            PlayerState::Flying(flight) => (2, Some(flight.quick.into()), flight.ticks),
            PlayerState::Falling { failed_at, .. } => (3, None, failed_at),
        };
        digest.add(&(self.course.digest(), player, self.position, self.score.digest(), self.lives));
        for rival in &self.rivals {
            rival.digest(digest);
        }
    }
}

impl Hop {
    /// The jump that a charge of `charge_ticks` would make from here.
    pub fn predict_jump(&self, tuning: &Tuning, charge_ticks: u32) -> Flight {
        let obstacles =
            self.course.platforms().filter(|&(number, _)| number >= self.course.current_number());
        Flight::launch(tuning, charge_ticks, self.position, self.course.next(), obstacles)
    }

    fn step_player(&mut self, index: usize, tick: &mut Tick<Self>) {
        use PlayerState::*;
        let tuning = &tick.setup.content;
        let held = tick.input(index).is_held(JUMP);
        if self.course.is_wild() && self.player.is_grounded() {
            let centre = self.course.current().top;
            self.position = self.position.lerp(centre, CENTRING_RATE).with_y(self.position.y);
        }
        if let Charging { landed_at, .. } = self.player
            && tick.input(index).command == Some(CANCEL_CHARGE)
        {
            self.player = Standing { landed_at, bonus_due: false };
        }
        self.player = match self.player {
            Standing { landed_at, .. } if held => Charging { ticks: 1, landed_at },
            Standing { landed_at, bonus_due: true }
                if seconds_since(landed_at, tick.now) >= tuning.stay_seconds =>
            {
                let bonus = self.course.current().kind.bonus();
                self.score.add(bonus);
                tick.emit((index, Event::Bonus(bonus)));
                Standing { landed_at, bonus_due: false }
            }
            Charging { ticks, landed_at } if held => {
                Charging { ticks: (ticks + 1).min(tuning::MAX_CHARGE_TICKS), landed_at }
            }
            Charging { ticks, landed_at } => {
                tick.emit((index, Event::Jumped(self.course.current_number(), ticks)));
                let quick = seconds_since(landed_at, tick.now) <= tuning.quick_seconds;
                Flying(Flight { quick, ..self.predict_jump(tuning, ticks) })
            }
            Flying(flight) => self.fly(index, flight, tick),
            Falling { failed_at, .. } if tick.now - failed_at >= FALL_TICKS => {
                self.lose_life(index, tick)
            }
            unchanged => unchanged,
        };
    }

    fn fly(&mut self, index: usize, mut flight: Flight, tick: &mut Tick<Self>) -> PlayerState {
        flight.ticks += 1;
        self.position = flight.position_at(flight.elapsed_seconds(), &tick.setup.content);
        match flight.landing {
            _ if flight.elapsed_seconds() < flight.duration => PlayerState::Flying(flight),
            Landing::Top(number) => self.land(index, number, flight.quick, tick),
            landing => {
                tick.emit((index, Event::Failed(landing)));
                PlayerState::Falling { flight, failed_at: tick.now }
            }
        }
    }

    fn land(
        &mut self,
        index: usize,
        number: u32,
        quick: bool,
        tick: &mut Tick<Self>,
    ) -> PlayerState {
        let tuning = &tick.setup.content;
        let is_new_platform = number > self.course.current_number();
        let mut earned = 0;
        if is_new_platform {
            let shift = self.course.advance_to(number, tuning, self.score.points);
            self.position -= shift;
            tick.emit((index, Event::Recentred(shift)));
            earned = self.score.land(self.position.xz().length() < tuning.centre_radius, quick);
        }
        self.position.y = self.course.current().top.y;
        tick.emit((index, Event::Landed(earned)));
        let bonus_due = is_new_platform && self.course.current().kind.bonus() > 0;
        PlayerState::Standing { landed_at: Some(tick.now), bonus_due }
    }

    fn lose_life(&mut self, index: usize, tick: &mut Tick<Self>) -> PlayerState {
        // In a race, a fall costs only time.
        self.lives -= u8::from(tick.setup.players == 1);
        if self.lives == 0 {
            return self.player;
        }
        self.position = self.course.current().top;
        self.score.end_streak();
        tick.emit((index, Event::Respawned));
        PlayerState::Standing { landed_at: None, bonus_due: false }
    }
}

fn seconds_since(then: Option<u32>, now: u32) -> f32 {
    then.map_or(f32::INFINITY, |then| (now - then) as f32 / TICKS_PER_SECOND as f32)
}
