//! The ways to open a lobby.

use std::net::{Ipv4Addr, SocketAddr};

use coinop_assets::{Error, Result, printable};
use coinop_transport::{DEFAULT_PORT, Route};
use rand::seq::SliceRandom;

use crate::invitation::Invitation;

/// The length limit of a join code, which is the password that a guest gives to a host.
pub const MAX_CODE_CHARS: usize = 64;
/// The characters of a random join code. Look-alikes such as O and 0 are left out.
const CODE_LETTERS: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const CODE_LENGTH: usize = 8;

/// Whether this machine hosts or joins, and by what route.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant documents its fields")]
pub enum Role {
    /// Hosts with no relay. By default it listens on every IPv4 address, with a random join code.
    Host { listen: Option<SocketAddr>, code: Option<String> },
    /// Connects to a host's name or IP address, which may have a port, with the host's join code.
    Guest { address: String, code: String },
    /// Hosts through a relay, and makes an invitation.
    InternetHost,
    /// Joins through the invitation's relay.
    Invited(Invitation),
}

/// The player's settings for online play.
#[derive(Clone, Debug, Default)]
pub struct Preferences {
    /// The player's own input is delayed by this many ticks, up to 8.
    pub input_delay: u8,
    /// The URL of the relay to host through. If it is empty, a public one is used.
    pub relay: String,
    /// Whether to keep to the relay, so that the other players do not learn this IP address.
    pub is_relay_only: bool,
}

impl Role {
    /// Whether it is one of the two ways to host.
    pub fn is_host(&self) -> bool {
        matches!(self, Self::Host { .. } | Self::InternetHost)
    }

    pub(crate) fn route(&self, preferences: &Preferences) -> Result<Route> {
        let Preferences { ref relay, is_relay_only, .. } = *preferences;
        Ok(match self {
            Self::Host { listen, code } => Route::Listen {
                address: listen.unwrap_or((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into()),
                code: normalise_code(&code.clone().unwrap_or_else(random_code))?,
            },
            Self::Guest { address, code } => {
                let address = printable(address.trim()).into();
                Route::Dial { address, code: normalise_code(code)? }
            }
            Self::InternetHost => {
                let relay = (!relay.is_empty()).then(|| relay.clone());
                Route::HostOnRelay { relay, is_relay_only }
            }
            Self::Invited(invitation) => {
                Route::JoinOnRelay { ticket: invitation.ticket.clone(), is_relay_only }
            }
        })
    }
}

fn normalise_code(code: &str) -> Result<String> {
    let code = code.trim();
    if !(1..=MAX_CODE_CHARS).contains(&code.chars().count()) {
        return Err(Error::new(format!("a code has 1 to {MAX_CODE_CHARS} characters")));
    }
    Ok(code.to_uppercase())
}

fn random_code() -> String {
    let letters = (0..CODE_LENGTH).filter_map(|_| CODE_LETTERS.choose(&mut rand::thread_rng()));
    letters.map(|&letter| char::from(letter)).collect()
}
