//! The pipelines of `shaders/quad.wgsl`, alone and with a game's shader.

use coinop_assets::Assets;

use super::Sheet;
use super::batches::{Draw, Form};
use super::crowds::{Member, TWIN_LAYOUTS};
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
    own: [Option<wgpu::RenderPipeline>; 12],
    shaded: ShadedPipelines<bool>,
}

fn variant(draw: &Draw) -> usize {
    let form = match draw.form {
        Form::Quads => 0,
        Form::Members => 1,
        Form::Twins(_) => 2,
    };
    let switches = [draw.sheet == Sheet::Billboards, draw.is_plain];
    switches.into_iter().fold(form, |number, switch| number * 2 + usize::from(switch))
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
            let (buffers, vertex, plain_vertex): (&[_], _, _) = match draw.form {
                Form::Quads => (&[Some(Quad::LAYOUT)], "quad_vertex", "plain_quad_vertex"),
                Form::Members => (&[Some(Member::LAYOUT)], "crowd_vertex", "plain_crowd_vertex"),
                Form::Twins(_) => (&TWIN_LAYOUTS, "twin_vertex", "plain_twin_vertex"),
            };
            let entries = match draw.is_plain {
                true => (plain_vertex, "plain_fragment"),
                false => (vertex, "quad_fragment"),
            };
            let spec = spec("quads", pass, &self.module, entries, &groups[..2]);
            PipelineSpec { buffers, ..spec }.create(gpu)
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
