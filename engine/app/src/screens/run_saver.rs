//! Saves a run: its score, its replays, and the file from which an unfinished run is continued.
//!
//! An assisted (rewound, slowed or modded) run never replaces a normal run's data. A bot's run,
//! a playtest and a spectator store nothing.

use coinop_core::{Outcome, SaveData};
use coinop_runtime::{Run, ScoreOrder, Seed};

use crate::context::Context;
use crate::storage::{ReplaySlot, RunFile, SaveChange, ScoreEntry, save_data};
use crate::{last_choice, score_tables};

/// Writes one run to the player's folder, and remembers where it went.
#[derive(Clone, Debug)]
pub(crate) struct RunSaver {
    /// The id stays the same through rewinds and Continue, so that one run is one row of a score table.
    pub(super) id: u64,
    pub(crate) played_by: PlayedBy,
    /// The tick at which the run was last saved, so that a pause saves it only once.
    pub(super) saved_tick: Option<u32>,
    /// Where the run was last saved unfinished.
    file: Option<RunFile>,
    is_deleted: bool,
    /// The run's save data as it was last stored. `None` means that it was not stored yet.
    stored_data: Option<SaveData>,
    /// An online guest plays with the host's save data, which must not replace the guest's own.
    pub(crate) is_guest: bool,
    pub(crate) is_spectator: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayedBy {
    /// The players played all of it, so it may enter a score table.
    Human,
    Bot,
    /// It is a playtest in the editor.
    Designer,
    /// The players took control of a replay or a bot's run. It can be continued but not ranked.
    TakenOver,
}

impl RunSaver {
    pub(crate) fn new(played_by: PlayedBy) -> Self {
        Self {
            id: Seed::Random.generate(),
            played_by,
            saved_tick: None,
            file: None,
            is_deleted: false,
            stored_data: None,
            is_guest: false,
            is_spectator: false,
        }
    }

    pub(crate) fn continuing(file: RunFile, run: &dyn Run) -> Self {
        let new =
            Self::new(if file.is_taken_over() { PlayedBy::TakenOver } else { PlayedBy::Human });
        let stored_data = Some(run.save_data().clone());
        Self { id: file.run_id().unwrap_or(new.id), file: Some(file), stored_data, ..new }
    }

    pub(super) fn is_stored(&self) -> bool {
        matches!(self.played_by, PlayedBy::Human | PlayedBy::TakenOver) && !self.is_spectator
    }

    /// Stores what the rules have changed in the save data since the last call.
    pub(crate) fn store_save_data(&mut self, context: &mut Context, run: &dyn Run) {
        let old = self.stored_data.as_ref().unwrap_or(run.initial_save_data());
        if self.played_by == PlayedBy::Human && !self.is_guest && old != run.save_data() {
            let is_assisted = run.is_assisted();
            context.profile.change_save(save_data::changes(old, run.save_data(), is_assisted));
            self.stored_data = Some(run.save_data().clone());
        }
    }

    /// Saves the score at once, with the most recently used initials, so that quitting loses nothing.
    pub(super) fn save_finished(&mut self, context: &mut Context, run: &dyn Run) {
        context.recording.write(self.id, run);
        if !self.is_stored() {
            return;
        }
        self.store_save_data(context, run);
        self.remember_choice(context);
        let replay = run.replay();
        let status = replay.end();
        let order = context.game().score_order;
        let is_rankable = match order {
            ScoreOrder::HigherIsBetter => status.score > 0,
            _ => status.outcome == Outcome::Won,
        };
        if is_rankable && self.played_by == PlayedBy::Human && !context.game().is_online_only(run) {
            let entry = ScoreEntry::new(self.id, status.score, replay.is_assisted());
            let table = score_tables::current_name(context);
            let score = SaveChange::Score { table: table.clone(), entry, order };
            let label = score_tables::table_label_change(context);
            context.profile.change_save(label.into_iter().chain([score]));
            context.profile.store_if_best(ReplaySlot::Best(table), &replay, order);
            if context.game().has_seeded_levels {
                let slot = context.profile.ghost_slot(&run.setup_ids());
                context.profile.store_if_best(slot, &replay, order);
            }
        }
        context.profile.store_replay(ReplaySlot::latest(&replay), &replay);
        self.saved_tick = None;
        if let Some(file) = self.file.take() {
            context.profile.delete_run_once_saved(file);
        }
    }

    pub(super) fn save_unfinished(&mut self, context: &mut Context, run: &dyn Run) {
        if !self.is_stored() || self.is_deleted || context.game().is_online_only(run) {
            return;
        }
        self.store_save_data(context, run);
        self.remember_choice(context);
        let replay = run.save();
        let is_taken_over = self.played_by == PlayedBy::TakenOver;
        let file = RunFile::new(context.selection.levels_key(), self.id, is_taken_over);
        self.saved_tick = Some(replay.end().ticks);
        context.profile.store_replay(ReplaySlot::Unfinished(file.clone()), &replay);
        context.profile.store_replay(ReplaySlot::latest(&replay), &replay);
        if let Some(label) = score_tables::levels_label_change(context) {
            context.profile.change_save([label]);
        }
        if let Some(old_file) = self.file.replace(file.clone()).filter(|old| *old != file) {
            context.profile.delete_run_once_saved(old_file);
        }
    }

    fn remember_choice(&self, context: &mut Context) {
        if self.played_by == PlayedBy::Human && context.online.open_lobby().is_none() {
            last_choice::remember(context);
        }
    }

    pub(super) fn delete_run(&mut self, context: &mut Context) {
        self.is_deleted = true;
        if let Some(file) = self.file.take() {
            context.profile.delete_run(file);
        }
    }
}
