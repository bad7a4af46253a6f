//! A level as the rules need it. A position is in pixels, and marks an object's bottom centre.
//!
//! Replays store the names and order of the fields in this file.

use coinop::math::Vec2;
use serde::{Deserialize, Serialize};

use super::bit_set::BitSet;
use super::terrain::{Terrain, quantise};
use super::{Kind, SMALL_HERO_SIZE, TILE, TileGrid};

/// The look and music of a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    /// Green hills by day.
    #[default]
    Meadow,
    /// Blue rock and crystals.
    Cavern,
    /// Autumn treetops at sunset.
    Canopy,
    /// A castle by night.
    Keep,
}

impl Theme {
    pub(crate) const NAMES: [(Self, &str); 4] = [
        (Self::Meadow, "Meadow"),
        (Self::Cavern, "Cavern"),
        (Self::Canopy, "Canopy"),
        (Self::Keep, "Keep"),
    ];
}

/// One level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names of the rest describe them")]
pub struct Level {
    /// The level's position in its file, counted from 1.
    pub number: u32,
    pub title: String,
    /// Whether the title is the file's name, which replays do not hold.
    #[serde(skip)]
    pub(crate) is_titled_by_file: bool,
    /// A line of advice to show as the level starts.
    pub hint: String,
    pub theme: Theme,
    /// The time allowed for one life.
    #[serde(rename = "seconds")]
    pub time_limit_seconds: u16,
    pub grid: TileGrid,
    pub start: Vec2,
    /// The base of the flagpole that ends the level.
    pub goal: Vec2,
    /// The checkpoints. After a lost life, the hero restarts at the checkpoint that he last passed.
    pub checkpoints: Vec<Vec2>,
    /// The enemies' spawn points, sorted from left to right.
    pub spawns: Vec<Spawn>,
    pub lifts: Vec<Lift>,
}

/// An enemy that appears when the hero comes near.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spawn {
    pub kind: Kind,
    /// The spawn point and, for a flying enemy, the far end of its flight.
    pub route: Route,
}

/// A moving platform. It is solid only from above, so it can never crush anyone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lift {
    /// The path of the middle of the platform's top surface.
    pub route: Route,
    pub width: f32,
}

/// A straight path that is followed back and forth for ever.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub from: Vec2,
    pub to: Vec2,
}

impl Route {
    /// The average speed, in pixels per tick.
    const SPEED: f32 = 1.05;
    const MIN_ONE_WAY_TICKS: u32 = 80;

    pub(crate) fn stationary(position: Vec2) -> Self {
        Self { from: position, to: position }
    }

    /// The position at a tick. It depends only on the tick, so the mover needs no state.
    pub fn at(self, tick: u32) -> Vec2 {
        let one_way =
            ((self.from.distance(self.to) / Self::SPEED) as u32).max(Self::MIN_ONE_WAY_TICKS);
        let along = 1.0 - (tick % (2 * one_way)).abs_diff(one_way) as f32 / one_way as f32;
        let eased = along * along * (3.0 - 2.0 * along);
        (self.from + (self.to - self.from) * eased).map(quantise)
    }
}

impl Lift {
    /// Whether the platform ever comes within `margin` pixels of `x`.
    pub(crate) fn passes_near_x(&self, x: f32, margin: f32) -> bool {
        let Route { from, to } = self.route;
        let reach = self.width / 2.0 + margin;
        x > from.x.min(to.x) - reach && x < from.x.max(to.x) + reach
    }
}

impl Level {
    pub(crate) const FLAGPOLE_PIXELS: f32 = 7.0 * TILE;
    const MAX_LIFTS: usize = 256;
    const MAX_CHECKPOINTS: usize = 256;
    const MAX_TEXT_CHARS: usize = 100;
    const MAX_BOSSES: usize = 8;

    /// A level with only its terrain.
    pub(crate) fn new(number: u32, theme: Theme, grid: TileGrid) -> Self {
        Self {
            number,
            title: String::new(),
            is_titled_by_file: false,
            hint: String::new(),
            theme,
            time_limit_seconds: 0,
            grid,
            start: Vec2::ZERO,
            goal: Vec2::ZERO,
            checkpoints: Vec::new(),
            spawns: Vec::new(),
            lifts: Vec::new(),
        }
    }

    /// The terrain and entities. Best times are saved under its hash, so it must not change form.
    pub(crate) fn gameplay_layout(&self) -> impl Serialize {
        (&self.grid, self.start, self.goal, &self.checkpoints, &self.spawns, &self.lifts)
    }

    pub(crate) fn boss_count(&self) -> usize {
        self.spawns.iter().filter(|spawn| spawn.kind == Kind::Boss).count()
    }

    /// Truncates `text` to the length that a title or hint may have.
    pub(crate) fn truncate(text: &str) -> String {
        text.trim().chars().take(Self::MAX_TEXT_CHARS).collect()
    }

    pub(crate) fn check_counts(&self) -> Result<(), String> {
        let counts = [
            ("creatures", self.spawns.len(), BitSet::CAPACITY),
            ("bosses", self.boss_count(), Self::MAX_BOSSES),
            ("lifts", self.lifts.len(), Self::MAX_LIFTS),
            ("checkpoints", self.checkpoints.len(), Self::MAX_CHECKPOINTS),
            ("characters in its title", self.title.chars().count(), Self::MAX_TEXT_CHARS),
            ("characters in its hint", self.hint.chars().count(), Self::MAX_TEXT_CHARS),
        ];
        let excess = counts.into_iter().find(|&(_, count, max)| count > max);
        excess.map_or(Ok(()), |(what, _, max)| Err(format!("it has more than {max} {what}")))
    }

    /// Refuses a level that the rules cannot play.
    pub(crate) fn check(&self) -> Result<(), String> {
        self.check_counts()?;
        let spawn_routes = self.spawns.iter().map(|spawn| spawn.route);
        let routes = spawn_routes.chain(self.lifts.iter().map(|lift| lift.route));
        let route_ends = routes.flat_map(|route| [route.from, route.to]);
        let mut starts = self.checkpoints.iter().copied().chain([self.start]);
        let mut points = route_ends.chain(starts.clone()).chain([self.goal]);
        let area = self.grid.bounds().grown(Self::FLAGPOLE_PIXELS);
        if !points.all(|point| area.contains(point) && point.map(quantise) == point) {
            return Err("something in it lies far outside its tiles".into());
        }
        if !self.lifts.iter().all(|lift| (1.0..=64.0 * TILE).contains(&lift.width)) {
            return Err("a lift is at most 64 tiles wide".into());
        }
        let terrain = Terrain::with_gates_shut(&self.grid);
        if !starts.all(|feet| terrain.has_room(feet, SMALL_HERO_SIZE)) {
            return Err("its start or a checkpoint is buried in solid tiles".into());
        }
        Ok(())
    }
}
