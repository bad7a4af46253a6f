//! A batch: the instances of one model that can share a draw call.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use coinop_assets::{Handle, Image, Model};
use coinop_scene::Instance;
use glam::{Affine3A, Vec2};
use wgpu::Face;

use super::variant::{Lighting, PartKind, SurfaceKind, Variant};
use crate::pipeline::{VertexLayout, per_instance};
use crate::shading::ShaderBinding;

/// The index of the instance that has no size. It follows [`MeshInstance::IDENTITY`].
pub(super) const COLLAPSED_INSTANCE: u32 = 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MeshInstance {
    transform: [f32; 12],
    tint: [u8; 4],
    glow: [u8; 4],
    uv_offset: Vec2,
    /// Where this instance's joint matrices start in the skinning texture, in texels.
    skin_start: u32,
}

impl MeshInstance {
    /// The instance for the dynamic batch: small meshes that the CPU has merged in world space.
    pub(super) const IDENTITY: Self = Self {
        transform: [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0],
        tint: [255; 4],
        glow: [0; 4],
        uv_offset: Vec2::ZERO,
        skin_start: 0,
    };

    pub(super) const LAYOUT: VertexLayout = per_instance::<Self>(&wgpu::vertex_attr_array![
        4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x3,
        8 => Unorm8x4, 9 => Unorm8x4, 10 => Float32x2, 11 => Uint32,
    ]);

    pub(super) fn new(instance: &Instance, skin_start: u32) -> Self {
        Self {
            transform: instance.transform.to_cols_array(),
            tint: instance.tint.to_bytes(),
            glow: instance.glow.to_bytes(),
            uv_offset: instance.uv_offset,
            skin_start,
        }
    }

    pub(super) fn transform(&self) -> Affine3A {
        Affine3A::from_cols_array(&self.transform)
    }
}

/// Instances with equal keys go in the same batch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BatchKey {
    pub(super) model: u32,
    /// One more than the index of the image that overrides the model's textures, or 0 for none.
    pub(super) texture: u32,
    /// An index in `Meshes::shader_bindings`, or 0 for no custom shader.
    pub(super) shading: u32,
    pub(super) translucent: bool,
    pub(super) mirrored: bool,
    pub(super) casts_shadow: bool,
    pub(super) skinned: bool,
}

impl BatchKey {
    /// The key of an instance that has no custom shader and no pose.
    pub(super) fn new(instance: &Instance) -> Self {
        Self {
            model: instance.model.index() as u32,
            texture: instance.texture.map_or(0, |image| image.index() as u32 + 1),
            shading: 0,
            translucent: instance.tint.a < 255,
            mirrored: instance.transform.matrix3.determinant() < 0.0,
            casts_shadow: instance.shadow,
            skinned: false,
        }
    }

    /// Whether its instances may be merged into the dynamic batch.
    pub(super) fn can_merge(self) -> bool {
        self.texture == 0
            && self.shading == 0
            && !(self.translucent || self.mirrored || self.skinned)
    }
}

pub(super) struct Batch {
    pub(super) key: BatchKey,
    pub(super) model: Handle<Model>,
    pub(super) texture: Option<Handle<Image>>,
    pub(super) texture_is_render_target: bool,
    pub(super) shading: Option<ShaderBinding>,
    pub(super) instances: Range<u32>,
}

impl Batch {
    pub(super) fn new(key: BatchKey, model: Handle<Model>, instances: Range<u32>) -> Self {
        Self {
            key,
            model,
            texture: None,
            texture_is_render_target: false,
            shading: None,
            instances,
        }
    }

    pub(super) fn surface(&self, part: PartKind) -> SurfaceKind {
        match part.surface {
            _ if self.key.translucent => SurfaceKind::Blended,
            SurfaceKind::Untextured if self.texture.is_some() => SurfaceKind::Textured,
            surface => surface,
        }
    }

    pub(super) fn is_skinned(&self, part: PartKind) -> bool {
        self.key.skinned && part.has_skin
    }

    /// The pipelines that draw a part, in order. A translucent part's back faces go before its front faces.
    pub(super) fn variants(
        &self,
        part: PartKind,
        lighting: Lighting,
    ) -> impl Iterator<Item = Variant> + use<> {
        let surface = self.surface(part);
        let has_two_passes = surface == SurfaceKind::Blended && part.can_hide_itself;
        let last = Variant {
            surface,
            double_sided: part.double_sided,
            culled: (has_two_passes || !part.double_sided).then_some(Face::Back),
            skinned: self.is_skinned(part),
            texture_is_render_target: self.texture_is_render_target,
            is_lit: part.is_lit,
            pbr: part.pbr,
            lighting,
        };
        has_two_passes
            .then_some(Variant { culled: Some(Face::Front), ..last })
            .into_iter()
            .chain([last])
    }
}
