use coinop::math::vec2;
use coinop::{Action, Input};

use super::{LATER, Rig};
use crate::rules::{BOMB, FIRE, FOCUS, Life, What};

/// One bullet comes straight down, so many pixels to the right of the player.
fn under_fire(across: f32, speed: f32, mode: &'static str) -> Rig {
    let x = 240.0 + across;
    let stage = format!(
        "[a]\ntime=0\npath=({x},100)\ntype=gunship\npattern=own\ndelay=0\nreload=99\n{LATER}"
    );
    let top = format!(
        "<fire><direction type='absolute'>180</direction><speed>{speed}</speed><bullet/></fire>"
    );
    Rig::with(&stage, &top, mode, 1)
}

fn until_struck(rig: &mut Rig) {
    assert!((0..999).any(|_| matches!(rig.wait(1).pilots[0].life, Life::Struck(_))));
}

#[test]
fn holding_fire_shoots_every_120_milliseconds_and_tapping_is_no_faster() {
    let volleys = |rig: &Rig| rig.events.iter().filter(|event| event.what == What::Fired).count();
    let (mut held, mut tapped) = (Rig::new(LATER), Rig::new(LATER));
    held.hold(&[FIRE], 12 * 60);
    for _ in 0..360 {
        tapped.hold(&[FIRE], 1);
        tapped.wait(1);
    }
    assert!(volleys(&held) == 100 && (80..=100).contains(&volleys(&tapped)));
}

#[test]
fn focus_slows_the_plane_and_the_pointer_is_no_faster_than_the_keys() {
    let mut rig = Rig::new(LATER);
    assert_eq!(rig.hold(&[Action::LEFT], 1).pilots[0].velocity.x, -5.0);
    assert!((rig.hold(&[Action::LEFT, FOCUS], 1).pilots[0].velocity.x + 2.2).abs() < 1e-3);
    let mut pointing = Input::default();
    pointing.pointer = Some([400, 300]);
    for _ in 0..70 {
        rig.sim.step(&[pointing], &mut rig.events);
        assert!(rig.game().pilots[0].velocity.length() < 5.001);
    }
    assert_eq!(rig.game().pilots[0].position, vec2(400.0, 300.0));
}

#[test]
fn a_bullets_centre_must_enter_the_hull_however_fast_it_goes() {
    for speed in [2.0, 70.0, 480.0] {
        let is_hit = |across, mode| {
            under_fire(across, speed, mode).wait(200).progress.tally.planes_lost == 1
        };
        assert!(is_hit(3.5, "normal") && !is_hit(4.5, "normal"), "{speed}");
        assert!(is_hit(19.0, "classic") && !is_hit(21.0, "classic"), "{speed}");
    }
}

#[test]
fn a_near_miss_is_one_graze_and_the_bullet_is_removed_off_screen() {
    let mut rig = under_fire(12.0, 2.0, "normal");
    let game = rig.wait(200);
    assert_eq!(
        (game.progress.tally.grazes, game.progress.medal_worth(), game.swarm.len()),
        (1, 510, 0)
    );
}

#[test]
fn fast_planes_do_not_pass_through_shots_or_players() {
    let rocket = format!("[a]\ntime=1\npath=(240,-50)\nspeed=5000\nhp=1\n{LATER}");
    let tally = Rig::new(&rocket).hold(&[FIRE], 120).progress.tally;
    assert_eq!((tally.shot_down, tally.planes_lost), (1, 0));
    assert_eq!(Rig::new(&rocket).wait(120).progress.tally.planes_lost, 1);
}

#[test]
fn a_bomb_saves_a_struck_plane_for_twelve_ticks() {
    for (hesitation, spares, bombs) in [(11, 2, 2), (12, 1, 3)] {
        let mut rig = under_fire(0.0, 2.0, "normal");
        until_struck(&mut rig);
        rig.wait(hesitation);
        let pilot = rig.hold(&[BOMB], 5).pilots[0];
        assert_eq!((pilot.spares, pilot.bombs), (spares, bombs));
    }
}

#[test]
fn a_bomb_clears_bullets_and_destroys_enemies() {
    let mut rig = under_fire(100.0, 0.1, "normal");
    assert_eq!(rig.wait(10).swarm.len(), 1);
    let game = rig.hold(&[BOMB], 150);
    assert_eq!((game.swarm.len(), game.progress.tally.shot_down), (0, 1));
}

#[test]
fn the_next_plane_comes_with_a_shield() {
    let stage = "[a]\ntime=0\npath=(240,100)\ntype=gunship\nstay=99\npattern=aimed\nreload=0";
    let mut rig = Rig::new(stage);
    until_struck(&mut rig);
    assert_eq!(rig.wait(12 + 60).pilots[0].life, Life::Flying);
    assert!((0..179).all(|_| rig.wait(1).pilots[0].life == Life::Flying));
    until_struck(&mut rig);
}

#[test]
fn a_couriers_prize_adds_a_gun() {
    let mut rig = Rig::new(&format!("[a]\ntime=0\npath=(240,200)\ntype=courier\n{LATER}"));
    rig.hold(&[FIRE], 100);
    assert_eq!(rig.wait(300).pilots[0].power, 2);
    assert_eq!(rig.hold(&[FIRE], 1).shots.len(), 3);
}
