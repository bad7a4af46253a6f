//! Makes `cargo test --doc` compile and run the Rust blocks of these pages. A block that is not Rust
//! needs its language after the opening fence.

#[doc = include_str!("../../../docs/determinism.md")]
mod determinism {}

#[doc = include_str!("../../../docs/input.md")]
mod input {}

#[doc = include_str!("../../../docs/lighting.md")]
mod lighting {}

#[doc = include_str!("../../../docs/maps.md")]
mod maps {}

#[doc = include_str!("../../../docs/phones.md")]
mod phones {}

#[cfg(feature = "physics")]
#[doc = include_str!("../../../docs/physics.md")]
mod physics {}

#[doc = include_str!("../../../docs/saving.md")]
mod saving {}

#[doc = include_str!("../../../docs/screens.md")]
mod screens {}

#[doc = include_str!("../../../docs/sound.md")]
mod sound {}

#[doc = include_str!("../../../docs/timers.md")]
mod timers {}

#[doc = include_str!("../../../docs/widgets.md")]
mod widgets {}

#[doc = include_str!("../../../docs/worlds.md")]
mod worlds {}
