//! Measures a frame of a Lua game with 2,000 entities: its tick, its recording and its scene.

use std::time::{Duration, Instant};

use coinop::internal::{App, DeviceEvent, Games, LaunchOptions};
use coinop::prelude::*;

use crate::timing::report;

const FRAME_DURATION: Duration = Duration::from_nanos(16_666_667);
const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../lua/coinop/main.lua");

pub(crate) fn measure() {
    let mut games = Games::default().with_loader(coinop_lua::LuaLoader);
    games.load(&File::open(GAME).unwrap()).unwrap();
    let launch = LaunchOptions { level: Some(1), ..LaunchOptions::default() };
    let mut app = App::new(games, None, launch).unwrap();
    sorted_frame_times(&mut app, 120);
    let times = sorted_frame_times(&mut app, 1200);
    assert_eq!(app.status().ticks, 1320, "the script stopped");
    report("lua_play", times[times.len() / 2], "ms a frame");
    report("lua_play_worst", times[times.len() * 99 / 100], "ms, at the 99th percentile");
    app.handle(DeviceEvent::Button { button: Button::Backspace, down: true });
    let times = sorted_frame_times(&mut app, 300);
    report("lua_rewind", times[times.len() / 2], "ms a frame");
}

/// The milliseconds that each of the next frames takes.
fn sorted_frame_times(app: &mut App, count: usize) -> Vec<f64> {
    let time = |_| {
        let started = Instant::now();
        app.frame(FRAME_DURATION, Screen::default());
        started.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<_> = (0..count).map(time).collect();
    times.sort_by(f64::total_cmp);
    times
}
