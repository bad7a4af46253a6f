//! What a player has chosen is still so when the program is next started.

use coinop::internal::InputDevice::Keyboard;
use coinop::prelude::*;

use super::player::{DESKTOP, Player};

fn rewind_a_moment(player: &mut Player) -> &mut Player {
    player.hold(Button::Backspace, Button::PadLeftTrigger, true).wait(1, 50);
    player.hold(Button::Backspace, Button::PadLeftTrigger, false)
}

#[test]
fn the_mode_is_remembered_and_the_score_table_names_it() {
    let mut player = Player::at_title(Keyboard, DESKTOP, "Hedgelight");
    player.choose("Classic").choose("Play").finish_run();
    assert!(player.shows("Easy") && player.shows("YOU"));
    assert!(player.restart("Hedgelight").choose("Scores and replays").shows("YOU"));
    assert!(!player.choose("Easy").shows("YOU") && player.shows("Classic"));
}

#[test]
fn the_mazes_2d_view_is_remembered_even_from_a_rewound_run() {
    let mut player = Player::at_title(Keyboard, DESKTOP, "Hedgelight");
    assert!(!player.choose("Play").app.scene().world.instances().is_empty());
    rewind_a_moment(&mut player).tap(Button::V, Button::PadNorth).settle();
    assert!(player.restart("Hedgelight").choose("Play").app.scene().world.instances().is_empty());
}

#[test]
fn sokoban_opens_at_the_next_unsolved_level() {
    let mut player = Player::at_title(Keyboard, DESKTOP, "Puffin Pier");
    player.choose("Play").finish_run().choose("Title screen");
    assert_eq!(player.app.status().level, 2);
    assert_eq!(player.restart("Puffin Pier").choose("Play").app.status().level, 2);
    player.finish_run();
    assert_eq!(player.restart("Puffin Pier").app.status().level, 3);
}

#[test]
fn a_sokoban_level_that_was_started_again_stays_at_its_start() {
    for is_rewound in [false, true] {
        let mut player = Player::at_title(Keyboard, DESKTOP, "Puffin Pier");
        player.choose("Play");
        if is_rewound {
            rewind_a_moment(&mut player);
        }
        player.tap(Button::Right, Button::PadRight).settle();
        assert_eq!(player.restart("Puffin Pier").choose("Play").app.status().score, 1);
        player.choose("Pause").choose("Start again");
        assert_eq!(
            player.restart("Puffin Pier").choose("Play").app.status().score,
            0,
            "{is_rewound}"
        );
    }
}
