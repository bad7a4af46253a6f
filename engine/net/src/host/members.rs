//! The host's record of each member of the lobby, and who gets to play.

use std::ops::{Deref, DerefMut};

use coinop_transport::{ConnectionId, Ping};
use web_time::Instant;

use super::hosted_match::InputStream;
use crate::mailbox::Mailbox;
use crate::protocol::{Profile, REJOIN_TIME, ToGuest, Token};
use crate::roster::{MAX_MEMBERS, MAX_NAME_CHARS, Roster, RosterEntry, Standing, clip};

pub(super) struct Member {
    pub(super) token: Token,
    pub(super) profile: Profile,
    /// The host has none, and nor has a guest who has dropped.
    pub(super) connection: Option<ConnectionId>,
    pub(super) ping: Option<Ping>,
    pub(super) last_heard: Instant,
    /// Their index in the latest match.
    pub(super) player: Option<usize>,
    /// This is set for a guest who was sent the latest match.
    pub(super) stream: Option<InputStream>,
    pub(super) has_roster: bool,
    /// The token of whoever had this place before it was given away by name. They can take it back.
    displaced_token: Option<Token>,
    number: u8,
    joined_at: Instant,
}

impl Member {
    pub(super) fn new(profile: Profile, connection: Option<ConnectionId>, now: Instant) -> Self {
        let mut member = Self {
            token: rand::random(),
            profile: Profile::default(),
            connection,
            ping: None,
            last_heard: now,
            player: None,
            stream: None,
            has_roster: false,
            displaced_token: None,
            number: 1,
            joined_at: now,
        };
        member.set_profile(profile);
        member
    }

    pub(super) fn set_profile(&mut self, profile: Profile) {
        self.profile = Profile { name: clip(&profile.name, MAX_NAME_CHARS), ..profile };
    }

    pub(super) fn send(&self, mailbox: &mut Mailbox, message: &ToGuest) {
        if let Some(id) = self.connection {
            mailbox.send(id, message);
        }
    }

    fn has_dropped(&self) -> bool {
        self.connection.is_none() && self.number != 1
    }

    /// Takes over the connection of the same person, and returns the one that it replaces.
    fn reconnect(&mut self, new: Self) -> Option<ConnectionId> {
        self.last_heard = new.last_heard;
        self.profile = new.profile;
        std::mem::replace(&mut self.connection, new.connection)
    }
}

/// The host comes first, and then the guests in the order of their arrival.
pub(super) struct Members {
    list: Vec<Member>,
    max_players: usize,
}

impl Members {
    pub(super) fn new(host: Profile, max_players: usize, now: Instant) -> Self {
        let host = Member::new(Profile { is_spectator: false, ..host }, None, now);
        Self { list: vec![host], max_players }
    }

    pub(super) fn guests_mut(&mut self) -> &mut [Member] {
        &mut self.list[1..]
    }

    pub(super) fn index_of(&self, connection: ConnectionId) -> Option<usize> {
        self.iter().position(|member| member.connection == Some(connection))
    }

    pub(super) fn connection_of_player(&self, player: usize) -> Option<ConnectionId> {
        self.iter().find(|member| member.player == Some(player))?.connection
    }

    /// Adds a guest, or finds them by their token. Returns their index and any connection that is
    /// now out of date, or `None` if the lobby is full.
    pub(super) fn join(
        &mut self,
        mut guest: Member,
        token: Option<Token>,
    ) -> Option<(usize, Option<ConnectionId>)> {
        let has_token =
            |member: &Member| [Some(member.token), member.displaced_token].contains(&token);
        if let Some(token) = token
            && let Some(index) = (1..self.len()).find(|&index| has_token(&self[index]))
        {
            self[index].token = token;
            return Some((index, self[index].reconnect(guest)));
        }
        let is_free = |number: &u8| self.iter().all(|member| member.number != *number);
        guest.number = (1..=MAX_MEMBERS as u8).find(is_free)?;
        self.list.push(guest);
        Some((self.len() - 1, None))
    }

    /// A player who restarts the program has lost their token, so their name has to do. Gives one
    /// such player their place back, and returns its index.
    pub(super) fn restore_by_name(&mut self) -> Option<usize> {
        let is_return_of = |old: &Member, new: &Member| {
            new.player.is_none()
                && !new.profile.is_spectator
                && new.joined_at >= old.last_heard
                && new.profile.name == old.profile.name
        };
        let (old, new) =
            (1..self.len()).filter(|&old| self[old].has_dropped()).find_map(|old| {
                Some((
                    old,
                    (old + 1..self.len()).find(|&new| is_return_of(&self[old], &self[new]))?,
                ))
            })?;
        let returned = self.list.remove(new);
        let old_token = std::mem::replace(&mut self[old].token, returned.token);
        self[old].displaced_token = Some(old_token);
        self[old].reconnect(returned);
        Some(old)
    }

    pub(super) fn remove(&mut self, index: usize) -> Member {
        self.list.remove(index)
    }

    /// Only a player's place is kept, and only for a while.
    pub(super) fn forget_dropped(&mut self, now: Instant) {
        self.list.retain(|member| {
            !member.has_dropped()
                || member.player.is_some() && now - member.last_heard < REJOIN_TIME
        });
    }

    /// The indices of those who would play if a match started now.
    pub(super) fn next_players(&self) -> Vec<usize> {
        let wants_to_play = |member: &Member| !member.profile.is_spectator && !member.has_dropped();
        (0..self.len())
            .filter(|&index| wants_to_play(&self[index]))
            .take(self.max_players)
            .collect()
    }

    pub(super) fn assign_players(&mut self) {
        self.list.retain(|member| !member.has_dropped());
        let players = self.next_players();
        for (index, member) in self.iter_mut().enumerate() {
            member.player = players.iter().position(|&chosen| chosen == index);
            member.profile.is_ready = false;
        }
    }

    pub(super) fn roster(&self, title: &str, is_playing: bool) -> Roster {
        let next_players = self.next_players();
        let entry = |(index, member): (usize, &Member)| RosterEntry {
            number: member.number,
            name: member.profile.name.clone(),
            player: member.player,
            ping: member.connection.and(member.ping),
            standing: match member.player {
                _ if member.has_dropped() => Standing::Dropped,
                Some(_) if is_playing => Standing::Playing,
                _ if is_playing || !next_players.contains(&index) => Standing::Watching,
                _ if member.profile.is_ready => Standing::Ready,
                _ => Standing::NotReady,
            },
        };
        let members = self.iter().enumerate().map(entry).collect();
        Roster { title: title.into(), members, own_index: 0 }
    }
}

impl Deref for Members {
    type Target = [Member];

    fn deref(&self) -> &[Member] {
        &self.list
    }
}

impl DerefMut for Members {
    fn deref_mut(&mut self) -> &mut [Member] {
        &mut self.list
    }
}
