//! The canonical form of plain data, which is what gets hashed and stored.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

use super::{Cells, Data, Item, TableHeader};
use crate::object::Object;

impl Data {
    /// The same value with each table's entries sorted, and everything numbered in the order in
    /// which it is then met. Equal values give equal results, whatever their history.
    pub(super) fn canonical(&self) -> Self {
        let old = &self.cells;
        let mut renumbering = Renumbering {
            old: self,
            new: Self::default(),
            table_order: Vec::new(),
            table_numbers: vec![None; old.tables.len()],
            object_numbers: vec![None; self.objects.len()],
            text_numbers: vec![None; old.texts.len()],
            numbers_by_text: FxHashMap::default(),
        };
        renumbering.new.cells.root = renumbering.item(old.root);
        let mut entries = Vec::new();
        while let Some(&table) = renumbering.table_order.get(renumbering.new.cells.tables.len()) {
            entries.extend_from_slice(old.entries_of(table));
            entries.sort_unstable_by(|a, b| old.compare_keys(a.0, b.0));
            for (key, value) in entries.drain(..) {
                let entry = (renumbering.item(key), renumbering.item(value));
                renumbering.new.cells.entries.push(entry);
            }
            let metatable = renumbering.item(old.tables[table as usize].metatable);
            let cells = &mut renumbering.new.cells;
            cells.tables.push(TableHeader { end: cells.entries.len() as u32, metatable });
        }
        renumbering.new
    }
}

struct Renumbering<'a> {
    old: &'a Data,
    new: Data,
    /// The old number of each new table.
    table_order: Vec<u32>,
    table_numbers: Vec<Option<u32>>,
    object_numbers: Vec<Option<u32>>,
    text_numbers: Vec<Option<u32>>,
    /// Lua may hold two copies of a long string.
    numbers_by_text: FxHashMap<&'a [u8], u32>,
}

impl Renumbering<'_> {
    fn item(&mut self, item: Item) -> Item {
        match item {
            // The sign and payload of a NaN depend on the processor.
            Item::Float(bits) if f64::from_bits(bits).is_nan() => Item::Float(0x7ff8 << 48),
            Item::Text(index) => Item::Text(self.text(index)),
            Item::Constant(index) => Item::Constant(self.text(index)),
            Item::Table(index) => {
                Item::Table(*self.table_numbers[index as usize].get_or_insert_with(|| {
                    self.table_order.push(index);
                    self.table_order.len() as u32 - 1
                }))
            }
            Item::Object(index) => {
                Item::Object(*self.object_numbers[index as usize].get_or_insert_with(|| {
                    self.new.objects.push(self.old.objects[index as usize].clone());
                    self.new.objects.len() as u32 - 1
                }))
            }
            _ => item,
        }
    }

    fn text(&mut self, index: u32) -> u32 {
        let text = &self.old.cells.texts[index as usize];
        *self.text_numbers[index as usize].get_or_insert_with(|| {
            *self.numbers_by_text.entry(text).or_insert_with(|| {
                self.new.cells.texts.push(text.clone());
                self.new.cells.texts.len() as u32 - 1
            })
        })
    }
}

impl Cells {
    fn compare_keys(&self, a: Item, b: Item) -> Ordering {
        let sort_key = |key| match key {
            Item::Int(number) => (0, number, &[][..]),
            Item::Float(bits) => (1, bits as i64, &[][..]),
            Item::Bool(flag) => (2, flag.into(), &[][..]),
            Item::Text(index) => (3, 0, &*self.texts[index as usize]),
            _ => (4, 0, &[][..]),
        };
        sort_key(a).cmp(&sort_key(b))
    }

    /// Whether every index is in range, and every key is one that plain data may have.
    fn is_valid(&self, object_count: usize) -> bool {
        let is_value = |item| match item {
            Item::Text(index) | Item::Constant(index) => (index as usize) < self.texts.len(),
            Item::Table(index) => (index as usize) < self.tables.len(),
            Item::Object(index) => (index as usize) < object_count,
            _ => true,
        };
        let is_key =
            |key| matches!(key, Item::Bool(_) | Item::Int(_) | Item::Float(_) | Item::Text(_));
        let is_metatable = |item| matches!(item, Item::Nil | Item::Constant(_)) && is_value(item);
        is_value(self.root)
            && self
                .entries
                .iter()
                .all(|&(key, value)| is_key(key) && is_value(key) && is_value(value))
            && self.tables.is_sorted_by_key(|table| table.end)
            && self.tables.last().is_none_or(|table| table.end as usize == self.entries.len())
            && self.tables.iter().all(|table| is_metatable(table.metatable))
    }
}

/// The debug overlay gets a tree. Files and hashes get the cells as postcard, and then the objects.
impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return self.to_display_tree().serialize(serializer);
        }
        let Self { cells, objects } = self.canonical();
        let cells = postcard::to_allocvec(&cells).map_err(S::Error::custom)?;
        (ByteBuf::from(cells), objects).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (cells, objects) = <(ByteBuf, Vec<Object>)>::deserialize(deserializer)?;
        let cells =
            postcard::from_bytes(&cells).ok().filter(|cells: &Cells| cells.is_valid(objects.len()));
        Ok(Self {
            cells: cells.ok_or_else(|| D::Error::custom("the script's state is malformed"))?,
            objects,
        })
    }
}
