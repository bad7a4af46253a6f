//! Replaces three of Lua's operators, by inserting a marker operand into the source text.
//!
//! The interpreter's `^` gives different bits on different platforms. Its `#` depends on a table's
//! history if the list has holes, so it can change when a state is restored. And its `..` can make a
//! string of any size in one instruction. Each marker has a metamethod that does the work instead:
//!
//! | Written | Compiled |
//! |---|---|
//! | `a ^ b` | `a ^ POWER ^ b` |
//! | `#t` | `LENGTH ^ t` |
//! | `a .. b` | `a .. JOIN .. b` |
//!
//! Precedence and line numbers stay as they were.

use std::cell::Cell;
use std::rc::Rc;

use super::tokens::{tokens, with_plain_spaces};
use super::{Lua, LuaResult, LuaValue, Table, fail};
use crate::stdlib::power;

const MARKERS: [&str; 3] = ["length", "power", "join"];

impl Lua<'_> {
    pub(super) fn install_operators(&mut self) -> LuaResult<()> {
        let exponent = Cell::new(0.0);
        let metamethods = [
            ("__pow", self.function(length)),
            ("__pow", self.function(move |lua| raise(lua, &exponent))),
            ("__concat", self.function(check_join)),
        ];
        for (name, (event, function)) in MARKERS.into_iter().zip(metamethods) {
            let metatable = self.new_table(0, 1)?;
            self.set_field(metatable, event, function)?;
            self.set_internal(name, LuaValue::Table(metatable));
            let marker = self.userdata(name, Rc::new(()), 0);
            self.set_internal(name, marker);
        }
        Ok(())
    }

    /// Compiles a script, and returns the function that runs it.
    pub(crate) fn compile(&mut self, name: &str, source: &str) -> LuaResult<LuaValue> {
        let source = source.strip_prefix("#!").map_or(source.into(), |rest| format!("--{rest}"));
        let source = with_plain_spaces(&source);
        // The original is compiled first, so that a syntax error quotes what the maker wrote.
        self.compile_text(name, &source)?;
        let with_markers = self.compile_text(name, &insert_markers(&source))?;
        self.call(with_markers, &MARKERS.map(|name| self.internal(name)))
    }
}

/// Returns a chunk that takes the three markers and returns the script as a function.
fn insert_markers(source: &str) -> String {
    // The script must not be able to name a marker.
    let suffix = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(source.as_bytes()));
    let [length, power, join] = MARKERS.map(|name| format!("{name}_{suffix}"));
    let mut output = format!("local {length}, {power}, {join} = ...; return function(...) ");
    for token in tokens(source) {
        match token {
            "#" => output.extend([" ", &length, "^"]),
            "^" => output.extend(["^", &power, "^"]),
            ".." => output.extend(["..", &join, " .."]),
            _ => output.push_str(token),
        }
    }
    output + "\nend"
}

/// A border of a list: an index that has a value, where the next has none. Lua allows any border,
/// and this one depends only on the table's contents.
pub(crate) fn list_length(table: Table) -> i64 {
    let mut present = 0;
    let mut absent = 1;
    while absent < 1 << 40 && !table.get_int(absent).is_nil() {
        present = absent;
        absent *= 2;
    }
    while absent - present > 1 {
        let middle = i64::midpoint(present, absent);
        if table.get_int(middle).is_nil() { absent = middle } else { present = middle }
    }
    present
}

fn length(lua: &mut Lua) -> LuaResult<usize> {
    let operand = lua.value_at(2);
    let length = match (operand, lua.metafield(operand, "__len")?) {
        (LuaValue::Str(text), _) => LuaValue::Int(text.len() as i64),
        (LuaValue::Table(table), LuaValue::Nil) => LuaValue::Int(list_length(table)),
        (LuaValue::Table(_), metamethod) => lua.call(metamethod, &[operand])?,
        _ => return Err(fail(format!("attempt to get length of a {} value", operand.type_name()))),
    };
    lua.results(&[length])
}

/// This runs twice in a row: for `POWER ^ b`, which keeps the exponent, and then for `a ^ POWER`.
fn raise(lua: &mut Lua, exponent: &Cell<f64>) -> LuaResult<usize> {
    let marker = lua.internal("power");
    let is_first_half = lua.value_at(1) == marker;
    let index = if is_first_half { 2 } else { 1 };
    let number = lua_vm::api::to_number_x(lua.state, index).ok_or_else(|| {
        fail(format!(
            "attempt to perform arithmetic on a {} value",
            lua.value_at(index).type_name()
        ))
    })?;
    if is_first_half {
        exponent.set(number);
        return lua.results(&[marker]);
    }
    lua.results(&[LuaValue::Float(power(number, exponent.get()))])
}

/// Evaluates `JOIN .. b` to `b`, after checking the length of the string that `a .. b` will make.
fn check_join(lua: &mut Lua) -> LuaResult<usize> {
    let right = lua.value_at(2);
    if matches!(right, LuaValue::Nil | LuaValue::Bool(_) | LuaValue::Function(_)) {
        return Err(fail(format!("attempt to concatenate a {} value", right.type_name())));
    }
    // The three operands of the instruction are on the stack, just below this function.
    let left = lua.value_at(-3);
    let bytes = |value: LuaValue| value.as_string().map_or(0, |text| text.len() as u64);
    lua.check_string_length(bytes(left) + bytes(right))?;
    lua.results(&[right])
}
