//! Materials and their textures.

use std::sync::Arc;

use glam::Affine2;

use crate::{Colour, Image};

/// How a surface is coloured and lit, in the terms of glTF's metallic-roughness material.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// The base colour, which multiplies the texture and the vertex colours.
    pub colour: Colour,
    /// The base colour texture.
    pub texture: Option<Texture>,
    /// The roughness, from 0 for a small bright highlight to 1 for a matt surface.
    pub roughness: f32,
    /// The metalness, from 0 to 1. A metal reflects the sky and the ground in its base colour.
    #[doc(alias = "metallic")]
    pub metalness: f32,
    /// A map whose green channel multiplies the roughness, and whose blue multiplies the metalness.
    pub metallic_roughness_map: Option<TextureMap>,
    /// A tangent-space normal map, in which red points right and green points up the image.
    pub normal_map: Option<TextureMap>,
    /// The factor by which the normal map's slopes are multiplied.
    pub normal_scale: f32,
    /// A map whose red channel is the fraction of ambient light that reaches the surface.
    pub occlusion_map: Option<TextureMap>,
    /// How much of the occlusion map applies, from 0 to 1.
    pub occlusion_strength: f32,
    /// The light that the surface emits.
    pub emissive: Colour,
    /// An sRGB map that multiplies the emitted light.
    pub emissive_map: Option<TextureMap>,
    /// A factor that multiplies the emitted light. It may be more than 1.
    pub emissive_strength: f32,
    /// Whether the surface is alpha-blended with what is behind it.
    pub translucent: bool,
    /// Pixels with less alpha than this are not drawn.
    pub alpha_cutoff: Option<f32>,
    /// Whether the back of each triangle is drawn too.
    pub double_sided: bool,
    /// Whether the colour is shown as it is, ignoring lights.
    pub unlit: bool,
}

/// An image and how it is sampled. Parts that share the `Arc` share one copy on the GPU.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Texture {
    /// The texture's pixels.
    pub image: Arc<Image>,
    /// The wrap mode, horizontally and vertically.
    pub wrap: [Wrap; 2],
    /// Whether it is magnified with nearest-neighbour filtering.
    pub pixelated: bool,
}

/// A material's texture for anything but the base colour, and where it lies on the mesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TextureMap {
    /// The image and how it is sampled.
    pub texture: Texture,
    /// Which of the mesh's texture coordinates it uses.
    pub uv_set: UvSet,
    /// The transform that is applied to those coordinates.
    pub transform: Affine2,
}

/// One of a mesh's two sets of texture coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UvSet {
    /// [`Vertex::uv`](crate::Vertex::uv), which the base colour texture uses.
    First,
    /// [`Mesh::second_uvs`](crate::Mesh::second_uvs).
    Second,
}

/// What a texture shows for coordinates outside 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The image repeats.
    Repeat,
    /// The image repeats, mirrored each time.
    Mirror,
    /// The edge pixels are extended.
    Clamp,
}

impl Material {
    /// Loaders clamp a file's normal scale and strengths of light to this, so shaders stay finite.
    pub(super) const MAX_FACTOR: f32 = 1e6;

    /// An untextured, fairly matt material. It is translucent if `colour` is.
    pub fn new(colour: Colour) -> Self {
        Self {
            colour,
            texture: None,
            roughness: 0.7,
            metalness: 0.0,
            metallic_roughness_map: None,
            normal_map: None,
            normal_scale: 1.0,
            occlusion_map: None,
            occlusion_strength: 1.0,
            emissive: Colour::BLACK,
            emissive_map: None,
            emissive_strength: 1.0,
            translucent: colour.a < 255,
            alpha_cutoff: None,
            double_sided: false,
            unlit: false,
        }
    }

    /// Sets the base colour texture.
    pub fn with_texture(self, texture: Texture) -> Self {
        Self { texture: Some(texture), ..self }
    }

    /// Sets the roughness, from 0 for glossy to 1 for matt.
    pub fn with_roughness(self, roughness: f32) -> Self {
        Self { roughness, ..self }
    }

    /// Sets the metalness, from 0 for paint or wood to 1 for bare metal.
    pub fn with_metalness(self, metalness: f32) -> Self {
        Self { metalness, ..self }
    }

    /// Sets the light that the surface emits.
    pub fn with_emissive(self, emissive: Colour) -> Self {
        Self { emissive, ..self }
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::new(Colour::WHITE)
    }
}

impl TextureMap {
    /// A map that lies on the mesh as the base colour texture does.
    pub fn new(texture: Texture) -> Self {
        Self { texture, uv_set: UvSet::First, transform: Affine2::IDENTITY }
    }
}

impl Texture {
    /// A texture that repeats and has linear filtering.
    pub fn new(image: impl Into<Arc<Image>>) -> Self {
        Self { image: image.into(), wrap: [Wrap::Repeat; 2], pixelated: false }
    }
}
