//! Checks a game that is loaded from files, by playing and drawing the start of each level.

use coinop_assets::{Assets, Result};
use coinop_core::TICKS_PER_SECOND;
use coinop_runtime::{GameDef, Report, headless_surroundings};
use coinop_scene::backend::Translations;
use coinop_scene::{Scene, Sounds};

/// Each level is played for this long, with no button pressed.
const TICKS: u32 = TICKS_PER_SECOND;

pub(crate) fn check_game(game: &GameDef) -> Result<Report> {
    let levels = game.open(None)?;
    let mut assets = Assets::new(game.assets.clone());
    let mut frame = headless_surroundings(game, 1, &assets, Translations::default());
    frame.dt = 1.0 / TICKS_PER_SECOND as f32;
    let mut choice = game.default_choice();
    for level in 1..=levels.count() {
        choice.level = level;
        let mut run = levels.start(&choice)?;
        run.create_view(&mut assets)?;
        for _ in 0..TICKS {
            run.update(&frame, &mut assets, &mut Sounds::default());
            run.draw(&frame, &mut Scene::new(frame.screen));
            run.step(&[]);
            run.check_for_error()?;
        }
    }
    let mut report = levels.report();
    report.text("name", game.name);
    report.count("levels", levels.count() as usize);
    report.count("players", game.max_players.into());
    Ok(report)
}
