//! The rules of a Lua game, as the engine sees them.

use std::collections::BTreeSet;
use std::rc::Rc;

use coinop::{Action, Digest, Error, Game, Outcome, Result, Rng, SaveData, Setup, Tick};
use serde::{Deserialize, Serialize};

use crate::content::Content;
use crate::data::{Data, add_new_fields};
use crate::host::Phase;
use crate::input::InputTable;
use crate::loader::LOADER_NAME;
use crate::program::Program;
use crate::vm::{FromLua, Lua, LuaResult, LuaValue, ToLua, expected, fail};

records! {
    /// What a run was started with.
    struct SetupTable {
        /// The seed of `math.random`.
        seed: i64,
        players: u8,
        /// It counts from 1.
        level: u32,
        /// One of `game.modes`, or else empty.
        mode: String,
    }

    /// One tick of the rules.
    struct TickTable {
        /// How many ticks came before this one.
        now: u32,
        /// The first player's input.
        input: InputTable,
        /// Every player's input.
        inputs: Vec<InputTable>,
        setup: SetupTable,
    }
}

choices! {
    OutcomeName(Outcome) {
        "won" => Outcome::Won,
        "lost" => Outcome::Lost,
        "playing" => Outcome::Playing,
    }
}

impl SetupTable {
    pub(crate) fn new(setup: &Setup<Content>) -> Self {
        Self {
            seed: setup.seed as i64,
            players: setup.players,
            level: setup.level,
            mode: setup.mode.clone(),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LuaGame {
    pub(crate) state: Rc<Data>,
    rng: Rng,
    score: i64,
    outcome: Outcome,
    /// The fields that `start` gave the state, so that an edited script's new ones can be told apart.
    first_fields: Rc<BTreeSet<String>>,
    /// After an error, the other fields are as they were before the call that failed.
    #[serde(skip)]
    pub(crate) error: Option<Error>,
    /// Whether an earlier version of the script made the state.
    #[serde(skip)]
    is_restored: bool,
}

/// The script's part of a call into the rules. It may replace the state.
type Change<'a> = &'a dyn Fn(&mut Lua, &Program, &mut LuaValue) -> LuaResult<()>;

impl LuaGame {
    /// Changes the state, and then asks the script for the score and the outcome. Returns the
    /// events. If anything fails, nothing changes but `error`.
    fn apply(
        &mut self,
        phase: Phase,
        setup: &Setup<Content>,
        save_data: &mut SaveData,
        change: Change,
    ) -> Vec<(u64, Data)> {
        let result = setup.content.program().and_then(|program| {
            let host = &program.vm.host;
            let ((score, outcome), state) = program.call(phase, &self.state, &|lua, state| {
                host.rng.replace(self.rng.clone());
                host.save_data.replace(save_data.clone());
                host.events.take();
                change(lua, program, state)?;
                Ok((score_of(lua, program, *state)?, outcome_of(lua, program, *state)?))
            })?;
            self.state = state;
            self.score = score;
            self.outcome = outcome;
            self.rng.clone_from(&host.rng.borrow());
            *save_data = host.save_data.take();
            Ok(host.events.take())
        });
        self.error = result.as_ref().err().map(|error| self.explain(error.clone()));
        result.unwrap_or_default()
    }

    /// A field that is missing after an edit is often no mistake in the script.
    pub(crate) fn explain(&self, error: Error) -> Error {
        let hint = "The state is from before an edit. If it lacks a new field, choose Start again in the pause menu";
        if self.is_restored && error.cause().contains("nil") {
            error.with_note(hint)
        } else {
            error
        }
    }

    /// Replaces the state, for a test that sets up a situation.
    pub(crate) fn arrange(&mut self, setup: &Setup<Content>, state: Data) {
        self.state = Rc::new(state);
        self.apply(Phase::Start, setup, &mut setup.save_data.clone(), &|_, _, _| Ok(()));
    }
}

fn score_of(lua: &mut Lua, program: &Program, state: LuaValue) -> LuaResult<i64> {
    let Some(score) = program.manifest.game.score else { return Ok(0) };
    match lua.call_protected(score.0, &[state])? {
        LuaValue::Int(score) => Ok(score),
        LuaValue::Float(score) => Ok(score.floor() as i64),
        other => Err(expected("game.score to return a number", other)),
    }
}

fn outcome_of(lua: &mut Lua, program: &Program, state: LuaValue) -> LuaResult<Outcome> {
    let Some(outcome) = program.manifest.game.outcome else { return Ok(Outcome::Playing) };
    match lua.call_protected(outcome.0, &[state])? {
        value if value.is_falsy() => Ok(Outcome::Playing),
        value => OutcomeName::from_lua(value, lua)
            .map(|name| name.0)
            .map_err(|_| expected("game.outcome to return \"won\", \"lost\" or nil", value)),
    }
}

impl Game for LuaGame {
    const NAME: &str = LOADER_NAME;
    type Content = Content;
    type Event = Data;

    fn start(setup: &Setup<Content>) -> Self {
        let mut game = Self {
            state: Rc::default(),
            rng: Rng::new(setup.seed),
            score: 0,
            outcome: Outcome::Playing,
            first_fields: Rc::default(),
            error: None,
            is_restored: false,
        };
        game.apply(Phase::Start, setup, &mut setup.save_data.clone(), &|lua, program, state| {
            let start =
                program.manifest.game.start.ok_or_else(|| fail("there is no game.start"))?;
            let setup = SetupTable::new(setup).into_lua(lua)?;
            *state = lua.call_protected(start.0, &[setup])?;
            state
                .as_table()
                .map(drop)
                .ok_or_else(|| expected("game.start to return the state as a table", *state))
        });
        game.first_fields = game.state.field_paths().into();
        game
    }

    fn step(&mut self, tick: &mut Tick<Self>) {
        if self.error.is_some() {
            return;
        }
        let mut save_data = tick.save_data.clone();
        let events = self.apply(Phase::Step, tick.setup, &mut save_data, &|lua, program, state| {
            let step = program.manifest.game.step.ok_or_else(|| fail("there is no game.step"))?;
            let input = |player| {
                InputTable::new(tick.input(player), tick.message(player), &program.manifest.actions)
            };
            let inputs = (0..tick.setup.players.into()).map(input).collect();
            let table = TickTable {
                now: tick.now,
                input: input(0),
                inputs,
                setup: SetupTable::new(tick.setup),
            };
            let table = table.into_lua(lua)?;
            lua.call_protected(step.0, &[*state, table]).map(drop)
        });
        *tick.save_data = save_data;
        for (site, event) in events {
            tick.emit_from(site, event);
        }
    }

    fn name_of(content: &Content) -> &str {
        content.id()
    }

    fn actions_of(content: &Content) -> Vec<Action> {
        content.program().map(|program| program.manifest.actions.clone()).unwrap_or_default()
    }

    fn check(setup: &Setup<Content>) -> Result<(), String> {
        let manifest = &setup.content.program().map_err(|error| error.headline())?.manifest;
        let is_valid = setup.content.id() == format!("{LOADER_NAME}/{}", manifest.name)
            && setup.players <= manifest.players
            && setup.level as usize <= manifest.level_titles.len();
        is_valid
            .then_some(())
            .ok_or_else(|| "the script has no such name, level or number of players".into())
    }

    /// An error here is shown like any other in the script, so that mending it lets the run go on.
    fn restore(&mut self, setup: &Setup<Content>) -> Result<(), String> {
        let fresh = Self::start(setup);
        if fresh.error.is_some() {
            self.error = fresh.error;
            return Ok(());
        }
        self.is_restored = true;
        let old_fields = self.first_fields.clone();
        self.apply(Phase::Start, setup, &mut setup.save_data.clone(), &|lua, program, state| {
            add_new_fields(lua, *state, &fresh.state, fresh.first_fields.difference(&old_fields))?;
            let Some(restore) = program.manifest.game.restore else { return Ok(()) };
            let setup = SetupTable::new(setup).into_lua(lua)?;
            lua.call_protected(restore.0, &[*state, setup]).map(drop)
        });
        if self.error.is_none() {
            self.first_fields = fresh.first_fields;
        }
        Ok(())
    }

    fn snapshot_bytes(&self) -> usize {
        self.state.bytes()
    }

    fn outcome(&self) -> Outcome {
        self.outcome
    }

    fn error(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.error.as_ref().map(|error| error as _)
    }

    fn score(&self) -> i64 {
        self.score
    }

    fn digest(&self, digest: &mut Digest) {
        digest.add(&(&self.state, &self.rng, self.error.is_some()));
    }

    fn digest_content(content: &Content, digest: &mut Digest) {
        digest.add(content.rules());
    }
}
