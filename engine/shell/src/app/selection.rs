//! The game, levels and mode that are picked.

use coinop_assets::{Error, File, Result, Watch};
use coinop_core::Outcome;
use xxhash_rust::xxh3::xxh3_64;

use super::Launch;
use super::menu::Dial;
use crate::cabinet::{LevelList, Run};
use crate::home::Kept;
use crate::{Cabinet, Choice, ScoreOrder, Seed};

pub(super) struct Selection {
    pub(super) cabinets: Vec<Cabinet>,
    pub(super) index: usize,
    pub(super) levels: Box<dyn LevelList>,
    pub(super) choice: Choice,
    pub(super) seed: Seed,
    file: Option<File>,
    /// Every file that the levels were read from.
    watch: Watch,
    /// Names the levels by their content, so that a renamed file keeps its scores.
    levels_name: String,
    /// Stands in for that name while the run is from a replay of other levels.
    pub(super) foreign_name: Option<String>,
}

impl Selection {
    pub(super) fn new(cabinets: Vec<Cabinet>, launch: &Launch) -> Result<Self> {
        let none = || Error::new("there is no game to play");
        let watch = Watch::default();
        let (levels, choice) =
            launch.open_watched(cabinets.get(launch.cabinet).ok_or_else(none)?, &watch)?;
        Ok(Self {
            cabinets,
            index: launch.cabinet,
            levels,
            choice,
            seed: launch.seed,
            file: launch.file.clone(),
            watch,
            levels_name: name_of(launch.file.as_ref()),
            foreign_name: None,
        })
    }

    pub(super) fn cabinet(&self) -> &Cabinet {
        &self.cabinets[self.index]
    }

    /// Picks a game, with its own levels or a file's. On failure nothing changes.
    pub(super) fn switch(&mut self, index: usize, file: Option<File>) -> Result<()> {
        let (launch, watch) = (Launch { file, ..Launch::default() }, Watch::default());
        (self.levels, self.choice) = launch.open_watched(&self.cabinets[index], &watch)?;
        (self.index, self.seed, self.levels_name) =
            (index, launch.seed, name_of(launch.file.as_ref()));
        (self.file, self.watch) = (launch.file, watch);
        Ok(())
    }

    /// Whether a file that the levels came from has been saved since.
    pub(super) fn is_stale(&self) -> bool {
        self.watch.is_stale()
    }

    /// Reads the levels again. If they are broken, or the picked one is, the old ones stay.
    pub(super) fn reload(&mut self) -> Result<()> {
        self.watch = Watch::default();
        let (levels, file) = self.cabinet().open_watched(self.file.as_ref(), &self.watch)?;
        let choice = Choice { level: self.choice.level.min(levels.count()).max(1), ..self.choice };
        levels.start(&choice)?;
        (self.levels, self.choice, self.levels_name) = (levels, choice, name_of(file.as_ref()));
        Ok(())
    }

    /// The game that a file is for: the present one if it will have it.
    pub(super) fn owner_of(&self, file: &File) -> Option<usize> {
        [self.index]
            .into_iter()
            .chain(0..self.cabinets.len())
            .find(|&index| self.cabinets[index].recognises(file))
    }

    pub(super) fn reseed(&mut self) {
        self.choice.seed = self.seed.draw();
    }

    /// Takes on the choices that a loaded run was made with.
    pub(super) fn follow(&mut self, run: &dyn Run) {
        self.choice = run.choice(self.cabinet());
        self.choice.level = self.choice.level.min(self.levels.count()).max(1);
    }

    /// Follows a replay, which may have been played with levels that are not the ones picked.
    pub(super) fn follow_replay(&mut self, run: &dyn Run) {
        self.follow(run);
        let setup = run.replay().setup_id();
        let is_ours =
            self.levels.start(&self.choice).is_ok_and(|ours| ours.replay().setup_id() == setup);
        self.foreign_name = (!is_ours).then(|| format!("replay {setup:016x}"));
    }

    /// Where a run that is left unfinished is kept.
    pub(super) fn unfinished(&self) -> Kept {
        Kept::Unfinished(self.levels_name().to_owned())
    }

    fn levels_name(&self) -> &str {
        self.foreign_name.as_ref().unwrap_or(&self.levels_name)
    }

    /// The level that follows the one a run was won in, passing over broken ones.
    pub(super) fn next_level(&self, run: &dyn Run) -> Option<u32> {
        let status = run.status();
        let next = Choice { level: status.level.saturating_add(1), ..self.choice };
        (status.outcome == Outcome::Won).then(|| self.levels.first_playable(&next)).flatten()
    }

    /// The score table for what is picked. Points from any first level compete; moves do not.
    pub(super) fn table(&self) -> String {
        let Choice { mode, players, level, .. } = self.choice;
        let table = format!("{}, {mode}, {players} playing", self.levels_name());
        match self.cabinet().score_order() {
            ScoreOrder::HigherIsBetter => table,
            ScoreOrder::LowerIsBetter => format!("{table}, level {level}"),
        }
    }

    pub(super) fn level_label(&self, level: u32) -> String {
        match self.levels.title(level) {
            title if title.is_empty() || title == level.to_string() => format!("Level {level}"),
            title => format!("{level}. {title}"),
        }
    }

    pub(super) fn turn(&mut self, dial: Dial, step: i32) {
        let turned = |index, count| step_round(index, step, count);
        let (Cabinet { modes, most_players, .. }, choice) =
            (&self.cabinets[self.index], &mut self.choice);
        match dial {
            Dial::Level => {
                choice.level =
                    turned(choice.level as usize - 1, self.levels.count() as usize) as u32 + 1
            }
            Dial::Players => {
                choice.players =
                    turned(usize::from(choice.players) - 1, (*most_players).into()) as u8 + 1
            }
            Dial::Mode => {
                let current = modes.iter().position(|mode| mode.name == choice.mode).unwrap_or(0);
                choice.mode = modes[turned(current, modes.len())].name;
            }
            Dial::Course => {
                self.seed = if self.seed == Seed::Fresh { Seed::Daily } else { Seed::Fresh };
                self.reseed();
            }
            Dial::Setting(_) | Dial::Initial(_) => {}
        }
    }
}

/// The place `step` on from `index` in a ring of `count`.
pub(super) fn step_round(index: usize, step: i32, count: usize) -> usize {
    (index as i64 + i64::from(step)).rem_euclid(count as i64) as usize
}

pub(super) fn name_of(file: Option<&File>) -> String {
    file.map_or("built in".into(), |file| format!("file {:016x}", xxh3_64(file.bytes())))
}
