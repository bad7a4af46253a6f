//! Buttons, actions and a player's input, as a script sees them.

use coinop::internal::quantise_stick;
use coinop::math::vec2;
use coinop::{Action, Actions, Binding, Button, Input, Outbox};

use crate::binding::in_place;
use crate::data::Tree;
use crate::definitions::{Definitions, Typed};
use crate::manifest::Manifest;
use crate::vm::{FromLua, Keyed, Lua, LuaResult, LuaValue, Table, ToLua, expected, fail};

/// A bot's table holds these beside its actions, and the engine has the action `rewind`.
pub(crate) const RESERVED_NAMES: [&str; 8] =
    ["x", "y", "aim_x", "aim_y", "pointer_x", "pointer_y", "message", "rewind"];
/// A bot's `x` or `y` holds a direction from this tilt on.
const DIRECTION_THRESHOLD: f32 = 0.4;

impl Typed for Button {
    fn lua_type(definitions: &mut Definitions) -> String {
        let names = Vec::from_iter(Button::ALL.iter().map(|button| format!("\"{button:?}\"")));
        definitions.alias("Button", "A key, a mouse button or a pad's button.", &names.join("|"))
    }
}

impl FromLua for Button {
    fn from_lua(value: LuaValue, lua: &mut Lua) -> LuaResult<Self> {
        let name = String::from_lua(value, lua)?;
        let button =
            Button::ALL.iter().find(|button| format!("{button:?}").eq_ignore_ascii_case(&name));
        let what =
            "a button, such as \"Space\", \"Z\", \"ShiftLeft\", \"MouseLeft\" or \"PadSouth\"";
        button.copied().ok_or_else(|| expected(what, value))
    }
}

/// The buttons of one action.
pub(crate) struct Buttons {
    alone: Vec<Button>,
    shared: [Option<Vec<Button>>; 2],
}

impl Buttons {
    pub(crate) fn bind(self, action: Action) -> Binding {
        let binding = Binding::new(action, self.alone.leak());
        match self.shared {
            [None, None] => binding,
            [first, second] => {
                binding.shared(first.unwrap_or_default().leak(), second.unwrap_or_default().leak())
            }
        }
    }
}

impl Typed for Buttons {
    fn lua_type(definitions: &mut Definitions) -> String {
        let keys = Option::<Vec<Button>>::lua_type(definitions);
        let fields = [
            ("[integer]", Button::lua_type(definitions), ""),
            ("player1", keys.clone(), " The first player's keys when two share the keyboard."),
            ("player2", keys, " The second player's."),
        ];
        definitions.class("Buttons", "A list of the buttons of one action.", &fields)
    }
}

impl FromLua for Buttons {
    fn from_lua(value: LuaValue, lua: &mut Lua) -> LuaResult<Self> {
        let table = Table::from_lua(value, lua)
            .map_err(|_| expected("a list of buttons, such as { \"Space\" }", value))?;
        let mut keys_of = |name| FromLua::from_lua(lua.field(table, name)?, lua);
        let shared = [keys_of("player1")?, keys_of("player2")?];
        Ok(Self { alone: Vec::from_lua(value, lua)?, shared })
    }
}

/// Whether each action is in a set. Reading any other name is an error, so that a typo shows.
pub(crate) struct ActionStates(Vec<(&'static str, bool)>);

impl ActionStates {
    pub(crate) fn new(actions: &[Action], set: Actions) -> Self {
        Self(actions.iter().map(|&action| (action.name(), set.contains(action))).collect())
    }

    pub(crate) fn install(lua: &mut Lua) -> LuaResult<()> {
        let unknown = lua.function(|lua| {
            let Keyed::<String, LuaValue>(known) = lua.argument(1)?;
            let names = Vec::from_iter(known.into_iter().map(|(name, _)| name)).join(", ");
            Err(expected(format_args!("one of the game's actions ({names})"), lua.value_at(2)))
        });
        let metatable = lua.new_table(0, 1)?;
        lua.set_field(metatable, "__index", unknown)?;
        lua.set_internal("actions", LuaValue::Table(metatable));
        Ok(())
    }
}

impl Typed for ActionStates {
    fn lua_type(definitions: &mut Definitions) -> String {
        Keyed::<String, bool>::lua_type(definitions)
    }
}

impl ToLua for ActionStates {
    fn into_lua(self, lua: &mut Lua) -> LuaResult<LuaValue> {
        let value = Keyed(self.0).into_lua(lua)?;
        if let LuaValue::Table(table) = value {
            table.set_metatable(lua.internal("actions").as_table().copied());
        }
        Ok(value)
    }
}

records! {
    /// One player's input in one tick.
    struct InputTable {
        /// Whether each action is down, as in `input.held.left`.
        held: ActionStates,
        /// Whether each action went down in this tick.
        pressed: ActionStates,
        /// The movement from the directions or the stick, from -1 to 1.
        x: f32,
        /// Down is positive.
        y: f32,
        /// The right stick, if the game sets `aim`.
        aim_x: f32,
        aim_y: f32,
        /// The mouse in whole canvas units, if the game sets `pointer` and it is over the window.
        pointer_x: Option<f32>,
        pointer_y: Option<f32>,
        /// What the view sent with `coinop.send`, in the tick in which it arrives.
        message: Option<Tree>,
    }
}

impl InputTable {
    pub(crate) fn new(input: Input, message: Option<Tree>, actions: &[Action]) -> Self {
        let pointer = input.pointed_at();
        Self {
            held: ActionStates::new(actions, input.held),
            pressed: ActionStates::new(actions, input.pressed),
            x: input.movement().x,
            y: input.movement().y,
            aim_x: input.aim().x,
            aim_y: input.aim().y,
            pointer_x: pointer.map(|pointer| pointer.x),
            pointer_y: pointer.map(|pointer| pointer.y),
            message,
        }
    }
}

/// Reads what a bot returned, as the input that follows `last`. It can give only what the game's
/// players can.
pub(crate) fn read_input(
    lua: &mut Lua,
    value: LuaValue,
    manifest: &Manifest,
    last: Input,
    outbox: &mut Outbox,
) -> LuaResult<Input> {
    let entries: Option<Keyed<String, LuaValue>> = FromLua::from_lua(value, lua)?;
    let mut held = Actions::NONE;
    let mut axes = [None; 6];
    for (name, value) in entries.unwrap_or_default().0 {
        if let Some(&action) = manifest.actions.iter().find(|action| action.name() == name) {
            held.set(action, value.is_truthy());
        } else if let Some(axis) =
            RESERVED_NAMES[..axes.len()].iter().position(|axis| *axis == name)
        {
            axes[axis] = Some(f32::from_lua(value, lua).map_err(|error| in_place(&name, &error))?);
        } else if name != "message" {
            return Err(fail(format!(
                "the bot returned `{name}`, which is not one of the game's actions"
            )));
        } else if outbox.is_empty() {
            outbox.send(&Tree::from_lua(value, lua)?).map_err(fail)?;
        }
    }
    let pair = |first: usize| vec2(axes[first].unwrap_or(0.0), axes[first + 1].unwrap_or(0.0));
    let stick = pair(0);
    for (action, tilt) in Action::DIRECTIONS.into_iter().zip([-stick.y, -stick.x, stick.y, stick.x])
    {
        held.set(action, held.contains(action) || tilt >= DIRECTION_THRESHOLD);
    }
    let mut input = Input::default();
    input.held = last.held;
    input = input.then_holding(held);
    let is_set = |option: Option<bool>| option == Some(true);
    if is_set(manifest.game.stick) {
        input.stick = quantise_stick(stick);
    }
    if is_set(manifest.game.aim) {
        input = input.aiming(pair(2));
    }
    if is_set(manifest.game.pointer) && axes[4].is_some() {
        input = input.pointing_at(pair(4));
    }
    Ok(outbox.attach(input))
}
