//! What touches what, in 2D and 3D, with the same answer on every platform.
//!
//! - Shapes at rest: [`Rect`](crate::math::Rect), [`Circle`], [`Cuboid`] and [`polygon_contains`].
//! - Boxes in motion: [`sweep`] and [`slide`] find the first touch however fast a box goes.
//! - Under the pointer: [`pick`].
//! - Many bodies at once: [`Contacts`].
//!
//! Shapes that only touch do not overlap, so a box slides along a row of tiles without snagging.

mod contacts;
mod grid;
mod rays;
mod shapes;
mod swept;
#[cfg(test)]
mod tests;

pub use contacts::{Contact, Contacts};
pub use rays::{Pickable, Triangle, pick};
pub use shapes::{Circle, Cuboid, Sphere, polygon_contains};
pub use swept::{Hit, Side, Sweepable, slide, sweep};
