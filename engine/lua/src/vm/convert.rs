//! Converts values between Lua and Rust. Each conversion also names its type for the editor.

use std::fmt::Display;

use coinop::Colour;
use coinop::math::{Vec2, Vec3};

use super::{Lua, LuaError, LuaResult, LuaString, LuaValue, Table, fail, list_length};
use crate::definitions::{Definitions, Typed};
use crate::stdlib::sorted_keys;

/// A list that the engine reads has at most this many items.
const MAX_LIST_LENGTH: i64 = 4096;

pub(crate) trait FromLua: Typed + Sized {
    fn from_lua(value: LuaValue, lua: &mut Lua) -> LuaResult<Self>;
}

pub(crate) trait ToLua {
    fn into_lua(self, lua: &mut Lua) -> LuaResult<LuaValue>;
}

pub(crate) fn expected(what: impl Display, found: LuaValue) -> LuaError {
    let found = match found {
        LuaValue::Nil => "nil".into(),
        LuaValue::Bool(flag) => flag.to_string(),
        LuaValue::Int(number) => number.to_string(),
        LuaValue::Float(number) => format!("{number:?}"),
        LuaValue::Str(text) => format!("\"{:.40}\"", String::from_utf8_lossy(text.as_bytes())),
        _ => format!("a {}", found.type_name()),
    };
    fail(format!("expected {what}, but got {found}"))
}

/// Implements the conversions of a type that needs no interpreter.
macro_rules! simple {
    ($type:ty, $name:literal, $what:literal, $from:expr $(, $into:expr)?) => {
        impl Typed for $type {
            fn lua_type(_: &mut Definitions) -> String {
                $name.into()
            }
        }

        impl FromLua for $type {
            #[inline]
            fn from_lua(value: LuaValue, _: &mut Lua) -> LuaResult<Self> {
                $from(value).ok_or_else(|| expected($what, value))
            }
        }

        $(impl ToLua for $type {
            fn into_lua(self, _: &mut Lua) -> LuaResult<LuaValue> {
                Ok($into(self))
            }
        })?
    };
}

fn number(value: LuaValue) -> Option<f64> {
    value.as_float().or(value.as_int().map(|integer| integer as f64))
}

fn finite(value: LuaValue) -> Option<f32> {
    number(value).map(|number| number as f32).filter(|number| number.is_finite())
}

fn integer<T: TryFrom<i64>>(value: LuaValue) -> Option<T> {
    let whole = value.as_float().filter(|number| number.fract() == 0.0 && number.abs() < 9e18);
    value.as_int().or(whole.map(|number| number as i64))?.try_into().ok()
}

fn from_integer(number: impl Into<i64>) -> LuaValue {
    LuaValue::Int(number.into())
}

/// A Lua function that is an argument of the running Rust function.
#[derive(Clone, Copy)]
pub(crate) struct Function(pub(crate) LuaValue);

fn function(value: LuaValue) -> Option<Function> {
    matches!(value, LuaValue::Function(_)).then_some(Function(value))
}

simple!(LuaValue, "any", "anything", Some, std::convert::identity);
simple!(bool, "boolean", "a boolean", |value: LuaValue| Some(value.is_truthy()), LuaValue::Bool);
simple!(f64, "number", "a number", number, LuaValue::Float);
simple!(f32, "number", "a finite number", finite, |number: f32| LuaValue::Float(number.into()));
simple!(i64, "integer", "a whole number", integer, LuaValue::Int);
simple!(i32, "integer", "a whole number", integer, from_integer);
simple!(u32, "integer", "a whole number from 0 up", integer, from_integer);
simple!(u16, "integer", "a whole number from 0 to 65535", integer);
simple!(u8, "integer", "a whole number from 0 to 255", integer, from_integer);
simple!(i8, "integer", "a whole number from -128 to 127", integer);
simple!(Table, "table", "a table", |value: LuaValue| value.as_table().copied(), LuaValue::Table);
simple!(LuaString, "string", "a string", |value: LuaValue| value.as_string().copied());
simple!(Function, "function", "a function", function);
simple!(String, "string", "a string", |value: LuaValue| {
    Some(String::from_utf8_lossy(value.as_string()?.as_bytes()).into_owned())
});

impl ToLua for String {
    fn into_lua(self, lua: &mut Lua) -> LuaResult<LuaValue> {
        lua.string(self)
    }
}

impl ToLua for &str {
    fn into_lua(self, lua: &mut Lua) -> LuaResult<LuaValue> {
        lua.string(self)
    }
}

/// Text to show. A number is accepted too.
pub(crate) struct Text(pub(crate) String);

impl Text {
    const MAX_BYTES: usize = 16 << 10;
    /// Shaping a letter costs about as much as this many instructions.
    const COST_PER_BYTE: usize = 200;
}

impl Typed for Text {
    fn lua_type(definitions: &mut Definitions) -> String {
        definitions.alias("Text", "", "string|number")
    }
}

impl FromLua for Text {
    fn from_lua(value: LuaValue, lua: &mut Lua) -> LuaResult<Self> {
        let text = lua.string_or_number(value)?;
        if text.len() > Self::MAX_BYTES {
            return Err(fail(format!("a text is limited to {} KiB", Self::MAX_BYTES >> 10)));
        }
        lua.charge(text.len() * Self::COST_PER_BYTE)?;
        Ok(Self(String::from_utf8_lossy(text.as_bytes()).into_owned()))
    }
}

impl Lua<'_> {
    pub(crate) fn string_or_number(&mut self, value: LuaValue) -> LuaResult<LuaString> {
        match value {
            LuaValue::Str(text) => Ok(text),
            LuaValue::Int(_) | LuaValue::Float(_) => {
                lua_vm::object::num_to_string(self.state, &value)
            }
            _ => Err(expected("a string or a number", value)),
        }
    }
}

impl<T: Typed> Typed for Option<T> {
    fn lua_type(definitions: &mut Definitions) -> String {
        T::lua_type(definitions) + "?"
    }
}

impl<T: FromLua> FromLua for Option<T> {
    #[inline]
    fn from_lua(value: LuaValue, lua: &mut Lua) -> LuaResult<Self> {
        if value.is_nil() { Ok(None) } else { T::from_lua(value, lua).map(Some) }
    }
}

impl<T: ToLua> ToLua for Option<T> {
    fn into_lua(self, lua: &mut Lua) -> LuaResult<LuaValue> {
        self.map_or(Ok(LuaValue::Nil), |value| value.into_lua(lua))
    }
}

impl<T: Typed> Typed for Vec<T> {
    fn lua_type(definitions: &mut Definitions) -> String {
        T::lua_type(definitions) + "[]"
    }
}

impl<T: FromLua> FromLua for Vec<T> {
    fn from_lua(value: LuaValue, lua: &mut Lua) -> LuaResult<Self> {
        let table = *value.as_table().ok_or_else(|| expected("a list", value))?;
        let length = list_length(table);
        if length > MAX_LIST_LENGTH {
            return Err(fail(format!("this list is limited to {MAX_LIST_LENGTH} items")));
        }
        lua.charge(10 * length as usize)?;
        (1..=length).map(|index| T::from_lua(table.get_int(index), lua)).collect()
    }
}

impl<T: ToLua> ToLua for Vec<T> {
    fn into_lua(self, lua: &mut Lua) -> LuaResult<LuaValue> {
        lua.charge(10 * self.len())?;
        let table = lua.new_table(self.len(), 0)?;
        for (index, item) in (1..).zip(self) {
            let value = item.into_lua(lua)?;
            lua.set(table, LuaValue::Int(index), value)?;
        }
        Ok(LuaValue::Table(table))
    }
}

/// A table's entries, in the order of their keys.
pub(crate) struct Keyed<K, V>(pub(crate) Vec<(K, V)>);

impl<K, V> Default for Keyed<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Typed, V: Typed> Typed for Keyed<K, V> {
    fn lua_type(definitions: &mut Definitions) -> String {
        format!("table<{}, {}>", K::lua_type(definitions), V::lua_type(definitions))
    }
}

impl<K: FromLua, V: FromLua> FromLua for Keyed<K, V> {
    fn from_lua(value: LuaValue, lua: &mut Lua) -> LuaResult<Self> {
        let table = Table::from_lua(value, lua)?;
        let keys = sorted_keys(table, lua)?;
        if keys.len() > MAX_LIST_LENGTH as usize {
            return Err(fail(format!("this table is limited to {MAX_LIST_LENGTH} entries")));
        }
        let entry = |key| Ok((K::from_lua(key, lua)?, V::from_lua(table.get(&key), lua)?));
        keys.into_iter().map(entry).collect::<LuaResult<_>>().map(Self)
    }
}

impl<K: ToLua, V: ToLua> ToLua for Keyed<K, V> {
    fn into_lua(self, lua: &mut Lua) -> LuaResult<LuaValue> {
        let table = lua.new_table(0, self.0.len())?;
        for (key, value) in self.0 {
            let entry = (key.into_lua(lua)?, value.into_lua(lua)?);
            lua.set(table, entry.0, entry.1)?;
        }
        Ok(LuaValue::Table(table))
    }
}

/// Reads a list of exactly `N` numbers.
fn numbers<const N: usize>(value: LuaValue) -> Option<[f32; N]> {
    let table = value.as_table().filter(|table| table.get_int(N as i64 + 1).is_nil())?;
    let mut numbers = [0.0; N];
    for (index, number) in (1..).zip(&mut numbers) {
        *number = finite(table.get_int(index))?;
    }
    Some(numbers)
}

simple!([f32; 4], "number[]", "a list of four numbers", numbers);
simple!(Vec2, "number[]", "a list of two numbers", |value| numbers(value).map(Vec2::from_array));
simple!(Vec3, "number[]", "a list of three numbers", |value| numbers(value).map(Vec3::from_array));

impl Typed for Colour {
    fn lua_type(definitions: &mut Definitions) -> String {
        let doc = "0xrrggbb, \"#rrggbb\", \"#rrggbbaa\", or three or four numbers from 0 to 1.";
        definitions.alias("Colour", doc, "integer|string|number[]")
    }
}

impl FromLua for Colour {
    fn from_lua(value: LuaValue, _: &mut Lua) -> LuaResult<Self> {
        let rgba = match value {
            LuaValue::Int(rgb @ 0..=0xffffff) => return Ok(Colour::hex(rgb as u32)),
            LuaValue::Str(text) => parse_hex(text.as_bytes()),
            _ => numbers(value)
                .or_else(|| numbers(value).map(|[r, g, b]| [r, g, b, 1.0]))
                .filter(|fractions| fractions.iter().all(|fraction| *fraction < 2.0))
                .map(|fractions| fractions.map(|fraction| (fraction * 255.0).round() as u8)),
        };
        let what = "a colour, such as 0xff8800, \"#ff8800\" or three numbers from 0 to 1";
        rgba.map(|[r, g, b, a]| Colour::rgba(r, g, b, a)).ok_or_else(|| expected(what, value))
    }
}

fn parse_hex(text: &[u8]) -> Option<[u8; 4]> {
    let digits = str::from_utf8(text.strip_prefix(b"#")?).ok()?;
    let number = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some((number << 8 | 0xff).to_be_bytes()),
        8 => Some(number.to_be_bytes()),
        _ => None,
    }
}

impl ToLua for Colour {
    fn into_lua(self, lua: &mut Lua) -> LuaResult<LuaValue> {
        lua.string(format!("#{:08x}", u32::from_be_bytes(self.to_bytes())))
    }
}
