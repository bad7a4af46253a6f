//! Lights and fog.

use coinop_assets::{Colour, Environment, Handle};
use glam::{Vec3, vec3};

/// A directional light that casts soft shadows.
#[doc(alias = "DirectionalLight")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sun {
    /// The direction in which its light travels.
    pub direction: Vec3,
    /// Its colour.
    pub colour: Colour,
    /// Its intensity. At 1, a surface that faces it shows its own colour with no other light.
    pub strength: f32,
    /// The centre and radius of the sphere that the shadow map covers. A smaller one gives sharper
    /// shadows. If `None`, it is fitted around the camera's target.
    pub shadow_area: Option<(Vec3, f32)>,
    /// If set, shadows reach this far from the camera, in four cascades that keep the near ones
    /// sharp. It replaces `shadow_area`, and suits a camera that looks across a large level.
    #[doc(alias = "cascaded shadow maps")]
    pub shadow_distance: Option<f32>,
    /// Whether there are shadows at all.
    pub shadows: bool,
}

impl Sun {
    /// A sun that casts shadows.
    pub const fn new(direction: Vec3, colour: Colour, strength: f32) -> Self {
        Self {
            direction,
            colour,
            strength,
            shadow_area: None,
            shadow_distance: None,
            shadows: true,
        }
    }
}

impl Default for Sun {
    fn default() -> Self {
        Self::new(vec3(0.5, -1.0, -0.45), Colour::hex(0xfff4e0), 0.8)
    }
}

/// Hemisphere ambient light: one colour from above and another from below.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ambient {
    /// The light on surfaces that face up.
    pub sky: Colour,
    /// The light on surfaces that face down.
    pub ground: Colour,
    /// Multiplies both colours.
    pub strength: f32,
}

impl Ambient {
    /// Creates ambient light from the colours above and below.
    pub const fn new(sky: Colour, ground: Colour, strength: f32) -> Self {
        Self { sky, ground, strength }
    }
}

impl Default for Ambient {
    fn default() -> Self {
        Self::new(Colour::hex(0xd6e4ff), Colour::hex(0x8a7f86), 0.5)
    }
}

/// Image-based lighting: diffuse light and reflections from a whole environment.
#[doc(alias("IBL", "skybox"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EnvironmentLight {
    /// The panorama. With `None`, the backdrop's top colour is the sky and its bottom the ground.
    pub map: Option<Handle<Environment>>,
    /// Multiplies its light.
    pub strength: f32,
    /// Turns the panorama about Y, in radians anticlockwise as seen from above.
    pub rotation: f32,
    /// Whether the panorama is drawn in place of the backdrop.
    pub is_visible: bool,
}

impl EnvironmentLight {
    /// Light from a panorama, which is not itself drawn.
    pub const fn new(map: Handle<Environment>) -> Self {
        Self { map: Some(map), ..Self::from_backdrop(1.0) }
    }

    /// Light from the backdrop's colours.
    pub const fn from_backdrop(strength: f32) -> Self {
        Self { map: None, strength, rotation: 0.0, is_visible: false }
    }

    /// Draws the panorama as the sky.
    pub const fn visible(self) -> Self {
        Self { is_visible: true, ..self }
    }
}

/// A point or spot light. It casts no shadow.
#[doc(alias("PointLight", "SpotLight"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// Where it is.
    pub position: Vec3,
    /// Its colour.
    pub colour: Colour,
    /// Its intensity close up, on the same scale as [`Sun::strength`].
    pub strength: f32,
    /// The distance at which it has faded to nothing.
    pub range: f32,
    pub(crate) cone: Option<(Vec3, [f32; 2])>,
    pub(crate) is_inverse_square: bool,
    pub(crate) is_decorative: bool,
}

impl Lamp {
    /// Creates a point light.
    pub const fn new(position: Vec3, colour: Colour, strength: f32, range: f32) -> Self {
        Self {
            position,
            colour,
            strength,
            range,
            cone: None,
            is_inverse_square: false,
            is_decorative: false,
        }
    }

    /// Narrows it to a cone, which fades between two angles from `direction`, in radians.
    pub const fn spot(self, direction: Vec3, inner: f32, outer: f32) -> Self {
        Self { cone: Some((direction, [inner, outer])), ..self }
    }

    /// Makes it fade as real light does. Its strength is then that at a distance of 1.
    pub const fn inverse_square(self) -> Self {
        Self { is_inverse_square: true, ..self }
    }

    /// Lets low quality leave it out. More than one lamp makes that quality much slower.
    pub const fn decorative(self) -> Self {
        Self { is_decorative: true, ..self }
    }
}

/// Distance fog, which fades models into the background.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fog {
    /// The distance at which the fog begins.
    pub start: f32,
    /// The distance at which only the background is visible.
    pub end: f32,
}

impl Fog {
    /// Fog between two distances.
    pub const fn new(start: f32, end: f32) -> Self {
        Self { start, end }
    }
}
