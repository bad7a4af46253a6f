//! Links to levels: their size, the commands that take them, and broken and forged ones.

use coinop::editor::{Draft, Object};
use coinop::internal::{DeviceEvent, GameDef, Link, Proof};
use coinop::math::vec2;
use coinop::{Outcome, Rng};

use super::designer::{Designer, game};
use crate::files::{read_text, repo_path};
use crate::program::TestDir;

const SOLVED: &str = "######\n#@$ .#\n######\nTitle: Short\n\nSolution\nRR\n";
const SITE: &str = "https://example.org/arcade/";

/// A link to a built-in level with the bot's win.
fn won_link(game: &GameDef, number: u32) -> Link {
    let level = game.read_draft(None, number).unwrap();
    let mut run = game.start_draft(&level, None).unwrap();
    let mut inputs = Vec::new();
    run.start_bots();
    while run.status().outcome == Outcome::Playing {
        run.wait_for_bots(&mut inputs);
        run.step(&inputs);
    }
    game.share(&level, None, Some(Proof::of_run(game, &*run).unwrap())).unwrap()
}

fn short_link(folder: &TestDir) -> String {
    folder.write("a.sok", SOLVED).run("share sokoban a.sok").stdout.trim().to_owned()
}

#[test]
fn links_with_a_win_are_short() {
    for (name, numbers, limit) in [("sokoban", 1..=52, 300), ("platformer", 1..=8, 2000)] {
        let game = game(name);
        let mut lengths = Vec::from_iter(
            numbers.map(|number| won_link(&game, number).to_text("").unwrap().len()),
        );
        lengths.sort();
        let median = lengths[lengths.len() / 2];
        println!(
            "{name}: the median is {median} characters, and the longest is {}",
            lengths[lengths.len() - 1]
        );
        assert!(median + SITE.len() < limit, "{lengths:?}");
    }
}

#[test]
fn commands_take_a_link_wherever_they_take_a_file() {
    let folder = TestDir::new();
    let code = short_link(&folder);
    let address = folder.run(&format!("share sokoban a.sok --site {SITE}")).stdout;
    assert_eq!(address.trim(), format!("{SITE}#{code}"));
    folder
        .write("home/settings.toml", format!("share_site = '{SITE}'"))
        .write("link.txt", &address);
    assert_eq!(folder.run(&format!("share {code}")).stdout, address);
    for link in [&code, &address, "link.txt"] {
        let report = folder.run_json(&format!("check {link}"));
        assert_eq!(
            [&report["kind"], &report["game"], &report["title"]],
            ["link", "sokoban", "Short"]
        );
        assert_eq!(report["cleared_in_ticks"], 9);
        assert_eq!(folder.run_json(&format!("run sokoban {link} --moves rr"))["outcome"], "won");
        assert_eq!(folder.run_json(&format!("solve {link}"))["lurd"], "RR");
    }
    assert_eq!(folder.run_json(&format!("run {code} --bot"))["outcome"], "won");
    folder
        .run(&format!("run maze {code}"))
        .assert_failed(1, "the link: it is a level for sokoban, not maze");
    folder.run("share hop").assert_failed(2, "hop has no level editor");
    folder.run("share sokoban a.sok --level 2").assert_failed(1, "there is no level 2");
    folder.run("share sokoban a.sok --site example.org").assert_failed(2, "starts with https://");
}

#[test]
fn a_replay_becomes_the_proof_only_if_it_wins_that_level() {
    let folder = TestDir::new();
    folder.run_json("run platformer --level 2 --bot --record won");
    let link = folder.run("share platformer --level 2 --replay won").stdout;
    assert!(folder.run_json(&format!("check {link}"))["cleared_in_ticks"].as_u64().unwrap() > 3000);
    folder
        .run("share platformer --level 3 --replay won")
        .assert_failed(1, "won: it is not one player's win");
    assert!(folder.run("share platformer --level 3").stderr.contains("the link holds no win"));
}

#[test]
fn a_level_that_needs_other_files_is_not_shared_as_a_different_level() {
    let folder = TestDir::new();
    folder.write("a.cfg", "[a]\ntime = 1\npath = (1,2)\npattern = aimed.xml\n");
    assert_eq!(folder.run("share shooter a.cfg").status, 0);
    folder.copy_in("aimed.xml", &repo_path("games/shooter/assets/patterns/ring.xml"));
    folder.run("share shooter a.cfg").assert_failed(1, "a.cfg: A link cannot hold the other files");
}

#[test]
fn a_link_survives_what_mail_and_chat_do_to_it() {
    let code = short_link(&TestDir::new());
    let (start, end) = code.split_at(40);
    let expected = Link::read(&Link::to_file(&code)).unwrap();
    let escaped = format!("{SITE}?from=chat#{}", code.replace(':', "%3A").replace('/', "%2F"));
    let variants = [
        format!("  {start}\r\n {end}\n"),
        format!("<{code}>. Have fun!"),
        format!("{start}\u{200b}{end}"),
        code.replacen('c', "C", 1),
        escaped,
    ];
    for text in variants {
        assert_eq!(Link::read(&Link::to_file(&text)).as_ref(), Ok(&expected), "{text}");
    }
    assert!(!Link::recognises(&Link::to_file(&format!("Coinop: my levels\n\n{SOLVED}"))));
}

#[test]
fn a_link_that_is_cut_off_changed_or_newer_says_so() {
    let folder = TestDir::new();
    let code = short_link(&folder);
    let cause = |text: &str| Link::read(&Link::to_file(text)).unwrap_err().cause().to_owned();
    for length in "coinop:".len()..code.len() {
        assert!(cause(&code[..length]).contains("cut off"), "{}", &code[..length]);
    }
    for index in "coinop:sokoban/1/100/".len()..code.len() {
        let other = if &code[index..=index] == "A" { "B" } else { "A" };
        assert!(cause(&[&code[..index], other, &code[index + 1..]].concat()).contains("damaged"));
    }
    assert!(cause(&code.replacen("/1/", "/2/", 1)).contains("format version 2"));
    assert!(cause("coinop:sokoban/1/999999999/AAAA").contains("at most 100000 characters"));
    let cut = &code[..code.len() - 9];
    for command in ["check", "run", "run sokoban", "play", "edit sokoban"] {
        folder.run(&format!("{command} {cut}")).assert_failed(1, "the link: it is cut off");
    }
    folder
        .run(&format!("check {}", code.replace("sokoban", "chess")))
        .assert_failed(1, "a level for chess");
    Designer::at_title(&folder, "maze")
        .send(DeviceEvent::Pasted(cut.into()))
        .wait_for("it is cut off");
}

#[test]
fn a_win_from_another_level_is_not_shown_as_a_clear() {
    let game = game("sokoban");
    let mut link = won_link(&game, 5);
    link.level = game.read_draft(None, 6).unwrap();
    let text = link.to_text("").unwrap();
    let folder = TestDir::new();
    let report = folder.run_json(&format!("check {text}"));
    assert!(
        report["cleared_in_ticks"].is_null()
            && report["warnings"][0].as_str().unwrap().contains("does not clear")
    );
    let mut friend = Designer::at_title(&folder, "sokoban");
    friend.send(DeviceEvent::Pasted(text)).wait_for("does not clear it");
    assert!(friend.find("Race the author").is_none());
    assert_eq!(friend.frames(30).click("Edit a copy").level(), link.level);
}

#[test]
fn links_in_the_first_format_open_with_their_wins() {
    let folder = TestDir::new();
    let links = read_text(repo_path("arcade/tests/fixtures/links-1.txt"));
    let games = links.lines().map(|link| {
        let report = folder.run_json(&format!("check {link}"));
        assert!(report["cleared_in_ticks"].is_u64(), "{report}");
        report["game"].as_str().unwrap().to_owned()
    });
    assert_eq!(Vec::from_iter(games), ["sokoban", "sokoban", "maze", "platformer", "shooter"]);
}

/// A forger can give any draft a right checksum.
#[test]
fn forged_drafts_are_refused_or_played_without_a_panic() {
    const VALUES: [&str; 9] =
        ["-1", "0", "1e30", "NaN", "99999", "../../secret", "mirror", "\"]\" ; <", "boss"];
    const KEYS: [&str; 12] = [
        "title", "rules", "levels", "lives", "Seconds", "Theme", "width", "time", "count",
        "pattern", "phase1", "name",
    ];
    let mut rng = Rng::new(1);
    for (name, number) in
        [("sokoban", 1), ("sokoban", 41), ("maze", 1), ("platformer", 1), ("shooter", 1)]
    {
        let game = game(name);
        let original = game.read_draft(None, number).unwrap();
        for _ in 0..150 {
            let mut level = original.clone();
            let mut pick = |count: usize| rng.below(count as u32) as usize;
            let (key, value) = (KEYS[pick(KEYS.len())], VALUES[pick(VALUES.len())]);
            let position = vec2([-1e6, 0.3, 100.0, 1e6][pick(4)], [-1e6, 50.0, 1e6][pick(3)]);
            match pick(5) {
                0 => level.properties.set(key, value),
                1 => level.tiles = Draft::from_rows([&"#@$.PG/;-"[pick(8)..]], ' ').tiles,
                2 => level.objects.push(Object::new(
                    ["Lift", "Flier", "Start", "boss", value][pick(5)],
                    position,
                )),
                3 => {
                    for object in &mut level.objects {
                        object.properties.set(key, value);
                    }
                }
                _ => {
                    for object in &mut level.objects {
                        object.points.push(position);
                    }
                }
            }
            let file =
                Link::to_file(&Link { game: name.into(), level, proof: None }.to_text("").unwrap());
            match game.open(Some(&file)).and_then(|levels| levels.start(&game.default_choice())) {
                Ok(mut run) => {
                    for _ in 0..30 {
                        run.step(&[Default::default()]);
                    }
                }
                Err(error) => assert!(error.headline().starts_with("the link"), "{error}"),
            }
        }
    }
}
