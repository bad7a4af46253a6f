//! Draws the backdrop (background gradient), the lit meshes and their shadows. All the opaque
//! instances of one part (submesh) of a model share a draw call.

mod batch;
mod draw;
mod dynamic_batch;
mod environment;
mod globals;
mod lamps;
mod materials;
mod mipmaps;
mod models;
mod pass_bindings;
mod pbr;
mod pipelines;
mod shadows;
mod skinning;
mod translucency;
mod variant;
mod warm_up;

use bytemuck::Zeroable;
use coinop_assets::Assets;
use coinop_scene::{Instance, Scene, World, backend};
use wgpu::TextureFormat;

use crate::buffer::{DynamicBuffer, UniformBuffer};
use crate::frame_plan::FramePlan;
use crate::gpu::Gpu;
use crate::pipeline::Pass;
use crate::quads::Atlas;
use crate::shading::{ShaderBinding, ShaderParams};
use batch::{Batch, BatchKey, MeshInstance};
use dynamic_batch::DynamicBatch;
use environment::Environments;
use globals::Globals;
use lamps::LampList;
use materials::Materials;
use models::Models;
use pass_bindings::PassBindings;
use pipelines::{Background, Pipelines};
use shadows::{CASCADES, ShadowViews};
use skinning::Skinning;
use translucency::Translucency;
use variant::Lighting;
use warm_up::WarmUp;

/// Batches a world's instances and draws them. Each `draw` method returns its number of draw calls.
pub(crate) struct Meshes {
    bindings: PassBindings,
    skinning: Skinning,
    environments: Environments,
    /// One for each of the sun's views. The first also serves the world's pass.
    globals: [UniformBuffer; CASCADES],
    shadow_views: ShadowViews,
    pipelines: Pipelines,
    warm_up: WarmUp,
    /// Indexed by `Lighting::is_physical`, which decides how materials are uploaded.
    models: [Models; 2],
    materials: Materials,
    params: ShaderParams,
    /// Indexed by `BatchKey::shading`. Entry 0 is `None`, for instances with no custom shader.
    shader_bindings: Vec<Option<ShaderBinding>>,
    instance_buffer: DynamicBuffer,
    /// The batch key and index of each of the world's instances, sorted by key.
    sorted_keys: Vec<(BatchKey, u32)>,
    instances: Vec<MeshInstance>,
    batches: Vec<Batch>,
    dynamic_batch: DynamicBatch,
    translucency: Translucency,
    lighting: Lighting,
    background: Background,
}

impl Meshes {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let bindings = PassBindings::new(gpu);
        let pipelines = Pipelines::new(gpu, &bindings);
        let create_globals =
            |_| UniformBuffer::new::<Globals>(gpu, "globals", &pipelines.globals_layout, 1);
        let lighting = Lighting::plain(TextureFormat::Rgba8Unorm);
        Self {
            bindings,
            skinning: Skinning::new(gpu),
            environments: Environments::new(gpu),
            globals: std::array::from_fn(create_globals),
            shadow_views: ShadowViews::default(),
            warm_up: WarmUp::default(),
            models: Default::default(),
            materials: Materials::new(gpu),
            instance_buffer: DynamicBuffer::new(gpu, "mesh instances"),
            params: ShaderParams::new(gpu),
            shader_bindings: vec![None],
            sorted_keys: Vec::new(),
            instances: Vec::new(),
            batches: Vec::new(),
            dynamic_batch: DynamicBatch::new(gpu),
            translucency: Translucency::default(),
            lighting,
            background: Background::Sky(lighting),
            pipelines,
        }
    }

    pub(crate) fn prepare(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        assets: &Assets,
        atlas: &Atlas,
        plan: &FramePlan,
    ) {
        let world = &scene.world;
        self.lighting = Lighting::new(gpu, world, plan);
        self.write_globals(gpu, scene, plan);
        let panorama = world.environment.and_then(|environment| environment.map);
        self.background = match world.environment {
            _ if !plan.has_world => Background::Gradient(Pass::Flat(plan.scene_format)),
            Some(environment) if environment.is_visible && panorama.is_some() => {
                Background::Sky(self.lighting)
            }
            _ => Background::Gradient(Pass::World(plan.scene_format)),
        };
        self.pipelines.prepare_background(gpu, self.background);
        if !plan.has_world {
            return;
        }
        // A game may switch to a 2D view at any time.
        self.pipelines
            .prepare_background(gpu, Background::Gradient(Pass::Flat(plan.output_format)));

        self.skinning.prepare(gpu, world, assets);
        let sampler = self.environments.sampler.clone();
        let environment = (self.environments.texture(gpu, assets, panorama), &sampler);
        self.bindings.update(gpu, &self.skinning.texture, self.shadow_views.map_size, environment);
        self.sort_into_batches(world, assets);
        if self.warm_up.add_batches(assets, self.lighting, &mut self.batches)
            && !self.lighting.is_physical
        {
            self.dynamic_batch.warm_up();
        }
        self.prepare_batches(gpu, assets, atlas);
        let models = &self.models[usize::from(self.lighting.is_physical)];
        self.translucency.sort(world.camera, &self.batches, models, &mut self.instances);
        self.instance_buffer.write(gpu, &self.instances);
        self.params.upload(gpu);
        self.dynamic_batch.upload(gpu);
    }

    fn write_globals(&mut self, gpu: &Gpu, scene: &Scene, plan: &FramePlan) {
        let aspect = scene.screen().aspect();
        self.shadow_views = ShadowViews::new(gpu, &scene.world, aspect, plan);
        let views = &self.shadow_views;
        let mut globals =
            Globals::new(scene, plan, views, LampList::new(gpu, &scene.world, aspect));
        for (buffer, &matrix) in self.globals.iter().zip(&views.matrices[..views.count]) {
            globals.to_shadow_map = matrix;
            buffer.write(gpu, &globals);
        }
    }

    /// Uploads the batches' models and textures, and creates their pipelines.
    fn prepare_batches(&mut self, gpu: &Gpu, assets: &Assets, atlas: &Atlas) {
        let is_physical = self.lighting.is_physical;
        self.pipelines.prepare_shadows(gpu, false);
        if !self.dynamic_batch.is_empty() {
            self.pipelines.prepare_dynamic_batch(gpu, self.lighting);
        }
        for batch in &mut self.batches {
            let render_target = batch.texture.and_then(|image| atlas.render_target(assets, image));
            batch.texture_is_render_target = render_target.is_some();
            let shader = batch.shading.map(|binding| binding.shader);
            let models = &mut self.models[usize::from(is_physical)];
            for part in models.prepare(gpu, assets, &mut self.materials, batch, is_physical) {
                if let Some(image) = batch.texture {
                    let material = &mut part.material;
                    self.materials.override_texture(gpu, assets, material, image, render_target);
                }
                for variant in batch.variants(part.kind, self.lighting) {
                    let layouts =
                        [self.materials.layout(variant.pbr.is_some()), &self.params.layout];
                    self.pipelines.prepare(gpu, assets, variant, shader, layouts);
                }
            }
        }
    }

    fn sort_into_batches(&mut self, world: &World, assets: &Assets) {
        let instances = world.instances();
        self.sorted_keys.clear();
        self.sorted_keys.extend(instances.iter().map(BatchKey::new).zip(0..));
        for index in self.skinning.skinned_instances() {
            self.sorted_keys[index].0.skinned = true;
        }
        self.shader_bindings.truncate(1);
        for (shading, run, _) in backend::shading_runs(world) {
            let Some(shading) = shading else { continue };
            for (key, _) in &mut self.sorted_keys[run] {
                key.shading = self.shader_bindings.len() as u32;
            }
            self.shader_bindings.push(Some(self.params.add(assets, shading)));
        }
        self.sorted_keys.sort_unstable();

        self.instances.clear();
        self.instances.extend([MeshInstance::IDENTITY, MeshInstance::zeroed()]);
        self.batches.clear();
        self.dynamic_batch.clear();
        for group in self.sorted_keys.chunk_by(|a, b| a.0 == b.0) {
            let (key, first) = group[0];
            let Instance { model, texture, .. } = instances[first as usize];
            let can_merge = key.can_merge() && !self.lighting.is_physical;
            if can_merge && self.dynamic_batch.has_room_for(assets.get(model), group.len()) {
                for &(_, index) in group {
                    self.dynamic_batch.add(assets.get(model), &instances[index as usize]);
                }
                continue;
            }
            let start = self.instances.len() as u32;
            self.instances.extend(group.iter().map(|&(key, index)| {
                let skin_start = if key.skinned { self.skinning.first_texel(index) } else { 0 };
                MeshInstance::new(&instances[index as usize], skin_start)
            }));
            let batch = Batch::new(key, model, start..self.instances.len() as u32);
            self.batches.push(Batch {
                texture,
                shading: self.shader_bindings[key.shading as usize],
                ..batch
            });
        }
    }
}
