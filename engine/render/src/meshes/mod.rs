//! The backdrop and everything lit: one draw call for all the copies of each part of a model.

mod batch;
mod huddle;
mod materials;
mod mipmaps;
mod models;
mod pipelines;
mod postures;

use coinop_assets::Assets;
use coinop_scene::{Scene, World};
use glam::UVec2;

use crate::buffer::{FrameBuffer, Uniform};
use crate::globals::{Globals, SHADOW_MAP_SIDE};
use crate::gpu::Gpu;
use crate::quads::Atlas;
use crate::shading::{Params, ShaderUse};
use crate::texture::{DEPTH_FORMAT, TextureSpec};
use batch::{Batch, BatchKey, Instance};
use huddle::Huddle;
use models::{Models, UploadedPart};
use pipelines::{Finish, Pipelines, Setting};
use postures::Postures;

/// The second bind group of each pass. Both are made again when the postures outgrow their texture.
struct Groups {
    shadows: wgpu::BindGroup,
    world: wgpu::BindGroup,
}

impl Groups {
    fn new(
        gpu: &Gpu,
        pipelines: &Pipelines,
        postures: &Postures,
        (shadow_map, sampler): (&wgpu::TextureView, &wgpu::Sampler),
    ) -> Self {
        let resources = [
            wgpu::BindingResource::TextureView(&postures.texture),
            wgpu::BindingResource::TextureView(shadow_map),
            wgpu::BindingResource::Sampler(sampler),
        ];
        Self {
            shadows: gpu.bind_group("postures", &pipelines.postures_layout, &resources[..1]),
            world: gpu.bind_group("shadow map", &pipelines.shadow_layout, &resources),
        }
    }
}

pub(crate) struct Meshes {
    pub(crate) shadow_map: wgpu::TextureView,
    shadow_sampler: wgpu::Sampler,
    groups: Groups,
    postures: Postures,
    globals: Uniform<Globals>,
    pipelines: Pipelines,
    models: Models,
    params: Params,
    /// The first is `None`, for every copy that has no shader.
    shadings: Vec<Option<ShaderUse>>,
    buffer: FrameBuffer,
    order: Vec<(BatchKey, u32)>,
    instances: Vec<Instance>,
    batches: Vec<Batch>,
    huddle: Huddle,
    setting: Setting,
}

impl Meshes {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let pipelines = Pipelines::new(gpu, format);
        let spec = TextureSpec::target("shadow map", UVec2::splat(SHADOW_MAP_SIDE), DEPTH_FORMAT);
        let shadow_map = spec.also(wgpu::TextureUsages::TEXTURE_BINDING).create(gpu);
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("shadow map"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let postures = Postures::new(gpu);
        Self {
            groups: Groups::new(gpu, &pipelines, &postures, (&shadow_map, &sampler)),
            shadow_sampler: sampler,
            postures,
            globals: Uniform::new(gpu, "globals", &pipelines.globals_layout),
            models: Models::new(gpu),
            buffer: FrameBuffer::new(gpu, "mesh instances"),
            params: Params::new(gpu),
            shadings: vec![None],
            order: Vec::new(),
            instances: Vec::new(),
            batches: Vec::new(),
            huddle: Huddle::new(gpu),
            setting: Setting::default(),
            shadow_map,
            pipelines,
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, scene: &Scene, assets: &Assets, atlas: &Atlas) {
        self.globals.write(gpu, &Globals::new(scene));
        if self.postures.prepare(gpu, &scene.world, assets) {
            let shadows = (&self.shadow_map, &self.shadow_sampler);
            self.groups = Groups::new(gpu, &self.pipelines, &self.postures, shadows);
        }
        self.sort_into_batches(&scene.world, assets);
        self.buffer.write(gpu, &self.instances);
        self.params.upload(gpu);
        self.huddle.upload(gpu);
        if !self.huddle.is_empty() {
            self.pipelines.require_for_huddle(gpu, self.setting);
        }
        for batch in &mut self.batches {
            self.models.refresh(gpu, assets, batch.model);
            if let Some(image) = batch.texture {
                let drawn = atlas.drawn(assets, image);
                batch.picture_is_drawn = drawn.is_some();
                self.models.retexture((gpu, assets), batch.model, image, drawn);
            }
            let layouts = [&self.models.materials.layout, &self.params.layout];
            let shader = batch.shading.map(|used| used.shader);
            for part in self.models.parts(batch.model) {
                self.pipelines.require(
                    (gpu, assets),
                    batch.variant(part, self.setting),
                    shader,
                    layouts,
                );
            }
        }
    }

    // Each of these returns how many draw calls it took.

    pub(crate) fn draw_shadows(&self, pass: &mut wgpu::RenderPass<'_>) -> usize {
        let mut draw = |pipeline, posed| {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(1, &self.groups.shadows, &[]);
            self.draw_parts(pass, |_, batch, part| {
                let variant = batch.variant(part, self.setting);
                batch.key.shadow && variant.finish != Finish::Blended && variant.posed == posed
            })
        };
        let posed = self.pipelines.posed_shadow.as_ref().map_or(0, |pipeline| draw(pipeline, true));
        posed + draw(&self.pipelines.shadow, false) + self.huddle.draw(pass, true)
    }

    /// Hidden pixels are not shaded if what hides them came first. So the backdrop follows what is
    /// solid, and what casts no shadow, which is mostly ground, follows what does.
    pub(crate) fn draw_world(&self, pass: &mut wgpu::RenderPass<'_>) -> usize {
        let mut solid = self.draw_surfaces(pass, false, |batch| batch.key.shadow);
        if let Some(pipeline) = self.pipelines.for_huddle.get(&self.setting) {
            pass.set_pipeline(pipeline);
            solid += self.huddle.draw(pass, false);
        }
        solid += self.draw_surfaces(pass, false, |batch| !batch.key.shadow);
        pass.set_pipeline(&self.pipelines.backdrop_in_world);
        pass.draw(0..3, 0..1);
        solid + 1 + self.draw_surfaces(pass, true, |_| true)
    }

    pub(crate) fn draw_backdrop_alone(&self, pass: &mut wgpu::RenderPass<'_>) -> usize {
        pass.set_pipeline(&self.pipelines.backdrop_flat);
        pass.set_bind_group(0, &self.globals.group, &[]);
        pass.draw(0..3, 0..1);
        1
    }

    fn draw_surfaces(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        blended: bool,
        is_chosen: fn(&Batch) -> bool,
    ) -> usize {
        pass.set_bind_group(1, &self.groups.world, &[]);
        self.draw_parts(pass, |pass, batch, part| {
            let variant = batch.variant(part, self.setting);
            let is_due = (variant.finish == Finish::Blended) == blended && is_chosen(batch);
            if is_due {
                let shaded = |used: ShaderUse| {
                    Some((used, self.pipelines.shaded.get(used.shader, variant)?))
                };
                match batch.shading.and_then(shaded) {
                    Some((used, pipeline)) => {
                        pass.set_pipeline(pipeline);
                        self.params.bind(pass, 3, used);
                    }
                    None => pass.set_pipeline(&self.pipelines.variants[&variant]),
                }
                pass.set_bind_group(2, part.material.group(batch.texture), &[]);
            }
            is_due
        })
    }

    /// Draws each part for which `set_up` returns true.
    fn draw_parts(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        set_up: impl Fn(&mut wgpu::RenderPass<'_>, &Batch, &UploadedPart) -> bool,
    ) -> usize {
        pass.set_bind_group(0, &self.globals.group, &[]);
        pass.set_vertex_buffer(1, self.buffer.slice());
        let mut draws = 0;
        for batch in &self.batches {
            for part in self.models.parts(batch.model) {
                if set_up(pass, batch, part) {
                    if let Some([vertices, bindings]) =
                        part.bound.as_ref().filter(|_| batch.key.posed)
                    {
                        pass.set_vertex_buffer(0, vertices.slice(..));
                        pass.set_vertex_buffer(2, bindings.slice(..));
                    } else {
                        pass.set_vertex_buffer(0, part.vertices.slice(..));
                    }
                    pass.set_index_buffer(part.indices.slice(..), wgpu::IndexFormat::Uint32);
                    pass.draw_indexed(0..part.index_count, 0, batch.instances.clone());
                    draws += 1;
                }
            }
        }
        draws
    }

    fn sort_into_batches(&mut self, world: &World, assets: &Assets) {
        let copies = world.instances();
        let key = |copy: &coinop_scene::Instance| BatchKey {
            model: copy.model.index() as u32,
            texture: copy.texture.map_or(0, |image| image.index() as u32 + 1),
            shading: 0,
            faded: copy.tint.a < 255,
            mirrored: copy.transform.matrix3.determinant() < 0.0,
            shadow: copy.shadow,
            posed: false,
        };
        self.order.clear();
        self.order.extend(copies.iter().map(key).zip(0..));
        self.postures.posed_copies().for_each(|copy| self.order[copy].0.posed = true);
        self.shadings.truncate(1);
        for (shading, run, _) in world.runs() {
            let Some(shading) = shading else { continue };
            self.order[run].iter_mut().for_each(|copy| copy.0.shading = self.shadings.len() as u32);
            self.shadings.push(Some(self.params.add(assets, shading)));
        }
        self.order.sort_unstable();

        self.setting = Setting {
            has_shadows: world.sun.shadows,
            has_lamp: !world.lamps.is_empty(),
            has_more_lamps: world.lamps.len() > 1,
            has_fog: world.fog.is_some(),
        };
        self.instances.splice(.., [Instance::IN_PLACE]);
        self.batches.clear();
        self.huddle.clear();
        for group in self.order.chunk_by(|a, b| a.0 == b.0) {
            let (key, first) = group[0];
            let coinop_scene::Instance { model, texture, .. } = copies[first as usize];
            if key.is_ordinary() && self.huddle.has_room_for(assets.get(model), group.len()) {
                group
                    .iter()
                    .for_each(|it| self.huddle.add(assets.get(model), &copies[it.1 as usize]));
                continue;
            }
            let start = self.instances.len() as u32;
            self.instances.extend(group.iter().map(|&(key, index)| {
                let copy = &copies[index as usize];
                Instance {
                    transform: copy.transform.to_cols_array(),
                    tint: copy.tint.to_bytes(),
                    glow: copy.glow.to_bytes(),
                    uv_offset: copy.uv_offset,
                    posture: if key.posed { self.postures.start(index as usize) } else { 0 },
                }
            }));
            let instances = start..self.instances.len() as u32;
            let shading = self.shadings[key.shading as usize];
            self.batches.push(Batch {
                key,
                model,
                texture,
                picture_is_drawn: false,
                shading,
                instances,
            });
        }
    }
}
