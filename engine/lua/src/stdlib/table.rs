//! The `table` library. It uses the deterministic length of a list, charges for its loops, and
//! ignores metatables.

use super::Replacement;
use crate::vm::{Lua, LuaResult, LuaString, LuaValue, Table, fail, list_length};

pub(super) const FUNCTIONS: &[Replacement] = &[
    ("concat", concat),
    ("insert", insert),
    ("move", move_items),
    ("remove", remove),
    ("sort", sort),
    ("unpack", unpack),
];

/// Charges for a loop over `first..=last`, before it starts.
fn charge_range(lua: &mut Lua, first: i64, last: i64) -> LuaResult<()> {
    let count = last.saturating_sub(first).saturating_add(1).clamp(0, i32::MAX.into());
    lua.charge(count as usize)
}

/// Copies `first..=last` to the indices from `to` on. The two ranges may overlap.
fn copy_range(
    lua: &mut Lua,
    [from_table, to_table]: [Table; 2],
    first: i64,
    last: i64,
    to: i64,
) -> LuaResult<()> {
    charge_range(lua, first, last)?;
    let count = last.saturating_sub(first).saturating_add(1);
    for step in 0..count {
        let offset = if to > first { count - 1 - step } else { step };
        lua.set(
            to_table,
            LuaValue::Int(to.wrapping_add(offset)),
            from_table.get_int(first + offset),
        )?;
    }
    Ok(())
}

fn out_of_bounds(position: i64, length: i64) -> crate::vm::LuaError {
    fail(format!("position {position} is out of bounds in a list of {length}"))
}

fn insert(lua: &mut Lua) -> LuaResult<usize> {
    let table = lua.argument(1)?;
    let length = list_length(table);
    let count = lua.argument_count();
    let position = match count {
        2 => length + 1,
        3 => lua.argument(2)?,
        _ => return Err(fail("table.insert takes a list, an optional position and a value")),
    };
    if !(1..=length + 1).contains(&position) {
        return Err(out_of_bounds(position, length));
    }
    copy_range(lua, [table; 2], position, length, position + 1)?;
    lua.set(table, LuaValue::Int(position), lua.value_at(count))?;
    Ok(0)
}

fn remove(lua: &mut Lua) -> LuaResult<usize> {
    let table = lua.argument(1)?;
    let length = list_length(table);
    let position = lua.argument::<Option<i64>>(2)?.unwrap_or(length);
    if position != length && !(1..=length + 1).contains(&position) {
        return Err(out_of_bounds(position, length));
    }
    let removed = table.get_int(position);
    copy_range(lua, [table; 2], position + 1, length, position)?;
    lua.set(table, LuaValue::Int(length.max(position)), LuaValue::Nil)?;
    lua.results(&[removed])
}

fn move_items(lua: &mut Lua) -> LuaResult<usize> {
    let from = lua.argument(1)?;
    let [first, last, position] = [lua.argument(2)?, lua.argument(3)?, lua.argument(4)?];
    let to = lua.argument::<Option<Table>>(5)?.unwrap_or(from);
    copy_range(lua, [from, to], first, last, position)?;
    lua.results(&[LuaValue::Table(to)])
}

/// Reads the optional first and last index at these two arguments, and charges for the range.
fn range_at(lua: &mut Lua, table: Table, number: i32) -> LuaResult<std::ops::RangeInclusive<i64>> {
    let first = lua.argument::<Option<i64>>(number)?.unwrap_or(1);
    let last = lua.argument::<Option<i64>>(number + 1)?.unwrap_or_else(|| list_length(table));
    charge_range(lua, first, last)?;
    Ok(first..=last)
}

fn unpack(lua: &mut Lua) -> LuaResult<usize> {
    let table: Table = lua.argument(1)?;
    let mut count = 0;
    for index in range_at(lua, table, 2)? {
        count +=
            lua.results(&[table.get_int(index)]).or(Err(fail("too many results to unpack")))?;
    }
    Ok(count)
}

fn concat(lua: &mut Lua) -> LuaResult<usize> {
    let table: Table = lua.argument(1)?;
    let separator: Option<LuaString> = lua.argument(2)?;
    let range = range_at(lua, table, 3)?;
    let mut bytes = Vec::new();
    for index in range.clone() {
        bytes.extend(lua.string_or_number(table.get_int(index))?.as_bytes());
        if let Some(separator) = separator.filter(|_| index < *range.end()) {
            bytes.extend(separator.as_bytes());
        }
        if bytes.len() > crate::vm::MAX_STRING_BYTES {
            break;
        }
    }
    lua.check_string_length(bytes.len() as u64)?;
    let text = lua.string(bytes)?;
    lua.results(&[text])
}

/// A stable merge sort. The standard library's sorts may panic if a comparison is inconsistent, and
/// their order of calls may change between releases of Rust.
fn sort(lua: &mut Lua) -> LuaResult<usize> {
    let table: Table = lua.argument(1)?;
    let comparison = lua.value_at(2);
    let length = list_length(table);
    charge_range(lua, 1, length.saturating_mul(10))?;
    // A copy on the stack keeps the items alive, even if the comparison empties the table.
    let copy = lua.new_table(length as usize, 0)?;
    lua.results(&[LuaValue::Table(copy)])?;
    copy_range(lua, [table, copy], 1, length, 1)?;
    let mut items: Vec<_> = (1..=length).map(|index| copy.get_int(index)).collect();
    let mut merged = Vec::with_capacity(items.len());
    let mut width = 1;
    while width < items.len() {
        for pair in items.chunks(2 * width) {
            let (mut left, mut right) = pair.split_at(width.min(pair.len()));
            while let (Some(&earlier), Some(&later)) = (left.first(), right.first()) {
                lua.charge(4)?;
                let is_swapped = match comparison {
                    LuaValue::Nil => lua.state.less_than(&later, &earlier)?,
                    _ => lua.call(comparison, &[later, earlier])?.is_truthy(),
                };
                merged.extend(if is_swapped {
                    right.split_off_first()
                } else {
                    left.split_off_first()
                });
            }
            merged.extend(left.iter().chain(right));
        }
        std::mem::swap(&mut items, &mut merged);
        merged.clear();
        width *= 2;
    }
    for (index, item) in (1..).zip(items) {
        lua.set(table, LuaValue::Int(index), item)?;
    }
    Ok(0)
}
