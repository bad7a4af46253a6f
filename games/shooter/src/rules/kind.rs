//! The kinds of enemy, and what each is like unless a stage says otherwise.

use coinop::math::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::{Mind, Prize};

/// In the order of their pictures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Kind {
    Scout,
    Diver,
    Hunter,
    Drone,
    Mine,
    Courier,
    Gunship,
    Bomber,
    Midboss1,
    Midboss2,
    Midboss3,
    Boss1,
    Boss2,
    Boss3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Ordinary,
    /// Fights in timed phases.
    Midboss,
    /// The same, and its end is the stage's.
    Boss,
}

pub(crate) struct Traits {
    pub(crate) mind: Mind,
    pub(crate) hp: u32,
    /// In pixels a second.
    pub(crate) speed: f32,
    pub(crate) size: Vec2,
    pub(crate) score: u32,
    pub(crate) prize: Option<Prize>,
}

impl Kind {
    pub(crate) fn role(self) -> Role {
        match self {
            Self::Midboss1 | Self::Midboss2 | Self::Midboss3 => Role::Midboss,
            Self::Boss1 | Self::Boss2 | Self::Boss3 => Role::Boss,
            _ => Role::Ordinary,
        }
    }

    pub(crate) fn has_phases(self) -> bool {
        self.role() != Role::Ordinary
    }

    pub(crate) fn traits(self) -> Traits {
        use Prize::{Bomb, Medal, Power};
        let (mind, hp, speed, size, score, prize) = match self {
            Self::Scout => (Mind::Path, 2, 140.0, vec2(38.0, 30.0), 100, None),
            Self::Diver => (Mind::Dive, 2, 170.0, vec2(28.0, 34.0), 150, None),
            Self::Hunter => (Mind::Aim, 9, 150.0, vec2(42.0, 36.0), 400, Some(Medal)),
            Self::Drone => (Mind::Formation, 3, 95.0, vec2(30.0, 26.0), 120, None),
            Self::Mine => (Mind::Path, 10, 55.0, vec2(32.0, 32.0), 300, Some(Medal)),
            Self::Courier => (Mind::Path, 6, 80.0, vec2(36.0, 48.0), 500, Some(Power)),
            Self::Gunship => (Mind::Retreat, 42, 110.0, vec2(62.0, 48.0), 1500, Some(Medal)),
            Self::Bomber => (Mind::Path, 70, 48.0, vec2(86.0, 46.0), 2500, Some(Medal)),
            Self::Midboss1 | Self::Midboss2 | Self::Midboss3 => {
                (Mind::Sway, 250, 110.0, vec2(124.0, 70.0), 10_000, Some(Bomb))
            }
            Self::Boss1 | Self::Boss2 | Self::Boss3 => {
                (Mind::Sway, 500, 100.0, vec2(190.0, 96.0), 40_000, None)
            }
        };
        Traits { mind, hp, speed, size, score, prize }
    }
}
