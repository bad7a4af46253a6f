//! Tests of who is let into a lobby, and of when its match can start.

use super::{FRAME, Party, correct_game, tally};
use crate::Standing::{NotReady, Ready, Watching};
use crate::{MAX_CODE_CHARS, Preferences, Role, Route};

#[test]
fn a_match_needs_two_players_who_are_all_ready() {
    assert_eq!(Party::gathered(1).machines[0].lobby.ready_players(), None);
    let mut party = Party::gathered(5);
    assert_eq!(party.machines[0].lobby.ready_players(), Some(4));
    party.change_profile(1, |profile| profile.is_ready = false);
    assert_eq!(party.machines[3].standings(), [Ready, NotReady, Ready, Ready, Watching]);
    assert_eq!(party.machines[0].lobby.ready_players(), None);

    party.change_profile(1, |profile| profile.is_spectator = true);
    party.start(50);
    let players = Vec::from_iter(party.machines.iter().map(|machine| machine.player()));
    assert_eq!(players, [Some(0), None, Some(1), Some(2), Some(3)]);
}

#[test]
fn a_name_is_one_short_line_and_an_empty_one_is_a_number() {
    let mut party = Party::gathered(1);
    party.add(" Ann\n\u{202e}and a very long rest", correct_game());
    party.add("", correct_game());
    party.wait(FRAME * 3);
    let roster = party.machines[2].lobby.roster();
    let labels = Vec::from_iter(roster.members.iter().map(|member| member.label()));
    assert_eq!(labels, ["A", "Ann ?and a very", "Guest 3"]);
    assert_eq!(roster.own_index, 2);
}

#[test]
fn another_version_and_a_thirteenth_member_are_refused() {
    let mut party = Party::gathered(12);
    party.add("New", tally::<2, 0>());
    party.add("Late", correct_game());
    party.wait(FRAME * 3);
    let engine = env!("CARGO_PKG_VERSION");
    let [host, guest] = [1, 2].map(|rules| format!("engine {engine} with tally rules {rules}"));
    let mismatch = format!("The host has {host}, but the guest has {guest}");
    assert!(party.machines[12].was_told(&mismatch) && party.machines[0].was_told(&mismatch));
    assert!(party.machines[13].was_told("The game is full"));
    assert_eq!(party.machines[0].standings().len(), 12);
}

#[test]
fn a_join_code_ignores_case_and_its_length_limit_counts_characters() {
    let route =
        |code: String| Role::Guest { address: "a".into(), code }.route(&Preferences::default());
    let expected = Route::Dial { address: "a".into(), code: "芝É".repeat(MAX_CODE_CHARS / 2) };
    assert_eq!(route(format!(" {} ", "芝é".repeat(MAX_CODE_CHARS / 2))), Ok(expected));
    let error = route("芝".repeat(MAX_CODE_CHARS + 1)).unwrap_err();
    assert_eq!(error.cause(), "a code has 1 to 64 characters");
}

#[test]
fn a_guest_who_arrives_ready_during_a_match_is_not_ready_after_it() {
    let mut party = Party::playing(2, 300);
    party.add("Late", correct_game());
    party.assert_agreement(&[1, 2]);
    party.wait(FRAME * 3);
    assert_eq!(party.machines[0].standings(), [NotReady; 3]);
}
