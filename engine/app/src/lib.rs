//! Everything that a player sees around a game: screens, menus, input, settings and stored data.
//!
//! The [`App`] takes [`DeviceEvent`]s and elapsed time, and gives back a scene and sounds. It has no
//! window of its own, so all of it is tested without a display.
//!
//! Its layers, from the top:
//!
//! | Modules | Job |
//! |---|---|
//! | `app`, `crash` | Run one frame, and take over if the game panics |
//! | `own_screens` | Serves the title and end screens that a game draws itself |
//! | `events`, `commands`, `hot_reload` | Respond to devices, menu items and saved files |
//! | `overlays` | Draws the pause button, touch controls and debug overlay, and gives the game its viewport |
//! | `navigator`, `my_levels`, `online` | Change the screen, and open and close menus |
//! | `pages` | Fills each menu with its items |
//! | `screens` | The game list, the title screen, play and the replay viewer |
//! | `editor` | The level editor, which is one more screen |
//! | `context` | Holds what all screens share: the selected game, settings, input and storage |

mod app;
mod commands;
mod context;
mod crash;
mod editor;
mod events;
mod hot_reload;
mod input;
mod inspect;
mod language;
mod last_choice;
mod launch;
mod launcher;
mod level_keys;
mod menu;
mod my_levels;
mod navigator;
mod online;
mod overlays;
mod own_screens;
mod pages;
mod received_level;
mod recording;
mod reload_errors;
mod requests;
mod score_tables;
mod screens;
mod selection;
pub mod settings;
pub mod storage;
mod toasts;
mod transition;
mod unfinished_runs;
mod web_page;

pub use app::App;
pub use crash::Crash;
pub use input::{DeviceEvent, PadId, StickSide};
pub use language::Language;
pub use launch::{EditOptions, LaunchOptions, OnlineOptions};
pub use launcher::{Launcher, LauncherEntry, LauncherFrame, LauncherTarget};
pub use requests::PlatformRequest;
