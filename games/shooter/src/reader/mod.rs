//! Reads stage files, which are INI text, into stages and the bullet patterns that they name.

pub(crate) mod ini;
mod pattern_cache;
mod section;
#[cfg(test)]
mod tests;
mod wave;

use coinop::{Error, File, Result, Source, Text};

use crate::content::{Music, Stage, Terrain, limits};
use ini::display_name;
use pattern_cache::PatternCache;
use section::Section;
pub(crate) use section::{parse_number, parse_points};
pub(crate) use wave::{BEHAVIOURS, DROPS, ENEMY_KINDS, KEYS, PHASE_KEYS};

const MAX_FILE_BYTES: usize = 4 << 20;
pub(crate) const STAGE_KEYS: &[&str] = &["title", "backdrop", "music"];
pub(crate) const TERRAINS: &[(&str, Terrain)] =
    &[("sea", Terrain::Sea), ("canyon", Terrain::Canyon), ("ice", Terrain::Ice)];
pub(crate) const MUSIC: &[(&str, Music)] = &[
    ("sea", Music::Sea),
    ("canyon", Music::Canyon),
    ("ice", Music::Ice),
    ("boss", Music::Boss),
    ("none", Music::Silence),
];
/// One enemy that holds still for ten minutes and fires from the first tick.
const PREVIEW_STAGE: &str = "[stage]\nbackdrop = ice\nmusic = none\n[emitter]\ntime = 0\n\
    path = (240,170)\ntype = gunship\nhp = 1\nstay = 600\ngap = 0\ndelay = 0\nreload = 0.5";

/// Reads any number of stages, and compiles each pattern that they name only once.
pub(crate) struct StageReader<'a> {
    pub(crate) cache: PatternCache<'a>,
    pub(crate) warnings: Vec<Error>,
}

pub(crate) fn is_pattern(file: &File) -> bool {
    normalised_start(file).contains("<bulletml")
}

pub(crate) fn is_stage(file: &File) -> bool {
    let normalised_start = normalised_start(file);
    let starts_line = |start: &str| normalised_start.lines().any(|line| line.starts_with(start));
    let has_wave = starts_line("[") && starts_line("time=") && starts_line("path=(");
    file.extension() == "cfg" || starts_line("[stage]") || has_wave
}

/// The start of a file, normalised to lower case without spaces, for recognising its format.
fn normalised_start(file: &File) -> String {
    let text =
        Text::decode("", &file.bytes()[..file.bytes().len().min(1 << 16)]).without_invisible();
    let characters =
        text.as_str().chars().map(ini::to_ascii_punctuation).filter(|c| !matches!(c, ' ' | '\t'));
    characters.collect::<String>().to_lowercase()
}

impl<'a> StageReader<'a> {
    /// `assets` holds the built-in patterns.
    pub(crate) fn new(assets: &'a Source) -> Self {
        Self { cache: PatternCache::new(assets), warnings: Vec::new() }
    }

    pub(crate) fn read_stage(&mut self, file: &File) -> Result<Stage> {
        let stage = self.read_waves(file)?;
        if stage.waves.is_empty() {
            return Err(file.error("there are no enemies; add a [section] with `time` and `path`"));
        }
        Ok(stage)
    }

    /// Reads a stage that may have no enemies.
    pub(crate) fn read_waves(&mut self, file: &File) -> Result<Stage> {
        if file.bytes().len() > MAX_FILE_BYTES {
            return Err(file.error(format!("a stage file is at most {} MiB", MAX_FILE_BYTES >> 20)));
        }
        let text = file.typed_text()?;
        let mut stage = Stage {
            title: display_name(file.stem()),
            title_is_file_name: true,
            terrain: Terrain::Sea,
            music: Music::Sea,
            waves: Vec::new(),
        };
        let mut enemy_count = 0;
        self.cache.stores_xml_text = file.is_embedded();
        for raw in &ini::parse(&text)? {
            let mut section = Section::new(&text, raw, &mut self.warnings);
            if raw.key == "stage" {
                section.warn_about_bad_keys(STAGE_KEYS);
                if let Some(title) = section.text("title") {
                    stage.title = display_name(title);
                    stage.title_is_file_name = false;
                }
                stage.terrain = section.keyword("backdrop", TERRAINS).unwrap_or(stage.terrain);
                // `MUSIC` starts with each terrain's own track, in the same order.
                let default_music = MUSIC[stage.terrain as usize].1;
                stage.music = section.keyword("music", MUSIC).unwrap_or(default_music);
                continue;
            }
            let wave = stage.waves.push_mut(wave::read(&mut section, file, &mut self.cache)?);
            // Only a boss's name is displayed. A user's other section names stay out of replays.
            if !wave.kind.is_any_boss() && !file.is_embedded() {
                wave.name.clear();
            }
            enemy_count += usize::from(wave.count);
            if enemy_count > limits::MAX_ENEMIES {
                let cause = format!("a stage has at most {} enemies", limits::MAX_ENEMIES);
                return Err(text.error(raw.line, cause));
            }
        }
        stage.waves.sort_by_key(|wave| wave.start);
        Ok(stage)
    }

    /// Makes a stage in which one enemy fires the pattern in `file` over and over.
    pub(crate) fn preview_stage(&mut self, file: &File) -> Result<Stage> {
        let mut stage = self.read_stage(&File::from_bytes("preview.cfg", PREVIEW_STAGE))?;
        stage.title = display_name(file.stem());
        stage.waves[0].attacks[0].pattern = Some(self.cache.add_user_pattern(file)?);
        Ok(stage)
    }
}
