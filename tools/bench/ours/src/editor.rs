//! Measures the editor's slowest frames, over copies of every built-in level.

use std::time::{Duration, Instant};

use coinop::internal::backend::{Graphics, Painter, Quality};
use coinop::internal::{App, DeviceEvent, EditOptions, GameDef, LaunchOptions, Offscreen};
use coinop::prelude::*;

use crate::timing::report;

const FRAME_DURATION: Duration = Duration::from_micros(16_667);
const VERDICT_FRAMES: u32 = 120;

pub(crate) fn measure() {
    for (index, cabinet) in coinop_arcade::cabinets().into_iter().enumerate() {
        let game = GameDef::from(cabinet);
        if game.editor.is_none() {
            continue;
        }
        let mut slowest = [0.0_f64; 4];
        // The maze's four layouts repeat for many levels.
        let count = if game.name == "maze" { 4 } else { game.open(None).unwrap().count() };
        for level in 1..=count {
            for (slowest, time) in slowest.iter_mut().zip(measure_level(index, level)) {
                *slowest = slowest.max(time);
            }
        }
        for (name, time) in ["play", "return", "verdict", "paint"].into_iter().zip(slowest) {
            report(&format!("editor_{}_{name}", game.name), time, "ms");
        }
    }
}

/// Returns the milliseconds to start a playtest and to return, each up to the finished picture,
/// and then the CPU's slowest frames during the verdict and while painting.
fn measure_level(game: usize, level: u32) -> [f64; 4] {
    let launch =
        LaunchOptions { game, edit: Some(EditOptions::Copy(level)), ..LaunchOptions::default() };
    let mut app = App::new(coinop_arcade::cabinets(), None, launch).unwrap();
    let screen = Screen::new(uvec2(960, 540));
    let mut graphics = Graphics::default();
    graphics.quality = Some(Quality::Low);
    let mut renderer = Offscreen::new(graphics).unwrap();
    let frame = |app: &mut App, presses: &[Button]| {
        let start = Instant::now();
        for &button in presses {
            app.handle(DeviceEvent::Button { button, down: true });
            app.handle(DeviceEvent::Button { button, down: false });
        }
        app.frame(FRAME_DURATION, screen);
        start
    };
    let milliseconds = |start: Instant| start.elapsed().as_secs_f64() * 1e3;
    frame(&mut app, &[]);
    renderer.paint(app.scene(), app.assets()).unwrap();
    let verdict =
        (0..VERDICT_FRAMES).map(|_| milliseconds(frame(&mut app, &[]))).fold(0.0, f64::max);
    let [play, back] = [(); 2].map(|()| {
        let start = frame(&mut app, &[Button::Enter]);
        renderer.paint(app.scene(), app.assets()).unwrap();
        milliseconds(start)
    });
    let stroke = |_| milliseconds(frame(&mut app, &[Button::Right, Button::Space]));
    [play, back, verdict, (0..10).map(stroke).fold(0.0, f64::max)]
}
