//! Lights, shadows and normal maps on the canvas.

use coinop::Colour;
use coinop::math::{Rect, vec2};

use super::assets::{self, ImageRef};
use super::grid::TileGrid;
use crate::binding::Module;
use crate::host::Phase;
use crate::view::ViewState;
use crate::vm::{Lua, LuaResult};

/// Each light is compared with each side of each occluder, so a frame may have only so many.
const LIGHT_COST: usize = 20_000;
const SIDE_COST: usize = 200;
const NORMAL_MAP_COST: usize = 100_000;

options! {
    struct LightOptions {
        strength: f32,
        /// The radius of its source. A larger one casts softer shadows.
        softness: f32,
        /// How far it is in front of the canvas, for normal maps.
        height: f32,
        /// Whether occluders block it. The default is true.
        shadows: bool,
        /// The direction of its cone, in radians clockwise from the right.
        direction: f32,
        /// The angle from that direction to the cone's edge.
        spread: f32,
    }
}

pub(super) fn module() -> Module {
    Module::new("lighting", "Lights the canvas. The occluders cast shadows, and are not drawn.")
        .only_in(&[Phase::Draw])
        .with(
            "ambient(colour, top_layer)",
            "Darkens what no light reaches, up to a layer.",
            ambient,
        )
        .with("light(x, y, radius, colour, options)", "", light)
        .with(
            "rect(left, top, width, height)",
            "Adds an occluder.",
            |lua: &mut Lua, left, top, width, height| {
                lua.view().scene.lighting.rect_occluder(Rect::new(left, top, width, height));
                lua.charge(4 * SIDE_COST)
            },
        )
        .with("circle(x, y, radius)", "Adds an occluder.", |lua: &mut Lua, x, y, radius| {
            lua.view().scene.lighting.circle_occluder(vec2(x, y), radius);
            lua.charge(16 * SIDE_COST)
        })
        .with(
            "polygon(points)",
            "Adds an occluder: `{x1, y1, x2, y2, ...}`.",
            |lua: &mut Lua, points: Vec<f32>| {
                lua.charge(points.len() / 2 * SIDE_COST)?;
                lua.view()
                    .scene
                    .lighting
                    .occluder(points.as_chunks().0.iter().map(|&point| point.into()));
                Ok(())
            },
        )
        .with(
            "walls(grid)",
            "Makes a grid's solid tiles occluders, near the lights that have been added.",
            walls,
        )
        .with(
            "normal_map(image, normals)",
            "Gives an image's sprites relief, from an image of the same size.",
            normal_map,
        )
}

fn ambient(lua: &mut Lua, colour: Colour, top_layer: Option<i32>) -> LuaResult<()> {
    let lighting = &mut lua.view().scene.lighting;
    lighting.ambient = colour;
    lighting.top_layer =
        top_layer.map_or(i8::MAX, |layer| layer.clamp(i8::MIN.into(), i8::MAX.into()) as i8);
    Ok(())
}

fn light(
    lua: &mut Lua,
    x: f32,
    y: f32,
    radius: f32,
    colour: Colour,
    options: Option<LightOptions>,
) -> LuaResult<()> {
    lua.charge(LIGHT_COST)?;
    let scene = &mut lua.view().scene;
    let light = scene.lighting.light(vec2(x, y), radius, colour);
    if let Some(options) = options {
        assign!(light, options, strength, softness, height, shadows, direction, spread);
    }
    Ok(())
}

fn walls(lua: &mut Lua, grid: super::grid::This) -> LuaResult<()> {
    let grid: &TileGrid = &grid.get();
    let reach =
        |light: &coinop::Light2d| Rect::centred(light.position, vec2(2.0, 2.0) * light.radius);
    let join = |a: Rect, b: Rect| Rect { min: a.min.min(b.min), max: a.max.max(b.max) };
    let Some(area) = lua.view().scene.lighting.lights().iter().map(reach).reduce(join) else {
        return Ok(());
    };
    lua.charge(SIDE_COST / 4 * grid.tiles_under(area.size()))?;
    lua.view().scene.lighting.wall_occluders(&grid.walls, area);
    Ok(())
}

fn normal_map(lua: &mut Lua, image: ImageRef, normals: ImageRef) -> LuaResult<()> {
    lua.charge(NORMAL_MAP_COST)?;
    let ViewState { scene, assets, .. } = &mut *lua.view();
    if let [Some(image), Some(normals)] =
        [image, normals].map(|image| assets::picture(assets, image))
    {
        scene.lighting.normal_map(image.image, normals.image);
    }
    Ok(())
}
