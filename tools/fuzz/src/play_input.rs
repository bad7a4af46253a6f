//! Uses each kind of input as the program would: opens it, plays it, draws it and records it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use coinop::internal::backend::Translations;
use coinop::internal::{GameDef, Games, Run, headless_surroundings, settings, storage};
use coinop::{Assets, Choice, File, Input, Outcome, Replay, Report, Rng, Scene, Screen, Sounds};

const MAX_TICKS: u32 = 600;
const TICKS_PER_FRAME: u32 = 150;
const MAX_LEVELS: u32 = 2;

thread_local! {
    /// Decoding a game's art for every input would take nearly all the time.
    static ASSETS: RefCell<BTreeMap<&'static str, Assets>> = RefCell::default();
}

/// Lists a file's levels and plays the first few. Each run must give a replay that verifies.
pub(crate) fn play_levels(game: &GameDef, file: &File) {
    game.recognises(file);
    let Ok(levels) = game.open(Some(file)) else { return };
    levels.report();
    for level in 1..=levels.count().min(MAX_LEVELS) {
        levels.title(level);
        levels.thumbnail(level);
        let Ok(mut run) = levels.start(&level_choice(game, level)) else {
            continue;
        };
        play_randomly(game, &mut *run);
        let Ok(bytes) = run.replay().to_bytes() else { continue };
        let replay = Replay::from_bytes(&bytes).expect("a saved replay should load");
        game.load_replay(&replay).expect("a recorded replay should verify");
    }
}

pub(crate) fn record_sample_replay(game: &GameDef, file: &File) -> Vec<u8> {
    let levels = game.open(Some(file)).expect("the sample opens");
    let mut run = levels.start(&game.default_choice()).expect("the sample starts");
    for _ in 0..MAX_TICKS / 4 {
        run.step(&[Input::holding(game.actions.last().copied())]);
    }
    run.replay().to_bytes().expect("the replay should be within the size limit")
}

/// Plays a replay's start and then random input, and verifies the replay, which may fail.
pub(crate) fn play_replay(mut games: Games, file: &File) {
    let Ok((index, replay)) = games.read_replay(file) else { return };
    let game = &games[index];
    let Ok(mut run) = game.start_replay(&replay) else { return };
    for inputs in replay.inputs().take(MAX_TICKS as usize) {
        run.step(&inputs[..run.players()]);
    }
    play_randomly(game, &mut *run);
    drop(game.load_replay(&replay));
}

/// Gives a save file a valid checksum, reads it, and then shows and resumes its progress.
pub(crate) fn resume_save(game: &GameDef, bytes: &[u8]) {
    let file = File::from_bytes("save.json", storage::with_checksum(bytes));
    let Ok(save) = storage::parse_save(&file) else { return };
    let levels = game.open(None).expect("the built-in levels open");
    let progress = save.progress_for_menus();
    levels.export_solutions(&progress);
    for level in 1..=MAX_LEVELS {
        levels.result_label(level, &progress);
        let mut run = levels.start(&level_choice(game, level)).expect("the level is built in");
        for input in levels.resume_inputs(level, &progress) {
            run.step(&[input]);
        }
    }
}

pub(crate) fn parse_settings(bytes: &[u8]) {
    let file = File::from_bytes("settings.toml", bytes);
    drop(settings::describe(&file, &mut Report::default()));
}

fn level_choice(game: &GameDef, level: u32) -> Choice {
    let mut choice = game.default_choice();
    choice.level = level;
    choice
}

pub(crate) fn with_assets(game: &GameDef, work: impl FnOnce(&mut Assets)) {
    ASSETS.with_borrow_mut(|cache| {
        work(cache.entry(game.name).or_insert_with(|| Assets::new(game.assets.clone())));
    });
}

fn play_randomly(game: &GameDef, run: &mut dyn Run) {
    with_assets(game, |assets| {
        // Creating the view may fail for a level that the simulation accepts, which is no bug.
        drop(run.create_view(assets));
        let mut view_context =
            headless_surroundings(game, run.players(), assets, Translations::default());
        view_context.dt = 0.1;
        let mut rng = Rng::new(1);
        let mut input = Input::default();
        for tick in 0..MAX_TICKS {
            if tick % TICKS_PER_FRAME == 0 {
                run.update(&view_context, assets, &mut Sounds::default());
                run.draw(&view_context, &mut Scene::new(Screen::default()));
            }
            if run.status().outcome != Outcome::Playing {
                break;
            }
            if tick % 10 == 0 {
                let held = game.actions.iter().copied().filter(|_| rng.chance(0.3));
                input = input.then_holding(held.collect());
            }
            run.step(&[input; 2][..run.players().min(2)]);
            input = input.then_holding(input.held);
        }
        run.summary();
    });
}
