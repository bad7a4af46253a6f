//! Online play for up to four players and their spectators, with rollback.
//!
//! Every guest is connected only to the host, over a [`Transport`]. The host keeps the roster,
//! starts each match, passes inputs between the guests, and decides which ticks are final.
//!
//! | Module | Job |
//! |---|---|
//! | `lobby` | The interface for a window or the command line |
//! | `host`, `guest` | The two sides of the `protocol` |
//! | `online_match` | Steps a run on either side |
//! | `rollback` | Exchanges and predicts inputs, with ggrs |

pub mod fuzzing;
mod guest;
mod host;
mod invitation;
mod lobby;
mod mailbox;
mod memory;
mod online_match;
mod protocol;
mod role;
mod rollback;
mod roster;
#[cfg(test)]
mod tests;
mod validation;
mod version;

pub use coinop_transport::{DEFAULT_PORT, Event, OpenTransport, Ping, Request, Route, Transport};
pub use host::Offer;
pub use invitation::{Contact, Invitation, check_relay, describe_relay};
pub use lobby::{Lobby, LobbyEvent, MatchStatus};
pub use protocol::{Ending, Profile};
pub use role::{MAX_CODE_CHARS, Preferences, Role};
pub use roster::{MAX_NAME_CHARS, Roster, RosterEntry, Standing};
