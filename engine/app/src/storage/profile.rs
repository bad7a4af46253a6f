//! The selected game's scores, progress and replays in the player's folder.
//!
//! A change that cannot be written stays in memory, where reads see it, until a later flush succeeds.

use std::collections::BTreeMap;

use coinop_core::Replay;
use coinop_runtime::ScoreOrder;
use coinop_scene::Progress;

use super::data_dir::DataDir;
use super::replay_file::{PendingReplay, read_slot};
use super::replay_slot::{ReplaySlot, RunFile};
use super::save::{Save, SaveChange};
use super::save_file;

#[derive(Default)]
pub(crate) struct Profile {
    pub(crate) data_dir: DataDir,
    /// The selected game's save, with the pending changes applied.
    pub(crate) save: Save,
    game: &'static str,
    /// The game's saved values as normal runs, assisted (rewound, slowed or modded) runs and menus
    /// see them. They are cached, because a view reads one of the three in each frame.
    pub(crate) unassisted_progress: Progress,
    pub(crate) assisted_progress: Progress,
    pub(crate) menu_progress: Progress,
    /// Changes to saves that are not on disk yet, by game.
    pending_changes: BTreeMap<&'static str, Vec<SaveChange>>,
    pending_replays: Vec<PendingReplay>,
    /// Unfinished runs, with their games, to delete once their score or newer file is on disk.
    pending_deletions: Vec<(&'static str, RunFile)>,
}

impl Profile {
    pub(crate) fn new(data_dir: DataDir) -> Self {
        Self { data_dir, ..Self::default() }
    }

    /// Reads a game's save. The methods below then act on that game.
    pub(crate) fn select_game(&mut self, game: &'static str) {
        self.game = game;
        self.save = self.read_save(game);
        self.unassisted_progress = self.save.values_for_run(false).collect();
        self.assisted_progress = self.save.values_for_run(true).collect();
        self.menu_progress = self.save.progress_for_menus();
    }

    pub(crate) fn read_save(&mut self, game: &str) -> Save {
        let mut save = save_file::read(&mut self.data_dir, game);
        for change in self.pending_changes.get(game).into_iter().flatten() {
            save.apply(change.clone());
        }
        save
    }

    pub(crate) fn change_save(&mut self, changes: impl IntoIterator<Item = SaveChange>) {
        self.pending_changes.entry(self.game).or_default().extend(changes);
        self.flush();
        self.select_game(self.game);
    }

    /// Stores one of a view's values, unless every run that would see it does so already.
    pub(crate) fn store_value(&mut self, key: String, value: String, is_assisted: bool) {
        let differs = |progress: &Progress| progress.get(&key).unwrap_or_default() != value;
        if differs(&self.assisted_progress) || !is_assisted && differs(&self.unassisted_progress) {
            self.change_save([SaveChange::Progress { key, value, is_assisted }]);
        }
    }

    pub(crate) fn replay(&mut self, slot: &ReplaySlot) -> Option<Replay> {
        let path = self.data_dir.path(&slot.file_name(self.game))?;
        let read = read_slot(&mut self.data_dir, &path, slot);
        let stored = self.data_dir.ok_or_report(read).and_then(|(_, replay)| replay);
        match self.pending_replays.iter().find(|pending| pending.is_for(self.game, slot)) {
            Some(pending) if pending.replaces(stored.as_ref()) => Some(pending.replay.clone()),
            _ => stored,
        }
    }

    pub(crate) fn unfinished_run(&mut self, file: &RunFile) -> Option<Replay> {
        self.replay(&ReplaySlot::Unfinished(file.clone()))
    }

    pub(crate) fn store_replay(&mut self, slot: ReplaySlot, replay: &Replay) {
        if let ReplaySlot::Unfinished(file) = &slot {
            self.pending_deletions.retain(|(_, other)| other != file);
        }
        self.queue_replay(PendingReplay {
            game: self.game,
            slot,
            replay: replay.clone(),
            order: None,
        });
    }

    pub(crate) fn store_if_best(&mut self, slot: ReplaySlot, replay: &Replay, order: ScoreOrder) {
        self.queue_replay(PendingReplay {
            game: self.game,
            slot,
            replay: replay.clone(),
            order: Some(order),
        });
    }

    fn queue_replay(&mut self, new: PendingReplay) {
        if !self.data_dir.has_folder() {
            return;
        }
        match self.pending_replays.iter_mut().find(|old| old.is_for(new.game, &new.slot)) {
            Some(old) if new.replaces(Some(&old.replay)) => *old = new,
            Some(_) => {}
            None => self.pending_replays.push(new),
        }
        self.flush();
    }

    /// The slot for a ghost, the best run on one seed, which the player races against. `setup_ids`
    /// has a hash of the run's setup for each rules version, so that an older ghost is still found.
    pub(crate) fn ghost_slot(&mut self, setup_ids: &[u64]) -> ReplaySlot {
        let stored = setup_ids.iter().find(|&&id| self.replay(&ReplaySlot::Ghost(id)).is_some());
        ReplaySlot::Ghost(stored.or(setup_ids.first()).copied().unwrap_or(0))
    }

    /// The unfinished runs, the most recently played first.
    pub(crate) fn unfinished_runs(&self) -> Vec<RunFile> {
        let game = self.game;
        let names = self.data_dir.list(&format!("{game}/unfinished"));
        let stems = names.iter().filter_map(|name| name.strip_suffix(".replay"));
        let mut files: Vec<_> = stems.map(|stem| RunFile(stem.to_owned())).collect();
        for pending in self.pending_replays.iter().filter(|pending| pending.game == game) {
            if let ReplaySlot::Unfinished(file) = &pending.slot {
                files.retain(|other| other != file);
                files.push(file.clone());
            }
        }
        files.retain(|file| !self.pending_deletions.contains(&(game, file.clone())));
        files.reverse();
        files
    }

    /// Deletes a run's file once its score, or its newer file, is safely on disk.
    pub(crate) fn delete_run_once_saved(&mut self, file: RunFile) {
        let slot = ReplaySlot::Unfinished(file.clone());
        self.pending_replays.retain(|pending| !pending.is_for(self.game, &slot));
        self.pending_deletions.push((self.game, file));
        self.flush();
    }

    /// Deletes a run's file at once, because the player asked. That may make room for other writes.
    pub(crate) fn delete_run(&mut self, file: RunFile) {
        self.data_dir.delete(&file.file_name(self.game));
        self.delete_run_once_saved(file);
    }

    /// Deletes the older half of the ghosts, because the player asked to free storage.
    pub(crate) fn delete_old_ghosts(&mut self) {
        let folder = format!("{}/ghosts", self.game);
        let names = self.data_dir.list(&folder);
        for name in &names[..names.len() / 2] {
            self.data_dir.delete(&format!("{folder}/{name}"));
        }
        self.flush();
    }

    /// For a loaded game with no saves, the folder of the last played game of the same name. Each
    /// file's game has its own folder, so that no script reads another's saves by taking its name.
    pub(crate) fn other_copy(&self) -> Option<String> {
        let (parent, _) = self.game.rsplit_once('/')?;
        let has_save =
            |folder: &str| self.data_dir.list(folder).iter().any(|name| name == "save.json");
        let copies = self.data_dir.list(parent).into_iter().map(|name| format!("{parent}/{name}"));
        copies.rev().find(|folder| has_save(folder)).filter(|_| !has_save(self.game))
    }

    /// Copies the files of [`other_copy`](Self::other_copy), because the player asked.
    pub(crate) fn copy_saves_from_other_copy(&mut self) {
        if let Some(folder) = self.other_copy() {
            self.data_dir.copy_missing(&folder, self.game);
            self.select_game(self.game);
        }
    }

    /// Whether a score, a stored value or a replay could not be written, and is only in memory.
    pub(crate) fn has_pending_writes(&self) -> bool {
        let is_all_written = self.pending_changes.is_empty() && self.pending_replays.is_empty();
        self.data_dir.has_folder() && !is_all_written
    }

    /// Tries to write whatever is pending. A change that fails stays pending.
    pub(crate) fn flush(&mut self) {
        let data_dir = &mut self.data_dir;
        self.pending_changes.retain(|game, changes| !save_file::update(data_dir, game, changes));
        self.pending_replays.retain(|pending| !pending.write(data_dir));
        if !self.has_pending_writes() {
            self.pending_deletions
                .retain(|(game, file)| !self.data_dir.delete(&file.file_name(game)));
        }
    }
}
