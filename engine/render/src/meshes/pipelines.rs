//! Creates and caches the pipelines of `shaders/world.wgsl`.

use std::collections::HashMap;

use coinop_assets::{Assets, Handle, Shader};
use wgpu::{BindGroupLayout, BlendState, RenderPipeline, ShaderModule};

use super::batch::MeshInstance;
use super::dynamic_batch::BatchedVertex;
use super::models::Vertex;
use super::pass_bindings::PassBindings;
use super::pbr::PbrAttributes;
use super::skinning::SkinAttributes;
use super::variant::{Lighting, SurfaceKind, Variant};
use crate::gpu::Gpu;
use crate::pipeline::{Pass, PipelineSpec, UNIFORM, VertexLayout};
use crate::shading::CustomPipelines;

macro_rules! world_source {
    ($($more:literal),*) => {
        concat!(
            include_str!("../shaders/world.wgsl"),
            include_str!("../shaders/backdrop.wgsl"),
            include_str!("../shaders/lights.wgsl"),
            $(include_str!($more)),*
        )
    };
}

const SOURCE: &str = world_source!("../shaders/vertex_lit.wgsl");
const PBR_SOURCE: &str = world_source!("../shaders/pbr.wgsl");
const CUSTOM_SOURCE: &str = world_source!("../shaders/pbr.wgsl", "../shaders/shaded_mesh.wgsl");
const MESH_BUFFERS: &[Option<VertexLayout>] = &[Some(Vertex::LAYOUT), Some(MeshInstance::LAYOUT)];
const SKINNED_BUFFERS: &[Option<VertexLayout>] =
    &[Some(Vertex::LAYOUT), Some(MeshInstance::LAYOUT), Some(SkinAttributes::LAYOUT)];

/// What is drawn behind the meshes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Background {
    Gradient(Pass),
    Sky(Lighting),
}

pub(super) struct Pipelines {
    pub(super) globals_layout: BindGroupLayout,
    shadow_layout: BindGroupLayout,
    world_layout: BindGroupLayout,
    /// Keyed by whether the mesh is skinned.
    pub(super) shadows: HashMap<bool, RenderPipeline>,
    pub(super) backgrounds: HashMap<Background, RenderPipeline>,
    pub(super) variants: HashMap<Variant, RenderPipeline>,
    pub(super) dynamic_batch: HashMap<Lighting, RenderPipeline>,
    pub(super) custom: CustomPipelines<Variant>,
    shader: ShaderModule,
    /// This is compiled when a material first needs it.
    pbr_shader: Option<ShaderModule>,
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu, bindings: &PassBindings) -> Self {
        Self {
            globals_layout: gpu.group_layout("globals", &[UNIFORM]),
            shadow_layout: bindings.shadow_layout.clone(),
            world_layout: bindings.world_layout.clone(),
            shadows: HashMap::new(),
            backgrounds: HashMap::new(),
            variants: HashMap::new(),
            dynamic_batch: HashMap::new(),
            custom: CustomPipelines::new(CUSTOM_SOURCE),
            shader: gpu.compile_shader("world.wgsl", SOURCE),
            pbr_shader: None,
        }
    }

    pub(super) fn prepare_background(&mut self, gpu: &Gpu, background: Background) {
        self.backgrounds.entry(background).or_insert_with(|| {
            let groups = [&self.globals_layout, &self.world_layout];
            match background {
                Background::Gradient(pass) => {
                    let entries = ("backdrop_vertex", "backdrop_fragment");
                    PipelineSpec::new("backdrop", pass, &self.shader, entries, &groups[..1])
                        .create(gpu)
                }
                Background::Sky(lighting) => {
                    let entries = ("backdrop_vertex", "sky_fragment");
                    let spec = PipelineSpec::new(
                        "sky",
                        Pass::World(lighting.format),
                        &self.shader,
                        entries,
                        &groups,
                    );
                    PipelineSpec { constants: &lighting.constants(gpu), ..spec }.create(gpu)
                }
            }
        });
    }

    pub(super) fn prepare_shadows(&mut self, gpu: &Gpu, skinned: bool) {
        self.shadows.entry(skinned).or_insert_with(|| {
            let (vertex, buffers) = if skinned {
                ("skinned_shadow_vertex", SKINNED_BUFFERS)
            } else {
                ("shadow_vertex", MESH_BUFFERS)
            };
            let groups = [&self.globals_layout, &self.shadow_layout];
            let spec =
                PipelineSpec::new("shadows", Pass::Shadow, &self.shader, (vertex, ""), &groups);
            PipelineSpec { buffers, ..spec }.create(gpu)
        });
    }

    pub(super) fn prepare_dynamic_batch(&mut self, gpu: &Gpu, lighting: Lighting) {
        self.dynamic_batch.entry(lighting).or_insert_with(|| {
            let entries = if lighting.uses_vertex_lighting() {
                ("vertex_lit_batched_vertex", "vertex_lit_untextured_fragment")
            } else {
                ("batched_vertex", "untextured_fragment")
            };
            let groups = [&self.globals_layout, &self.world_layout];
            let pass = Pass::World(lighting.format);
            let mut spec = PipelineSpec::new("dynamic batch", pass, &self.shader, entries, &groups);
            spec.primitive.cull_mode = Some(wgpu::Face::Back);
            let constants = &lighting.constants(gpu);
            PipelineSpec { buffers: &[Some(BatchedVertex::LAYOUT)], constants, ..spec }.create(gpu)
        });
    }

    pub(super) fn prepare(
        &mut self,
        gpu: &Gpu,
        assets: &Assets,
        variant: Variant,
        shader: Option<Handle<Shader>>,
        [material_layout, params_layout]: [&BindGroupLayout; 2],
    ) {
        self.prepare_shadows(gpu, variant.skinned);
        let groups = [&self.globals_layout, &self.world_layout, material_layout, params_layout];
        if let Some(shader) = shader {
            let prefix = if variant.pbr.is_some() { "pbr_" } else { "" };
            self.custom.prepare(gpu, assets, (shader, variant), |label, module| {
                let fragment = match variant.surface {
                    SurfaceKind::Blended => "shaded_blended_fragment",
                    _ => "shaded_opaque_fragment",
                };
                variant.create(gpu, label, (module, prefix, fragment), &groups)
            });
            if self.custom.get(shader, variant).is_some() {
                return;
            }
        }
        self.variants.entry(variant).or_insert_with(|| {
            let fragment = match variant.surface {
                SurfaceKind::Untextured => "untextured_fragment",
                SurfaceKind::Textured => "textured_fragment",
                SurfaceKind::CutOut => "cut_out_fragment",
                SurfaceKind::Blended => "blended_fragment",
            };
            let label = format!("meshes {variant:?}");
            if variant.pbr.is_some() {
                let compile = || gpu.compile_shader("pbr.wgsl", PBR_SOURCE);
                let shader = (&*self.pbr_shader.get_or_insert_with(compile), "pbr_", fragment);
                return variant.create(gpu, &label, shader, &groups[..3]);
            }
            // A vertex shader cannot tell which side of a double-sided triangle is visible.
            let has_lit_back = variant.double_sided && variant.is_lit;
            let is_vertex_lit = variant.lighting.uses_vertex_lighting() && !has_lit_back;
            let prefix = if is_vertex_lit { "vertex_lit_" } else { "" };
            variant.create(gpu, &label, (&self.shader, prefix, fragment), &groups[..3])
        });
    }
}

impl Variant {
    /// Creates this variant's pipeline. `prefix` is prepended to both entry points' names.
    fn create(
        self,
        gpu: &Gpu,
        label: &str,
        (shader, prefix, fragment): (&ShaderModule, &str, &str),
        groups: &[&BindGroupLayout],
    ) -> RenderPipeline {
        let vertex = if self.skinned { "skinned_vertex" } else { "mesh_vertex" };
        let mut buffers = if self.skinned { SKINNED_BUFFERS } else { MESH_BUFFERS }.to_vec();
        let constants = [
            ("is_lit", f64::from(self.is_lit)),
            ("texture_is_render_target", f64::from(self.texture_is_render_target)),
        ];
        let mut constants = [&self.lighting.constants(gpu)[..], &constants].concat();
        if let Some(maps) = self.pbr {
            buffers.push(Some(PbrAttributes::LAYOUT));
            constants.extend(maps.constants());
        }
        let [vertex, fragment] = [vertex, fragment].map(|name| format!("{prefix}{name}"));
        let mut spec = PipelineSpec::new(
            label,
            Pass::World(self.lighting.format),
            shader,
            (&vertex, &fragment),
            groups,
        );
        spec.primitive.cull_mode = self.culled;
        let blend = (self.surface == SurfaceKind::Blended)
            .then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        PipelineSpec { buffers: &buffers, constants: &constants, blend, ..spec }.create(gpu)
    }
}
