//! Coinop's side of `cargo xtask bench`, through the API that games use.
//!
//! Its argument is a measurement that needs no window, or else a case to draw.

mod collision;
mod drawing;
mod loading;
mod memory;
mod playing;

use std::process::ExitCode;
use std::time::{Duration, Instant};

const TIME_TO_SPEND: Duration = Duration::from_millis(400);

fn main() -> ExitCode {
    match std::env::args().nth(1).unwrap_or_default().as_str() {
        "collision" => collision::measure(),
        "ticks" => playing::ticks(),
        "snapshot" => playing::snapshots(),
        "seek" => playing::seek(),
        "loading" => loading::measure(),
        "memory" => memory::measure(),
        _ => return drawing::show(),
    }
    ExitCode::SUCCESS
}

/// The median seconds that `work` takes, over five runs or more.
fn median_seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < 5 || began.elapsed() < TIME_TO_SPEND {
        let started = Instant::now();
        std::hint::black_box(work());
        times.push(started.elapsed());
    }
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64()
}

fn report(name: &str, figure: f64, unit: &str) {
    println!("{}", serde_json::json!({ "name": name, "ours": figure, "unit": unit }));
}
