//! Draws a level that is being edited, and the icons of the editor's brushes.

use coinop::editor::{Brush, BrushKind, Draft, Object, Preview};
use coinop::math::{Rect, Vec2, vec2};
use coinop::{Anchor, Assets, Canvas, Colour, Filter, Result, TileMap};

use super::actors::{draw_actor, draw_flag, draw_pole};
use super::art::Art;
use super::custom_art::CustomArt;
use super::effects::Effects;
use super::lighting;
use super::theme_art::ThemeArt;
use super::tiles::{self, TileRenderer};
use crate::editor::{HALF_TILE_DOWN, lift_width, role_of, theme_of};
use crate::reader::Role;
use crate::rules::{Actor, Level, Lift, Route, TILE, Terrain, Theme, TileGrid, TileType};

const EARTH: [TileType; 3] = [TileType::Ground, TileType::SlopeUp, TileType::SlopeDown];
const SKY: Colour = Colour::hex(0xa8d8f0);

/// A level with too many coins and bricks has no grid, and so no preview.
pub(crate) fn preview(draft: &Draft, assets: &mut Assets) -> Result<Option<Preview>> {
    let type_at = |tile| TileType::from_letter(draft.tiles[tile]).unwrap_or(TileType::Empty);
    let Ok(grid) = TileGrid::new(draft.tiles.size(), type_at) else { return Ok(None) };
    let mut level = Level::new(1, theme_of(draft), grid);
    let objects = draft.objects.clone();
    for lift in objects.iter().filter(|object| role_of(object) == Some(Role::Lift)) {
        let [from, to] =
            [0, lift.points.len() - 1].map(|index| lift.points[index] - HALF_TILE_DOWN);
        level.lifts.push(Lift { route: Route { from, to }, width: lift_width(lift) });
    }
    let art = Art::load(assets)?;
    let theme = ThemeArt::load(level.theme, assets)?;
    let custom_art = CustomArt::new(&TileMap::default(), 0, assets);
    let effects = Effects::new(assets);
    Ok(Some(Box::new(move |scene, _| {
        let time = scene.time;
        let visible = scene.canvas.camera.placement(scene.screen()).visible;
        let bounds = level.grid.bounds();
        scene.canvas.filter = Filter::Nearest;
        theme.draw_background(scene, bounds.max.y, time);
        // The walls that stand beyond a level's sides are never seen in play.
        let inner = bounds.grown(-TILE / 2.0 - 1.0);
        let shown = Rect { min: visible.min.max(inner.min), max: visible.max.min(inner.max) };
        let terrain = Terrain::with_gates_shut(&level.grid);
        let tiles = TileRenderer {
            level: &level,
            terrain,
            theme: &theme,
            art: &art,
            custom_art: &custom_art,
            effects: &effects,
            time,
        };
        let canvas = &mut scene.canvas;
        tiles.draw_scenery(canvas, shown);
        tiles.draw_lifts(canvas, visible, 0, 1.0);
        tiles.draw(canvas, shown);
        canvas.layer(lighting::ACTOR_LAYER);
        for object in
            objects.iter().filter(|object| visible.grown(8.0 * TILE).contains(object.points[0]))
        {
            draw_object(object, &art, canvas, time);
        }
        let start = objects.iter().find(|object| role_of(object) == Some(Role::Start));
        let feet = start.map_or(Vec2::ZERO, |start| start.points[0] + HALF_TILE_DOWN);
        lighting::light_level(&tiles, feet, shown, &mut scene.lighting);
    })))
}

fn draw_object(object: &Object, art: &Art, canvas: &mut Canvas, time: f32) {
    let feet = object.points[0] + HALF_TILE_DOWN;
    match role_of(object) {
        Some(Role::Start) => {
            _ = art
                .hero
                .draw(canvas, art.hero.frame("idle", time), feet + Vec2::Y)
                .anchor(Anchor::BOTTOM)
        }
        Some(Role::Goal) => {
            draw_flag(art, canvas, feet, (Level::FLAGPOLE_PIXELS / TILE) as u8, 0.0, time)
        }
        Some(Role::Checkpoint) => draw_pole(art, canvas, feet, 2, "checkpoint"),
        Some(Role::Enemy(kind)) => {
            let mut actor = Actor::new(kind, feet, -1.0);
            actor.body.grounded = true;
            draw_actor(art, canvas, &actor, feet, time);
        }
        _ => {}
    }
}

pub(crate) fn add_icons(
    brushes: impl Iterator<Item = Brush>,
    theme: Theme,
    assets: &mut Assets,
) -> Result<Vec<Brush>> {
    let Art { hero, enemies, boss, objects } = Art::load(assets)?;
    let themed = ThemeArt::load(theme, assets)?.tiles;
    let object = |clip| objects.region(objects.frame(clip, 0.0));
    // A creature stands at the bottom of a frame that is larger than it is.
    let cropped = |(image, frame): (_, Rect), side: f32| {
        (image, Rect::centred(vec2(frame.centre().x, frame.max.y - side / 2.0), Vec2::splat(side)))
    };
    let enemy = |clip, side| cropped(enemies.region(enemies.frame(clip, 0.0)), side);
    let icon = |kind| match kind {
        BrushKind::Tile(letter) => match TileType::from_letter(letter) {
            Some(TileType::Stone) => themed.region(tiles::STONE),
            Some(TileType::OneWay) => themed.region(tiles::ONE_WAY + 3),
            Some(TileType::SlopeUp) => themed.region(tiles::SLOPE_UP),
            Some(TileType::SlopeDown) => themed.region(tiles::SLOPE_DOWN),
            Some(TileType::Brick) => themed.region(tiles::BRICK),
            Some(TileType::Pipe) => object("pipe"),
            Some(TileType::CoinBlock) => object("item block"),
            Some(TileType::PowerUpBlock) => object("berry"),
            Some(TileType::Coin) => object("coin"),
            Some(TileType::Spring) => object("spring"),
            Some(TileType::Thorns) => object("thorns"),
            Some(TileType::Lava) => object("lava"),
            Some(TileType::Gate) => object("gate"),
            _ => themed.region(0),
        },
        BrushKind::Object("Start") => cropped(hero.region(0), 24.0),
        BrushKind::Object("Goal") => object("flag"),
        BrushKind::Object("Checkpoint") => object("lit checkpoint"),
        BrushKind::Object("Lift") => themed.region(tiles::LIFT + 3),
        BrushKind::Object("Walker") => enemy("beetle", 20.0),
        BrushKind::Object("Snail") => enemy("snail", 20.0),
        BrushKind::Object("Burr") => enemy("burr", 20.0),
        BrushKind::Object("Flier") => enemy("wasp", 22.0),
        BrushKind::Object("Lurker") => enemies.region(enemies.frame("eel", 0.0)),
        BrushKind::Object(_) => boss.region(0),
    };
    let with_icon = |brush: Brush| {
        let sprite = brush.clone().sprite(icon(brush.kind)).icon;
        // Earth is as dark as the panel, so it gets some sky behind it.
        let is_earth =
            EARTH.iter().any(|tile_type| brush.kind == BrushKind::Tile(tile_type.letter()));
        brush.draw(move |canvas, area| {
            if is_earth {
                canvas.rect(area, SKY).rounding(area.size().x / 8.0);
            }
            sprite(canvas, area.grown(if is_earth { -area.size().x / 12.0 } else { 0.0 }));
        })
    };
    Ok(brushes.map(with_icon).collect())
}
