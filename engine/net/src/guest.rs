//! A guest's side of the protocol: it joins, follows the host's messages, and reconnects after a drop.

use coinop_assets::{Error, File, Result};
use coinop_runtime::Games;
use coinop_transport::{ConnectionId, Event, Route, Transport};
use web_time::{Duration, Instant};

use crate::lobby::LobbyEvent;
use crate::mailbox::{Mailbox, decode};
use crate::online_match::Match;
use crate::protocol::{
    Ending, HEARTBEAT_INTERVAL, MatchId, Profile, REJOIN_TIME, ToGuest, ToHost, Token, timeout,
};
use crate::rollback::Inputs;
use crate::roster::{Roster, Standing, clip};
use crate::version::Version;

const RETRY_DELAY: Duration = Duration::from_secs(1);
const MAX_REFUSAL_CHARS: usize = 200;

enum State {
    Dialling(Mailbox),
    Connected(Mailbox, ConnectionId),
    /// The next attempt to reconnect is made at this time.
    Waiting(Instant),
    Closed,
}

pub(crate) struct Guest {
    pub(crate) profile: Profile,
    pub(crate) roster: Roster,
    pub(crate) current: Option<Match>,
    open_transport: Box<dyn Fn(Route) -> Box<dyn Transport>>,
    route: Route,
    input_delay: u8,
    state: State,
    /// It is `None` until the host has let this guest in for the first time.
    token: Option<Token>,
    dropped_at: Option<Instant>,
    last_heard: Instant,
    last_heartbeat: Instant,
    events: Vec<LobbyEvent>,
}

impl Guest {
    pub(crate) fn new(
        open_transport: impl Fn(Route) -> Box<dyn Transport> + 'static,
        route: Route,
        profile: Profile,
        input_delay: u8,
        now: Instant,
    ) -> Self {
        Self {
            profile,
            roster: Roster::default(),
            current: None,
            state: State::Dialling(Mailbox::new(open_transport(route.clone()))),
            open_transport: Box::new(open_transport),
            route,
            input_delay,
            token: None,
            dropped_at: None,
            last_heard: now,
            last_heartbeat: now,
            events: Vec::new(),
        }
    }

    pub(crate) fn is_open(&self) -> bool {
        !matches!(self.state, State::Closed)
    }

    pub(crate) fn is_reconnecting(&self) -> bool {
        self.dropped_at.is_some()
    }

    pub(crate) fn relay(&self) -> Option<&str> {
        let Route::JoinOnRelay { ticket, .. } = &self.route else { return None };
        Some(&ticket.relay)
    }

    pub(crate) fn set_profile(&mut self, profile: Profile) {
        self.profile = profile;
        self.send(&ToHost::Profile(self.profile.clone()));
    }

    pub(crate) fn poll(&mut self, games: &mut Games, now: Instant) -> Vec<LobbyEvent> {
        while let State::Dialling(mailbox) | State::Connected(mailbox, _) = &mut self.state
            && let Some(event) = mailbox.transport.receive()
        {
            if let Err(error) = self.handle_event(event, games, now) {
                self.close(error);
            }
        }
        let is_waiting = self.current.as_ref().is_some_and(|current| current.waits_for(0));
        match self.state {
            State::Connected(..) if now - self.last_heard > timeout(is_waiting) => {
                self.lose_connection("The host stopped answering".into(), now);
            }
            State::Waiting(retry_at) if now >= retry_at => {
                self.state =
                    State::Dialling(Mailbox::new((self.open_transport)(self.route.clone())));
            }
            _ => {}
        }
        if self.dropped_at.take_if(|&mut time| now - time > REJOIN_TIME).is_some() {
            self.close(Error::new("The host stopped answering"));
        }
        self.flush(now);
        std::mem::take(&mut self.events)
    }

    fn handle_event(&mut self, event: Event, games: &mut Games, now: Instant) -> Result<()> {
        match event {
            Event::Opened(id) => {
                if let State::Dialling(mailbox) = std::mem::replace(&mut self.state, State::Closed)
                {
                    self.state = State::Connected(mailbox, id);
                }
                self.last_heard = now;
                self.send(&ToHost::Hello(Version::of(games)));
                self.send(&ToHost::Join(self.profile.clone(), self.token));
            }
            Event::Received(_, bytes) => {
                self.last_heard = now;
                for message in decode(&bytes) {
                    self.handle_message(message, games)?;
                }
            }
            Event::Closed(_) => self.lose_connection("The host stopped answering".into(), now),
            Event::Failed(cause) => self.lose_connection(cause, now),
            Event::WrongPassword => {
                return Err(Error::new(match self.route {
                    Route::Dial { .. } => "The host refused that code",
                    _ => "The host refused that invitation",
                }));
            }
            _ => {}
        }
        Ok(())
    }

    fn handle_message(&mut self, message: ToGuest, games: &mut Games) -> Result<()> {
        match (message, &mut self.current) {
            (ToGuest::Refused(cause), _) => {
                return Err(Error::new(clip(&cause, MAX_REFUSAL_CHARS)));
            }
            (ToGuest::Leave, _) => return Err(Error::new("The host left")),
            (ToGuest::Welcome { token, match_id }, current) => {
                let is_same_match = current.as_ref().map(|current| current.id) == match_id;
                self.token = Some(token);
                self.dropped_at = None;
                if !is_same_match {
                    self.end_match(Ending::Abandoned);
                }
            }
            (ToGuest::Roster(roster), _) => self.set_roster(roster.sanitised()),
            (ToGuest::Start { match_id, player, .. }, Some(current)) if current.id == match_id => {
                current.player = player.filter(|&player| player < current.player_count());
            }
            (ToGuest::Start { match_id, setup, player }, _) => {
                self.start_match(match_id, setup, player, games)?;
            }
            (ToGuest::Inputs { first_tick, ticks }, Some(current)) => {
                let ticks = ticks.into_iter().map(|inputs| -> Inputs {
                    std::array::from_fn(|index| {
                        inputs.get(index).copied().unwrap_or_default().into()
                    })
                });
                current.add_final_inputs(first_tick, ticks);
            }
            (ToGuest::Resume { session, players }, Some(current)) => {
                current.begin_session(session, players);
            }
            // After a new session has begun, the host's later ticks are not those of the old one.
            (ToGuest::Heartbeat(Some(progress)), Some(current))
                if progress.session.is_some() && progress.session == current.progress().session =>
            {
                current.final_tick = current.final_tick.max(progress.tick);
            }
            (ToGuest::Rollback(message), Some(Match { session: Some(session), .. })) => {
                session.receive(message);
            }
            (ToGuest::End(ending), _) => self.end_match(ending),
            _ => {}
        }
        Ok(())
    }

    fn set_roster(&mut self, roster: Roster) {
        if !self.roster.members.is_empty() {
            self.events.extend(roster.changes_since(&self.roster));
        }
        self.roster = roster;
    }

    fn start_match(
        &mut self,
        id: MatchId,
        setup: Vec<u8>,
        player: Option<usize>,
        games: &mut Games,
    ) -> Result<()> {
        let file = File::from_bytes("the host's setup", setup);
        let (game_index, replay) = games.read_replay(&file)?;
        let game = &games[game_index];
        if replay.end().ticks > 0 || !game.plays_online() {
            return Err(file.error("it is not the start of an online game"));
        }
        let run = game.load_replay(&replay).map_err(|error| error.in_file(file.name()))?;
        let is_possible = (2..=game.max_online_players().into()).contains(&run.players());
        if !is_possible || player.is_some_and(|player| player >= run.players()) {
            return Err(file.error("it is for the wrong number of players"));
        }
        self.current = Some(Match::new(id, player, &*run, game.actions, self.input_delay));
        self.set_profile(Profile { is_ready: false, ..self.profile.clone() });
        self.events.push(LobbyEvent::Started { game_index, run });
        Ok(())
    }

    fn end_match(&mut self, ending: Ending) {
        if let Some(current) = self.current.as_mut().filter(|current| !current.is_stopped) {
            current.stop();
            self.events.push(LobbyEvent::Ended(ending));
        }
    }

    /// A guest who has been let in tries again. For any other, `cause` is final.
    fn lose_connection(&mut self, cause: String, now: Instant) {
        if self.token.is_none() {
            return self.close(Error::new(cause));
        }
        self.state = State::Waiting(now + RETRY_DELAY);
        self.dropped_at.get_or_insert(now);
        if let Some(own) = self.roster.members.get_mut(self.roster.own_index) {
            own.standing = Standing::Dropped;
        }
        if let Some(current) = &mut self.current {
            current.end_session();
        }
    }

    fn close(&mut self, error: Error) {
        self.send(&ToHost::Leave);
        self.state = State::Closed;
        self.dropped_at = None;
        self.events.push(LobbyEvent::Closed(error));
    }

    pub(crate) fn flush(&mut self, now: Instant) {
        let State::Connected(mailbox, id) = &mut self.state else { return };
        if let Some(Match { session: Some(session), .. }) = &mut self.current {
            for message in session.take_outgoing(now) {
                mailbox.queue(*id, &ToHost::Rollback(message));
            }
        }
        if mailbox.has_queued(*id) || now - self.last_heartbeat >= HEARTBEAT_INTERVAL {
            self.last_heartbeat = now;
            mailbox.queue(*id, &ToHost::Heartbeat(self.current.as_ref().map(Match::progress)));
        }
        mailbox.flush();
    }

    fn send(&mut self, message: &ToHost) {
        if let State::Connected(mailbox, id) = &mut self.state {
            mailbox.send(*id, message);
        }
    }

    pub(crate) fn finish(mut self) {
        self.send(&ToHost::Leave);
        if let State::Connected(mailbox, _) = &mut self.state {
            mailbox.transport.finish();
        }
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.send(&ToHost::Leave);
    }
}
