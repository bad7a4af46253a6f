//! The view, judged by the scenes and sounds that it describes.

use coinop::internal::{App, DeviceEvent, Launch};
use coinop::math::{Vec2, uvec2};
use coinop::{Button, File, Item, Outcome, Screen, Sprite};

use crate::reader::{ENDS, tmx};

/// A game in progress, and the effects that it has played.
struct Window(App, Vec<String>);

impl Window {
    fn open(file: Option<File>, level: u32) -> Self {
        let mut launch = Launch::default();
        (launch.file, launch.level) = (file, Some(level));
        Self(App::new(vec![coinop_platformer::cabinet()], None, launch).unwrap(), Vec::new())
    }

    fn hold(&mut self, buttons: &[Button], frames: u32, screen: Screen) -> &mut Self {
        let Self(app, heard) = self;
        for (down, frames) in [(true, frames), (false, 0)] {
            buttons.iter().for_each(|&button| app.handle(DeviceEvent::Button { button, down }));
            for _ in 0..frames {
                app.frame(std::time::Duration::from_secs(1) / 60, screen);
                heard.extend(
                    app.sounds().effects().iter().map(|it| app.assets().name(it.sound).to_owned()),
                );
            }
        }
        self
    }

    fn sprites(&self, sheet: &str) -> Vec<Sprite> {
        let sprite = |item| if let Item::Sprite(sprite) = item { Some(*sprite) } else { None };
        let all = self.0.scene().canvas.items().filter_map(sprite);
        all.filter(|sprite| self.0.assets().name(sprite.image).contains(sheet)).collect()
    }

    fn says(&self, words: &str) -> bool {
        let hud = &self.0.scene().hud;
        hud.items()
            .any(|item| matches!(item, Item::Label(label) if hud.text_of(label).contains(words)))
    }
}

#[test]
fn every_level_shows_the_hero_in_whole_pixels_and_only_what_is_in_sight() {
    for (level, pixels) in (1..=8)
        .zip([uvec2(1280, 720), uvec2(800, 600), uvec2(1707, 960), uvec2(2560, 1080)].repeat(2))
    {
        let (mut window, screen) = (Window::open(None, level), Screen::new(pixels));
        let placement = window
            .hold(&[Button::D, Button::X], 70, screen)
            .0
            .scene()
            .canvas
            .camera
            .placement(screen);
        assert!(placement.scale.fract() == 0.0 && placement.visible.min.x >= 0.0);
        assert!(placement.visible.contains(window.sprites("fox.png")[0].position));
        assert!((30..400).contains(&window.sprites("tiles.png").len()));
    }
}

#[test]
fn a_designers_tiles_replace_the_games_at_the_games_scale() {
    let mut window = Window::open(Some(tmx(ENDS)), 1);
    let theirs = window.hold(&[], 2, Screen::default()).sprites("map sheet");
    assert!(
        theirs.len() == 12
            && theirs.iter().all(|tile| tile.size_for(Vec2::splat(32.0)) == Vec2::splat(16.0))
    );
    let is_a_side_wall = |tile: &Sprite| !(0.0..192.0).contains(&tile.position.x);
    assert!(window.sprites("cavern/tiles.png").iter().all(is_a_side_wall));
}

#[test]
fn clearing_a_level_is_heard_and_sets_a_best_time_that_the_next_run_shows() {
    let (mut window, screen) =
        (Window::open(Some(tmx(&ENDS.replace("352", "170"))), 1), Screen::default());
    window.hold(&[Button::Space], 60, screen).hold(&[Button::Right], 200, screen);
    assert!(window.says("New best time!"));
    assert!(
        ["jump.wav", "land.wav", "cleared.ogg"]
            .iter()
            .all(|name| window.1.iter().any(|it| it == name))
    );
    assert_eq!(window.hold(&[], 400, screen).0.status().outcome, Outcome::Won);
    window.hold(&[Button::Enter], 90, screen);
    assert!(window.0.status().outcome == Outcome::Playing && window.says("Best time 0:0"));
}
