//! One machine's place in online play, from the first connection to the last match.

use coinop_assets::{Error, Result};
use coinop_core::Input;
use coinop_runtime::{GameDef, Games, Run};
use coinop_transport::{Ping, Route, Transport};
use web_time::{Duration, Instant};

use crate::guest::Guest;
use crate::host::{Host, Offer};
use crate::invitation::Contact;
use crate::online_match::Match;
use crate::protocol::{Ending, Profile};
use crate::role::{Preferences, Role};
use crate::roster::{Roster, RosterEntry};

/// The player is told of a stall after this long with no tick recorded.
const STALL_NOTICE_DELAY: Duration = Duration::from_millis(500);

/// A host or a guest. Dropping it says goodbye to the others.
pub struct Lobby {
    side: Side,
    /// The time of the last poll.
    now: Instant,
    /// The last recorded tick, and when it was first seen.
    last_progress: (u32, Instant),
}

enum Side {
    Host(Box<Host>),
    Guest(Box<Guest>),
}

/// Something that the player must be shown.
pub enum LobbyEvent {
    /// Guests can now reach this host.
    Hosting(Contact),
    /// A line about the relay, or about a guest who was refused.
    Notice(String),
    /// A member has come, gone, dropped or returned, as the text says.
    MemberChanged(&'static str, RosterEntry),
    /// The host has started a match.
    Started {
        /// The game's index in the list that was given to [`Lobby::poll`].
        game_index: usize,
        /// The host's run, at its first tick.
        run: Box<dyn Run>,
    },
    /// The match is over. The lobby stays open for the next one.
    Ended(Ending),
    /// The lobby could not open, or the host is gone for good. A player can play on alone.
    Closed(Error),
}

/// The state of the latest match, for the HUD.
#[derive(Clone, Copy, Debug)]
pub struct MatchStatus {
    /// The index of the player at this machine. A spectator has none.
    pub player: Option<usize>,
    /// A guest's connection to the host, or a host's slowest connection to a player.
    pub ping: Ping,
    /// The longest rollback in about the last second.
    pub rollback_ticks: u32,
    /// Why play has stalled, if it has.
    pub stall: Option<&'static str>,
    /// It is false once the host is gone for good.
    pub is_connected: bool,
    /// Whether the run is over, or has reached the tick limit.
    pub has_ended: bool,
}

impl Lobby {
    /// Starts to host or join. A host must pass what it offers.
    pub fn open(
        role: &Role,
        offer: Option<Offer>,
        profile: Profile,
        preferences: &Preferences,
        open_transport: impl Fn(Route) -> Box<dyn Transport> + 'static,
    ) -> Result<Self> {
        let route = role.route(preferences)?;
        let delay = preferences.input_delay;
        let now = Instant::now();
        let side = match offer {
            Some(offer) => {
                let transport = open_transport(route.clone());
                Side::Host(Host::new(transport, &route, offer, profile, delay, now).into())
            }
            None => Side::Guest(Guest::new(open_transport, route, profile, delay, now).into()),
        };
        Ok(Self { side, now, last_progress: (0, now) })
    }

    /// Sends and receives messages. `run` is that of the latest match, if it is still at hand.
    pub fn poll(
        &mut self,
        games: &mut Games,
        run: Option<&dyn Run>,
        now: Instant,
    ) -> Vec<LobbyEvent> {
        self.now = now;
        let events = match &mut self.side {
            Side::Host(host) => host.poll(games, run, now),
            Side::Guest(guest) => guest.poll(games, now),
        };
        let tick = self.current().map(|current| current.progress().tick);
        if tick != Some(self.last_progress.0) {
            self.last_progress = (tick.unwrap_or(0), now);
        }
        events
    }

    /// Plays a tick of the match if it can, and returns whether anything moved. `read_input` is
    /// called only when its result will be used, so that no press is lost.
    pub fn tick(
        &mut self,
        run: &mut dyn Run,
        read_input: impl FnOnce(&mut dyn Run) -> Input,
    ) -> bool {
        let is_open = self.is_open();
        let Some(current) = self.current_mut() else { return false };
        if !is_open {
            return current.advance_alone(run, read_input);
        }
        let has_moved = current.advance(run, read_input);
        match &mut self.side {
            Side::Host(host) => host.flush(self.now),
            Side::Guest(guest) => guest.flush(self.now),
        }
        has_moved
    }

    /// Whether to skip this tick, so that the other players can catch up.
    pub fn should_skip_tick(&mut self) -> bool {
        let session = self.current_mut().and_then(|current| current.session.as_mut());
        session.is_some_and(|session| session.should_skip_tick())
    }

    /// Makes the match that has just started end at this tick, if not before.
    pub fn limit_ticks(&mut self, limit: u32) {
        if let Some(current) = self.current_mut() {
            current.tick_limit = limit;
        }
    }

    /// It is false after [`LobbyEvent::Closed`].
    pub fn is_open(&self) -> bool {
        match &self.side {
            Side::Host(host) => !host.has_failed,
            Side::Guest(guest) => guest.is_open(),
        }
    }

    /// Whether a host is not yet listening, or a guest has not yet been let in.
    pub fn is_connecting(&self) -> bool {
        if self.is_host() { self.contact().is_none() } else { self.roster().members.is_empty() }
    }

    /// Whether this machine is the host.
    pub fn is_host(&self) -> bool {
        matches!(self.side, Side::Host(_))
    }

    /// How guests can reach this host, once that is known.
    pub fn contact(&self) -> Option<&Contact> {
        let Side::Host(host) = &self.side else { return None };
        host.contact.as_ref()
    }

    /// The URL of the relay, if one is used. It is empty until a public one has been picked.
    pub fn relay(&self) -> Option<&str> {
        match &self.side {
            Side::Host(host) => host.relay.as_deref(),
            Side::Guest(guest) => guest.relay(),
        }
    }

    /// It has no members until a guest has been let in.
    pub fn roster(&self) -> &Roster {
        match &self.side {
            Side::Host(host) => &host.roster,
            Side::Guest(guest) => &guest.roster,
        }
    }

    /// What the player at this machine has said about themselves.
    pub fn profile(&self) -> &Profile {
        match &self.side {
            Side::Host(host) => host.profile(),
            Side::Guest(guest) => &guest.profile,
        }
    }

    /// Changes that. A host always plays.
    pub fn set_profile(&mut self, profile: Profile) {
        match &mut self.side {
            Side::Host(host) => host.set_profile(profile),
            Side::Guest(guest) => guest.set_profile(profile),
        }
    }

    /// For a host, sets [`Roster::title`].
    pub fn set_title(&mut self, title: String) {
        if let Side::Host(host) = &mut self.side {
            host.title = title;
        }
    }

    /// For a host whose players are all ready, their number, which is at least 2.
    pub fn ready_players(&self) -> Option<u8> {
        let Side::Host(host) = &self.side else { return None };
        host.ready_players()
    }

    /// Starts a match of `run`, which is for [`ready_players`](Self::ready_players).
    pub fn start(&mut self, game: &GameDef, run: &dyn Run) -> Result<()> {
        let Side::Host(host) = &mut self.side else { return Ok(()) };
        self.last_progress = (0, self.now);
        host.start(game, run)
    }

    /// For a host, ends the match for everyone.
    pub fn abandon_match(&mut self) {
        if let Side::Host(host) = &mut self.side {
            host.end_match(Ending::Abandoned);
        }
    }

    /// The state of the latest match, if there has been one.
    pub fn match_status(&self) -> Option<MatchStatus> {
        let current = self.current()?;
        let Roster { members, own_index, .. } = self.roster();
        let ping = if self.is_host() {
            let players = members.iter().filter(|member| member.player.is_some());
            players.filter_map(|member| member.ping).max_by_key(|ping| ping.milliseconds)
        } else {
            members.get(*own_index).and_then(|own| own.ping)
        };
        let stall = match &self.side {
            _ if current.has_ended || !self.is_open() => None,
            Side::Guest(guest) if guest.is_reconnecting() => Some("Reconnecting"),
            _ if current.is_catching_up() => Some("Catching up"),
            _ if self.now - self.last_progress.1 < STALL_NOTICE_DELAY => None,
            _ => Some("Waiting for the other players"),
        };
        Some(MatchStatus {
            player: current.player,
            ping: ping.unwrap_or_default(),
            rollback_ticks: current.longest_rollback(),
            stall,
            is_connected: self.is_open(),
            has_ended: current.has_ended,
        })
    }

    /// Whether a player is out of the match, and may yet return to it.
    pub fn has_absent_player(&self) -> bool {
        let Some(current) = self.current() else { return false };
        let mut players = self.roster().members.iter().filter_map(|member| member.player);
        players.any(|player| !current.is_in_session(player))
    }

    /// Says goodbye, and waits briefly for that to be delivered.
    pub fn finish(self) {
        match self.side {
            Side::Host(host) => host.finish(),
            Side::Guest(guest) => guest.finish(),
        }
    }

    fn current(&self) -> Option<&Match> {
        match &self.side {
            Side::Host(host) => host.hosted.as_ref().map(|hosted| &hosted.own),
            Side::Guest(guest) => guest.current.as_ref(),
        }
    }

    fn current_mut(&mut self) -> Option<&mut Match> {
        match &mut self.side {
            Side::Host(host) => host.hosted.as_mut().map(|hosted| &mut hosted.own),
            Side::Guest(guest) => guest.current.as_mut(),
        }
    }
}
