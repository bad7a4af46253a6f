//! Creates and caches the pipelines of `shaders/quad.wgsl`, with and without a game's shader.

use std::collections::HashMap;

use coinop_assets::Assets;
use wgpu::{BindGroupLayout, RenderPass, RenderPipeline, ShaderModule};

use super::blend::Factors;
use super::draw_calls::{DrawCall, InstanceFormat};
use super::quad::Quad;
use super::sprite_batch::{POSITION_LAYOUTS, SpriteInstance};
use crate::gpu::Gpu;
use crate::lighting_2d::NORMALS_FORMAT;
use crate::pipeline::{Pass, PipelineSpec};
use crate::shading::{CustomPipelines, ShaderParams};

const SOURCE: &str =
    concat!(include_str!("../shaders/quad.wgsl"), include_str!("../shaders/quad_normals.wgsl"));
const CUSTOM_SOURCE: &str =
    concat!(include_str!("../shaders/quad.wgsl"), include_str!("../shaders/shaded_quad.wgsl"));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fragment {
    Full,
    Simple,
    Normal,
}

/// The key of a built-in pipeline.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pass: Pass,
    format: InstanceFormat,
    fragment: Fragment,
    factors: Factors,
}

impl Variant {
    pub(super) fn of(draw: &DrawCall, pass: Pass) -> Self {
        let format = match draw.format {
            InstanceFormat::PositionsOnly(_) => InstanceFormat::PositionsOnly(0),
            InstanceFormat::RotatedSprites if !draw.is_simple => InstanceFormat::Sprites,
            format => format,
        };
        let fragment = if draw.is_simple { Fragment::Simple } else { Fragment::Full };
        Self { pass, format, fragment, factors: draw.blending.factors }
    }

    /// The variant that draws the same quads' normals.
    pub(super) fn of_normals(draw: &DrawCall) -> Self {
        Self { fragment: Fragment::Normal, ..Self::of(draw, Pass::Flat(NORMALS_FORMAT)) }
    }

    fn create(
        self,
        gpu: &Gpu,
        label: &str,
        module: &ShaderModule,
        entries: (&str, &str),
        groups: &[&BindGroupLayout],
    ) -> RenderPipeline {
        let buffers: &[_] = match self.format {
            InstanceFormat::Quads => &[Some(Quad::LAYOUT)],
            InstanceFormat::Sprites | InstanceFormat::RotatedSprites => {
                &[Some(SpriteInstance::LAYOUT)]
            }
            InstanceFormat::PositionsOnly(_) => &POSITION_LAYOUTS,
        };
        let mut spec = PipelineSpec::new(label, self.pass, module, entries, groups);
        spec.primitive.topology = wgpu::PrimitiveTopology::TriangleStrip;
        PipelineSpec { buffers, blend: Some(self.factors.state()), ..spec }.create(gpu)
    }
}

pub(super) struct Pipelines {
    /// The bind group layouts of the camera, the atlas page and a game shader's parameters.
    layouts: [BindGroupLayout; 3],
    module: ShaderModule,
    built_in: HashMap<Variant, RenderPipeline>,
    custom: CustomPipelines<(Pass, Factors)>,
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu, layouts: [&BindGroupLayout; 3]) -> Self {
        let layouts = layouts.map(Clone::clone);
        // A sprite needs no perspective correction, but OpenGL ES cannot turn it off.
        let source = match gpu.adapter.get_info().backend {
            wgpu::Backend::Vulkan => {
                &SOURCE.replace("@interpolate(perspective)", "@interpolate(linear)")
            }
            _ => SOURCE,
        };
        let module = gpu.compile_shader("quad.wgsl", source);
        let custom = CustomPipelines::new(CUSTOM_SOURCE);
        Self { layouts, module, built_in: HashMap::new(), custom }
    }

    pub(super) fn prepare(
        &mut self,
        gpu: &Gpu,
        assets: &Assets,
        draw: &DrawCall,
        variant: Variant,
    ) {
        let [camera, page, params] = &self.layouts;
        if let Some(binding) = draw.shading.filter(|_| variant.fragment != Fragment::Normal) {
            let key = (binding.shader, (variant.pass, variant.factors));
            self.custom.prepare(gpu, assets, key, |label, module| {
                variant.create(
                    gpu,
                    label,
                    module,
                    ("shaded_vertex", "shaded_fragment"),
                    &[camera, page, params],
                )
            });
        }
        self.built_in.entry(variant).or_insert_with(|| {
            let vertex = match variant.format {
                InstanceFormat::Quads => "quad_vertex",
                InstanceFormat::Sprites | InstanceFormat::RotatedSprites => "sprite_vertex",
                InstanceFormat::PositionsOnly(_) => "position_vertex",
            };
            let simple_vertex = format!("simple_{vertex}");
            let (entries, groups): (_, &[_]) = match variant.fragment {
                Fragment::Full => ((vertex, "quad_fragment"), &[camera, page]),
                Fragment::Simple if variant.format == InstanceFormat::RotatedSprites => {
                    (("rotated_sprite_vertex", "rotated_fragment"), &[camera, page])
                }
                Fragment::Simple => ((&*simple_vertex, "simple_fragment"), &[camera, page]),
                Fragment::Normal => ((vertex, "normal_fragment"), &[camera, page, page]),
            };
            variant.create(gpu, "quads", &self.module, entries, groups)
        });
    }

    pub(super) fn bind(
        &self,
        pass: &mut RenderPass,
        params: &ShaderParams,
        draw: &DrawCall,
        variant: Variant,
    ) {
        if let Some(binding) = draw.shading.filter(|_| variant.fragment != Fragment::Normal)
            && let Some(pipeline) = self.custom.get(binding.shader, (variant.pass, variant.factors))
        {
            pass.set_pipeline(pipeline);
            params.bind(pass, 2, binding);
        } else {
            pass.set_pipeline(&self.built_in[&variant]);
        }
    }
}
