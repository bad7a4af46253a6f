//! Global functions: iteration in the order of keys, metatables, `tostring`, `print` and `require`.

use std::cmp::Ordering;

use coinop::printable;

use super::Replacement;
use crate::data::Data;
use crate::host::Phase;
use crate::vm::{Lua, LuaResult, LuaString, LuaValue, Table, fail, list_length};

pub(super) const FUNCTIONS: &[Replacement] = &[
    ("getmetatable", get_metatable),
    ("next", next),
    ("pairs", pairs),
    ("print", print),
    ("rawlen", raw_length),
    ("require", require),
    ("setmetatable", set_metatable),
    ("tostring", |lua| {
        let text = to_string(lua.value_at(1), lua)?;
        lua.results(&[LuaValue::Str(text)])
    }),
];

/// A line of output costs this many instructions, so that a loop cannot flood the terminal.
const PRINT_COST: usize = 10_000;

/// Orders numbers, then strings by their bytes, then booleans. Other keys have no order.
pub(crate) fn compare_keys(a: &LuaValue, b: &LuaValue) -> Ordering {
    use LuaValue::{Bool, Float, Int, Str};
    let rank = |key: &LuaValue| match key {
        Int(_) | Float(_) => 0,
        Str(_) => 1,
        Bool(_) => 2,
        _ => 3,
    };
    match (a, b) {
        (Int(a), Int(b)) => a.cmp(b),
        (Float(a), Float(b)) => a.total_cmp(b),
        (Int(a), Float(b)) => (*a as f64).total_cmp(b).then(Ordering::Less),
        (Float(a), Int(b)) => a.total_cmp(&(*b as f64)).then(Ordering::Greater),
        (Str(a), Str(b)) => a.as_bytes().cmp(b.as_bytes()),
        (Bool(a), Bool(b)) => a.cmp(b),
        _ => rank(a).cmp(&rank(b)),
    }
}

fn keys(table: Table, lua: &mut Lua) -> LuaResult<Vec<LuaValue>> {
    let mut keys = Vec::new();
    table.for_each_entry(|key, _| keys.push(*key));
    lua.charge(4 * keys.len())?;
    if keys.iter().any(|key| key.is_collectable() && key.as_string().is_none()) {
        return Err(fail(
            "tables and functions have no order as keys; use a number or a string as the key",
        ));
    }
    Ok(keys)
}

pub(crate) fn sorted_keys(table: Table, lua: &mut Lua) -> LuaResult<Vec<LuaValue>> {
    let mut keys = keys(table, lua)?;
    keys.sort_unstable_by(compare_keys);
    Ok(keys)
}

fn next(lua: &mut Lua) -> LuaResult<usize> {
    let table: Table = lua.argument(1)?;
    let last = lua.value_at(2);
    let is_later = |key: &LuaValue| last.is_nil() || compare_keys(key, &last).is_gt();
    match keys(table, lua)?.into_iter().filter(is_later).min_by(compare_keys) {
        Some(key) => lua.results(&[key, table.get(&key)]),
        None => lua.results(&[LuaValue::Nil]),
    }
}

/// The loop's state is a list of the table, a cursor into this list, and the sorted keys.
fn pairs(lua: &mut Lua) -> LuaResult<usize> {
    let table: Table = lua.argument(1)?;
    let metamethod = lua.metafield(LuaValue::Table(table), "__pairs")?;
    if !metamethod.is_nil() {
        lua.results(&[metamethod, LuaValue::Table(table)])?;
        lua_vm::api::call_k(lua.state, 1, 3, 0, None)?;
        return Ok(3);
    }
    let keys = sorted_keys(table, lua)?;
    let state = lua.new_table(keys.len() + 2, 0)?;
    for (index, value) in
        (1..).zip([LuaValue::Table(table), LuaValue::Int(3)].into_iter().chain(keys))
    {
        lua.set(state, LuaValue::Int(index), value)?;
    }
    lua.results(&[lua.internal("pairs"), LuaValue::Table(state), LuaValue::Nil])
}

pub(super) fn install_iterator(lua: &mut Lua) {
    let iterator = lua.function(|lua| {
        let state: Table = lua.argument(1)?;
        let (LuaValue::Table(table), LuaValue::Int(mut cursor)) =
            (state.get_int(1), state.get_int(2))
        else {
            return Err(fail("this is not the state of a pairs loop"));
        };
        loop {
            let key = state.get_int(cursor);
            let value = if key.is_nil() { key } else { table.get(&key) };
            cursor = cursor.wrapping_add(1);
            // A key whose entry was removed during the loop is skipped.
            if key.is_nil() || !value.is_nil() {
                lua.set(state, LuaValue::Int(2), LuaValue::Int(cursor))?;
                return lua.results(&[key, value]);
            }
            lua.charge(1)?;
        }
    });
    lua.set_internal("pairs", iterator);
}

fn raw_length(lua: &mut Lua) -> LuaResult<usize> {
    let length = match lua.value_at(1) {
        LuaValue::Str(text) => text.len() as i64,
        _ => list_length(lua.argument(1)?),
    };
    lua.results(&[LuaValue::Int(length)])
}

/// Only a table's metatable is given out, so that a script cannot change those of other types.
fn get_metatable(lua: &mut Lua) -> LuaResult<usize> {
    let value = lua.value_at(1);
    let metatable = value.as_table().and_then(|table| table.metatable());
    match lua.metafield(value, "__metatable")? {
        LuaValue::Nil => lua.results(&[metatable.map_or(LuaValue::Nil, LuaValue::Table)]),
        substitute => lua.results(&[substitute]),
    }
}

fn set_metatable(lua: &mut Lua) -> LuaResult<usize> {
    let table: Table = lua.argument(1)?;
    let metatable: Option<Table> = lua.argument(2)?;
    if !lua.metafield(LuaValue::Table(table), "__metatable")?.is_nil() {
        return Err(fail("cannot change a protected metatable"));
    }
    lua.set_metatable(table, metatable)?;
    if !lua.metafield(LuaValue::Table(table), "__pow")?.is_nil() {
        return Err(fail("`^` works only on numbers; give the table a method in place of __pow"));
    }
    lua.results(&[LuaValue::Table(table)])
}

/// Lua would add a table's address, which differs from run to run.
pub(super) fn to_string(value: LuaValue, lua: &mut Lua) -> LuaResult<LuaString> {
    let metamethod = lua.metafield(value, "__tostring")?;
    let text = match value {
        _ if !metamethod.is_nil() => lua.call(metamethod, &[value])?,
        LuaValue::Str(_) | LuaValue::Int(_) | LuaValue::Float(_) => value,
        LuaValue::Bool(flag) => lua.string(flag.to_string())?,
        _ => lua.string(value.type_name())?,
    };
    lua.string_or_number(text)
}

/// A table of plain data is printed with its contents.
fn print(lua: &mut Lua) -> LuaResult<usize> {
    let mut words = Vec::new();
    for number in 1..=lua.argument_count() {
        let value = lua.value_at(number);
        let is_plain = value.as_table().is_some() && lua.metafield(value, "__tostring")?.is_nil();
        let data = is_plain.then(|| Data::capture(value, None, &Data::default()).ok());
        let word = match data.flatten() {
            Some(data) => lua.charge(data.bytes()).map(|()| data.to_string())?,
            None => String::from_utf8_lossy(to_string(value, lua)?.as_bytes()).into_owned(),
        };
        lua.charge(10 * word.len())?;
        words.push(word);
    }
    lua.charge(PRINT_COST)?;
    if !lua.host.is_quiet.get() {
        tracing::info!("{}", printable(&words.join("  ")));
    }
    Ok(0)
}

fn require(lua: &mut Lua) -> LuaResult<usize> {
    let name: String = lua.argument(1)?;
    let module = lua.require(&name)?;
    lua.results(&[module])
}

impl Lua<'_> {
    /// Runs the script that a module's name stands for, once, and returns its result.
    fn require(&mut self, name: &str) -> LuaResult<LuaValue> {
        let modules = *self.internal("modules").as_table().expect("the table of modules");
        let stem = name.trim_start_matches("./").trim_end_matches(".lua").replace('\\', "/");
        let stem = if stem.contains('/') { stem } else { stem.replace('.', "/") };
        let key = stem.to_lowercase();
        match self.field(modules, &key)? {
            LuaValue::Nil => {}
            LuaValue::Bool(false) => {
                return Err(fail(format!(
                    "`{name}` requires itself, directly or through another file"
                )));
            }
            module => return Ok(module),
        }
        self.host.require_phase("require", &[Phase::Load, Phase::Test])?;
        let mut files = self.host.files.borrow_mut();
        let found = files.read_script(&format!("{stem}.lua"));
        let found =
            found.or_else(|error| files.read_script(&format!("{stem}/init.lua")).or(Err(error)));
        drop(files);
        let (path, source) = found.map_err(|error| fail(error.headline()))?;
        let script = self.compile(&path, &source)?;
        self.set_field(modules, &key, false)?;
        let argument = self.string(name)?;
        let result = self.call(script, &[argument]);
        let module =
            result.map(|module| if module.is_falsy() { LuaValue::Bool(true) } else { module });
        self.set_field(modules, &key, module.as_ref().ok().copied())?;
        module
    }
}
