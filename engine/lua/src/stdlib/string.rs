//! Guards round the string functions whose time or output the interpreter does not bound.

use std::cell::RefCell;

use lua_types::closure::{LuaCClosure, LuaClosure};
use lua_types::gc::GcRef;
use lua_vm::api;

use super::base::to_string;
use super::directives::directives;
use crate::vm::{Lua, LuaError, LuaResult, LuaString, LuaValue, MAX_STRING_BYTES, Table, fail};

/// `gsub` may run if its output cannot pass this. The true length is checked afterwards.
const MAX_GSUB_BYTES: u64 = 64 << 20;
const ALL_RESULTS: i32 = -1;

/// A guard gets the interpreter's own function, and finds its arguments on the stack.
type Guard = fn(&mut Lua, LuaValue) -> LuaResult<usize>;

pub(super) fn install_guards(lua: &mut Lua, library: Table) -> LuaResult<()> {
    let guards: [(_, Guard); _] =
        [("find", find), ("match", search), ("gmatch", gmatch), ("gsub", gsub), ("format", format)];
    for (name, guard) in guards {
        let original = lua.field(library, name)?;
        // The original is in no table now, so the interpreter cannot find its name for a message.
        let name_it = move |error: LuaError| match error.message_lossy() {
            message if message.contains(" to '?' (") => {
                fail(message.replace(" to '?' (", &format!(" to '{name}' (")))
            }
            _ => error,
        };
        let function = lua.function(move |lua| guard(lua, original).map_err(name_it));
        lua.set_field(library, name, function)?;
    }
    let iterator = lua.function(|lua| {
        let weight = upvalue(lua, 1).as_int().unwrap_or(1);
        lua.weighted(weight as usize, |lua| forward(lua, upvalue(lua, 0)))
    });
    lua.set_internal("gmatch", iterator);
    let replacer = lua.function(replace_and_count);
    lua.set_internal("gsub", replacer);
    Ok(())
}

/// Calls `function` with the running function's arguments, and returns all its results.
fn forward(lua: &mut Lua, function: LuaValue) -> LuaResult<usize> {
    let count = lua.argument_count();
    lua.results(&[function])?;
    api::rotate(lua.state, 1, 1);
    api::call_k(lua.state, count, ALL_RESULTS, 0, None)?;
    Ok(lua.argument_count() as usize)
}

fn set_argument(lua: &mut Lua, number: i32, value: LuaValue) {
    lua.state.set_at(lua.state.current_call_info().func + number, value);
}

/// A closure of the internal function with this name.
fn closure(lua: &Lua, name: &str, upvalues: [LuaValue; 2]) -> LuaValue {
    let LuaValue::Function(LuaClosure::LightC(func)) = lua.internal(name) else {
        return LuaValue::Nil;
    };
    let closure = LuaCClosure { func, upvalues: RefCell::new(upvalues.into()) };
    LuaValue::Function(LuaClosure::C(GcRef::new(closure)))
}

fn upvalue(lua: &Lua, index: usize) -> LuaValue {
    match lua.value_at(0) {
        LuaValue::Function(LuaClosure::C(closure)) => closure.upvalues.borrow()[index],
        _ => LuaValue::Nil,
    }
}

fn text_at(lua: &mut Lua, number: i32) -> LuaResult<LuaString> {
    lua.string_or_number(lua.value_at(number))
}

pub(super) fn repeat(lua: &mut Lua) -> LuaResult<usize> {
    let text = text_at(lua, 1)?;
    let count = lua.argument::<i64>(2)?.max(0) as u64;
    let separator: Option<LuaString> = lua.argument(3)?;
    let separator = separator.as_ref().map_or(&[][..], |separator| separator.as_bytes());
    let unit = [text.as_bytes(), separator].concat();
    let length = count.saturating_mul(unit.len() as u64).saturating_sub(separator.len() as u64);
    lua.check_string_length(length)?;
    let repeated = lua.string(Vec::from_iter(unit.into_iter().cycle().take(length as usize)))?;
    lua.results(&[repeated])
}

/// The interpreter counts the steps of a match. This is how long one step can take, as a set scans
/// the pattern, and `%b` or `%1` scans the subject.
fn step_weight(lua: &mut Lua) -> LuaResult<usize> {
    let subject = text_at(lua, 1)?;
    let pattern = text_at(lua, 2)?;
    let has_class = |test: fn(&u8) -> bool| {
        pattern.as_bytes().windows(2).any(|pair| pair[0] == b'%' && test(&pair[1]))
    };
    let balance = if has_class(|&class| class == b'b') { subject.len() / 16 } else { 0 };
    let reference = if has_class(u8::is_ascii_digit) { subject.len() / 256 } else { 0 };
    Ok(1 + pattern.len() / 8 + balance + reference)
}

fn search(lua: &mut Lua, original: LuaValue) -> LuaResult<usize> {
    let weight = step_weight(lua)?;
    lua.weighted(weight, |lua| forward(lua, original))
}

/// A search for plain text counts no steps, so it is charged for its worst case.
fn find(lua: &mut Lua, original: LuaValue) -> LuaResult<usize> {
    let [subject, pattern] = [text_at(lua, 1)?, text_at(lua, 2)?].map(|text| text.len() as u64);
    lua.charge((subject * (pattern / 64) / 4).min(u32::MAX.into()) as usize)?;
    search(lua, original)
}

fn gmatch(lua: &mut Lua, original: LuaValue) -> LuaResult<usize> {
    let weight = step_weight(lua)?;
    forward(lua, original)?;
    lua.results(&[closure(lua, "gmatch", [lua.value_at(1), LuaValue::Int(weight as i64)])])
}

fn gsub(lua: &mut Lua, original: LuaValue) -> LuaResult<usize> {
    let subject_bytes = text_at(lua, 1)?.len() as u64;
    match lua.value_at(3) {
        LuaValue::Str(text) if (subject_bytes + 1) * text.len() as u64 > MAX_GSUB_BYTES => {
            return Err(fail(
                "string.gsub: the replacement is too long for a string of this length",
            ));
        }
        replacement @ (LuaValue::Table(_) | LuaValue::Function(_)) => {
            set_argument(lua, 3, closure(lua, "gsub", [replacement, LuaValue::Int(0)]));
        }
        _ => {}
    }
    let count = search(lua, original)?;
    check_result_length(lua)?;
    Ok(count)
}

/// Looks up or calls the replacement of `gsub`, and adds up the lengths of what it gives.
fn replace_and_count(lua: &mut Lua) -> LuaResult<usize> {
    match upvalue(lua, 0) {
        table @ LuaValue::Table(_) => {
            let value = lua.state.table_get_with_tm(&table, &lua.value_at(1))?;
            set_argument(lua, 1, value);
        }
        function => _ = forward(lua, function)?,
    }
    let value = lua.value_at(1);
    let length = value.as_string().map_or(0, |text| text.len() as i64);
    let total = upvalue(lua, 1).as_int().unwrap_or(0) + length;
    if let LuaValue::Function(LuaClosure::C(closure)) = lua.value_at(0) {
        closure.upvalues.borrow_mut()[1] = LuaValue::Int(total);
    }
    if total > MAX_STRING_BYTES as i64 {
        lua.check_string_length(total as u64)?;
    }
    lua.results(&[value])
}

fn check_result_length(lua: &mut Lua) -> LuaResult<()> {
    lua.check_string_length(lua.value_at(1).as_string().map_or(0, |text| text.len() as u64))
}

/// Addresses, and the sign of a NaN, differ between machines, so none may reach the text.
fn format(lua: &mut Lua, original: LuaValue) -> LuaResult<usize> {
    let template = text_at(lua, 1)?;
    let mut total_bytes = 0;
    for (number, directive) in (2..=lua.argument_count()).zip(directives(template.as_bytes())) {
        if directive.conversion == b'p' {
            return Err(fail(
                "string.format: %p is not available, as addresses differ between runs",
            ));
        }
        let value = match lua.value_at(number) {
            LuaValue::Float(float) if float.is_nan() => LuaValue::Float(f64::NAN),
            LuaValue::Float(float) => directive.round(float).unwrap_or(LuaValue::Float(float)),
            LuaValue::Int(whole) => directive.round(whole as f64).unwrap_or(LuaValue::Int(whole)),
            value @ (LuaValue::Table(_) | LuaValue::Function(_) | LuaValue::UserData(_)) => {
                LuaValue::Str(to_string(value, lua)?)
            }
            value => value,
        };
        total_bytes += value.as_string().map_or(16, |text| text.len() as u64);
        set_argument(lua, number, value);
    }
    lua.check_string_length(total_bytes)?;
    let count = forward(lua, original)?;
    check_result_length(lua)?;
    Ok(count)
}
