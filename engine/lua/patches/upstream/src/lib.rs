//! Cargo needs a target in every package.
