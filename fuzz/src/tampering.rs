//! Changes the values in a replay's setup. Changing bytes seldom leaves CBOR whole, and never turns a
//! small number into a huge one.

use ciborium::Value;

const MOST_EDITS: usize = 8;
const INTEGERS: [i64; 12] =
    [0, 1, -1, 127, 255, 4000, 32767, -32768, 65535, 0x7fff_ffff, -0x8000_0000, 0xffff_ffff];
const FLOATS: [f32; 10] =
    [0.0, -1.0, 1e-30, 1e-3, 1e4, -1e4, 1e9, f32::MAX, f32::INFINITY, f32::NAN];

/// Each edit is four bytes: two for which value, one for how, and one for with what.
pub(crate) fn tampered(replay: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut replay = decode(replay);
    let mut entries = replay.as_map_mut().into_iter().flatten();
    let (_, stored) = entries.find(|(key, _)| key.as_text() == Some("setup")).expect("a setup");
    let mut setup = decode(stored.as_bytes().expect("it is kept as bytes"));
    for &[low, high, how, what] in edits.as_chunks().0.iter().take(MOST_EDITS) {
        let mut place = usize::from(u16::from_le_bytes([low, high])) % count(&mut setup);
        edit(nth(&mut setup, &mut place).expect("it was counted"), how, what);
    }
    *stored = encode(&setup).into();
    encode(&replay)
}

fn edit(value: &mut Value, how: u8, what: u8) {
    let (is_extreme, at) = (how.is_multiple_of(2), usize::from(what));
    match value {
        Value::Integer(it) if is_extreme => *it = INTEGERS[at % INTEGERS.len()].into(),
        Value::Integer(it) => *it = what.into(),
        Value::Float(it) if is_extreme => *it = FLOATS[at % FLOATS.len()].into(),
        Value::Float(it) => *it *= f64::from(what as i8) / 8.0,
        Value::Bool(it) => *it = !*it,
        Value::Text(it) if is_extreme => *it = it.chars().take(at).collect(),
        Value::Text(it) => it.push(what.into()),
        Value::Array(items) if is_extreme => items.truncate(at),
        Value::Array(items) => items.extend(items.get(at).cloned()),
        Value::Bytes(bytes) => bytes.truncate(at),
        Value::Null => *value = what.into(),
        _ => *value = Value::Null,
    }
}

fn children(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Map(entries) => entries.iter_mut().map(|(_, value)| value).collect(),
        _ => Vec::new(),
    }
}

fn count(value: &mut Value) -> usize {
    1 + children(value).into_iter().map(count).sum::<usize>()
}

fn nth<'a>(value: &'a mut Value, place: &mut usize) -> Option<&'a mut Value> {
    let Some(rest) = place.checked_sub(1) else { return Some(value) };
    *place = rest;
    children(value).into_iter().find_map(|child| nth(child, place))
}

fn decode(bytes: &[u8]) -> Value {
    ciborium::from_reader(bytes).expect("a sample is whole")
}

fn encode(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("a value can be written");
    bytes
}
