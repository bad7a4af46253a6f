//! Drawing in 2D, on the canvas or on the HUD.

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Anchor, BlendMode, Canvas, Colour, Control, Label, Polygon, Shape, TextAlign};

use super::assets::{self, FontRef, ImageRef, Picture, ShaderRef};
use super::map::LevelRef;
use super::scene::{PASS_COST, Parameters, shading};
use crate::binding::Module;
use crate::host::Phase;
use crate::view::ViewState;
use crate::vm::{Function, Lua, LuaResult, Text, fail};

const MAX_TEXT_SIZE: f32 = 1000.0;
/// A map's tiles, and the items of a group, cost about this many instructions to draw.
const GROUP_COST: usize = 20_000;

options! {
    struct SpriteOptions {
        /// The frame of a sheet, counted from 1.
        frame: u16,
        /// The animation of a sheet to show.
        clip: String,
        /// The seconds since the clip began. The default is `frame.time`.
        time: f32,
        /// The part of the image to show, in pixels: `{x, y, width, height}`.
        region: [f32; 4],
        /// Its size in units. By default a pixel is one unit.
        width: f32,
        height: f32,
        scale: f32,
        scale_x: f32,
        scale_y: f32,
        /// In radians, clockwise.
        rotation: f32,
        /// The point that is at x and y. The default is "centre".
        anchor: AnchorName,
        tint: Colour,
        opacity: f32,
        /// Blends it towards white, from 0 to 1.
        flash: f32,
        flip_x: bool,
        flip_y: bool,
        /// Whether it adds light, as fire does.
        additive: bool,
    }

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

    struct TextOptions {
        /// The default is 28.
        size: f32,
        colour: Colour,
        /// The point that is at x and y. The default is "centre".
        anchor: AnchorName,
        bold: bool,
        outline: Colour,
        font: FontRef,
        /// Wraps lines at this width.
        wrap: f32,
        align: AlignName,
        /// Shrinks the text to this width.
        fit: f32,
        /// Animate this and not `size`.
        scale: f32,
        rotation: f32,
        opacity: f32,
        /// The fraction of the letters that are shown.
        reveal: f32,
    }

    struct MapOptions {
        /// Draws only the layers with these names.
        layers: Vec<String>,
        /// Leaves out the layers with these names.
        except: Vec<String>,
    }
}

choices! {
    AnchorName(Anchor) {
        "top_left" => Anchor::TOP_LEFT,
        "top" => Anchor::TOP,
        "top_right" => Anchor::TOP_RIGHT,
        "left" => Anchor::LEFT,
        "centre" => Anchor::CENTRE,
        "right" => Anchor::RIGHT,
        "bottom_left" => Anchor::BOTTOM_LEFT,
        "bottom" => Anchor::BOTTOM,
        "bottom_right" => Anchor::BOTTOM_RIGHT,
    }

    AlignName(TextAlign) {
        "left" => TextAlign::Left,
        "centre" => TextAlign::Centre,
        "right" => TextAlign::Right,
    }

    BlendName(BlendMode) {
        "add" => BlendMode::Add,
        "multiply" => BlendMode::Multiply,
        "screen" => BlendMode::Screen,
        "overlay" => BlendMode::Overlay,
        "darken" => BlendMode::Darken,
        "lighten" => BlendMode::Lighten,
        "soft_light" => BlendMode::SoftLight,
        "difference" => BlendMode::Difference,
    }
}

pub(super) fn module<const IS_HUD: bool>() -> Module {
    let module = if IS_HUD {
        Module::new(
            "hud",
            "Draws over the game. The origin is the top left, and the size is `frame.width` by `frame.height`.",
        )
    } else {
        Module::new(
            "canvas",
            "Draws in the game's own units, through the camera. Y grows downwards.",
        )
    };
    let module = module
        .only_in(&[Phase::Draw])
        .with("sprite(image, x, y, options)", "An image, centred on a point.", sprite::<IS_HUD>)
        .with(
            "rect(x, y, width, height, colour, options)",
            "A rectangle, from its top left corner.",
            rect::<IS_HUD>,
        )
        .with("circle(x, y, radius, colour, options)", "", circle::<IS_HUD>)
        .with("line(x1, y1, x2, y2, width, colour)", "A line with round ends.", line::<IS_HUD>)
        .with("ellipse(x, y, radius_x, radius_y, colour, options)", "", ellipse::<IS_HUD>)
        .with(
            "arc(x, y, radius, from, to, colour, options)",
            "A slice of a circle, or with `stroke` its rim. Angles go clockwise from the right.",
            arc::<IS_HUD>,
        )
        .with(
            "polygon(points, colour, options)",
            "The points are a flat list: `{x1, y1, x2, y2, …}`.",
            polygon::<IS_HUD>,
        )
        .with(
            "polyline(points, width, colour)",
            "One line through a flat list of points.",
            polyline::<IS_HUD>,
        )
        .with("text(text, x, y, options)", "Text, centred on a point.", text::<IS_HUD>)
        .with("measure(text, options)", "The width and height that `text` would take.", measure)
        .with(
            "panel(image, x, y, width, height, border)",
            "Stretches an image over a box, except for a border in pixels.",
            panel::<IS_HUD>,
        )
        .with(
            "layer(number)",
            "Chooses the layer for what follows, from -128 to 80. Higher ones cover lower ones.",
            layer::<IS_HUD>,
        )
        .with("sorted(draw)", "Sorts what `draw` draws by `depth`.", |lua: &mut Lua, draw| {
            lua.enclosed(canvas::<IS_HUD>, draw, |canvas, draw| canvas.sorted(draw))
        })
        .with(
            "depth(depth)",
            "Sets the depth of what follows inside `sorted`. Greater ones cover lesser ones.",
            |lua: &mut Lua, depth| {
                canvas::<IS_HUD>(&mut lua.view()).depth(depth);
                Ok(())
            },
        )
        .with(
            "blended(mode, draw)",
            "Blends what `draw` draws with what is behind it.",
            blended::<IS_HUD>,
        )
        .with(
            "shaded(shader, parameters, draw)",
            "Passes what `draw` draws through a shader.",
            shaded::<IS_HUD>,
        );
    if IS_HUD {
        module.with(
            "prompts(prompts)",
            "Shows buttons along the bottom, as in `{{\"move\", \"Walk\"}, {\"jump\", \"Jump\"}}`.",
            prompts,
        )
    } else {
        module.with("map(level, options)", "The tiles of a level from `coinop.map`.", map)
    }
}

#[inline]
fn canvas<const IS_HUD: bool>(view: &mut ViewState) -> &mut Canvas {
    if IS_HUD { &mut view.scene.hud } else { &mut view.scene.canvas }
}

fn sprite<const IS_HUD: bool>(
    lua: &mut Lua,
    image: ImageRef,
    x: f32,
    y: f32,
    options: Option<SpriteOptions>,
) -> LuaResult<()> {
    let ViewState { scene, assets, .. } = &mut *lua.view();
    let Some(picture) = assets::picture(assets, image) else { return Ok(()) };
    let canvas = if IS_HUD { &mut scene.hud } else { &mut scene.canvas };
    style_sprite(canvas.sprite(picture.image, vec2(x, y)), picture, options.as_ref(), scene.time)
}

/// The part of a sheet that the options choose.
pub(super) fn region_of(
    picture: &Picture,
    frame: Option<u16>,
    clip: Option<(&str, f32)>,
) -> LuaResult<Option<Rect>> {
    let Some(sheet) = &picture.sheet else {
        let is_whole = frame.is_none() && clip.is_none();
        return is_whole
            .then_some(None)
            .ok_or_else(|| fail("this image has no frames; give coinop.image a frame_width"));
    };
    let frame = match clip {
        Some((name, _)) if !sheet.clips().any(|(known, _)| known == name) => {
            let names = Vec::from_iter(sheet.clips().map(|(name, _)| name)).join(", ");
            return Err(fail(format!("this image has no clip `{name}`; it has: {names}")));
        }
        Some((name, seconds)) => sheet.frame(name, seconds),
        None => frame.unwrap_or(1).saturating_sub(1).into(),
    };
    Ok(Some(sheet.region(frame).1))
}

#[inline]
pub(super) fn style_sprite(
    sprite: &mut coinop::Sprite,
    picture: &Picture,
    options: Option<&SpriteOptions>,
    time: f32,
) -> LuaResult<()> {
    apply!(sprite, picture, filter);
    let frame = options.and_then(|options| options.frame);
    let clip =
        options.and_then(|options| Some((options.clip.as_deref()?, options.time.unwrap_or(time))));
    if let Some(region) = region_of(picture, frame, clip)? {
        sprite.region(region);
    }
    let Some(options) = options else { return Ok(()) };
    if let Some([x, y, width, height]) = options.region {
        sprite.region(Rect::new(x, y, width, height));
    }
    if let Some(side) = options.width.or(options.height) {
        sprite.size(vec2(side, options.height.unwrap_or(side)));
    }
    sprite.stretch(vec2(options.scale_x.unwrap_or(1.0), options.scale_y.unwrap_or(1.0)));
    if let Some(anchor) = &options.anchor {
        sprite.anchor(anchor.0);
    }
    apply!(sprite, options, scale, rotation, tint, opacity, flash, flip_x, flip_y, additive);
    Ok(())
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

fn rect<const IS_HUD: bool>(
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

fn circle<const IS_HUD: bool>(
    lua: &mut Lua,
    x: f32,
    y: f32,
    radius: f32,
    colour: Colour,
    options: Option<ShapeOptions>,
) -> LuaResult<()> {
    style_shape(canvas::<IS_HUD>(&mut lua.view()).circle(vec2(x, y), radius, colour), options)
}

fn line<const IS_HUD: bool>(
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

fn ellipse<const IS_HUD: bool>(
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
fn arc<const IS_HUD: bool>(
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

fn polygon<const IS_HUD: bool>(
    lua: &mut Lua,
    numbers: Vec<f32>,
    colour: Colour,
    options: Option<PolygonOptions>,
) -> LuaResult<()> {
    charge_polygon(lua, numbers.len() / 2)?;
    style_polygon(canvas::<IS_HUD>(&mut lua.view()).polygon(points(&numbers)?, colour), options)
}

fn polyline<const IS_HUD: bool>(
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

fn style_label(label: &mut Label, options: Option<TextOptions>, assets: &[assets::LoadedAsset]) {
    let Some(options) = options else { return };
    if let Some(size) = options.size {
        label.size(size.clamp(1.0, MAX_TEXT_SIZE));
    }
    if let Some(anchor) = options.anchor {
        label.anchor(anchor.0);
    }
    if let Some(align) = options.align {
        label.align(align.0);
    }
    if let Some(&font) = options.font.and_then(|font| assets::font(assets, font)) {
        label.font(font);
    }
    apply!(label, options, colour, bold, outline, wrap, fit, scale, rotation, opacity, reveal);
}

fn text<const IS_HUD: bool>(
    lua: &mut Lua,
    text: Text,
    x: f32,
    y: f32,
    options: Option<TextOptions>,
) -> LuaResult<()> {
    let ViewState { scene, assets, .. } = &mut *lua.view();
    let canvas = if IS_HUD { &mut scene.hud } else { &mut scene.canvas };
    style_label(canvas.text(text.0, vec2(x, y)), options, assets);
    Ok(())
}

fn measure(lua: &mut Lua, text: Text, options: Option<TextOptions>) -> LuaResult<(f32, f32)> {
    let view = lua.view();
    let mut canvas = Canvas::default();
    let mut label = *canvas.text(text.0, Vec2::ZERO);
    style_label(&mut label, options, &view.assets);
    Ok(view.frame.measure(&canvas, &label).size().into())
}

fn panel<const IS_HUD: bool>(
    lua: &mut Lua,
    image: ImageRef,
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    border: u16,
) -> LuaResult<()> {
    let view = &mut *lua.view();
    if let Some(&Picture { image, filter, .. }) = assets::picture(&view.assets, image) {
        let panel = canvas::<IS_HUD>(view).panel(image, Rect::new(x, y, width, height), border);
        if let Some(filter) = filter {
            panel.filter(filter);
        }
    }
    Ok(())
}

/// The layers above are the widgets' and the menus', which a script must not cover.
fn layer<const IS_HUD: bool>(lua: &mut Lua, layer: i8) -> LuaResult<()> {
    canvas::<IS_HUD>(&mut lua.view()).layer(layer.min(80));
    Ok(())
}

fn blended<const IS_HUD: bool>(lua: &mut Lua, mode: BlendName, draw: Function) -> LuaResult<()> {
    let is_cheap = matches!(mode.0, BlendMode::Add | BlendMode::Screen);
    lua.charge(if is_cheap { GROUP_COST } else { PASS_COST })?;
    lua.enclosed(canvas::<IS_HUD>, draw, |canvas, draw| canvas.blended(mode.0, draw))
}

fn shaded<const IS_HUD: bool>(
    lua: &mut Lua,
    shader: ShaderRef,
    parameters: Parameters,
    draw: Function,
) -> LuaResult<()> {
    lua.charge(GROUP_COST)?;
    let shading = shading(lua, shader, parameters)?;
    lua.enclosed(canvas::<IS_HUD>, draw, |canvas, draw| match shading {
        Some(shading) => canvas.shaded(shading, draw),
        None => draw(canvas),
    })
}

fn map(lua: &mut Lua, level: LevelRef, options: Option<MapOptions>) -> LuaResult<()> {
    lua.charge(10 * GROUP_COST)?;
    let (map, index) = level.map_and_index(lua)?;
    let MapOptions { layers, except } = options.unwrap_or_default();
    if let Some(name) =
        layers.iter().chain(&except).flatten().find(|name| map.levels[index].layer(name).is_none())
    {
        return Err(fail(format!("the map has no layer named `{name}`")));
    }
    let ViewState { scene, assets, .. } = &mut *lua.view();
    let screen = scene.screen();
    if let Some(tiles) = assets::tiles(assets, level.0) {
        tiles.draw(&mut scene.canvas, screen, scene.time, |layer| {
            let has_layer = |names: &Vec<String>| {
                names.iter().any(|name| name.eq_ignore_ascii_case(&layer.name))
            };
            layer.visible
                && layers.as_ref().is_none_or(has_layer)
                && !except.as_ref().is_some_and(has_layer)
        });
    }
    Ok(())
}

fn prompts(lua: &mut Lua, prompts: Vec<Vec<Text>>) -> LuaResult<()> {
    let ViewState { scene, frame, actions, .. } = &mut *lua.view();
    let mut row = Vec::new();
    for prompt in &prompts {
        let [Text(name), Text(label)] = &prompt[..] else {
            return Err(fail("a prompt is an action and a label, as in {\"jump\", \"Jump\"}"));
        };
        let control = match (actions.iter().find(|action| action.name() == name), name.as_str()) {
            (Some(&action), _) => Control::Action(action),
            (None, "move") => Control::Directions,
            (None, "aim") => Control::Aim,
            (None, "look") => Control::Look,
            (None, "pause") => Control::Pause,
            (None, "rewind") => Control::Action(coinop::internal::REWIND),
            _ => {
                return Err(fail(format!(
                    "`{name}` is not an action, or move, aim, look, pause or rewind"
                )));
            }
        };
        row.push((control, label.as_str()));
    }
    let bottom = frame.screen.at(Anchor::BOTTOM) - vec2(0.0, 10.0);
    frame.prompts.draw(&mut scene.hud, bottom, Anchor::BOTTOM, &row);
    Ok(())
}
