//! What the rules use besides their state: events, copies and saved values.

use std::hash::{Hash, Hasher};

use crate::binding::Module;
use crate::data::{Data, Tree};
use crate::host::Phase;
use crate::vm::{Lua, LuaResult, LuaValue, Table, ToLua, entries_of, fail};

const EVENT_COST: usize = 2000;
const MAX_SAVE_BYTES: usize = 1 << 20;
const MAX_KEY_BYTES: usize = 64;

pub(super) fn bind(module: Module) -> Module {
    module
        .with("copy(value)", "A deep copy of a table, a grid or a physics world.", copy)
        .only_in(&[Phase::Step, Phase::Start, Phase::Bot, Phase::Test])
        .with(
            "emit(event)",
            "Sends a copy of a value to `frame.events`. Outside game.step it is ignored.",
            emit,
        )
}

fn capture(lua: &mut Lua, value: LuaValue, what: &str) -> LuaResult<Data> {
    let data = Data::capture(value, Some(&lua.host.constants.borrow()), &Data::default());
    let data = data.map_err(|refusal| fail(format!("{what}{} {}", refusal.path, refusal.cause)))?;
    lua.charge(data.bytes() / 8)?;
    Ok(data)
}

fn emit(lua: &mut Lua, event: LuaValue) -> LuaResult<()> {
    if lua.host.phase.get() == Phase::Step {
        lua.charge(EVENT_COST)?;
        let event = capture(lua, event, "the event")?;
        // The caller's line counts too, because a helper function often emits every event.
        let mut site = rustc_hash::FxHasher::default();
        for frame in lua.stack_frames(2) {
            (frame.path, frame.line).hash(&mut site);
        }
        lua.host.events.borrow_mut().push((site.finish(), event));
    }
    Ok(())
}

/// Functions, assets and metatables are shared with the original.
fn copy(lua: &mut Lua, value: LuaValue) -> LuaResult<LuaValue> {
    let mut copies = rustc_hash::FxHashMap::default();
    let mut unfilled: Vec<(Table, Table)> = Vec::new();
    let mut copy_of = |lua: &mut Lua, value, unfilled: &mut Vec<_>| -> LuaResult<LuaValue> {
        lua.charge(10)?;
        Ok(match value {
            LuaValue::Table(table) => *copies.entry(table.identity()).or_insert_with(|| {
                let copy = lua.state.new_table();
                unfilled.push((table, copy));
                LuaValue::Table(copy)
            }),
            LuaValue::UserData(userdata) => {
                *copies.entry(userdata.identity()).or_insert_with(|| {
                    crate::object::Object::of(value).map_or(value, |object| object.to_userdata(lua))
                })
            }
            _ => value,
        })
    };
    let root = copy_of(lua, value, &mut unfilled)?;
    while let Some((original, copy)) = unfilled.pop() {
        lua.set_metatable(copy, original.metatable())?;
        for (key, value) in entries_of(original) {
            let value = copy_of(lua, value, &mut unfilled)?;
            lua.set(copy, key, value)?;
        }
    }
    Ok(root)
}

pub(super) fn save_module() -> Module {
    Module::new("save", "Values that last from one run to the next, such as unlocks and coins.")
        .with(
            "get(key)",
            "A copy of the value, or nil. The view gets it as it was when the run began.",
            get,
        )
        .only_in(&[Phase::Step, Phase::Bot])
        .with(
            "set(key, value)",
            "Stores plain data. Nil deletes the key. A bot's call is not kept.",
            set,
        )
}

fn get(lua: &mut Lua, key: String) -> LuaResult<LuaValue> {
    if matches!(lua.host.phase.get(), Phase::Load | Phase::Test) {
        return Err(fail(
            "save.get belongs in one of the game's functions, as no run has begun here",
        ));
    }
    let value: Tree = lua.host.save_data.borrow().get(&key);
    value.into_lua(lua)
}

fn set(lua: &mut Lua, key: String, value: Option<Tree>) -> LuaResult<()> {
    let mut data = lua.host.save_data.borrow().clone();
    match value {
        Some(value) => data.set(&key, value),
        None => data.remove(&key),
    }
    let bytes: usize = data.encoded().map(|(_, value)| MAX_KEY_BYTES + value.len()).sum();
    if key.len() > MAX_KEY_BYTES || bytes > MAX_SAVE_BYTES {
        return Err(fail(format!(
            "saves are limited to {} MiB, with keys of {MAX_KEY_BYTES} bytes",
            MAX_SAVE_BYTES >> 20
        )));
    }
    lua.host.save_data.replace(data);
    lua.charge(bytes / 4)
}
