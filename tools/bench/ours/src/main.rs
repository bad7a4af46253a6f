//! The program that `cargo xtask bench` runs to measure Coinop. It uses the API that games use.
//!
//! The argument names a measurement that needs no window, or else a scene to draw.

mod adapter;
mod bare_loop;
mod collision;
mod drawing;
mod editor;
mod loading;
mod lua;
mod memory;
mod paths;
mod physics;
mod simulation;
mod timing;

use std::process::ExitCode;

fn main() -> ExitCode {
    match std::env::args().nth(1).unwrap_or_default().as_str() {
        "adapter" => adapter::measure(),
        "collision" => collision::measure(),
        "physics" => physics::measure(),
        "paths" => paths::measure(),
        "ticks" => simulation::measure_ticks(),
        "snapshot" => simulation::measure_snapshots(),
        "seek" => simulation::measure_seeks(),
        "loading" => loading::measure(),
        "editor" => editor::measure(),
        "lua" => lua::measure(),
        "memory" => memory::measure(),
        _ => return drawing::run(),
    }
    ExitCode::SUCCESS
}
