//! Tests the web build in Chromium and Firefox.

mod devices;
mod editor;
mod files;
mod interruptions;
mod keys;
mod lua;
mod offline;
mod online;
mod phone;
mod play;
mod settings;
mod site;
mod storage;

use std::path::Path;

use anyhow::{Result, ensure};

use self::site::Site;
use crate::browser::{Browser, FileServer, NO_GRAPHICS, WEB_GL, WEB_GPU};

type Test = (&'static str, fn(&Site) -> Result<()>);

macro_rules! tests {
    ($($module:ident::$name:ident),* $(,)?) => {
        &[$((concat!(stringify!($module), "/", stringify!($name)), $module::$name)),*]
    };
}

const IN_BOTH_BROWSERS: &[Test] = tests![
    play::fits_its_budget,
    play::plays_every_game,
    play::verifies_every_replay,
    files::saves_a_best_score_and_downloads_the_replay,
    files::opens_folders_and_zips,
    devices::takes_text_from_an_input_method,
    devices::prevents_default_only_for_its_own_keys,
    devices::plays_an_opened_file_with_a_gamepad,
    interruptions::pauses_when_hidden,
    interruptions::resumes_a_run_after_a_reload_or_a_closed_tab,
    interruptions::draws_again_after_losing_its_context,
    settings::shows_what_is_in_force,
    settings::follows_the_browser_out_of_full_screen,
    storage::brings_along_what_a_release_stored,
    storage::keeps_replays_when_local_storage_is_full,
    storage::shows_the_last_run_when_all_storage_is_full,
    offline::starts_one_whole_release,
    editor::run,
    lua::run,
    online::run,
    phone::works_by_touch,
];
/// These need commands that only Chromium has.
const IN_CHROMIUM: &[Test] = tests![offline::can_be_installed, phone::keeps_clear_of_a_notch];
const WITH_WEB_GPU: &[Test] =
    tests![play::plays_every_game, interruptions::draws_again_after_losing_its_device];
const WITH_NO_GRAPHICS: &[Test] = tests![play::says_that_there_are_no_graphics];

/// Runs the tests whose names contain any of the comma-separated parts of `filter`.
pub(super) fn run(folder: &Path, filter: &str) -> Result<()> {
    let server = FileServer::start(folder)?;
    // A browser with no switches is Firefox.
    let browsers = [
        ("chromium", Some(WEB_GL), [IN_BOTH_BROWSERS, IN_CHROMIUM].concat()),
        ("firefox", None, IN_BOTH_BROWSERS.to_vec()),
        ("webgpu", Some(WEB_GPU), WITH_WEB_GPU.to_vec()),
        ("no-graphics", Some(NO_GRAPHICS), WITH_NO_GRAPHICS.to_vec()),
    ];
    let mut count = 0;
    let mut failed = Vec::new();
    for (name, switches, tests) in browsers {
        for (test_name, test) in tests {
            let full_name = format!("{name}/{test_name}");
            if !filter.split(',').any(|part| full_name.contains(part)) {
                continue;
            }
            println!("{full_name}");
            count += 1;
            let site = Site {
                browser: switches.map_or_else(Browser::firefox, Browser::chromium)?,
                address: server.address(),
                backend: if switches == Some(WEB_GPU) { "WebGPU" } else { "WebGL2" },
                name,
                folder: folder.into(),
            };
            if let Err(error) = test(&site) {
                eprintln!("{full_name} failed: {error:#}");
                failed.push(full_name);
            }
        }
    }
    ensure!(count > 0, "no test has `{filter}` in its name");
    ensure!(failed.is_empty(), "these failed: {failed:#?}");
    println!("{count} tests passed");
    Ok(())
}
