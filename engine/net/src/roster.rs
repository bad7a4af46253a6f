//! The list of a lobby's members, as each of them sees it.

use coinop_assets::printable;
use coinop_transport::Ping;
use serde::{Deserialize, Serialize};

use crate::lobby::LobbyEvent;

/// The length limit of a player's name.
pub const MAX_NAME_CHARS: usize = 16;
const MAX_TITLE_CHARS: usize = 60;
/// The host, the other players and the spectators.
pub(crate) const MAX_MEMBERS: usize = 12;

/// Who is in a lobby, and what they are about to play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    /// The game's title, and then on another line the level and the mode.
    pub title: String,
    /// The host comes first.
    pub members: Vec<RosterEntry>,
    /// The index of the member at this machine.
    pub own_index: usize,
}

/// One member of a lobby.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RosterEntry {
    /// It counts from 1, and stays the same for as long as they are a member.
    pub number: u8,
    /// It may be empty.
    pub name: String,
    /// Their index in the latest match, if they played in it.
    pub player: Option<usize>,
    /// What they are doing.
    pub standing: Standing,
    /// Their connection to the host.
    pub ping: Option<Ping>,
}

/// What a member of a lobby is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    /// They will play, once they say so.
    NotReady,
    /// They want the next match to start.
    Ready,
    /// They are in the match that is under way.
    Playing,
    /// They chose to watch, or the game is full.
    Watching,
    /// They have lost their connection, and may yet return.
    Dropped,
}

impl Roster {
    /// Applies the limits to what a host has sent.
    pub(crate) fn sanitised(mut self) -> Self {
        let lines = self.title.lines().take(2).map(|line| clip(line, MAX_TITLE_CHARS));
        self.title = Vec::from_iter(lines).join("\n");
        self.members.truncate(MAX_MEMBERS);
        for member in &mut self.members {
            member.name = clip(&member.name, MAX_NAME_CHARS);
        }
        self
    }

    /// Reports who has come, gone, dropped or returned.
    pub(crate) fn changes_since(&self, old: &Self) -> impl Iterator<Item = LobbyEvent> {
        let arrivals = self.members.iter().filter_map(|member| {
            let is_dropped = |member: &RosterEntry| member.standing == Standing::Dropped;
            let change = match (old.find(member.number).map(is_dropped), is_dropped(member)) {
                (None, _) => "Joined",
                (Some(false), true) => "Lost the connection",
                (Some(true), false) => "Rejoined",
                _ => return None,
            };
            Some(LobbyEvent::MemberChanged(change, member.clone()))
        });
        let gone = old.members.iter().filter(|member| self.find(member.number).is_none());
        arrivals
            .chain(gone.map(|member| LobbyEvent::MemberChanged("Left the game", member.clone())))
    }

    fn find(&self, number: u8) -> Option<&RosterEntry> {
        self.members.iter().find(|member| member.number == number)
    }
}

impl RosterEntry {
    /// Their name, or their number if they have none.
    pub fn label(&self) -> String {
        match self.number {
            _ if !self.name.is_empty() => self.name.clone(),
            1 => "Player 1".into(),
            // A guest's number as a player changes from match to match.
            number => format!("Guest {number}"),
        }
    }
}

/// Makes a stranger's text safe to show on one line.
pub(crate) fn clip(text: &str, max_chars: usize) -> String {
    printable(text.trim()).chars().take(max_chars).collect()
}
