//! Random play of the real stages.

use coinop::{Playtest, Sim};

use crate::rules::{FIELD, Life, MOST_POWER, Shooter};

fn assert_sound(sim: &Sim<Shooter>) {
    let game = sim.state();
    for pilot in game.pilots.iter().filter(|pilot| pilot.life == Life::Flying) {
        assert!(
            FIELD.contains(pilot.position) && (1..=MOST_POWER).contains(&pilot.power),
            "{pilot:?}"
        );
    }
    // What leaves the field must be forgotten, or a long run would slow down.
    let near = FIELD.grown(1000.0);
    assert!(game.swarm.iter().all(|bullet| near.contains(bullet.position)));
    assert!(game.shots.iter().all(|shot| near.contains(shot.position)));
    assert!(game.pickups.iter().all(|pickup| near.contains(pickup.position)));
    assert!(game.enemies.iter().all(|(_, enemy)| near.contains(enemy.position)));
}

#[test]
fn everything_keeps_near_the_field() {
    for (level, mode, players) in
        [(1, "classic", 1), (2, "hard", 2), (3, "normal", 1), (3, "practice", 2)]
    {
        let mut play = Playtest::new(crate::cabinet()).level(level).mode(mode).players(players);
        for _ in 0..3 {
            play.check_random_play(6, 3000, assert_sound);
            play.bot(2500);
        }
    }
}
