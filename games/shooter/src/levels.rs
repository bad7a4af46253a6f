//! Loads the game's levels: the built-in stages, a user's stage or a preview of one bullet pattern.

use coinop::{Choice, Error, File, Levels, Mode, Report, Result, Source};

use crate::bulletml::Pattern;
use crate::content::{Campaign, Stage, Tuning};
use crate::reader::{StageReader, is_pattern, is_stage};
use crate::rules::Shooter;
use crate::view::strings;

pub(crate) const BUILT_IN_STAGE_FILES: [&str; 3] =
    ["coral-reach.cfg", "ember-gorge.cfg", "aurora-shelf.cfg"];

const NORMAL: &str = "normal";
const HARD: &str = "hard";
const CLASSIC: &str = "classic";
const PRACTICE: &str = "practice";
const EASY: &str = "easy";

/// The first mode is the default.
pub(crate) const MODES: [Mode; 5] = [
    Mode::new(NORMAL, strings::NORMAL),
    Mode::new(HARD, strings::HARD),
    Mode::new(CLASSIC, strings::CLASSIC),
    Mode::new(PRACTICE, strings::PRACTICE),
    Mode::new(EASY, strings::EASY),
];

/// A list of stages, with their patterns and the warnings from reading their files.
#[derive(Clone, Debug)]
pub struct Stages {
    stages: Vec<Stage>,
    patterns: Vec<Pattern>,
    warnings: Vec<Error>,
    is_preview: bool,
}

impl Stages {
    fn new(stages: Vec<Stage>, reader: StageReader<'_>, is_preview: bool) -> Self {
        Self { stages, patterns: reader.cache.patterns, warnings: reader.warnings, is_preview }
    }
}

impl Levels<Shooter> for Stages {
    const EXTENSIONS: &[&str] = &["cfg", "ini", "xml"];

    fn built_in(assets: &Source) -> Result<Self> {
        let mut reader = StageReader::new(assets);
        let stages = BUILT_IN_STAGE_FILES.iter().map(|name| reader.read_stage(&assets.read(name)?));
        Ok(Self::new(stages.collect::<Result<_>>()?, reader, false))
    }

    fn recognises(file: &File) -> bool {
        is_stage(file) || is_pattern(file)
    }

    fn read(file: &File, assets: &Source) -> Result<Self> {
        let mut reader = StageReader::new(assets);
        let is_preview = !is_stage(file) && (is_pattern(file) || file.extension() == "xml");
        let stage = if is_preview { reader.preview_stage(file) } else { reader.read_stage(file) };
        Ok(Self::new(vec![stage?], reader, is_preview))
    }

    fn count(&self) -> u32 {
        self.stages.len() as u32
    }

    fn title(&self, level: u32) -> String {
        self.stages[level as usize - 1].title.clone()
    }

    fn content(&self, choice: &Choice) -> Result<Campaign> {
        let mut stages = self.stages.clone();
        let tuning = match choice.mode {
            EASY => Tuning::easy(),
            HARD => Tuning::hard(),
            CLASSIC => Tuning::classic(),
            PRACTICE => {
                stages = stages.into_iter().map(Stage::bosses_only).collect();
                if stages[choice.level as usize - 1].waves.is_empty() {
                    return Err(Error::new("this stage has no boss to practise on"));
                }
                Tuning::practice()
            }
            _ => Tuning::normal(),
        };
        let tuning = Tuning { is_preview: self.is_preview, ..tuning };
        Ok(Campaign { stages, patterns: self.patterns.clone(), tuning })
    }

    fn report(&self, report: &mut Report) {
        report.text("title", &self.stages[0].title);
        if !self.is_preview {
            report.count("enemies", self.stages.iter().map(Stage::enemy_count).sum());
        }
        report.count("patterns", self.patterns.len());
        for warning in &self.warnings {
            report.warn(warning.clone());
        }
    }
}
