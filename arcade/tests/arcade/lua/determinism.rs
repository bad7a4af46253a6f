//! Tests that a script plays the same everywhere, or else is told at which line it would not.

use super::{assert_failed_at, check, script};
use crate::files::repo_path;
use crate::program::TestDir;

#[test]
fn the_replaced_parts_of_lua_work_and_survive_a_fresh_interpreter_after_every_tick() {
    let output = TestDir::new().run_arg("test", repo_path("arcade/tests/fixtures/lua/numbers"));
    assert!(output.stdout.ends_with("\n14 tests passed\n"), "{}{}", output.stdout, output.stderr);
}

#[test]
fn the_stored_replays_and_packed_game_give_their_recorded_hashes() {
    let folder = TestDir::new();
    let fixture = |name| repo_path(&format!("arcade/tests/fixtures/lua/{name}"));
    let verified = folder.run_arg("replay --json", fixture("numbers.replay")).json();
    let played =
        folder.run_arg("run --ticks 600 --seed 7 --json", fixture("numbers.coinop")).json();
    assert_eq!((&verified, &verified["score"]), (&played, &1200.into()));
    assert_eq!(folder.run_arg("replay --json", fixture("edited.replay")).json()["score"], 713);
}

#[test]
fn a_change_outside_the_state_names_its_line_and_the_variable() {
    let cases = [
        ("", "count = (count or 0) + 1", "`count`"),
        ("local count = 0", "count = count + 1", "`count`"),
        ("local list = { {} }", "table.insert(list[1], 5)", "`list[1][1]`"),
        ("local t = { a = 1 }", "t.a = nil", "`t.a`"),
        ("local t = {}", "rawset(t, 'a', 1)", "`t.a`"),
        ("local t = {}", "setmetatable(t, t)", "`t`"),
        ("local t = { 0 }", "state.t = t; state.t[1] = 1", "`t[1]`"),
        ("", "game.speed = 2", "`game.speed`"),
        ("", "math.pi = 3", "`math.pi`"),
        ("", "getmetatable(tick.input.held).x = 1", "`actions.x`"),
        ("local grid = coinop.grid.new(2, 2)", "grid:set(1, 1, 1)", "`grid`"),
        ("local zero = 0.0", "zero = -0.0", "`zero`"),
        ("local count = 0", "if tick.now == 40 then count = 1 end", "`count`"),
    ];
    for (top, step, name) in cases {
        assert_failed_at(&check(top, step, ""), 6, &format!("{name} is outside the state"));
    }
    let counter =
        "local function new() local n = 0; return function() n = n + 1 end end; local up = new()";
    assert_failed_at(&check(counter, "up()", ""), 2, "`n` is outside the state");
    assert_failed_at(&check("local t = 0", "", "t = t + 1"), 10, "keep it in `view`");
    check("words = ('a b'):gmatch('%a')", "", "").assert_failed(1, "`words` is an iterator");
}

#[test]
fn what_is_not_plain_data_names_its_line_and_its_place_in_the_state() {
    let cases = [
        ("state.list = { { think = function() end } }", "`state.list[1].think` is a function"),
        ("state.f = print", "`state.f` is a function"),
        ("state.seen = { [state] = true }", "`state.seen` has a table or a function as a key"),
        ("state.a = setmetatable({}, {})", "`state.a` has a metatable that was made during play"),
    ];
    for (step, message) in cases {
        assert_failed_at(&check("", step, ""), 6, message);
    }
    let in_start = script("", "", "").replace("{ n = 0 }", "{\n n = 0,\n f = print,\n}");
    let output = TestDir::new().write("game/main.lua", in_start).run("run game");
    assert_failed_at(&output, 5, "`state.f` is a function");
}

#[test]
fn only_the_rules_may_change_the_state() {
    let draws =
        ["state.n = 9", "state.extra = {}", "state.n = nil; state.n = 'a'", "state.f = print"];
    for draw in draws {
        assert_failed_at(&check("", "", draw), 10, "game.draw changes `state.");
    }
    let grid = check(
        "",
        "state.grid = coinop.grid.new(2, 2)",
        "if state.grid then state.grid:set(1, 1, 1) end",
    );
    assert_failed_at(&grid, 10, "game.draw changes `state.grid`");
    let folder = TestDir::new();
    folder.write("game/main.lua", script("function game.bot(state) state.n = 99 end", "", ""));
    assert_failed_at(&folder.run("run game --bot"), 2, "game.bot changes `state.n`");
}

#[test]
fn the_view_and_the_bot_do_not_draw_from_the_runs_random_numbers() {
    let folder = TestDir::new();
    let top = "function game.bot() math.random() end function game.update() math.random() end";
    folder.write("game/main.lua", script(top, "state.n = math.random(1000000)", ""));
    let alone = folder.run_json("run game --ticks 30");
    assert_eq!(folder.run_json("run game --ticks 30 --bot --wav out.wav"), alone);
    assert_ne!(folder.run_json("run game --ticks 30 --seed 1")["score"], alone["score"]);
}

#[test]
fn an_error_has_its_file_line_and_traceback_and_its_replay_repeats_it() {
    let folder = TestDir::new();
    folder.write(
        "game/main.lua",
        script("local foe = require('foes.bat')", "foe.think(tick.now)", ""),
    );
    folder.write("game/foes/bat.lua", "local bat = {}\nfunction bat.think(now)\n  if now == 3 then return bat.wing.x end\nend\nreturn bat");
    let run = folder.run("run game --record bug.replay");
    std::fs::remove_dir_all(folder.path("game")).unwrap();
    for output in [run, folder.run("replay bug.replay --verify")] {
        output.assert_failed(
            1,
            "bat.lua:3: attempt to index a nil value (field 'wing')\n     3 |   if now == 3",
        );
        assert!(
            output
                .stderr
                .ends_with("in think, at foes/bat.lua:3\n    in game.step, at main.lua:6\n")
        );
    }
}

#[test]
fn a_misused_function_says_what_it_wanted() {
    let cases = [
        (
            "",
            "coinop.canvas.circle(0, nil, 1, 0)",
            10,
            "`y`: expected a finite number, but got nil",
        ),
        ("", "coinop.hud.text('a', 0, 0, { color = 1 })", 10, "options size, colour,"),
        ("", "coinop.hud.circle(0, 0, 1, { 255, 0, 0 })", 10, "expected a colour"),
        ("", "coinop.image('a.png')", 10, "coinop.image belongs in the top of a file"),
        ("", "coinop.grid.new(1, 1).size()", 10, "call it with a colon"),
        ("coinop.audio.play()", "", 6, "call coinop.emit here"),
        (
            "local _ = tick.input.held.jump",
            "",
            6,
            "one of the game's actions (down, left, right, up)",
        ),
        ("os.time()", "", 6, "count ticks with tick.now"),
    ];
    for (step, draw, line, message) in cases {
        assert_failed_at(&check("", step, draw), line, message);
    }
    assert_failed_at(
        &check("game.actions = { jump = { 'Spice' } }", "", ""),
        2,
        "expected a button",
    );
    check("coinop.sound('gone.wav')", "", "")
        .assert_failed(1, "no such file\n    declared at main.lua:2");
}

#[test]
fn a_syntax_error_names_its_own_file_and_line() {
    let cases = [
        ("function f(a,) end", "<name> or '...' expected"),
        ("for i do end", "'=' or 'in' expected"),
        ("break", "`break` is outside a loop"),
        ("a += 1", "x = x + 1"),
        ("if a != 1 then end", "Lua writes ~="),
        ("a = “text”", "use straight quotes"),
    ];
    let folder = TestDir::new();
    folder.write("game/main.lua", script("require('part')", "", ""));
    for (line, message) in cases {
        let output = folder
            .write("game/part.lua", format!("while a do break end\n\n{line}\n\nreturn 1"))
            .run("run game");
        output.assert_failed(1, message);
        output.assert_failed(1, "part.lua:3: ");
    }
    assert_failed_at(&check(&format!("x = {}1", "(".repeat(300)), "", ""), 2, "overflow");
}

#[test]
fn habits_from_other_engines_get_advice() {
    assert_failed_at(&check("function game:update() end", "", ""), 2, "with a dot, not a colon");
    assert_failed_at(&check("", "math.atan2(1, 1)", ""), 6, "use math.atan(y, x)");
    assert_failed_at(&check("", "string.format('%d', 0.5)", ""), 6, "to 'format'");
    let output = check("game.tittle = 'a'; game.speed = 1; function game.load() end", "", "");
    assert!(
        output
            .stderr
            .contains("main.lua:2: the engine does not use `game.tittle`; did you mean `title`?")
    );
    assert_eq!((output.status, output.stderr.matches("warning").count()), (0, 2));
    let output = check("print(setmetatable({ a = { 1, 2.5 }, [3] = 'x' }, {}), 1)", "", "");
    assert!(
        output.stderr.starts_with("note: {[3] = \"x\", a = {1, 2.5}}  1\n"),
        "{}",
        output.stderr
    );
}
