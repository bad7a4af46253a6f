//! What must hold in every maze, however it is drawn.

use coinop::Playtest;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Ragged noise: often tiny, unwalled or in pieces, and with marks in silly places.
fn drawings() -> impl Strategy<Value = String> {
    let marks = prop::sample::select(vec!["##....  O", "###....  O^G", "######.........    OH-^"]);
    let row =
        |marks: &str| prop::collection::vec(prop::sample::select(marks.as_bytes().to_vec()), 1..16);
    let rows = marks.prop_flat_map(move |marks| prop::collection::vec(row(marks), 1..14));
    let text = rows.prop_map(|rows| String::from_utf8(rows.join(&b'\n')).unwrap());
    text.prop_filter("it needs a dot", |text| maze(text).is_ok())
}

fn assert_nobody_is_in_a_wall(run: &Run) {
    let (state, maze) = (run.state(), run.setup().content.level(run.state().level).maze);
    assert!(maze.ground[state.player.tile()].is_floor());
    for ghost in &state.ghosts {
        assert_ne!(maze.marks[ghost.tile()], Mark::Wall);
        assert!(ghost.doing != Doing::Roaming || maze.ground[ghost.tile()].is_floor());
    }
}

#[test]
fn random_play_of_the_real_mazes_keeps_count_of_the_dots() {
    for (level, mode) in [(1, CLASSIC), (2, EASY), (7, CLASSIC), (24, CLASSIC)] {
        let mut play = Playtest::<MazeChase>::new(crate::cabinet()).level(level).mode(mode);
        for _ in 0..3 {
            play.check_random_play(30, 2000, |run| {
                assert_nobody_is_in_a_wall(run);
                let dots = &run.state().dots;
                assert!(
                    !run.ticks().is_multiple_of(20)
                        || dots.tiles().count() == usize::from(dots.left)
                );
            });
            play.bot(700);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 400, ..ProptestConfig::default() })]

    #[test]
    fn random_play_never_enters_a_wall(rows in drawings(), level in 1..22u32, easy: bool) {
        let run = begin(&rows, level, if easy { EASY } else { CLASSIC });
        Playtest::from(run).check_random_play(3, 1000, assert_nobody_is_in_a_wall);
    }

    #[test]
    fn every_eaten_ghost_returns_and_leaves(rows in drawings(), eaten_at in 0..900u32) {
        // The ghosts play by themselves, so that neither a death nor a win can end the trial.
        let mut run = begin(&rows, 3, CLASSIC);
        let setup = run.setup().clone();
        let level = setup.content.level(3);
        let mut stories = [const { Vec::new() }; 4];
        for now in 0..eaten_at + 3000 {
            let state = run.state_mut();
            state.gate.tick(&mut state.ghosts, level);
            let situation = state.situation(&setup);
            for (ghost, story) in state.ghosts.iter_mut().zip(&mut stories) {
                if now >= eaten_at && ghost.is_solid() && story.is_empty() {
                    ghost.be_eaten();
                    story.push(Doing::Eyes);
                }
                ghost.step(now, &situation, &mut state.rng);
                if story.last().is_some_and(|&last| last != ghost.doing) {
                    story.push(ghost.doing);
                }
            }
            assert_nobody_is_in_a_wall(&run);
        }
        let out = if level.maze.home.is_burrow { Doing::Emerging } else { Doing::Leaving };
        for story in &stories[..level.maze.home.ghosts] {
            prop_assert_eq!(story, &[Doing::Eyes, Doing::Waiting, out, Doing::Roaming]);
        }
    }
}
