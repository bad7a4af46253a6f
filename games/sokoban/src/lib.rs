//! Puffin Pier: Sokoban in 3D.
//!
//! [`Sokoban`] is the game, [`Collection`] reads level files, and [`Solver`] plays.

mod bot;
mod reader;
mod rules;
mod search;
mod view;

pub use bot::{Solver, presses};
pub use reader::{Collection, read_moves};
pub use rules::{Board, Event, Flaw, Level, Move, Position, RESTART, Sokoban, UNDO};
