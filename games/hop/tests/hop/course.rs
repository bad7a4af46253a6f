//! Tests the generated courses (rows of platforms), and that the bot survives on any of them.

use coinop::math::Vec3Swizzles;
use coinop::{Bot, Ghost, Input, Recorder, Rng, Sim};
use coinop_hop::{ChargeCurve, Hop, HopBot, JUMP, Landing, Platform, PlayerState, WILD_MODE};
use proptest::prelude::*;

use crate::{charge_for, default_tuning, jump, jump_past_centre, let_the_bot_play, start, wait};

const MODES: [&str; 2] = ["classic", WILD_MODE];

/// The charge durations, in ticks, that land on the next platform.
fn safe_charges(sim: &Sim<Hop>) -> Vec<u32> {
    let hop = sim.state();
    let best = charge_for(sim, 0.0);
    let lands = |&charge: &u32| {
        hop.predict_jump(&sim.setup().content, charge).landing
            == Landing::Top(hop.course.current_number() + 1)
    };
    (best.saturating_sub(14).max(1)..best + 14).filter(lands).collect()
}

fn overlap(a: &Platform, b: &Platform) -> bool {
    let offset = (a.top - b.top).xz();
    let are_round = a.kind.is_round() && b.kind.is_round();
    let distance = if are_round { offset.length() } else { offset.abs().max_element() };
    distance < a.half_width + b.half_width
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120,
        rng_seed: proptest::test_runner::RngSeed::Fixed(5),
        ..ProptestConfig::default()
    })]

    /// The test lands at random positions on each platform, edges included.
    #[test]
    fn every_gap_has_a_three_tick_release_window_and_no_overlap(seed: u64, wild: bool, square_root: bool) {
        let mut tuning = default_tuning();
        tuning.charge_curve = if square_root { ChargeCurve::SquareRoot } else { ChargeCurve::Linear };
        let mut sim = start(tuning, MODES[usize::from(wild)], seed);
        let mut rng = Rng::new(seed);
        for _ in 0..250 {
            wait(&mut sim, 40);
            let course = &sim.state().course;
            prop_assert!(course.platforms().filter(|(number, _)| *number > course.current_number()).count() >= 5);
            for (number, platform) in course.platforms() {
                prop_assert!(course.platforms().all(|other| other.0 == number || !overlap(platform, other.1)));
            }
            let safe_charges = safe_charges(&sim);
            prop_assert!(safe_charges.windows(3).any(|three| three[2] - three[0] == 2), "{safe_charges:?} in {course:?}");
            jump(&mut sim, *rng.pick(&safe_charges).unwrap());
        }
        prop_assert_eq!(sim.state().course.current_number(), 250);
    }

    #[test]
    fn the_bot_is_alive_with_200_points_after_30_000_ticks(seed: u64, wild: bool) {
        let mut sim = start(default_tuning(), MODES[usize::from(wild)], seed);
        let lives = sim.state().lives;
        let_the_bot_play(&mut sim, |sim| sim.ticks() < 30_000);
        prop_assert!(sim.state().lives == lives && sim.status().score >= 200);
    }

    #[test]
    fn random_presses_end_in_a_loss_and_a_replay_that_verifies(seed: u64, wild: bool) {
        let mut sim = start(default_tuning(), MODES[usize::from(wild)], seed);
        let mut rng = Rng::new(seed);
        let mut recorder = Recorder::new(&sim);
        while !sim.is_over() {
            let input = if rng.chance(0.96) { Input::pressing(JUMP) } else { Input::default() };
            recorder.step(&mut sim, &[input], &mut Vec::new());
        }
        prop_assert_eq!(recorder.replay(&sim).verify::<Hop>().unwrap().hash(), sim.hash());
    }
}

#[test]
fn a_classic_course_is_flat_runs_along_two_axes_and_gets_harder() {
    let mut sim = start(default_tuning(), "classic", 7);
    let mut widths = Vec::new();
    let mut gaps = Vec::new();
    let mut rightwards = 0;
    for _ in 0..600 {
        let (from, to) = (*sim.state().course.current(), *sim.state().course.next());
        assert!(to.top.y == 0.0 && (to.top.x == 0.0) != (to.top.z == 0.0), "{to:?}");
        rightwards += usize::from(to.top.z == 0.0);
        widths.push(to.half_width * 2.0);
        gaps.push(to.top.length() - from.half_width - to.half_width);
        jump_past_centre(&mut sim, 0.0);
    }
    let all_within = |values: &[f32], low: f32, high: f32| {
        values.iter().all(|value| (low - 1e-3..=high + 1e-3).contains(value))
    };
    assert!(all_within(&widths[..5], 7.8, 10.0) && all_within(&widths[110..], 2.5, 6.0));
    assert!((250..350).contains(&rightwards));
    assert!(all_within(&gaps[..30], 1.0, 18.0) && all_within(&gaps, 1.0, 22.0));
    assert!(gaps.iter().any(|&gap| gap > 21.0));
}

#[test]
fn a_wild_course_turns_every_way_has_steps_and_spaces_platforms_two_to_five_widths_apart() {
    let mut sim = start(default_tuning(), WILD_MODE, 7);
    let mut octants = std::collections::BTreeSet::new();
    let mut rises = Vec::new();
    for _ in 0..400 {
        let (from, to) = (*sim.state().course.current(), *sim.state().course.next());
        let widths = to.top.xz().length() / (from.half_width + to.half_width);
        assert!((1.999..=5.001).contains(&widths), "{widths}");
        octants.insert((to.top.x > 0.0, to.top.z > 0.0, to.top.x.abs() > to.top.z.abs()));
        rises.push(to.top.y - from.top.y);
        wait(&mut sim, 30);
        jump_past_centre(&mut sim, 0.0);
    }
    assert_eq!(octants.len(), 8);
    assert!(rises.iter().any(|&rise| rise > 2.0) && rises.iter().any(|&rise| rise < -2.0));
}

#[test]
fn every_fifth_platform_is_special_and_every_sixth_past_1000_points() {
    let mut sim = start(default_tuning(), "classic", 7);
    for number in 1..120u32 {
        jump_past_centre(&mut sim, 0.0);
        let special = sim.state().course.current().kind.is_special();
        match sim.status().score {
            ..=1000 => assert_eq!(special, number.is_multiple_of(5)),
            1200.. => assert_eq!(special, number.is_multiple_of(6)),
            _ => {}
        }
    }
    assert!(sim.status().score > 3000);
}

#[test]
fn a_seed_gives_the_same_gaps_however_well_it_is_played() {
    for mode in MODES {
        let [good, poor] = [0.0, 0.95].map(|overshoot| {
            let mut sim = start(default_tuning(), mode, 11);
            for _ in 0..70 {
                wait(&mut sim, 130);
                jump_past_centre(&mut sim, overshoot);
            }
            let platforms = sim.state().course.platforms();
            let outlines = platforms.map(|(n, p)| (n, p.top, p.half_width, p.kind.is_round()));
            (outlines.collect::<Vec<_>>(), sim.status().score)
        });
        assert!(good.0 == poor.0 && good.1 > 1000 && poor.1 < 1000, "{good:?} {poor:?}");
    }
}

#[test]
fn the_state_is_no_larger_or_less_precise_after_100_000_jumps_than_after_100() {
    let fields = |sim: &Sim<Hop>| serde_json::to_string(sim.state()).unwrap().matches(',').count();
    for mode in MODES {
        let mut sim = start(default_tuning(), mode, 5);
        let_the_bot_play(&mut sim, |sim| sim.state().course.current_number() < 100);
        let values = fields(&sim);
        assert_eq!(sim.state().rivals.capacity(), 0, "the state must own no heap memory");
        let_the_bot_play(&mut sim, |sim| sim.state().course.current_number() < 100_000);
        assert_eq!((fields(&sim), sim.state().score.streak), (values, 100_000));
        assert!(sim.state().course.platforms().all(|(_, platform)| platform.top.length() < 300.0));
    }
}

#[test]
fn a_ghost_repeats_the_recorded_run_tick_for_tick() {
    let mut sim = start(default_tuning(), WILD_MODE, 9);
    let mut bot = HopBot::default();
    let mut recorder = Recorder::new(&sim);
    let mut states = Vec::new();
    for _ in 0..500 {
        let input = bot.input(&sim, 0).unwrap();
        recorder.step(&mut sim, &[input], &mut Vec::new());
        states.push(sim.state().clone());
    }
    let mut ghost = Ghost::<Hop>::new(recorder.replay(&sim)).unwrap();
    for tick in [1, 90, 400, 130, 500, 900] {
        ghost.keep_up(tick);
        assert_eq!(ghost.state(), &states[tick.min(500) as usize - 1]);
    }
    assert!(states.iter().any(|state| matches!(state.player, PlayerState::Flying(_))));
}
