//! One game's score tables and stored progress, and the changes that can be made to them.
//! An assisted run is one that was rewound, slowed or modded. It never replaces a normal run's data.

use std::collections::{BTreeMap, BTreeSet};

use coinop_runtime::{ScoreOrder, rank_key};
use coinop_scene::Progress;
use serde::{Deserialize, Serialize};

pub(crate) const MAX_SCORE_ROWS: usize = 10;
const DEFAULT_INITIALS: &str = "YOU";

/// The contents of one game's `save.json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Save {
    /// Score tables, each named after its levels, mode and players.
    pub(crate) tables: BTreeMap<String, Vec<ScoreEntry>>,
    /// The key-value pairs that the game stored during unassisted runs.
    progress: BTreeMap<String, String>,
    /// The initials that the player entered most recently.
    initials: String,
    /// The same for assisted runs. An empty value hides a key of `progress`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    assisted_progress: BTreeMap<String, String>,
    /// The name that menus show for each set of levels, by the set's storage key.
    #[serde(skip_serializing_if = "BTreeMap::is_empty", rename = "labels")]
    pub(crate) level_set_names: BTreeMap<String, String>,
    /// Maps a table's current name to the name that version 0.1.0 stored it under.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) aliases: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "LastChoice::is_default")]
    pub(crate) last_choice: LastChoice,
    /// Identifies the saves, written while this file was damaged, that have been merged into it.
    #[serde(skip_serializing_if = "BTreeSet::is_empty", rename = "merged")]
    pub(crate) merged_fallback_checksums: BTreeSet<String>,
}

/// What the player last chose on the title screen. `None` is the game's default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LastChoice {
    pub(crate) mode: Option<String>,
    pub(crate) players: Option<u8>,
    pub(crate) is_daily: bool,
    /// One of the built-in levels.
    pub(crate) level: Option<u32>,
}

impl LastChoice {
    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ScoreEntry {
    pub(crate) score: i64,
    pub(crate) initials: String,
    pub(crate) assisted: bool,
    /// The id of the run, which has at most one row in a table.
    pub(crate) id: u64,
}

impl ScoreEntry {
    pub(crate) fn new(id: u64, score: i64, assisted: bool) -> Self {
        Self { score, initials: String::new(), assisted, id }
    }

    pub(crate) fn rank_key(&self, order: ScoreOrder) -> impl Ord + use<> {
        rank_key(order, self.assisted, self.score)
    }
}

/// An edit to a save. It is queued until it can be applied to the latest version on disk.
#[derive(Clone, Debug)]
pub(crate) enum SaveChange {
    /// Adds a run's score to a table, with the initials that the player entered most recently.
    Score { table: String, entry: ScoreEntry, order: ScoreOrder },
    /// Sets a run's initials, which later runs get too.
    Initials { run_id: u64, initials: String },
    /// Stores one of the game's own values. An empty value removes the key.
    Progress { key: String, value: String, is_assisted: bool },
    /// Sets the name that menus show for a set of levels.
    Label { levels_key: String, label: String },
    /// Links a table's current name to the name that version 0.1.0 stored it under.
    Alias { table: String, stored_name: String },
    /// Replaces the options that the title screen opens with.
    Choice(LastChoice),
}

impl Save {
    /// A table's rows: the unassisted ones first, and each group best first.
    pub(crate) fn table(&self, name: &str, order: ScoreOrder) -> Vec<ScoreEntry> {
        let mut rows = self.tables.get(name).cloned().unwrap_or_default();
        sort_and_truncate(&mut rows, order);
        rows
    }

    /// The stored values that a run sees. Only an assisted run sees what assisted runs stored.
    pub(crate) fn values_for_run(
        &self,
        is_assisted: bool,
    ) -> impl Iterator<Item = (String, String)> {
        let mut values = self.progress.clone();
        if is_assisted {
            values.extend(self.assisted_progress.clone());
        }
        values.into_iter().filter(|(_, value)| !value.is_empty())
    }

    /// The stored values that menus show. An assisted value is used only if its key has no other.
    pub fn progress_for_menus(&self) -> Progress {
        let mut values = self.assisted_progress.clone();
        values.extend(self.progress.clone());
        values.into_iter().filter(|(_, value)| !value.is_empty()).collect()
    }

    pub(crate) fn apply(&mut self, change: SaveChange) {
        match change {
            SaveChange::Score { table, mut entry, order } => {
                entry.initials =
                    if self.initials.is_empty() { DEFAULT_INITIALS } else { &self.initials }.into();
                add_entry(self.tables.entry(table).or_default(), entry, order);
            }
            SaveChange::Initials { run_id, initials } => {
                for entry in self.tables.values_mut().flatten().filter(|entry| entry.id == run_id) {
                    entry.initials.clone_from(&initials);
                }
                self.initials = initials;
            }
            SaveChange::Progress { key, value, is_assisted: true } => {
                self.assisted_progress.insert(key, value);
            }
            SaveChange::Progress { key, value, is_assisted: false } => {
                self.assisted_progress.remove(&key);
                if value.is_empty() {
                    self.progress.remove(&key);
                } else {
                    self.progress.insert(key, value);
                }
            }
            SaveChange::Label { levels_key, label } => {
                self.level_set_names.insert(levels_key, label);
            }
            SaveChange::Alias { table, stored_name } => {
                self.aliases.insert(table, stored_name);
            }
            SaveChange::Choice(choice) => self.last_choice = choice,
        }
    }

    /// Adds what `other` has and this save lacks. An overlong table is truncated at its next new score.
    pub(crate) fn merge(&mut self, other: Self) {
        for (name, rows) in other.tables {
            let table = self.tables.entry(name).or_default();
            for row in rows {
                if !table.iter().any(|known| known.id == row.id) {
                    table.push(row);
                }
            }
        }
        for (own, others) in [
            (&mut self.progress, other.progress),
            (&mut self.assisted_progress, other.assisted_progress),
            (&mut self.level_set_names, other.level_set_names),
            (&mut self.aliases, other.aliases),
        ] {
            for (key, value) in others {
                own.entry(key).or_insert(value);
            }
        }
        if self.initials.is_empty() {
            self.initials = other.initials;
        }
    }
}

/// A run that ends again after a rewind keeps whichever of its results ranks higher.
fn add_entry(table: &mut Vec<ScoreEntry>, entry: ScoreEntry, order: ScoreOrder) {
    match table.iter_mut().find(|row| row.id == entry.id) {
        Some(row) if entry.rank_key(order) < row.rank_key(order) => {
            row.score = entry.score;
            row.assisted = entry.assisted;
        }
        Some(_) => {}
        None => table.push(entry),
    }
    sort_and_truncate(table, order);
}

/// The sort is stable, so of two equal scores the earlier stays ahead.
fn sort_and_truncate(table: &mut Vec<ScoreEntry>, order: ScoreOrder) {
    table.sort_by_key(|row| row.rank_key(order));
    table.truncate(MAX_SCORE_ROWS);
}
