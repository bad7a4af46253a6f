//! Copies a Lua value out of the interpreter, and refuses what is not plain data.

use rustc_hash::FxHashMap;

use super::{Data, Item, TableHeader};
use crate::constants::Constants;
use crate::object::Object;
use crate::vm::{LuaValue, Table};

const MAX_ENTRIES: usize = 500_000;
const MAX_BYTES: usize = 64 << 20;

/// Why a value is not plain data.
#[derive(Debug)]
pub(crate) struct Refusal {
    /// The keys that lead to the offending value, as in `.enemies[2].think`.
    pub(crate) path: String,
    pub(crate) cause: &'static str,
}

const FUNCTION: &str = "is a function, which cannot be saved or rewound; \
    store a name, and look the function up in a table at the top of the file";
const KEY: &str = "has a table or a function as a key; use a number or a string as the key";
const METATABLE: &str = "has a metatable that was made during play; \
    make the metatable once, at the top of the file";
const OTHER: &str = "is not plain data; keep only numbers, strings, booleans and tables there";
const TOO_LARGE: &str = "makes it too large: the limit is 500,000 entries and 64 MiB";

struct Capture<'a> {
    data: Data,
    constants: Option<&'a Constants>,
    /// The item for each string, table and userdata so far, by its address.
    seen: FxHashMap<usize, Item>,
    /// Every table so far, in the order of their numbers.
    tables: Vec<Table>,
    /// The size of the strings and objects so far.
    bytes: usize,
}

impl Data {
    /// Copies `value`. With no `constants`, those are copied like other tables, and metatables are
    /// left out. `like` is data of about the same size, if there is any.
    pub(crate) fn capture(
        value: LuaValue,
        constants: Option<&Constants>,
        like: &Self,
    ) -> Result<Self, Refusal> {
        let table_count = like.cells.tables.len();
        let mut capture = Capture {
            data: Self::default(),
            constants,
            seen: FxHashMap::with_capacity_and_hasher(
                table_count + like.cells.texts.len(),
                Default::default(),
            ),
            tables: Vec::with_capacity(table_count),
            bytes: 0,
        };
        capture.data.cells.entries.reserve(like.cells.entries.len());
        capture.data.cells.tables.reserve(table_count);
        capture.data.cells.root =
            capture.item(&value).map_err(|cause| Refusal { path: String::new(), cause })?;
        while let Some(&table) = capture.tables.get(capture.data.cells.tables.len()) {
            capture.add_entries(table)?;
        }
        Ok(capture.data)
    }
}

impl Capture<'_> {
    fn add_entries(&mut self, table: Table) -> Result<(), Refusal> {
        let mut refused = None;
        table.for_each_entry(|key, value| {
            if refused.is_some() {
                return;
            }
            match (self.item(key), self.item(value)) {
                (Ok(Item::Table(_) | Item::Constant(_) | Item::Object(_)) | Err(_), _) => {
                    refused = Some((Item::Nil, KEY));
                }
                (Ok(key), Err(cause)) => refused = Some((key, cause)),
                (Ok(key), _) if self.data.cells.entries.len() >= MAX_ENTRIES => {
                    refused = Some((key, TOO_LARGE));
                }
                (Ok(key), Ok(value)) => self.data.cells.entries.push((key, value)),
            }
        });
        let metatable = match table
            .metatable()
            .filter(|_| self.constants.is_some())
            .map(|table| self.item(&LuaValue::Table(table)))
        {
            None => Item::Nil,
            Some(Ok(constant @ Item::Constant(_))) => constant,
            Some(_) => refused.get_or_insert((Item::Nil, METATABLE)).0,
        };
        let cells = &mut self.data.cells;
        cells.tables.push(TableHeader { end: cells.entries.len() as u32, metatable });
        let number = cells.tables.len() as u32 - 1;
        refused
            .map_or(Ok(()), |(key, cause)| Err(Refusal { path: cells.path_to(number, key), cause }))
    }

    #[inline(always)]
    fn item(&mut self, value: &LuaValue) -> Result<Item, &'static str> {
        let address = match *value {
            LuaValue::Nil => return Ok(Item::Nil),
            LuaValue::Bool(flag) => return Ok(Item::Bool(flag)),
            LuaValue::Int(number) => return Ok(Item::Int(number)),
            LuaValue::Float(number) => return Ok(Item::Float(number.to_bits())),
            LuaValue::Str(text) => text.identity(),
            LuaValue::Table(table) => table.identity(),
            LuaValue::UserData(userdata) => userdata.identity(),
            LuaValue::Function(_) => return Err(FUNCTION),
            _ => return Err(OTHER),
        };
        match self.seen.get(&address) {
            Some(&item) => Ok(item),
            None => self.new_item(*value, address),
        }
    }

    fn new_item(&mut self, value: LuaValue, address: usize) -> Result<Item, &'static str> {
        let item = match (value, self.constants.and_then(|constants| constants.path_of(address))) {
            (LuaValue::Str(text), _) => Item::Text(self.add_text(text.as_bytes())),
            (_, Some(path)) => Item::Constant(self.add_text(path.ok_or(OTHER)?.as_bytes())),
            (LuaValue::Table(table), None) => {
                self.tables.push(table);
                Item::Table(self.tables.len() as u32 - 1)
            }
            (_, None) => {
                let object = Object::of(value).ok_or(OTHER)?;
                self.bytes += object.bytes();
                self.data.objects.push(object);
                Item::Object(self.data.objects.len() as u32 - 1)
            }
        };
        self.seen.insert(address, item);
        if self.bytes > MAX_BYTES { Err(TOO_LARGE) } else { Ok(item) }
    }

    fn add_text(&mut self, text: &[u8]) -> u32 {
        self.bytes += text.len();
        self.data.cells.texts.push(text.into());
        self.data.cells.texts.len() as u32 - 1
    }
}
