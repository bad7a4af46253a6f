//! Finds what is wrong with the screen that a player is looking at.

use coinop::internal::InputDevice;
use coinop::internal::backend::{game_scene, typeset, typesetter};
use coinop::prelude::*;

use super::player::Player;

/// These sizes are in logical pixels.
const FINGER_SIZE: f32 = 44.0;
const MOUSE_SIZE: f32 = 24.0;
const MIN_TEXT_SIZE: f32 = 8.5;
const TOLERANCE: f32 = 0.05;
/// No prompt on a touch screen may name these.
const BUTTON_NAMES: [&str; 10] =
    ["A", "B", "X", "Y", "LT", "Start", "Esc", "Enter", "Backspace", "Tab"];

pub(super) fn faults(player: &Player) -> Vec<String> {
    let mut faults = target_faults(player);
    let scene = player.app.scene();
    let (game, viewport) = game_scene(scene);
    faults.extend(text_faults(player, scene));
    if viewport.is_separate() {
        faults.extend(text_faults(player, game));
    }
    let lists_buttons = matches!(player.app.page_name(), Some("Controls" | "Initials"));
    if player.device == InputDevice::Touch && !lists_buttons {
        let texts = player.texts();
        let names = BUTTON_NAMES
            .iter()
            .filter(|&name| texts.iter().any(|text| text.rsplit(": ").next() == Some(name)));
        faults.extend(names.map(|name| format!("a touch screen has no {name}")));
    }
    faults
}

fn target_faults(player: &Player) -> Vec<String> {
    let app = &player.app;
    let window = app.scene().screen();
    let game_area = game_scene(app.scene()).1.area;
    let is_touch = player.device == InputDevice::Touch;
    let is_phone = window.pixels().min_element() as f32 / player.pixel_ratio < 400.0;
    let min_size = if is_touch || is_phone { FINGER_SIZE } else { MOUSE_SIZE };
    let is_game_list = app.screen_name() == "GameList" && app.page_name().is_none();
    let has_controls =
        is_touch && matches!(app.screen_name(), "Play" | "Playtest") && app.page_name().is_none();
    let mut faults = Vec::new();
    for target in player.targets() {
        let label = &target.label;
        let size = target.area.size() * window.scale() / player.pixel_ratio;
        // The launcher's targets are measured on a grid, and its far cabinets peep out behind others.
        let is_scenery = is_game_list && target.area.size().y > 150.0 && !target.is_focused;
        let tolerance = if is_game_list { 2.0 } else { TOLERANCE };
        if size.min_element() + tolerance < min_size && !is_scenery {
            faults.push(format!("{label:?} is only {size} pixels"));
        }
        if !is_inside(target.area, target.clip.is_some(), window.size()) {
            faults.push(format!("{label:?} is off the screen"));
        }
        if has_controls && target.area.grown(-1.0).overlaps(game_area) {
            faults.push(format!("{label:?} covers the game"));
        }
    }
    faults
}

fn text_faults(player: &Player, scene: &Scene) -> Vec<String> {
    let screen = scene.screen();
    let mut faults = Vec::new();
    let mut is_scrolled = false;
    for item in scene.hud.items() {
        let label = match item {
            Item::Clip(clip) => {
                is_scrolled = clip.is_some();
                continue;
            }
            Item::Label(label) if label.opacity > 0.5 && label.scale > 0.9 => label,
            _ => continue,
        };
        let text = scene.hud.text_of(label);
        let set = typeset(label, text, typesetter(player.app.assets()));
        let [min, max] =
            [set.area.min, set.area.max].map(|ems| label.position + ems * set.font_size);
        let size = set.font_size * screen.scale() / player.pixel_ratio;
        if set.layout.size.x > set.area.size().x + TOLERANCE {
            faults.push(format!("{text:?} is cut short"));
        } else if !is_inside(Rect { min, max }, is_scrolled, screen.size()) {
            faults.push(format!("{text:?} runs off the screen"));
        } else if size < MIN_TEXT_SIZE && !text.is_empty() {
            faults.push(format!("{text:?} is only {size:.1} pixels high"));
        }
    }
    faults
}

/// Something in a list that scrolls may be above or below the screen.
fn is_inside(area: Rect, is_scrolled: bool, size: Vec2) -> bool {
    let fits = area.min.cmpge(Vec2::splat(-1.0)) & area.max.cmple(size + 1.0);
    fits.x && (fits.y || is_scrolled)
}
