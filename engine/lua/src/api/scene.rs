//! What the view does to the whole scene, and what it asks of the engine.

use coinop::math::{Vec2, Vec3, Vec4};
use coinop::{
    Backdrop, Bloom, Colour, MenuPage, Request, RunOptions, ShaderValue, Shading, ToneMapping,
};

use super::assets::{self, ImageRef, ShaderRef};
use crate::binding::Module;
use crate::data::Tree;
use crate::definitions::{Definitions, Typed};
use crate::host::Phase;
use crate::vm::{FromLua, Function, Keyed, Lua, LuaResult, LuaValue, Text, expected, fail};

/// A frame may have this many requests, and this many messages.
const MAX_QUEUED: usize = 16;
/// A pass over the whole screen costs this many instructions, so that a frame has only a few dozen.
pub(super) const PASS_COST: usize = 1_000_000;

// `SaveReplay` is left out, so that a script cannot fill the disk.
choices! {
    RequestName(Request) {
        "play" => Request::Play(RunOptions::default()),
        "continue" => Request::Continue,
        "next_level" => Request::NextLevel,
        "play_again" => Request::PlayAgain,
        "watch_replay" => Request::WatchReplay,
        "title" => Request::Title,
        "menu" => Request::Open(MenuPage::Main),
        "settings" => Request::Open(MenuPage::Settings),
        "scores" => Request::Open(MenuPage::Scores),
        "online" => Request::Open(MenuPage::Online),
        "quit" => Request::Quit,
    }
}

options! {
    /// The run that "play" starts.
    struct RunOptionsTable {
        level: u32,
        mode: String,
        players: u8,
        daily: bool,
    }
}

/// The value of one of a shader's parameters.
pub(super) struct Parameter(ShaderValue);

pub(super) type Parameters = Option<Keyed<String, Parameter>>;

impl Typed for Parameter {
    fn lua_type(_: &mut Definitions) -> String {
        "number|number[]|string".into()
    }
}

impl FromLua for Parameter {
    fn from_lua(value: LuaValue, lua: &mut Lua) -> LuaResult<Self> {
        let read = f32::from_lua(value, lua)
            .map(ShaderValue::from)
            .or_else(|_| Vec2::from_lua(value, lua).map(Into::into))
            .or_else(|_| Vec3::from_lua(value, lua).map(Into::into))
            .or_else(|_| <[f32; 4]>::from_lua(value, lua).map(|numbers| Vec4::from(numbers).into()))
            .or_else(|_| Colour::from_lua(value, lua).map(Into::into));
        read.map(Self)
            .map_err(|_| expected("a number, a list of 2 to 4 numbers or \"#rrggbb\"", value))
    }
}

/// A shader with its parameters, unless its file is missing.
pub(super) fn shading(
    lua: &Lua,
    shader: ShaderRef,
    parameters: Parameters,
) -> LuaResult<Option<Shading>> {
    let Some(&shader) = assets::shader(&lua.view().assets, shader) else { return Ok(None) };
    let mut shading = Shading::new(shader);
    for (name, value) in parameters.unwrap_or_default().0 {
        shading = shading.with(lua.host.intern(&name)?, value.0);
    }
    Ok(Some(shading))
}

pub(super) fn bind(module: Module) -> Module {
    module
        .only_in(&[Phase::Draw])
        .with(
            "backdrop(top, bottom, vignette)",
            "Fills the background with a colour or a gradient.",
            backdrop,
        )
        .with(
            "bloom(strength, threshold)",
            "Makes whatever is brighter than the threshold glow. That is 1, for white, by default.",
            |lua: &mut Lua, strength, threshold: Option<f32>| {
                lua.view().scene.bloom =
                    Some(Bloom::new(strength).with_threshold(threshold.unwrap_or(1.0)));
                Ok(())
            },
        )
        .with(
            "tone_mapping(exposure)",
            "Fades highlights to white instead of clipping them.",
            |lua: &mut Lua, exposure: Option<f32>| {
                lua.view().scene.tone_mapping = Some(ToneMapping::new(exposure.unwrap_or(1.0)));
                Ok(())
            },
        )
        .with(
            "screen_effect(shader, parameters)",
            "Passes the whole picture through a shader.",
            screen_effect,
        )
        .with(
            "draw_to(target, draw)",
            "Sends what `draw` draws to an image from `coinop.target`.",
            draw_to,
        )
        .only_in(&[Phase::Draw, Phase::Update, Phase::Ui, Phase::NewView])
        .with(
            "size(image)",
            "The width and height in pixels of an image, or of one frame of a sheet.",
            size,
        )
        .only_in(&[Phase::Ui, Phase::Update])
        .with(
            "send(message)",
            "Sends plain data, up to 1 KiB, to the rules as `input.message`.",
            send,
        )
        .with("request(name, options)", "Does what one of the engine's menus does.", request)
        .with("say(text)", "Shows a line of text for a moment.", |lua: &mut Lua, text: Text| {
            queue(lua, Request::Say(text.0))
        })
}

fn backdrop(
    lua: &mut Lua,
    top: Colour,
    bottom: Option<Colour>,
    vignette: Option<f32>,
) -> LuaResult<()> {
    let gradient = Backdrop::gradient(top, bottom.unwrap_or(top));
    lua.view().scene.backdrop = gradient.with_vignette(vignette.unwrap_or(0.0));
    Ok(())
}

fn screen_effect(lua: &mut Lua, shader: ShaderRef, parameters: Parameters) -> LuaResult<()> {
    if let Some(shading) = shading(lua, shader, parameters)? {
        lua.view().scene.screen_effect(shading);
    }
    lua.charge(PASS_COST)
}

fn draw_to(lua: &mut Lua, target: ImageRef, draw: Function) -> LuaResult<()> {
    let found = assets::picture(&lua.view().assets, target)
        .and_then(|picture| picture.is_target.then_some((picture.image, picture.size)));
    let (image, size) = found.ok_or_else(|| fail("draw_to needs an image from coinop.target"))?;
    lua.charge(PASS_COST)?;
    lua.enclosed(|view| &mut view.scene, draw, |scene, draw| draw(scene.draw_to(image, size)))
}

fn size(lua: &mut Lua, image: ImageRef) -> LuaResult<(u32, u32)> {
    Ok(assets::picture(&lua.view().assets, image).map_or((1, 1), |picture| picture.size.into()))
}

fn send(lua: &mut Lua, message: Tree) -> LuaResult<()> {
    coinop::Outbox::default().send(&message).map_err(fail)?;
    let messages = &mut lua.view().messages;
    if messages.len() == MAX_QUEUED {
        return Err(fail(format!("a frame may send up to {MAX_QUEUED} messages")));
    }
    messages.push(message);
    Ok(())
}

fn request(lua: &mut Lua, name: RequestName, options: Option<RunOptionsTable>) -> LuaResult<()> {
    let mut request = name.0;
    if let (Request::Play(run), Some(options)) = (&mut request, options) {
        run.level = options.level;
        run.mode = options.mode.map(|mode| lua.host.intern(&mode)).transpose()?;
        run.players = options.players;
        run.is_daily = options.daily;
    }
    queue(lua, request)
}

/// With no window nothing takes the requests, so the oldest make way.
fn queue(lua: &mut Lua, request: Request) -> LuaResult<()> {
    let requests = &mut lua.view().requests;
    if requests.len() == MAX_QUEUED {
        requests.pop_front();
    }
    requests.push_back(request);
    Ok(())
}
