//! The tables `canvas` and `hud`, with their layers, groups, maps and prompts.

use coinop::math::vec2;
use coinop::{Anchor, BlendMode, Canvas, Control};

use super::assets::{self, ShaderRef};
use super::map::LevelRef;
use super::scene::{PASS_COST, Parameters, shading};
use super::shapes::{arc, circle, ellipse, line, polygon, polyline, rect};
use super::sprites::{panel, sprite};
use super::text::{measure, text};
use crate::binding::Module;
use crate::host::Phase;
use crate::view::ViewState;
use crate::vm::{Function, Lua, LuaResult, Text, fail};

/// A map's tiles, and the items of a group, cost about this many instructions to draw.
const GROUP_COST: usize = 20_000;

options! {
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
pub(super) fn canvas<const IS_HUD: bool>(view: &mut ViewState) -> &mut Canvas {
    if IS_HUD { &mut view.scene.hud } else { &mut view.scene.canvas }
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
