//! The part of Lua's standard library that a game gets. A function is replaced if the interpreter's
//! own is not deterministic or has no bound on its work, and left out if it reaches outside the game.

mod base;
mod directives;
mod math;
mod string;
mod table;

pub(crate) use base::{compare_keys, sorted_keys};
pub(crate) use math::power;

use crate::vm::{Lua, LuaResult, LuaValue, Table};

type Replacement = (&'static str, fn(&mut Lua) -> LuaResult<usize>);

const KEPT_GLOBALS: &str = "_G _VERSION assert error ipairs math pcall rawequal rawget rawset select \
    string table tonumber type utf8 xpcall";
const KEPT_MATH: &str = "abs ceil deg floor fmod huge max maxinteger min mininteger modf pi rad sqrt tointeger type ult";
const KEPT_STRING: &str = "byte char find format gmatch gsub len lower match reverse sub upper";

pub(crate) fn install(lua: &mut Lua) -> LuaResult<()> {
    let globals = lua.globals();
    let mut library = |name| {
        Ok::<_, crate::vm::LuaError>(
            *lua.field(globals, name)?.as_table().expect("a standard library"),
        )
    };
    let [math, string, table] = [library("math")?, library("string")?, library("table")?];
    replace(lua, globals, KEPT_GLOBALS, base::FUNCTIONS)?;
    replace(lua, math, KEPT_MATH, math::FUNCTIONS)?;
    replace(lua, string, KEPT_STRING, &[("rep", string::repeat)])?;
    replace(lua, table, "pack", table::FUNCTIONS)?;
    base::install_iterator(lua);
    string::install_guards(lua, string)
}

/// Empties a library but for the `kept` names, and adds `functions`.
fn replace(lua: &mut Lua, library: Table, kept: &str, functions: &[Replacement]) -> LuaResult<()> {
    for key in sorted_keys(library, lua)? {
        let name = key.as_string().map(|name| name.as_bytes());
        if !kept.split(' ').any(|kept| Some(kept.as_bytes()) == name) {
            lua.set(library, key, LuaValue::Nil)?;
        }
    }
    for &(name, function) in functions {
        let function = lua.function(function);
        lua.set_field(library, name, function)?;
    }
    Ok(())
}
