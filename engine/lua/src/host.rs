//! The data that the engine's Lua functions read and write while a script runs.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use coinop::{Error, Rng, SaveData};
use rustc_hash::FxHashMap;

use crate::api::AssetDeclaration;
use crate::constants::Constants;
use crate::content::Content;
use crate::data::Data;
use crate::files::Files;
use crate::view::ViewState;
use crate::vm::{Clock, LuaResult, LuaValue, StackFrame, fail};

const MAX_NAMES: usize = 256;
const MAX_NAME_BYTES: usize = 64;

/// Which part of the script is running. It decides what the script may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    #[default]
    Load,
    Start,
    Step,
    Bot,
    NewView,
    Summary,
    Update,
    Ui,
    Draw,
    Test,
}

impl Phase {
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Load => "the top of a file",
            Self::Start => "game.start",
            Self::Step => "game.step",
            Self::Bot => "game.bot",
            Self::NewView => "game.view",
            Self::Summary => "game.summary",
            Self::Update => "game.update",
            Self::Ui => "game.ui",
            Self::Draw => "game.draw",
            Self::Test => "a test",
        }
    }

    /// Whether the script may change the state.
    pub(crate) fn is_rules(self) -> bool {
        matches!(self, Self::Start | Self::Step)
    }
}

pub(crate) struct Host {
    pub(crate) phase: Cell<Phase>,
    pub(crate) files: RefCell<Files>,
    pub(crate) assets: RefCell<Vec<AssetDeclaration>>,
    pub(crate) constants: RefCell<Constants>,
    /// The generator behind `math.random`: the run's, a bot's or the view's.
    pub(crate) rng: RefCell<Rng>,
    pub(crate) save_data: RefCell<SaveData>,
    /// This tick's events, each with a number for the line that emitted it.
    pub(crate) events: RefCell<Vec<(u64, Data)>>,
    /// The view lends its data for the length of a call.
    pub(crate) view: RefCell<Option<Box<ViewState>>>,
    /// The game that a test file plays.
    pub(crate) tested_game: RefCell<Option<Content>>,
    /// An error that is already described, and is passing through the script on its way out.
    pub(crate) inner_error: RefCell<Option<Error>>,
    /// Whether `print` is silent, as it is while a call is repeated to find the line of a mistake.
    pub(crate) is_quiet: Cell<bool>,
    pub(crate) clock: Clock,
    pub(crate) internals: RefCell<FxHashMap<&'static str, LuaValue>>,
    /// The function that the engine called last.
    pub(crate) entry_point: Cell<LuaValue>,
    pub(crate) traceback: RefCell<Vec<StackFrame>>,
    names: RefCell<BTreeSet<&'static str>>,
}

impl Host {
    pub(crate) fn new(files: Files) -> Self {
        Self {
            phase: Default::default(),
            files: files.into(),
            assets: Default::default(),
            constants: Default::default(),
            rng: Rng::new(0).into(),
            save_data: Default::default(),
            events: Default::default(),
            view: Default::default(),
            tested_game: Default::default(),
            inner_error: Default::default(),
            is_quiet: Default::default(),
            clock: Default::default(),
            internals: Default::default(),
            entry_point: Default::default(),
            traceback: Default::default(),
            names: Default::default(),
        }
    }

    /// Fails unless one of the `allowed` parts of the script is running.
    #[inline]
    pub(crate) fn require_phase(&self, what: &str, allowed: &[Phase]) -> LuaResult<()> {
        let phase = self.phase.get();
        if allowed.contains(&phase) {
            return Ok(());
        }
        let hint = match (phase, allowed[0]) {
            (Phase::Step, Phase::Update) => "; call coinop.emit here, and read frame.events there",
            _ => "",
        };
        let [right, wrong] = [allowed[0], phase].map(Phase::description);
        Err(fail(format!("{what} belongs in {right}, not in {wrong}{hint}")))
    }

    /// Makes an error from the engine into one for Lua, and keeps its file and line for the message.
    pub(crate) fn pass_through(&self, error: Error) -> crate::vm::LuaError {
        let lua_error = fail(error.cause());
        self.inner_error.replace(Some(error));
        lua_error
    }

    /// The engine names actions, buses and animations with static strings, so these are leaked.
    pub(crate) fn intern(&self, name: &str) -> LuaResult<&'static str> {
        let mut names = self.names.borrow_mut();
        if let Some(known) = names.get(name) {
            return Ok(known);
        }
        if names.len() == MAX_NAMES || name.len() > MAX_NAME_BYTES {
            return Err(fail(format!(
                "a game has up to {MAX_NAMES} names, of up to {MAX_NAME_BYTES} bytes"
            )));
        }
        let name = name.to_owned().leak();
        names.insert(name);
        Ok(name)
    }
}
