//! Decides which of the optional passes a scene needs at the current quality.

use coinop_assets::Colour;
use coinop_scene::{Bloom, Scene, backend};
use glam::UVec2;
use wgpu::TextureFormat;

use crate::gpu::Gpu;

#[derive(Clone, Copy)]
pub(crate) struct FramePlan {
    pub(crate) size: UVec2,
    /// The size at which the world is drawn, which may be smaller.
    pub(crate) world_size: UVec2,
    pub(crate) has_world: bool,
    pub(crate) has_2d_lights: bool,
    pub(crate) has_normal_maps: bool,
    pub(crate) bloom: Option<Bloom>,
    /// Whether the world and the canvas are drawn to a high-range target, and then tone mapped.
    pub(crate) is_hdr: bool,
    /// The format of the target that the world and the canvas are drawn to.
    pub(crate) scene_format: TextureFormat,
    pub(crate) output_format: TextureFormat,
}

impl FramePlan {
    pub(crate) fn new(
        gpu: &Gpu,
        scene: &Scene,
        output_format: TextureFormat,
        world_scale: f32,
    ) -> Self {
        let Scene { world, lighting, .. } = scene;
        let size = scene.screen().pixels();
        let bloom = scene.bloom.filter(|_| !gpu.is_low_quality());
        let is_hdr = bloom.is_some() || scene.tone_mapping.is_some();
        let has_2d_lights = (lighting.ambient != Colour::WHITE || !lighting.lights().is_empty())
            && !(lighting.is_decorative && gpu.is_low_quality());
        let has_world = !(world.instances().is_empty() && world.billboards().is_empty());
        Self {
            size,
            world_size: if has_world {
                (size.as_vec2() * world_scale).ceil().as_uvec2()
            } else {
                size
            },
            has_world,
            has_2d_lights,
            has_normal_maps: has_2d_lights && !backend::normal_maps(lighting).is_empty(),
            bloom,
            is_hdr,
            scene_format: if is_hdr { gpu.hdr_format } else { output_format },
            output_format,
        }
    }
}
