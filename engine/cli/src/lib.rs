//! The command line that every Coinop program has.

mod args;
mod capture;
mod check;
mod check_game;
mod console;
mod dispatch;
mod edit;
mod game_command;
mod headless;
mod host;
mod launch;
mod new;
mod online;
mod online_headless;
mod outputs;
mod share;
mod starter;
mod view;
mod viewer;

pub use dispatch::command_line;
pub use host::Host;
