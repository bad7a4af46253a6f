//! Plain data as a tree of CBOR values, which is how messages and saved values are stored.

use std::fmt;

use ciborium::Value;
use serde::{Deserialize, Serialize};

use super::{Data, Item};
use crate::definitions::{Definitions, Typed};
use crate::vm::{FromLua, Keyed, Lua, LuaResult, LuaValue, ToLua, fail};

const MAX_DEPTH: usize = 16;
/// A value counts for 8 bytes, and a string for its length too.
const MAX_BYTES: usize = 256 << 10;
const MAX_PRINTED_CHARACTERS: usize = 2000;
const MAX_DISPLAYED_DEPTH: usize = 6;

/// Numbers, strings, booleans and tables of them. A table that appears twice is copied twice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Tree(pub(crate) Value);

impl Default for Tree {
    fn default() -> Self {
        Self(Value::Null)
    }
}

struct Builder<'a> {
    data: &'a Data,
    bytes_left: usize,
    /// Whether something was replaced by a description of it.
    is_lossy: bool,
}

impl Data {
    pub(super) fn to_display_tree(&self) -> Value {
        let data = &self.canonical();
        Builder { data, bytes_left: MAX_BYTES, is_lossy: false }
            .value(data.cells.root, MAX_DISPLAYED_DEPTH)
    }

    fn to_tree(&self) -> Option<Tree> {
        let data = &self.canonical();
        let mut builder = Builder { data, bytes_left: MAX_BYTES, is_lossy: false };
        let value = builder.value(data.cells.root, MAX_DEPTH);
        (!builder.is_lossy).then_some(Tree(value))
    }
}

/// Writes the data as a Lua table, cut short where it is deep or long.
impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.MAX_PRINTED_CHARACTERS$}", lua_text(&self.to_display_tree()))
    }
}

fn lua_text(value: &Value) -> String {
    let entry = |(key, value): &(Value, Value)| match key {
        Value::Text(name) => format!("{name} = {}", lua_text(value)),
        _ => format!("[{}] = {}", lua_text(key), lua_text(value)),
    };
    match value {
        Value::Bool(flag) => flag.to_string(),
        Value::Integer(number) => i128::from(*number).to_string(),
        Value::Float(number) => format!("{number:?}"),
        Value::Text(text) => format!("{text:?}"),
        Value::Array(items) => {
            format!("{{{}}}", Vec::from_iter(items.iter().map(lua_text)).join(", "))
        }
        Value::Map(entries) => {
            format!("{{{}}}", Vec::from_iter(entries.iter().map(entry)).join(", "))
        }
        _ => "…".into(),
    }
}

impl Builder<'_> {
    fn value(&mut self, item: Item, depth_left: usize) -> Value {
        let cells = &self.data.cells;
        self.bytes_left = self.bytes_left.saturating_sub(8);
        match item {
            Item::Nil => Value::Null,
            Item::Bool(flag) => flag.into(),
            Item::Int(number) => number.into(),
            Item::Float(bits) => f64::from_bits(bits).into(),
            _ if self.bytes_left == 0 => self.describe("…"),
            Item::Text(index) => {
                let bytes = &*cells.texts[index as usize];
                self.bytes_left = self.bytes_left.saturating_sub(bytes.len());
                self.is_lossy |= self.bytes_left == 0;
                str::from_utf8(bytes).map_or_else(|_| bytes.into(), Value::from)
            }
            Item::Table(_) if depth_left == 0 => self.describe("…"),
            Item::Table(index) => {
                let entries = cells.entries_of(index);
                self.is_lossy |= entries.len() > self.bytes_left / 8;
                let entries = &entries[..entries.len().min(self.bytes_left / 8)];
                let is_list = (1..).zip(entries).all(|(index, entry)| entry.0 == Item::Int(index));
                let mut child = |item| self.value(item, depth_left - 1);
                if is_list {
                    Value::Array(entries.iter().map(|entry| child(entry.1)).collect())
                } else {
                    Value::Map(
                        entries.iter().map(|entry| (child(entry.0), child(entry.1))).collect(),
                    )
                }
            }
            Item::Constant(index) => {
                self.describe(&String::from_utf8_lossy(&cells.texts[index as usize]))
            }
            Item::Object(index) => self.describe(self.data.objects[index as usize].class()),
        }
    }

    fn describe(&mut self, description: &str) -> Value {
        self.is_lossy = true;
        description.into()
    }
}

impl Typed for Tree {
    fn lua_type(_: &mut Definitions) -> String {
        "any".into()
    }
}

impl FromLua for Tree {
    fn from_lua(value: LuaValue, lua: &mut Lua) -> LuaResult<Self> {
        let data = Data::capture(value, None, &Data::default());
        let data =
            data.map_err(|refusal| fail(format!("the value{} {}", refusal.path, refusal.cause)))?;
        lua.charge(data.bytes())?;
        data.to_tree().ok_or_else(|| {
            fail(format!(
                "this holds only numbers, strings, booleans and tables, up to {MAX_DEPTH} deep and {} KiB",
                MAX_BYTES >> 10
            ))
        })
    }
}

impl ToLua for Tree {
    /// A message from a replay or a peer may be any CBOR. What Lua has no form for becomes nil.
    fn into_lua(self, lua: &mut Lua) -> LuaResult<LuaValue> {
        lua.charge(10)?;
        match self.0 {
            Value::Bool(flag) => flag.into_lua(lua),
            Value::Integer(number) => i64::try_from(number).ok().into_lua(lua),
            Value::Float(number) => number.into_lua(lua),
            Value::Text(text) => lua.string(text),
            Value::Bytes(bytes) => lua.string(bytes),
            Value::Array(items) => Vec::from_iter(items.into_iter().map(Self)).into_lua(lua),
            Value::Map(mut entries) => {
                entries.retain(|(key, _)| match key {
                    Value::Integer(number) => i64::try_from(*number).is_ok(),
                    Value::Float(number) => !number.is_nan(),
                    _ => key.is_text() || key.is_bytes() || key.is_bool(),
                });
                Keyed(entries.into_iter().map(|(key, value)| (Self(key), Self(value))).collect())
                    .into_lua(lua)
            }
            _ => Ok(LuaValue::Nil),
        }
    }
}
