//! Reads the private fields of lamps and of the 2D lighting, for the renderer.

use coinop_assets::{Handle, Image};
use glam::Vec3;

pub use crate::lighting_2d::ShadowEdge;
use crate::{Lamp, Lighting2d};

/// A spot light's direction, and its inner and outer angles.
pub fn lamp_cone(lamp: &Lamp) -> Option<(Vec3, [f32; 2])> {
    lamp.cone
}

/// Whether a lamp fades with the square of the distance.
pub fn is_inverse_square(lamp: &Lamp) -> bool {
    lamp.is_inverse_square
}

/// Whether low quality leaves a lamp out.
pub fn is_decorative(lamp: &Lamp) -> bool {
    lamp.is_decorative
}

/// The sides of every occluder.
pub fn shadow_edges(lighting: &Lighting2d) -> &[ShadowEdge] {
    &lighting.edges
}

/// Each image that has a normal map, and that map.
pub fn normal_maps(lighting: &Lighting2d) -> &[[Handle<Image>; 2]] {
    &lighting.normal_maps
}
