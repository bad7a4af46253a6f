//! A light that is stored in a model.

use glam::Vec3;

use crate::Colour;

/// One of glTF's punctual lights, in its model's space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelLight {
    /// How its light spreads.
    pub kind: LightKind,
    /// Where it is.
    pub position: Vec3,
    /// The unit vector along which it shines.
    pub direction: Vec3,
    /// Its colour.
    pub colour: Colour,
    /// Its intensity: in lux for a directional light, and otherwise in candela.
    pub intensity: f32,
    /// The distance at which it has faded to nothing, which may be infinite.
    pub range: f32,
}

/// How the light of a [`ModelLight`] spreads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LightKind {
    /// In parallel rays.
    Directional,
    /// In all directions.
    Point,
    /// In a cone, fading between these two angles from its axis, in radians.
    Spot(f32, f32),
}
