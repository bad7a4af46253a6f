//! The host's part in a match. It chooses the players of each rollback session, sends the final
//! inputs to everyone who is not in one, and compares every guest's hashes with its own.

use coinop_assets::Result;
use coinop_core::MAX_PLAYERS;
use coinop_runtime::{GameDef, Run};
use web_time::{Duration, Instant};

use super::members::{Member, Members};
use super::offer::encode_setup;
use crate::mailbox::Mailbox;
use crate::online_match::Match;
use crate::protocol::{
    Ending, MatchId, Progress, RollbackMessage, STREAM_WINDOW_TICKS, SessionId, ToGuest, timeout,
};

/// Final inputs are sent once there are this many ticks of them.
const MIN_BATCH_TICKS: u32 = 4;
/// A player who returns is let into a session once they are no further behind than this.
const MAX_REJOIN_LAG_TICKS: u32 = 90;
/// After the last tick, the host waits this long for the guests to get there too.
const END_TIMEOUT: Duration = Duration::from_secs(10);
/// An honest message is far smaller than this.
const MAX_ROLLBACK_BYTES: usize = 4096;
/// Each match has a range of session ids, so that a late message is never taken for a new one.
const SESSIONS_PER_MATCH: SessionId = 1 << 10;

/// How far a guest has got in the match.
#[derive(Clone, Copy, Default)]
pub(super) struct InputStream {
    /// The last tick that they have reported. They report none until they have the match.
    played_tick: Option<u32>,
    sent_tick: u32,
    is_in_session: bool,
    /// Whether they have been told that the match is over.
    has_ended: bool,
}

pub(crate) struct HostedMatch {
    pub(crate) own: Match,
    pub(super) ending: Option<Ending>,
    setup: Vec<u8>,
    next_session: SessionId,
    /// The last recorded tick and the session, and when they last changed.
    last_change: Option<((u32, SessionId), Instant)>,
}

impl HostedMatch {
    pub(super) fn new(id: MatchId, game: &GameDef, run: &dyn Run, delay: u8) -> Result<Self> {
        let mut own = Match::new(id, Some(0), run, game.actions, delay);
        own.final_tick = u32::MAX;
        let next_session = id.wrapping_mul(SESSIONS_PER_MATCH);
        Ok(Self { own, ending: None, setup: encode_setup(run)?, next_session, last_change: None })
    }

    /// Sends the match to a guest, who may already have some of it.
    pub(super) fn admit(&self, member: &mut Member, mailbox: &mut Mailbox) {
        let (match_id, setup, player) = (self.own.id, self.setup.clone(), member.player);
        member.send(mailbox, &ToGuest::Start { match_id, setup, player });
        member.stream = Some(InputStream::default());
    }

    /// Returns a desync if the guest is a player. A spectator's ends the match only for them.
    pub(super) fn note_progress(
        &self,
        member: &mut Member,
        progress: Progress,
        mailbox: &mut Mailbox,
    ) -> Option<Ending> {
        let is_current = progress.match_id == self.own.id;
        let stream = member.stream.as_mut().filter(|stream| is_current && !stream.has_ended)?;
        if self.own.disagrees_with(progress) {
            let desync = Ending::Desync(progress.tick);
            stream.has_ended = true;
            member.send(mailbox, &ToGuest::End(desync));
            return member.player.map(|_| desync);
        }
        let tick = progress.tick.min(self.own.progress().tick);
        stream.played_tick = stream.played_tick.max(Some(tick));
        stream.sent_tick = stream.sent_tick.max(tick);
        None
    }

    /// Returns [`Ending::Finished`] once every guest who is connected has played to the end.
    pub(super) fn update(
        &mut self,
        members: &mut Members,
        mailbox: &mut Mailbox,
        run: &dyn Run,
        now: Instant,
    ) -> Option<Ending> {
        if !self.own.has_ended {
            self.update_session(members, mailbox, run);
        }
        let mut is_everyone_done = true;
        for member in members.guests_mut().iter_mut().filter(|member| member.connection.is_some()) {
            is_everyone_done &= self.update_stream(member, mailbox, run);
        }
        let state = (self.own.progress().tick, self.next_session);
        self.last_change = self.last_change.filter(|(old, _)| *old == state).or(Some((state, now)));
        let is_done = is_everyone_done || self.time_without_change(now) > END_TIMEOUT;
        (self.own.has_ended && is_done).then_some(Ending::Finished)
    }

    /// Whether a guest has left the others waiting for their input for too long.
    pub(super) fn has_stalled_on(&self, player: usize, now: Instant) -> bool {
        self.own.session.as_ref().is_some_and(|session| session.is_held_up_by(player))
            && self.time_without_change(now) > timeout(self.own.waits_for(player))
    }

    fn time_without_change(&self, now: Instant) -> Duration {
        self.last_change.map_or(Duration::ZERO, |(_, time)| now - time)
    }

    /// Begins a new session if a player has dropped, or has returned and caught up.
    fn update_session(&mut self, members: &mut Members, mailbox: &mut Mailbox, run: &dyn Run) {
        let tick = self.own.progress().tick;
        let is_in_session = |member: &Member| member.stream.is_some_and(|s| s.is_in_session);
        let may_play = |member: &Member| {
            let played = member.stream.and_then(|stream| stream.played_tick);
            is_in_session(member)
                || played.is_some_and(|played| played + MAX_REJOIN_LAG_TICKS >= tick)
        };
        let current = players_where(members, is_in_session);
        let wanted = players_where(members, may_play);
        // `current` changes when a player reconnects, even if the host never saw them drop.
        let own = std::array::from_fn(|player| self.own.is_in_session(player));
        if wanted != current || wanted != own {
            self.begin_session(members, mailbox, run, may_play);
        }
    }

    /// Sends a guest the final inputs that they lack. Returns whether the match is over for them.
    fn update_stream(&self, member: &mut Member, mailbox: &mut Mailbox, run: &dyn Run) -> bool {
        let Some(stream) = member.stream.filter(|stream| !stream.has_ended) else { return true };
        let tick = self.own.progress().tick;
        let ending = self.ending.unwrap_or(Ending::Finished);
        if self.own.has_ended && (stream.played_tick == Some(tick) || ending != Ending::Finished) {
            end_stream(member, ending, mailbox);
            return true;
        }
        if let Some(played) = stream.played_tick {
            let end = tick.min(played + STREAM_WINDOW_TICKS);
            let has_batch = end >= stream.sent_tick + MIN_BATCH_TICKS && !stream.is_in_session;
            if has_batch || self.own.has_ended {
                self.send_inputs(member, end, mailbox, run);
            }
        }
        false
    }

    pub(super) fn end(&mut self, ending: Ending, members: &mut Members, mailbox: &mut Mailbox) {
        self.ending = Some(ending);
        self.own.stop();
        // A guest who is still catching up on a finished match is left to get to its end.
        if ending != Ending::Finished {
            for member in members.guests_mut() {
                end_stream(member, ending, mailbox);
            }
        }
    }

    /// Begins a rollback session for the host and the connected players who pass the test.
    pub(super) fn begin_session(
        &mut self,
        members: &mut Members,
        mailbox: &mut Mailbox,
        run: &dyn Run,
        test: impl Fn(&Member) -> bool,
    ) {
        let players = players_where(members, test);
        let session = self.next_session;
        self.next_session = session.wrapping_add(1);
        self.own.begin_session(session, players);
        for member in members.guests_mut() {
            let is_in_session = member.player.is_some_and(|player| players[player]);
            if is_in_session {
                self.send_inputs(member, self.own.progress().tick, mailbox, run);
                member.send(mailbox, &ToGuest::Resume { session, players });
            }
            if let Some(stream) = &mut member.stream {
                stream.is_in_session = is_in_session;
            }
        }
    }

    fn send_inputs(&self, member: &mut Member, end: u32, mailbox: &mut Mailbox, run: &dyn Run) {
        let Some(stream) = member.stream.as_mut().filter(|stream| stream.sent_tick < end) else {
            return;
        };
        let first_tick = std::mem::replace(&mut stream.sent_tick, end);
        let count = self.own.player_count();
        let ticks = run.inputs_in(first_tick..end).into_iter();
        let ticks = ticks.map(|inputs| inputs[..count].iter().map(|&input| input.into()).collect());
        member.send(mailbox, &ToGuest::Inputs { first_tick, ticks: ticks.collect() });
    }

    /// Gives a guest's message to the host's own session, or passes it to the guest that it is for.
    pub(super) fn route(
        &mut self,
        message: RollbackMessage,
        members: &Members,
        sender: usize,
        mailbox: &mut Mailbox,
    ) {
        let (Some(session), Some(source)) = (&mut self.own.session, members[sender].player) else {
            return;
        };
        if message.bytes.len() > MAX_ROLLBACK_BYTES {
            return;
        }
        let destination = message.peer;
        let message = RollbackMessage { peer: source, ..message };
        if destination == 0 {
            session.receive(message);
        } else if let Some(id) = members.connection_of_player(destination) {
            mailbox.queue(id, &ToGuest::Rollback(message));
        }
    }

    pub(super) fn queue_own_messages(
        &mut self,
        members: &Members,
        mailbox: &mut Mailbox,
        now: Instant,
    ) {
        let Some(session) = &mut self.own.session else { return };
        for message in session.take_outgoing(now) {
            if let Some(id) = members.connection_of_player(message.peer) {
                mailbox.queue(id, &ToGuest::Rollback(RollbackMessage { peer: 0, ..message }));
            }
        }
    }
}

fn end_stream(member: &mut Member, ending: Ending, mailbox: &mut Mailbox) {
    if member.stream.as_mut().is_some_and(|stream| !std::mem::replace(&mut stream.has_ended, true))
    {
        member.send(mailbox, &ToGuest::End(ending));
    }
}

/// The host, and the connected players who pass the test.
fn players_where(members: &Members, test: impl Fn(&Member) -> bool) -> [bool; MAX_PLAYERS] {
    let guests = members.iter().filter(|member| member.connection.is_some() && test(member));
    let mut players = [false; MAX_PLAYERS];
    for player in guests.filter_map(|member| member.player).chain([0]) {
        players[player] = true;
    }
    players
}
