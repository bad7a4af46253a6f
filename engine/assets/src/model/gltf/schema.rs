//! The parts of glTF 2.0's JSON schema that the reader uses.
//!
//! The `gltf` crate's types refuse legal files, such as those with a scene that has no `nodes`, an
//! integer written as `4.0`, or `extras` that is not an object. Here a property is required only if
//! the schema requires it and the reader needs it.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::IgnoredAny;

#[cfg(feature = "compressed-models")]
use super::compression::{PrimitiveExtensions, ViewExtensions};
use super::lights::{NodeExtensions, RootExtensions};

/// An index, count or constant. JSON has one type of number, so `4`, `4.0` and `4e0` are all 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Integer(pub(super) usize);

impl TryFrom<f64> for Integer {
    type Error = String;

    /// The conversion saturates, as a number that overflows a `usize` is out of range anyway.
    fn try_from(number: f64) -> Result<Self, String> {
        if number < 0.0 || number.fract() != 0.0 {
            return Err(format!("expected a whole number of 0 or more, not {number}"));
        }
        Ok(Self(number as usize))
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The version and required extensions, which are checked before the rest of the JSON is parsed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Preamble {
    pub(super) asset: Asset,
    #[serde(default)]
    pub(super) extensions_required: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Asset {
    pub(super) version: String,
    pub(super) min_version: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Root {
    pub(super) accessors: Vec<Accessor>,
    pub(super) animations: Vec<Animation>,
    pub(super) buffers: Vec<Buffer>,
    pub(super) buffer_views: Vec<BufferView>,
    pub(super) cameras: Vec<IgnoredAny>,
    pub(super) extensions: Option<RootExtensions>,
    pub(super) extensions_used: Vec<String>,
    pub(super) images: Vec<Image>,
    pub(super) materials: Vec<Material>,
    pub(super) meshes: Vec<Mesh>,
    pub(super) nodes: Vec<Node>,
    pub(super) samplers: Vec<Sampler>,
    pub(super) scene: Option<Integer>,
    pub(super) scenes: Vec<Scene>,
    pub(super) skins: Vec<Skin>,
    pub(super) textures: Vec<Texture>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accessor {
    pub(super) buffer_view: Option<Integer>,
    pub(super) byte_offset: Option<Integer>,
    pub(super) component_type: Integer,
    pub(super) count: Integer,
    #[serde(default)]
    pub(super) normalized: bool,
    pub(super) sparse: Option<Sparse>,
    #[serde(rename = "type")]
    pub(super) element_type: String,
}

#[derive(Deserialize)]
pub(super) struct Sparse {
    pub(super) count: Integer,
    pub(super) indices: SparseArray,
    pub(super) values: SparseArray,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseArray {
    pub(super) buffer_view: Integer,
    #[serde(default)]
    pub(super) byte_offset: Integer,
    /// Only the indices have one.
    #[serde(default)]
    pub(super) component_type: Integer,
}

#[derive(Deserialize)]
pub(super) struct Animation {
    pub(super) name: Option<String>,
    #[serde(default)]
    pub(super) channels: Vec<Channel>,
    #[serde(default)]
    pub(super) samplers: Vec<AnimationSampler>,
}

#[derive(Deserialize)]
pub(super) struct Channel {
    pub(super) sampler: Integer,
    pub(super) target: ChannelTarget,
}

#[derive(Deserialize)]
pub(super) struct ChannelTarget {
    pub(super) node: Option<Integer>,
    pub(super) path: ChannelPath,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ChannelPath {
    Translation,
    Rotation,
    Scale,
    Weights,
    /// Extensions add paths, such as `pointer`.
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub(super) struct AnimationSampler {
    pub(super) input: Integer,
    pub(super) output: Integer,
    pub(super) interpolation: Option<Interpolation>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum Interpolation {
    Linear,
    Step,
    CubicSpline,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Buffer {
    pub(super) uri: Option<String>,
    #[serde(default)]
    pub(super) byte_length: Integer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BufferView {
    pub(super) buffer: Integer,
    pub(super) byte_offset: Option<Integer>,
    pub(super) byte_length: Integer,
    pub(super) byte_stride: Option<Integer>,
    #[cfg(feature = "compressed-models")]
    pub(super) extensions: Option<ViewExtensions>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Image {
    pub(super) uri: Option<String>,
    pub(super) buffer_view: Option<Integer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Material {
    #[serde(default)]
    pub(super) pbr_metallic_roughness: MetallicRoughness,
    pub(super) normal_texture: Option<TextureInfo>,
    pub(super) occlusion_texture: Option<TextureInfo>,
    pub(super) emissive_texture: Option<TextureInfo>,
    #[serde(default)]
    pub(super) emissive_factor: [f32; 3],
    pub(super) alpha_mode: Option<AlphaMode>,
    pub(super) alpha_cutoff: Option<f32>,
    #[serde(default)]
    pub(super) double_sided: bool,
    pub(super) extensions: Option<MaterialExtensions>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum AlphaMode {
    Opaque,
    Mask,
    Blend,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct MetallicRoughness {
    pub(super) base_color_factor: Option<[f32; 4]>,
    pub(super) base_color_texture: Option<TextureInfo>,
    pub(super) metallic_factor: Option<f32>,
    pub(super) roughness_factor: Option<f32>,
    pub(super) metallic_roughness_texture: Option<TextureInfo>,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct MaterialExtensions {
    #[serde(rename = "KHR_materials_unlit")]
    pub(super) unlit: Option<IgnoredAny>,
    #[serde(rename = "KHR_materials_emissive_strength")]
    pub(super) emissive_strength: Option<EmissiveStrength>,
    #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
    pub(super) specular_glossiness: Option<IgnoredAny>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EmissiveStrength {
    pub(super) emissive_strength: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TextureInfo {
    pub(super) index: Integer,
    #[serde(default)]
    pub(super) tex_coord: Integer,
    /// Only a normal texture has one.
    pub(super) scale: Option<f32>,
    /// Only an occlusion texture has one.
    pub(super) strength: Option<f32>,
    pub(super) extensions: Option<TextureInfoExtensions>,
}

#[derive(Deserialize)]
pub(super) struct TextureInfoExtensions {
    #[serde(rename = "KHR_texture_transform")]
    pub(super) transform: Option<TextureTransform>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TextureTransform {
    pub(super) offset: [f32; 2],
    pub(super) rotation: f32,
    pub(super) scale: Option<[f32; 2]>,
    pub(super) tex_coord: Option<Integer>,
}

#[derive(Deserialize)]
pub(super) struct Texture {
    pub(super) source: Option<Integer>,
    pub(super) sampler: Option<Integer>,
    pub(super) extensions: Option<TextureExtensions>,
}

#[derive(Deserialize)]
pub(super) struct TextureExtensions {
    #[serde(rename = "KHR_texture_basisu")]
    pub(super) ktx2: Option<TextureSource>,
}

#[derive(Deserialize)]
pub(super) struct TextureSource {
    pub(super) source: Option<Integer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Sampler {
    pub(super) mag_filter: Option<Integer>,
    pub(super) wrap_s: Option<Integer>,
    pub(super) wrap_t: Option<Integer>,
}

#[derive(Deserialize)]
pub(super) struct Mesh {
    pub(super) name: Option<String>,
    #[serde(default)]
    pub(super) primitives: Vec<Primitive>,
    pub(super) weights: Option<Vec<f32>>,
}

/// The index of an accessor for each semantic, such as `POSITION`.
pub(super) type Attributes = BTreeMap<String, Integer>;

#[derive(Deserialize)]
pub(super) struct Primitive {
    pub(super) attributes: Attributes,
    pub(super) indices: Option<Integer>,
    pub(super) material: Option<Integer>,
    pub(super) mode: Option<Integer>,
    pub(super) targets: Option<Vec<Attributes>>,
    #[cfg(feature = "compressed-models")]
    pub(super) extensions: Option<PrimitiveExtensions>,
}

#[derive(Default, Deserialize)]
pub(super) struct Node {
    pub(super) name: Option<String>,
    pub(super) children: Option<Vec<Integer>>,
    pub(super) matrix: Option<[f32; 16]>,
    pub(super) translation: Option<[f32; 3]>,
    pub(super) rotation: Option<[f32; 4]>,
    pub(super) scale: Option<[f32; 3]>,
    pub(super) mesh: Option<Integer>,
    pub(super) skin: Option<Integer>,
    pub(super) extensions: Option<NodeExtensions>,
    pub(super) weights: Option<Vec<f32>>,
}

#[derive(Deserialize)]
pub(super) struct Scene {
    pub(super) name: Option<String>,
    #[serde(default)]
    pub(super) nodes: Vec<Integer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Skin {
    pub(super) inverse_bind_matrices: Option<Integer>,
    pub(super) joints: Vec<Integer>,
}
