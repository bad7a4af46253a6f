//! Records and submits the render passes of one frame.

use coinop_assets::{Assets, Error, Result};
use coinop_scene::{Scene, backend};
use glam::UVec2;
use wgpu::{CommandEncoder, SubmissionIndex, TextureFormat, TextureView};

use crate::frame_plan::FramePlan;
use crate::gpu::Gpu;
use crate::lighting_2d::{FLAT_NORMAL, LightMap, NORMALS_FORMAT};
use crate::meshes::Meshes;
use crate::post_processing::{BLOOM_LEVELS, Filter, PostProcessing, bloom_size};
use crate::quads::{Quads, Step};
use crate::targets::{
    Purpose, TRANSPARENT, Target, Targets, begin_flat_pass, begin_pass, colour_attachment,
    depth_attachment,
};
use crate::texture::{DEPTH_FORMAT, TextureSpec};

pub(crate) struct Renderer {
    pub(crate) gpu: Gpu,
    pub(crate) draw_calls: usize,
    pub(crate) format: TextureFormat,
    meshes: Meshes,
    quads: Quads,
    light_map: LightMap,
    post_processing: PostProcessing,
    targets: Targets,
}

impl Renderer {
    /// A renderer for targets of `format`, which must not be an sRGB one.
    pub(crate) fn new(gpu: Gpu, format: TextureFormat) -> Result<Self> {
        let meshes = Meshes::new(&gpu);
        let quads = Quads::new(&gpu);
        let mut light_map = LightMap::new(&gpu, &quads.atlas);
        let mut post_processing = PostProcessing::new(&gpu, &quads.atlas);
        // These passes often begin in the middle of a game, which must not wait for them.
        if gpu.is_low_quality() {
            post_processing.pipeline(&gpu, Filter::Copy, format);
        } else {
            light_map.pipeline(&gpu, false);
            post_processing.pipeline(&gpu, Filter::Light, format);
        }
        gpu.check_errors()?;
        let targets = Targets::default();
        Ok(Self { gpu, draw_calls: 0, format, meshes, quads, light_map, post_processing, targets })
    }

    pub(crate) fn check_size(&self, size: UVec2) -> Result<()> {
        let max = self.gpu.max_texture_size();
        if size.max_element() > max {
            let cause = format!("this graphics adapter draws at most {max} x {max} pixels");
            return Err(Error::new(cause));
        }
        Ok(())
    }

    /// Draws a frame. The 3D world gets `world_scale` times the target's resolution.
    pub(crate) fn draw(
        &mut self,
        scene: &Scene,
        assets: &Assets,
        target: &TextureView,
        world_scale: f32,
    ) -> Result<SubmissionIndex> {
        self.draw_calls = 0;
        let submission = self.draw_scene(scene, assets, target, world_scale)?;
        self.targets.end_frame();
        self.gpu.check_errors().map(|()| submission)
    }

    /// Draws a scene's render-to-texture scenes, and then the scene itself on `target`.
    fn draw_scene(
        &mut self,
        scene: &Scene,
        assets: &Assets,
        target: &TextureView,
        world_scale: f32,
    ) -> Result<SubmissionIndex> {
        for (image, offscreen) in backend::offscreen_scenes(scene) {
            let size = offscreen.screen().pixels();
            self.check_size(size)?;
            let spec = TextureSpec::target(assets.name(*image), size, self.format);
            let texture = self.quads.atlas.take_render_target(&self.gpu, *image, spec);
            let is_game = std::ptr::eq(offscreen, backend::game_scene(scene).0);
            self.draw_scene(offscreen, assets, &texture, if is_game { world_scale } else { 1.0 })?;
            self.quads.atlas.put_render_target(&self.gpu, assets, *image, texture);
        }
        let plan = &FramePlan::new(&self.gpu, scene, self.format, world_scale);
        self.meshes.prepare(&self.gpu, scene, assets, &self.quads.atlas, plan);
        self.quads.prepare(&self.gpu, scene, assets, plan);
        self.post_processing.prepare(&self.gpu, scene, plan);

        let descriptor = wgpu::CommandEncoderDescriptor { label: Some("frame") };
        let mut encoder = self.gpu.device.create_command_encoder(&descriptor);
        if let Some(map) =
            self.meshes.shadow_map().filter(|_| plan.has_world && scene.world.sun.shadows)
        {
            let depth = depth_attachment(map, wgpu::StoreOp::Store);
            let mut pass = begin_pass(&mut encoder, "shadows", None, Some(depth));
            self.draw_calls += self.meshes.draw_shadows(&mut pass);
        }
        let light_map = plan.has_2d_lights.then(|| self.draw_light_map(&mut encoder, scene, plan));
        self.draw_picture(&mut encoder, target, plan, light_map.as_ref());
        Ok(self.gpu.queue.submit([encoder.finish()]))
    }

    /// Each pass but the first reads the output of the one before it. The last draws on `target`.
    fn draw_picture(
        &mut self,
        encoder: &mut CommandEncoder,
        target: &TextureView,
        plan: &FramePlan,
        light_map: Option<&Target>,
    ) {
        let steps = std::mem::take(&mut self.quads.steps);
        let mut passes = steps.chunk_by(|_, next| !next.starts_pass()).enumerate().peekable();
        let mut format = plan.scene_format;
        let mut previous = None;
        while let Some((index, steps)) = passes.next() {
            if matches!(steps[0], Step::ToneMap) {
                format = plan.output_format;
            }
            let output =
                passes.peek().map(|_| self.target(Purpose::Picture(index % 2), plan.size, format));
            let view = output.as_ref().map_or(target, |output| &output.view);
            // The first step may need a second texture, which is drawn before its pass begins.
            let mut clear = TRANSPARENT;
            let second = match (&steps[0], &previous) {
                (Step::Background, _) if plan.has_world && plan.world_size == plan.size => {
                    self.draw_world(encoder, view, plan);
                    clear = None;
                    None
                }
                (Step::Background, _) if plan.has_world => {
                    let world = self.target(Purpose::ScaledWorld, plan.world_size, format);
                    self.draw_world(encoder, &world.view, plan);
                    Some(world)
                }
                (Step::Blend(range, _), _) => {
                    let items = self.target(Purpose::BlendGroup, plan.size, format);
                    let pass =
                        &mut begin_flat_pass(encoder, "blended group", &items.view, TRANSPARENT);
                    self.draw_calls += self.quads.draw(pass, range);
                    Some(items)
                }
                (Step::ToneMap, Some(picture)) if plan.bloom.is_some() => {
                    Some(self.draw_bloom(encoder, picture, plan))
                }
                _ => None,
            };
            let pass = &mut begin_flat_pass(encoder, "picture", view, clear);
            for step in steps {
                self.draw_step(
                    pass,
                    step,
                    format,
                    [previous.as_ref(), second.as_ref(), light_map],
                    plan,
                );
            }
            previous = output;
        }
        self.quads.steps = steps;
    }

    fn draw_step(
        &mut self,
        pass: &mut wgpu::RenderPass,
        step: &Step,
        format: TextureFormat,
        [picture, second, light_map]: [Option<&Target>; 3],
        plan: &FramePlan,
    ) {
        self.draw_calls += match (step, picture, second, light_map) {
            (Step::Background, _, Some(world), _) => {
                self.filter(pass, Filter::Copy, format, [world; 2])
            }
            (Step::Background, ..) if !plan.has_world => self.meshes.draw_background(pass),
            (Step::Draw(range), ..) => self.quads.draw(pass, range),
            (Step::Light, _, _, Some(light_map)) => {
                self.quads.clip_to_canvas(pass);
                self.filter(pass, Filter::Light, format, [light_map; 2])
            }
            (Step::Blend(_, mode), Some(picture), Some(items), _) => {
                self.quads.group_blender.draw(pass, *mode, format, [&picture.group, &items.group])
            }
            (Step::ToneMap, Some(picture), bloom, _) => {
                self.filter(pass, Filter::ToneMap, format, [picture, bloom.unwrap_or(picture)])
            }
            (Step::Effect(index), Some(picture), ..) => {
                self.quads.draw_effect(pass, *index, &picture.group)
            }
            _ => 0,
        };
    }

    fn draw_world(&mut self, encoder: &mut CommandEncoder, target: &TextureView, plan: &FramePlan) {
        let mut attachment = |purpose, format| {
            self.targets.multisampled(&self.gpu, purpose, plan.world_size, format)
        };
        let depth = attachment(Purpose::WorldDepth, DEPTH_FORMAT);
        let multisampled = (self.gpu.msaa_samples() > 1)
            .then(|| attachment(Purpose::WorldColour, plan.scene_format));
        let mut colour = colour_attachment(multisampled.as_ref().unwrap_or(target), TRANSPARENT);
        if multisampled.is_some() {
            colour.resolve_target = Some(target);
            colour.ops.store = wgpu::StoreOp::Discard;
        }
        let depth = depth_attachment(&depth, wgpu::StoreOp::Discard);
        let mut pass = begin_pass(encoder, "world", Some(colour), Some(depth));
        self.draw_calls +=
            self.meshes.draw_world(&mut pass) + self.quads.draw_billboards(&mut pass);
    }

    fn draw_light_map(
        &mut self,
        encoder: &mut CommandEncoder,
        scene: &Scene,
        plan: &FramePlan,
    ) -> Target {
        let normals = plan.has_normal_maps.then(|| {
            let normals = self.target(Purpose::Normals, plan.size, NORMALS_FORMAT);
            let pass = &mut begin_flat_pass(encoder, "normals", &normals.view, Some(FLAT_NORMAL));
            self.draw_calls += self.quads.draw_normals(pass);
            normals
        });
        let target = self.target(
            Purpose::LightMap,
            LightMap::size(&self.gpu, plan),
            LightMap::format(&self.gpu),
        );
        self.draw_calls +=
            self.light_map.draw(&self.gpu, encoder, scene, &target.view, normals.as_ref());
        target
    }

    /// Blurs the picture's bright parts by halving them several times, and adding the halves back up.
    fn draw_bloom(
        &mut self,
        encoder: &mut CommandEncoder,
        picture: &Target,
        plan: &FramePlan,
    ) -> Target {
        let format = plan.scene_format;
        let levels: [Target; BLOOM_LEVELS] = std::array::from_fn(|level| {
            self.target(Purpose::Bloom(level), bloom_size(plan.size, level), format)
        });
        let down =
            levels.windows(2).map(|pair| (Filter::Downsample, &pair[0], &pair[1], TRANSPARENT));
        let up = levels.windows(2).rev().map(|pair| (Filter::Upsample, &pair[1], &pair[0], None));
        let threshold = (Filter::Threshold, picture, &levels[0], TRANSPARENT);
        for (filter, source, target, clear) in [threshold].into_iter().chain(down).chain(up) {
            let pass = &mut begin_flat_pass(encoder, "bloom", &target.view, clear);
            self.draw_calls += self.filter(pass, filter, format, [source; 2]);
        }
        levels[0].clone()
    }

    fn filter(
        &mut self,
        pass: &mut wgpu::RenderPass,
        filter: Filter,
        format: TextureFormat,
        sources: [&Target; 2],
    ) -> usize {
        self.post_processing.draw(&self.gpu, pass, filter, format, sources)
    }

    fn target(&mut self, purpose: Purpose, size: UVec2, format: TextureFormat) -> Target {
        self.targets.readable(&self.gpu, &self.quads.atlas, purpose, size, format)
    }
}
