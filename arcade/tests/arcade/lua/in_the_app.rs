//! Tests a Lua game in the app: editing it while it runs, its widgets and its saves.

use std::time::Duration;

use coinop::internal::{App, DeviceEvent, Games, LaunchOptions};
use coinop::{Button, File, Item, Phase, Screen};
use coinop_lua::LuaLoader;

use super::script;
use crate::files::repo_path;
use crate::program::TestDir;

struct Window<'a> {
    app: App,
    folder: &'a TestDir,
}

impl<'a> Window<'a> {
    /// Opens the game in the folder `path`, at its title screen or in a level.
    fn open(folder: &'a TestDir, path: &str, level: Option<u32>) -> Self {
        let mut games = Games::from(coinop_arcade::cabinets()).with_loader(LuaLoader);
        let game = games.load(&File::open(folder.path(path).join("main.lua")).unwrap()).unwrap();
        let home = Some(folder.path("home"));
        let launch = LaunchOptions {
            game,
            level,
            home,
            language: Some(Default::default()),
            ..Default::default()
        };
        let launcher = Box::new(coinop_arcade::ArcadeLauncher::default());
        Self { app: App::new(games, Some(launcher), launch).unwrap(), folder }
    }

    fn playing(folder: &'a TestDir, script: &str) -> Self {
        Self::open(folder.write("game/main.lua", script), "game", Some(1))
    }

    fn frames(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.app.frame(Duration::from_secs_f64(1.0 / 60.0), Screen::default());
        }
        self
    }

    fn hold(&mut self, button: Button, frames: u32) -> &mut Self {
        self.app.handle(DeviceEvent::Button { button, down: true });
        self.frames(frames).app.handle(DeviceEvent::Button { button, down: false });
        self
    }

    fn tap(&mut self, button: Button) -> &mut Self {
        self.hold(button, 0)
    }

    /// Saves the script, and waits for 0.6 seconds. The padding changes the file's length.
    fn save(&mut self, script: &str) -> &mut Self {
        let padding = " ".repeat(self.folder.read("game/main.lua").len() + 1);
        self.folder.write("game/main.lua", format!("{script}{padding}"));
        self.frames(36)
    }

    fn shows(&self, part: &str) -> bool {
        let hud = &self.app.scene().hud;
        hud.items()
            .any(|item| matches!(item, Item::Label(label) if hud.text_of(label).contains(part)))
    }

    fn ticks_and_score(&self) -> (u32, i64) {
        (self.app.status().ticks, self.app.status().score)
    }
}

#[test]
fn an_edit_applies_at_the_same_moment_and_its_replay_verifies() {
    let folder = TestDir::new();
    let mut window = Window::playing(&folder, &script("", "", ""));
    window.frames(100).tap(Button::Escape);
    window.save(&script("", "state.n = state.n + 9", "coinop.hud.text('edited', 0, 0)"));
    assert!(window.shows("edited") && window.app.phase() == Phase::Paused);
    assert_eq!(window.ticks_and_score(), (100, 100));
    assert_eq!(window.tap(Button::Escape).frames(70).ticks_and_score(), (170, 800));
    folder.write("edited.replay", window.app.replay().to_bytes().unwrap());
    assert_eq!(folder.run_json("replay edited.replay")["score"], 800);
}

#[test]
fn an_edit_adds_the_fields_that_start_has_gained_and_no_others() {
    let folder = TestDir::new();
    let with_start = |fields, draw| script("", "state.key = nil", draw).replace("n = 0", fields);
    let mut window = Window::playing(&folder, &with_start("n = 0, key = 1, hero = {}", ""));
    let draw = "coinop.hud.text(tostring(state.key) .. state.hero.lives .. state.gems, 0, 0)";
    window.frames(10).save(&with_start("n = 0, key = 1, hero = { lives = 3 }, gems = 4", draw));
    assert!(window.shows("nil34"));
    assert_eq!(window.ticks_and_score(), (46, 46));
}

#[test]
fn an_edit_may_add_an_action_and_keeps_references_to_constants() {
    let folder = TestDir::new();
    let keeping = script("local KIND = { gain = 0 }", "state.kind = state.kind or KIND", "");
    let mut window = Window::playing(&folder, &keeping);
    let top = "local KIND = { gain = 1000 }; game.actions = { jump = { 'J' } }";
    let step =
        "if tick.input.pressed.jump and state.kind == KIND then state.n = state.kind.gain end";
    window.frames(5).save(&script(top, step, ""));
    assert_eq!(window.hold(Button::J, 1).ticks_and_score(), (42, 1000));
}

#[test]
fn an_error_stops_time_and_play_goes_on_from_the_failed_tick_once_it_is_mended() {
    let folder = TestDir::new();
    let bonus = |name| format!("if tick.input.pressed.up then state.n = state.{name} + 1000 end");
    let mut window = Window::playing(&folder, &script("", &bonus("typo"), ""));
    window.frames(20).tap(Button::Up).frames(50).app.handle(DeviceEvent::FocusLost);
    assert_eq!(window.frames(5).ticks_and_score(), (21, 20));
    for part in ["main.lua:6: attempt to perform", "in game.step, at main.lua:6", "n = 20"] {
        assert!(window.shows(part), "{part}");
    }
    window.save(&script("", "if if", ""));
    assert!(window.shows("near 'if'") && window.app.status().ticks == 21);
    let (ticks, score) = window.save(&script("", &bonus("n"), "")).frames(2).ticks_and_score();
    assert!(
        ticks > 21 && score == i64::from(ticks) + 1000 && !window.shows("mistake"),
        "{ticks} {score}"
    );
    assert_eq!(window.save(&script("", "", "")).app.status().ticks, ticks + 36);
    assert!(
        window.save(&script("", "state.new.x = 1", "")).shows("The state is from before an edit")
    );
}

#[test]
fn a_mistake_anywhere_stops_time_until_it_is_mended() {
    let folder = TestDir::new();
    let mut window = Window::playing(&folder, &script("", "", ""));
    let in_start = script("", "", "").replace("n = 0", "n = x.y");
    for broken in [
        script("", "", "x.y()"),
        script("(", "", ""),
        script("function game.update() x.y() end", "", ""),
        in_start,
    ] {
        let (ticks, _) = window.frames(3).save(&broken).ticks_and_score();
        assert!(
            window.frames(9).shows("The script has a mistake")
                && window.app.status().ticks == ticks
        );
        let (later, score) = window.save(&script("", "", "")).frames(2).ticks_and_score();
        assert!(later > ticks && score == i64::from(later) && !window.shows("mistake"), "{broken}");
    }
}

#[test]
fn a_fix_after_a_rewind_is_tried_on_the_same_inputs() {
    let folder = TestDir::new();
    let gaining = |amount| {
        script("", &format!("if tick.input.held.up then state.n = state.n + {amount} end"), "")
    };
    let mut window = Window::playing(&folder, &gaining(-1));
    assert_eq!(window.frames(40).hold(Button::Up, 10).frames(50).ticks_and_score(), (100, 90));
    window
        .hold(Button::Backspace, 55)
        .frames(1)
        .hold(Button::Backspace, 20)
        .frames(4)
        .tap(Button::Escape);
    window.save(&gaining(1000));
    assert_eq!(window.ticks_and_score(), (26, 26));
    assert!(window.shows("Replay my inputs"));
    assert_eq!(window.tap(Button::Escape).frames(300).ticks_and_score(), (326, 10_326));
    let (ticks, score) = window.save(&gaining(7)).frames(80).ticks_and_score();
    assert!(ticks < 150 && score == i64::from(ticks) + 70, "{ticks} {score}");
    let (later, _) = window.hold(Button::Down, 1).save(&gaining(8)).ticks_and_score();
    assert_eq!(later, ticks + 37);
}

#[test]
fn a_rewind_past_an_edit_shows_the_old_script_and_then_plays_on_with_the_new() {
    let folder = TestDir::new();
    let mut window = Window::playing(&folder, &script("", "", ""));
    let edited = script(
        "",
        "state.n = state.n + state.gain",
        "coinop.hud.text('gain ' .. state.gain, 0, 0)",
    );
    window.frames(30).tap(Button::Escape).save(&edited.replace("n = 0", "n = 0, gain = 9"));
    window.tap(Button::Escape).frames(10).hold(Button::Backspace, 20);
    assert!(
        window.ticks_and_score() == (20, 20) && window.shows("n = 20") && !window.shows("gain")
    );
    assert_eq!(window.frames(5).ticks_and_score(), (25, 70));
    assert!(window.shows("gain 9"));
}

#[test]
fn a_widget_sends_its_decision_to_the_rules() {
    let folder = TestDir::new();
    folder.copy_in("game", &repo_path("engine/lua/examples/seeds"));
    let mut window = Window::open(&folder, "game", Some(1));
    assert!(window.frames(20).shows("Helmet"));
    window.tap(Button::Down).frames(1).tap(Button::Enter).frames(20).hold(Button::Right, 40);
    assert!(!window.shows("Helmet") && window.app.status().score > 0);
}

#[test]
fn a_games_keys_are_rebound_apart_from_those_of_a_built_in_game_of_its_name() {
    let folder = TestDir::new();
    folder.write("home/settings.toml", "[keys.maze]\nup = ['O']\n[keys.'lua/maze']\nup = ['P']");
    let step = "if tick.input.held.up then state.n = state.n + 100 end";
    let mut window = Window::playing(&folder, &script("game.name = 'maze'", step, ""));
    assert_eq!(window.hold(Button::O, 2).hold(Button::P, 1).ticks_and_score(), (3, 103));
}

/// A game that shows how many runs of it have begun.
fn counting_runs(name: &str) -> String {
    let step =
        "if tick.now == 0 then coinop.save.set('runs', (coinop.save.get('runs') or 0) + 1) end";
    script(
        &format!("game.name = '{name}'"),
        step,
        "coinop.hud.text('runs ' .. (coinop.save.get('runs') or 0), 0, 0)",
    )
}

fn play_once(folder: &TestDir, path: &str) {
    let mut window = Window::open(folder, path, Some(1));
    window.frames(3);
    window.app.finish().unwrap();
}

#[test]
fn a_game_gets_the_saves_of_another_with_its_name_only_if_the_player_says_so() {
    let folder = TestDir::new();
    folder
        .write("mine/main.lua", counting_runs("sokoban"))
        .write("theirs/main.lua", counting_runs("../sokoban"));
    play_once(&folder, "mine");
    play_once(&folder, "mine");
    assert!(!folder.path("home/sokoban").exists());
    let mut mine = Window::open(&folder, "mine", None);
    assert!(mine.frames(20).shows("runs 2") && !mine.shows("another copy"));

    let mut theirs = Window::open(&folder, "theirs", None);
    assert!(theirs.frames(20).shows("runs 0") && theirs.shows("Use another copy's saves"));
    theirs.tap(Button::Down).frames(1).tap(Button::Enter).frames(20);
    assert!(theirs.shows("runs 2") && theirs.shows("Continue") && !theirs.shows("another copy"));
}

#[test]
fn a_saved_run_continues_under_an_edited_script() {
    let folder = TestDir::new();
    play_once(folder.write("game/main.lua", script("", "", "")), "game");
    folder.write(
        "game/main.lua",
        script("function game.restore(state) state.n = state.n * 100 end", "", ""),
    );
    let mut window = Window::open(&folder, "game", None);
    assert_eq!(window.frames(20).tap(Button::Enter).frames(60).ticks_and_score(), (3, 300));
}

#[test]
fn the_arcade_opens_a_dropped_game_or_its_replay_and_keeps_it_out_of_the_launcher() {
    let folder = TestDir::new();
    folder
        .write("game/main.lua", script("", "", ""))
        .write("other/main.lua", script("game.title = 'Other'", "", ""));
    folder.run("pack other --out other.coinop");
    folder.run_json("run other --ticks 500 --record other.replay");
    for name in ["other.coinop", "other", "other.replay"] {
        let mut window = Window::open(&folder, "game", None);
        window.app.handle(DeviceEvent::FileDropped(folder.path(name)));
        assert_eq!(window.frames(60).app.title(), "Other", "{name}");
    }
    let mut window = Window::open(&folder, "game", None);
    window.frames(20).tap(Button::Escape).frames(60);
    assert!(window.app.title() == "Arcade" && !window.shows("count"));
}
