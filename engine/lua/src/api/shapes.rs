//! Rectangles, circles, lines and polygons.

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Colour, Polygon, Shape};

use super::canvas::canvas;
use crate::vm::{Lua, LuaResult, fail};

options! {
    struct ShapeOptions {
        /// Draws only an outline of this width.
        stroke: f32,
        /// The colour at the bottom.
        gradient: Colour,
        /// The radius of the corners.
        rounding: f32,
        /// Softens the edge over this width, for shadows and glows.
        blur: f32,
        rotation: f32,
        opacity: f32,
        additive: bool,
    }

    struct PolygonOptions {
        stroke: f32,
        gradient: Colour,
        opacity: f32,
        additive: bool,
    }
}

fn style_shape(shape: &mut Shape, options: Option<ShapeOptions>) -> LuaResult<()> {
    if let Some(options) = options {
        apply!(shape, options, stroke, gradient, rounding, blur, rotation, additive);
        assign!(shape, options, opacity);
    }
    Ok(())
}

fn style_polygon(polygon: &mut Polygon, options: Option<PolygonOptions>) -> LuaResult<()> {
    if let Some(options) = options {
        apply!(polygon, options, stroke, gradient, additive);
        assign!(polygon, options, opacity);
    }
    Ok(())
}

pub(super) fn rect<const IS_HUD: bool>(
    lua: &mut Lua,
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    colour: Colour,
    options: Option<ShapeOptions>,
) -> LuaResult<()> {
    style_shape(
        canvas::<IS_HUD>(&mut lua.view()).rect(Rect::new(x, y, width, height), colour),
        options,
    )
}

pub(super) fn circle<const IS_HUD: bool>(
    lua: &mut Lua,
    x: f32,
    y: f32,
    radius: f32,
    colour: Colour,
    options: Option<ShapeOptions>,
) -> LuaResult<()> {
    style_shape(canvas::<IS_HUD>(&mut lua.view()).circle(vec2(x, y), radius, colour), options)
}

pub(super) fn line<const IS_HUD: bool>(
    lua: &mut Lua,
    x1: f32,
    y1: f32,
    x2: f32,
    y2: f32,
    width: f32,
    colour: Colour,
) -> LuaResult<()> {
    style_shape(
        canvas::<IS_HUD>(&mut lua.view()).line(vec2(x1, y1), vec2(x2, y2), width, colour),
        None,
    )
}

/// Cutting a polygon into triangles takes time that grows with the square of its points.
fn charge_polygon(lua: &mut Lua, points: usize) -> LuaResult<()> {
    lua.charge(20 * points + points * points / 4)
}

pub(super) fn ellipse<const IS_HUD: bool>(
    lua: &mut Lua,
    x: f32,
    y: f32,
    radius_x: f32,
    radius_y: f32,
    colour: Colour,
    options: Option<PolygonOptions>,
) -> LuaResult<()> {
    charge_polygon(lua, 48)?;
    style_polygon(
        canvas::<IS_HUD>(&mut lua.view()).ellipse(vec2(x, y), vec2(radius_x, radius_y), colour),
        options,
    )
}

#[expect(clippy::too_many_arguments, reason = "Lua passes coordinates singly")]
pub(super) fn arc<const IS_HUD: bool>(
    lua: &mut Lua,
    x: f32,
    y: f32,
    radius: f32,
    from: f32,
    to: f32,
    colour: Colour,
    options: Option<PolygonOptions>,
) -> LuaResult<()> {
    charge_polygon(lua, 48)?;
    let mut view = lua.view();
    let canvas = canvas::<IS_HUD>(&mut view);
    let polygon = match options.as_ref().and_then(|options| options.stroke) {
        Some(width) => canvas.arc(vec2(x, y), radius, from..to, width, colour),
        None => canvas.sector(vec2(x, y), radius, from..to, colour),
    };
    style_polygon(polygon, options)
}

/// Pairs the numbers of a flat list.
pub(super) fn points(numbers: &[f32]) -> LuaResult<Vec<Vec2>> {
    match numbers.as_chunks() {
        (pairs, []) => Ok(pairs.iter().copied().map(Vec2::from_array).collect()),
        _ => Err(fail("a list of points needs an x and a y for each")),
    }
}

pub(super) fn polygon<const IS_HUD: bool>(
    lua: &mut Lua,
    numbers: Vec<f32>,
    colour: Colour,
    options: Option<PolygonOptions>,
) -> LuaResult<()> {
    charge_polygon(lua, numbers.len() / 2)?;
    style_polygon(canvas::<IS_HUD>(&mut lua.view()).polygon(points(&numbers)?, colour), options)
}

pub(super) fn polyline<const IS_HUD: bool>(
    lua: &mut Lua,
    numbers: Vec<f32>,
    width: f32,
    colour: Colour,
) -> LuaResult<()> {
    style_polygon(
        canvas::<IS_HUD>(&mut lua.view()).polyline(points(&numbers)?, width, colour),
        None,
    )
}
