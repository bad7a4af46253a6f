//! Tests a view's widgets with each device, and that what they decide is recorded.

use coinop_app::{DeviceEvent, LaunchOptions, PlatformRequest, StickSide};
use coinop_net::Role;
use coinop_scene::Button::{self, *};
use coinop_scene::backend::game_scene;
use coinop_scene::{Phase, Screen};
use glam::{Vec2, uvec2, vec2};

use crate::harness::Harness;
use crate::inn::{Page, launch, open};

#[derive(Clone, Copy, Debug)]
enum Pointer {
    Mouse,
    Finger,
}

const POINTERS: [Pointer; 2] = [Pointer::Mouse, Pointer::Finger];

/// Up, left, down, right and confirm, on the arrows, on WASD and on a pad.
const BUTTON_SETS: [[Button; 5]; 3] = [
    [Up, Left, Down, Right, Enter],
    [W, A, S, D, Space],
    [PadUp, PadLeft, PadDown, PadRight, PadSouth],
];

impl Harness {
    /// Presses at the first point, moves through the others, holds still, and releases.
    fn stroke(&mut self, pointer: Pointer, points: &[Vec2]) -> &mut Self {
        for &point in points {
            self.pointer_down(pointer, point).ticks(1);
        }
        self.ticks(20).pointer_up(pointer).ticks(1)
    }

    fn pointer_down(&mut self, pointer: Pointer, point: Vec2) -> &mut Self {
        let pixel = point * self.screen.scale();
        match pointer {
            Pointer::Mouse => self.point_at(pixel).key(MouseLeft, true),
            Pointer::Finger => self.send(DeviceEvent::Touch { finger: 7, position: Some(pixel) }),
        }
    }

    fn pointer_up(&mut self, pointer: Pointer) -> &mut Self {
        match pointer {
            Pointer::Mouse => self.key(MouseLeft, false),
            Pointer::Finger => self.send(DeviceEvent::Touch { finger: 7, position: None }),
        }
    }

    #[track_caller]
    fn at(&self, label: &str) -> Vec2 {
        self.find(label).unwrap_or_else(|| panic!("nothing says {label:?}"))
    }

    #[track_caller]
    fn click(&mut self, pointer: Pointer, label: &str) -> &mut Self {
        let point = self.ticks(20).at(label);
        self.stroke(pointer, &[point])
    }
}

#[test]
fn buttons_work_with_keys_and_a_pad_and_the_game_sees_no_press() {
    for [up, _, down, _, confirm] in BUTTON_SETS {
        let mut harness = open(Page::Buttons);
        // The third button is disabled, and up from the first wraps around to the last.
        let inn = harness.press(&[down, confirm, down, confirm, up, up, up, up, confirm]).inn();
        assert_eq!((inn.picks, inn.busy_ticks), (vec![1, 3], 0));
    }
}

#[test]
fn presses_within_one_slow_frame_all_count_in_order() {
    let mut harness = open(Page::Buttons);
    harness.tap(Enter).tap(Down).tap(Enter).tap(Enter).tap(Up).tap(Enter);
    assert_eq!(harness.inn().picks, [0, 1, 1, 0]);
}

#[test]
fn a_stick_moves_the_focus_repeats_while_held_and_does_not_reach_the_game() {
    let mut harness = open(Page::List);
    let tilt = |position| DeviceEvent::PadStick { pad: 1, side: StickSide::Left, position };
    let inn = harness.send(tilt(Vec2::Y)).ticks(60).send(tilt(Vec2::ZERO)).press(&[PadSouth]).inn();
    assert!((5..10).contains(&inn.picks[0]) && inn.busy_ticks == 0, "{:?}", inn.picks);
}

#[test]
fn a_button_acts_on_release_and_not_after_a_drag_and_the_game_sees_no_click() {
    for pointer in POINTERS {
        let mut harness = open(Page::Buttons);
        let button = harness.at("Item 1");
        assert!(harness.pointer_down(pointer, button).inn().picks.is_empty());
        assert_eq!(harness.pointer_up(pointer).inn().picks, [1]);
        harness.stroke(pointer, &[button, button + vec2(60.0, 0.0), button]);
        harness.stroke(pointer, &[button, button + vec2(4.0, 3.0)]);
        let inn = harness.click(pointer, "Item 2").click(pointer, "Inn").inn();
        assert_eq!((inn.picks, inn.busy_ticks), (vec![1, 1], 0), "{pointer:?}");
        assert!(harness.stroke(pointer, &[vec2(300.0, 60.0)]).inn().busy_ticks > 0);
    }
}

#[test]
fn a_list_follows_the_focus_and_is_left_only_at_its_end() {
    for [up, _, down, _, confirm] in BUTTON_SETS {
        let mut harness = open(Page::List);
        assert!(harness.shows("Item 3") && !harness.shows("Item 4"));
        assert!(harness.press(&[down; 9]).ticks(30).shows("Item 9") && !harness.shows("Item 5"));
        harness.press(&[confirm]).press(&[down; 31]).ticks(30);
        assert_eq!(harness.press(&[up, confirm]).inn().picks, [9, 39]);
    }
}

#[test]
fn a_list_scrolls_by_dragging_and_by_the_wheel_and_its_hidden_rows_take_no_click() {
    for pointer in POINTERS {
        let mut harness = open(Page::List);
        if let Pointer::Finger = pointer {
            harness.app.expect_touch();
            harness.ticks(20);
        }
        let [first, last] = ["Item 0", "Item 3"].map(|label| harness.at(label));
        assert!(harness.stroke(pointer, &[last, first]).inn().picks.is_empty());
        assert!(harness.at("Item 3").distance(first) < 1.0);
        harness.stroke(pointer, &[last]).stroke(pointer, &[first - vec2(0.0, 47.0)]);
        harness.point_at(first * 1.5).send(DeviceEvent::Wheel(-2.0)).ticks(30);
        assert_eq!(harness.stroke(pointer, &[first]).inn().picks, [6, 7], "{pointer:?}");
    }
}

#[test]
fn a_flick_keeps_a_list_moving_and_the_tap_that_stops_it_chooses_nothing() {
    let mut harness = open(Page::List);
    let start = harness.at("Item 3");
    for step in 0..5 {
        harness.pointer_down(Pointer::Finger, start - Vec2::Y * 30.0 * step as f32).ticks(1);
    }
    assert!(!harness.pointer_up(Pointer::Finger).ticks(15).shows("Item 6"));
    assert!(harness.stroke(Pointer::Finger, &[start]).inn().picks.is_empty());
}

#[test]
fn dragging_a_scroll_bar_reaches_the_end_of_a_list() {
    let mut harness = open(Page::List);
    let thumb = harness.at("Item 0") + vec2(221.0, -10.0);
    assert!(harness.stroke(Pointer::Mouse, &[thumb, thumb + Vec2::Y * 180.0]).shows("Item 39"));
}

#[test]
fn keys_scroll_a_list_that_holds_only_text() {
    let mut harness = open(Page::Credits);
    assert!(!harness.shows("Line 8") && harness.press(&[Down; 8]).ticks(20).shows("Line 8"));
}

#[test]
fn a_grid_works_with_every_device() {
    for [up, left, down, right, confirm] in BUTTON_SETS {
        let mut harness = open(Page::Grid);
        harness.press(&[
            right, down, confirm, left, left, confirm, down, down, down, confirm, up, confirm,
        ]);
        assert_eq!(harness.inn().picks, [5, 3, 13, 9]);
    }
    for pointer in POINTERS {
        let mut harness = open(Page::Grid);
        let [top, bottom] = ["Item 1", "Item 5"].map(|label| harness.at(label));
        let inn = harness.stroke(pointer, &[bottom, top]).click(pointer, "Item 11").inn();
        assert_eq!(inn.picks, [11]);
    }
}

#[test]
fn sliders_toggles_and_selectors_work_with_keys_and_a_pad() {
    for [_, left, down, right, confirm] in BUTTON_SETS {
        let mut harness = open(Page::Form);
        // The presses come faster than the rules answer, and each still builds on the last.
        let inn =
            harness.press(&[right, right, right, left, down, confirm, down, left, left]).inn();
        assert_eq!((inn.volume, inn.has_lamp, inn.class, inn.busy_ticks), (7, true, 1, 0));
        assert!(harness.shows("7") && harness.shows("Bard"));
    }
}

#[test]
fn sliders_toggles_and_selectors_work_with_a_mouse_and_a_finger() {
    for pointer in POINTERS {
        let mut harness = open(Page::Form);
        let knob = harness.at("5") - vec2(133.0, 0.0);
        harness.pointer_down(pointer, knob).pointer_down(pointer, knob + vec2(400.0, 90.0));
        assert!(harness.inn().volume == 5 && harness.shows("10"));
        assert_eq!(harness.pointer_up(pointer).inn().volume, 10);
        assert_eq!(harness.stroke(pointer, &[knob]).click(pointer, "Volume").inn().volume, 5);
        let left_arrow = harness.at("Cook") - vec2(95.0, 0.0);
        let inn = harness.click(pointer, "Lamp").stroke(pointer, &[left_arrow]).inn();
        assert_eq!((inn.has_lamp, inn.class, inn.busy_ticks), (true, 2, 0));
    }
}

#[test]
fn typing_edits_a_name_and_neither_plays_nor_rewinds() {
    let mut harness = open(Page::Name);
    assert!(harness.app.text_field().is_some());
    for (text, key) in [("z", Z), ("w", W), (" ", Space), ("v", V), ("x", X)] {
        harness.text(text).hold(key, 2);
    }
    let ticks = harness.app.status().ticks;
    assert_eq!(harness.hold(Backspace, 5).app.status().ticks, ticks + 5);
    harness.press(&[Home, Delete, Right]).text("é").press(&[End]);
    assert!(harness.ticks(1).shows("wé v") && harness.inn().name == "Al");
    let inn = harness.press(&[Enter]).inn();
    assert_eq!((&*inn.name, inn.busy_ticks), ("wé v", 0));
    assert!(harness.app.text_field().is_none() && !harness.app.replay().is_assisted());
}

#[test]
fn a_name_can_be_composed_pasted_and_copied_up_to_its_limit() {
    let mut harness = open(Page::Name);
    assert!(harness.send(DeviceEvent::Preedit("yong".into())).ticks(1).shows("yong"));
    harness.send(DeviceEvent::Preedit(String::new())).text("勇者");
    assert_eq!(harness.key(CtrlLeft, true).tap(V).app.take_request(), Some(PlatformRequest::Paste));
    harness.send(DeviceEvent::Pasted("Zoë\nthe Unready\n".into()));
    let name = "勇者Zoëthe Unr";
    assert_eq!(harness.tap(C).app.take_request(), Some(PlatformRequest::Copy(name.into())));
    // Leaving the field keeps what was typed.
    assert_eq!(harness.key(CtrlLeft, false).press(&[Tab]).inn().name, name);
    harness.press(&[Up, End]).key(CtrlLeft, true).tap(A).key(CtrlLeft, false).text("B");
    assert_eq!(harness.press(&[Enter]).inn().name, "B");
}

#[test]
fn a_click_places_the_caret_and_hovering_does_not_end_the_typing() {
    let mut harness = open(Page::Name);
    let leave = harness.at("Leave") * 1.5;
    harness.click(Pointer::Mouse, "Al").point_at(leave).text("H");
    assert_eq!(harness.press(&[Enter]).inn().name, "HAl");
}

#[test]
fn a_pad_types_on_the_on_screen_keyboard() {
    let mut harness = open(Page::Name);
    harness.press(&[PadSouth]).ticks(20);
    harness.press(&[PadSouth, PadWest, PadDown, PadSouth, PadRight, PadSouth]);
    // Closing the keyboard keeps the text and the window, and Done is its last key.
    assert!(!harness.press(&[PadEast]).shows("Done") && harness.shows("qw"));
    let inn = harness.press(&[PadSouth]).ticks(20).press(&[PadUp, PadSouth]).inn();
    assert_eq!((&*inn.name, inn.busy_ticks), ("qw", 0));
    assert!(!harness.shows("Done") && harness.press(&[PadSouth]).shows("Sure?"));
}

#[test]
fn a_finger_or_a_mouse_types_on_the_on_screen_keyboard() {
    for (pointer, offset) in [(Pointer::Finger, 0.0), (Pointer::Mouse, 380.0)] {
        let mut harness = open(Page::Name);
        let opener = harness.at("Al") + Vec2::X * offset;
        harness.stroke(pointer, &[opener]);
        for key in ["Shift", "Z", "o", "x", "Erase", "é?!", "ë", "Done"] {
            harness.click(pointer, key);
        }
        let inn = harness.inn();
        assert_eq!((&*inn.name, inn.busy_ticks), ("Zoë", 0), "{pointer:?}");
    }
}

#[test]
fn a_dialogue_completes_its_text_first_and_answers_once_on_every_device() {
    for [_, _, down, _, confirm] in BUTTON_SETS {
        let mut harness = open(Page::Talk);
        assert!(harness.press(&[confirm]).inn().picks.is_empty());
        assert_eq!(harness.press(&[confirm]).inn().picks, [0]);
        assert!(!harness.shows("Yes") && harness.ticks(30).shows("Yes"));
        let inn = harness.press(&[down, confirm]).inn();
        assert_eq!((inn.picks, inn.busy_ticks), (vec![0, 1], 0));
    }
    for pointer in POINTERS {
        let mut harness = open(Page::Talk);
        harness.ticks(60).click(pointer, "Ferryman").ticks(30).click(pointer, "No");
        assert_eq!(harness.inn().picks, [0, 1]);
    }
}

#[test]
fn closing_a_window_does_not_pause_and_gives_the_buttons_back_to_the_game() {
    for back in [Escape, PadEast, MouseRight] {
        let mut harness = open(Page::Buttons);
        assert!(
            !harness.press(&[back]).ticks(1).shows("Inn") && harness.app.phase() == Phase::Playing
        );
        assert_eq!(harness.press(&[Down]).inn().busy_ticks, 1);
        assert_eq!(harness.press(&[Escape]).app.phase(), Phase::Paused);
    }
    let mut harness = open(Page::Buttons);
    let close_button = harness.at("Inn") + vec2(224.0, -8.0);
    assert!(!harness.stroke(Pointer::Finger, &[close_button]).ticks(1).shows("Inn"));
}

#[test]
fn a_modal_window_blocks_the_one_behind_which_then_gets_its_focus_back() {
    let mut harness = open(Page::Buttons);
    harness.press(&[Up, Enter]).ticks(20).stroke(Pointer::Mouse, &[vec2(640.0, 400.0)]);
    assert!(harness.press(&[Enter]).ticks(1).hud_contains("limited to 1024 bytes"));
    let inn = harness.press(&[Escape]).ticks(1).press(&[Up, Enter]).inn();
    assert_eq!((inn.picks, inn.busy_ticks), (vec![3], 0));
}

#[test]
fn a_pointer_only_window_leaves_the_keys_to_the_game() {
    for pointer in POINTERS {
        let mut harness = open(Page::Toolbar);
        let inn = harness.click(pointer, "Item 1").press(&[Right, Space]).inn();
        assert_eq!((inn.picks, inn.busy_ticks), (vec![1], 2));
    }
}

#[test]
fn the_pause_menu_takes_the_input_and_ends_a_press() {
    let mut harness = open(Page::Buttons);
    let button = harness.at("Item 1");
    harness.pointer_down(Pointer::Mouse, button).press(&[PadStart]).pointer_up(Pointer::Mouse);
    assert_eq!(harness.press(&[Enter]).app.phase(), Phase::Playing);
    assert!(harness.inn().picks.is_empty());
}

#[test]
fn widgets_work_after_the_game_is_over() {
    let mut harness = open(Page::Buttons);
    assert_eq!(harness.press(&[V]).ticks(2).app.phase(), Phase::Over);
    assert_eq!(
        harness.press(&[Enter]).app.take_request(),
        Some(PlatformRequest::Copy("bowed".into()))
    );
}

#[test]
fn a_name_from_the_games_own_title_screen_reaches_the_run_that_it_starts() {
    let mut harness = launch(LaunchOptions::default());
    harness.text("Жанна").press(&[Enter]).ticks(40);
    assert_eq!((harness.app.phase(), &*harness.inn().name), (Phase::Playing, "Жанна"));
}

#[test]
fn a_guests_decision_reaches_both_sides_of_a_match_even_with_a_menu_opened_after_it() {
    let join = |role: Role| {
        launch(LaunchOptions { online: Some(role.into()), ..LaunchOptions::default() })
    };
    let code = "sesame".to_owned();
    let mut host =
        join(Role::Host { listen: "127.0.0.1:0".parse().ok(), code: Some(code.clone()) });
    let mut guest = join(Role::Guest { address: host.hosted_address(), code });
    let start = std::time::Instant::now();
    let mut play = |guest: &mut Harness, ticks: u32| {
        let end = guest.app.status().ticks + ticks;
        while host.ticks(1).app.status().ticks.min(guest.ticks(1).app.status().ticks) < end {
            assert!(start.elapsed().as_secs() < 60);
        }
    };
    play(&mut guest, 30);
    guest.press(&[Down, Enter, PadStart]);
    play(&mut guest, 10);
    guest.press(&[PadStart]);
    play(&mut guest, 30);
    for inn in [host.inn(), guest.inn()] {
        assert_eq!((inn.picks, inn.picker), (vec![1], 1));
    }
}

#[test]
fn a_message_is_the_input_of_the_player_whose_pad_chose_it() {
    let mut harness =
        launch(LaunchOptions { level: Some(1), players: Some(2), ..LaunchOptions::default() });
    harness.send(DeviceEvent::PadConnected(1)).send(DeviceEvent::PadConnected(2));
    assert_eq!(harness.pad_tap(2, PadSouth).inn().picker, 1);
    assert_eq!(harness.pad_tap(1, PadSouth).inn().picker, 0);
}

#[test]
fn rewinding_undoes_a_decision_and_drops_one_that_is_on_its_way() {
    let mut harness = open(Page::Form);
    assert!(harness.ticks(60).press(&[Right]).ticks(10).shows("6"));
    assert!(harness.press(&[Right]).hold(Backspace, 30).shows("5"));
    assert_eq!(harness.inn().volume, 5);
}

#[test]
fn a_replay_shows_its_own_values_and_its_widgets_take_no_input() {
    let mut harness = open(Page::Name);
    let replay = harness.text("勇者").press(&[Enter]).ticks(60).app.replay();
    let mut viewer = launch(LaunchOptions { replay: Some(replay), ..LaunchOptions::default() });
    assert!(viewer.press(&[Home]).shows("Al") && viewer.app.text_field().is_none());
    assert!(viewer.text("x").click(Pointer::Mouse, "Leave").shows("勇者"));
    assert!(!viewer.shows("Sure?"));
}

#[test]
fn on_a_phone_a_games_widgets_are_large_enough_for_a_finger_though_its_hud_is_not_compact() {
    for pixels in [uvec2(390, 664), uvec2(740, 360)] {
        let mut harness = open(Page::List);
        harness.screen = Screen::new(pixels).with_pixel_ratio(1.0);
        harness.app.expect_touch();
        let scene = harness.ticks(30).app.scene();
        let (game, viewport) = game_scene(scene);
        assert!(game.screen().size().cmpge(Screen::MIN_SIZE - 0.01).all());
        let item = harness.target("Item 1");
        assert!(
            item.size().min_element() * viewport.window.scale() > 43.99
                && viewport.area.contains(item.centre())
        );
        let pixel = item.centre() * viewport.window.scale();
        for position in [Some(pixel), None] {
            harness.send(DeviceEvent::Touch { finger: 1, position }).ticks(2);
        }
        assert_eq!(harness.inn().picks, [1]);
    }
}
