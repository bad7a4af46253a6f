//! The pipelines of `shaders/quad.wgsl`, alone and with a game's shader.

use coinop_assets::Assets;

use super::Sheet;
use super::batches::Draw;
use super::quad::Quad;
use crate::gpu::Gpu;
use crate::pipeline::{Pass, PipelineSpec, shader};
use crate::shading::{Params, ShadedPipelines};

const SOURCE: &str = include_str!("../shaders/quad.wgsl");
const SHADED_SOURCE: &str =
    concat!(include_str!("../shaders/quad.wgsl"), include_str!("../shaders/shaded_quad.wgsl"));

pub(super) struct Pipelines {
    /// Those of the plane, the page and a shader's parameters.
    layouts: [wgpu::BindGroupLayout; 3],
    format: wgpu::TextureFormat,
    /// Flat, and in the world.
    plain: [wgpu::RenderPipeline; 2],
    shaded: ShadedPipelines<bool>,
}

impl Pipelines {
    pub(super) fn new(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        layouts: [&wgpu::BindGroupLayout; 3],
    ) -> Self {
        let (module, entries) =
            (shader(gpu, "quad.wgsl", SOURCE), ("quad_vertex", "quad_fragment"));
        let plain = [("canvas quads", Pass::Flat(format)), ("billboards", Pass::World(format))]
            .map(|(label, pass)| spec(label, pass, &module, entries, &layouts[..2]).create(gpu));
        let shaded = ShadedPipelines::new(SHADED_SOURCE);
        Self { layouts: layouts.map(Clone::clone), format, plain, shaded }
    }

    pub(super) fn require(&mut self, gpu: &Gpu, assets: &Assets, draw: &Draw) {
        let Some(used) = draw.shading else { return };
        let in_world = draw.sheet == Sheet::Billboards;
        self.shaded.require((gpu, assets), (used.shader, in_world), |label, module| {
            let pass = if in_world { Pass::World(self.format) } else { Pass::Flat(self.format) };
            let entries = ("shaded_vertex", "shaded_fragment");
            spec(label, pass, module, entries, &self.layouts.each_ref()).create(gpu)
        });
    }

    pub(super) fn bind(&self, pass: &mut wgpu::RenderPass<'_>, params: &Params, draw: &Draw) {
        let in_world = draw.sheet == Sheet::Billboards;
        match draw.shading.and_then(|used| Some((used, self.shaded.get(used.shader, in_world)?))) {
            Some((used, pipeline)) => {
                pass.set_pipeline(pipeline);
                params.bind(pass, 2, used);
            }
            None => pass.set_pipeline(&self.plain[usize::from(in_world)]),
        }
    }
}

fn spec<'a>(
    label: &'a str,
    pass: Pass,
    shader: &'a wgpu::ShaderModule,
    entries: (&'a str, &'a str),
    groups: &'a [&'a wgpu::BindGroupLayout],
) -> PipelineSpec<'a> {
    PipelineSpec {
        label,
        pass,
        shader,
        entries,
        groups,
        buffers: &[Some(Quad::LAYOUT)],
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        constants: &[],
        blended: true,
    }
}
