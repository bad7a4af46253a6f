//! Everything that a script made while it loaded: its globals, the locals at the top of its files,
//! and the tables that those lead to. None of it is in a snapshot, so none of it may change.
//!
//! Each constant table has a path, such as `main.lua: WEAPONS.sword`. The state refers to one by
//! that path, so a reference or a metatable is the same table after a rewind or in another process.

use std::collections::VecDeque;
use std::rc::Rc;

use lua_types::closure::LuaClosure;
use lua_types::gc::GcRef;
use lua_types::upval::UpVal;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::object::Object;
use crate::stdlib::compare_keys;
use crate::vm::{Lua, LuaResult, LuaValue, Table, definition_of, entries_of, fail};

/// A longer path is replaced by a number.
const MAX_PATH_BYTES: usize = 200;
const MAX_ENTRIES: usize = 1_000_000;

#[derive(Default)]
pub(crate) struct Constants {
    tables: Vec<ConstantTable>,
    upvalues: Vec<(GcRef<UpVal>, LuaValue, Rc<str>)>,
    objects: Vec<(LuaValue, Object, Rc<str>)>,
    /// The path of each table and userdata, by its address. It is `None` for one that is reached
    /// only through a key that has no order, and so has no path that is the same in every run.
    paths: FxHashMap<usize, Option<Rc<str>>>,
    by_path: FxHashMap<Rc<str>, LuaValue>,
}

struct ConstantTable {
    table: Table,
    metatable: Option<Table>,
    entries: Vec<(LuaValue, LuaValue)>,
    path: Rc<str>,
}

/// A breadth-first walk over the constants.
#[derive(Default)]
struct Walk {
    constants: Constants,
    queue: VecDeque<(LuaValue, String)>,
    /// The keys and values under keys that have no order. They are walked last.
    unordered: VecDeque<(LuaValue, String)>,
    seen: FxHashSet<usize>,
    /// Every value that was met, which must stay alive even if the script drops it.
    values: Vec<LuaValue>,
}

impl Constants {
    /// Records everything that the named roots lead to.
    pub(crate) fn record(lua: &mut Lua, roots: &[(&str, LuaValue)]) -> LuaResult<Self> {
        let mut walk = Walk::default();
        walk.queue.extend(roots.iter().map(|&(name, value)| (value, name.to_owned())));
        let mut has_paths = true;
        loop {
            has_paths &= !walk.queue.is_empty();
            let Some((value, path)) = walk.queue.pop_front().or_else(|| walk.unordered.pop_front())
            else {
                break;
            };
            walk.visit(lua, value, path, has_paths)?;
            if walk.values.len() > 2 * MAX_ENTRIES {
                return Err(fail("the script's tables are limited to a million entries"));
            }
        }
        let keeper = lua.new_table(walk.values.len(), 0)?;
        for (index, value) in (1..).zip(walk.values) {
            lua.set(keeper, LuaValue::Int(index), value)?;
        }
        lua.root(LuaValue::Table(keeper));
        Ok(walk.constants)
    }

    /// Returns `None` unless the object at this address is a constant.
    pub(crate) fn path_of(&self, address: usize) -> Option<Option<&str>> {
        self.paths.get(&address).map(Option::as_deref)
    }

    pub(crate) fn at_path(&self, path: &str) -> Option<LuaValue> {
        self.by_path.get(path).copied()
    }

    /// The path of something that has changed since the script loaded.
    pub(crate) fn find_change(&self) -> Option<String> {
        let upvalue =
            self.upvalues.iter().find(|(cell, value, _)| !is_same(&cell.closed_value(), value));
        let object = || {
            self.objects
                .iter()
                .find(|(value, object, _)| Object::of(*value).as_ref() != Some(object))
        };
        let path = upvalue.map(|(_, _, path)| path).or_else(|| object().map(|(_, _, path)| path));
        path.map(|path| path.to_string())
            .or_else(|| self.tables.iter().find_map(ConstantTable::find_change))
    }

    /// Undoes every change, so that the script can run again after an error.
    pub(crate) fn reset(&self, lua: &mut Lua) -> LuaResult<()> {
        for (cell, value, _) in &self.upvalues {
            cell.set_closed_value(*value);
        }
        for (value, object, _) in &self.objects {
            object.assign_to(*value);
        }
        for constant in self.tables.iter().filter(|constant| constant.find_change().is_some()) {
            let cleared =
                entries_of(constant.table).into_iter().map(|(key, _)| (key, LuaValue::Nil));
            for (key, value) in cleared.chain(constant.entries.iter().copied()) {
                lua.set(constant.table, key, value)?;
            }
            lua.set_metatable(constant.table, constant.metatable)?;
        }
        Ok(())
    }
}

impl ConstantTable {
    fn find_change(&self) -> Option<String> {
        let address = |table: Option<Table>| table.map(|table| table.identity());
        if address(self.table.metatable()) != address(self.metatable) {
            return Some(self.path.to_string());
        }
        // The entries are nearly always still in their order, which saves looking each one up.
        let mut recorded = self.entries.iter();
        let mut is_in_order = true;
        self.table.for_each_entry(|key, value| {
            is_in_order &=
                recorded.next().is_some_and(|old| is_same(&old.0, key) && is_same(&old.1, value));
        });
        if is_in_order && recorded.next().is_none() {
            return None;
        }
        let changed =
            self.entries.iter().find(|(key, value)| !is_same(&self.table.get(key), value));
        let added = || {
            let mut entries = entries_of(self.table);
            if entries.len() == self.entries.len() {
                return None;
            }
            let old_keys: FxHashSet<_> =
                self.entries.iter().map(|(key, _)| join("", key)).collect();
            entries.retain(|(key, _)| !old_keys.contains(&join("", key)));
            Some(entries.first().map_or(LuaValue::Nil, |entry| entry.0))
        };
        Some(join(&self.path, &changed.map(|entry| entry.0).or_else(added)?))
    }
}

impl Walk {
    fn visit(
        &mut self,
        lua: &mut Lua,
        value: LuaValue,
        path: String,
        has_path: bool,
    ) -> LuaResult<()> {
        self.values.push(value);
        match value {
            LuaValue::Table(table) if self.seen.insert(table.identity()) => {
                let path = self.name(value, table.identity(), path, has_path);
                lua.remove_collector_fields(table)?;
                let entries = entries_of(table);
                let mut sorted = entries.clone();
                sorted.sort_by(|a, b| compare_keys(&a.0, &b.0));
                for (key, value) in sorted {
                    self.values.push(key);
                    if key.is_collectable() && key.as_string().is_none() {
                        self.unordered.extend([key, value].map(|value| (value, join(&path, &key))));
                    } else if value.is_collectable() {
                        self.queue.push_back((value, join(&path, &key)));
                    }
                }
                let metatable = table.metatable();
                self.queue.extend(
                    metatable.map(|table| (LuaValue::Table(table), format!("{path}'s metatable"))),
                );
                self.constants.tables.push(ConstantTable { table, metatable, entries, path });
            }
            LuaValue::UserData(userdata) if self.seen.insert(userdata.identity()) => {
                let path = self.name(value, userdata.identity(), path, has_path);
                self.constants
                    .objects
                    .extend(Object::of(value).map(|object| (value, object, path)));
            }
            LuaValue::Function(LuaClosure::Lua(closure))
                if self.seen.insert(closure.identity()) =>
            {
                let file = definition_of(value).map(|(place, _)| place.path).unwrap_or_default();
                for (index, description) in closure.proto.upvalues.iter().enumerate() {
                    let cell = closure.upval(index);
                    if self.seen.insert(cell.identity()) {
                        let name =
                            description.name.as_ref().map_or(&[][..], |name| name.as_bytes());
                        let path = format!("{file}: {}", String::from_utf8_lossy(name));
                        self.constants.upvalues.push((
                            cell,
                            cell.closed_value(),
                            path.as_str().into(),
                        ));
                        self.queue.push_back((cell.closed_value(), path));
                    }
                }
            }
            LuaValue::Function(LuaClosure::C(_)) => {
                return Err(fail(format!(
                    "`{path}` is an iterator, which would change as it is used; keep a list"
                )));
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives a table or a userdata its path, made unique.
    fn name(
        &mut self,
        value: LuaValue,
        address: usize,
        mut path: String,
        has_path: bool,
    ) -> Rc<str> {
        let Constants { paths, by_path, .. } = &mut self.constants;
        if path.len() > MAX_PATH_BYTES {
            path = "…".into();
        }
        while by_path.contains_key(path.as_str()) {
            path += &format!("#{}", by_path.len());
        }
        let path = Rc::<str>::from(path);
        paths.insert(address, has_path.then(|| path.clone()));
        if has_path {
            by_path.insert(path.clone(), value);
        }
        path
    }
}

/// Unlike `==`, this holds for two NaNs, and not for 0 and -0.
#[inline]
fn is_same(a: &LuaValue, b: &LuaValue) -> bool {
    match (a, b) {
        (LuaValue::Float(a), LuaValue::Float(b)) => a.to_bits() == b.to_bits(),
        _ => a == b,
    }
}

/// The path of an entry. A global's path is just its name.
fn join(path: &str, key: &LuaValue) -> String {
    match key {
        LuaValue::Str(name) => {
            let separator = if path.is_empty() { "" } else { "." };
            format!("{path}{separator}{:.40}", String::from_utf8_lossy(name.as_bytes()))
        }
        LuaValue::Int(number) => format!("{path}[{number}]"),
        LuaValue::Float(number) => format!("{path}[{number}]"),
        LuaValue::Bool(flag) => format!("{path}[{flag}]"),
        _ => format!("{path}[…]"),
    }
}
