//! The engine's own full-screen passes: bloom, tone mapping, applying the 2D light and upscaling.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use coinop_scene::Scene;
use glam::UVec2;
use wgpu::{
    BindGroupLayout, BlendComponent, BlendFactor, BlendState, RenderPass, RenderPipeline,
    ShaderModule, TextureFormat,
};

use crate::buffer::UniformBuffer;
use crate::frame_plan::FramePlan;
use crate::gpu::Gpu;
use crate::pipeline::{ADDITIVE, Pass, PipelineSpec, UNIFORM};
use crate::quads::Atlas;
use crate::targets::Target;

pub(crate) const BLOOM_LEVELS: usize = 5;
/// The shorter side of the largest level. It is fixed, so that a glow looks the same on any screen.
const BLOOM_PIXELS: f32 = 270.0;

/// The fragment shaders of `shaders/post_processing.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Filter {
    Copy,
    /// Multiplies the target by twice the light map.
    Light,
    Threshold,
    Downsample,
    /// Adds to the target.
    Upsample,
    /// Reads the picture and its bloom.
    ToneMap,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Settings {
    /// It is 0 if there is no tone mapping.
    exposure: f32,
    bloom_strength: f32,
    bloom_threshold: f32,
    padding: f32,
}

pub(crate) struct PostProcessing {
    shader: ShaderModule,
    settings_layout: BindGroupLayout,
    texture_layout: BindGroupLayout,
    settings: UniformBuffer,
    pipelines: HashMap<(Filter, TextureFormat), RenderPipeline>,
}

pub(crate) fn bloom_size(screen: UVec2, level: usize) -> UVec2 {
    let scale = (BLOOM_PIXELS / screen.min_element() as f32).min(0.5) / (1 << level) as f32;
    (screen.as_vec2() * scale).ceil().as_uvec2()
}

impl PostProcessing {
    pub(crate) fn new(gpu: &Gpu, atlas: &Atlas) -> Self {
        let label = "post_processing.wgsl";
        let settings_layout = gpu.group_layout(label, &[UNIFORM]);
        Self {
            shader: gpu.compile_shader(label, include_str!("shaders/post_processing.wgsl")),
            settings: UniformBuffer::new::<Settings>(gpu, label, &settings_layout, 1),
            settings_layout,
            texture_layout: atlas.layout.clone(),
            pipelines: HashMap::new(),
        }
    }

    pub(crate) fn prepare(&self, gpu: &Gpu, scene: &Scene, plan: &FramePlan) {
        let settings = Settings {
            exposure: scene.tone_mapping.map_or(0.0, |mapping| mapping.exposure.max(1e-9)),
            bloom_strength: plan
                .bloom
                .map_or(0.0, |bloom| bloom.strength.max(0.0) / BLOOM_LEVELS as f32),
            bloom_threshold: plan.bloom.map_or(0.0, |bloom| bloom.threshold.max(0.0)),
            padding: 0.0,
        };
        self.settings.write(gpu, &settings);
    }

    /// Returns a filter's pipeline for targets of this format, first creating it if it is new.
    pub(crate) fn pipeline(
        &mut self,
        gpu: &Gpu,
        filter: Filter,
        format: TextureFormat,
    ) -> &RenderPipeline {
        self.pipelines.entry((filter, format)).or_insert_with(|| {
            let (fragment, blend) = filter.entry_point_and_blend();
            let groups = [&self.settings_layout, &self.texture_layout, &self.texture_layout];
            let entries = ("screen_vertex", fragment);
            let mut spec =
                PipelineSpec::new(fragment, Pass::Flat(format), &self.shader, entries, &groups);
            spec.primitive.topology = wgpu::PrimitiveTopology::TriangleStrip;
            let constants = &[("is_high_quality", f64::from(!gpu.is_low_quality()))];
            PipelineSpec { constants, blend, ..spec }.create(gpu)
        })
    }

    /// Fills the pass's target, which has this format. Returns the number of draw calls.
    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut RenderPass,
        filter: Filter,
        format: TextureFormat,
        sources: [&Target; 2],
    ) -> usize {
        pass.set_pipeline(self.pipeline(gpu, filter, format));
        pass.set_bind_group(0, &self.settings.group, &[]);
        pass.set_bind_group(1, &sources[0].group, &[]);
        pass.set_bind_group(2, &sources[1].group, &[]);
        pass.draw(0..4, 0..1);
        1
    }
}

impl Filter {
    fn entry_point_and_blend(self) -> (&'static str, Option<BlendState>) {
        let factors = |src_factor, dst_factor| BlendComponent {
            src_factor,
            dst_factor,
            ..BlendComponent::OVER
        };
        let multiply_by_double = BlendState {
            color: factors(BlendFactor::Dst, BlendFactor::Src),
            alpha: factors(BlendFactor::Zero, BlendFactor::One),
        };
        match self {
            Self::Copy => ("copy_fragment", None),
            Self::Light => ("copy_fragment", Some(multiply_by_double)),
            Self::Threshold => ("threshold_fragment", None),
            Self::Downsample => ("downsample_fragment", None),
            Self::Upsample => ("upsample_fragment", Some(ADDITIVE)),
            Self::ToneMap => ("tone_map_fragment", None),
        }
    }
}
