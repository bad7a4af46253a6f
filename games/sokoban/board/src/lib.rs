//! A Sokoban [`Board`], a [`Position`] on it, and the moves between positions.
//!
//! The game and the solver both stand on this crate, so they cannot disagree about the rules.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod board;
mod mirrors;
mod position;
mod routes;

pub use board::{Board, Flaw, Rules, Square, counted};
pub use mirrors::Mirror;
pub use position::{Move, Play, Position};
pub use routes::Routes;
