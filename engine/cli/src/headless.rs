//! The `run` command, and the `replay` command when it opens no window.

use coinop_app::LaunchOptions;
use coinop_app::storage::output;
use coinop_assets::{Error, File, Result, Watch};
use coinop_core::{Playback, Replay, Status, TICKS_PER_SECOND};
use coinop_runtime::{Driver, GameDef, Games, Run, Script, ScriptControls, Seed};

use crate::args::{ReplayArgs, RunArgs};
use crate::capture::{Capture, OutputPlan};
use crate::console::{self, Failure};
use crate::host::{Host, save_replay_on_panic};
use crate::launch;

/// Some games never end by themselves, so a run without `--ticks` still has a limit.
pub(crate) const DEFAULT_TICK_LIMIT: u32 = 60 * 60 * TICKS_PER_SECOND;
/// The default length of a GIF or WAV of a run that has no input.
const IDLE_EXPORT_TICKS: u32 = 10 * TICKS_PER_SECOND;

pub(crate) fn run(
    args: &RunArgs,
    games: &mut Games,
    host: &mut dyn Host,
    defaults: &LaunchOptions,
) -> Result<(), Failure> {
    let mut launch = launch::from_args(&args.start, games, defaults)?;
    launch.seed = args.start.seed.unwrap_or(Seed::Fixed(0));
    let game = &games[launch.game];
    let watch = Watch::default();
    let (levels, mut choice) = launch.load_levels(game, &watch)?;
    choice.single_level = launch.level.is_some();
    let mut run = levels.start(&choice)?;
    let mut driver = choose_driver(args, game, &mut *run)?;
    // Automated input marks the run as assisted, so that it never counts as a player's own result.
    if !matches!(driver, Driver::Idle) {
        run.mark_assisted();
    }

    let limit = args.ticks.unwrap_or(match driver {
        Driver::Idle if args.exports.has_gif_or_wav() => IDLE_EXPORT_TICKS,
        Driver::Idle | Driver::Bots => DEFAULT_TICK_LIMIT,
        _ => Replay::MAX_TICKS,
    });

    let plan = OutputPlan {
        exports: &args.exports,
        record: launch.record.as_deref(),
        inputs: watch.paths().into_iter().chain(args.inputs.clone()).collect(),
        ticks: driver.length_ticks().into_iter().chain(args.ticks).min(),
    };
    let mut capture = Capture::new(plan, game, &mut *run, host, defaults)?;
    // Ctrl-C is caught only when there is a replay to write before exiting.
    let is_recording = launch.record.is_some();
    let should_continue = |ticks| ticks < limit && !(is_recording && host.is_interrupted());
    let play = |run: &mut _| play_to_end(run, &mut driver, should_continue, &mut capture);
    save_replay_on_panic(&mut *run, |run| run.replay(), play)?;
    if args.ticks.is_none() && run.status().ticks == limit {
        tracing::info!("stopped after {limit} ticks; choose another limit with --ticks");
    }
    if let Some(path) = &launch.record {
        output::write_replay(path, &run.replay())?;
    }
    run.check_for_error()?;
    capture.map_or(Ok(()), |capture| capture.finish(&mut *run))?;
    print_summary(game, &*run, args.json);
    Ok(())
}

pub(crate) fn replay(
    args: &ReplayArgs,
    games: &mut Games,
    host: &mut dyn Host,
    defaults: &LaunchOptions,
) -> Result<()> {
    let file = File::open(&args.file)?;
    let (index, replay) = games.read_replay(&file)?;
    let game = &games[index];
    let with_hint = |error: Error| {
        Error::new(format!("{}; `--new-rules` plays it anyway", error.cause())).in_file(file.name())
    };
    let length = replay.end().ticks - replay.first_tick();
    let (mut run, playback) = if args.new_rules {
        let run = game.start_on_new_rules(&replay).map_err(|error| error.in_file(file.name()))?;
        (run, Playback::unchecked(replay))
    } else {
        (game.start_replay(&replay).map_err(with_hint)?, Playback::new(replay))
    };
    let mut driver = Driver::Replay(Box::new(playback));
    let inputs = vec![args.file.clone()];
    let plan = OutputPlan { exports: &args.exports, record: None, inputs, ticks: Some(length) };
    let mut capture = Capture::new(plan, game, &mut *run, host, defaults)?;
    let mut inputs = Vec::new();
    run.check_for_error()?;
    while driver.next_inputs(&mut *run, &mut inputs).map_err(with_hint)? {
        run.step(&inputs);
        run.check_for_error()?;
        if let Some(capture) = &mut capture {
            capture.tick(&mut *run)?;
        }
    }
    if let Driver::Replay(playback) = &driver {
        report_differences(playback);
    }
    capture.map_or(Ok(()), |capture| capture.finish(&mut *run))?;
    print_summary(game, &*run, args.json);
    Ok(())
}

fn report_differences(playback: &Playback) {
    if let Some(difference) = playback.first_difference() {
        tracing::warn!("{difference}");
    }
    if playback.is_crash() {
        tracing::info!("the game crashed when this was recorded, and now it does not");
    }
}

fn choose_driver(args: &RunArgs, game: &GameDef, run: &mut dyn Run) -> Result<Driver, Failure> {
    let unsupported =
        |what: &str| Failure::Usage(format!("{} has no {what}; try --inputs", game.name));
    if let Some(path) = &args.inputs {
        let text = File::open(path)?.text()?;
        let controls = ScriptControls {
            actions: game.actions,
            has_stick: game.reads_stick,
            has_aim_stick: game.reads_aim_stick,
            players: run.players(),
        };
        Ok(Driver::Script(Script::read(&text, controls)?))
    } else if let Some(moves) = &args.moves {
        let parse = game.parse_moves.as_ref().ok_or_else(|| unsupported("notation for --moves"))?;
        let inputs = || parse(moves).map_err(|error| error.in_file("--moves"));
        Ok(Driver::Moves(inputs()?, inputs()?.count()))
    } else if args.start.bot {
        run.start_bots().then_some(Driver::Bots).ok_or_else(|| unsupported("bot"))
    } else {
        Ok(Driver::Idle)
    }
}

fn play_to_end(
    run: &mut dyn Run,
    driver: &mut Driver,
    mut should_continue: impl FnMut(u32) -> bool,
    capture: &mut Option<Capture>,
) -> Result<()> {
    let mut inputs = Vec::new();
    while should_continue(run.status().ticks)
        && run.check_for_error().is_ok()
        && driver.next_inputs(run, &mut inputs)?
    {
        run.step(&inputs);
        if let Some(capture) = capture {
            capture.tick(run)?;
        }
    }
    Ok(())
}

pub(crate) fn print_summary(game: &GameDef, run: &dyn Run, json: bool) {
    if json {
        return console::print_result(run.result_json(game.name));
    }
    let Status { level, outcome, ticks, score, .. } = run.status();
    let name = game.name;
    let outcome = outcome.name();
    let hash = run.hash();
    console::print_result(format_args!(
        "{name} level {level}: {outcome} after {ticks} ticks, score {score}, hash {hash}"
    ));
}
