//! Reads the table that `main.lua` returns: the game's name, options and callbacks.

use coinop::internal::capitalised;
use coinop::{Action, Binding, Colour, Error, MAX_PLAYERS, Mode, Theme};
use lua_types::closure::LuaClosure;

use crate::definitions::{Definitions, Typed};
use crate::frame::FrameTable;
use crate::game::{SetupTable, TickTable};
use crate::input::{Buttons, RESERVED_NAMES};
use crate::vm::{
    FromLua, Function, Keyed, Lua, LuaResult, LuaValue, Table, definition_of, expected, fail,
    list_length,
};

const MAX_ACTIONS: usize = 27;
const MAX_LEVELS: u32 = 1000;
const MAX_MODES: usize = 16;
const MAX_WARNINGS: usize = 8;

/// Declares the type of a callback, which has a signature for the editor.
macro_rules! callbacks {
    ($($name:ident $signature:literal)*) => {$(
        #[derive(Clone, Copy)]
        pub(crate) struct $name(pub(crate) LuaValue);

        impl Typed for $name {
            fn lua_type(_: &mut Definitions) -> String {
                $signature.into()
            }
        }

        impl FromLua for $name {
            fn from_lua(value: LuaValue, lua: &mut Lua) -> LuaResult<Self> {
                read_callback(value, lua).map(Self)
            }
        }
    )*};
}

fn read_callback(value: LuaValue, lua: &mut Lua) -> LuaResult<LuaValue> {
    if let LuaValue::Function(LuaClosure::Lua(closure)) = value
        && closure.proto.numparams > 0
        && closure.proto.locvars.first().is_some_and(|first| first.varname.as_bytes() == b"self")
    {
        lua.host.entry_point.set(value);
        return Err(fail("it takes no `self`, so write `function game.` with a dot, not a colon"));
    }
    Function::from_lua(value, lua).map(|function| function.0)
}

callbacks! {
    Start "(fun(setup: coinop.Setup): table)"
    Step "fun(state: any, tick: coinop.Tick)"
    Restore "fun(state: any, setup: coinop.Setup)"
    Score "(fun(state: any): number)"
    Outcome "(fun(state: any): \"won\"|\"lost\"|nil)"
    Summary "(fun(state: any): string)"
    Bot "(fun(state: any, player: integer, memory: table): table?)"
    NewView "(fun(state: any): table)"
    Present "fun(state: any, frame: coinop.Frame, view: any)"
}

options! {
    /// The table that main.lua returns. It may hold fields of your own too.
    struct Game {
        /// Identifies the game in replays and saves. Required.
        name: String,
        /// The name that players see. The default is `name`.
        title: String,
        /// The most players, up to 4. With 2 or more, the game can be played online.
        players: u8,
        /// The buttons of each action. The four directions are there already.
        actions: Keyed<String, Buttons>,
        /// Actions that only `frame` shows, such as turning the camera.
        view_actions: Keyed<String, Buttons>,
        /// Whether `input.x` and `input.y` follow a stick smoothly.
        stick: bool,
        /// Whether the right stick gives `input.aim_x` and `input.aim_y`.
        aim: bool,
        /// Whether the mouse gives `input.pointer_x` and `input.pointer_y`.
        pointer: bool,
        /// The levels that a run can start in.
        levels: Levels,
        /// The names of the difficulties. The first is the default.
        modes: Vec<String>,
        /// The colours and the logo of the menus.
        theme: ThemeOptions,
        /// Whether a lower score is better, as with moves or time.
        lower_is_better: bool,
        /// Whether the level comes from the seed. The menu then offers a daily one.
        seeded: bool,
        /// Set it to false to stop players from rewinding.
        rewind: bool,
        /// Set it to false to leave out online play.
        online: bool,
        /// Whether `game.ui` shows the title screen, while `frame.own_screen` is "title".
        own_title_screen: bool,
        /// The same for the screen after a win or a loss, which is "end".
        own_end_screen: bool,
        /// Whether the HUD fits 540 x 480 units. On a phone it is then drawn larger.
        compact_hud: bool,
        /// Returns the whole state, as plain data. Required.
        start: Start,
        /// Advances the state by one tick, 60 times a second. Required.
        step: Step,
        /// Adapts a state from an earlier version of the script.
        restore: Restore,
        score: Score,
        /// The run ends when this returns a result.
        outcome: Outcome,
        /// The text on the end screen.
        summary: Summary,
        /// Returns the actions that a computer player holds, as in `{ left = true }`.
        bot: Bot,
        /// Returns the first value of `view`, the table that the three below may change.
        view: NewView,
        /// Reacts to events with sounds and particles, and moves the camera.
        update: Present,
        /// Declares windows and widgets.
        ui: Present,
        draw: Present,
    }

    struct ThemeOptions {
        panel: Colour,
        accent: Colour,
        /// The path of an image to show in place of the title.
        logo: String,
    }
}

/// The title of each level.
pub(crate) struct Levels(Vec<String>);

impl Typed for Levels {
    fn lua_type(definitions: &mut Definitions) -> String {
        let doc = "A number of levels, or a list of their titles, or of tables with a `title` or a `name`.";
        definitions.alias("Levels", doc, "integer|string[]|table[]")
    }
}

impl FromLua for Levels {
    fn from_lua(value: LuaValue, lua: &mut Lua) -> LuaResult<Self> {
        let count = value.as_table().map(|list| list_length(*list)).or(value.as_int());
        let count = count.filter(|count| (1..=MAX_LEVELS.into()).contains(count));
        let count =
            count.ok_or_else(|| expected(format_args!("1 to {MAX_LEVELS} levels"), value))?;
        let title = |index| {
            let mut level = value.as_table().map_or(LuaValue::Nil, |list| list.get_int(index));
            if let LuaValue::Table(table) = level {
                let title = lua.field(table, "title")?;
                level = if title.is_nil() { lua.field(table, "name")? } else { title };
            }
            // A string with line breaks is the level itself.
            Ok(String::from_lua(level, lua)
                .ok()
                .filter(|title| !title.contains('\n'))
                .unwrap_or_default())
        };
        (1..=count).map(title).collect::<LuaResult<_>>().map(Self)
    }
}

pub(crate) struct Manifest {
    /// The table as it was written, less what the fields below have taken from it.
    pub(crate) game: Game,
    /// The name in a form that is safe in a path.
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) players: u8,
    /// The actions that the rules read, starting with the directions.
    pub(crate) actions: Vec<Action>,
    /// Those and the view's own.
    pub(crate) all_actions: Vec<Action>,
    pub(crate) bindings: Vec<Binding>,
    pub(crate) level_titles: Vec<String>,
    pub(crate) modes: Vec<Mode>,
    pub(crate) theme: Theme,
    pub(crate) warnings: Vec<Error>,
}

impl Manifest {
    pub(crate) fn read(lua: &mut Lua, value: LuaValue) -> LuaResult<Self> {
        let table = *value
            .as_table()
            .ok_or_else(|| fail("main.lua must return a table; end it with `return game`"))?;
        let mut game = Game::default();
        for &name in Game::FIELDS {
            let key = lua.string(name)?;
            if !table.get(&key).is_nil() {
                game.read_entry(&key, table.get(&key), lua).map_err(|error| {
                    lua.point_at_assignment(name);
                    fail(format!("the game's {}", error.message_lossy()))
                })?;
            }
        }
        let missing = |what| fail(format!("the game has no {what}"));
        let written_name = game
            .name
            .take()
            .ok_or_else(|| missing("name; write `local game = { name = \"my-game\" }`"))?;
        game.start
            .ok_or_else(|| missing("`function game.start(setup)`, which returns the state"))?;
        game.step.ok_or_else(|| {
            missing("`function game.step(state, tick)`, which advances the state")
        })?;
        let players = game.players.unwrap_or(1);
        let mode_labels = game.modes.take().unwrap_or_default();
        if !(1..=MAX_PLAYERS).contains(&players.into()) || mode_labels.len() > MAX_MODES {
            return Err(fail(format!(
                "a game has 1 to {MAX_PLAYERS} players, and up to {MAX_MODES} modes"
            )));
        }
        let host = lua.host;
        let mode =
            |name: &String| Ok(Mode::new(host.intern(name)?, host.intern(&capitalised(name))?));
        let mut theme = Theme::default();
        let theme_options = game.theme.take().unwrap_or_default();
        assign!(theme, theme_options, panel, accent);
        theme.logo = theme_options.logo.map(|path| host.intern(&path)).transpose()?;
        let mut manifest = Self {
            name: host.intern(&slug(&written_name))?,
            title: host.intern(&coinop::printable(game.title.as_ref().unwrap_or(&written_name)))?,
            players,
            actions: Vec::new(),
            all_actions: Action::DIRECTIONS.into(),
            bindings: Vec::new(),
            level_titles: game.levels.take().map_or(vec![String::new()], |levels| levels.0),
            modes: mode_labels.iter().map(mode).collect::<LuaResult<_>>()?,
            theme,
            warnings: likely_typos(lua, table)?,
            game,
        };
        let [rules, view] =
            [&mut manifest.game.actions, &mut manifest.game.view_actions].map(Option::take);
        manifest.add_actions(lua, rules.unwrap_or_default())?;
        manifest.actions.clone_from(&manifest.all_actions);
        manifest.add_actions(lua, view.unwrap_or_default())?;
        Ok(manifest)
    }

    /// Actions are numbered in the order of their names.
    fn add_actions(&mut self, lua: &mut Lua, actions: Keyed<String, Buttons>) -> LuaResult<()> {
        for (name, buttons) in actions.0 {
            let number = self.all_actions.len() - Action::DIRECTIONS.len();
            let is_word = !name.is_empty()
                && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
            if !is_word || RESERVED_NAMES.contains(&name.as_str()) || number == MAX_ACTIONS {
                lua.point_at_assignment(&name);
                return Err(fail(format!(
                    "`{name}` cannot be an action: there are up to {MAX_ACTIONS}, named in lower case, and not {}",
                    RESERVED_NAMES.join(", ")
                )));
            }
            let action = match self.all_actions.iter().find(|action| action.name() == name) {
                Some(&known) => known,
                None => {
                    *self.all_actions.push_mut(Action::new(number as u8, lua.host.intern(&name)?))
                }
            };
            self.bindings.push(buttons.bind(action));
        }
        Ok(())
    }
}

/// The table may hold fields of the game's own, so one that is nearly the engine's is only a warning.
fn likely_typos(lua: &mut Lua, table: Table) -> LuaResult<Vec<Error>> {
    let mut names = Vec::new();
    table.for_each_entry(|key, _| {
        names.extend(String::from_lua(*key, lua).ok().filter(|name| name.len() < 32))
    });
    names.sort();
    let mut warnings = Vec::new();
    for name in names.iter().filter(|name| !Game::FIELDS.contains(&name.as_str())) {
        let is_near = |field: &str| {
            let limit = usize::from(field.len() > 3);
            strsim::osa_distance(field, &name.to_lowercase()) <= limit
                && !names.iter().any(|other| other == field)
        };
        let advice = match (name.as_str(), Game::FIELDS.iter().find(|field| is_near(field))) {
            ("load", _) => {
                "load assets at the top of the file, and make the state in game.start".into()
            }
            ("keypressed" | "mousepressed", _) => {
                "name an action, and read tick.input.pressed in game.step".into()
            }
            (_, Some(field)) => format!("did you mean `{field}`?"),
            _ => continue,
        };
        let defined = definition_of(lua.field(table, name)?).map(|(place, _)| place);
        let place = defined.or_else(|| lua.assignment_to(name)).unwrap_or_default();
        warnings.push(lua.error_at(
            &place,
            &format!("the engine does not use `game.{name}`; {advice}"),
            &[],
        ));
        if warnings.len() == MAX_WARNINGS {
            break;
        }
    }
    Ok(warnings)
}

fn slug(name: &str) -> String {
    let words = name.split(|character: char| !character.is_alphanumeric() && character != '_');
    let slug = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-").to_lowercase();
    if slug.is_empty() { "game".into() } else { slug }
}

/// Adds the types that no bound function mentions.
pub(crate) fn define_types(definitions: &mut Definitions) {
    Game::lua_type(definitions);
    SetupTable::lua_type(definitions);
    TickTable::lua_type(definitions);
    FrameTable::lua_type(definitions);
}
