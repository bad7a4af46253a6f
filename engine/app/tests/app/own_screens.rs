//! Tests the title and end screens that a game draws itself.

use std::cell::{Cell, RefCell};
use std::path::Path;

use coinop_app::{DeviceEvent, LaunchOptions};
use coinop_assets::{Assets, Result};
use coinop_core::{Input, Sim};
use coinop_runtime::{Binding, Cabinet, Mode};
use coinop_scene::Button::*;
use coinop_scene::{
    Frame, MenuInfo, MenuPage, OwnScreen, Phase, Request, RunOptions, Scene, Sounds, View,
};

use crate::harness::{Harness, InputLog, JUMP, ThreeLevels, WIN};

thread_local! {
    /// What the view asks for when jump is next pressed.
    static NEXT_REQUEST: RefCell<Option<Request>> = RefCell::default();
    /// What the view was told in the last frame.
    static MENU: Cell<MenuInfo> = Cell::default();
}

struct OwnScreens(Option<Request>);

impl View<InputLog> for OwnScreens {
    fn new(_: &Sim<InputLog>, _: &mut Assets) -> Result<Self> {
        Ok(Self(None))
    }

    fn update(&mut self, frame: &Frame<InputLog>, _: &mut Assets, _: &mut Sounds) {
        MENU.set(frame.menu);
        if frame.devices.is_pressed(JUMP) {
            self.0 = NEXT_REQUEST.take();
        }
    }

    fn request(&mut self) -> Option<Request> {
        self.0.take()
    }

    fn draw(&self, _: &Frame<InputLog>, _: &mut Scene) {}
}

fn open(home: &Path) -> Harness {
    const MODES: [Mode; 2] = [Mode::new("easy", "Easy"), Mode::new("hard", "Hard")];
    let cabinet = Cabinet::builder::<InputLog, OwnScreens, ThreeLevels>("Own")
        .bind(&[Binding::new(JUMP, &[Z]), Binding::new(WIN, &[V])])
        .players(2)
        .modes(&MODES)
        .own_title_screen()
        .own_end_screen()
        .build();
    let language = Some(Default::default());
    let launch = LaunchOptions { home: Some(home.into()), language, ..Default::default() };
    let mut harness = Harness::launch(cabinet, launch, tempfile::tempdir().unwrap());
    harness.ticks(30);
    harness
}

fn ask(harness: &mut Harness, request: Request) -> &mut Harness {
    NEXT_REQUEST.set(Some(request));
    harness.tap(Z).ticks(30)
}

fn play(harness: &mut Harness) -> &mut Harness {
    ask(harness, Request::Play(RunOptions::default()))
}

fn win(harness: &mut Harness) -> &mut Harness {
    harness.tap(V).ticks(100)
}

#[test]
fn the_title_screen_is_the_views_and_starts_a_run_with_its_options() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = open(home.path());
    let menu = MENU.get();
    assert_eq!((menu.own_screen, menu.level_count), (Some(OwnScreen::Title), 3));
    assert!(menu.can_quit && menu.can_play_online && !menu.can_continue && !menu.is_open);
    assert!(!harness.shows("Play"));

    let options = RunOptions::default().level(3).mode("hard").players(2);
    NEXT_REQUEST.set(Some(Request::Play(options)));
    harness.key(Z, true).ticks(30);
    let sim = harness.app.replay().verify::<InputLog>().unwrap();
    assert_eq!((sim.setup().level, &*sim.setup().mode, sim.setup().players), (3, "hard", 2));
    assert_eq!(MENU.get().own_screen, None);
    // The key that started the run is still down, but the rules do not see it.
    assert!(sim.ticks() > 0 && sim.state().ticks.iter().all(|tick| tick[0] == Input::default()));
}

#[test]
fn options_that_cannot_be_played_are_explained_and_change_nothing() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = open(home.path());
    let hard = RunOptions::default().mode("hard");
    for (options, message) in [
        (hard.level(2), "it has no floor"),
        (hard.level(0), "there is no level 0"),
        (hard.players(0), "is for 1 to 2 players"),
        (hard.players(3), "is for 1 to 2 players"),
        (hard.mode("hrad"), "there is no mode `hrad`"),
    ] {
        assert!(ask(&mut harness, Request::Play(options)).hud_contains(message), "{message}");
        assert_eq!(harness.ticks(400).app.phase(), Phase::Title);
    }
    let sim = play(&mut harness).app.replay().verify::<InputLog>().unwrap();
    assert_eq!((sim.setup().level, &*sim.setup().mode), (1, "easy"));
}

#[test]
fn a_run_that_the_view_leaves_can_be_continued() {
    let again = Request::Play(RunOptions::default());
    for request in [Request::Title, Request::Quit, Request::WatchReplay, Request::PlayAgain, again]
    {
        let home = tempfile::tempdir().unwrap();
        let mut harness = open(home.path());
        play(&mut harness).ticks(100);
        ask(&mut harness, request.clone());
        assert_eq!(harness.app.is_quitting(), request == Request::Quit);
        harness.app.finish().unwrap();

        let mut harness = open(home.path());
        assert!(MENU.get().can_continue, "{request:?}");
        ask(&mut harness, Request::Continue);
        if matches!(request, Request::PlayAgain | Request::Play(_)) {
            assert!(harness.shows("Unfinished runs") && harness.hud_contains("0:02"));
        } else {
            assert_eq!(harness.app.phase(), Phase::Paused);
            assert!(harness.app.status().ticks > 100);
        }
    }
}

#[test]
fn the_end_screen_follows_a_pause_and_leads_on_to_the_next_level() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = open(home.path());
    play(&mut harness).tap(V).ticks(10);
    assert_eq!((harness.app.phase(), MENU.get().own_screen), (Phase::Over, None));
    assert!(!harness.ticks(100).shows("Play again"));
    let menu = MENU.get();
    assert_eq!(menu.own_screen, Some(OwnScreen::End));
    assert!(menu.has_next_level && menu.has_new_score && !menu.can_continue);
    assert_eq!(menu.best_score, Some(harness.app.status().score));

    assert!(ask(&mut harness, Request::Open(MenuPage::Initials)).shows("Your initials"));
    assert!(MENU.get().is_open);
    harness.tap(Escape).ticks(2);
    assert_eq!(ask(&mut harness, Request::NextLevel).app.status().level, 3);
    win(&mut harness);
    assert!(!MENU.get().has_next_level);
    assert_eq!(ask(&mut harness, Request::NextLevel).app.phase(), Phase::Over);
    assert_eq!(ask(&mut harness, Request::PlayAgain).app.phase(), Phase::Playing);
}

#[test]
fn rewinding_takes_the_end_screen_away() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = open(home.path());
    win(play(&mut harness)).hold(Backspace, 5);
    assert_eq!((MENU.get().own_screen, MENU.get().has_next_level), (None, false));
}

#[test]
fn a_replay_has_no_end_screen_and_its_view_cannot_leave_it() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = open(home.path());
    ask(win(play(&mut harness)), Request::WatchReplay).ticks(200);
    assert_eq!((harness.app.phase(), MENU.get().own_screen), (Phase::Over, None));
    assert!(ask(&mut harness, Request::Title).shows("Seek"));
}

#[test]
fn the_engines_pages_open_over_the_views_screen_and_pause_a_run() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = open(home.path());
    for (page, heading) in [
        (MenuPage::Main, "Menu"),
        (MenuPage::Settings, "Settings"),
        (MenuPage::Controls, "Controls"),
        (MenuPage::Scores, "Replays"),
        (MenuPage::Online, "Play online"),
        (MenuPage::Files, "Open a file"),
    ] {
        assert!(ask(&mut harness, Request::Open(page)).shows(heading), "{page:?}");
        assert!(MENU.get().is_open && MENU.get().own_screen == Some(OwnScreen::Title));
        harness.tap(Escape).ticks(2);
        assert!(!MENU.get().is_open);
    }
    ask(play(&mut harness), Request::Open(MenuPage::Settings));
    assert_eq!(harness.app.phase(), Phase::Paused);
    assert_eq!(harness.tap(Escape).tap(Escape).ticks(1).app.phase(), Phase::Playing);
}

#[test]
fn a_view_that_offers_nothing_traps_no_keyboard_pad_or_finger() {
    let home = tempfile::tempdir().unwrap();
    let open_menus: [fn(&mut Harness); 3] = [
        |harness| _ = harness.tap(Escape),
        |harness| _ = harness.pad_tap(1, PadStart),
        |harness| {
            for position in [Some(harness.ticks(1).target("Pause").centre()), None] {
                harness.send(DeviceEvent::Touch { finger: 1, position });
            }
        },
    ];
    for open_menu in open_menus {
        let mut harness = open(home.path());
        open_menu(&mut harness);
        assert_eq!(harness.choose("Play").app.phase(), Phase::Playing);
        open_menu(win(&mut harness));
        assert!(harness.ticks(20).shows("Play again") && MENU.get().own_screen.is_none());
        harness.tap(Escape).ticks(2);
        assert_eq!(MENU.get().own_screen, Some(OwnScreen::End));
        open_menu(&mut harness);
        assert!(harness.choose("Quit").app.is_quitting());
    }
}
