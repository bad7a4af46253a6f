//! Keeps the settings in sync with `settings.toml`, which both the menu and the player edit.

use coinop_assets::{Error, Result};
use coinop_net::Preferences;
use coinop_scene::Button;
use coinop_scene::backend::Graphics;
use toml_edit::{Array, DocumentMut, Table, TableLike, Value};

use super::format::{BAD_LINE_PREFIX, parse_settings, parse_toml, template, to_toml};
use super::values::{Setting, Settings, TextSetting};
use crate::language::Language;
use crate::storage::{DataDir, backend, output};

const FILE_NAME: &str = "settings.toml";

#[derive(Default)]
pub(crate) struct SettingsFile {
    /// The values in use, which are the file's with `overrides` applied.
    settings: Settings,
    /// Values from the command line or a link. Each holds until the menu changes that setting.
    overrides: Vec<(Setting, u8)>,
    /// The file's size and modification time when it was last read.
    file_version: Option<backend::FileVersion>,
    /// Edits that are not on disk yet, each with the key that it sets.
    pending_edits: Vec<(String, Edit)>,
}

type Edit = Box<dyn Fn(&mut Table)>;

impl std::ops::Deref for SettingsFile {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.settings
    }
}

/// The settings that commands with no window use.
#[expect(missing_docs, reason = "they are named after their keys in the file")]
pub struct CommandSettings {
    pub share_site: String,
    pub player_name: String,
    pub online: Preferences,
}

impl CommandSettings {
    /// Reads the file, and writes none.
    pub fn read(data_dir: &mut DataDir) -> Self {
        let mut file = SettingsFile::default();
        file.refresh(data_dir);
        let online = file.online_preferences();
        let Settings { share_site, player_name, .. } = file.settings;
        Self { share_site, player_name, online }
    }
}

impl SettingsFile {
    /// Reads the file, and writes a commented one if there is none.
    pub(crate) fn open(
        data_dir: &mut DataDir,
        graphics: Graphics,
        language: Option<Language>,
    ) -> Self {
        let overrides = [
            graphics.backend.and_then(|backend| Setting::Backend.option_for(backend)),
            graphics.quality.and_then(|quality| Setting::Quality.option_for(quality)),
            language.and_then(|language| Setting::Language.option_for(language)),
        ];
        let mut file =
            Self { overrides: overrides.into_iter().flatten().collect(), ..Self::default() };
        file.apply_overrides();
        if data_dir.path(FILE_NAME).is_some_and(|path| !backend::exists(&path)) {
            file.edit(data_dir, "", |_| {});
        }
        file.refresh(data_dir);
        file
    }

    /// Reads the file again if it has changed, and returns whether it had.
    pub(crate) fn refresh(&mut self, data_dir: &mut DataDir) -> bool {
        let Some(path) = data_dir.path(FILE_NAME) else { return false };
        let version = backend::file_version(&path);
        if std::mem::replace(&mut self.file_version, version) == version || version.is_none() {
            return false;
        }
        let mut errors = Vec::new();
        let settings = backend::open(&path).and_then(|file| parse_settings(&file, &mut errors));
        self.settings = data_dir.ok_or_report(settings).unwrap_or_default();
        self.apply_overrides();
        for error in errors {
            data_dir.ok_or_report::<()>(Err(error));
        }
        true
    }

    fn apply_overrides(&mut self) {
        for &(setting, value) in &self.overrides {
            self.settings.values[setting as usize] = value;
        }
    }

    pub(crate) fn adjust(&mut self, data_dir: &mut DataDir, setting: Setting, step: i32) {
        self.overrides.retain(|&(other, _)| other != setting);
        self.settings.adjust(setting, step);
        let key = setting.key();
        let value = to_toml(&self.settings, setting);
        self.edit(data_dir, key, move |root| set_value(root, key, value.clone()));
    }

    pub(crate) fn set_text(
        &mut self,
        data_dir: &mut DataDir,
        setting: TextSetting,
        text: &str,
    ) -> Result<()> {
        let text = text.trim().to_owned();
        setting.check(&text).map_err(Error::new)?;
        self.settings.text_mut(setting).clone_from(&text);
        let key = setting.key();
        self.edit(data_dir, key, move |root| set_value(root, key, text.as_str().into()));
        Ok(())
    }

    pub(crate) fn set_buttons(
        &mut self,
        data_dir: &mut DataDir,
        game: &'static str,
        action: &str,
        buttons: Vec<Button>,
    ) {
        let names: Array = buttons.iter().map(|button| format!("{button:?}")).collect();
        self.settings.buttons.insert((game.into(), action.into()), buttons);
        let key = action.to_owned();
        self.edit(data_dir, action, move |root| {
            let games = get_or_add_table(root, "keys");
            if let Some(actions) = games.and_then(|games| get_or_add_table(games, game)) {
                set_value(actions, &key, names.clone().into());
            }
        });
    }

    pub(crate) fn reset_buttons(&mut self, data_dir: &mut DataDir, game: &'static str) {
        self.settings.buttons.retain(|(name, _), _| name != game);
        self.edit(data_dir, "", move |root| {
            if let Some(games) = get_or_add_table(root, "keys") {
                games.remove(&existing_spelling(games, game));
            }
        });
    }

    fn edit(&mut self, data_dir: &mut DataDir, key: &str, edit: impl Fn(&mut Table) + 'static) {
        self.pending_edits.push((key.to_owned(), Box::new(edit)));
        self.flush(data_dir);
    }

    /// Applies the pending edits to the file as it is on disk now. A line of invalid TOML is
    /// kept, unless it starts with a key that one of the edits sets.
    pub(crate) fn flush(&mut self, data_dir: &mut DataDir) {
        if self.pending_edits.is_empty() {
            return;
        }
        let written = data_dir.with_lock(FILE_NAME, |_, path| {
            let mut document = if backend::exists(path) {
                parse_toml(&backend::open(path)?, &mut Vec::new())?.1.into_mut()
            } else {
                template().parse::<DocumentMut>().map_err(Error::new)?
            };
            for (_, edit) in &self.pending_edits {
                edit(&mut document);
            }
            let is_replaced = |line: &str| {
                let name = line.split(['=', ':']).next().unwrap_or_default().trim();
                self.pending_edits.iter().any(|(key, _)| name.eq_ignore_ascii_case(key))
            };
            let restore_line = |line: &str| match line.strip_prefix(BAD_LINE_PREFIX) {
                Some(bad) => (!is_replaced(bad)).then(|| format!("{bad}\n")),
                None => Some(format!("{line}\n")),
            };
            let text: String = document.to_string().lines().filter_map(restore_line).collect();
            output::write(path, text.as_bytes())
        });
        if written.is_some() {
            self.pending_edits.clear();
        }
    }
}

/// Keys ignore case, so this finds the spelling that the file already uses.
fn existing_spelling(table: &dyn TableLike, key: &str) -> String {
    let mut keys = table.iter().map(|(written, _)| written);
    keys.find(|written| written.eq_ignore_ascii_case(key)).unwrap_or(key).to_owned()
}

fn get_or_add_table<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    let mut empty = Table::new();
    empty.set_implicit(true);
    table.entry(&existing_spelling(table, key)).or_insert(empty.into()).as_table_like_mut()
}

/// Sets a key's value, and keeps the comment that follows the old value.
fn set_value(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let item = table.entry(&existing_spelling(table, key)).or_insert(value.clone().into());
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = value.into();
}
