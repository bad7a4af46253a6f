//! Integration tests of the rules, level generation and the bot, and their helpers.

mod course;
mod interruptions;
mod jumps;
mod playtest;
mod race;
mod scoring;
mod tuning;

use coinop::{Bot, Input, Levels, Setup, Sim, TuningFile, embed_assets};
use coinop_hop::{Event, Hop, HopBot, JUMP, PlayerState, Tuning, cabinet};

fn default_tuning() -> Tuning {
    let file = TuningFile::<Hop>::built_in(&embed_assets!()).unwrap();
    file.content(&cabinet().default_choice()).unwrap()
}

fn start(tuning: Tuning, mode: &str, seed: u64) -> Sim<Hop> {
    let mut setup = Setup::new::<Hop>(tuning);
    setup.mode = mode.into();
    setup.seed = seed;
    Sim::new(setup).unwrap()
}

fn wait(sim: &mut Sim<Hop>, ticks: u32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        sim.step(&[], &mut events);
    }
    events.into_iter().map(|(_, event)| event).collect()
}

/// Holds the button for `charge_ticks`, and waits until the jump has ended.
fn jump(sim: &mut Sim<Hop>, charge_ticks: u32) -> Vec<Event> {
    for _ in 0..charge_ticks {
        sim.step(&[Input::pressing(JUMP)], &mut Vec::new());
    }
    let mut events = wait(sim, 1);
    while matches!(sim.state().player, PlayerState::Flying(_)) {
        events.extend(wait(sim, 1));
    }
    events
}

/// The charge that lands `overshoot` past the middle of the next platform.
fn charge_for(sim: &Sim<Hop>, overshoot: f32) -> u32 {
    let to_next = sim.state().course.next().top - sim.state().position;
    sim.setup().content.best_charge_ticks(to_next.with_y(0.0).length() + overshoot, to_next.y)
}

fn jump_past_centre(sim: &mut Sim<Hop>, overshoot: f32) -> Vec<Event> {
    jump(sim, charge_for(sim, overshoot))
}

fn let_the_bot_play(sim: &mut Sim<Hop>, should_continue: impl Fn(&Sim<Hop>) -> bool) {
    let mut bot = HopBot::default();
    while should_continue(sim) && !sim.is_over() {
        sim.step(&[bot.input(sim, 0).unwrap()], &mut Vec::new());
    }
}
