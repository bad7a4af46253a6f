//! The `coinop` program.

// No console opens on a double click.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    coinop::arcade(coinop_arcade::cabinets(), coinop_arcade::FrontRoom::default())
}
