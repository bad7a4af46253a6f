//! The Coinop arcade.

fn main() -> std::process::ExitCode {
    coinop::main([
        coinop_sokoban::cabinet(),
        coinop_maze::cabinet(),
        coinop_platformer::cabinet(),
        coinop_hop::cabinet(),
    ])
}
