//! The `test` command.

use coinop::{CommandLine, Error, Result, Source};

use super::{open_game, random_play};
use crate::content::Content;
use crate::host::Phase;
use crate::program::Program;
use crate::vm::{FromLua, Function, Keyed, Lua, LuaResult, MAX_INSTRUCTIONS, fail};

const TEST_FILE: &str = "test.lua";

pub(super) fn run(command: &mut dyn CommandLine) -> Result<()> {
    let source = open_game(command)?;
    let content = Content::load(&source, true)?;
    for warning in &content.program()?.manifest.warnings {
        command.warn(warning);
    }
    let mut counts = [0; 2];
    let mut report = |name: &str, result: Result<()>| {
        let name = coinop::printable(name);
        counts[usize::from(result.is_err())] += 1;
        match result {
            Ok(()) => command.print(&format!("ok      {name}")),
            Err(error) => command.print(&format!("FAILED  {name}\n{error}")),
        }
    };
    if source.read(TEST_FILE).is_ok() {
        run_test_file(&source, &content, &mut report)?;
    }
    report("random play, drawn", random_play::check_view(&source, &content));
    report(
        "random play, in a fresh interpreter after every tick",
        random_play::check_determinism(&content),
    );
    let [passed, failed] = counts;
    if failed > 0 {
        return Err(Error::new(format!("{failed} of {} tests failed", passed + failed)));
    }
    command.print(&format!("{passed} tests passed"));
    Ok(())
}

/// The tests get an interpreter of their own, so that nothing they do can change the game.
fn run_test_file(
    source: &Source,
    content: &Content,
    report: &mut dyn FnMut(&str, Result<()>),
) -> Result<()> {
    let program = Program::load(source)?;
    program.vm.host.tested_game.replace(Some(content.clone()));
    program.vm.host.phase.set(Phase::Test);
    let (path, text) = program.vm.host.files.borrow_mut().read_script(TEST_FILE)?;
    program.vm.enter(|lua| {
        let tests = load_tests(lua, &path, &text).map_err(|error| lua.engine_error(&error))?;
        for (name, test) in tests {
            lua.start_budget(MAX_INSTRUCTIONS);
            let result = lua.call_protected(test.0, &[]);
            report(&name, result.map(drop).map_err(|error| lua.engine_error(&error)));
        }
        Ok(())
    })
}

fn load_tests(lua: &mut Lua, path: &str, text: &str) -> LuaResult<Vec<(String, Function)>> {
    lua.start_budget(MAX_INSTRUCTIONS);
    let script = lua.compile(path, text)?;
    lua.root(script);
    let table = lua.call_protected(script, &[])?;
    let tests = Keyed::<String, Function>::from_lua(table, lua);
    let Keyed(tests) = tests.map_err(|_| {
        fail("test.lua must return a table of functions; end it with `return tests`")
    })?;
    for (_, test) in &tests {
        lua.root(test.0);
    }
    Ok(tests)
}
