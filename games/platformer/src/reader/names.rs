//! The names that a map may give to its layers, tiles and entities.

use coinop::{Entity, MapLayer, MapLevel};

use crate::rules::{Kind, TileType};

/// The game object that an entity in a map stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Start,
    Goal,
    Checkpoint,
    Lift,
    Enemy(Kind),
    /// The entity fills the tiles that it covers with this type of tile.
    Tiles(TileType),
}

pub(crate) const ROLES: [(Role, &str); 10] = [
    (Role::Start, "Start"),
    (Role::Goal, "Goal"),
    (Role::Checkpoint, "Checkpoint"),
    (Role::Lift, "Lift"),
    (Role::Enemy(Kind::Walker), "Walker"),
    (Role::Enemy(Kind::Snail), "Snail"),
    (Role::Enemy(Kind::SpikyWalker), "Burr"),
    (Role::Enemy(Kind::Flier), "Flier"),
    (Role::Enemy(Kind::PipeEnemy), "Lurker"),
    (Role::Enemy(Kind::Boss), "Boss"),
];
/// The aliases are names that maps made for other games often use.
const ROLE_ALIASES: [(Role, &str); 4] = [
    (Role::Start, "Player"),
    (Role::Start, "PlayerStart"),
    (Role::Goal, "Flag"),
    (Role::Goal, "Exit"),
];
const TILE_TYPE_ALIASES: [(TileType, &str); 10] = [
    (TileType::Ground, "Solid"),
    (TileType::Ground, "Wall"),
    (TileType::Ground, "Walls"),
    (TileType::Ground, "Dirt"),
    (TileType::Stone, "Stone"),
    (TileType::OneWay, "OneWay"),
    (TileType::OneWay, "Platform"),
    (TileType::OneWay, "Ladder"),
    (TileType::Thorns, "Spikes"),
    (TileType::Empty, "Water"),
];
const TERRAIN_LAYERS: [&str; 3] = ["Terrain", "Collision", "Collisions"];

/// Names match in any letter case, with or without spaces, hyphens and underscores.
pub(crate) fn names_match(a: &str, b: &str) -> bool {
    let normalise = |byte: u8| (!b" -_".contains(&byte)).then_some(byte.to_ascii_lowercase());
    a.bytes().filter_map(normalise).eq(b.bytes().filter_map(normalise))
}

pub(super) fn look_up<T: Copy>(table: &[(T, &str)], name: &str) -> Option<T> {
    table.iter().find(|entry| names_match(entry.1, name)).map(|entry| entry.0)
}

pub(super) fn join_names<T>(table: &[(T, &str)]) -> String {
    table.iter().map(|entry| entry.1).collect::<Vec<_>>().join(", ")
}

pub(super) fn tile_type(name: &str) -> Option<TileType> {
    let entry = TileType::NAMES.iter().find(|entry| names_match(entry.1, name));
    entry.map(|entry| entry.0).or_else(|| look_up(&TILE_TYPE_ALIASES, name))
}

/// Looks up the class, then the name. An entity with no class on the terrain layer is ground.
pub(super) fn role(entity: &Entity, layer: &MapLayer) -> Option<Role> {
    let ground =
        (is_terrain(layer) && entity.class.is_empty()).then_some(Role::Tiles(TileType::Ground));
    role_named(&entity.class).or(role_named(&entity.name)).or(ground)
}

fn role_named(name: &str) -> Option<Role> {
    look_up(&ROLES, name).or(look_up(&ROLE_ALIASES, name)).or(tile_type(name).map(Role::Tiles))
}

pub(crate) fn is_known_object(name: &str) -> bool {
    role_named(name).is_some()
}

pub(super) fn is_terrain(layer: &MapLayer) -> bool {
    is_terrain_name(&layer.name)
}

pub(crate) fn is_terrain_name(layer_name: &str) -> bool {
    TERRAIN_LAYERS.iter().any(|name| names_match(name, layer_name))
}

/// Whether a level has a terrain layer and one of the [`ROLES`], or has two of the roles.
pub(crate) fn is_platformer_level(level: &MapLevel) -> bool {
    let names = || level.entities().flat_map(|entity| [&entity.class, &entity.name]);
    let roles = ROLES.iter().filter(|role| names().any(|name| names_match(role.1, name))).count();
    roles + usize::from(level.layers.iter().any(is_terrain)) >= 2
}
