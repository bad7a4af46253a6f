//! The messages between a host and its guests, and the times that both sides must agree on.

use std::time::Duration;

use coinop_core::{MAX_PLAYERS, StateHash, WireInput};
use serde::{Deserialize, Serialize};

use crate::roster::Roster;
use crate::version::Version;

/// Each side sends something at least this often.
pub(crate) const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(40);
/// A player who drops can take their place again for this long.
pub(crate) const REJOIN_TIME: Duration = Duration::from_secs(60);
/// The host sends a guest at most this many ticks beyond those that it has played.
pub(crate) const STREAM_WINDOW_TICKS: u32 = 1200;

/// A secret that the host gives each guest, by which it knows one who reconnects.
pub(crate) type Token = u64;
/// Tells a lobby's matches apart.
pub(crate) type MatchId = u32;
/// Counts a lobby's rollback sessions. A new one begins whenever a player drops or returns.
pub(crate) type SessionId = u32;

/// How long a silence ends a connection. It is short only while others wait for this one's inputs.
pub(crate) fn timeout(is_holding_up_play: bool) -> Duration {
    Duration::from_secs(if is_holding_up_play { 5 } else { 15 })
}

/// What each member of a lobby says about themselves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// It may be empty.
    pub name: String,
    /// Whether they would rather watch than play.
    pub is_spectator: bool,
    /// Whether they want the next match to start. Starting it clears this.
    pub is_ready: bool,
}

/// Why a match is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// It was played to its end.
    Finished,
    /// The host stopped it.
    Abandoned,
    /// The hashes of two states differed at this tick.
    Desync(u32),
}

impl Ending {
    /// The text to show to the player. A match that finished needs none.
    pub fn message(self) -> Option<String> {
        match self {
            Self::Finished => None,
            Self::Abandoned => Some("The host ended the match".into()),
            Self::Desync(tick) => Some(format!("The games differ at tick {tick}")),
        }
    }
}

/// The last tick that the sender has recorded, and the hash of its state then.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(crate) match_id: MatchId,
    pub(crate) session: Option<SessionId>,
    pub(crate) tick: u32,
    pub(crate) hash: StateHash,
}

/// A serialised `ggrs::Message`. `peer` is its destination on the way to the host, and its source
/// on the way from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RollbackMessage {
    pub(crate) session: SessionId,
    pub(crate) peer: usize,
    pub(crate) bytes: Vec<u8>,
}

/// The first variant never changes, so that any two versions can report a mismatch.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToHost {
    Hello(Version),
    /// Follows `Hello`. A guest who reconnects has a token.
    Join(Profile, Option<Token>),
    Profile(Profile),
    Heartbeat(Option<Progress>),
    Rollback(RollbackMessage),
    Leave,
}

/// The first variant never changes. Only heartbeats and rollback messages may be lost.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToGuest {
    Refused(String),
    /// `match_id` is the match that the guest is now part of, if any.
    Welcome {
        token: Token,
        match_id: Option<MatchId>,
    },
    Roster(Roster),
    /// `setup` is a replay of no ticks. A spectator has no `player`.
    Start {
        match_id: MatchId,
        setup: Vec<u8>,
        player: Option<usize>,
    },
    /// Final inputs, for a guest who is in no rollback session. They end any that it was in.
    Inputs {
        first_tick: u32,
        ticks: Vec<Vec<WireInput>>,
    },
    /// Begins a rollback session among these players, at the tick that the inputs have reached.
    Resume {
        session: SessionId,
        players: [bool; MAX_PLAYERS],
    },
    Heartbeat(Option<Progress>),
    Rollback(RollbackMessage),
    End(Ending),
    Leave,
}
