//! Tests of players who drop, return or leave.

use coinop_core::Input;
use web_time::Duration;

use super::{Party, correct_game};
use crate::Standing::{Dropped, Playing, Watching};

const SECOND: Duration = Duration::from_secs(1);

/// Three are playing, and machine 2 has been unplugged for `seconds`.
fn party_with_a_drop(seconds: u32, ticks: u32) -> Party {
    let mut party = Party::playing(3, ticks);
    party.wait_until(|all| all[0].ticks() > 200);
    party.unplug(&[2]);
    party.wait(SECOND * seconds);
    party
}

#[test]
fn the_others_play_on_and_a_player_who_returns_within_a_minute_has_their_place() {
    let mut party = party_with_a_drop(55, 4000);
    assert_eq!(party.machines[1].standings(), [Playing, Playing, Dropped]);
    assert_eq!(party.machines[2].lobby.match_status().unwrap().stall, Some("Reconnecting"));
    assert!(party.machines[0].ticks() > 2000);
    party.unplug(&[]);
    party.assert_agreement(&[1, 2]);

    let track = party.machines[0].track(2);
    assert!(track[300..2000].iter().all(|&input| input == Input::default()));
    assert!(track[3800..].iter().all(|&input| input != Input::default()));
    assert!(party.machines[1].was_told("Lost the connection: C"));
    assert!(party.machines[1].was_told("Rejoined: C"));
    // The two changes of session have lost none of the others' inputs, and repeated none.
    for player in [0, 1] {
        assert_eq!(party.machines[0].track(player), party.machines[player].inputs[..4000]);
    }
}

#[test]
fn a_player_who_restarts_the_program_is_known_by_their_name() {
    for seconds in [1, 20] {
        let mut party = party_with_a_drop(seconds, 2500);
        party.add("Someone else", correct_game());
        party.add("C", correct_game());
        party.wait(SECOND * 8);
        assert_eq!(party.machines[0].standings(), [Playing, Playing, Playing, Watching]);
        party.assert_agreement(&[1, 3, 4]);
        assert_eq!([3, 4].map(|index| party.machines[index].player()), [None, Some(2)]);
        assert_ne!(party.machines[0].track(2)[2400], Input::default());
    }
}

#[test]
fn after_a_minute_the_place_is_gone_and_the_player_plays_on_alone() {
    let mut party = party_with_a_drop(67, 0);
    assert_eq!(party.machines[0].standings(), [Playing, Playing]);
    let dropped = &party.machines[2];
    assert!(dropped.was_told("The host stopped answering") && !dropped.lobby.is_open());
    party.wait_until(|all| all[2].ticks() > 400);
}

#[test]
fn nobody_waits_for_a_player_who_leaves() {
    let mut party = Party::playing(3, 0);
    party.wait_until(|all| all[0].ticks() > 200);
    party.machines.pop();
    party.wait(SECOND * 2);
    assert!(party.machines[1].was_told("Left the game: C") && party.machines[1].ticks() > 240);

    party.machines.remove(0);
    party.wait(SECOND * 2);
    let last = &party.machines[0];
    assert!(last.was_told("The host left") && last.ticks() > 340);
    assert!(correct_game().load_replay(&last.run.as_ref().unwrap().replay()).is_ok());
}

#[test]
fn a_player_who_returns_after_the_end_is_sent_the_rest() {
    let mut party = party_with_a_drop(20, 500);
    assert!(party.machines[0].ending.is_some());
    party.unplug(&[]);
    party.assert_agreement(&[1, 2]);
}

#[test]
fn a_player_takes_their_place_back_from_a_newcomer_with_the_same_name() {
    let mut party = party_with_a_drop(10, 2500);
    party.add("C", correct_game());
    party.wait(SECOND * 3);
    assert_eq!(party.machines[3].player(), Some(2));
    party.unplug(&[]);
    party.assert_agreement(&[1, 2, 3]);
    assert_eq!([2, 3].map(|index| party.machines[index].player()), [Some(2), None]);
    assert!(party.machines[0].track(2)[1500..].iter().all(|&input| input != Input::default()));
}

#[test]
fn the_others_go_on_without_a_player_who_answers_but_sends_no_input() {
    for start in [0, 200] {
        let mut party = Party::playing(3, 1500);
        party.wait_until(|all| all[0].ticks() >= start);
        party.machines[2].is_stuck = true;
        party.assert_agreement(&[1]);
        assert!(!party.machines[0].was_told("Lost the connection: B"));
        assert_eq!(party.machines[0].track(1), party.machines[1].inputs[..1500]);

        // One who is slow to get to the end is not cut short.
        party.machines[2].is_stuck = false;
        party.assert_agreement(&[2]);
    }
}

#[test]
fn a_player_who_is_alone_can_rewind_a_finished_match_and_play_on() {
    let mut party = Party::playing(2, 0);
    party.wait_until(|all| all[0].ticks() > 200);
    party.machines[0].lobby.abandon_match();
    party.machines.remove(0);
    party.wait(SECOND);
    party.machines[0].run.as_mut().unwrap().seek(100);
    party.wait_until(|all| all[0].ticks() > 400);
}
