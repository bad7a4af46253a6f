//! The shell, driven as a platform drives it, over a game that only takes notes.

mod controls;
mod crash;
mod keeping;
mod menus;
mod playtest;
mod recording;
mod reload;
mod rig;
mod settings;
mod time;
mod touch;
mod walker;
