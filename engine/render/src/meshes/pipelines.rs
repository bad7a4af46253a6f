//! The pipelines of `shaders/world.wgsl`. Those for meshes are made when first needed.

use std::collections::HashMap;

use coinop_assets::Material;
use coinop_scene::Quality;

use super::Instance;
use super::models::Vertex;
use crate::gpu::Gpu;
use crate::pipeline::{Pass, PipelineSpec, UNIFORM, group_layout, shader, texture};

const MESH_BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] =
    &[Some(Vertex::LAYOUT), Some(Instance::LAYOUT)];

/// Which fragment function a surface needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Finish {
    Plain,
    Textured,
    CutOut,
    Blended,
}

impl Finish {
    pub(super) fn of(material: &Material) -> Self {
        match material {
            Material { translucent: true, .. } => Self::Blended,
            Material { alpha_cutoff: Some(_), .. } => Self::CutOut,
            Material { texture: Some(_), .. } => Self::Textured,
            _ => Self::Plain,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub(super) finish: Finish,
    pub(super) double_sided: bool,
    /// A mirroring turns anticlockwise triangles clockwise.
    pub(super) mirrored: bool,
}

pub(super) struct Pipelines {
    pub(super) globals_layout: wgpu::BindGroupLayout,
    pub(super) shadow_layout: wgpu::BindGroupLayout,
    pub(super) shadow: wgpu::RenderPipeline,
    pub(super) backdrop_in_world: wgpu::RenderPipeline,
    pub(super) backdrop_flat: wgpu::RenderPipeline,
    pub(super) variants: HashMap<Variant, wgpu::RenderPipeline>,
    shader: wgpu::ShaderModule,
    format: wgpu::TextureFormat,
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let shader = shader(gpu, "world.wgsl", include_str!("../shaders/world.wgsl"));
        let globals_layout = group_layout(gpu, "globals", &[UNIFORM]);
        let comparison = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let simple = |label, pass, entries, buffers| {
            let (groups, primitive) = (&[&globals_layout], wgpu::PrimitiveState::default());
            PipelineSpec {
                label,
                pass,
                shader: &shader,
                entries,
                groups,
                buffers,
                primitive,
                constants: &[],
                blended: false,
            }
            .create(gpu)
        };
        let backdrop = ("backdrop_vertex", "backdrop_fragment");
        Self {
            shadow: simple("shadows", Pass::Shadow, ("shadow_vertex", ""), MESH_BUFFERS),
            backdrop_in_world: simple(
                "backdrop behind a world",
                Pass::World(format),
                backdrop,
                &[],
            ),
            backdrop_flat: simple("backdrop", Pass::Flat(format), backdrop, &[]),
            shadow_layout: group_layout(
                gpu,
                "shadow map",
                &[texture(wgpu::TextureSampleType::Depth), comparison],
            ),
            variants: HashMap::new(),
            globals_layout,
            shader,
            format,
        }
    }

    pub(super) fn require(
        &mut self,
        gpu: &Gpu,
        variant: Variant,
        material_layout: &wgpu::BindGroupLayout,
    ) {
        self.variants.entry(variant).or_insert_with(|| {
            let fragment = match variant.finish {
                Finish::Plain => "plain_fragment",
                Finish::Textured => "textured_fragment",
                Finish::CutOut => "cut_out_fragment",
                Finish::Blended => "blended_fragment",
            };
            let spec = PipelineSpec {
                label: &format!("meshes {variant:?}"),
                pass: Pass::World(self.format),
                shader: &self.shader,
                entries: ("mesh_vertex", fragment),
                groups: &[&self.globals_layout, &self.shadow_layout, material_layout],
                buffers: MESH_BUFFERS,
                primitive: wgpu::PrimitiveState {
                    front_face: if variant.mirrored {
                        wgpu::FrontFace::Cw
                    } else {
                        wgpu::FrontFace::Ccw
                    },
                    cull_mode: (!variant.double_sided).then_some(wgpu::Face::Back),
                    ..Default::default()
                },
                constants: &[("soft_shadows", f64::from(gpu.quality != Quality::Low))],
                blended: variant.finish == Finish::Blended,
            };
            spec.create(gpu)
        });
    }
}
