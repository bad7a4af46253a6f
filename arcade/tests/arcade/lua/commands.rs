//! Tests `new --lua`, `test` and `pack`, and the other commands on a Lua game.

use std::process::Command;

use coinop::internal::FileSet;

use super::script;
use crate::files::repo_path;
use crate::program::{TestDir, run_to_end};

fn with_new_game() -> TestDir {
    let folder = TestDir::new();
    assert_eq!(folder.run("new my-game --lua").status, 0);
    folder
}

fn with_gallery() -> TestDir {
    let folder = TestDir::new();
    folder.copy_in("game", &repo_path("arcade/tests/fixtures/lua/gallery"));
    folder.copy_in("game/assets", &repo_path("engine/coinop/examples/assets"));
    folder
}

#[test]
fn a_new_game_and_each_example_pass_their_tests() {
    let folder = with_new_game();
    let examples =
        ["puck", "seeds", "tower"].map(|name| repo_path(&format!("engine/lua/examples/{name}")));
    for game in examples.into_iter().chain([folder.path("my-game")]) {
        let output = folder.run_arg("test", &game);
        assert!(
            output.stdout.ends_with("\n5 tests passed\n"),
            "{}{}",
            output.stdout,
            output.stderr
        );
    }
    assert_eq!(folder.run_json("check my-game")["name"], "my-game");
    assert_eq!(
        folder.read_text("my-game/definitions/coinop.lua"),
        coinop_lua::editor_definitions()
    );
}

#[test]
fn the_rest_of_the_api_runs_under_random_play_and_from_its_replay() {
    let folder = with_gallery();
    let output = folder.run("test game");
    assert_eq!(output.status, 0, "{}{}", output.stdout, output.stderr);
    let played = folder.run_json("run game --ticks 30 --record out.replay --wav played.wav");
    std::fs::remove_dir_all(folder.path("game")).unwrap();
    assert_eq!(folder.run_json("replay out.replay --wav replayed.wav"), played);
    assert!(folder.read("played.wav") == folder.read("replayed.wav"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_replay_alone_draws_what_its_game_drew() {
    let folder = with_gallery();
    for mode in ["flat", "deep"] {
        folder.run_json(&format!(
            "run game --mode {mode} --ticks 30 --record out.replay --screenshot a.png"
        ));
        folder.run_json("replay out.replay --screenshot b.png");
        assert!(
            folder.read("a.png") == folder.read("b.png") && folder.read("a.png").len() > 20_000
        );
    }
}

#[test]
fn art_that_is_too_large_for_a_replay_comes_from_the_game() {
    let folder = with_new_game();
    let long_chime = [folder.read("my-game/assets/chime.wav"), vec![0; 600_000]].concat();
    folder.write("my-game/assets/chime.wav", long_chime);
    folder.run_json("run my-game --bot --ticks 400 --record out.replay --wav played.wav");
    assert!(
        folder
            .run("replay out.replay --wav quiet.wav")
            .stderr
            .contains("chime.wav: there is no such file; `--game`")
    );
    folder.run_json("replay out.replay --game my-game --wav whole.wav");
    assert!(folder.read("whole.wav") == folder.read("played.wav"));
}

#[test]
fn a_failed_test_is_named_with_its_line_and_the_others_still_run() {
    let folder = TestDir::new();
    folder.write("game/main.lua", script("", "assert(not tick.input.held.up, 'no up')", ""));
    let tests = "return {\n a = function() assert(coinop.play():score() == 1, 'wrong') end,\n \
                 b = function() coinop.play():script('1 up') end,\n c = function() end }";
    let output = folder.write("game/test.lua", tests).run("test game");
    for part in [
        "FAILED  a\n",
        "test.lua:2: wrong",
        "FAILED  b\n",
        "main.lua:6: no up",
        "ok      c\n",
        "FAILED  random",
    ] {
        assert!(output.stdout.contains(part), "no {part:?} in {}", output.stdout);
    }
    assert_eq!((output.status, output.stderr.as_str()), (1, "error: 4 of 5 tests failed\n"));
}

#[test]
fn test_runs_the_bot_even_if_no_test_does() {
    let folder = TestDir::new();
    let output = folder
        .write("game/main.lua", script("function game.bot(s) return s.x.y end", "", ""))
        .run("test game");
    assert!(
        output.status == 1 && output.stdout.contains("main.lua:2: attempt to index"),
        "{}",
        output.stdout
    );
}

#[test]
fn a_packed_game_holds_only_what_it_uses_and_plays_like_its_folder() {
    let folder = with_new_game();
    folder.write("my-game/notes.txt", "private").write("my-game/LICENSE", "mine");
    assert_eq!(folder.run("pack my-game").stdout, "my-game.coinop\n");
    let files = FileSet::open(&[folder.path("my-game.coinop")]).unwrap();
    let names = Vec::from_iter(files.names().map(|name| name.rsplit('/').next().unwrap()));
    let expected = "coinop-format.txt LICENSE main.lua basket.png chime.wav icon.png rock.png star.png thud.wav";
    assert_eq!(names.join(" "), expected);
    assert_eq!(folder.run_json("run my-game.coinop --bot"), folder.run_json("run my-game --bot"));

    let first = folder.read("my-game.coinop");
    assert_eq!(folder.run("pack my-game").status, 0);
    assert!(folder.read("my-game.coinop") == first);
    folder
        .write("other.coinop", "mine")
        .run("pack my-game --out other.coinop")
        .assert_failed(1, "not a packed game");
    folder
        .write("cut.coinop", &first[..first.len() / 2])
        .run("run cut.coinop")
        .assert_failed(1, "damaged");
    folder
        .write("my-game/coinop-format.txt", "2")
        .run("run my-game")
        .assert_failed(1, "format version 2");
}

#[test]
fn a_packed_program_plays_only_its_own_game() {
    let folder = with_new_game();
    folder
        .write("taken/file", "")
        .run("pack my-game --program --out taken")
        .assert_failed(1, "something else in it");
    let output = folder.run("pack my-game --program --out out");
    let expected = folder.run_json("run my-game --bot");
    std::fs::remove_dir_all(folder.path("my-game")).unwrap();
    let mut program = Command::new(folder.path(output.stdout.trim()));
    assert_eq!(run_to_end(program.args(["run", "--bot", "--json"])).json(), expected);
}

#[test]
fn a_site_is_the_web_player_with_the_game_and_its_title_as_text() {
    let folder = TestDir::new();
    folder.write("game/main.lua", script("game.title = '<b>R&D'", "", ""));
    folder.run("pack game --web").assert_failed(1, "the web player is not here");
    folder
        .write("player/game.coinop", "")
        .write("player/index.html", "<title>Coinop player</title> game.coinop?release-1")
        .write("player/manifest.json", r#"{"name": "Coinop player"}"#)
        .write("player/release-1/page.js", "start()");
    for _ in 0..2 {
        assert_eq!(
            folder.run("pack game --web --player player").stdout,
            "count-web\ncount-web.zip\n"
        );
    }
    let page = folder.read_text("count-web/index.html");
    assert!(page.starts_with("<title>&lt;b>R&amp;D</title> game.coinop?"), "{page}");
    assert_eq!(folder.read_text("count-web/manifest.json"), r#"{"name": "<b>R&D"}"#);
    assert_eq!(folder.read_text("count-web/release-1/page.js"), "start()");
    folder
        .write("game/main.lua", script("game.title = '<b>R&D' local edited", "", ""))
        .run("pack game --web --player player");
    assert_ne!(folder.read_text("count-web/index.html"), page, "a new game has a new address");
    assert_eq!(folder.run_json("run count-web/game.coinop --ticks 9")["score"], 9);
    folder
        .run("pack game --web --player player --out player")
        .assert_failed(1, "something else in it");
}

#[test]
fn a_folder_may_have_a_built_in_games_name_and_so_may_its_game() {
    let folder = TestDir::new();
    folder.write("maze/main.lua", script("game.name = 'maze'", "", ""));
    let played = folder.run_json("run maze --ticks 9 --record out.replay");
    assert_eq!((&played["game"], &played["score"]), (&"maze".into(), &9.into()));
    assert_eq!(folder.run_json("replay out.replay"), played);
    folder.write("empty/notes.txt", "").run("run empty").assert_failed(1, "no main.lua in it");
    folder.run("run missing").assert_failed(2, "there is no game, folder or file `missing`");
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let folder = TestDir::new();
    let text = script("local sign = [[é \n]]", "state.sign = sign", "");
    let expected = folder.write("game/main.lua", &text).run_json("run game --ticks 3");
    let windows = text.replace('\n', "\r\n");
    let wide =
        Vec::from_iter(format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [
        format!("\u{feff}{windows}").into_bytes(),
        wide,
        format!("#!/bin/coinop\n{text}").into(),
        text.replace("  state", "\u{a0}\u{200b}state").into(),
    ] {
        assert_eq!(folder.write("game/main.lua", bytes).run_json("run game --ticks 3"), expected);
    }
}
