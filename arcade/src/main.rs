//! The `coinop` program.

fn main() -> std::process::ExitCode {
    coinop::arcade(coinop_arcade::cabinets(), coinop_arcade::FrontRoom::default())
}
