//! Checks a peer's message before the ggrs rollback library sees it, because ggrs trusts its
//! lengths and frame numbers.
//!
//! `Body` mirrors ggrs's private message type, field for field.

use coinop_core::WireInput;
use serde::Deserialize;
use web_time::{SystemTime, UNIX_EPOCH};

/// ggrs queues 128 inputs. An honest peer is never near this far ahead.
const MAX_FRAMES_AHEAD: i64 = 80;
const MAX_PING_MILLISECONDS: u128 = 60_000;

#[derive(Deserialize)]
enum Body {
    SyncRequest { _random: u32 },
    SyncReply { _random: u32 },
    Input { players: Vec<(bool, i32)>, disconnects: bool, start: i32, _ack: i32, encoded: Vec<u8> },
    InputAck { _ack: i32 },
    QualityReport { _advantage: i16, _ping: u128 },
    QualityReply { pong: u128 },
    ChecksumReport,
    KeepAlive,
}

fn decode_body(bytes: &[u8]) -> Option<Body> {
    postcard::from_bytes(bytes).ok().map(|(_magic, body): (u16, Body)| body)
}

pub(crate) fn has_inputs(bytes: &[u8]) -> bool {
    matches!(decode_body(bytes), Some(Body::Input { .. }))
}

/// If a message has inputs, the newest frame that its sender says it has from the player `handle`.
pub(crate) fn newest_frame(bytes: &[u8], handle: usize) -> Option<i32> {
    let Body::Input { players, .. } = decode_body(bytes)? else { return None };
    players.get(handle).map(|&(_, frame)| frame)
}

/// Decodes a message, unless it could harm a session that is at `frame`.
pub(crate) fn decode_if_safe(bytes: &[u8], frame: i32) -> Option<ggrs::Message> {
    let is_safe = match decode_body(bytes)? {
        // The lobby handles disconnects and checksums with messages of its own.
        Body::Input { disconnects: true, .. } | Body::ChecksumReport => false,
        Body::Input { players, start, encoded, .. } => {
            let min_input_bytes =
                size_of::<u16>() as u64 + bincode::serialized_size(&WireInput::default()).ok()?;
            let max_inputs = decoded_length(&encoded)? / min_input_bytes;
            let has_disconnected_player =
                players.iter().any(|&(is_disconnected, _)| is_disconnected);
            !has_disconnected_player
                && i64::from(start) + max_inputs as i64 <= i64::from(frame) + MAX_FRAMES_AHEAD
                && max_inputs < 256
        }
        Body::QualityReply { pong } => {
            let now = SystemTime::now().duration_since(UNIX_EPOCH).ok()?.as_millis();
            now.abs_diff(pong) < MAX_PING_MILLISECONDS
        }
        _ => true,
    };
    if is_safe { postcard::from_bytes(bytes).ok() } else { None }
}

/// The size in bytes of run-length encoded inputs once they are decoded. Each run starts with a
/// varint, which is odd for a repeated byte and even for literal bytes.
fn decoded_length(mut encoded: &[u8]) -> Option<u64> {
    let mut total = 0;
    while !encoded.is_empty() {
        let last_varint_byte = encoded.iter().take(3).position(|&byte| byte < 0x80)?;
        let (header, rest) = encoded.split_at(last_varint_byte + 1);
        let header = header.iter().rev().fold(0, |sum, &byte| sum << 7 | usize::from(byte & 0x7f));
        let (length, literal_bytes) =
            if header % 2 == 1 { (header >> 2, 0) } else { (header >> 1, header >> 1) };
        total += length as u64;
        encoded = rest.get(literal_bytes..)?;
    }
    Some(total)
}
