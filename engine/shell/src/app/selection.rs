//! The game, level and mode that are picked, and the menus that go with them.

use coinop_assets::Result;
use coinop_core::{Outcome, Replay};

use super::Launch;
use super::menu::{Deed, Dial, Menu};
use crate::cabinet::{LevelList, Run};
use crate::{Cabinet, Choice, Seed};

pub(super) struct Selection {
    cabinets: Vec<Cabinet>,
    launch: Launch,
    index: usize,
    levels: Box<dyn LevelList>,
    choice: Choice,
}

impl Selection {
    pub(super) fn new(cabinets: Vec<Cabinet>, launch: Launch) -> Result<Self> {
        let missing = || coinop_assets::Error::new("there is no game to play");
        let (levels, choice) = launch.open(cabinets.get(launch.cabinet).ok_or_else(missing)?)?;
        Ok(Self { cabinets, index: launch.cabinet, launch, levels, choice })
    }

    pub(super) fn cabinet(&self) -> &Cabinet {
        &self.cabinets[self.index]
    }

    pub(super) fn replay(&self) -> Option<&Replay> {
        self.launch.replay.as_ref()
    }

    pub(super) fn start(&self) -> Result<Box<dyn Run>> {
        match self.replay() {
            Some(replay) => self.cabinet().start_replay(replay),
            None => self.levels.start(&self.choice),
        }
    }

    pub(super) fn reseed(&mut self) {
        self.choice.seed = self.launch.seed.draw();
    }

    /// The level that follows the one a run was won in, passing over broken ones.
    fn next_level(&self, run: &dyn Run) -> Option<u32> {
        let status = run.status();
        let next = Choice { level: status.level.saturating_add(1), ..self.choice };
        let may_go_on = status.outcome == Outcome::Won && self.replay().is_none();
        may_go_on.then(|| self.levels.first_playable(&next)).flatten()
    }

    pub(super) fn go_on_from(&mut self, run: &dyn Run) {
        self.choice.level = self.next_level(run).unwrap_or(self.choice.level);
    }

    pub(super) fn turn(&mut self, dial: Dial, step: i32) -> Result<()> {
        let turned = |index: usize, count: usize| {
            (index as i64 + i64::from(step)).rem_euclid(count as i64) as usize
        };
        let Cabinet { modes, most_players, .. } = *self.cabinet();
        let choice = &mut self.choice;
        match dial {
            Dial::Level => {
                choice.level =
                    turned(choice.level as usize - 1, self.levels.count() as usize) as u32 + 1
            }
            Dial::Players => {
                choice.players =
                    turned(usize::from(choice.players) - 1, most_players.into()) as u8 + 1
            }
            Dial::Course => {
                let is_fresh = self.launch.seed == Seed::Fresh;
                self.launch.seed = if is_fresh { Seed::Daily } else { Seed::Fresh };
                self.reseed();
            }
            Dial::Mode => {
                let current = modes.iter().position(|mode| mode.name == choice.mode).unwrap_or(0);
                choice.mode = modes[turned(current, modes.len())].name;
            }
            Dial::Game => {
                // The file and the flags were meant for the game that was named with them.
                let index = turned(self.index, self.cabinets.len());
                let launch =
                    if index == self.launch.cabinet { &self.launch } else { &Launch::default() };
                (self.levels, self.choice) = launch.open(&self.cabinets[index])?;
                self.index = index;
            }
        }
        Ok(())
    }

    pub(super) fn title_menu(&self) -> Menu {
        let (cabinet, choice) = (self.cabinet(), self.choice);
        let level = match self.levels.title(choice.level) {
            title if title.is_empty() || title == choice.level.to_string() => {
                format!("Level {}", choice.level)
            }
            title => format!("{}. {title}", choice.level),
        };
        let mode = cabinet
            .modes
            .iter()
            .find(|mode| mode.name == choice.mode)
            .map_or("", |mode| mode.label);
        let players =
            format!("{} player{}", choice.players, if choice.players > 1 { "s" } else { "" });
        let course = match self.launch.seed {
            Seed::Fresh => "New course".to_owned(),
            Seed::Daily => "Today's course".to_owned(),
            Seed::Fixed(seed) => format!("Course {seed}"),
        };
        let dials = [
            (Dial::Level, self.levels.count() as usize, level),
            (Dial::Mode, cabinet.modes.len(), mode.to_owned()),
            (Dial::Course, 1 + usize::from(cabinet.has_courses), course),
            (Dial::Players, cabinet.most_players.into(), players),
            (Dial::Game, self.cabinets.len(), "Other games".to_owned()),
        ];
        let dials = dials
            .into_iter()
            .filter(|dial| dial.1 > 1)
            .map(|(dial, _, label)| (label, Deed::Turn(dial, 1)));
        let entries = [("Play".into(), Deed::Play)]
            .into_iter()
            .chain(dials)
            .chain([("Quit".into(), Deed::Quit)]);
        Menu { entries: entries.collect(), ..Menu::default() }
    }

    pub(super) fn pause_menu(&self) -> Menu {
        let entries = self.entries_after(Some(("Resume", Deed::Resume)), "Start again");
        Menu { heading: Some("Paused"), entries, back: Some(Deed::Resume), ..Menu::default() }
    }

    pub(super) fn end_menu(&self, run: &dyn Run) -> Menu {
        let next = self.next_level(run).map(|_| ("Next level", Deed::NextLevel));
        let heading = match run.status().outcome {
            Outcome::Won if next.is_some() => "Level clear!",
            Outcome::Won => "You win!",
            Outcome::Lost => "Game over",
            Outcome::Playing => "The end",
        };
        let entries = self.entries_after(next, "Play again");
        let back = self.replay().is_none().then_some(Deed::ToTitle);
        Menu {
            heading: Some(heading),
            aside: true,
            detail: run.summary(),
            entries,
            back,
            ..Menu::default()
        }
    }

    fn entries_after(&self, first: Option<(&str, Deed)>, again: &str) -> Vec<(String, Deed)> {
        let rest: &[_] = match self.replay() {
            Some(_) => &[("Watch again", Deed::Play), ("Quit", Deed::Quit)],
            None if self.cabinet().has_courses && self.launch.seed == Seed::Fresh => &[
                (again, Deed::Retry),
                ("New course", Deed::Play),
                ("Title screen", Deed::ToTitle),
                ("Quit", Deed::Quit),
            ],
            None => &[(again, Deed::Play), ("Title screen", Deed::ToTitle), ("Quit", Deed::Quit)],
        };
        first.iter().chain(rest).map(|&(label, deed)| (label.to_owned(), deed)).collect()
    }
}
