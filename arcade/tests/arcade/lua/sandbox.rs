//! Tests that a stranger's script reaches nothing outside its game, and always ends.

use super::{assert_failed_at, check, script};
use crate::program::TestDir;

#[test]
fn nothing_that_reaches_outside_is_defined() {
    let names = "io, os, debug, package, load, loadfile, loadstring, dofile, collectgarbage, coroutine, \
                 string.dump, string.pack, getmetatable(''), getmetatable(coinop.grid.new(1, 1))";
    let output =
        check(&format!("assert(next({{ {names} }}) == nil and tostring({{}}) == 'table')"), "", "");
    assert_eq!(output.status, 0, "{}", output.stderr);
}

#[test]
fn only_the_visible_files_in_the_games_folder_can_be_read() {
    let folder = TestDir::new();
    folder
        .write("secret.lua", "return 1")
        .write("game/.env", "key")
        .write("game/inside.txt", "fine");
    let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="../secret.lua"/></map>"#;
    folder.write("game/map.tmx", map);
    let absolute = format!("coinop.read([[{}]])", folder.path("secret.lua").display());
    let mut attempts = vec![
        "require('../secret')",
        "coinop.read('../secret.lua')",
        "coinop.read('a\\\\..\\\\..\\\\secret.lua')",
        "coinop.read('.env')",
        "coinop.image('../secret.lua')",
        "coinop.map('map.tmx')",
        &absolute,
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("..", folder.path("game/up")).unwrap();
        attempts.push("require('up.secret')");
    }
    for attempt in attempts {
        folder.write("game/main.lua", script(attempt, "", ""));
        for command in ["check game", "run game --assets game"] {
            folder.run(command).assert_failed(1, "only the visible files in its own folder");
        }
    }
    folder.write("game/main.lua", script("assert(coinop.read('Inside.txt') == 'fine')", "", ""));
    assert_eq!(folder.run("check game").status, 0);
}

#[test]
fn a_script_in_a_personal_folder_cannot_put_its_neighbours_in_a_replay() {
    let folder = TestDir::new();
    folder
        .write("Downloads/main.lua", script("coinop.read('tax.txt')", "", ""))
        .write("Downloads/tax.txt", "private");
    folder.run("run Downloads").assert_failed(1, "it may be a personal file");
    folder.write("Downloads/main.lua", script("coinop.image('tax.txt')", "", ""));
    folder.run_json("run Downloads --ticks 1 --record out.replay");
    folder
        .run("replay out.replay --wav out.wav")
        .stderr
        .find("tax.txt: there is no such file")
        .unwrap();
}

#[test]
fn bytecode_is_refused() {
    let folder = TestDir::new();
    folder.write("game/main.lua", b"\x1bLuaT\0\x19\x93\r\n\x1a\n");
    folder.run("run game").assert_failed(1, "compiled bytecode");
}

#[test]
fn a_runaway_script_ends_in_an_error_at_its_line() {
    const TOO_LONG: &str = "ran for too long";
    // Which limit comes first may depend on the machine's speed.
    const ANY_LIMIT: &str = "the script ran ";
    let cases = [
        ("while true do end", TOO_LONG),
        ("::again:: goto again", TOO_LONG),
        ("while true do pcall(function() while true do end end) end", TOO_LONG),
        ("xpcall(error, function() while true do end end) while true do end", TOO_LONG),
        ("local function f() return f() end f()", TOO_LONG),
        ("local function f() return 1 + f() end f()", "stack overflow"),
        ("local function f(s) return (s:gsub('.', f)) end f('a')", "stack overflow"),
        (
            "local t = setmetatable({}, { __index = function(t, k) return t[k] end }); t = t.x",
            "stack overflow",
        ),
        ("local t = {} while true do t[#t + 1] = { 1, 2, 3, 4 } end", ANY_LIMIT),
        ("local t = {} while true do t[#t + 1] = coinop.grid.new(999, 999) end", ANY_LIMIT),
        ("local s = 'x' while true do s = s .. s end", "a string is limited"),
        ("local s = ('x'):rep(1e6); s = s .. 'a' .. 1 .. s", "a string is limited"),
        ("string.rep('x', 1e12)", "a string is limited"),
        ("local s = ('x'):rep(1e6); s:gsub('.', { x = s })", "a string is limited"),
        ("local s = ('x'):rep(1e6); s:gsub('.', s)", "replacement is too long"),
        ("local s = ('x'):rep(1e6); table.concat({ s, s })", "a string is limited"),
        ("local s = ('x'):rep(1e6); string.format('%s%s', s, s)", "a string is limited"),
        ("local s = ('x'):rep(1e6) while true do s:upper() end", ANY_LIMIT),
        ("string.find(('a'):rep(1e5), ('a*'):rep(30) .. 'b')", TOO_LONG),
        ("string.match(('('):rep(1e6), '%b()')", TOO_LONG),
        ("string.find(('a'):rep(1e6), ('a'):rep(5e5) .. 'b', 1, true)", TOO_LONG),
        ("for _ in ('a'):rep(1e6):gmatch('[^b]-b') do end", TOO_LONG),
        ("table.move({}, 1, 1e15, 2)", TOO_LONG),
        ("table.unpack({}, 1, 1e7)", "too many results"),
    ];
    for (step, message) in cases {
        assert_failed_at(&check("", step, ""), 6, message);
    }
    assert_failed_at(&check("while true do end", "", ""), 2, TOO_LONG);
    assert_failed_at(
        &check("", "", "while true do coinop.canvas.circle(0, 0, 1, 0) end"),
        10,
        TOO_LONG,
    );
    check("", "for index = 1, 6e5 do state[index] = 0 end", "")
        .assert_failed(1, "makes it too large");
}

#[test]
fn a_games_own_text_cannot_move_the_terminals_cursor() {
    let output = check("", "print('\\27[2J') error('\\27[2J')", "");
    assert!(output.stderr.contains("?[2J") && !output.stderr.contains('\x1b'), "{}", output.stderr);
}
