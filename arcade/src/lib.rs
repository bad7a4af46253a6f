//! The Coinop arcade: its games, and the room that they stand in.

mod launcher;
mod machine;

pub use launcher::FrontRoom;

/// Every game, in the launcher's order.
pub fn cabinets() -> Vec<coinop::Cabinet> {
    vec![
        coinop_sokoban::cabinet(),
        coinop_maze::cabinet(),
        coinop_platformer::cabinet(),
        coinop_hop::cabinet(),
        coinop_shooter::cabinet(),
    ]
}
