//! Parses `settings.toml`, and writes the commented template for a new one.

use std::fmt;

use coinop_assets::{Error, File, Result, Text, normalise_keyword, normalise_toml};
use coinop_runtime::Report;
use coinop_scene::Button;
use strum::VariantArray;
use toml_edit::{Document, Item, TableLike, Value};

use super::values::{Setting, SettingSpec, Settings, TextSetting, ValueRange};

const FORMAT_VERSION: i64 = 1;
const MAX_FILE_BYTES: usize = 256 << 10;
const MAX_BAD_LINES: usize = 100;
/// This prefix turns a line that is not valid TOML into a comment while the file is parsed and
/// edited. It is removed before writing, so the player's line is kept.
pub(super) const BAD_LINE_PREFIX: &str = "#\u{fffc}";
const TEMPLATE_END: &str = "
# A web site of the game, for links to your levels to open. With none, a link is a code to paste.
# share_site = \"https://example.org/arcade/\"

# Your name in online play, and a relay to host through in place of the public ones.
# player_name = \"Kit\"
# relay = \"https://relay.example.org\"

# Buttons that replace a game's own go under its name. Keys are named by their place on a US keyboard.
# [keys.GAME]
# ACTION = [\"Z\", \"PadEast\"]
";

/// Reports every setting's effective value and every mistake, for the `check` command.
pub fn describe(file: &File, report: &mut Report) -> Result<()> {
    let mut settings = parse_settings(file, &mut report.warnings)?;
    for &setting in Setting::VARIANTS {
        report.text(setting.key(), &settings.value_label(setting));
    }
    for &setting in TextSetting::VARIANTS {
        if !settings.text_mut(setting).is_empty() {
            report.text(setting.key(), settings.text_mut(setting));
        }
    }
    report.count("rebound", settings.buttons.len());
    Ok(())
}

/// Whether a file is named `settings.toml`, in any letter case.
pub fn recognises(file: &File) -> bool {
    file.extension() == "toml" && file.stem().eq_ignore_ascii_case("settings")
}

pub(super) fn template() -> String {
    let mut text = format!(
        "# Coinop's settings. A change applies as soon as it is saved.\nformat = {FORMAT_VERSION}\n"
    );
    for &setting in Setting::VARIANTS {
        let SettingSpec { comment, range, .. } = setting.spec();
        let value = to_toml(&Settings::default(), setting);
        text += &format!("\n# {comment} It is {range}.\n{} = {value}\n", setting.key());
    }
    text + TEMPLATE_END
}

impl fmt::Display for ValueRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Percent(min) => write!(f, "a whole number from {min} to 100"),
            Self::Ticks(max) => write!(f, "a whole number from 0 to {max}"),
            Self::Flag => f.write_str("true or false"),
            Self::Options(names) => {
                let quoted: Vec<_> = names.iter().map(|(name, _)| format!("\"{name}\"")).collect();
                f.write_str(&quoted.join(" or "))
            }
        }
    }
}

/// Parses the file. Each line that is not valid TOML is reported and commented out.
pub(super) fn parse_toml(file: &File, errors: &mut Vec<Error>) -> Result<(Text, Document<String>)> {
    if file.bytes().len() > MAX_FILE_BYTES {
        return Err(file.error(format!("settings are limited to {} KiB", MAX_FILE_BYTES >> 10)));
    }
    let text = file.typed_text()?;
    let mut lines: Vec<_> = text.as_str().lines().map(str::to_owned).collect();
    for _ in 0..MAX_BAD_LINES {
        let source = normalise_toml(&(lines.join("\n") + "\n"));
        let error = match Document::parse(source.clone()) {
            Ok(document) => match document.get("format").and_then(Item::as_integer) {
                Some(found) if found > FORMAT_VERSION => {
                    let cause = format!(
                        "has format version {found} and this program reads up to {FORMAT_VERSION}"
                    );
                    return Err(file.error(format!("the file {cause}; it is left as it is")));
                }
                _ => return Ok((text, document)),
            },
            Err(error) => error,
        };
        // The parser reports an unclosed bracket on a later line, so this searches upwards.
        let error_line = line_of(&source, error.span()).min(lines.len());
        let has_content = |line: &String| !line.trim().is_empty() && !line.starts_with('#');
        let Some(bad_index) = lines[..error_line].iter().rposition(has_content) else { break };
        let cause = format!("this line is ignored: {}", error.message().trim());
        errors.push(text.error_at(bad_index + 1, cause));
        lines[bad_index].insert_str(0, BAD_LINE_PREFIX);
    }
    Err(file.error("this is not a settings file; it is left as it is"))
}

/// The number of the line on which a span of `source` starts, counted from 1.
fn line_of(source: &str, span: Option<std::ops::Range<usize>>) -> usize {
    let offset = span.map_or(0, |span| span.start);
    1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Reads the settings. A bad line or value is added to `errors`, and its setting keeps its default.
pub(super) fn parse_settings(file: &File, errors: &mut Vec<Error>) -> Result<Settings> {
    let (text, document) = parse_toml(file, errors)?;
    let mut settings = Settings::default();
    let mut report = |item: &Item, cause: String| {
        errors.push(text.error_at(line_of(document.raw(), item.span()), cause));
    };
    let find_item = |key: &str| {
        document.iter().find(|(written, _)| written.eq_ignore_ascii_case(key)).map(|(_, item)| item)
    };
    for &setting in Setting::VARIANTS {
        let key = setting.key();
        let range = setting.spec().range;
        let Some(item) = find_item(key) else { continue };
        match from_toml(item, range) {
            Some(value) => settings.values[setting as usize] = value,
            None => report(item, format!("`{key}` must be {range}; its default is used")),
        }
    }
    for &setting in TextSetting::VARIANTS {
        let Some(item) = find_item(setting.key()) else { continue };
        let text = item.as_str().map(str::trim).ok_or_else(|| "put it in quotes".to_owned());
        match text.and_then(|text| setting.check(text).map(|()| text)) {
            Ok(text) => *settings.text_mut(setting) = text.into(),
            Err(cause) => report(item, format!("`{}` is ignored: {cause}", setting.key())),
        }
    }
    let games = find_item("keys").and_then(Item::as_table_like);
    for (game, actions) in games.into_iter().flat_map(TableLike::iter) {
        for (action, item) in actions.as_table_like().into_iter().flat_map(TableLike::iter) {
            match read_buttons(item) {
                Ok(buttons) => {
                    settings.buttons.insert((game.to_lowercase(), action.to_lowercase()), buttons);
                }
                Err(name) => {
                    report(item, format!("{name} is not a button; `{action}` keeps its usual ones"))
                }
            }
        }
    }
    Ok(settings)
}

/// A value in quotes counts as the same value without them.
fn from_toml(item: &Item, range: ValueRange) -> Option<u8> {
    let written = item.as_value()?.clone().decorated("", "").to_string();
    let written = normalise_keyword(item.as_str().unwrap_or(&written));
    match range {
        ValueRange::Percent(min) => {
            let percent: f32 = written.trim_end_matches('%').trim_end().parse().ok()?;
            (percent.fract() == 0.0 && (f32::from(min)..=100.0).contains(&percent))
                .then_some(percent as u8)
        }
        ValueRange::Ticks(max) => written.parse().ok().filter(|&ticks| ticks <= max),
        ValueRange::Flag => written.parse::<bool>().ok().map(u8::from),
        ValueRange::Options(names) => {
            let index = names.iter().position(|(name, _)| name.eq_ignore_ascii_case(&written))?;
            Some(index as u8)
        }
    }
}

pub(super) fn to_toml(settings: &Settings, setting: Setting) -> Value {
    match setting.spec().range {
        ValueRange::Percent(_) | ValueRange::Ticks(_) => {
            i64::from(settings.values[setting as usize]).into()
        }
        ValueRange::Flag => settings.is_on(setting).into(),
        ValueRange::Options(_) => settings.value_name(setting).into(),
    }
}

fn read_buttons(item: &Item) -> Result<Vec<Button>, String> {
    let read = |value: &Value| {
        let name = normalise_keyword(value.as_str().unwrap_or_default());
        let is_named = |button: &&Button| format!("{button:?}").eq_ignore_ascii_case(&name);
        let button = Button::ALL.iter().find(is_named);
        button.copied().ok_or_else(|| value.to_string().trim().to_owned())
    };
    match item.as_value() {
        Some(Value::Array(names)) => names.iter().map(read).collect(),
        Some(name) => Ok(vec![read(name)?]),
        None => Err("a table".into()),
    }
}
