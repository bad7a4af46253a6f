//! Gives a running state the fields that an edited `start` has gained.

use std::collections::BTreeSet;

use super::{Data, Item};
use crate::vm::{Lua, LuaResult, LuaValue, ToLua};

const MAX_DEPTH: usize = 4;
const MAX_PATHS: usize = 1000;

impl Data {
    /// The path of each named field, such as `player.lives`. Lists are not entered.
    pub(crate) fn field_paths(&self) -> BTreeSet<String> {
        let cells = self.canonical().cells;
        let mut paths = BTreeSet::new();
        let mut parents = vec![(String::new(), cells.root)];
        for _ in 0..MAX_DEPTH {
            for (prefix, item) in std::mem::take(&mut parents) {
                let Item::Table(table) = item else { continue };
                for &(key, value) in cells.entries_of(table).iter().take(MAX_PATHS - paths.len()) {
                    let Item::Text(key) = key else { continue };
                    let name = str::from_utf8(&cells.texts[key as usize]).ok();
                    if let Some(name) = name.filter(|name| name.len() <= 64 && !name.contains('.'))
                    {
                        paths.insert(format!("{prefix}{name}"));
                        parents.push((format!("{prefix}{name}."), value));
                    }
                }
            }
        }
        paths
    }
}

/// Copies the fields at `paths` from `fresh`, wherever `state` has their table and lacks them.
pub(crate) fn add_new_fields<'a>(
    lua: &mut Lua,
    state: LuaValue,
    fresh: &Data,
    paths: impl Iterator<Item = &'a String>,
) -> LuaResult<()> {
    let fresh = fresh.into_lua(lua)?;
    for path in paths {
        let mut pair = [state, fresh];
        let mut names = path.split('.').peekable();
        while let (Some(name), [LuaValue::Table(target), LuaValue::Table(source)]) =
            (names.next(), pair)
        {
            pair = [lua.field(target, name)?, lua.field(source, name)?];
            if names.peek().is_none() && pair[0].is_nil() {
                lua.set_field(target, name, pair[1])?;
            }
        }
    }
    Ok(())
}
