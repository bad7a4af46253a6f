//! Tests the race for two to four.

use coinop::{Bot, Input, Outcome, Setup, Sim};
use coinop_hop::{Event, FINISH_PLATFORM, Hop, HopBot, JUMP, PlayerState, WILD_MODE};

use crate::default_tuning;

fn start_race(mode: &str, players: u8) -> Sim<Hop> {
    let mut setup = Setup::new::<Hop>(default_tuning());
    setup.mode = mode.into();
    setup.players = players;
    setup.seed = 5;
    Sim::new(setup).unwrap()
}

#[test]
fn nobody_moves_before_the_countdown_ends() {
    let mut sim = start_race("classic", 2);
    let start = sim.state().clone();
    for _ in 0..180 {
        sim.step(&[Input::pressing(JUMP); 2], &mut Vec::new());
    }
    assert_eq!(*sim.state(), start);
    sim.step(&[Input::default(), Input::pressing(JUMP)], &mut Vec::new());
    assert!(matches!(sim.state().racer(1).player, PlayerState::Charging { .. }));
    assert_eq!(sim.state().player, start.player);
}

#[test]
fn the_first_to_the_finish_wins_and_a_fall_costs_only_time() {
    for mode in ["classic", WILD_MODE] {
        let mut sim = start_race(mode, 4);
        let mut bots = [HopBot::default(); 4];
        let mut events = Vec::new();
        while !sim.is_over() {
            let [late, prompt] = [1, 2].map(|player| bots[player].input(&sim, player).unwrap());
            // Player 0 always jumps much too far, player 1 starts late, and player 3 stands still.
            let overshoot = Input::holding((sim.ticks() % 300 < 250).then_some(JUMP));
            let late = if sim.ticks() > 400 { late } else { Input::default() };
            sim.step(&[overshoot, late, prompt, Input::default()], &mut events);
        }
        let hop = sim.state();
        assert_eq!((sim.status().outcome, hop.winner()), (Outcome::Won, Some(2)), "{mode}");
        assert_eq!(hop.racer(2).course.current_number(), FINISH_PLATFORM);
        assert_eq!([2, 1].map(|player| hop.place_of(player)), [1, 2]);
        assert!(events.iter().filter(|&&event| event == (0, Event::Respawned)).count() > 3);
        assert!(events.iter().all(|&(player, _)| player != 3));
    }
}

#[test]
fn every_racer_jumps_the_course_that_one_player_would() {
    let [mut solo, mut race] = [1, 3].map(|players| start_race(WILD_MODE, players));
    let mut bots = [HopBot::default(); 2];
    for (sim, player, bot) in [(&mut solo, 0, 0), (&mut race, 2, 1)] {
        while sim.state().racer(player).course.current_number() < 20 {
            let mut inputs = [Input::default(); 3];
            inputs[player] = bots[bot].input(sim, player).unwrap();
            sim.step(&inputs[..=player], &mut Vec::new());
        }
    }
    assert_eq!(solo.state().course, race.state().racer(2).course);
}
