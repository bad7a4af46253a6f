//! Draws these as instanced quads: the 2D canvas, the HUD, billboards and post-processing.

mod atlas;
mod blend;
mod draw_calls;
mod margins;
mod normal_maps;
mod pipelines;
mod quad;
mod scene_items;
mod sprite_batch;
mod steps;
mod tessellator;
mod text;

use std::collections::HashSet;

use bytemuck::{Pod, Zeroable};
use coinop_assets::Assets;
use coinop_scene::{Scene, backend};
use glam::{Mat4, UVec2, Vec2, Vec3};
use wgpu::{BindGroup, RenderPass};

use crate::buffer::{DynamicBuffer, UniformBuffer};
use crate::frame_plan::FramePlan;
use crate::gpu::Gpu;
use crate::pipeline::{Pass, UNIFORM};
use crate::shading::ShaderParams;
pub(crate) use atlas::Atlas;
use blend::{Blending, GroupBlender};
use draw_calls::{DrawCall, DrawCalls, DrawList, InstanceFormat};
use normal_maps::NormalMaps;
use pipelines::{Pipelines, Variant};
use sprite_batch::{MIN_BATCH_SPRITES, SpriteBatches};
use steps::DrawRange;
pub(crate) use steps::Step;
use tessellator::Tessellator;
use text::GlyphCache;

const DRAW_LISTS: [DrawList; 4] =
    [DrawList::Billboards, DrawList::Canvas, DrawList::Effects, DrawList::Hud];

/// A draw list's camera, laid out as `shaders/quad.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct CameraUniform {
    to_clip: Mat4,
    right: Vec3,
    pixels_per_unit: f32,
    down: Vec3,
    time: f32,
    origin: Vec2,
    padding: Vec2,
}

/// Turns a scene into quads and draws them. Each `draw` method returns its number of draw calls.
pub(crate) struct Quads {
    pub(crate) atlas: Atlas,
    glyphs: GlyphCache,
    tessellator: Tessellator,
    draw_calls: DrawCalls,
    quad_buffer: DynamicBuffer,
    sprite_batches: SpriteBatches,
    params: ShaderParams,
    cameras: [UniformBuffer; DRAW_LISTS.len()],
    /// Each draw list's scissor rectangle, as its minimum and maximum corners in pixels.
    scissors: [(UVec2, UVec2); DRAW_LISTS.len()],
    /// The pass that each draw list is drawn in.
    passes: [Pass; DRAW_LISTS.len()],
    /// The passes whose usual pipelines have been compiled.
    warm_passes: HashSet<Pass>,
    pipelines: Pipelines,
    normal_maps: NormalMaps,
    pub(crate) group_blender: GroupBlender,
    /// The steps of the frame that was last prepared.
    pub(crate) steps: Vec<Step>,
}

impl Quads {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let atlas = Atlas::new(gpu);
        let params = ShaderParams::new(gpu);
        let camera_layout = gpu.group_layout("quad camera", &[UNIFORM]);
        let create_camera =
            |_| UniformBuffer::new::<CameraUniform>(gpu, "quad camera", &camera_layout, 1);
        Self {
            pipelines: Pipelines::new(gpu, [&camera_layout, &atlas.layout, &params.layout]),
            cameras: DRAW_LISTS.map(create_camera),
            normal_maps: NormalMaps::new(gpu, &atlas),
            group_blender: GroupBlender::default(),
            steps: Vec::new(),
            scissors: Default::default(),
            passes: [Pass::Shadow; _],
            warm_passes: HashSet::new(),
            quad_buffer: DynamicBuffer::new(gpu, "quads"),
            sprite_batches: SpriteBatches::new(gpu),
            draw_calls: DrawCalls::default(),
            glyphs: GlyphCache::default(),
            tessellator: Tessellator::default(),
            params,
            atlas,
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, scene: &Scene, assets: &Assets, plan: &FramePlan) {
        self.glyphs.evict_if_full(&mut self.atlas);
        self.draw_calls.clear();
        let runs = backend::sprite_runs(&scene.canvas).chain(backend::sprite_runs(&scene.hud));
        let run_lengths = runs.map(|(sprites, _)| sprites.len());
        self.sprite_batches
            .begin(gpu, run_lengths.filter(|&length| length >= MIN_BATCH_SPRITES).sum());
        self.scissors =
            [plan.world_size, plan.size, plan.size, plan.size].map(|size| (UVec2::ZERO, size));
        let output = Pass::Flat(plan.output_format);
        self.passes =
            [Pass::World(plan.scene_format), Pass::Flat(plan.scene_format), output, output];
        if plan.has_world {
            self.warm_up(DrawList::Billboards);
        }
        self.add_billboards(gpu, scene, assets);
        self.warm_up(DrawList::Canvas);
        self.add_canvas(gpu, DrawList::Canvas, scene, assets, plan.has_2d_lights);
        self.add_effects(gpu, scene, assets);
        self.warm_up(DrawList::Hud);
        self.add_canvas(gpu, DrawList::Hud, scene, assets, false);
        self.quad_buffer.write(gpu, &self.draw_calls.quads);
        self.sprite_batches.finish(gpu);
        self.params.upload(gpu);
        for draw in DRAW_LISTS.into_iter().flat_map(|list| self.draw_calls.draws(list)) {
            let pass = self.passes[draw.list as usize];
            self.pipelines.prepare(gpu, assets, draw, Variant::of(draw, pass));
            if let (Some((mode, _)), Pass::Flat(format)) = (draw.blending.group, pass) {
                self.group_blender.prepare(gpu, &self.atlas.layout, mode, format);
            }
        }
        if plan.has_normal_maps {
            self.normal_maps.prepare(
                gpu,
                assets,
                &mut self.atlas,
                backend::normal_maps(&scene.lighting),
            );
            for draw in lit_surfaces(&self.draw_calls) {
                self.pipelines.prepare(gpu, assets, draw, Variant::of_normals(draw));
            }
        }
        steps::plan(
            &mut self.steps,
            &self.draw_calls,
            plan.is_hdr,
            backend::screen_effects(scene).len(),
        );
    }

    /// Draws once with each usual pipeline of a pass, so that no later frame waits for one.
    fn warm_up(&mut self, list: DrawList) {
        use InstanceFormat::{PositionsOnly, Quads, RotatedSprites, Sprites};
        if self.warm_passes.insert(self.passes[list as usize]) {
            let formats: &[_] = if list == DrawList::Canvas {
                &[Quads, Sprites, RotatedSprites, PositionsOnly(0)]
            } else {
                &[Quads]
            };
            self.draw_calls.warm_up(list, formats);
        }
    }

    pub(crate) fn draw_billboards(&self, pass: &mut RenderPass) -> usize {
        let list = DrawList::Billboards;
        let count = self.draw_with_pages(pass, list, self.draw_calls.draws(list));
        // wgpu's OpenGL back end applies a pass's last scissor rectangle to its resolve.
        set_scissor(pass, self.scissors[list as usize]);
        count
    }

    pub(crate) fn draw(&self, pass: &mut RenderPass, range: &DrawRange) -> usize {
        self.draw_with_pages(pass, range.list, self.draw_calls.draws_in(range.indices.clone()))
    }

    /// Draws the normals of everything that the 2D lights shine on.
    pub(crate) fn draw_normals(&self, pass: &mut RenderPass) -> usize {
        self.draw_each(pass, DrawList::Canvas, lit_surfaces(&self.draw_calls), |pass, draw| {
            pass.set_bind_group(1, self.atlas.page_bind_group(draw.page), &[]);
            pass.set_bind_group(2, self.normal_maps.bind_group(&self.atlas, draw.page), &[]);
            Variant::of_normals(draw)
        })
    }

    /// Draws the `source` texture through the post-processing effect with this index.
    pub(crate) fn draw_effect(
        &self,
        pass: &mut RenderPass,
        index: usize,
        source: &BindGroup,
    ) -> usize {
        let list = DrawList::Effects;
        self.draw_each(pass, list, self.draw_calls.draws(list).nth(index), |pass, draw| {
            pass.set_bind_group(1, source, &[]);
            Variant::of(draw, self.passes[list as usize])
        })
    }

    /// Limits drawing to what the canvas's camera shows.
    pub(crate) fn clip_to_canvas(&self, pass: &mut RenderPass) {
        set_scissor(pass, self.scissors[DrawList::Canvas as usize]);
    }

    fn draw_with_pages<'a>(
        &self,
        pass: &mut RenderPass,
        list: DrawList,
        draws: impl Iterator<Item = &'a DrawCall>,
    ) -> usize {
        self.draw_each(pass, list, draws, |pass, draw| {
            pass.set_bind_group(1, self.atlas.page_bind_group(draw.page), &[]);
            Variant::of(draw, self.passes[list as usize])
        })
    }

    /// `bind_textures` also chooses each draw call's pipeline.
    fn draw_each<'a>(
        &self,
        pass: &mut RenderPass,
        list: DrawList,
        draws: impl IntoIterator<Item = &'a DrawCall>,
        bind_textures: impl Fn(&mut RenderPass, &DrawCall) -> Variant,
    ) -> usize {
        let mut current_scissor = None;
        pass.set_bind_group(0, &self.cameras[list as usize].group, &[]);
        let mut count = 0;
        for draw in draws {
            let scissor = draw.scissor.unwrap_or(self.scissors[list as usize]);
            if current_scissor.replace(scissor) != Some(scissor) {
                set_scissor(pass, scissor);
            }
            let variant = bind_textures(pass, draw);
            self.pipelines.bind(pass, &self.params, draw, variant);
            match draw.format {
                InstanceFormat::Quads => pass.set_vertex_buffer(0, self.quad_buffer.slice()),
                InstanceFormat::Sprites | InstanceFormat::RotatedSprites => {
                    self.sprite_batches.bind_instances(pass)
                }
                InstanceFormat::PositionsOnly(at) => self.sprite_batches.bind_positions(pass, at),
            }
            pass.draw(0..4, draw.instances.clone());
            count += usize::from(scissor.1 != UVec2::ZERO);
        }
        count
    }
}

/// The lit draw calls that hide what is behind them. Other blend modes leave its normals as they are.
fn lit_surfaces(draw_calls: &DrawCalls) -> impl Iterator<Item = &DrawCall> {
    let lit = draw_calls.draws_in(0..draw_calls.lit_count.unwrap_or(0));
    lit.filter(|draw| draw.list == DrawList::Canvas && draw.blending == Blending::default())
}

fn set_scissor(pass: &mut RenderPass, (min, max): (UVec2, UVec2)) {
    pass.set_scissor_rect(min.x, min.y, max.x - min.x, max.y - min.y);
}
