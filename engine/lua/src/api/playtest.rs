//! Lets a test file play the game with no window.

use std::cell::RefCell;
use std::rc::Rc;

use coinop::internal::{Script, ScriptControls};
use coinop::{Error, Input, MAX_PLAYERS, Outbox, Setup, Sim};

use crate::binding::Module;
use crate::bot::LuaBot;
use crate::data::{Data, Tree};
use crate::definitions::{Definitions, Typed};
use crate::game::LuaGame;
use crate::host::Phase;
use crate::vm::{
    FromLua, Function, Keyed, Lua, LuaResult, LuaValue, ToLua, downcast, expected, fail,
};

const CLASS: &str = "Playtest";
/// A tick costs the test this many instructions, so a test plays up to an hour of the game.
const TICK_COST: usize = 180;

struct Run {
    sim: Sim<LuaGame>,
    bots: [LuaBot; MAX_PLAYERS],
    /// What the rules emitted during the last call that played ticks.
    events: Vec<Data>,
}

struct Playtest(Rc<RefCell<Run>>);

impl Typed for Playtest {
    fn lua_type(_: &mut Definitions) -> String {
        format!("coinop.{CLASS}")
    }
}

impl FromLua for Playtest {
    fn from_lua(value: LuaValue, _: &mut Lua) -> LuaResult<Self> {
        downcast(value).map(Self).ok_or_else(|| expected("a run from coinop.play", value))
    }
}

impl ToLua for Playtest {
    fn into_lua(self, lua: &mut Lua) -> LuaResult<LuaValue> {
        let bytes = self.0.borrow().sim.state().state.bytes();
        Ok(lua.userdata(CLASS, self.0, bytes))
    }
}

options! {
    struct PlayOptions {
        /// The default is 0.
        seed: i64,
        level: u32,
        mode: String,
        players: u8,
        /// What `coinop.save` holds when the run begins.
        save: Keyed<String, Tree>,
    }
}

pub(super) fn bind(module: Module) -> Module {
    module.only_in(&[Phase::Test]).with("play(options)", "Starts a run of the game.", start)
}

pub(super) fn class() -> Module {
    Module::class(CLASS, "A run with no window. An error in the game fails the test.")
        .with(
            "script(self, script)",
            "Plays an input script, whose lines read like `30 right jump`.",
            script,
        )
        .with(
            "bot(self, ticks)",
            "Lets game.bot play until the run ends, for at most this many ticks.",
            bot,
        )
        .with(
            "send(self, message, player)",
            "Sends a message, as the view does, and plays until it has arrived.",
            send,
        )
        .with("state(self)", "A copy of the state.", |lua: &mut Lua, run: Playtest| {
            state_of(lua, &run)
        })
        .with(
            "arrange(self, change)",
            "Calls `change` with the state, to set up a situation.",
            arrange,
        )
        .with(
            "events(self)",
            "What the rules emitted during the last script, bot or send.",
            |lua: &mut Lua, run: Playtest| {
                run.0
                    .borrow()
                    .events
                    .iter()
                    .map(|event| event.into_lua(lua))
                    .collect::<LuaResult<Vec<_>>>()
            },
        )
        .with(
            "saved(self, key)",
            "A value in the run's `coinop.save`.",
            |_: &mut Lua, run: Playtest, key: String| {
                Ok(run.0.borrow().sim.save_data().get::<Tree>(&key))
            },
        )
        .with("ticks(self)", "", |_: &mut Lua, run: Playtest| Ok(run.0.borrow().sim.ticks()))
        .with("score(self)", "", |_: &mut Lua, run: Playtest| Ok(run.0.borrow().sim.status().score))
        .with("outcome(self)", "\"won\", \"lost\" or \"playing\".", |_: &mut Lua, run: Playtest| {
            Ok(run.0.borrow().sim.status().outcome.name().to_owned())
        })
}

fn start(lua: &mut Lua, options: Option<PlayOptions>) -> LuaResult<Playtest> {
    let options = options.unwrap_or_default();
    let content =
        lua.host.tested_game.borrow().clone().ok_or_else(|| fail("no game is being tested"))?;
    let modes =
        content.program().map_err(|error| lua.host.pass_through(error))?.manifest.modes.clone();
    let mut setup = Setup::new::<LuaGame>(content);
    setup.seed = options.seed.unwrap_or(0) as u64;
    setup.mode = modes.first().map_or("", |mode| mode.name).into();
    if let Some(name) =
        options.mode.as_ref().filter(|name| !modes.iter().any(|mode| mode.name == *name))
    {
        return Err(fail(format!("the game has no mode `{name}`")));
    }
    assign!(setup, options, level, mode, players);
    for (key, value) in options.save.unwrap_or_default().0 {
        setup.save_data.set(&key, value);
    }
    let run =
        Run { sim: Sim::new(setup).map_err(fail)?, bots: Default::default(), events: Vec::new() };
    check(lua, &run, 10 * TICK_COST)?;
    Ok(Playtest(Rc::new(run.into())))
}

/// Fails if the game has. The game's own time has its own limit, so it is not the test's.
fn check(lua: &mut Lua, run: &Run, cost: usize) -> LuaResult<()> {
    lua.host.clock.skip();
    run.sim.state().error.clone().map_or(Ok(()), |error| Err(lua.host.pass_through(error)))?;
    lua.charge(cost)
}

/// Plays until the run ends or `next` gives no inputs.
fn play(
    lua: &mut Lua,
    run: &Playtest,
    mut next: impl FnMut(&mut Run) -> Result<Option<Vec<Input>>, Error>,
) -> LuaResult<()> {
    let run = &mut *run.0.borrow_mut();
    run.events.clear();
    while !run.sim.is_over()
        && let Some(inputs) = next(run).map_err(|error| lua.host.pass_through(error))?
    {
        run.sim.step(&inputs, &mut run.events);
        check(lua, run, TICK_COST)?;
    }
    Ok(())
}

fn script(lua: &mut Lua, run: Playtest, text: String) -> LuaResult<()> {
    let setup = run.0.borrow().sim.setup().clone();
    let manifest = &setup.content.program().map_err(|error| lua.host.pass_through(error))?.manifest;
    let controls = ScriptControls {
        actions: &manifest.actions,
        has_stick: manifest.game.stick == Some(true),
        has_aim_stick: manifest.game.aim == Some(true),
        players: setup.players.into(),
    };
    let script = Script::read(&coinop::Text::decode("the input script", text.as_bytes()), controls);
    let mut script = script.map_err(|error| fail(error.headline()))?;
    play(lua, &run, |_| Ok(script.next().map(Vec::from_iter)))
}

fn bot(lua: &mut Lua, run: Playtest, mut ticks: u32) -> LuaResult<()> {
    play(lua, &run, |Run { sim, bots, .. }| {
        let Some(left) = ticks.checked_sub(1) else { return Ok(None) };
        ticks = left;
        let bots = bots.iter_mut().take(sim.setup().players.into()).enumerate();
        bots.map(|(player, bot)| bot.next_input(sim, player)).collect::<Result<_, _>>().map(Some)
    })
}

fn send(lua: &mut Lua, run: Playtest, message: Tree, player: Option<u8>) -> LuaResult<()> {
    let mut outbox = Outbox::default();
    outbox.send(&message).map_err(fail)?;
    let mut chunks = outbox.into_inputs();
    let earlier_players = vec![Input::default(); player.unwrap_or(1).saturating_sub(1).into()];
    play(lua, &run, |_| Ok(chunks.next().map(|input| [&earlier_players[..], &[input]].concat())))
}

fn state_of(lua: &mut Lua, run: &Playtest) -> LuaResult<LuaValue> {
    let state = run.0.borrow().sim.state().state.clone();
    lua.charge(state.bytes() / 64)?;
    (&*state).into_lua(lua)
}

fn arrange(lua: &mut Lua, run: Playtest, change: Function) -> LuaResult<()> {
    let state = state_of(lua, &run)?;
    lua.results(&[state])?;
    lua.call(change.0, &[state])?;
    let state = Data::capture(state, Some(&lua.host.constants.borrow()), &Data::default());
    let state =
        state.map_err(|refusal| fail(format!("`state{}` {}", refusal.path, refusal.cause)))?;
    let run = &mut *run.0.borrow_mut();
    let setup = run.sim.setup().clone();
    run.sim.state_mut().arrange(&setup, state);
    check(lua, run, TICK_COST)
}
