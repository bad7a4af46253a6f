//! The `frame` table that the view's callbacks get.

use coinop::{Frame, OwnScreen};

use crate::definitions::{Definitions, Typed};
use crate::game::{LuaGame, SetupTable};
use crate::input::ActionStates;
use crate::manifest::Manifest;
use crate::vm::{Lua, LuaResult, LuaValue, Table, ToLua};

/// Declares a string type whose possible values the editor is told.
macro_rules! described {
    ($($name:ident($type:ty) $lua_type:literal)*) => {$(
        pub(crate) struct $name($type);

        impl Typed for $name {
            fn lua_type(_: &mut Definitions) -> String {
                $lua_type.into()
            }
        }

        impl ToLua for $name {
            fn into_lua(self, lua: &mut Lua) -> LuaResult<LuaValue> {
                self.0.into_lua(lua)
            }
        }
    )*};
}

described! {
    PhaseName(&'static str) "\"title\"|\"playing\"|\"paused\"|\"over\""
    OwnScreenName(&'static str) "\"title\"|\"end\""
}

records! {
    /// What the view knows in one frame.
    struct FrameTable {
        /// The seconds since the last frame. It is 0 while the game is paused.
        dt: f32,
        /// The seconds that the view has been running.
        time: f32,
        /// How many ticks have been played.
        ticks: u32,
        /// The state one tick earlier. It is built when it is first read.
        previous: LuaValue,
        /// How far this frame is from `previous` to the state, from 0 to 1.
        blend: f32,
        /// What the rules have emitted since the last frame.
        events: Vec<LuaValue>,
        /// Leave out the HUD while it is "title".
        phase: PhaseName,
        /// The size of the HUD, which is at least 960 by 720.
        width: f32,
        height: f32,
        /// The mouse, in HUD units, if it is over the window.
        pointer_x: Option<f32>,
        pointer_y: Option<f32>,
        /// How many notches the wheel has turned.
        wheel: f32,
        /// The actions that any player holds.
        held: ActionStates,
        /// The actions that any player has pressed since the last frame.
        pressed: ActionStates,
        setup: SetupTable,
        /// Whether the player has asked for nothing to blink.
        reduce_flashing: bool,
        /// In an online match, the number of the player at this machine. A spectator has none.
        local_player: Option<u32>,
        /// In an online match, each player's name.
        player_names: Vec<String>,
        /// The screen that the game should show now, if it has its own.
        own_screen: Option<OwnScreenName>,
        can_continue: bool,
        has_next_level: bool,
        best_score: Option<i64>,
    }
}

pub(crate) fn frame_table(
    lua: &mut Lua,
    frame: &Frame<LuaGame>,
    manifest: &Manifest,
) -> LuaResult<LuaValue> {
    let devices = &frame.devices;
    let events = frame.events.iter().map(|event| event.into_lua(lua)).collect::<LuaResult<_>>()?;
    let phase = match frame.phase {
        coinop::Phase::Title => "title",
        coinop::Phase::Paused => "paused",
        coinop::Phase::Over => "over",
        _ => "playing",
    };
    let own_screen =
        |screen| OwnScreenName(if screen == OwnScreen::Title { "title" } else { "end" });
    let table = FrameTable {
        dt: frame.dt,
        time: frame.time,
        ticks: frame.ticks,
        previous: LuaValue::Nil,
        blend: frame.blend,
        events,
        phase: PhaseName(phase),
        width: frame.screen.size().x,
        height: frame.screen.size().y,
        pointer_x: devices.pointer.map(|pointer| pointer.x),
        pointer_y: devices.pointer.map(|pointer| pointer.y),
        wheel: devices.wheel,
        held: ActionStates::new(&manifest.all_actions, devices.held),
        pressed: ActionStates::new(&manifest.all_actions, devices.pressed),
        setup: SetupTable::new(frame.setup),
        reduce_flashing: frame.reduce_flashing,
        local_player: frame.local_player.map(|index| index as u32 + 1),
        player_names: frame.player_names.clone(),
        own_screen: frame.menu.own_screen.map(own_screen),
        can_continue: frame.menu.can_continue,
        has_next_level: frame.menu.has_next_level,
        best_score: frame.menu.best_score,
    };
    let table = table.into_lua(lua)?;
    if let LuaValue::Table(table) = table {
        table.set_metatable(lua.internal("frame").as_table().copied());
    }
    Ok(table)
}

/// Makes the metatable that builds `frame.previous`, which costs as much as a copy of the state.
pub(crate) fn install(lua: &mut Lua) -> LuaResult<()> {
    let index = lua.function(|lua| {
        let frame: Table = lua.argument(1)?;
        let key = lua.value_at(2);
        let previous = lua.host.view.borrow().as_ref().map(|view| view.previous.clone());
        let is_previous = key.as_string().is_some_and(|key| key.as_bytes() == b"previous");
        let Some(previous) = previous.filter(|_| is_previous) else { return Ok(0) };
        lua.charge(previous.bytes() / 8)?;
        let value = (&*previous).into_lua(lua)?;
        lua.set(frame, key, value)?;
        lua.results(&[value])
    });
    let metatable = lua.new_table(0, 2)?;
    lua.set_field(metatable, "__index", index)?;
    lua.set_field(metatable, "__metatable", false)?;
    lua.set_internal("frame", LuaValue::Table(metatable));
    Ok(())
}
