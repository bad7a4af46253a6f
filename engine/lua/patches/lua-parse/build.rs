//! Fixes comparisons such as `1000 > (is_near and a or b)`.
//!
//! The library loads a number on the left only after it has compiled the right side, whose jumps
//! then skip the load. With this change, a number that is too large to be part of the comparison's
//! instruction is loaded first.

#[path = "../patch.rs"]
mod patch;

const DELAYS_THE_LOAD: &str =
    "if matches!(v.k, ExprKind::KInt | ExprKind::KFlt) && v.t == NO_JUMP && v.f == NO_JUMP";
const UNLESS_COMPARED: &str =
    "&& (!matches!(op, BinOpr::Gt | BinOpr::Ge) || cg_sc_number(v).is_some())";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    patch::replace("lib.rs", DELAYS_THE_LOAD, &format!("{DELAYS_THE_LOAD} {UNLESS_COMPARED}"))
}
