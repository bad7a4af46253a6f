//! Reads a stage file as a draft, and writes a draft as a new file or into the lines of an old one.

use std::collections::BTreeSet;

use coinop::editor::{Draft, Object};
use coinop::math::Vec2;
use coinop::{File, Result};

use super::{NAME, empty_stage};
use crate::reader::ini::{self, RawSection, normalise_text, without_comment};
use crate::reader::{
    ENEMY_KINDS, KEYS, PHASE_KEYS, STAGE_KEYS, is_stage, parse_number, parse_points,
};

const STAGE_SECTION: &str = "stage";

/// The keys of a section with their values, in the order in which they are written.
type Entries = Vec<(&'static str, String)>;

pub(super) fn pattern_keys() -> impl Iterator<Item = &'static str> {
    PHASE_KEYS.into_iter().chain(["pattern"])
}

/// The file has already been read as a stage, so its values are valid.
pub(super) fn read(file: &File) -> Result<Draft> {
    if !is_stage(file) {
        return Err(file.error("this is a bullet pattern, and the editor opens only stages"));
    }
    let mut stage = empty_stage();
    for section in &ini::parse(&file.typed_text()?)? {
        let value = |key: &str| {
            section.entries.iter().rfind(|entry| entry.key == key).map_or("", |entry| &entry.value)
        };
        if section.key == STAGE_SECTION {
            for &key in STAGE_KEYS {
                stage.properties.set(key, tidy(key, value(key)));
            }
            continue;
        }
        let word = tidy("type", value("type"));
        let (word, kind) =
            *ENEMY_KINDS.iter().find(|(known, _)| *known == word).unwrap_or(&ENEMY_KINDS[0]);
        let wave = stage.objects.push_mut(Object::new(word, Vec2::ZERO));
        wave.points = parse_points(value("path")).map_err(|cause| file.error(cause))?;
        wave.id.clone_from(&section.key);
        for key in KEYS.into_iter().chain(PHASE_KEYS).filter(|key| !["type", "path"].contains(key))
        {
            wave.properties.set(key, tidy(key, value(key)));
        }
        // Only a boss's name is shown, so the others stay out of links.
        if kind.is_any_boss() {
            wave.properties.set(NAME, section.name);
        }
    }
    Ok(stage)
}

/// Spells a number or a keyword as the editor does.
fn tidy(key: &str, value: &str) -> String {
    if key == Draft::TITLE || PHASE_KEYS.contains(&key) {
        return value.into();
    }
    if key == "pattern" {
        let is_built_in = |stem: &&str| super::palette::PATTERNS.contains(stem);
        return value.strip_suffix(".xml").filter(is_built_in).unwrap_or(value).into();
    }
    let number = parse_number(value.trim_end_matches(['s', 'S', '秒']), f32::MIN..=f32::MAX);
    number.map_or_else(
        |_| normalise_text(value).trim_end_matches('.').to_lowercase(),
        |number| number.to_string(),
    )
}

pub(super) fn write(stage: &Draft) -> String {
    let mut names = SectionNames::default();
    let mut text = format!("[{STAGE_SECTION}]\n{}", lines(&stage_entries(stage)));
    for wave in &stage.objects {
        text += &new_section(wave, &mut names);
    }
    text
}

/// Only the lines whose values have changed are written again, with their comments.
pub(super) fn update(file: &File, stage: &Draft) -> Option<String> {
    let old = read(file).ok()?;
    let typed = file.typed_text().ok()?;
    let sections = ini::parse(&typed).ok()?;
    let mut text =
        Vec::from_iter(file.text().ok()?.as_str().lines().map(|line| format!("{line}\n")));
    let mut names = SectionNames::default();
    let mut new_waves = Vec::from_iter(&stage.objects);
    let mut old_waves = old.objects.iter();
    let mut renamed = Vec::new();
    for section in &sections {
        if section.key == STAGE_SECTION {
            change_entries(&mut text, section, &stage_entries(&old), &stage_entries(stage));
            continue;
        }
        let old_wave = old_waves.next()?;
        // A boss that has been renamed and saved once is under its new name.
        let is_same =
            |wave: &&Object| wave.id == section.key || wave.properties.get(NAME) == section.name;
        let Some(wave) = new_waves.iter().position(is_same).map(|index| new_waves.remove(index))
        else {
            for entry in &section.entries {
                replace_entry(&mut text, entry.line.number - 1, "");
            }
            replace_content(&mut text[section.line.number - 1], "");
            continue;
        };
        change_entries(&mut text, section, &wave_entries(old_wave), &wave_entries(wave));
        if wave.properties.get(NAME) == old_wave.properties.get(NAME) {
            names.0.insert(section.key.clone());
        } else {
            renamed.push((section.line.number - 1, wave));
        }
    }
    for (line, wave) in renamed {
        replace_content(&mut text[line], &format!("[{}]", names.choose(wave)));
    }
    let settings = stage_entries(stage);
    if !settings.is_empty() && sections.iter().all(|section| section.key != STAGE_SECTION) {
        text.insert(0, format!("[{STAGE_SECTION}]\n{}\n", lines(&settings)));
    }
    text.extend(new_waves.into_iter().map(|wave| new_section(wave, &mut names)));
    Some(text.concat())
}

fn change_entries(text: &mut [String], section: &RawSection, old: &Entries, new: &Entries) {
    let mut added = Entries::new();
    let removed = old.iter().filter(|(key, _)| new.iter().all(|(other, _)| other != key));
    let removed = removed.map(|&(key, _)| (key, String::new()));
    for (key, value) in new.iter().filter(|entry| !old.contains(entry)).cloned().chain(removed) {
        let old_lines = Vec::from_iter(section.entries.iter().filter(|entry| entry.key == key));
        for entry in &old_lines {
            let line = if value.is_empty() { String::new() } else { line(key, &value) };
            replace_entry(text, entry.line.number - 1, line.trim_end());
        }
        added.extend(old_lines.is_empty().then_some((key, value)));
    }
    let last_line = section.entries.last().map_or(section.line, |entry| entry.line).number - 1;
    let end = continuation_lines(text, last_line).last().unwrap_or(last_line);
    text[end] += &lines(&added);
}

/// The lines after an entry's first that hold more of its points.
fn continuation_lines(text: &[String], first: usize) -> impl Iterator<Item = usize> {
    let content = |index: usize| normalise_text(without_comment(&text[index]).trim());
    let with_content = (first + 1..text.len()).filter(move |&index| !content(index).is_empty());
    with_content.take_while(move |&index| content(index).starts_with('('))
}

fn replace_entry(text: &mut [String], first: usize, content: &str) {
    for index in Vec::from_iter(continuation_lines(text, first)) {
        replace_content(&mut text[index], "");
    }
    replace_content(&mut text[first], content);
}

/// The line's comment stays, in its column if there is room.
fn replace_content(line: &mut String, content: &str) {
    let (first, later) = line.split_once('\n').unwrap_or((line, ""));
    let (old, comment) = first.split_at(without_comment(first).len());
    *line = match (content, comment) {
        ("", "") => later.into(),
        ("", _) => format!("{comment}\n{later}"),
        (_, "") => format!("{content}\n{later}"),
        _ => format!(
            "{content:width$} {comment}\n{later}",
            width = old.chars().count().saturating_sub(1)
        ),
    };
}

fn stage_entries(stage: &Draft) -> Entries {
    let entries = STAGE_KEYS.iter().map(|&key| (key, stage.properties.get(key).to_owned()));
    entries.filter(|(_, value)| !value.is_empty()).collect()
}

fn wave_entries(wave: &Object) -> Entries {
    let value = |key| match (key, wave.properties.get(key)) {
        ("time", "") => "0".into(),
        ("type", _) => wave.kind.clone(),
        ("path", _) => {
            Vec::from_iter(wave.points.iter().map(|Vec2 { x, y }| format!("({x},{y})"))).join(" ")
        }
        // The stages that come with the game name their patterns in full, and the name is in the hash of a stage.
        ("pattern", stem) if super::palette::PATTERNS.contains(&stem) => format!("{stem}.xml"),
        (_, value) => value.into(),
    };
    let entries = KEYS.into_iter().chain(PHASE_KEYS).map(|key| (key, value(key)));
    entries.filter(|(_, value)| !value.is_empty()).collect()
}

fn new_section(wave: &Object, names: &mut SectionNames) -> String {
    format!("\n[{}]\n{}", names.choose(wave), lines(&wave_entries(wave)))
}

fn lines(entries: &Entries) -> String {
    entries.iter().map(|(key, value)| line(key, value)).collect()
}

/// Quotes keep a comment mark or a quote in a value as text. Nothing can escape a double quote,
/// so next to a comment mark it becomes a single one.
fn line(key: &str, value: &str) -> String {
    let normalised = normalise_text(value);
    let is_quote = |c: char| ini::to_ascii_punctuation(c) == '"';
    if normalised.contains([';', '#', '/']) {
        format!("{key} = \"{}\"\n", value.replace(is_quote, "'"))
    } else if normalised.starts_with(['"', '\'']) {
        format!("{key} = \"{value}\"\n")
    } else {
        format!("{key} = {value}\n")
    }
}

/// The names that a file's sections have so far, in the form in which they must differ.
#[derive(Default)]
struct SectionNames(BTreeSet<String>);

impl SectionNames {
    fn choose(&mut self, wave: &Object) -> String {
        let ends_name = |c: char| "];#/\"".contains(ini::to_ascii_punctuation(c));
        let own = [wave.properties.get(NAME), &wave.kind].map(|name| name.replace(ends_name, " "));
        let name =
            own.iter().map(|name| name.trim()).find(|name| !name.is_empty()).unwrap_or("wave");
        let numbered = (self.0.len().max(1) + 1..).map(|number| format!("{name} {number}"));
        let mut names = [name.to_owned()].into_iter().chain(numbered);
        let is_free = |name: &String| {
            let key = normalise_text(name).to_lowercase();
            key != STAGE_SECTION && self.0.insert(key)
        };
        names.find(is_free).unwrap_or_default()
    }
}
