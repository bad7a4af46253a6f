//! Checks the Lua guide against the engine.

use crate::files::{read_text, repo_path};
use crate::program::TestDir;

#[test]
fn the_reference_names_every_function() {
    let page = read_text(repo_path("docs/lua.md"));
    let definitions = coinop_lua::editor_definitions();
    let functions =
        Vec::from_iter(definitions.lines().filter_map(|line| line.strip_prefix("function ")));
    assert!(functions.len() > 100);
    for function in functions {
        let name = function.split('(').next().unwrap().rsplit(['.', ':']).next().unwrap();
        let is_listed =
            [' ', '.', ':'].iter().any(|before| page.contains(&format!("{before}{name}(")));
        assert!(is_listed, "docs/lua.md lacks {function}");
    }
}

#[test]
fn the_readmes_script_is_a_whole_game() {
    let readme = read_text(repo_path("README.md"));
    let script = readme.split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(
        TestDir::new().write("game/main.lua", script).run_json("check game")["name"],
        "hello"
    );
}

#[test]
fn the_tutorials_game_passes_its_test_after_the_steps_that_it_gives() {
    let page = read_text(repo_path("docs/lua-tutorial.md"));
    let blocks = page.split("```lua\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let [first, functions, bats, ending, sparkle, test] = Vec::from_iter(blocks)[..] else {
        panic!("the tutorial's steps have changed");
    };
    let opening = first.split("function").next().unwrap();
    let with_bats = functions.replace("    -- The bats will move here.\n", bats);
    let folder = TestDir::new();
    folder.run("new gems --lua");
    assert_eq!(folder.write("gems/main.lua", first).run("check gems").status, 0);
    folder.write("gems/main.lua", [opening, &with_bats, ending, sparkle, "return game"].concat());
    let output = folder.write("gems/test.lua", test).run("test gems");
    assert!(with_bats != functions && output.status == 0, "{}{}", output.stdout, output.stderr);
}
