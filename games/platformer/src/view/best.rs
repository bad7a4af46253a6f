//! The best time for each level. They live among the assets, which outlast any one run.

use std::collections::BTreeMap;

use coinop::{Asset, Assets, File, Result};

use crate::rules::Level;

const NAME: &str = "best times";

/// Ticks, by a level's title and the places of its start and goal.
#[derive(Clone, Default)]
pub(super) struct BestTimes(BTreeMap<String, u32>);

impl Asset for BestTimes {
    fn decode(file: &File) -> Result<Self> {
        serde_json::from_slice(file.bytes()).map(Self).map_err(|cause| file.error(cause))
    }
}

impl BestTimes {
    pub(super) fn of(level: &Level, assets: &Assets) -> Option<u32> {
        assets.get(assets.find::<Self>(NAME)?).0.get(&key(level)).copied()
    }

    pub(super) fn record(level: &Level, ticks: u32, assets: &mut Assets) {
        let mut times =
            assets.find::<Self>(NAME).map(|it| assets.get(it).clone()).unwrap_or_default();
        let best = times.0.entry(key(level)).or_insert(ticks);
        *best = ticks.min(*best);
        assets.insert(NAME, times);
    }
}

fn key(level: &Level) -> String {
    format!("{} {} {}", level.title, level.start, level.goal)
}
