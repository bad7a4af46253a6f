//! Never stuck inside a solid, never snagged, never through.

use coinop::math::{Vec2, vec2};
use coinop::{Action, Playtest, Rng, Sim};
use coinop_platformer::{JUMP, Platformer, Power, RUN, cabinet};
use serde_json::json;

use crate::{LEFT, Play, RIGHT, content_json, level_json, mash, start};

fn assert_all_in_the_open(sim: &Sim<Platformer>) {
    let (state, terrain) = (sim.state(), sim.state().terrain(&sim.setup().content));
    assert!(terrain.has_room(state.hero.body.feet, state.hero.size()), "{:?}", state.hero);
    for (_, actor) in state.actors.iter().filter(|(_, actor)| actor.kind.is_earthbound()) {
        assert!(terrain.has_room(actor.body.feet, actor.kind.size()), "{actor:?}");
    }
}

#[test]
fn no_body_ends_in_or_passes_through_a_solid() {
    let mut rng = Rng::new(1);
    for case in 0..150 {
        // A room of random rubble, sealed by walls one tile thick, with open air all round.
        let mut letter = |x: usize, y: usize| match (x, y) {
            (0 | 21, _) | (_, 0 | 13) => ' ',
            (1 | 20, _) | (_, 1 | 12) => 'X',
            (10, 6) => 'S',
            _ => *rng.pick(b"                        ##XB?!-//\\\\Jws").unwrap() as char,
        };
        let rows: Vec<String> = (0..14).map(|y| (0..22).map(|x| letter(x, y)).collect()).collect();
        let mut level = level_json(&rows.iter().map(String::as_str).collect::<Vec<_>>());
        let mut place = || [rng.int(0..352), rng.int(0..224)];
        level["lifts"] = json!(
            [(); 3].map(|()| json!({ "width": 48, "route": { "from": place(), "to": place() } }))
        );
        let mut content = content_json(&[level]);
        let haste = [1.0, 3.0, 12.0][case % 3];
        for figure in [
            "run_speed",
            "run_acceleration",
            "fall_speed",
            "shell_speed",
            "creature_speed",
            "shot_speed",
        ] {
            content["tuning"][figure] =
                (content["tuning"][figure].as_f64().unwrap() * haste).into();
        }
        let mut play = Play { sim: start(content).unwrap(), ..Play::new(&["S"]) };
        for _ in 0..50 {
            let (ticks, held) = mash(&mut rng);
            let hero = &mut play.sim.state_mut().hero;
            (hero.power, hero.mercy) =
                (*rng.pick(&[Power::Small, Power::Grown, Power::Acorn]).unwrap(), 99);
            for _ in 0..ticks {
                assert_all_in_the_open(&play.hold(1, &held).sim);
                let state = play.sim.state();
                for feet in state.actors.iter().map(|it| it.1.body.feet).chain([play.feet()]) {
                    assert!(
                        feet.cmpgt(Vec2::splat(32.0)).all() && feet.cmple(vec2(320.0, 192.0)).all(),
                        "{feet} in {rows:#?}"
                    );
                }
            }
        }
    }
}

#[test]
fn random_play_of_the_real_levels_stays_in_the_open() {
    for level in 1..=8 {
        let mut play = Playtest::new(cabinet()).level(level);
        // The bot takes the random player to the parts that it would never reach.
        for _ in 0..6 {
            play.check_random_play(20, 900, assert_all_in_the_open);
            play.bot(500);
        }
    }
}

#[test]
fn growing_under_a_low_ceiling_waits_for_room() {
    let mut play = Play::new(&["", "###", "S", "######"]);
    play.sim.state_mut().hero.power = Power::Grown;
    assert!(play.hold(20, &[JUMP]).hero().is_crouching());
    play.until(&[RIGHT], |it| it.hero().tall);
    assert!(play.feet().x >= 53.0);
    assert!(play.hold(1, &[Action::DOWN]).hero().is_crouching());
}

#[test]
fn a_lift_that_runs_into_a_wall_or_a_ceiling_leaves_him_behind() {
    for to in [[200, 64], [40, -40]] {
        let mut level =
            level_json(&["######", "     #", "     #", "  S  #", "     #", "##############"]);
        level["lifts"] = json!([{ "width": 32, "route": { "from": [40, 64], "to": to } }]);
        let mut play = Play::of(&[level]);
        play.until(&[], |it| {
            assert_all_in_the_open(&it.sim);
            it.feet().y == 80.0
        });
        assert!(play.feet().x <= 75.0);
    }
}

#[test]
fn seams_snag_neither_a_run_nor_a_slide_down_a_wall() {
    let mut play = Play::new(&["S", &"#XB?P-".repeat(10)]);
    play.hold(50, &[RIGHT, RUN]);
    assert_eq!(play.clone().hold(200, &[RIGHT, RUN]).feet() - play.feet(), vec2(500.0, 0.0));

    let mut play = Play::new(&["XS", "#", "B", "X", "#", "P", "##"]);
    let free = play.clone().until(&[], |it| it.feet().y == 96.0);
    assert_eq!(
        play.throw_hero(vec2(21.0, 16.0), Vec2::ZERO).until(&[LEFT], |it| it.hero().body.grounded),
        free
    );
}

#[test]
fn no_speed_takes_him_through_a_thin_floor() {
    for floor in ["-", "X"] {
        let mut play = Play::new(&["S", floor, "", "", "#"]);
        play.throw_hero(vec2(8.0, -500.0), vec2(0.0, 5000.0));
        assert_eq!(play.hold(1, &[]).feet().y, 16.0);
    }
}
