//! Lets a fuzzer damage the traffic between a host and a guest who has given the right password.
//!
//! Each four bytes of the fuzzer's input say how many messages to let by, and which byte of the
//! next one to set to what. The whole input is also delivered to each side as one message.

use coinop_assets::File;
use coinop_core::{Action, Input};
use coinop_runtime::{GameDef, Games, Run};
use coinop_transport::Event;
use web_time::Instant;

use crate::memory::{Filter, MemoryNetwork};
use crate::{Lobby, LobbyEvent, Offer, Preferences, Profile, Role};

const ROUNDS: usize = 120;
const MAX_SKIPPED_MESSAGES: u8 = 32;

/// Opens a lobby and plays in it, with the damage that `bytes` describe.
pub fn network(game: GameDef, levels: Option<&File>, bytes: &[u8]) {
    let network = MemoryNetwork::default();
    network.0.borrow_mut().filter = Some(damage(bytes));
    let mut games = Games::from([game]);
    let mut choice = games[0].default_choice();
    choice.players = 2;
    let levels = games[0].open(levels).expect("the levels are valid");
    let start_run = || levels.start(&choice).expect("the level starts");
    let offer = Offer::new(&games[0], &*start_run()).ok();
    let mut sides = [(0, offer), (1, None)].map(|(machine, offer)| {
        let profile = Profile { is_ready: true, ..Profile::default() };
        let opener = network.opener(machine);
        let lobby =
            Lobby::open(&Role::InternetHost, offer, profile, &Preferences::default(), opener);
        (lobby.expect("that role needs no code"), None::<Box<dyn Run>>)
    });
    for round in 0..ROUNDS {
        if round == ROUNDS / 2 {
            let state = &mut *network.0.borrow_mut();
            let guests = state.guests.values_mut().map(|(_, events)| events);
            for events in guests.chain([&mut state.host_events]) {
                events.push_back(Event::Received(0, bytes.into()));
            }
        }
        for (lobby, run) in &mut sides {
            for event in lobby.poll(&mut games, run.as_deref(), Instant::now()) {
                if let LobbyEvent::Started { run: started, .. } = event {
                    *run = Some(started);
                }
            }
            if lobby.ready_players().is_some() {
                lobby.start(&games[0], &**run.insert(start_run())).expect("the setup is small");
            }
            if let Some(run) = run {
                lobby.tick(&mut **run, |_| Input::pressing(Action::DIRECTIONS[round % 3]));
            }
            lobby.match_status();
        }
    }
}

fn damage(bytes: &[u8]) -> Filter {
    let mut edits = bytes.as_chunks::<4>().0.to_vec();
    let mut skipped = 0;
    Box::new(move |message, _| {
        skipped += 1;
        let is_due = |[skip, ..]: &mut [u8; 4]| skipped > usize::from(*skip % MAX_SKIPPED_MESSAGES);
        if let Some([_, low, high, value]) = edits.pop_if(is_due) {
            skipped = 0;
            let index = usize::from(u16::from_le_bytes([low, high])) % message.len();
            message[index] = value;
        }
        true
    })
}
