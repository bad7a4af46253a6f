//! What must hold in every maze, however it is drawn.

use coinop::Rng;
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
    let (state, maze) = (run.state(), &run.setup().content.mazes[0]);
    assert!(maze.ground[state.player.tile()].is_floor());
    for ghost in &state.ghosts {
        assert_ne!(maze.marks[ghost.tile()], Mark::Wall);
        assert!(ghost.doing != Doing::Roaming || maze.ground[ghost.tile()].is_floor());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 400, ..ProptestConfig::default() })]

    #[test]
    fn random_play_never_enters_a_wall(rows in drawings(), level in 1..22u32, easy: bool, seed: u64) {
        let mut run = begin(&rows, level, if easy { EASY } else { CLASSIC });
        let mut rng = Rng::new(seed);
        for _ in 0..3000 {
            let press = rng.chance(0.2).then(|| Direction::ALL[rng.below(4) as usize]);
            step(&mut run, press);
            assert_nobody_is_in_a_wall(&run);
        }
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
