//! The pipelines of `shaders/quad.wgsl`, alone and with a game's shader.

use coinop_assets::Assets;

use super::Sheet;
use super::batches::Draw;
use super::crowds::Member;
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
    module: wgpu::ShaderModule,
    /// By [`variant`], each made when it is first needed.
    own: [Option<wgpu::RenderPipeline>; 8],
    shaded: ShadedPipelines<bool>,
}

fn variant(draw: &Draw) -> usize {
    let switches = [draw.sheet == Sheet::Billboards, draw.is_crowd, draw.is_plain];
    switches.into_iter().fold(0, |number, switch| number * 2 + usize::from(switch))
}

impl Pipelines {
    pub(super) fn new(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        layouts: [&wgpu::BindGroupLayout; 3],
    ) -> Self {
        let (module, shaded) =
            (shader(gpu, "quad.wgsl", SOURCE), ShadedPipelines::new(SHADED_SOURCE));
        Self { layouts: layouts.map(Clone::clone), format, module, own: Default::default(), shaded }
    }

    pub(super) fn require(&mut self, gpu: &Gpu, assets: &Assets, draw: &Draw) {
        let (in_world, groups) = (draw.sheet == Sheet::Billboards, self.layouts.each_ref());
        let pass = if in_world { Pass::World(self.format) } else { Pass::Flat(self.format) };
        if let Some(used) = draw.shading {
            self.shaded.require((gpu, assets), (used.shader, in_world), |label, module| {
                spec(label, pass, module, ("shaded_vertex", "shaded_fragment"), &groups).create(gpu)
            });
        }
        self.own[variant(draw)].get_or_insert_with(|| {
            let layout = if draw.is_crowd { Member::LAYOUT } else { Quad::LAYOUT };
            let (vertex, fragment) = match (draw.is_crowd, draw.is_plain) {
                (true, true) => ("plain_crowd_vertex", "plain_fragment"),
                (true, false) => ("crowd_vertex", "quad_fragment"),
                (false, true) => ("plain_quad_vertex", "plain_fragment"),
                (false, false) => ("quad_vertex", "quad_fragment"),
            };
            let spec = spec("quads", pass, &self.module, (vertex, fragment), &groups[..2]);
            PipelineSpec { buffers: &[Some(layout)], ..spec }.create(gpu)
        });
    }

    pub(super) fn bind(&self, pass: &mut wgpu::RenderPass<'_>, params: &Params, draw: &Draw) {
        let in_world = draw.sheet == Sheet::Billboards;
        match draw.shading.and_then(|used| Some((used, self.shaded.get(used.shader, in_world)?))) {
            Some((used, pipeline)) => {
                pass.set_pipeline(pipeline);
                params.bind(pass, 2, used);
            }
            None => self.own[variant(draw)].iter().for_each(|pipeline| pass.set_pipeline(pipeline)),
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
