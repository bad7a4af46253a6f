//! The `coinop` program.

// On Windows, this stops a console from opening when the program is double-clicked.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    let launcher = coinop_arcade::ArcadeLauncher::default();
    cfg_select! {
        target_arch = "wasm32" => { coinop::arcade(coinop_arcade::cabinets(), launcher) }
        _ => { coinop_lua::arcade(coinop_arcade::cabinets(), launcher) }
    }
}
