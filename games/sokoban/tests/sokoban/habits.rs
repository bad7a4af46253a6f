use coinop::math::ivec2;
use coinop::{Direction, Input, Outcome};
use coinop_sokoban::{Advice, Adviser, Play, REDO, REDO_PUSH, RESTART, UNDO, UNDO_PUSH, presses};
use coinop_sokoban_board::Routes;

use crate::{feed, level, play, read, start};

const ROOM: &str = "8#|#6-#|#@$-.2-#|#6-#|#6-#|8#";

#[test]
fn undo_and_redo_go_by_move_or_by_push() {
    let mut sim = start(level(ROOM));
    play(&mut sim, "udRuu");
    play(&mut sim, "rrdd");
    let actions =
        [UNDO, REDO, REDO, UNDO_PUSH, UNDO_PUSH, REDO_PUSH, REDO_PUSH, RESTART, UNDO, REDO];
    let moves = actions.map(|action| {
        feed(&mut sim, [Input::pressing(action)]);
        sim.status().score
    });
    assert_eq!(moves, [7, 8, 8, 2, 0, 3, 8, 0, 8, 0]);
}

#[test]
fn a_new_move_forgets_what_was_undone() {
    let mut sim = start(level(ROOM));
    play(&mut sim, "urr");
    feed(&mut sim, [UNDO, UNDO, Direction::Down.action(), REDO].map(Input::pressing));
    assert_eq!(sim.state().position().player, ivec2(1, 2));
}

fn advise(adviser: &mut Adviser, sim: &coinop::Sim<coinop_sokoban::Sokoban>) -> Advice {
    adviser.ask(sim.state().moves().collect());
    (0..).find_map(|_| adviser.think(&sim.setup().content.board, 0.01)).unwrap()
}

#[test]
fn following_hints_wins_every_level_of_our_own() {
    let files = [include_str!("../../assets/levels.xsb"), include_str!("../../assets/mirrors.lvl")];
    for level in files.into_iter().flat_map(|text| read(text).unwrap().levels).flatten() {
        let (mut sim, mut adviser) = (start(level.clone()), Adviser::default());
        for _ in 0..200 {
            if sim.is_over() {
                break;
            }
            let (stand, last) = match advise(&mut adviser, &sim) {
                Advice::Push(cell, way) => (cell - way.offset(), Some(Play::Step(way))),
                Advice::Jump(cell) => (cell, Some(Play::Jump)),
                Advice::Walk(cell) => (cell, None),
                other => panic!("{}: {other:?}", level.title),
            };
            let walk = Routes::new(&level.board, sim.state().position(), None).to(stand).unwrap();
            feed(&mut sim, presses(&Vec::from_iter(walk.into_iter().map(Play::Step).chain(last))));
        }
        assert_eq!(sim.status().outcome, Outcome::Won, "{}", level.title);
    }
}

#[test]
fn a_hint_says_how_far_to_undo_or_that_there_is_no_answer() {
    let advise = |board: &str, lurd: &str| {
        let mut sim = start(level(board));
        play(&mut sim, lurd);
        advise(&mut Adviser::default(), &sim)
    };
    assert_eq!(advise(ROOM, "RdrUluRRd"), Advice::Undo(3));
    assert_eq!(advise("7#|#@$$..#|7#", ""), Advice::Impossible);
}

#[test]
fn a_hint_comes_in_slices_and_can_be_called_off() {
    let (level, mut adviser) = (level("200#|#@$195-.#|200(#198-#|)200#"), Adviser::default());
    adviser.ask(Vec::new());
    assert_eq!(adviser.think(&level.board, 0.001), None);
    assert!(adviser.progress() > Some(0.0) && adviser.call_off() && adviser.progress().is_none());
}
