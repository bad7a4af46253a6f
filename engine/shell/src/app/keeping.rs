//! What is kept of a run: its score, its replay, and the way back into it.

use coinop_core::Outcome;
use coinop_scene::Phase;

use super::App;
use super::selection::step_round;
use crate::home::{Kept, Save, ScoreEntry};
use crate::{ScoreOrder, Seed};

const FIRST_INITIALS: &str = "YOU";
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

impl App {
    /// The score is entered at once, under the last initials, so that quitting now loses nothing.
    pub(super) fn keep_finished_run(&mut self) {
        let (run, cabinet) = (&*self.session.run, self.selection.cabinet());
        let (replay, status, order) = (run.replay(), run.status(), cabinet.score_order());
        self.recording.write(run);
        self.home.keep(&Kept::Latest, &replay, None);
        self.home.forget(cabinet.name, &self.selection.unfinished());
        if cabinet.has_courses && status.score > 0 {
            self.home.keep(&Kept::Ghost(replay.setup_id()), &replay, Some(order));
        }
        let ranks = if order == ScoreOrder::HigherIsBetter {
            status.score > 0
        } else {
            status.outcome == Outcome::Won
        };
        self.entry_id = ranks.then(|| Seed::Fresh.draw());
        if let Some(id) = self.entry_id {
            let table = self.selection.table();
            self.home.keep(&Kept::Best(table.clone()), &replay, Some(order));
            self.change_save(|save| {
                let initials =
                    if save.initials.is_empty() { FIRST_INITIALS } else { &save.initials }
                        .to_owned();
                save.enter(
                    &table,
                    ScoreEntry {
                        score: status.score,
                        initials,
                        assisted: replay.is_assisted(),
                        id,
                    },
                    order,
                );
            });
        }
    }

    /// Keeps a run that is under way, so that it can be continued.
    pub(super) fn keep_unfinished_run(&mut self) {
        if self.is_under_way() {
            let replay = self.session.run.replay();
            self.home.keep(&self.selection.unfinished(), &replay, None);
            self.home.keep(&Kept::Latest, &replay, None);
        }
    }

    /// Gives the view a last word, as at a pause, and keeps what the run has come to.
    pub(super) fn leave_run(&mut self) {
        if self.is_under_way() {
            (self.session.around.phase, self.session.around.dt) = (Phase::Paused, 0.0);
            self.session.update_view(&mut self.assets, &mut Default::default());
            self.serve_requests();
            self.recording.write(&*self.session.run);
            self.keep_unfinished_run();
        }
    }

    pub(super) fn change_save(&mut self, change: impl Fn(&mut Save)) {
        self.home.change_save(self.selection.cabinet().name, &mut self.save, change);
        self.progress = self.save.progress.clone().into_iter().collect();
    }

    /// The table for what is picked, if it has anything in it, and the last run's id.
    pub(super) fn table(&self) -> Option<(Vec<ScoreEntry>, Option<u64>)> {
        let table = self.save.table(&self.selection.table());
        (!table.is_empty()).then(|| (table.to_vec(), self.entry_id))
    }

    /// The last run's place in its table, if it has one.
    pub(super) fn own_entry(&self) -> Option<&ScoreEntry> {
        self.save
            .table(&self.selection.table())
            .iter()
            .find(|entry| Some(entry.id) == self.entry_id)
    }

    pub(super) fn turn_initial(&mut self, place: usize, step: i32) {
        let letter =
            self.own_entry().and_then(|entry| entry.initials.as_bytes().get(place).copied());
        let index = LETTERS.iter().position(|&known| Some(known) == letter).unwrap_or(0);
        self.set_initial(place, LETTERS[step_round(index, step, LETTERS.len())].into());
    }

    pub(super) fn set_initial(&mut self, place: usize, letter: char) {
        let Some(entry) = self.own_entry() else { return };
        let letters = entry
            .initials
            .chars()
            .enumerate()
            .map(|(index, old)| if index == place { letter } else { old });
        let (id, initials) = (entry.id, letters.collect::<String>());
        self.change_save(|save| {
            save.initials.clone_from(&initials);
            save.tables
                .values_mut()
                .flatten()
                .filter(|entry| entry.id == id)
                .for_each(|entry| entry.initials.clone_from(&initials));
        });
    }

    fn is_under_way(&self) -> bool {
        let is_live = self.session.transport.is_none() && self.selection.cabinet().has_menus;
        is_live && matches!(self.phase(), Phase::Playing | Phase::Paused) && self.status().ticks > 0
    }
}
