//! The features of a material, an instance and a world that select a mesh pipeline.

use coinop_assets::backend::skinned_vertices;
use coinop_assets::{Material, Part};
use coinop_scene::{World, backend};
use wgpu::{Face, TextureFormat};

use super::lamps::lamps_in_use;
use super::pbr::PbrMaps;
use crate::frame_plan::FramePlan;
use crate::gpu::Gpu;

/// Which fragment shader a surface needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum SurfaceKind {
    Untextured,
    Textured,
    CutOut,
    Blended,
}

impl SurfaceKind {
    pub(super) fn of(material: &Material) -> Self {
        match material {
            Material { translucent: true, .. } => Self::Blended,
            Material { alpha_cutoff: Some(_), .. } => Self::CutOut,
            Material { texture: Some(_), .. } => Self::Textured,
            _ => Self::Untextured,
        }
    }
}

/// What a part of a model needs from its pipeline.
#[derive(Clone, Copy)]
pub(super) struct PartKind {
    pub(super) surface: SurfaceKind,
    pub(super) double_sided: bool,
    /// Whether its front faces can cover its back faces, which a flat or one-sided part's cannot.
    pub(super) can_hide_itself: bool,
    pub(super) has_skin: bool,
    pub(super) is_lit: bool,
    pub(super) pbr: Option<PbrMaps>,
}

impl PartKind {
    pub(super) fn of(part: &Part, is_physical: bool) -> Self {
        let Part { mesh, material, .. } = part;
        let is_curved = || {
            mesh.vertices.iter().any(|vertex| vertex.normal.dot(mesh.vertices[0].normal) < 0.999)
        };
        Self {
            surface: SurfaceKind::of(material),
            double_sided: material.double_sided,
            can_hide_itself: material.double_sided && is_curved(),
            has_skin: skinned_vertices(part).is_some(),
            is_lit: !material.unlit,
            pbr: PbrMaps::of(material, is_physical),
        }
    }
}

/// A shader variant: the key of the mesh pipeline cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub(super) surface: SurfaceKind,
    pub(super) double_sided: bool,
    pub(super) culled: Option<Face>,
    pub(super) skinned: bool,
    pub(super) texture_is_render_target: bool,
    pub(super) is_lit: bool,
    /// `None` for a material that does not need `shaders/pbr.wgsl`.
    pub(super) pbr: Option<PbrMaps>,
    pub(super) lighting: Lighting,
}

/// The lighting features that a world uses, and its target. The others are compiled out of the shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lighting {
    pub(super) format: TextureFormat,
    /// Whether every lit material uses `shaders/pbr.wgsl`.
    pub(super) is_physical: bool,
    is_hdr: bool,
    has_panorama: bool,
    has_shadows: bool,
    has_cascades: bool,
    has_lamp: bool,
    has_more_lamps: bool,
    /// Whether any lamp has a cone or an inverse-square falloff.
    has_special_lamps: bool,
    has_fog: bool,
}

impl Lighting {
    /// A world with nothing but ambient light and a sun.
    pub(super) const fn plain(format: TextureFormat) -> Self {
        Self {
            format,
            is_physical: false,
            is_hdr: false,
            has_panorama: false,
            has_shadows: false,
            has_cascades: false,
            has_lamp: false,
            has_more_lamps: false,
            has_special_lamps: false,
            has_fog: false,
        }
    }

    /// High quality keeps shadows, lamps and fog in every shader. A graphics card skips them
    /// cheaply, and turning them on then needs no new pipeline.
    pub(super) fn new(gpu: &Gpu, world: &World, plan: &FramePlan) -> Self {
        let is_high = !gpu.is_low_quality();
        let lamp_count = lamps_in_use(gpu, world).count();
        let has_special_lamps = is_high
            || lamps_in_use(gpu, world)
                .any(|lamp| backend::lamp_cone(lamp).is_some() || backend::is_inverse_square(lamp));
        Self {
            format: plan.scene_format,
            is_physical: world.environment.is_some(),
            is_hdr: plan.is_hdr,
            has_panorama: world.environment.is_some_and(|environment| environment.map.is_some()),
            has_shadows: is_high || world.sun.shadows,
            has_cascades: world.sun.shadows && world.sun.shadow_distance.is_some(),
            has_lamp: !is_high && lamp_count > 0,
            has_more_lamps: is_high || lamp_count > 1,
            has_special_lamps,
            has_fog: is_high || world.fog.is_some(),
        }
    }

    /// Whether to use `shaders/vertex_lit.wgsl` for the surfaces that it supports.
    pub(super) fn uses_vertex_lighting(self) -> bool {
        !(self.has_more_lamps || self.has_special_lamps || self.has_cascades)
    }

    pub(super) fn constants(self, gpu: &Gpu) -> [(&'static str, f64); 9] {
        let flags = [
            ("is_high_quality", !gpu.is_low_quality()),
            ("is_hdr", self.is_hdr),
            ("has_panorama", self.has_panorama),
            ("has_shadows", self.has_shadows),
            ("has_cascades", self.has_cascades),
            ("has_lamp", self.has_lamp),
            ("has_more_lamps", self.has_more_lamps),
            ("has_special_lamps", self.has_special_lamps),
            ("has_fog", self.has_fog),
        ];
        flags.map(|(name, is_on)| (name, f64::from(is_on)))
    }
}
