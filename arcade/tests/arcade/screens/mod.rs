//! Works every screen with one device at a time, on phones and on a desktop.

mod checks;
mod lobby;
mod makers;
mod player;
mod prompts;
mod remembered;
mod stray_input;
mod walk;
