//! A loaded game, and the checks round each call into it that keep it deterministic.

use std::cell::RefCell;
use std::rc::Rc;

use coinop::{Error, File, Result, Source};
use lua_vm::state::ExternalRootKey;

use crate::blame::{Violation, blame};
use crate::constants::Constants;
use crate::data::Data;
use crate::files::{ENTRY_NAME, Files};
use crate::host::{Host, Phase};
use crate::manifest::Manifest;
use crate::vm::{Lua, LuaError, LuaResult, LuaValue, MAX_INSTRUCTIONS, Table, ToLua, Vm};
use crate::{api, stdlib};

/// An interpreter that has run a game's `main.lua`. It holds no state of its own, so every run and
/// every snapshot of the game can share it.
pub(crate) struct Program {
    pub(crate) vm: Vm,
    pub(crate) manifest: Manifest,
    /// The state that the interpreter holds as tables now. It need not be built again for the next call.
    live: RefCell<Option<LiveState>>,
}

struct LiveState {
    data: Rc<Data>,
    value: LuaValue,
    root: ExternalRootKey,
}

/// A value that stays alive in a program's interpreter until this is dropped.
pub(crate) struct Kept {
    pub(crate) program: Rc<Program>,
    pub(crate) value: LuaValue,
    root: ExternalRootKey,
}

impl Drop for Kept {
    fn drop(&mut self) {
        self.program.vm.enter(|lua| lua.state.external_unroot_value(self.root));
    }
}

/// A call into the script. It gets the state as a Lua value, and may replace it. It must do the same
/// each time, because it is repeated to find the line of a mistake.
pub(crate) type Call<'a, T> = &'a dyn Fn(&mut Lua, &mut LuaValue) -> LuaResult<T>;

impl Program {
    pub(crate) fn load(source: &Source) -> Result<Self> {
        let mut files = Files::new(source.clone());
        let (path, text) = files.read_script(ENTRY_NAME)?;
        let vm = Vm::new(Host::new(files)).map_err(|error| Error::new(error.message_lossy()))?;
        let manifest =
            vm.enter(|lua| run_entry(lua, &path, &text).map_err(|error| lua.engine_error(&error)))?;
        Ok(Self { vm, manifest, live: RefCell::default() })
    }

    /// The files of each asset that the script declared, and of its logo.
    pub(crate) fn art_files(&self, source: &Source) -> Vec<Result<Vec<File>>> {
        let host = &self.vm.host;
        let logo = self.manifest.theme.logo.map(|path| Ok(vec![source.read(path)?]));
        let assets = host.assets.borrow();
        let declared =
            assets.iter().map(|asset| asset.files(source).map_err(|error| asset.locate(error)));
        declared.chain(logo).collect()
    }

    /// Keeps a table between calls, for a view's or a bot's own values. The default is an empty one.
    pub(crate) fn keep(self: &Rc<Self>, table: Option<Table>) -> Kept {
        self.vm.enter(|lua| {
            let value = LuaValue::Table(table.unwrap_or_else(|| lua.state.new_table()));
            Kept { program: self.clone(), value, root: lua.root(value) }
        })
    }

    /// Makes a call on `state`, and returns its result and the state after it.
    ///
    /// It fails if the script changes a constant, stores what is not plain data, or changes the
    /// state from outside the rules.
    pub(crate) fn call<T>(
        &self,
        phase: Phase,
        state: &Rc<Data>,
        call: Call<T>,
    ) -> Result<(T, Rc<Data>)> {
        self.vm.enter(|lua| {
            lua.host.phase.set(phase);
            lua.start_budget(MAX_INSTRUCTIONS);
            let live =
                self.live.take().inspect(|live| _ = lua.state.external_unroot_value(live.root));
            let live = live.filter(|live| Rc::ptr_eq(&live.data, state)).map(|live| live.value);
            let (result, value) = attempt(lua, state, live, call);
            let result = result.map_err(|error| lua.engine_error(&error)).and_then(|result| {
                let checked = Violation::check(lua, state, value);
                let repeat = |lua: &mut Lua| {
                    let (result, value) = attempt(lua, state, None, call);
                    (result.is_ok(), Violation::check(lua, state, value).err())
                };
                Ok((result, checked.map_err(|violation| blame(lua, &violation, &repeat))?))
            });
            match &result {
                Ok((_, data)) => {
                    self.live.replace(Some(LiveState {
                        data: data.clone(),
                        value,
                        root: lua.root(value),
                    }));
                }
                // The next call starts from a snapshot, so only the constants need undoing.
                Err(_) => _ = lua.host.constants.borrow().reset(lua),
            }
            result
        })
    }
}

/// Makes the call, and returns its result and the state as it left it.
fn attempt<T>(
    lua: &mut Lua,
    state: &Data,
    live: Option<LuaValue>,
    call: Call<T>,
) -> (LuaResult<T>, LuaValue) {
    let mut value = LuaValue::Nil;
    let result = live.map_or_else(|| state.into_lua(lua), Ok).and_then(|start| {
        value = start;
        // On the stack, the state stays alive even if the script drops its reference.
        lua.results(&[value])?;
        call(lua, &mut value)
    });
    (result, value)
}

fn run_entry(lua: &mut Lua, path: &str, text: &str) -> LuaResult<Manifest> {
    lua.start_budget(MAX_INSTRUCTIONS);
    let modules = LuaValue::Table(lua.new_table(0, 0)?);
    lua.set_internal("modules", modules);
    stdlib::install(lua)?;
    api::install(lua)?;
    let script = lua.compile(path, text)?;
    lua.root(script);
    let game = lua.call_protected(script, &[])?;
    let manifest = Manifest::read(lua, game)?;
    if let Some(&modules) = modules.as_table() {
        lua.set_field(modules, "main", game)?;
    }
    let globals = LuaValue::Table(lua.globals());
    let roots =
        [("", globals), ("game", game), ("require", modules), ("actions", lua.internal("actions"))];
    let constants = Constants::record(lua, &roots)?;
    lua.host.constants.replace(constants);
    Ok(manifest)
}

impl Lua<'_> {
    /// Describes the error that a call returned, or the engine's own that caused it.
    pub(crate) fn engine_error(&mut self, error: &LuaError) -> Error {
        let outer = self.describe(error);
        // The script may have caught the inner error, and then failed in another way.
        match self.host.inner_error.take().filter(|inner| inner.cause() == error.message_lossy()) {
            Some(inner) => outer.to_string().lines().skip(2).fold(inner, Error::with_note),
            None => outer,
        }
    }
}
