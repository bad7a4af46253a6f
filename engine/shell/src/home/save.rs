//! One game's high scores and stored progress.

use std::collections::BTreeMap;

use coinop_assets::{File, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::Home;
use crate::{ScoreOrder, output};

const FORMAT_VERSION: u64 = 1;
pub(crate) const TABLE_LENGTH: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Save {
    /// By what was played: the levels, mode and players. Best first.
    pub(crate) tables: BTreeMap<String, Vec<ScoreEntry>>,
    pub(crate) progress: BTreeMap<String, String>,
    /// The initials last entered.
    pub(crate) initials: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ScoreEntry {
    pub(crate) score: i64,
    pub(crate) initials: String,
    /// Whether the run was rewound, taken over or slowed down.
    pub(crate) assisted: bool,
    /// Tells this entry from an equal one, while its initials are being entered.
    pub(crate) id: u64,
}

impl Save {
    pub(crate) fn table(&self, name: &str) -> &[ScoreEntry] {
        self.tables.get(name).map_or(&[], Vec::as_slice)
    }

    /// Puts an entry in its place, after any equal to it. It drops off again if that is too low.
    pub(crate) fn enter(&mut self, table: &str, entry: ScoreEntry, order: ScoreOrder) {
        let table = self.tables.entry(table.to_owned()).or_default();
        let place =
            table.iter().take_while(|other| !order.is_better(entry.score, other.score)).count();
        table.insert(place, entry);
        table.truncate(TABLE_LENGTH);
    }

    fn to_bytes(&self) -> Vec<u8> {
        let data = json!(self);
        format!(
            "{:#}\n",
            json!({ "format": FORMAT_VERSION, "checksum": checksum(&data), "data": data })
        )
        .into_bytes()
    }

    /// The same file with a checksum that fits its data, if it is JSON.
    pub(crate) fn with_checksum(bytes: &[u8]) -> Vec<u8> {
        let Ok(mut whole @ Value::Object(_)) = serde_json::from_slice(bytes) else {
            return bytes.to_vec();
        };
        whole["checksum"] = checksum(&whole["data"]).into();
        whole.to_string().into_bytes()
    }

    pub(crate) fn read(file: &File) -> Result<Self> {
        let damaged =
            |cause: &str| file.error(format!("the save is damaged, and is left as it is: {cause}"));
        let whole: Value = serde_json::from_str(file.text()?.as_str())
            .map_err(|_| damaged("it is empty or cut short"))?;
        match whole["format"].as_u64() {
            Some(FORMAT_VERSION) if whole["checksum"] == checksum(&whole["data"]) => {
                Self::deserialize(&whole["data"]).map_err(|error| damaged(&error.to_string()))
            }
            Some(found) if found > FORMAT_VERSION => Err(file.error(format!(
                "the save has format version {found} and this program reads up to {FORMAT_VERSION}; it is left as it is"
            ))),
            _ => Err(damaged("its checksum is wrong, so it was altered")),
        }
    }
}

fn checksum(data: &Value) -> String {
    format!("{:016x}", xxh3_64(data.to_string().as_bytes()))
}

impl Home {
    pub(crate) fn save(&mut self, game: &str) -> Save {
        let found = self.path(&save_name(game)).map(|path| self.first_usable(&path, Save::read));
        found.and_then(|found| self.note(found)?.1).unwrap_or_default()
    }

    /// Changes the save on disk and brings `save` up to date with it. If the disk fails, the change
    /// still holds in `save`.
    pub(crate) fn change_save(&mut self, game: &str, save: &mut Save, change: impl Fn(&mut Save)) {
        let written = self.locked(&save_name(game), |home, first| {
            let (path, on_disk) = home.first_usable(first, Save::read)?;
            let mut changed = on_disk.unwrap_or_default();
            change(&mut changed);
            output::write(&path, &changed.to_bytes()).map(|()| changed)
        });
        match written {
            Some(written) => *save = written,
            None => change(save),
        }
    }
}

fn save_name(game: &str) -> String {
    format!("{game}/save.json")
}
