//! What scripts know of the game, and the limits they run under.

use std::fmt;

use coinop::Rng;
use coinop::math::Vec2;

use super::expression::{Expression, Variable};
use super::motion::bearing;
use super::{DEEPEST, MOST_BULLETS, MOST_PARAMETERS, Pattern, STEPS_PER_TICK};

/// What every script shares during one tick.
pub(crate) struct Context<'a> {
    pub(super) patterns: &'a [Pattern],
    rank: f32,
    /// Without one, `$rand` is always a half.
    rng: Option<&'a mut Rng>,
    /// Aimed shots go for the nearer.
    targets: [Vec2; 2],
    pub(super) steps: u32,
    pub(super) shots: u32,
    /// The first limit that was met.
    pub(crate) fault: Option<Fault>,
}

/// A script that met a limit, and was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fault {
    pub(crate) pattern: u16,
    pub(crate) line: u32,
    pub(crate) limit: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Limit {
    Steps,
    Depth,
    Bullets,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        patterns: &'a [Pattern],
        rank: f32,
        rng: Option<&'a mut Rng>,
        targets: [Vec2; 2],
    ) -> Self {
        Self { patterns, rank, rng, targets, steps: 0, shots: 0, fault: None }
    }

    pub(super) fn evaluate(&mut self, expression: &Expression, parameters: &[f32]) -> f64 {
        let mut read = |variable| match variable {
            Variable::Rand => self.rng.as_mut().map_or(0.5, |rng| rng.fraction()).into(),
            Variable::Rank => self.rank.into(),
            Variable::Parameter(n) => parameters.get(usize::from(n)).map_or(0.0, |&p| p.into()),
        };
        expression.value(&mut read, &mut self.steps)
    }

    pub(super) fn aim(&self, from: Vec2) -> f32 {
        let [first, second] = self.targets.map(|target| target - from);
        bearing(if second.length_squared() < first.length_squared() { second } else { first })
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steps => write!(
                f,
                "this goes past the budget of {STEPS_PER_TICK} steps in one frame; add a <wait>"
            ),
            Self::Depth => write!(
                f,
                "this recurses past the budget of {DEEPEST} nested repeats and references \
                 with {MOST_PARAMETERS} parameters"
            ),
            Self::Bullets => write!(
                f,
                "this goes past the budget of {MOST_BULLETS} bullets at once; fire fewer, or <wait>"
            ),
        }
    }
}
