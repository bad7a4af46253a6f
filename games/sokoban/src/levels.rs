//! Offers a collection's levels to the shell.

use coinop::{
    Choice, Error, File, Image, Input, Levels, Progress, Report, Result, Solution, SolveJob, Source,
};
use coinop_sokoban_solver::{Options, Verdict, solve};

use crate::records::{Records, pushes};
use crate::rules::action_for;
use crate::{Collection, Level, Rules, Sokoban, read_moves, thumbnail, view};

impl Collection {
    /// The level with this number, counted from 1.
    fn numbered(&self, number: u32) -> Result<&Level> {
        let found = (number as usize).checked_sub(1).and_then(|index| self.levels.get(index));
        let level = found.ok_or_else(|| Error::new(format!("there is no level {number}")))?;
        level.as_ref().map_err(Error::clone)
    }
}

impl Levels<Sokoban> for Collection {
    fn built_in(assets: &Source) -> Result<Self> {
        let mut all = Self::read(&assets.read("levels.xsb")?)?;
        all.levels.extend(Self::read(&assets.read("mirrors.lvl")?)?.levels);
        Ok(all)
    }

    fn recognises(file: &File) -> bool {
        Self::recognises(file)
    }

    fn read(file: &File, _assets: &Source) -> Result<Self> {
        Self::read(file)
    }

    fn count(&self) -> u32 {
        self.levels.len() as u32
    }

    fn title(&self, level: u32) -> String {
        let name = self.numbered(level).ok().and_then(|found| found.name_beside(level));
        name.unwrap_or_default().to_owned()
    }

    fn content(&self, choice: &Choice) -> Result<Level> {
        let mut level = self.numbered(choice.level)?.clone();
        if level.notes.author.is_empty() {
            level.notes.author.clone_from(&self.notes.author);
        }
        Ok(level)
    }

    fn thumbnail(&self, level: u32) -> Option<Image> {
        Some(thumbnail::thumbnail(&self.numbered(level).ok()?.board))
    }

    fn note(&self, level: u32, progress: &Progress) -> Option<String> {
        let (moves, pushes) = Records::of(&self.numbered(level).ok()?.board).best(progress)?;
        Some(view::tally(moves, pushes))
    }

    fn resume(&self, level: u32, progress: &Progress) -> Vec<Input> {
        let plays =
            self.numbered(level).map(|level| Records::of(&level.board).unfinished(progress));
        plays.into_iter().flatten().map(|play| Input::pressing(action_for(play))).collect()
    }

    /// SOK cannot hold mirror levels, so those are exported only if no classic one is solved.
    fn export(&self, progress: &Progress) -> Option<(String, Vec<u8>)> {
        let solved = self.levels.iter().flatten().filter_map(|level| {
            let solutions = Records::of(&level.board).solutions(progress);
            (!solutions.is_empty()).then(|| {
                let mut level = level.clone();
                level.notes.saved_games = solutions;
                Ok(level)
            })
        });
        let solved =
            Self { title: self.title.clone(), notes: self.notes.clone(), levels: solved.collect() };
        let has = |rules| solved.levels.iter().flatten().any(|level| level.board.rules() == rules);
        let formats = [(Rules::Classic, "solutions.sok"), (Rules::Mirror, "solutions.lvl")];
        let (rules, name) = formats.into_iter().find(|format| has(format.0))?;
        Some((name.into(), solved.write(rules).into_bytes()))
    }

    fn solver(&self, level: u32) -> Result<Option<SolveJob>> {
        let level = self.numbered(level)?.clone();
        Ok(Some(Box::new(move |order| {
            let mut options = Options::default();
            (options.is_optimal, options.max_bytes) = (order.is_optimal, order.max_bytes);
            options.variation = order.variation;
            match solve(&level.board, options, order.go_on) {
                Verdict::Solved(plays) if level.is_won_by(&plays) => {
                    let letters = level.spell(&plays);
                    Solution::Solved { pushes: pushes(&letters), letters }
                }
                Verdict::Unsolvable => Solution::Unsolvable,
                _ => Solution::Timeout,
            }
        })))
    }

    fn with_solutions(&self, solutions: &[(u32, &str)]) -> Vec<u8> {
        let mut all = Self {
            title: self.title.clone(),
            notes: self.notes.clone(),
            levels: self.levels.clone(),
        };
        for &(number, letters) in solutions {
            if let (Some(Ok(level)), Ok(plays)) =
                (all.levels.get_mut(number as usize - 1), read_moves(letters))
                && !level.notes.saved_games.contains(&plays)
            {
                level.notes.saved_games.push(plays);
            }
        }
        let first = all.levels.iter().flatten().next();
        all.write(first.map_or(Rules::Classic, |level| level.board.rules())).into_bytes()
    }

    fn report(&self, report: &mut Report) {
        report.count("levels", self.levels.iter().flatten().count());
        report.count("solutions", self.levels.iter().flatten().flat_map(Level::solutions).count());
        for (name, text) in [("title", &self.title), ("author", &self.notes.author)] {
            if !text.is_empty() {
                report.text(name, text);
            }
        }
        for error in self.levels.iter().filter_map(|level| level.as_ref().err()) {
            report.warn(error.clone());
        }
    }
}
