//! A Sokoban [`Board`], a [`Position`] on it, and the moves between positions.
//!
//! The game and the solver both use this crate, so they cannot disagree about the rules.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod board;
mod moves;
mod position;
mod routes;
mod rows;
mod sketch;

pub use board::{Board, Mirror, Rules, Square};
pub use position::{Move, MoveInput, Position};
pub use routes::Routes;
pub use rows::{BoardError, pluralise};
