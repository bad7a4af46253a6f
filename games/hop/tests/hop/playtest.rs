//! Tests with scripted and random input.

use coinop::{Playtest, Sim};
use coinop_hop::{Event, Hop, cabinet};

fn assert_valid_state(sim: &Sim<Hop>) {
    let Hop { position, player, course, lives, .. } = sim.state();
    assert!(position.length() < 500.0 && *lives <= 3, "{position}");
    if player.is_grounded() {
        let offset = *position - course.current().top;
        let max_offset = course.current().half_width * 1.415;
        assert!(offset.y == 0.0 && offset.length() <= max_offset, "{offset}");
    }
}

#[test]
fn the_shortest_jump_lands_on_the_same_platform() {
    let mut play = Playtest::<Hop>::new(cabinet());
    // The script holds jump for 1 tick, and then holds nothing for 60.
    assert_eq!(
        play.script("1 jump; 60").events(),
        [(0, Event::Jumped(0, 1)), (0, Event::Landed(0))]
    );
}

#[test]
fn a_standing_player_is_on_the_current_platform_early_and_late_in_a_run() {
    for mode in ["classic", "wild"] {
        let mut play = Playtest::<Hop>::new(cabinet()).mode(mode);
        play.check_random_play(1000, 1500, assert_valid_state);
        play.bot(20_000).check_random_play(500, 1500, assert_valid_state);
        play.check_determinism(300);
    }
}
