//! Fixes tables that lose entries.
//!
//! When a table's array part shrinks, the entries past its new end move to the hash part. The
//! library moves them with `set_int`, which grows the array again if the first of them is next to
//! the end, and the array is then cut with those entries in it. `set` never grows the array.

#[path = "../patch.rs"]
mod patch;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    patch::replace("table.rs", "self.set_int(key, v)?;", "self.set(&LuaValue::Int(key), v)?;")
}
