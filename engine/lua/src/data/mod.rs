//! Plain data: a copy of a Lua value that does not depend on any interpreter.
//!
//! The state, events, messages and saved values all take this form. Tables are numbered, so two
//! references to one table, and cycles, survive the copy.

mod capture;
mod encoding;
mod new_fields;
mod restore;
mod tree;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::object::Object;
pub(crate) use capture::Refusal;
pub(crate) use new_fields::add_new_fields;
pub(crate) use tree::Tree;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Data {
    cells: Cells,
    objects: Vec<Object>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Cells {
    root: Item,
    tables: Vec<TableHeader>,
    /// The keys and values of every table, one table after another.
    entries: Vec<(Item, Item)>,
    texts: Vec<Box<[u8]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct TableHeader {
    /// The index after the table's last entry.
    end: u32,
    /// This is a [`Item::Constant`] or nil.
    metatable: Item,
}

/// The order of these variants is part of the stored format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Item {
    #[default]
    Nil,
    Bool(bool),
    Int(i64),
    /// The number's bits.
    Float(u64),
    Text(u32),
    Table(u32),
    /// A table or an asset that was made when the script loaded. This indexes its path in `texts`.
    Constant(u32),
    Object(u32),
}

impl Data {
    /// Roughly how much memory the data takes. It is the same on every platform.
    pub(crate) fn bytes(&self) -> usize {
        let Cells { tables, entries, texts, .. } = &self.cells;
        let texts: usize = texts.iter().map(|text| 16 + text.len()).sum();
        let objects: usize = self.objects.iter().map(Object::bytes).sum();
        size_of_val(&tables[..]) + size_of_val(&entries[..]) + texts + objects
    }

    /// Finds a place where two states differ, and returns its path from the root.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        if self == other {
            return None;
        }
        let [this, other] = [self, other].map(Self::canonical);
        let describe = |data: &Self, item| match item {
            Item::Text(index) | Item::Constant(index) => {
                (None, Some(data.cells.texts[index as usize].clone()))
            }
            _ => (Some(item), None),
        };
        let is_same = |a: Item, b: Item| match (a, b) {
            (Item::Object(a), Item::Object(b)) => {
                this.objects[a as usize] == other.objects[b as usize]
            }
            _ => describe(&this, a) == describe(&other, b),
        };
        for table in 0..this.cells.tables.len().min(other.cells.tables.len()) as u32 {
            let [before, after] = [&this, &other].map(|data| data.cells.entries_of(table));
            let pairs = before.iter().zip(after);
            let same = pairs.take_while(|(a, b)| is_same(a.0, b.0) && is_same(a.1, b.1)).count();
            let (cells, entries) = if after.len() > before.len() {
                (&other.cells, after)
            } else {
                (&this.cells, before)
            };
            if let Some(&(key, _)) = entries.get(same) {
                return Some(cells.path_to(table, key));
            }
        }
        (this != other).then(String::new)
    }
}

impl Cells {
    fn range_of(&self, table: u32) -> Range<usize> {
        let start = table.checked_sub(1).map_or(0, |before| self.tables[before as usize].end);
        start as usize..self.tables[table as usize].end as usize
    }

    fn entries_of(&self, table: u32) -> &[(Item, Item)] {
        &self.entries[self.range_of(table)]
    }

    /// The keys that lead from the root to an entry, as in `.enemies[2].x`.
    fn path_to(&self, mut table: u32, key: Item) -> String {
        const MAX_KEYS: usize = 8;
        let mut keys = vec![key];
        // Tables are numbered breadth first, so the first reference to one is from its parent.
        while table > 0 && keys.len() < MAX_KEYS {
            let Some(entry) = self.entries.iter().position(|entry| entry.1 == Item::Table(table))
            else {
                break;
            };
            keys.push(self.entries[entry].0);
            table = self.tables.partition_point(|header| header.end as usize <= entry) as u32;
        }
        let start = if table > 0 { "…" } else { "" };
        keys.iter().rev().fold(start.into(), |path, key| match *key {
            Item::Text(index) => {
                format!("{path}.{:.40}", String::from_utf8_lossy(&self.texts[index as usize]))
            }
            Item::Int(number) => format!("{path}[{number}]"),
            Item::Float(bits) => format!("{path}[{}]", f64::from_bits(bits)),
            Item::Bool(flag) => format!("{path}[{flag}]"),
            _ => path,
        })
    }
}
