//! Type-erased wrappers for a game's [`Levels`] and for the functions that load them.
//! A `Choice` is the level, mode, player count and seed that a run starts with.

use coinop_assets::{Error, File, Image, Result, Source};
use coinop_core::{
    Game, Input, Replay, ReplayError, ResumeOptions, SaveData, Setup, Timeline, content_id,
    recordable_sim, recorded_options, recorded_setup, recorded_setup_with_art, resume,
    setup_on_new_rules,
};
use coinop_scene::Progress;

use crate::levels::{Choice, Levels, Report, choice_of};
use crate::options::Mode;
use crate::run::{Factories, Run, TypedRun};

/// A run that was made from a replay, or what is wrong with the replay.
pub type LoadedRun = Result<Box<dyn Run>, ReplayError>;

/// Any game's [`Levels`].
#[expect(missing_docs, reason = "each calls the matching method of `Levels`")]
pub trait LevelList {
    fn count(&self) -> u32;
    fn title(&self, level: u32) -> String;
    fn report(&self) -> Report;
    fn thumbnail(&self, level: u32) -> Option<Image>;
    fn result_label(&self, level: u32, progress: &Progress) -> Option<String>;
    fn resume_inputs(&self, level: u32, progress: &Progress) -> Vec<Input>;
    fn export_solutions(&self, progress: &Progress) -> Option<(String, Vec<u8>)>;
    fn is_tuned(&self) -> bool;
    /// Records that the tuning is not the game's own, so that new runs rank below all normal runs.
    fn mark_tuned(&mut self);
    /// The [`content_id`] of a level, unless the level is broken.
    fn content_id(&self, choice: &Choice) -> Option<u64>;
    /// Starts a run with the player's save data.
    fn start_with(&self, choice: &Choice, save_data: SaveData) -> Result<Box<dyn Run>>;
    /// Starts a run under a version of the rules, which may be an earlier one.
    fn start_under_rules(&self, choice: &Choice, rules_version: u32) -> Result<Box<dyn Run>>;
    /// Starts where a replay does, but on these levels.
    fn restart(&self, replay: &Replay, choice: &Choice) -> Result<Box<dyn Run>>;
    /// Moves a run onto these levels at its present tick, keeping its state.
    fn patch(&self, run: &mut dyn Run, choice: &Choice) -> Result<()>;
    /// Plays a replay to its end. If it was played on these levels, the run also gets their art,
    /// which a replay does not store.
    fn load_replay(&self, replay: &Replay, modes: &[Mode]) -> LoadedRun;
    /// Continues a saved run, and returns whether it had to be migrated to an updated game.
    fn resume(
        &self,
        saved: &Replay,
        modes: &[Mode],
        options: ResumeOptions<'_>,
    ) -> Result<(Box<dyn Run>, bool)>;

    /// Starts a run with no save data.
    fn start(&self, choice: &Choice) -> Result<Box<dyn Run>> {
        self.start_with(choice, SaveData::default())
    }

    /// The first level from `choice.level` on that is not broken.
    fn first_playable(&self, choice: &Choice) -> Option<u32> {
        (choice.level..=self.count())
            .find(|&level| self.start(&Choice { level, ..*choice }).is_ok())
    }
}

/// Loads any game's levels and replays.
pub(crate) trait Loader {
    fn extensions(&self) -> &'static [&'static str];
    fn recognises(&self, file: &File, assets: &Source) -> bool;
    fn open(&self, file: Option<&File>, assets: &Source) -> Result<Box<dyn LevelList>>;
    /// `assets` and `modes` give the built-in levels, in case the game's content has gained a field.
    fn open_replay(
        &self,
        replay: &Replay,
        how: Opening,
        assets: &Source,
        modes: &[Mode],
    ) -> LoadedRun;
}

/// The tick and the rules that a replay is opened with.
#[derive(Clone, Copy)]
pub(crate) enum Opening {
    Start,
    StartOnNewRules,
    End,
}

type OpenLevels<G> = fn(Option<&File>, &Source, Factories<G>) -> Result<Box<dyn LevelList>>;
type BuiltInContent<G> = fn(&Source, &Choice) -> Result<<G as Game>::Content>;

#[derive(Clone)]
pub(crate) struct TypedLoader<G: Game> {
    pub(crate) factories: Factories<G>,
    extensions: &'static [&'static str],
    recognises: fn(&File, &Source) -> bool,
    open: OpenLevels<G>,
    built_in_content: BuiltInContent<G>,
}

impl<G: Game> TypedLoader<G> {
    pub(crate) fn new<L: Levels<G>>(factories: Factories<G>) -> Self {
        let open: OpenLevels<G> = |file, assets, factories| {
            let levels = file.map_or_else(|| L::built_in(assets), |file| L::read(file, assets))?;
            let file_name = file.map(|file| file.name().into());
            Ok(Box::new(TypedLevels { is_tuned: levels.is_tuned(), levels, factories, file_name }))
        };
        let built_in_content =
            |assets: &Source, choice: &Choice| Ok(choice.setup(&L::built_in(assets)?)?.content);
        let extensions = L::EXTENSIONS;
        Self {
            factories,
            extensions,
            recognises: L::recognises_with_assets,
            open,
            built_in_content,
        }
    }
}

impl<G: Game> Loader for TypedLoader<G> {
    fn extensions(&self) -> &'static [&'static str] {
        self.extensions
    }

    fn recognises(&self, file: &File, assets: &Source) -> bool {
        (self.recognises)(file, assets)
    }

    fn open(&self, file: Option<&File>, assets: &Source) -> Result<Box<dyn LevelList>> {
        (self.open)(file, assets, self.factories.clone())
    }

    fn open_replay(
        &self,
        replay: &Replay,
        how: Opening,
        assets: &Source,
        modes: &[Mode],
    ) -> LoadedRun {
        let local =
            |options: &Setup<()>| (self.built_in_content)(assets, &choice_of(options, modes)).ok();
        let timeline = match how {
            Opening::Start => Timeline::at_start_of(replay, recorded_setup::<G>(replay, &local)?),
            Opening::StartOnNewRules => {
                Timeline::at_start_of(replay, setup_on_new_rules::<G>(replay, &local)?)
            }
            Opening::End => Timeline::load_with(recorded_setup::<G>(replay, &local)?, replay),
        };
        Ok(TypedRun::boxed(timeline?, &self.factories))
    }
}

struct TypedLevels<G: Game, L> {
    levels: L,
    factories: Factories<G>,
    file_name: Option<String>,
    is_tuned: bool,
}

impl<G: Game, L: Levels<G>> TypedLevels<G, L> {
    fn content_for(&self, options: &Setup<()>, modes: &[Mode]) -> Option<G::Content> {
        Some(choice_of(options, modes).setup(&self.levels).ok()?.content)
    }

    fn start_from(&self, setup: Setup<G::Content>) -> Result<Box<dyn Run>> {
        let sim = recordable_sim(setup).map_err(|cause| self.in_file(Error::new(cause)))?;
        let mut timeline = Timeline::new(sim);
        if self.is_tuned {
            timeline.mark_assisted();
        }
        Ok(TypedRun::boxed(timeline, &self.factories))
    }

    fn in_file(&self, error: Error) -> Error {
        match &self.file_name {
            Some(name) => error.in_file(name),
            None => error,
        }
    }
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

    fn thumbnail(&self, level: u32) -> Option<Image> {
        self.levels.thumbnail(level)
    }

    fn result_label(&self, level: u32, progress: &Progress) -> Option<String> {
        self.levels.note(level, progress)
    }

    fn resume_inputs(&self, level: u32, progress: &Progress) -> Vec<Input> {
        self.levels.resume(level, progress)
    }

    fn export_solutions(&self, progress: &Progress) -> Option<(String, Vec<u8>)> {
        self.levels.export(progress)
    }

    fn is_tuned(&self) -> bool {
        self.is_tuned
    }

    fn mark_tuned(&mut self) {
        self.is_tuned = true;
    }

    fn content_id(&self, choice: &Choice) -> Option<u64> {
        Some(content_id::<G>(&choice.setup(&self.levels).ok()?.content))
    }

    fn start_with(&self, choice: &Choice, save_data: SaveData) -> Result<Box<dyn Run>> {
        let mut setup = choice.setup(&self.levels).map_err(|error| self.in_file(error))?;
        setup.save_data = save_data;
        self.start_from(setup)
    }

    fn start_under_rules(&self, choice: &Choice, rules_version: u32) -> Result<Box<dyn Run>> {
        let mut setup = choice.setup(&self.levels).map_err(|error| self.in_file(error))?;
        setup.rules_version = rules_version.clamp(1, G::RULES_VERSION);
        self.start_from(setup)
    }

    fn restart(&self, replay: &Replay, choice: &Choice) -> Result<Box<dyn Run>> {
        let mut setup = choice.setup(&self.levels).map_err(|error| self.in_file(error))?;
        setup.save_data = recorded_options(replay).map_err(Error::new)?.save_data;
        let timeline = Timeline::at_start_of(replay, setup).map_err(Error::new)?;
        Ok(TypedRun::boxed(timeline, &self.factories))
    }

    fn patch(&self, run: &mut dyn Run, choice: &Choice) -> Result<()> {
        let mut setup = choice.setup(&self.levels)?;
        setup.save_data = run.save_data().clone();
        TypedRun::<G>::patch(run, setup)
    }

    fn load_replay(&self, replay: &Replay, modes: &[Mode]) -> LoadedRun {
        let local = |options: &Setup<()>| self.content_for(options, modes);
        let setup = recorded_setup_with_art::<G>(replay, &local)?;
        Ok(TypedRun::boxed(Timeline::load_with(setup, replay)?, &self.factories))
    }

    fn resume(
        &self,
        saved: &Replay,
        modes: &[Mode],
        options: ResumeOptions<'_>,
    ) -> Result<(Box<dyn Run>, bool)> {
        let local = |options: &Setup<()>| self.content_for(options, modes);
        let (mut timeline, is_updated) = resume::<G>(saved, &local, options).map_err(Error::new)?;
        if is_updated && options.takes_local_levels && self.is_tuned {
            timeline.mark_assisted();
        }
        Ok((TypedRun::boxed(timeline, &self.factories), is_updated))
    }
}
