//! The pipelines of the world's shaders. Those for meshes are made when first needed.

use std::collections::HashMap;

use coinop_assets::{Assets, Handle, Material, Shader};
use coinop_scene::Quality;

use super::batch::Instance;
use super::huddle::Placed;
use super::models::Vertex;
use super::postures::{Binding, POSTURES};
use crate::gpu::Gpu;
use crate::pipeline::{Pass, PipelineSpec, UNIFORM, group_layout, shader, texture};
use crate::shading::ShadedPipelines;

const SOURCE: &str =
    concat!(include_str!("../shaders/world.wgsl"), include_str!("../shaders/corner_lit.wgsl"));
const SHADED_SOURCE: &str =
    concat!(include_str!("../shaders/world.wgsl"), include_str!("../shaders/shaded_mesh.wgsl"));
const MESH_BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] =
    &[Some(Vertex::LAYOUT), Some(Instance::LAYOUT)];
const POSED_BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] =
    &[Some(Vertex::LAYOUT), Some(Instance::LAYOUT), Some(Binding::LAYOUT)];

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
    pub(super) posed: bool,
    pub(super) picture_is_drawn: bool,
    pub(super) is_lit: bool,
    pub(super) setting: Setting,
}

/// What a world has that every surface in it must work out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Setting {
    pub(super) has_shadows: bool,
    pub(super) has_lamp: bool,
    pub(super) has_more_lamps: bool,
    pub(super) has_fog: bool,
}

impl Setting {
    /// Whether `shaders/corner_lit.wgsl` is used for what it can draw.
    fn lights_corners(self, gpu: &Gpu) -> bool {
        gpu.quality == Quality::Low && !self.has_more_lamps
    }

    fn constants(self, gpu: &Gpu) -> [(&'static str, f64); 5] {
        [
            ("is_high_quality", f64::from(gpu.quality != Quality::Low)),
            ("has_shadows", f64::from(self.has_shadows)),
            ("has_lamp", f64::from(self.has_lamp)),
            ("has_more_lamps", f64::from(self.has_more_lamps)),
            ("has_fog", f64::from(self.has_fog)),
        ]
    }
}

pub(super) struct Pipelines {
    pub(super) globals_layout: wgpu::BindGroupLayout,
    pub(super) postures_layout: wgpu::BindGroupLayout,
    /// The postures and the shadow map.
    pub(super) shadow_layout: wgpu::BindGroupLayout,
    pub(super) shadow: wgpu::RenderPipeline,
    pub(super) posed_shadow: Option<wgpu::RenderPipeline>,
    pub(super) backdrop_in_world: wgpu::RenderPipeline,
    pub(super) backdrop_flat: wgpu::RenderPipeline,
    pub(super) variants: HashMap<Variant, wgpu::RenderPipeline>,
    pub(super) for_huddle: HashMap<Setting, wgpu::RenderPipeline>,
    pub(super) shaded: ShadedPipelines<Variant>,
    shader: wgpu::ShaderModule,
    format: wgpu::TextureFormat,
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let shader = shader(gpu, "world.wgsl", SOURCE);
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
                &[POSTURES, texture(wgpu::TextureSampleType::Depth), comparison],
            ),
            postures_layout: group_layout(gpu, "postures", &[POSTURES]),
            posed_shadow: None,
            variants: HashMap::new(),
            for_huddle: HashMap::new(),
            shaded: ShadedPipelines::new(SHADED_SOURCE),
            globals_layout,
            shader,
            format,
        }
    }

    pub(super) fn require_for_huddle(&mut self, gpu: &Gpu, setting: Setting) {
        self.for_huddle.entry(setting).or_insert_with(|| {
            let spec = PipelineSpec {
                label: "small models",
                pass: Pass::World(self.format),
                shader: &self.shader,
                entries: match setting.lights_corners(gpu) {
                    true => ("corner_lit_placed_vertex", "corner_lit_plain_fragment"),
                    false => ("placed_vertex", "plain_fragment"),
                },
                groups: &[&self.globals_layout, &self.shadow_layout],
                buffers: &[Some(Placed::LAYOUT)],
                primitive: wgpu::PrimitiveState {
                    cull_mode: Some(wgpu::Face::Back),
                    ..Default::default()
                },
                constants: &setting.constants(gpu),
                blended: false,
            };
            spec.create(gpu)
        });
    }

    pub(super) fn require(
        &mut self,
        (gpu, assets): (&Gpu, &Assets),
        variant: Variant,
        shader: Option<Handle<Shader>>,
        [material_layout, params_layout]: [&wgpu::BindGroupLayout; 2],
    ) {
        if variant.posed && self.posed_shadow.is_none() {
            let spec = PipelineSpec {
                label: "posed shadows",
                pass: Pass::Shadow,
                shader: &self.shader,
                entries: ("posed_shadow_vertex", ""),
                groups: &[&self.globals_layout, &self.postures_layout],
                buffers: POSED_BUFFERS,
                primitive: wgpu::PrimitiveState::default(),
                constants: &[],
                blended: false,
            };
            self.posed_shadow = Some(spec.create(gpu));
        }
        let groups = [&self.globals_layout, &self.shadow_layout, material_layout, params_layout];
        if let Some(shader) = shader {
            self.shaded.require((gpu, assets), (shader, variant), |label, module| {
                let fragment = match variant.finish {
                    Finish::Blended => "shaded_blended_fragment",
                    _ => "shaded_solid_fragment",
                };
                variant.create(gpu, label, self.format, (module, "", fragment), &groups)
            });
            if self.shaded.get(shader, variant).is_some() {
                return;
            }
        }
        self.variants.entry(variant).or_insert_with(|| {
            let fragment = match variant.finish {
                Finish::Plain => "plain_fragment",
                Finish::Textured => "textured_fragment",
                Finish::CutOut => "cut_out_fragment",
                Finish::Blended => "blended_fragment",
            };
            let label = format!("meshes {variant:?}");
            // A corner does not know which side of it will be seen.
            let has_lit_back = variant.double_sided && variant.is_lit;
            let by_corners = variant.setting.lights_corners(gpu) && !has_lit_back;
            let prefix = if by_corners { "corner_lit_" } else { "" };
            variant.create(gpu, &label, self.format, (&self.shader, prefix, fragment), &groups[..3])
        });
    }
}

impl Variant {
    /// `prefix` goes before the names of both the vertex and the fragment function.
    fn create(
        self,
        gpu: &Gpu,
        label: &str,
        format: wgpu::TextureFormat,
        (shader, prefix, fragment): (&wgpu::ShaderModule, &str, &str),
        groups: &[&wgpu::BindGroupLayout],
    ) -> wgpu::RenderPipeline {
        let (vertex, buffers) = match self.posed {
            true => ("posed_vertex", POSED_BUFFERS),
            false => ("mesh_vertex", MESH_BUFFERS),
        };
        let own = [
            ("is_lit", f64::from(self.is_lit)),
            ("picture_is_drawn", f64::from(self.picture_is_drawn)),
        ];
        let spec = PipelineSpec {
            label,
            pass: Pass::World(format),
            shader,
            entries: (&[prefix, vertex].concat(), &[prefix, fragment].concat()),
            groups,
            buffers,
            primitive: wgpu::PrimitiveState {
                front_face: if self.mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
                cull_mode: (!self.double_sided).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            constants: &[&self.setting.constants(gpu)[..], &own].concat(),
            blended: self.finish == Finish::Blended,
        };
        spec.create(gpu)
    }
}
