//! Draws the 2D blend modes, with fixed-function blending where that is enough.
//!
//! WebGL2 cannot read the target that it draws on. For the other modes, a group of items is
//! therefore drawn to a texture, and `shaders/blend.wgsl` combines that with the picture so far.

use std::collections::HashMap;

use coinop_assets::BlendMode;
use wgpu::{
    BindGroup, BindGroupLayout, BlendComponent, BlendFactor, BlendState, RenderPass,
    RenderPipeline, TextureFormat,
};

use crate::gpu::Gpu;
use crate::pipeline::{Pass, PipelineSpec};

/// How a draw call is combined with what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Blending {
    pub(super) factors: Factors,
    /// The mode and number of its group, if the group is drawn to a texture and blended as a whole.
    pub(super) group: Option<(BlendMode, u32)>,
}

/// The fixed-function blend states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Factors {
    #[default]
    Over,
    Add,
    Multiply,
    Screen,
}

impl Blending {
    pub(super) fn new(mode: BlendMode, group: u32, is_backdrop_opaque: bool) -> Self {
        let factors = match mode {
            BlendMode::Normal => Factors::Over,
            BlendMode::Add => Factors::Add,
            BlendMode::Screen => Factors::Screen,
            // The factors for this mode would turn an item black where nothing is behind it.
            BlendMode::Multiply if is_backdrop_opaque => Factors::Multiply,
            _ => return Self { factors: Factors::Over, group: Some((mode, group)) },
        };
        Self { factors, group: None }
    }
}

impl Factors {
    pub(super) fn state(self) -> BlendState {
        let (src_factor, dst_factor) = match self {
            Self::Over => (BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
            Self::Add => (BlendFactor::One, BlendFactor::One),
            Self::Multiply => (BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha),
            Self::Screen => (BlendFactor::One, BlendFactor::OneMinusSrc),
        };
        let color = BlendComponent { src_factor, dst_factor, ..BlendComponent::OVER };
        BlendState { color, alpha: if self == Self::Add { color } else { BlendComponent::OVER } }
    }
}

/// The pipelines that blend a group's texture. Each is created when it is first needed.
#[derive(Default)]
pub(crate) struct GroupBlender {
    pipelines: HashMap<(BlendMode, TextureFormat), RenderPipeline>,
}

impl GroupBlender {
    pub(super) fn prepare(
        &mut self,
        gpu: &Gpu,
        texture_layout: &BindGroupLayout,
        mode: BlendMode,
        format: TextureFormat,
    ) {
        self.pipelines.entry((mode, format)).or_insert_with(|| {
            let module = gpu.compile_shader("blend.wgsl", include_str!("../shaders/blend.wgsl"));
            let entries = ("blend_vertex", "blend_fragment");
            let groups = [texture_layout; 2];
            let spec = PipelineSpec::new("blend", Pass::Flat(format), &module, entries, &groups);
            PipelineSpec { constants: &[("MODE", f64::from(mode as u8))], ..spec }.create(gpu)
        });
    }

    /// Fills the pass's target. `textures` are the picture so far and then the group's items.
    pub(crate) fn draw(
        &self,
        pass: &mut RenderPass,
        mode: BlendMode,
        format: TextureFormat,
        textures: [&BindGroup; 2],
    ) -> usize {
        let Some(pipeline) = self.pipelines.get(&(mode, format)) else { return 0 };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, textures[0], &[]);
        pass.set_bind_group(1, textures[1], &[]);
        pass.draw(0..3, 0..1);
        1
    }
}
