//! Hides a game's types behind objects, so that the shell is written once for all games.

use coinop_assets::{Assets, Error, File, Result, Source};
use coinop_core::{Bot, Game, Replay, ReplayError, Sim};
use coinop_scene::View;

use super::run::{BoxedView, TypedRun};
use super::{Choice, Levels, Report, Run};

/// What can be done with a game before a run starts.
pub(crate) trait Machine {
    fn recognises(&self, file: &File) -> bool;
    fn open(&self, file: Option<&File>, assets: &Source) -> Result<Box<dyn LevelList>>;
    fn start_replay(&self, replay: &Replay) -> Result<Box<dyn Run>, ReplayError>;
}

/// Any game's [`Levels`].
pub(crate) trait LevelList {
    fn count(&self) -> u32;
    fn title(&self, level: u32) -> String;
    fn report(&self) -> Report;
    fn start(&self, choice: &Choice) -> Result<Box<dyn Run>>;

    /// The first level from `choice.level` on that is not broken.
    fn first_playable(&self, choice: &Choice) -> Option<u32> {
        (choice.level..=self.count())
            .find(|&level| self.start(&Choice { level, ..*choice }).is_ok())
    }
}

type ViewMaker<G> = fn(&Sim<G>, &mut Assets) -> Result<BoxedView<G>>;

/// How to make the pieces that a run may need.
pub(super) struct Parts<G: Game> {
    pub(super) new_view: ViewMaker<G>,
    pub(super) new_bot: Option<fn() -> Box<dyn Bot<G>>>,
}

impl<G: Game> Parts<G> {
    pub(super) fn new<V: View<G>>() -> Self {
        Self { new_view: |sim, assets| Ok(Box::new(V::new(sim, assets)?)), new_bot: None }
    }
}

impl<G: Game> Clone for Parts<G> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

type Opener<G> = fn(Option<&File>, &Source, Parts<G>) -> Result<Box<dyn LevelList>>;

pub(super) struct TypedMachine<G: Game> {
    pub(super) parts: Parts<G>,
    recognises: fn(&File) -> bool,
    open: Opener<G>,
}

impl<G: Game> TypedMachine<G> {
    pub(super) fn new<L: Levels<G>>(parts: Parts<G>) -> Self {
        let open: Opener<G> = |file, assets, parts| {
            let levels = file.map_or_else(|| L::built_in(assets), |file| L::read(file, assets))?;
            Ok(Box::new(TypedLevels { levels, parts, file: file.map(|file| file.name().into()) }))
        };
        Self { parts, recognises: L::recognises, open }
    }
}

impl<G: Game> Machine for TypedMachine<G> {
    fn recognises(&self, file: &File) -> bool {
        (self.recognises)(file)
    }

    fn open(&self, file: Option<&File>, assets: &Source) -> Result<Box<dyn LevelList>> {
        (self.open)(file, assets, self.parts.clone())
    }

    fn start_replay(&self, replay: &Replay) -> Result<Box<dyn Run>, ReplayError> {
        Ok(Box::new(TypedRun::new(replay.start::<G>()?, self.parts.clone())))
    }
}

struct TypedLevels<G: Game, L> {
    levels: L,
    parts: Parts<G>,
    file: Option<String>,
}

impl<G: Game, L: Levels<G>> LevelList for TypedLevels<G, L> {
    fn count(&self) -> u32 {
        self.levels.count()
    }

    fn title(&self, level: u32) -> String {
        self.levels.title(level)
    }

    fn report(&self) -> Report {
        let mut report = Report::default();
        self.levels.report(&mut report);
        report
    }

    fn start(&self, choice: &Choice) -> Result<Box<dyn Run>> {
        let sim = choice.setup(&self.levels).and_then(|setup| Sim::new(setup).map_err(Error::new));
        match (sim, &self.file) {
            (Ok(sim), _) => Ok(Box::new(TypedRun::new(sim, self.parts.clone()))),
            (Err(error), Some(file)) => Err(error.in_file(file)),
            (Err(error), None) => Err(error),
        }
    }
}
