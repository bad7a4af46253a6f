//! The `view` command, which shows a file in the engine's viewer or in the game that reads it.

use coinop_app::{App, LaunchOptions};
use coinop_assets::{Environment, File, Result, Watch};
use coinop_core::TICKS_PER_SECOND;
use coinop_runtime::{GameDef, open_main_file};

use crate::args::{ExportArgs, ViewArgs};
use crate::capture::{Capture, OutputPlan};
use crate::host::{Host, run_in_window};
use crate::viewer;

/// A game shows a level by running it, so the screenshot waits for the level's intro to end.
const SCREENSHOT_DELAY_TICKS: u32 = 3 * TICKS_PER_SECOND;

pub(crate) fn view(
    args: &ViewArgs,
    games: Vec<GameDef>,
    host: &mut dyn Host,
    defaults: &LaunchOptions,
) -> Result<()> {
    let file = open_main_file(&args.file, &games, None)?;
    if Environment::recognises(&file) {
        return Err(file.error("this is a panorama; view a model with it as --environment"));
    }
    let environment = args.environment.as_ref().map(File::open).transpose()?;
    let game = viewer::game_for(&file, environment)
        .or_else(|| games.into_iter().find(|game| game.recognises(&file)));
    let game = game.ok_or_else(|| file.error("this is no model, map, image or level"))?;
    let mut launch =
        LaunchOptions { file: Some(file.clone()), level: Some(args.level), ..defaults.clone() };
    let Some(screenshot) = &args.screenshot else {
        return run_in_window(App::new(vec![game], None, launch)?, host);
    };

    if game.is_file_viewer {
        launch.mode =
            Some(if args.entities { viewer::ENTITIES_MODE } else { viewer::SCREENSHOT_MODE });
    }
    let watch = Watch::default();
    let (levels, choice) = launch.load_levels(&game, &watch)?;
    let mut run = levels.start(&choice)?;
    let size = args.size.or_else(|| viewer::natural_size(&file, args.level));
    let exports = ExportArgs { screenshot: Some(screenshot.clone()), gif: None, wav: None, size };
    let plan = OutputPlan { exports: &exports, record: None, inputs: watch.paths(), ticks: None };
    let Some(mut capture) = Capture::new(plan, &game, &mut *run, host, defaults)? else {
        return Ok(());
    };
    let delay_ticks = if game.is_file_viewer { 0 } else { SCREENSHOT_DELAY_TICKS };
    for _ in 0..delay_ticks {
        run.step(&[]);
        capture.tick(&mut *run)?;
    }
    capture.finish(&mut *run)
}
