//! Tests of matches in which everyone stays connected.

use coinop_core::Rng;

use super::{Party, correct_game, tally};
use crate::Ending::{Abandoned, Desync};
use crate::fuzzing;

#[test]
fn two_to_four_players_end_with_the_same_replay_which_holds_every_input() {
    for count in 2..=4 {
        let mut party = Party::playing(count, 600);
        let mut rng = Rng::new(3);
        let lose_some = move |_: &mut Vec<u8>, is_reliable| is_reliable || rng.chance(0.8);
        party.wait_until(|all| all.iter().all(|machine| machine.ticks() > 0));
        party.network.0.borrow_mut().filter = Some(Box::new(lose_some));
        party.assert_agreement(&Vec::from_iter(1..count.into()));
        for (player, machine) in party.machines.iter().enumerate() {
            assert_eq!(party.machines[0].track(player), machine.inputs[..600]);
        }
    }
}

#[test]
fn a_fifth_guest_watches_and_so_does_one_who_comes_late() {
    let mut party = Party::playing(5, 3000);
    party.wait_until(|all| all[0].ticks() > 2000);
    party.add("Late", correct_game());
    party.wait_until(|all| all[5].ticks() + 30 > all[0].ticks());
    assert!(party.machines[0].ticks() < 2500);
    party.assert_agreement(&[1, 2, 3, 4, 5]);
    for spectator in &party.machines[4..] {
        assert_eq!((spectator.player(), spectator.inputs.len()), (None, 0));
    }
}

#[test]
fn a_players_desync_ends_the_match_for_all_and_a_spectators_only_for_them() {
    let mut party = Party::gathered(2);
    party.add("Buggy", tally::<1, 200>());
    party.change_profile(2, |_| {});
    party.start(1000);
    party.wait_until(|all| all.iter().all(|machine| machine.ending.is_some()));
    for (machine, verifies) in party.machines.iter().zip([true, true, false]) {
        assert!(matches!(machine.ending, Some(Desync(201..230))), "{:?}", machine.ending);
        let replay = machine.run.as_ref().unwrap().replay();
        assert_eq!(correct_game().load_replay(&replay).is_ok(), verifies);
    }

    for index in 0..2 {
        party.change_profile(index, |profile| profile.is_ready = true);
    }
    party.change_profile(2, |profile| profile.is_spectator = true);
    party.start(1000);
    party.assert_agreement(&[1]);
    assert!(matches!(party.machines[2].ending, Some(Desync(_))));
}

#[test]
fn a_desync_in_the_last_tick_is_noticed() {
    let mut party = Party::gathered(1);
    party.add("Buggy", tally::<1, 99>());
    party.change_profile(1, |_| {});
    party.start(100);
    party.wait_until(|all| all.iter().all(|machine| machine.ending.is_some()));
    assert!(party.machines.iter().all(|machine| machine.ending == Some(Desync(100))));
}

#[test]
fn the_host_can_end_a_match_and_start_another() {
    let mut party = Party::playing(3, 0);
    party.wait_until(|all| all[0].ticks() > 100);
    party.machines[0].lobby.abandon_match();
    party.wait_until(|all| all.iter().all(|machine| machine.ending == Some(Abandoned)));
    for index in 0..3 {
        assert_eq!(party.machines[0].lobby.ready_players(), None);
        party.change_profile(index, |profile| profile.is_ready = true);
    }
    party.start(200);
    party.assert_agreement(&[1, 2]);
}

#[test]
fn damaged_messages_from_a_member_never_panic() {
    let multiplier = std::env::var("COINOP_EFFORT").map_or(1, |text| text.parse().unwrap());
    for seed in 0..300 * multiplier {
        let mut rng = Rng::new(seed);
        let mut byte = || [0, 1, 0x7f, 0x80, 0xff, rng.below(256) as u8][rng.below(6) as usize];
        // Most edits come after the lobby, so that the match is reached.
        let edits = (0..seed % 20).flat_map(|_| [31 - byte() % 8, byte() % 64, 0, byte()]);
        fuzzing::network(correct_game(), None, &Vec::from_iter(edits));
    }
}
