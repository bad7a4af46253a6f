//! The data that `shaders/pbr.wgsl` needs to draw a material that has maps or metalness.

use bytemuck::{Pod, Zeroable};
use coinop_assets::backend::SkinnedVertex;
use coinop_assets::{Material, Mesh, TextureMap, UvSet};
use glam::{Vec2, Vec3, Vec4};

use super::mipmaps::Encoding;
use crate::pipeline::{VertexLayout, per_vertex};

pub(super) const MAP_COUNT: usize = 4;

/// The shader's `override` constants, in the order of [`maps`].
const MAP_CONSTANTS: [&str; MAP_COUNT] =
    ["has_normal_map", "has_metallic_roughness_map", "has_occlusion_map", "has_emissive_map"];

/// A material's maps in the order that the shader binds them, each with what its bytes mean.
pub(super) fn maps(material: &Material) -> [(Option<&TextureMap>, Encoding); MAP_COUNT] {
    [
        (material.normal_map.as_ref(), Encoding::Linear),
        (material.metallic_roughness_map.as_ref(), Encoding::Linear),
        (material.occlusion_map.as_ref(), Encoding::Linear),
        (material.emissive_map.as_ref(), Encoding::Srgb),
    ]
}

/// Which maps a material has. The others are compiled out of the shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PbrMaps([bool; MAP_COUNT]);

impl PbrMaps {
    /// Returns `None` if the cheaper shaders of `world.wgsl` can draw the material, unless
    /// the world `is_physical`.
    pub(super) fn of(material: &Material, is_physical: bool) -> Option<Self> {
        let present = maps(material).map(|(map, _)| map.is_some());
        let is_needed = is_physical || material.metalness > 0.0 || present.contains(&true);
        (is_needed && !material.unlit).then_some(Self(present))
    }

    pub(super) fn constants(self) -> impl Iterator<Item = (&'static str, f64)> {
        MAP_CONSTANTS.into_iter().zip(self.0.map(f64::from))
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PbrUniform {
    emissive: Vec3,
    emissive_strength: f32,
    metalness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    padding: f32,
    mappings: [MappingUniform; MAP_COUNT],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MappingUniform {
    axes: [f32; 4],
    offset: Vec2,
    uses_second_set: f32,
    padding: f32,
}

impl PbrUniform {
    pub(super) fn new(material: &Material) -> Self {
        let mapping = |map: &TextureMap| MappingUniform {
            axes: map.transform.matrix2.to_cols_array(),
            offset: map.transform.translation,
            uses_second_set: f32::from(map.uv_set == UvSet::Second),
            padding: 0.0,
        };
        Self {
            emissive: material.emissive.to_linear().truncate(),
            emissive_strength: material.emissive_strength,
            metalness: material.metalness,
            normal_scale: material.normal_scale,
            occlusion_strength: material.occlusion_strength,
            padding: 0.0,
            mappings: maps(material).map(|(map, _)| map.map_or(Zeroable::zeroed(), mapping)),
        }
    }
}

/// WebGL2 has 16 vertex attributes and only one is left, so these are read as one `vec4u`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PbrAttributes {
    second_uv: Vec2,
    tangent: [i16; 4],
}

impl PbrAttributes {
    pub(super) const LAYOUT: VertexLayout =
        per_vertex::<Self>(&wgpu::vertex_attr_array![15 => Uint32x4]);

    /// The attributes of each vertex, in the bind pose if `skinned` is given.
    pub(super) fn of_mesh(mesh: &Mesh, skinned: Option<&[SkinnedVertex]>) -> Vec<Self> {
        let attributes = |index: usize| {
            let tangent = match skinned {
                Some(skinned) => Vec4::from(skinned[index].tangent),
                None => mesh.tangents.get(index).copied().unwrap_or_default(),
            };
            Self {
                second_uv: mesh.second_uvs.get(index).copied().unwrap_or_default(),
                tangent: tangent.to_array().map(|lane| (lane * f32::from(i16::MAX)).round() as i16),
            }
        };
        (0..mesh.vertices.len()).map(attributes).collect()
    }
}
