//! Measures whole frames on whatever graphics adapter there is, with no display. A second argument
//! names the back end.

use std::time::{Duration, Instant};

use coinop::internal::backend::{Backend, Graphics};
use coinop::internal::{App, LaunchOptions, Offscreen};
use coinop::prelude::*;

use crate::bare_loop::BareLoop;
use crate::drawing::{draw_mixed, images};
use crate::timing::report;

const GAME_SCREEN: UVec2 = uvec2(3840, 2160);
const TICK: Duration = Duration::from_nanos(16_666_667);
const SPRITES: usize = 1_000_000;
const WARM_UP_FRAMES: usize = 3;
const MIN_FRAMES: usize = 5;
/// A slow adapter draws only as many frames as fit in this time.
const TIME_LIMIT: Duration = Duration::from_secs(5);
const MAX_SPRITE_FRAMES: usize = 100;

pub(crate) fn measure() {
    let mut graphics = Graphics::default();
    graphics.backend = std::env::args().nth(2).map(|name| name.parse::<Backend>().unwrap());
    let open = || Offscreen::new(graphics).unwrap();
    let unit = format!("ms on {}", open().adapter_name());
    for cabinet in coinop_arcade::cabinets() {
        let name = cabinet.name();
        let replay =
            Replay::from_bytes(&std::fs::read(format!("arcade/assets/{name}.replay")).unwrap())
                .unwrap();
        let frames = replay.end().ticks as usize;
        let launch = LaunchOptions { replay: Some(replay), ..LaunchOptions::default() };
        let mut app = App::new(vec![cabinet], None, launch).unwrap();
        let mut renderer = open();
        time_frames(&format!("4k_{name}"), &unit, frames, || {
            let started = Instant::now();
            app.frame(TICK, Screen::new(GAME_SCREEN));
            started.elapsed() + renderer.draw(app.scene(), app.assets()).unwrap()
        });
    }
    measure_sprites(open(), &unit);
    let mut bare_loop = BareLoop::new(graphics.backend, SPRITES);
    time_frames(
        "million_bare",
        &format!("ms on {}", bare_loop.adapter_name),
        MAX_SPRITE_FRAMES,
        || bare_loop.frame(),
    );
}

fn measure_sprites(mut renderer: Offscreen, unit: &str) {
    let mut assets = Assets::default();
    let images = images(&mut assets);
    let mut movers = work::some_movers(SPRITES);
    let size = Vec2::from(work::SCREEN);
    let mut scene = Scene::default();
    time_frames("million", unit, MAX_SPRITE_FRAMES, || {
        let started = Instant::now();
        for mover in &mut movers {
            mover.advance();
        }
        scene.reset(Screen::new(size.as_uvec2()));
        scene.backdrop = Backdrop::plain(Colour::BLACK);
        scene.canvas.camera = Camera2d::new(size / 2.0, size);
        draw_mixed(&mut scene.canvas, &movers, &images);
        started.elapsed() + renderer.draw(&scene, &assets).unwrap()
    });
}

/// `frame` returns its CPU time, which leaves out the wait for the adapter.
fn time_frames(name: &str, unit: &str, max_frames: usize, mut frame: impl FnMut() -> Duration) {
    for _ in 0..WARM_UP_FRAMES {
        frame();
    }
    let first_started = Instant::now();
    let [mut cpu, mut whole] = [Vec::new(), Vec::new()];
    while whole.len() < MIN_FRAMES
        || whole.len() < max_frames && first_started.elapsed() < TIME_LIMIT
    {
        let started = Instant::now();
        cpu.push(frame());
        whole.push(started.elapsed());
    }
    cpu.sort_unstable();
    whole.sort_unstable();
    for (suffix, times, percentile) in [("", &whole, 50), ("_99th", &whole, 99), ("_cpu", &cpu, 50)]
    {
        report(
            &format!("{name}{suffix}"),
            times[times.len() * percentile / 100].as_secs_f64() * 1e3,
            unit,
        );
    }
}
