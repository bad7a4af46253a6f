//! Saving into files from elsewhere, which must lose nothing.

use coinop::Button::*;
use coinop::File;
use coinop::editor::{Draft, Object};
use coinop::math::{ivec2, vec2};

use super::designer::{Designer, game};
use crate::files::{read_text, repo_path};
use crate::program::TestDir;

const COLLECTION: &str = ":: A comment\nCollection: Mine\n\n; First\n#####\n#@$.#\n#####\n\nSolution\nR\n\n\
    ; Second\n  ######\n  #@$ .#\n  ######\nAuthor: Kim\nDate: 2020\n\n; Broken\n#####\n#@$$.#\n#####\n";

/// The text of a file once `change` has been saved into it, or `None` if it needs a copy.
fn updated(
    game_name: &str,
    name: &str,
    text: &str,
    number: u32,
    change: impl FnOnce(&mut Draft),
) -> Option<String> {
    let game = game(game_name);
    let file = File::from_bytes(name, text);
    let mut level = game.read_draft(Some(&file), number).unwrap();
    change(&mut level);
    game.update_file(&file, number, &level).map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn every_built_in_level_plays_the_same_after_being_read_and_written() {
    for (name, count) in [("sokoban", 52), ("maze", 4), ("platformer", 8), ("shooter", 3)] {
        let game = game(name);
        let built_in = game.open(None).unwrap();
        for number in 1..=count {
            let level = game.read_draft(None, number).unwrap();
            let file = game.draft_file(&level, None).unwrap();
            let written = game.open(Some(&file)).unwrap();
            assert_eq!(written.title(1), built_in.title(number));
            assert_eq!(written.report().warnings, [], "{name} {number}");
            let read = game.read_draft(Some(&file), 1).unwrap();
            assert_eq!(read.rows(), level.rows(), "{name} {number}");
            assert_eq!(read.objects.len(), level.objects.len());
            for object in &level.objects {
                let is_same = |other: &Object| {
                    (&other.kind, &other.points, &other.properties)
                        == (&object.kind, &object.points, &object.properties)
                };
                assert!(read.objects.iter().any(is_same), "{name} {number}: {object:?}");
            }
            // A maze's speeds and a stage's starting power depend on the level's number.
            if name == "sokoban" {
                assert_eq!(
                    game.level_ids(&*written)[0],
                    game.level_ids(&*built_in)[number as usize - 1]
                );
            } else if name == "platformer" || number == 1 {
                let mut original = built_in.start(&game.single_level_choice(number)).unwrap();
                let mut copy = written.start(&game.single_level_choice(1)).unwrap();
                let mut inputs = Vec::new();
                original.start_bots();
                while original.status().outcome == coinop::Outcome::Playing {
                    original.wait_for_bots(&mut inputs);
                    original.step(&inputs);
                    copy.step(&inputs);
                }
                let [original, copy] =
                    [original, copy].map(|run| (run.status().outcome, run.status().score));
                assert_eq!(original, copy, "{name} {number}");
            }
        }
    }
}

#[test]
fn saving_one_level_keeps_the_others_with_their_notes_and_the_line_endings() {
    let folder = TestDir::new();
    let as_notepad_saves = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    folder.write("mine.sok", as_notepad_saves(COLLECTION));
    let mut designer = Designer::with_file(&folder, "sokoban", "mine.sok", 2);
    designer
        .press(&[Right, Delete, Right, Digit3, Space])
        .click("Level")
        .click("Author")
        .type_text("Kit");
    designer.ctrl(S).wait_for("Saved: ");
    let expected = COLLECTION.replace(
        "  ######\n  #@$ .#\n  ######\nAuthor: Kim",
        "######\n#@ $.#\n######\nAuthor: Kit",
    );
    assert_eq!(folder.read("mine.sok"), as_notepad_saves(&expected).as_bytes());
    designer.click("Title").type_text("Closer").ctrl(S);
    assert_eq!(
        folder.read("mine.sok"),
        as_notepad_saves(&expected.replace("Author", "Title: Closer\nAuthor")).as_bytes()
    );
}

#[test]
fn a_level_that_another_program_has_changed_is_saved_as_a_copy() {
    let folder = TestDir::new();
    folder.write("mine.sok", COLLECTION).write("mine-copy.sok", "taken");
    let mut designer = Designer::with_file(&folder, "sokoban", "mine.sok", 2);
    let changed = COLLECTION.replace("@$ .", "@ $.");
    folder.write("mine.sok", &changed);
    designer.press(&[Up, Up, Space]).ctrl(S).wait_for("another program has changed the file");
    assert_eq!(
        [folder.read_text("mine.sok"), folder.read_text("mine-copy.sok")],
        [changed, "taken".into()]
    );
    // Later saves go to the same copy.
    designer.press(&[Right, Space]).ctrl(S);
    assert!(folder.read_text("mine-copy-2.sok").starts_with(" ##\n######\n#@$ .#"));
}

#[test]
fn a_format_or_an_encoding_that_is_not_written_is_saved_as_a_copy() {
    let folder = TestDir::new();
    folder.copy_in("world.ldtk", &repo_path("games/platformer/assets/levels.ldtk"));
    folder.write(
        "wide.sok",
        Vec::from_iter(
            "\u{feff}".encode_utf16().chain(COLLECTION.encode_utf16()).flat_map(u16::to_le_bytes),
        ),
    );
    for (game, file, copy) in
        [("platformer", "world.ldtk", "world-copy.tmx"), ("sokoban", "wide.sok", "wide-copy.sok")]
    {
        let before = folder.read(file);
        Designer::with_file(&folder, game, file, 2)
            .press(&[Up, Up, Space])
            .ctrl(S)
            .wait_for("Saved a copy");
        assert_eq!(folder.read(file), before);
        assert_eq!(folder.run_json(&format!("check {copy}"))["ok"], true);
    }
}

#[test]
fn a_file_that_does_not_exist_yet_is_made_by_the_first_save() {
    let folder = TestDir::new();
    for (game, name, saved) in
        [("sokoban", "a.xsb", "a.xsb"), ("maze", "b", "b.txt"), ("platformer", "c.ldtk", "c.tmx")]
    {
        let mut designer = Designer::with_file(&folder, game, name, 1);
        assert!(!folder.path(saved).exists());
        designer.ctrl(S);
        let first = folder.read(saved);
        designer.press(&[Up, Space]).ctrl(S);
        assert_ne!(folder.read(saved), first);
        assert_eq!(folder.run_json(&format!("run {game} {saved} --bot"))["outcome"], "won");
    }
}

#[test]
fn a_mirror_level_keeps_its_neighbours_and_unknown_notes() {
    let text = "---\nOne\n--\nPFG\n###\nmusic=rain\n\n---\n--\nPFFG\n";
    let change = |level: &mut Draft| {
        level.tiles[ivec2(1, 0)] = 'B';
        level.properties.set("title", "New");
        level.properties.set("author", "Kit");
    };
    assert_eq!(
        updated("sokoban", "a.lvl", text, 1, change).unwrap(),
        "---\nNew\n--\nPBG\n###\nauthor=Kit\nmusic=rain\n\n---\n--\nPFFG\n"
    );
    assert_eq!(
        updated("sokoban", "a.lvl", text, 2, change).unwrap(),
        "---\nOne\n--\nPFG\n###\nmusic=rain\n\n---\nNew\n--\nPBFG\n###\nauthor=Kit\n"
    );
}

#[test]
fn a_maze_keeps_its_comments_and_unknown_settings() {
    let text = "; Mine\nLives: 5 ; generous\nweather = fog\nlevels = 2\n\n#####\n; the middle\n#P..#\n#####\n; end\n";
    let saved = updated("maze", "a.txt", text, 1, |level| {
        level.tiles = Draft::from_rows(["#####", "#P.O#", "#...#", "#####"], ' ').tiles;
        level.properties.set("lives", 4);
        level.properties.set("title", "A; b");
    });
    let expected = "; Mine\nlives = 4 ; generous\nweather = fog\nlevels = 2\n\ntitle = A; b\n#####\n; the middle\n#P.O#\n#...#\n#####\n; end\n";
    assert_eq!(saved.unwrap(), expected);
}

#[test]
fn a_stage_keeps_its_comments_and_unknown_keys() {
    let text = read_text(repo_path("games/shooter/assets/starter.cfg"))
        .replace("[guard]\n", "[guard]\ncolour = red\n");
    assert_eq!(updated("shooter", "a.cfg", &text, 1, |_| {}).unwrap(), text);
    let saved = updated("shooter", "a.cfg", &text, 1, |stage| {
        stage.objects[0].points[1] = vec2(130.0, 210.0);
        stage.objects[2].properties.set("count", 2);
        stage.objects[3].properties.set("name", "New Kettle");
        stage.objects.remove(1);
        stage.objects.push(Object::new("mine", vec2(5.0, 6.0)));
    });
    let supplies = &text[text.find("[supplies]").unwrap()..text.find("\n[guard]").unwrap()];
    let comments = "; scout, mine, courier, bomber, drone, diver, hunter or gunship\n; medal, power, bomb, life or none\n";
    let expected = text
        .replace("(120,200)", "(130,210)")
        .replace(supplies, comments)
        .replace("Old Kettle]", "New Kettle]");
    let expected = expected.replace("between volleys\n", "between volleys\ncount = 2\n")
        + "\n[mine]\ntime = 0\npath = (5,6)\ntype = mine\n";
    assert_eq!(saved.unwrap(), expected);
}

#[test]
fn a_tiled_map_keeps_its_comments_properties_and_other_objects() {
    let sign = r#"<object id="18" name="Sign" x="1" y="2"><text>Hello</text></object>"#;
    let text = read_text(repo_path("games/platformer/assets/starter.tmx"))
        .replace(" </objectgroup>\n</map>", &format!("  {sign}\n </objectgroup>\n</map>"))
        .replace(" </properties>", "  <property name=\"Mood\" value=\"calm\"/>\n </properties>");
    let add_coin = |level: &mut Draft| level.tiles[ivec2(1, 1)] = 'o';
    let saved = updated("platformer", "a.tmx", &text, 1, add_coin).unwrap();
    for line in text
        .lines()
        .filter(|line| !line.contains("<object id") && !line.contains("<map"))
        .chain([sign])
    {
        assert!(saved.contains(line), "{line}");
    }
    assert!(saved.contains(r#"name="Coin" x="16" y="16" width="16" height="16""#));

    // A beetle with a property of the designer's own cannot be written again without losing it.
    let tagged =
        r#"height="16"><properties><property name="Name" value="Bob"/></properties></object>"#;
    let text = text.replace(
        r#"x="256" y="192" width="16" height="16"/>"#,
        &format!(r#"x="256" y="192" width="16" {tagged}"#),
    );
    assert_eq!(updated("platformer", "a.tmx", &text, 1, add_coin), None);
}

#[test]
fn a_title_stays_text_in_every_format() {
    for (name, number) in
        [("sokoban", 1), ("sokoban", 41), ("maze", 1), ("platformer", 1), ("shooter", 1)]
    {
        let game = game(name);
        for title in [
            "a; b # c // d",
            "\"Quoted\"",
            "'tis <&> 好",
            "#@$.#",
            "[x] = y: z",
            "lurd",
            "Author: me",
        ] {
            let mut level = game.read_draft(None, number).unwrap();
            level.properties.set(Draft::TITLE, title);
            let levels = game.open_draft(&level, None).unwrap();
            assert_eq!(
                (levels.title(1).as_str(), levels.report().warnings),
                (title, Vec::new()),
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "it needs Tiled, which .ci/run installs with the corpus"]
fn tiled_opens_and_saves_a_written_map_as_it_does_the_corpus() {
    let folder = TestDir::new();
    let game = game("platformer");
    let file = game.draft_file(&game.read_draft(None, 8).unwrap(), None).unwrap();
    let level = game.read_draft(Some(&file), 1).unwrap();
    folder.write("ours.tmx", file.bytes());
    let mut tiled = std::process::Command::new("tiled");
    tiled
        .current_dir(folder.path(""))
        .env("QT_QPA_PLATFORM", "offscreen")
        .env("HOME", folder.path(""));
    assert!(
        tiled.args(["--export-map", "tmx", "ours.tmx", "theirs.tmx"]).status().unwrap().success()
    );
    assert_eq!(
        game.read_draft(Some(&File::open(folder.path("theirs.tmx")).unwrap()), 1).unwrap(),
        level
    );
}
