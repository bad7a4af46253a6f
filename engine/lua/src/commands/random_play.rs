//! The checks that `test` makes on every game, with random input from fixed seeds.

use std::time::{Duration, Instant};

use coinop::internal::backend::Translations;
use coinop::internal::{headless_surroundings, quantise_stick};
use coinop::math::vec2;
use coinop::{
    Assets, Error, Input, Outcome, Phase, Result, Rng, Scene, Setup, Sim, Sounds, Source,
    TICKS_PER_SECOND,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::content::Content;
use crate::game::LuaGame;
use crate::loader::define;
use crate::manifest::Manifest;

const DRAWN_TICKS: u32 = 20 * TICKS_PER_SECOND;
const RELOADED_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// A game that is slow to load is checked for fewer ticks.
const MAX_RELOADING_TIME: Duration = Duration::from_secs(10);
/// The chance in each tick that a button changes or a stick moves.
const CHANGE_CHANCE: f32 = 0.07;

fn change_inputs(inputs: &mut [Input], manifest: &Manifest, rng: &mut Rng) {
    for input in inputs {
        let last = *input;
        let is_held = |action: &_| last.is_held(*action) != rng.chance(CHANGE_CHANCE);
        *input = last.then_holding(manifest.actions.iter().copied().filter(is_held).collect());
        input.stick = last.stick;
        input.aim_stick = last.aim_stick;
        input.pointer = last.pointer;
        let mut new_value = |is_read| {
            let value = vec2(rng.float(-1.0..1.0), rng.float(-1.0..1.0));
            (is_read == Some(true) && rng.chance(CHANGE_CHANCE)).then_some(value)
        };
        input.stick = new_value(manifest.game.stick).map_or(input.stick, quantise_stick);
        *input = new_value(manifest.game.aim).map_or(*input, |aim| input.aiming(aim));
        *input = new_value(manifest.game.pointer)
            .map_or(*input, |point| input.pointing_at(point * 480.0));
    }
}

/// Plays and draws the first level and the last in each mode, at random and with the game's bot.
pub(super) fn check_view(source: &Source, content: &Content) -> Result<()> {
    let game = define::<true>(source.clone())?;
    let manifest = &content.program()?.manifest;
    let levels = game.open(None)?;
    let mut assets = Assets::new(source.clone());
    let mut choice = game.default_choice();
    let modes = game.modes.iter().skip(1).map(|mode| mode.name).chain([choice.mode]);
    for mode in Vec::from_iter(modes) {
        for (level, players, is_bot) in
            [(1, 1, false), (levels.count(), game.max_players, false), (1, 1, true)]
        {
            choice.mode = mode;
            choice.level = level;
            choice.players = players;
            choice.seed += 1;
            let mut frame =
                headless_surroundings(&game, players.into(), &assets, Translations::default());
            frame.dt = 1.0 / TICKS_PER_SECOND as f32;
            frame.phase = Phase::Title;
            let mut run = levels.start(&choice)?;
            if is_bot && !run.start_bots() {
                continue;
            }
            run.create_view(&mut assets)?;
            let mut inputs = vec![Input::default(); players.into()];
            let mut rng = Rng::new(choice.seed);
            let mut scene = Scene::default();
            for _ in 0..DRAWN_TICKS {
                scene.reset(frame.screen);
                run.update(&frame, &mut assets, &mut Sounds::default());
                run.draw(&frame, &mut scene);
                if frame.phase == Phase::Over {
                    run.summary();
                }
                let place = format!(
                    "    at tick {} of level {level}, with {players} playing",
                    run.status().ticks
                );
                run.check_for_error().map_err(|error| error.with_note(place))?;
                if frame.phase == Phase::Over {
                    break;
                }
                if is_bot {
                    run.wait_for_bots(&mut inputs);
                } else {
                    change_inputs(&mut inputs, manifest, &mut rng);
                }
                run.step(&inputs);
                frame.time += frame.dt;
                frame.phase = if run.status().outcome == Outcome::Playing {
                    Phase::Playing
                } else {
                    Phase::Over
                };
            }
        }
    }
    Ok(())
}

/// Plays each tick twice: as usual, and in a new interpreter from a stored copy of the run.
pub(super) fn check_determinism(content: &Content) -> Result<()> {
    let manifest = &content.program()?.manifest;
    let mut setup = Setup::new::<LuaGame>(content.clone());
    setup.players = manifest.players;
    setup.mode = manifest.modes.first().map_or("", |mode| mode.name).into();
    let mut sim = Sim::<LuaGame>::new(setup).map_err(Error::new)?;
    let mut inputs = vec![Input::default(); manifest.players.into()];
    let mut rng = Rng::new(0);
    let start = Instant::now();
    while sim.ticks() < RELOADED_TICKS && !sim.is_over() && start.elapsed() < MAX_RELOADING_TIME {
        sim.state().error.clone().map_or(Ok(()), Err)?;
        let mut copy = stored_copy(&sim)?;
        change_inputs(&mut inputs, manifest, &mut rng);
        for run in [&mut sim, &mut copy] {
            run.step(&inputs, &mut Vec::new());
            run.state().error.clone().map_or(Ok(()), Err)?;
        }
        if copy.hash() != sim.hash() {
            let path = sim.state().state.difference(&copy.state().state).unwrap_or_default();
            return Err(Error::new(format!(
                "`state{path}` differs in tick {} when the run is restored",
                sim.ticks()
            )));
        }
    }
    Ok(())
}

fn stored_copy<T: Serialize + DeserializeOwned>(value: &T) -> Result<T> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).map_err(Error::new)?;
    ciborium::from_reader(&bytes[..]).map_err(Error::new)
}
