//! The names that a designer's layers, tiles and entities go by.

use coinop::{Entity, MapLayer, MapLevel};

use crate::rules::{Cell, Kind};

/// What an entity stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Start,
    Goal,
    Checkpoint,
    Lift,
    Creature(Kind),
    /// It fills the tiles that it covers.
    Tiles(Cell),
}

pub(super) const ROLES: [(Role, &str); 10] = [
    (Role::Start, "Start"),
    (Role::Goal, "Goal"),
    (Role::Checkpoint, "Checkpoint"),
    (Role::Lift, "Lift"),
    (Role::Creature(Kind::Walker), "Walker"),
    (Role::Creature(Kind::Snail), "Snail"),
    (Role::Creature(Kind::Burr), "Burr"),
    (Role::Creature(Kind::Flier), "Flier"),
    (Role::Creature(Kind::Lurker), "Lurker"),
    (Role::Creature(Kind::Boss), "Boss"),
];
/// What maps made for other games call them.
const OTHER_ROLES: [(Role, &str); 4] = [
    (Role::Start, "Player"),
    (Role::Start, "PlayerStart"),
    (Role::Goal, "Flag"),
    (Role::Goal, "Exit"),
];
const OTHER_CELLS: [(Cell, &str); 10] = [
    (Cell::Ground, "Solid"),
    (Cell::Ground, "Wall"),
    (Cell::Ground, "Walls"),
    (Cell::Ground, "Dirt"),
    (Cell::Block, "Stone"),
    (Cell::Ledge, "OneWay"),
    (Cell::Ledge, "Platform"),
    (Cell::Ledge, "Ladder"),
    (Cell::Thorns, "Spikes"),
    (Cell::Empty, "Water"),
];
const TERRAIN_LAYERS: [&str; 3] = ["Terrain", "Collision", "Collisions"];

/// Names match in any letter case, with or without spaces, hyphens and underscores.
pub(super) fn same(a: &str, b: &str) -> bool {
    let is_kept = |letter: &u8| !b" -_".contains(letter);
    let (a, b) = (a.bytes().filter(is_kept), b.bytes().filter(is_kept));
    a.map(|it| it.to_ascii_lowercase()).eq(b.map(|it| it.to_ascii_lowercase()))
}

pub(super) fn find<T: Copy>(table: &[(T, &str)], name: &str) -> Option<T> {
    table.iter().find(|entry| same(entry.1, name)).map(|entry| entry.0)
}

pub(super) fn listed<T>(table: &[(T, &str)]) -> String {
    table.iter().map(|entry| entry.1).collect::<Vec<_>>().join(", ")
}

pub(super) fn cell(name: &str) -> Option<Cell> {
    let own = Cell::NAMES.iter().find(|named| same(named.1, name));
    own.map(|named| named.0).or_else(|| find(&OTHER_CELLS, name))
}

/// An entity's class decides, or else its name. A plain shape on the terrain layer is ground.
pub(super) fn role(entity: &Entity, layer: &MapLayer) -> Option<Role> {
    let named = |name: &str| {
        find(&ROLES, name).or(find(&OTHER_ROLES, name)).or(cell(name).map(Role::Tiles))
    };
    let plain = (is_terrain(layer) && entity.class.is_empty()).then_some(Role::Tiles(Cell::Ground));
    named(&entity.class).or(named(&entity.name)).or(plain)
}

pub(super) fn is_terrain(layer: &MapLayer) -> bool {
    TERRAIN_LAYERS.iter().any(|name| same(name, &layer.name))
}

/// Whether a level has two signs of being ours: a terrain layer, or kinds of entity by our own names.
pub(crate) fn uses_our_names(level: &MapLevel) -> bool {
    let has = |name| level.entities().any(|it| same(name, &it.class) || same(name, &it.name));
    let kinds = ROLES.iter().filter(|role| has(role.1)).count();
    kinds + usize::from(level.layers.iter().any(is_terrain)) >= 2
}
