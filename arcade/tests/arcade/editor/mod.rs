//! Tests the level editor as a designer uses it, and the links and files that it makes.

pub(crate) mod designer;
mod devices;
mod files;
mod links;
mod my_levels;
mod new_levels;
mod tools;
mod verdicts;
