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

#[test]
fn following_hints_wins_every_level_of_our_own() {
    let files = [include_str!("../../assets/levels.xsb"), include_str!("../../assets/mirrors.lvl")];
    for level in files.into_iter().flat_map(|text| read(text).unwrap().levels).flatten() {
        let (mut sim, mut adviser) = (start(level.clone()), Adviser::default());
        for _ in 0..200 {
            if sim.is_over() {
                break;
            }
            let moves: Vec<_> = sim.state().moves().collect();
            let (stand, last) = match adviser.advise(&level.board, &moves, || true) {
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
    let advise = |board: &str, lurd: &str, goes_on: bool| {
        let mut sim = start(level(board));
        play(&mut sim, lurd);
        let moves: Vec<_> = sim.state().moves().collect();
        Adviser::default().advise(&sim.setup().content.board, &moves, || goes_on)
    };
    assert_eq!(advise(ROOM, "RdrUluRRd", true), Advice::Undo(3));
    assert_eq!(advise("7#|#@$$..#|7#", "", true), Advice::Impossible);
    assert_eq!(advise("200#|#@$195-.#|200(#198-#|)200#", "", false), Advice::OutOfTime);
}
