//! What lights a world.

use coinop_assets::Colour;
use glam::{Vec3, vec3};

/// A far light that casts soft shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sun {
    /// The way its light travels.
    pub direction: Vec3,
    /// Its colour.
    pub colour: Colour,
    /// At 1, it alone shows a surface that faces it in the surface's own colour.
    pub strength: f32,
    /// The centre and radius of the ball in which shadows fall: the smaller, the finer they are.
    /// If `None`, it is fitted around what the camera looks at.
    pub shadow_area: Option<(Vec3, f32)>,
    /// Whether there are shadows at all.
    pub shadows: bool,
}

impl Sun {
    /// A sun that casts shadows.
    pub const fn new(direction: Vec3, colour: Colour, strength: f32) -> Self {
        Self { direction, colour, strength, shadow_area: None, shadows: true }
    }
}

impl Default for Sun {
    fn default() -> Self {
        Self::new(vec3(0.5, -1.0, -0.45), Colour::hex(0xfff4e0), 0.8)
    }
}

/// Light from all around: one colour from above and another from below.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ambient {
    /// What falls on surfaces that face up.
    pub sky: Colour,
    /// What falls on surfaces that face down.
    pub ground: Colour,
    /// Multiplies both.
    pub strength: f32,
}

impl Ambient {
    /// Light from a sky and a ground.
    pub const fn new(sky: Colour, ground: Colour, strength: f32) -> Self {
        Self { sky, ground, strength }
    }
}

impl Default for Ambient {
    fn default() -> Self {
        Self::new(Colour::hex(0xd6e4ff), Colour::hex(0x8a7f86), 0.5)
    }
}

/// A point light. It casts no shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// Where it is.
    pub position: Vec3,
    /// Its colour.
    pub colour: Colour,
    /// Its brightness close up, on the sun's scale.
    pub strength: f32,
    /// The distance at which it has faded to nothing.
    pub range: f32,
}

impl Lamp {
    /// A lamp.
    pub const fn new(position: Vec3, colour: Colour, strength: f32, range: f32) -> Self {
        Self { position, colour, strength, range }
    }
}

/// Fades models into the backdrop with their distance in front of the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fog {
    /// Where the fading begins.
    pub start: f32,
    /// Where only the backdrop is left.
    pub end: f32,
}

impl Fog {
    /// Fog between two distances.
    pub const fn new(start: f32, end: f32) -> Self {
        Self { start, end }
    }
}
