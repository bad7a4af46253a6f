//! A brush for each kind of enemy, with the keys that its waves can set.

use coinop::editor::{Brush, Palette, Property};
use coinop::math::{Vec2, vec2};
use coinop::{Assets, Result};

use super::{GRID_PIXELS, NAME, TIME};
use crate::content::{Behaviour, EnemyKind, limits};
use crate::reader::{BEHAVIOURS, DROPS, ENEMY_KINDS, MUSIC, PHASE_KEYS, TERRAINS};
use crate::view::preview::enemy_icons;

/// Enemies start off the screen, so points may be this many tiles outside the field.
const MARGIN_TILES: i32 = 14;
const NEW_PATH_OFFSET: Vec2 = vec2(0.0, 200.0);
/// A stage file may have more phases than these, which are kept.
const EDITED_PHASES: [&str; 4] = ["Phase 1", "Phase 2", "Phase 3", "Phase 4"];
/// The name of each kind of enemy, in the order of `ENEMY_KINDS`.
const NAMES: [&str; 14] = [
    "Scout",
    "Diver",
    "Hunter",
    "Drone",
    "Mine",
    "Courier",
    "Gunship",
    "Bomber",
    "Midboss 1",
    "Midboss 2",
    "Midboss 3",
    "Boss 1",
    "Boss 2",
    "Boss 3",
];
pub(crate) const PATTERNS: [&str; 20] = [
    "aimed",
    "fan",
    "ring",
    "sweep",
    "lance",
    "flak",
    "broadside",
    "pinwheel",
    "starshell",
    "cinders",
    "icicles",
    "snowflake",
    "wingbeat",
    "breakers",
    "whirlpool",
    "squall",
    "bellows",
    "sandstorm",
    "aurora",
    "eyewall",
];

pub(super) fn palette(assets: &mut Assets) -> Result<Palette> {
    let icon = enemy_icons(assets)?;
    let brushes = ENEMY_KINDS.iter().zip(NAMES).map(|(&(word, kind), name)| {
        let brush = Brush::object(name, word).draw(icon(kind)).marker();
        brush.path(&[NEW_PATH_OFFSET], limits::MAX_WAYPOINTS).properties(wave_properties(kind))
    });
    let mut palette = Palette::new(GRID_PIXELS, ' ', brushes);
    palette.origin = Vec2::splat(-GRID_PIXELS / 2.0);
    palette.max_size = None;
    palette.margin = MARGIN_TILES;
    palette.timeline = Some(TIME);
    palette.properties.extend([
        Property::choice("backdrop", "Backdrop", words(TERRAINS)),
        Property::choice("music", "Music", words(MUSIC)).or("automatic"),
    ]);
    Ok(palette)
}

fn wave_properties(kind: EnemyKind) -> Vec<Property> {
    let defaults = kind.defaults();
    let is_boss = kind.is_any_boss();
    let seconds = |key, label, step| Property::number(key, label, limits::SECONDS_RANGE, step);
    let switch = |key, label| Property::choice(key, label, ["no", "yes"]);
    let mut properties = vec![
        seconds(TIME, "Time", 0.25),
        Property::number("count", "Count", limits::WAVE_SIZE_RANGE, 1.0),
        Property::choice("pattern", "Bullets", ["none"].into_iter().chain(PATTERNS)),
        switch("smooth", "Curved"),
        switch("mirror", "Both sides"),
        Property::number("speed", "Speed", limits::SPEED_RANGE, 10.0).or(defaults.speed),
        Property::number("hp", "Health", limits::HP_RANGE, if is_boss { 50.0 } else { 1.0 })
            .or(defaults.hp),
        seconds("gap", "Gap", 0.1).or(if defaults.behaviour == Behaviour::Formation {
            0.0
        } else {
            0.4
        }),
        Property::choice("mind", "Then", words(BEHAVIOURS))
            .or(word_for(BEHAVIOURS, defaults.behaviour)),
        seconds("stay", "Stay", 0.5).or(if is_boss { 30 } else { 5 }),
        seconds("reload", "Reload", 0.25).or(if is_boss { 0.5 } else { 2.0 }),
        Property::choice("drop", "Drop", words(DROPS)).or(word_for(DROPS, defaults.drop)),
    ];
    if is_boss {
        properties.insert(1, Property::text(NAME, "Name", 40));
        let phases = PHASE_KEYS.into_iter().zip(EDITED_PHASES);
        properties.extend(phases.map(|(key, label)| Property::text(key, label, 100)));
    }
    properties
}

fn words<T>(table: &'static [(&'static str, T)]) -> impl Iterator<Item = &'static str> {
    table.iter().map(|entry| entry.0)
}

fn word_for<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|entry| entry.1 == value).map_or("", |entry| entry.0)
}

#[cfg(test)]
mod tests {
    use super::PATTERNS;

    #[test]
    fn the_editor_offers_every_built_in_pattern() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/patterns");
        assert_eq!(folder.read_dir().unwrap().count(), PATTERNS.len());
        for name in PATTERNS {
            assert!(folder.join(format!("{name}.xml")).is_file(), "{name}");
        }
    }
}
