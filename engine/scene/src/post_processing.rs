//! Tone mapping and bloom, which turn light that is brighter than white into a picture.

/// Khronos PBR Neutral tone mapping. Highlights fade to white instead of clipping, and other
/// colours keep their hue. It applies to everything but the HUD.
#[doc(alias = "HDR")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ToneMapping {
    /// The factor by which all light is first multiplied.
    pub exposure: f32,
}

impl ToneMapping {
    /// Tone mapping with an exposure, which is usually 1.
    pub const fn new(exposure: f32) -> Self {
        Self { exposure }
    }
}

/// A glow around the brightest parts of the world and the canvas. Low quality leaves it out.
#[doc(alias = "glow")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bloom {
    /// How much of the light above the threshold is spread around. About 0.5 is a soft glow.
    pub strength: f32,
    /// The linear brightness at which it starts. White is 1, which lights, emissive materials
    /// and additive sprites can exceed.
    pub threshold: f32,
}

impl Bloom {
    /// Bloom for whatever is brighter than white.
    pub const fn new(strength: f32) -> Self {
        Self { strength, threshold: 1.0 }
    }

    /// Sets the brightness at which it starts.
    pub const fn with_threshold(self, threshold: f32) -> Self {
        Self { threshold, ..self }
    }
}
