//! Which searches a level gets, and each one's share of the work.

use crate::Options;
use crate::feature_search::Style;
use crate::floor::Sense;

/// Past this many cells times crates, one position's moves take too long to list.
const MOST_FOR_FEATURES: usize = 300_000;
/// The work that the search for the fewest pushes has to itself. Easy levels get its tidy solutions.
const HEAD_START: u64 = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Method {
    Pushes {
        greed: u32,
    },
    /// `plan` seeds the packing order. With none, any order will do.
    Features {
        sense: Sense,
        plan: Option<u32>,
        style: Style,
    },
}

impl Method {
    pub(crate) fn sense(self) -> Sense {
        match self {
            Self::Pushes { .. } => Sense::Push,
            Self::Features { sense, .. } => sense,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Role {
    pub(crate) method: Method,
    share: u64,
}

impl Role {
    /// How far ahead of its share it is. The one that is least so goes next.
    pub(crate) fn lead(self, work: u64) -> u64 {
        let has_head_start = matches!(self.method, Method::Pushes { .. });
        work / self.share + if has_head_start { 0 } else { HEAD_START }
    }
}

/// `size` is the level's cells times its crates.
pub(crate) fn team(options: Options, size: usize) -> Vec<Role> {
    let pushes = |greed| Role { method: Method::Pushes { greed }, share: 1 };
    if options.is_optimal {
        return vec![pushes(1)];
    }
    if size > MOST_FOR_FEATURES {
        return vec![pushes(3 + options.variation)];
    }
    let features = |share, sense, plan: Option<u32>, style| {
        let plan = plan.map(|seed| seed + 8 * options.variation);
        Role { method: Method::Features { sense, plan, style }, share }
    };
    let wary = Style { shuns_the_seen: true, ..Style::default() };
    let broad = Style { ignores_bridges: true, ..Style::default() };
    let mut team = vec![
        features(40, Sense::Push, Some(2), Style { approaches: true, ..broad }),
        features(30, Sense::Push, Some(0), broad),
        features(25, Sense::Push, Some(1), wary),
        features(15, Sense::Push, Some(3), Style { regroups: true, ..wary }),
        features(6, Sense::Pull, None, wary),
        features(6, Sense::Pull, Some(0), Style { ignores_bridges: true, ..wary }),
    ];
    team.extend((options.variation == 0).then(|| pushes(1)));
    team
}
