//! Reads LDtk and Tiled maps into plain tables.

use std::rc::Rc;

use coinop::{Entity, Field, Fields, TileMap};

use super::assets::{AssetKind, TilesRef, declare};
use crate::binding::Module;
use crate::definitions::{Definitions, Typed};
use crate::host::Phase;
use crate::vm::{FromLua, Keyed, Lua, LuaResult, LuaValue, ToLua, expected, fail};

/// Decoding is not timed, as a large map may take a while, so each map costs this many instructions.
const MAP_COST: usize = 200_000;

records! {
    /// One level of a map. A Tiled map has one, and an LDtk project may have many.
    struct MapLevelTable {
        name: String,
        /// In pixels.
        width: i32,
        height: i32,
        /// The names of its layers, from back to front.
        layers: Vec<String>,
        entities: Vec<EntityTable>,
        /// Its custom fields.
        fields: Keyed<String, LuaValue>,
        tiles: TilesRef,
    }

    /// An entity or an object in a map.
    struct EntityTable {
        class: String,
        name: String,
        id: String,
        /// The name of its layer.
        layer: String,
        /// Its centre.
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        /// Its custom fields. A point is `{x, y}`.
        fields: Keyed<String, LuaValue>,
    }
}

/// A level's table, as an argument.
pub(super) struct LevelRef(pub(super) TilesRef);

impl LevelRef {
    pub(super) fn map_and_index(&self, lua: &Lua) -> LuaResult<(Rc<TileMap>, usize)> {
        let assets = lua.host.assets.borrow();
        assets
            .get(self.0.0)
            .and_then(|asset| asset.map_level())
            .ok_or_else(|| fail("there is no such map"))
    }
}

impl Typed for LevelRef {
    fn lua_type(definitions: &mut Definitions) -> String {
        MapLevelTable::lua_type(definitions)
    }
}

impl FromLua for LevelRef {
    fn from_lua(value: LuaValue, lua: &mut Lua) -> LuaResult<Self> {
        let tiles =
            value.as_table().map_or(Ok(LuaValue::Nil), |level| lua.field(*level, "tiles"))?;
        TilesRef::from_lua(tiles, lua)
            .map(Self)
            .map_err(|_| expected("a level, such as coinop.map(path)[1]", value))
    }
}

pub(super) fn bind(module: Module) -> Module {
    module.only_in(&[Phase::Load]).with(
        "map(path)",
        "The levels of an LDtk or Tiled map.",
        read_map,
    )
}

fn read_map(lua: &mut Lua, path: String) -> LuaResult<Vec<MapLevelTable>> {
    let map = lua.host.files.borrow_mut().decode::<TileMap>(&path);
    let map = Rc::new(map.map_err(|error| lua.host.pass_through(error))?);
    lua.host.clock.skip();
    lua.charge(MAP_COST + map.levels.iter().flat_map(|level| level.tiles()).count())?;
    let mut levels = Vec::new();
    for (index, level) in map.levels.iter().enumerate() {
        let mut entities = Vec::new();
        for layer in &level.layers {
            for entity in &layer.entities {
                entities.push(entity_table(lua, entity, &layer.name)?);
            }
        }
        levels.push(MapLevelTable {
            name: level.name.clone(),
            width: level.size.x,
            height: level.size.y,
            layers: level.layers.iter().map(|layer| layer.name.clone()).collect(),
            entities,
            fields: fields_table(lua, &level.fields)?,
            tiles: TilesRef(declare(lua, AssetKind::MapLevel(map.clone(), index))?),
        });
    }
    Ok(levels)
}

fn entity_table(lua: &mut Lua, entity: &Entity, layer: &str) -> LuaResult<EntityTable> {
    Ok(EntityTable {
        class: entity.class.clone(),
        name: entity.name.clone(),
        id: entity.id.clone(),
        layer: layer.into(),
        x: entity.centre().x,
        y: entity.centre().y,
        width: entity.size.x,
        height: entity.size.y,
        fields: fields_table(lua, &entity.fields)?,
    })
}

fn fields_table(lua: &mut Lua, fields: &Fields) -> LuaResult<Keyed<String, LuaValue>> {
    let entries = fields.iter().map(|(name, field)| Ok((name.to_owned(), field.into_lua(lua)?)));
    entries.collect::<LuaResult<_>>().map(Keyed)
}

impl ToLua for &Field {
    fn into_lua(self, lua: &mut Lua) -> LuaResult<LuaValue> {
        match self {
            Field::Flag(flag) => flag.into_lua(lua),
            // An editor's integer should print as 3, not as 3.0.
            Field::Number(number) if *number == f64::from(*number as i32) => {
                (*number as i32).into_lua(lua)
            }
            Field::Number(number) => number.into_lua(lua),
            Field::Text(text) => lua.string(text),
            Field::Point(point) => vec![point.x, point.y].into_lua(lua),
            Field::List(items) => Vec::from_iter(items).into_lua(lua),
            Field::Record(fields) => fields_table(lua, fields)?.into_lua(lua),
            _ => Ok(LuaValue::Nil),
        }
    }
}
