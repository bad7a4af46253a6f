//! The host's side of the protocol: it lets guests in, keeps the roster and passes messages on.

mod hosted_match;
mod members;
mod offer;

use std::collections::BTreeMap;

use coinop_assets::{Error, Result};
use coinop_runtime::{GameDef, Games, Run};
use coinop_transport::{ConnectionId, Event, Route, Transport};
use web_time::{Duration, Instant};

use crate::invitation::{Contact, Invitation};
use crate::lobby::LobbyEvent;
use crate::mailbox::{Mailbox, decode};
use crate::protocol::{Ending, HEARTBEAT_INTERVAL, MatchId, Profile, ToGuest, ToHost, timeout};
use crate::roster::Roster;
use crate::version::Version;
use hosted_match::HostedMatch;
use members::{Member, Members};
pub use offer::Offer;

/// A stream of wrong guesses is reported only this often.
const GUESS_NOTICE_INTERVAL: Duration = Duration::from_secs(30);

/// A connection that has given the password, but is not yet a member's.
struct Newcomer {
    opened_at: Instant,
    has_said_hello: bool,
}

pub(crate) struct Host {
    pub(crate) contact: Option<Contact>,
    pub(crate) relay: Option<String>,
    pub(crate) title: String,
    pub(crate) roster: Roster,
    pub(crate) hosted: Option<HostedMatch>,
    pub(crate) has_failed: bool,
    mailbox: Mailbox,
    offer: Offer,
    code: String,
    input_delay: u8,
    newcomers: BTreeMap<ConnectionId, Newcomer>,
    members: Members,
    last_match_id: MatchId,
    is_relay_connected: bool,
    last_guess_notice: Option<Instant>,
    last_heartbeat: Instant,
    events: Vec<LobbyEvent>,
}

impl Host {
    pub(crate) fn new(
        transport: Box<dyn Transport>,
        route: &Route,
        offer: Offer,
        profile: Profile,
        input_delay: u8,
        now: Instant,
    ) -> Self {
        let (code, relay) = match route {
            Route::Listen { code, .. } => (code.clone(), None),
            Route::HostOnRelay { relay, .. } => (String::new(), relay.clone().or(Some("".into()))),
            _ => Default::default(),
        };
        let members = Members::new(profile, offer.max_players, now);
        Self {
            contact: None,
            relay,
            title: String::new(),
            roster: members.roster("", false),
            hosted: None,
            has_failed: false,
            mailbox: Mailbox::new(transport),
            offer,
            code,
            input_delay,
            newcomers: BTreeMap::new(),
            members,
            // A guest may reconnect to a host that has restarted, and must not mistake its match.
            last_match_id: rand::random(),
            is_relay_connected: true,
            last_guess_notice: None,
            last_heartbeat: now,
            events: Vec::new(),
        }
    }

    pub(crate) fn profile(&self) -> &Profile {
        &self.members[0].profile
    }

    pub(crate) fn set_profile(&mut self, profile: Profile) {
        self.members[0].set_profile(Profile { is_spectator: false, ..profile });
        self.update_roster();
    }

    pub(crate) fn ready_players(&self) -> Option<u8> {
        let players = self.members.next_players();
        let is_ready = players.iter().all(|&index| self.members[index].profile.is_ready);
        (is_ready && players.len() >= 2 && !self.is_playing()).then_some(players.len() as u8)
    }

    pub(crate) fn start(&mut self, game: &GameDef, run: &dyn Run) -> Result<()> {
        self.last_match_id = self.last_match_id.wrapping_add(1);
        let mut hosted = HostedMatch::new(self.last_match_id, game, run, self.input_delay)?;
        self.members.assign_players();
        for member in self.members.guests_mut() {
            hosted.admit(member, &mut self.mailbox);
        }
        hosted.begin_session(&mut self.members, &mut self.mailbox, run, |_| true);
        self.hosted = Some(hosted);
        self.update_roster();
        Ok(())
    }

    pub(crate) fn end_match(&mut self, ending: Ending) {
        let Some(hosted) = self.hosted.as_mut().filter(|hosted| hosted.ending.is_none()) else {
            return;
        };
        hosted.end(ending, &mut self.members, &mut self.mailbox);
        self.events.push(LobbyEvent::Ended(ending));
    }

    fn is_playing(&self) -> bool {
        self.hosted.as_ref().is_some_and(|hosted| hosted.ending.is_none())
    }

    pub(crate) fn poll(
        &mut self,
        games: &Games,
        run: Option<&dyn Run>,
        now: Instant,
    ) -> Vec<LobbyEvent> {
        while let Some(event) = self.mailbox.transport.receive() {
            self.handle_event(event, games, now);
        }
        self.drop_silent_guests(now);
        while let Some(index) = self.members.restore_by_name() {
            self.welcome(index);
        }
        self.update_match(run, now);
        self.update_roster();
        self.flush(now);
        std::mem::take(&mut self.events)
    }

    /// With no run to send inputs from, the match is over even for those who are catching up on it.
    fn update_match(&mut self, run: Option<&dyn Run>, now: Instant) {
        let Some(hosted) = &mut self.hosted else { return };
        let Some(run) = run else {
            if hosted.ending.is_none() {
                self.events.push(LobbyEvent::Ended(Ending::Abandoned));
            }
            hosted.end(Ending::Abandoned, &mut self.members, &mut self.mailbox);
            self.hosted = None;
            return;
        };
        if let Some(ending) = hosted.update(&mut self.members, &mut self.mailbox, run, now) {
            self.end_match(ending);
        }
    }

    fn handle_event(&mut self, event: Event, games: &Games, now: Instant) {
        match event {
            Event::Listening(addresses) => {
                self.set_contact(Contact::Direct(addresses, self.code.clone()));
            }
            Event::TicketIssued(ticket) => {
                self.relay = Some(ticket.relay.clone());
                let game = self.offer.game.into();
                self.set_contact(Contact::Invitation(Invitation { game, ticket }));
            }
            Event::RelayConnected(is_connected) => {
                if std::mem::replace(&mut self.is_relay_connected, is_connected) != is_connected {
                    self.notify(match is_connected {
                        true => "The relay is back",
                        false => "The relay stopped answering",
                    });
                }
            }
            Event::Opened(id) => {
                self.newcomers.insert(id, Newcomer { opened_at: now, has_said_hello: false });
            }
            Event::Received(id, bytes) => {
                for message in decode(&bytes) {
                    match self.members.index_of(id) {
                        Some(index) => self.handle_message(index, message, now),
                        None => self.handle_newcomer(id, message, games, now),
                    }
                }
            }
            Event::Measured(id, ping) => {
                if let Some(index) = self.members.index_of(id) {
                    self.members[index].ping = Some(ping);
                }
            }
            Event::Closed(id) => self.disconnect(id),
            Event::WrongPassword => {
                if self.last_guess_notice.is_none_or(|time| now - time > GUESS_NOTICE_INTERVAL) {
                    self.last_guess_notice = Some(now);
                    self.notify("A guest gave the wrong code");
                }
            }
            Event::Failed(cause) => {
                self.has_failed = true;
                self.events.push(LobbyEvent::Closed(Error::new(cause)));
            }
        }
    }

    fn handle_newcomer(&mut self, id: ConnectionId, message: ToHost, games: &Games, now: Instant) {
        let Some(newcomer) = self.newcomers.get_mut(&id) else { return };
        let refusal = match message {
            ToHost::Hello(version) => {
                newcomer.has_said_hello = true;
                Version::of(games).mismatch(&version, self.offer.game)
            }
            ToHost::Join(profile, token) if newcomer.has_said_hello => {
                match self.members.join(Member::new(profile, Some(id), now), token) {
                    Some((index, old_connection)) => {
                        self.newcomers.remove(&id);
                        if let Some(old) = old_connection {
                            self.mailbox.close(old);
                        }
                        return self.welcome(index);
                    }
                    None => Some("The game is full".into()),
                }
            }
            _ => None,
        };
        if let Some(refusal) = refusal {
            self.mailbox.send(id, &ToGuest::Refused(refusal.clone()));
            self.disconnect(id);
            self.notify(&refusal);
        }
    }

    fn welcome(&mut self, index: usize) {
        let is_playing = self.is_playing();
        let member = &mut self.members[index];
        let hosted = self.hosted.as_mut().filter(|_| is_playing || member.stream.is_some());
        let match_id = hosted.as_ref().map(|hosted| hosted.own.id);
        member.send(&mut self.mailbox, &ToGuest::Welcome { token: member.token, match_id });
        if let Some(hosted) = hosted {
            hosted.admit(member, &mut self.mailbox);
        }
        member.has_roster = false;
    }

    fn handle_message(&mut self, index: usize, message: ToHost, now: Instant) {
        self.members[index].last_heard = now;
        match (message, &mut self.hosted) {
            (ToHost::Profile(profile), _) => self.members[index].set_profile(profile),
            (ToHost::Leave, _) => {
                if let Some(id) = self.members.remove(index).connection {
                    self.mailbox.close(id);
                }
            }
            (ToHost::Heartbeat(Some(progress)), Some(hosted)) => {
                let member = &mut self.members[index];
                if let Some(desync) = hosted.note_progress(member, progress, &mut self.mailbox) {
                    self.end_match(desync);
                }
            }
            (ToHost::Rollback(message), Some(hosted)) => {
                hosted.route(message, &self.members, index, &mut self.mailbox);
            }
            _ => {}
        }
    }

    fn drop_silent_guests(&mut self, now: Instant) {
        let is_silent = |member: &&Member| {
            let in_match = self.hosted.as_ref().zip(member.player);
            let is_awaited = in_match.is_some_and(|(hosted, player)| hosted.own.waits_for(player));
            now - member.last_heard > timeout(is_awaited)
                || in_match.is_some_and(|(hosted, player)| hosted.has_stalled_on(player, now))
        };
        let members = self.members.iter().filter(is_silent).filter_map(|member| member.connection);
        let newcomers =
            self.newcomers.iter().filter(|(_, newcomer)| now - newcomer.opened_at > timeout(false));
        for id in Vec::from_iter(members.chain(newcomers.map(|(&id, _)| id))) {
            self.disconnect(id);
        }
        self.members.forget_dropped(now);
    }

    fn disconnect(&mut self, id: ConnectionId) {
        self.mailbox.close(id);
        self.newcomers.remove(&id);
        if let Some(index) = self.members.index_of(id) {
            self.members[index].connection = None;
        }
    }

    fn update_roster(&mut self) {
        let roster = self.members.roster(&self.title, self.is_playing());
        self.events.extend(roster.changes_since(&self.roster));
        for (own_index, member) in self.members.iter_mut().enumerate() {
            if !std::mem::replace(&mut member.has_roster, true) || roster != self.roster {
                let roster = Roster { own_index, ..roster.clone() };
                member.send(&mut self.mailbox, &ToGuest::Roster(roster));
            }
        }
        self.roster = roster;
    }

    pub(crate) fn flush(&mut self, now: Instant) {
        if let Some(hosted) = &mut self.hosted {
            hosted.queue_own_messages(&self.members, &mut self.mailbox, now);
        }
        let is_due = now - self.last_heartbeat >= HEARTBEAT_INTERVAL;
        if is_due {
            self.last_heartbeat = now;
        }
        let heartbeat =
            ToGuest::Heartbeat(self.hosted.as_ref().map(|hosted| hosted.own.progress()));
        for id in self.members.iter().filter_map(|member| member.connection) {
            if is_due || self.mailbox.has_queued(id) {
                self.mailbox.queue(id, &heartbeat);
            }
        }
        self.mailbox.flush();
    }

    fn set_contact(&mut self, contact: Contact) {
        self.events.push(LobbyEvent::Hosting(contact.clone()));
        self.contact = Some(contact);
    }

    fn notify(&mut self, notice: &str) {
        self.events.push(LobbyEvent::Notice(notice.into()));
    }

    fn say_goodbye(&mut self) {
        for member in self.members.iter() {
            member.send(&mut self.mailbox, &ToGuest::Leave);
        }
    }

    pub(crate) fn finish(mut self) {
        self.say_goodbye();
        self.mailbox.transport.finish();
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.say_goodbye();
    }
}
