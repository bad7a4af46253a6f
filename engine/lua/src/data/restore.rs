//! Builds a Lua value from plain data.

use super::{Data, Item};
use crate::vm::{Lua, LuaResult, LuaValue, Table, ToLua, fail};

impl ToLua for &Data {
    fn into_lua(self, lua: &mut Lua) -> LuaResult<LuaValue> {
        let cells = &self.cells;
        let numbers = 0..cells.tables.len() as u32;
        let new_table = |number| {
            let entries = cells.entries_of(number);
            let listed =
                (1..).zip(entries).take_while(|(index, entry)| entry.0 == Item::Int(*index));
            let list_size = listed.count();
            lua.new_table(list_size, entries.len() - list_size)
        };
        let tables: Vec<Table> = numbers.clone().map(new_table).collect::<LuaResult<_>>()?;
        let texts: Vec<_> =
            cells.texts.iter().map(|text| lua.string(text)).collect::<LuaResult<_>>()?;
        let objects: Vec<_> = self.objects.iter().map(|object| object.to_userdata(lua)).collect();
        let host = lua.host;
        let value_of = |item| {
            Ok(match item {
                Item::Nil => LuaValue::Nil,
                Item::Bool(flag) => LuaValue::Bool(flag),
                Item::Int(number) => LuaValue::Int(number),
                Item::Float(bits) => LuaValue::Float(f64::from_bits(bits)),
                Item::Text(index) => texts[index as usize],
                Item::Table(index) => LuaValue::Table(tables[index as usize]),
                Item::Object(index) => objects[index as usize],
                Item::Constant(index) => {
                    let path = String::from_utf8_lossy(&cells.texts[index as usize]);
                    host.constants.borrow().at_path(&path).ok_or_else(|| {
                        fail(format!("the state refers to `{path}`, which the script no longer has; choose Start again in the pause menu"))
                    })?
                }
            })
        };
        for (number, &table) in numbers.zip(&tables) {
            for &(key, value) in cells.entries_of(number) {
                lua.set(table, value_of(key)?, value_of(value)?)?;
            }
            if let LuaValue::Table(metatable) = value_of(cells.tables[number as usize].metatable)? {
                table.set_metatable(Some(metatable));
            }
        }
        value_of(cells.root)
    }
}
