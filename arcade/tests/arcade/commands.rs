//! Tests the commands `run`, `check` and `solve`, and how every command reports an error.
//! `.xsb`, `.sok` and `.lvl` files are Sokoban levels, in which `5#` repeats and `|` ends a row.

use serde_json::json;

use crate::files::{ONE_PUSH, solid_image};
use crate::program::{TestDir, run_to_end};

const UNSOLVABLE: &str = "#####\n#$@.#\n#####\n";
const TWO_PLAYERS: &str = "######\n#@@$.#\n######\n";

#[test]
fn run_prints_the_documented_keys() {
    let result = TestDir::new().write("a.xsb", ONE_PUSH).run_json("run sokoban a.xsb --moves R");
    let hash = result["hash"].as_str().unwrap();
    let expected = json!({ "game": "sokoban", "level": 1, "ticks": 1, "outcome": "won", "score": 1, "hash": hash });
    assert_eq!((&result, hash.len()), (&expected, 16));
}

#[test]
fn run_stops_at_its_tick_limit_or_the_end_of_its_script() {
    let folder = TestDir::new();
    folder.write("s.txt", "# wait, then step\r\n30\r\n1 right\r\n9\r\n");
    let limited = folder.run_json("run sokoban --inputs s.txt --ticks 20");
    let whole = folder.run_json("run sokoban --inputs s.txt");
    assert_eq!([&limited["ticks"], &limited["score"]], [20, 0]);
    assert_eq!([&whole["ticks"], &whole["score"]], [40, 1]);
    assert_eq!(whole["outcome"], "playing");
}

#[test]
fn a_file_is_found_by_a_path_with_spaces_and_chinese() {
    let folder = TestDir::new();
    folder.write("第 1 关.XSB", "#####\r\n#PBG#\r\n#####");
    let result = TestDir::new().run_arg("run sokoban --bot --json", folder.path("第 1 关.XSB"));
    assert_eq!(result.json()["outcome"], "won");
}

#[test]
fn a_solution_from_solve_wins_and_an_impossible_level_is_reported_unsolvable() {
    let folder = TestDir::new();
    folder.write("a.xsb", [ONE_PUSH, UNSOLVABLE].join("\n"));
    let solved = folder.run_json("solve a.xsb --level 1");
    let moves = solved["lurd"].as_str().unwrap(); // The letters are left, up, right and down.
    let played = folder.run_json(&format!("run sokoban a.xsb --moves {moves}"));
    let impossible = folder.run_json("solve a.xsb --level 2");
    assert_eq!([&solved["status"], &played["outcome"]], ["solved", "won"]);
    assert_eq!(impossible["status"], "unsolvable");
}

#[test]
fn falling_off_the_level_loses_with_moves_but_an_input_script_can_undo_it() {
    let folder = TestDir::new();
    folder.write("a.lvl", "---\nA\n--\nPFG").write("s.txt", "1 up\n1 undo\n40 right");
    assert_eq!(folder.run_json("run sokoban a.lvl --moves urr")["outcome"], "lost");
    assert_eq!(folder.run_json("run sokoban a.lvl --inputs s.txt")["outcome"], "won");
}

#[test]
fn solve_reports_a_timeout_as_such_and_refuses_a_time_limit_of_zero() {
    let folder = TestDir::new();
    folder.write("a.xsb", "200#|#@$195-.#|200(#198-#|)200#");
    assert_eq!(folder.run_json("solve a.xsb --seconds 0.000001")["status"], "timeout");
    folder.run("solve a.xsb --seconds 0").assert_failed(2, "seconds above 0");
}

#[test]
fn solve_writes_a_file_that_holds_its_solutions_and_never_overwrites_its_input() {
    let folder = TestDir::new();
    folder.write("a.xsb", [ONE_PUSH, UNSOLVABLE].join("\n"));
    folder.run("solve a.xsb --out a.xsb").assert_failed(1, "error: a.xsb");
    let solved = folder.run_json("solve a.xsb --level 1 --optimal --out b.sok");
    assert_eq!(solved["pushes"], 1);
    let written = folder.run_json("check b.sok");
    assert_eq!([&written["levels"], &written["solutions"]], [2, 1]);
}

#[test]
#[cfg(unix)]
fn an_interrupted_solve_keeps_what_it_has_solved() {
    use std::io::{BufRead, BufReader};
    let folder = TestDir::new();
    let hard = "20#|#@12-#4.#|#-6($-)#4.#|#13-#4.#|#-6($-)#4-#|2(#18-#|)20#";
    folder.write("a.xsb", format!("{ONE_PUSH}\n{hard}\n"));
    let mut command = folder.command();
    command.args("solve a.xsb --optimal --threads 1 --seconds 600 --out b.sok".split(' '));
    let mut solver = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(solver.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let interrupt_twice = format!("kill -INT {0}; kill -INT {0}", solver.id());
    std::process::Command::new("sh").args(["-c", &interrupt_twice]).status().unwrap();
    assert_eq!((first.contains("solved"), solver.wait().unwrap().code()), (true, Some(1)));
    assert_eq!(folder.run_json("check b.sok")["solutions"], 1);
}

#[test]
fn a_broken_level_is_named_and_the_rest_still_play() {
    let folder = TestDir::new();
    folder.write("a.xsb", [TWO_PLAYERS, ONE_PUSH].join("\n"));
    folder.run("run sokoban a.xsb --level 1").assert_failed(1, "error: a.xsb:2");
    assert_eq!(folder.run_json("run sokoban a.xsb --moves r")["level"], 2);
    let checked = folder.run_json("check a.xsb");
    assert_eq!((&checked["levels"], checked["warnings"].as_array().unwrap().len()), (&json!(1), 1));
}

#[test]
fn a_missing_or_wrong_file_gives_its_cause_and_status_1() {
    let folder = TestDir::new();
    folder.write("a.xsb", ONE_PUSH).write("words.txt", "dear diary").write("s.txt", "5 fly");
    for (line, message) in [
        ("play sokoban gone.xsb", "gone.xsb: there is no such file"),
        ("solve . --out a.xsb", "it is also being read"),
        ("run sokoban words.txt", "words.txt"),
        ("run sokoban a.xsb --level 2", "a.xsb: there is no level 2"),
        ("run sokoban --inputs s.txt", "s.txt:1: there is no action `fly`"),
        ("run sokoban --moves up", "--moves"),
        ("run sokoban --record no/where.replay", "its folder does not exist"),
        ("run sokoban a.xsb --record ./a.xsb", "it is also being read"),
        ("replay a.xsb --verify", "a.xsb: this is not a Coinop replay"),
        ("check words.txt", "words.txt: this is no"),
    ] {
        folder.run(line).assert_failed(1, message);
    }
    assert_eq!(folder.read("a.xsb"), ONE_PUSH.as_bytes());
}

#[test]
fn wrong_usage_gives_status_2() {
    for (line, message) in [
        ("run tennis", "the games are"),
        ("run sokoban --level 0", "--level"),
        ("run sokoban --bot --moves r", "cannot be used with"),
        ("run sokoban --mode sideways", "mode"),
        ("run sokoban --players 2", "at most 1"),
        ("run sokoban --backend glide", "the back ends are"),
        ("host maze --headless --listen 127.0.0.1:0", "for one player"),
        ("check", "FILE"),
    ] {
        TestDir::new().run(line).assert_failed(2, message);
    }
}

#[test]
fn check_reports_every_file_and_fails_if_any_is_bad() {
    let folder = TestDir::new();
    let png = solid_image(3, 2, coinop::Colour::WHITE).to_png();
    folder.write("picture.dat", &png).write("cut.png", &png[..30]);
    folder.write("t.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    let checked = folder.run("check picture.dat cut.png t.obj --json");
    let [picture, broken, model] = &checked.json_lines()[..] else { panic!("{}", checked.stdout) };
    let expected = json!({ "file": "picture.dat", "ok": true, "kind": "image", "warnings": [], "width": 3, "height": 2 });
    assert_eq!((checked.status, picture), (1, &expected));
    assert!(broken["ok"] == false && broken["error"].as_str().unwrap().starts_with("cut.png: "));
    assert_eq!([&model["triangles"], &model["animations"]], [1, 0]);
}

#[test]
fn a_users_text_is_printed_without_its_control_characters() {
    let folder = TestDir::new();
    folder.write("a.xsb", format!("; \x1b[2J推箱子\x07\n{TWO_PLAYERS}\n; \x1b]0;x\n{ONE_PUSH}"));
    folder.write("s.txt", "1 \x1b[31m红");
    for line in ["check a.xsb", "check a.xsb --json", "run sokoban a.xsb --inputs s.txt"] {
        let output = folder.run(line);
        let printed = output.stdout + &output.stderr;
        assert!(printed.contains("a.xsb") && !printed.contains(['\x1b', '\x07']), "{printed:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_or_no_gpu_the_error_says_what_to_do() {
    let folder = TestDir::new();
    folder.run("play sokoban").assert_failed(1, "DISPLAY");
    let mut command = folder.command();
    for drivers in ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"] {
        command.env(drivers, folder.path("none.json"));
    }
    command.args(["run", "sokoban", "--ticks", "1", "--screenshot", "a.png"]);
    run_to_end(&mut command).assert_failed(1, "graphics driver");
}
