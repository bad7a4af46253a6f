//! The published `lua-types`, as `build.rs` patches it.

// The code is the library's, so this project's lints do not apply.
#![allow(warnings, clippy::all)]

include!(concat!(env!("OUT_DIR"), "/lib.rs"));
