//! The text that lets its holder join a lobby over the internet, and the relay that it names.

use std::net::SocketAddr;

use coinop_assets::{File, Result, printable};
use coinop_runtime::Envelope;
use coinop_transport::Ticket;

const ENVELOPE: Envelope = Envelope { scheme: "coinop-join:", version: 1 };
const MAX_RELAY_CHARS: usize = 200;
/// The public relays that iroh's makers run have names under this domain.
const PUBLIC_RELAY_DOMAIN: &str = ".relay.n0.iroh.link";
const PUBLIC_RELAY_OWNER: &str = "number 0's public relay";

/// What a guest needs in order to join.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contact {
    /// The host's addresses, with loopback last, and its join code.
    Direct(Vec<SocketAddr>, String),
    /// An invitation, for a host on a relay.
    Invitation(Invitation),
}

impl Contact {
    /// Writes it to the log, for whoever hosts from a terminal. `site` is the one that links open.
    pub fn log(&self, site: &str) {
        match self {
            Self::Direct(addresses, code) => {
                let addresses = Vec::from_iter(addresses.iter().map(ToString::to_string));
                let addresses = addresses.join(" and ");
                tracing::info!("hosting on {addresses} with the code {}", printable(code));
            }
            Self::Invitation(invitation) => {
                let relay = describe_relay(invitation.relay());
                let text = invitation.to_text(site);
                tracing::info!("hosting through {relay} with the invitation {text}");
            }
        }
    }
}

/// A host's ticket, and the game that it is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// The game's name, or for a scripted game its loader's.
    pub game: String,
    pub(crate) ticket: Ticket,
}

impl Invitation {
    /// Whether text starts with an invitation, even a broken one.
    pub fn recognises(text: &str) -> bool {
        ENVELOPE.game_of(&to_file(text)).is_some()
    }

    /// Reads an invitation. Line breaks in it and any text after it are ignored.
    pub fn read(text: &str) -> Result<Self> {
        let file = to_file(text);
        let (game, ticket): (_, Ticket) = ENVELOPE.read(&file, "an invitation")?;
        check_relay(&ticket.relay).map_err(|_| file.error("its relay is not a web address"))?;
        Ok(Self { game, ticket })
    }

    /// The invitation as text: an address on `site`, or a code if `site` is empty.
    pub fn to_text(&self, site: &str) -> String {
        ENVELOPE.write(&self.game, &self.ticket, site).expect("a ticket is small")
    }

    /// The URL of the relay that joining will contact.
    pub fn relay(&self) -> &str {
        &self.ticket.relay
    }
}

fn to_file(text: &str) -> File {
    File::from_bytes("the invitation", text)
}

/// Checks a relay's URL. It is strict, so that the name that is shown is the one that is contacted.
pub fn check_relay(url: &str) -> Result<(), &'static str> {
    let is_valid = url.len() <= MAX_RELAY_CHARS
        && authority(url).is_some_and(|authority| {
            let is_plain = |c: char| c.is_ascii_alphanumeric() || ".-:[]".contains(c);
            !authority.is_empty() && authority.chars().all(is_plain)
        });
    is_valid.then_some(()).ok_or("write an address such as https://relay.example.org")
}

/// Says whose relay a URL is. An empty one stands for the nearest public relay.
pub fn describe_relay(url: &str) -> &str {
    let is_public = |name: &&str| name.trim_end_matches('.').ends_with(PUBLIC_RELAY_DOMAIN);
    authority(url).filter(|name| !is_public(name)).unwrap_or(PUBLIC_RELAY_OWNER)
}

/// The host's name and the port.
fn authority(url: &str) -> Option<&str> {
    let (scheme, rest) = url.split_once("://")?;
    let is_web = ["https", "http"].iter().any(|web| scheme.eq_ignore_ascii_case(web));
    is_web.then(|| rest.trim_end_matches('/'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn invitation(relay: &str) -> Invitation {
        let ticket = Ticket { host_key: [7; 32], secret: [9; 16], relay: relay.into() };
        Invitation { game: "hop".into(), ticket }
    }

    #[test]
    fn an_invitation_survives_a_chat_program_and_a_cut_off_one_says_so() {
        let original = invitation("https://relay.example.org/");
        for site in ["", "https://example.org/arcade/"] {
            let text = original.to_text(site);
            let (start, end) = text.split_at(text.len() - 20);
            let sent = format!(" <{start}\r\n{end}> see you there");
            assert_eq!(Invitation::read(&sent), Ok(original.clone()));
            assert!(Invitation::recognises(start));
            assert!(Invitation::read(start).unwrap_err().cause().contains("cut off"));
        }
        assert!(!Invitation::recognises("192.168.1.20"));
    }

    #[test]
    fn a_relay_cannot_pass_for_another() {
        for url in [
            "https://a.relay.n0.iroh.link@example.org",
            "https://example.org/a.relay.n0.iroh.link",
            "https://example.org\\a.relay.n0.iroh.link",
            "https://example.org#a.relay.n0.iroh.link",
            "file://example.org",
            "https://",
            "",
        ] {
            assert!(Invitation::read(&invitation(url).to_text("")).is_err(), "{url}");
        }
        assert_eq!(describe_relay("https://euc1-1.relay.n0.iroh.link./"), PUBLIC_RELAY_OWNER);
        assert_eq!(describe_relay("http://[::1]:3340/"), "[::1]:3340");
    }
}
