//! Lets each end of a connection prove that it knows the password, with SPAKE2.
//!
//! Nothing that is sent helps to guess the password, so each guess takes a connection to the host.
//! The proofs are bound to the connection's TLS keys, so they are of no use to a man in the middle.

use std::time::Duration;

use iroh::endpoint::{Connection, ConnectionError, VarInt};
use n0_future::time::{sleep, timeout};
use spake2::{Ed25519Group, Identity, Password, Spake2};
use tokio::sync::Mutex;

use crate::connection::Streams;

const TIMEOUT: Duration = Duration::from_secs(10);
/// After a wrong guess, no other is checked for this long.
const GUESS_INTERVAL: Duration = Duration::from_secs(1);
const WRONG_PASSWORD_CODE: VarInt = VarInt::from_u32(1);
const SPAKE2_MESSAGE_BYTES: usize = 33;

pub(crate) enum Failure {
    WrongPassword,
    Interrupted,
}

/// The values that only the two ends of this connection can compute, if they share the password.
struct Proofs {
    guest: blake3::Hash,
    host: blake3::Hash,
}

/// The host's side, which all of its connections share.
pub(crate) struct Authenticator {
    password: Vec<u8>,
    /// Guesses are checked one at a time, so parallel connections do not speed them up.
    turn: Mutex<()>,
}

impl Authenticator {
    pub(crate) fn new(password: Vec<u8>) -> Self {
        Self { password, turn: Mutex::default() }
    }

    pub(crate) async fn admit(&self, connection: Connection) -> Result<Streams, Failure> {
        let exchange = async {
            let (sender, receiver) = connection.accept_bi().await.ok()?;
            let mut streams = Streams { connection, sender, receiver };
            let proofs = exchange_keys(&mut streams, &self.password).await?;
            Some((read(&mut streams).await?, proofs, streams))
        };
        let exchanged = timeout(TIMEOUT, exchange).await.ok().flatten();
        let (guests_proof, proofs, mut streams) = exchanged.ok_or(Failure::Interrupted)?;
        let turn = self.turn.lock().await;
        // Hashes are compared in constant time.
        if proofs.guest != guests_proof {
            streams.connection.close(WRONG_PASSWORD_CODE, &[]);
            sleep(GUESS_INTERVAL).await;
            return Err(Failure::WrongPassword);
        }
        drop(turn);
        streams.sender.write_all(proofs.host.as_bytes()).await.or(Err(Failure::Interrupted))?;
        Ok(streams)
    }
}

/// The guest's side. The guest proves itself first, so the host gives a guesser nothing to check.
pub(crate) async fn log_in(connection: Connection, password: &[u8]) -> Result<Streams, Failure> {
    let exchange = async {
        let (sender, receiver) = connection.open_bi().await.ok()?;
        let mut streams = Streams { connection: connection.clone(), sender, receiver };
        let proofs = exchange_keys(&mut streams, password).await?;
        streams.sender.write_all(proofs.guest.as_bytes()).await.ok()?;
        Some((proofs.host == read(&mut streams).await?).then_some(streams))
    };
    // The host may have a queue of wrong guesses to get through.
    match (timeout(2 * TIMEOUT, exchange).await.ok().flatten(), connection.close_reason()) {
        (Some(streams), _) => streams.ok_or(Failure::WrongPassword),
        (None, Some(ConnectionError::ApplicationClosed(close)))
            if close.error_code == WRONG_PASSWORD_CODE =>
        {
            Err(Failure::WrongPassword)
        }
        (None, _) => Err(Failure::Interrupted),
    }
}

async fn exchange_keys(streams: &mut Streams, password: &[u8]) -> Option<Proofs> {
    let mut binding = [0; 32];
    streams.connection.export_keying_material(&mut binding, b"coinop password", &[]).ok()?;
    let (spake, message) =
        Spake2::<Ed25519Group>::start_symmetric(&Password::new(password), &Identity::new(&binding));
    streams.sender.write_all(&message).await.ok()?;
    let key = spake.finish(&read::<SPAKE2_MESSAGE_BYTES>(streams).await?).ok()?.try_into().ok()?;
    let [guest, host] = ["guest", "host"].map(|side| blake3::keyed_hash(&key, side.as_bytes()));
    Some(Proofs { guest, host })
}

async fn read<const LENGTH: usize>(streams: &mut Streams) -> Option<[u8; LENGTH]> {
    let mut bytes = [0; LENGTH];
    streams.receiver.read_exact(&mut bytes).await.ok()?;
    Some(bytes)
}
