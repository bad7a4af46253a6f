//! Describes a level to the engine's editor.
//!
//! A draft's symbols are the letters that replays have for tiles, and its kinds and keys are the
//! names that maps use. An object's point is half a tile above its feet, or below a lift's surface.

mod tmx;
mod tmx_update;

use coinop::editor::{
    Brush, Checker, Draft, LevelEditor, Object, Palette, Preview, Property, Verdict,
};
use coinop::math::{IVec2, Vec2, ivec2, vec2};
use coinop::{Assets, File, Result, Setup, Sim, Source};

use crate::reader::{ROLES, Role};
use crate::rules::{Content, Kind, Level, Platformer, Route, TILE, Theme, TileType};
use crate::view::preview;

pub(crate) const THEME: &str = "Theme";
/// A lift's width in tiles.
const WIDTH: &str = "width";
const HINT: &str = "Hint";
const SECONDS: &str = "Seconds";
const DEFAULT_LIFT_TILES: f32 = 3.0;
pub(crate) const HALF_TILE_DOWN: Vec2 = vec2(0.0, TILE / 2.0);
const TEMPLATE_SIZE: IVec2 = ivec2(48, 15);
const GROUND_ROWS: i32 = 2;

pub(crate) struct PlatformerEditor;

impl LevelEditor<Platformer> for PlatformerEditor {
    fn templates() -> Vec<(&'static str, Draft)> {
        let floor = TEMPLATE_SIZE.y - GROUND_ROWS;
        let symbol =
            |tile: IVec2| if tile.y < floor { TileType::Empty } else { TileType::Ground }.letter();
        let mut level = Draft::new(coinop::Grid::from_fn(TEMPLATE_SIZE, symbol));
        for (kind, column) in [("Start", 3), ("Goal", TEMPLATE_SIZE.x - 4)] {
            level
                .objects
                .push(Object::new(kind, (ivec2(column, floor - 1).as_vec2() + 0.5) * TILE));
        }
        vec![("New level", level)]
    }

    fn palette(level: &Draft, assets: &mut Assets) -> Result<Palette> {
        use TileType::*;
        let tiles = [
            (Ground, "Ground"),
            (Stone, "Block"),
            (OneWay, "Ledge"),
            (SlopeUp, "Slope up"),
            (SlopeDown, "Slope down"),
            (Pipe, "Pipe"),
            (Brick, "Brick"),
            (CoinBlock, "Prize"),
            (PowerUpBlock, "Power-up"),
            (Coin, "Coin"),
            (Spring, "Spring"),
            (Thorns, "Thorns"),
            (Lava, "Lava"),
            (Gate, "Gate"),
        ];
        let tiles = tiles.map(|(tile_type, name)| match Brush::tile(name, tile_type.letter()) {
            brush if matches!(tile_type, Ground | Stone | Pipe) => brush.solid(),
            // In play it looks like any other prize.
            brush if tile_type == PowerUpBlock => brush.marker(),
            brush => brush,
        });
        let width = Property::number(WIDTH, "Width", 1.0..=64.0, 1.0).or(DEFAULT_LIFT_TILES);
        let objects = [
            Brush::object("Fen", "Start").start(),
            Brush::object("Flag", "Goal").unique(),
            Brush::object("Lantern", "Checkpoint"),
            Brush::object("Lift", "Lift").path(&[vec2(4.0 * TILE, 0.0)], 2).properties([width]),
            Brush::object("Beetle", "Walker"),
            Brush::object("Snail", "Snail"),
            Brush::object("Burr", "Burr"),
            Brush::object("Wasp", "Flier").path(&[vec2(0.0, 3.0 * TILE)], 2),
            Brush::object("Eel", "Lurker"),
            Brush::object("Baron", "Boss"),
        ];
        let brushes =
            preview::add_icons(tiles.into_iter().chain(objects), theme_of(level), assets)?;
        let mut palette = Palette::new(TILE, Empty.letter(), brushes);
        palette.max_size = Some(ivec2(4000, 250));
        palette.mirrored = ["/\\", ""];
        palette.properties.extend([
            Property::text(HINT, "Hint", 100),
            Property::choice(THEME, "Theme", Theme::NAMES.map(|(_, name)| name)),
            Property::number(SECONDS, "Seconds", 1.0..=9999.0, 10.0).or(300),
        ]);
        Ok(palette)
    }

    fn read(setup: &Setup<Content>, _: Option<&File>, _: &Source) -> Result<Draft> {
        Ok(to_draft(&setup.content.levels[0]))
    }

    fn write(level: &Draft) -> Result<File> {
        Ok(File::from_bytes("draft.tmx", tmx::write(level)))
    }

    fn update(file: &File, _: u32, level: &Draft) -> Option<String> {
        tmx_update::update(file.text().ok()?.as_str(), level)
    }

    fn preview(level: &Draft, assets: &mut Assets) -> Result<Option<Preview>> {
        preview::preview(level, assets)
    }

    /// The bot tries the level once it has a start and a flag.
    fn check(level: &Draft) -> Option<Checker> {
        let lacks = |kind| level.objects.iter().all(|object| object.kind != kind);
        let missing = [("Start", "Place Fen"), ("Goal", "Place the flag")]
            .into_iter()
            .find(|&(kind, _)| lacks(kind));
        missing.map(|(_, text)| Verdict::fault(text, []))
    }

    fn player_position(sim: &Sim<Platformer>, _: &Draft) -> Option<Vec2> {
        Some(sim.state().hero.body.feet - HALF_TILE_DOWN)
    }
}

pub(crate) fn role_of(object: &Object) -> Option<Role> {
    ROLES.iter().find(|(_, name)| *name == object.kind).map(|&(role, _)| role)
}

pub(crate) fn theme_of(level: &Draft) -> Theme {
    let found = Theme::NAMES.iter().find(|(_, name)| *name == level.properties.get(THEME));
    found.map(|&(theme, _)| theme).unwrap_or_default()
}

pub(crate) fn lift_width(lift: &Object) -> f32 {
    lift.properties.number(WIDTH).unwrap_or(DEFAULT_LIFT_TILES).clamp(1.0, 64.0) * TILE
}

fn to_draft(level: &Level) -> Draft {
    let mut draft = Draft::from_rows(Vec::from(level.grid.clone()), ' ');
    draft.properties.set(Draft::TITLE, if level.is_titled_by_file { "" } else { &level.title });
    draft.properties.set(HINT, &level.hint);
    draft.properties.set(THEME, Theme::NAMES[level.theme as usize].1);
    draft.properties.set(SECONDS, level.time_limit_seconds);
    let poles = [(Role::Start, level.start), (Role::Goal, level.goal)].into_iter();
    let poles = poles.chain(level.checkpoints.iter().map(|&base| (Role::Checkpoint, base)));
    draft.objects.extend(poles.map(|(role, base)| to_object(role, Route::stationary(base))));
    draft
        .objects
        .extend(level.spawns.iter().map(|spawn| to_object(Role::Enemy(spawn.kind), spawn.route)));
    for lift in &level.lifts {
        draft
            .objects
            .push_mut(to_object(Role::Lift, lift.route))
            .properties
            .set(WIDTH, lift.width / TILE);
    }
    draft
}

fn to_object(role: Role, route: Route) -> Object {
    let name = ROLES.iter().find(|(known, _)| *known == role).map_or("", |(_, name)| name);
    let offset = if role == Role::Lift { HALF_TILE_DOWN } else { -HALF_TILE_DOWN };
    let mut object = Object::new(name, route.from + offset);
    if matches!(role, Role::Lift | Role::Enemy(Kind::Flier)) {
        object.points.push(route.to + offset);
    }
    object
}
