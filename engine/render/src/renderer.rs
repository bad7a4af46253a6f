//! The passes of one frame, onto any target.

use coinop_assets::{Assets, Error, Result};
use coinop_scene::Scene;
use glam::UVec2;

use crate::gpu::Gpu;
use crate::meshes::Meshes;
use crate::quads::{Quads, Sheet};
use crate::texture::{BySize, DEPTH_FORMAT, TextureSpec, size_of_view};

/// What a world is drawn on.
#[derive(Clone)]
struct WorldTargets {
    /// `None` without multisampling, when it is drawn straight on the target.
    colour: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

/// A picture that a screen effect reads. Two take turns.
#[derive(Clone)]
struct Stage {
    view: wgpu::TextureView,
    group: wgpu::BindGroup,
}

pub(crate) struct Renderer {
    pub(crate) gpu: Gpu,
    pub(crate) draw_calls: usize,
    pub(crate) format: wgpu::TextureFormat,
    meshes: Meshes,
    quads: Quads,
    world_targets: BySize<WorldTargets>,
    stages: BySize<[Stage; 2]>,
}

impl Renderer {
    /// A renderer for targets of `format`, which must not be an sRGB one.
    pub(crate) fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Result<Self> {
        let (meshes, quads) = (Meshes::new(&gpu, format), Quads::new(&gpu, format));
        gpu.check()?;
        let (world_targets, stages) = (BySize::new(), BySize::new());
        Ok(Self { gpu, draw_calls: 0, format, meshes, quads, world_targets, stages })
    }

    /// Draws a scene on a target of its screen's size.
    pub(crate) fn draw(
        &mut self,
        scene: &Scene,
        assets: &Assets,
        target: &wgpu::TextureView,
    ) -> Result<()> {
        self.draw_calls = 0;
        self.draw_nested(scene, assets, target)?;
        self.gpu.check()
    }

    pub(crate) fn check_size(&self, size: UVec2) -> Result<()> {
        match self.gpu.largest_texture_side() {
            most if size.max_element() <= most => Ok(()),
            most => Err(Error::new(format!(
                "this graphics adapter draws at most {most} x {most} pixels"
            ))),
        }
    }

    fn draw_nested(
        &mut self,
        scene: &Scene,
        assets: &Assets,
        target: &wgpu::TextureView,
    ) -> Result<()> {
        for (image, inner) in scene.offscreen() {
            self.check_size(inner.screen().pixels())?;
            let spec =
                TextureSpec::target(assets.name(*image), inner.screen().pixels(), self.format);
            let texture = self.quads.atlas.take_target(&self.gpu, *image, spec);
            self.draw_nested(inner, assets, &texture)?;
            self.quads.atlas.put_target(&self.gpu, assets, *image, texture);
        }
        self.meshes.prepare(&self.gpu, scene, assets, &self.quads.atlas);
        self.quads.prepare(&self.gpu, scene, assets);

        let descriptor = wgpu::CommandEncoderDescriptor { label: Some("frame") };
        let mut encoder = self.gpu.device.create_command_encoder(&descriptor);
        let has_world =
            !(scene.world.instances().is_empty() && scene.world.billboards().is_empty());
        if has_world && scene.world.sun.shadows {
            let depth = depth_attachment(&self.meshes.shadow_map, wgpu::StoreOp::Store);
            self.draw_calls +=
                self.meshes.draw_shadows(&mut begin(&mut encoder, "shadows", &[], Some(depth)));
        }
        let effects = scene.screen_effects().len();
        let stages = (effects > 0).then(|| self.stages_for(size_of_view(target)));
        if has_world {
            self.draw_world(&mut encoder, stages.as_ref().map_or(target, |stages| &stages[0].view));
        }
        self.draw_flat(&mut encoder, (stages.as_ref(), effects), target, has_world);
        self.gpu.queue.submit([encoder.finish()]);
        Ok(())
    }

    fn draw_world(&mut self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        let targets = self.world_targets_for(size_of_view(target));
        let store =
            if targets.colour.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        let colour = wgpu::RenderPassColorAttachment {
            view: targets.colour.as_ref().unwrap_or(target),
            depth_slice: None,
            resolve_target: targets.colour.as_ref().map(|_| target),
            ops: wgpu::Operations { store, ..Default::default() },
        };
        let depth = depth_attachment(&targets.depth, wgpu::StoreOp::Discard);
        let mut pass = begin(encoder, "world", &[Some(colour)], Some(depth));
        self.draw_calls +=
            self.meshes.draw_world(&mut pass) + self.quads.draw(&mut pass, Sheet::Billboards);
    }

    /// The canvas, each screen effect and the HUD. Only the last pass draws on the target.
    fn draw_flat(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        (stages, effects): (Option<&[Stage; 2]>, usize),
        target: &wgpu::TextureView,
        over_world: bool,
    ) {
        for step in 0..=effects {
            let view = stages.filter(|_| step < effects).map_or(target, |it| &it[step % 2].view);
            let keeps = step == 0 && over_world;
            let load = if keeps { wgpu::LoadOp::Load } else { wgpu::LoadOp::default() };
            let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
            let colour = wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            };
            let label = if step == 0 { "canvases" } else { "screen effect" };
            let mut pass = begin(encoder, label, &[Some(colour)], None);
            if step == 0 && !over_world {
                self.draw_calls += self.meshes.draw_backdrop_alone(&mut pass);
            }
            self.draw_calls += match stages.zip(step.checked_sub(1)) {
                Some((stages, last)) => {
                    self.quads.draw_effect(&mut pass, last, &stages[last % 2].group)
                }
                None => self.quads.draw(&mut pass, Sheet::Canvas),
            };
            if step == effects {
                self.draw_calls += self.quads.draw(&mut pass, Sheet::Hud);
            }
        }
    }

    fn world_targets_for(&mut self, size: UVec2) -> WorldTargets {
        let samples = self.gpu.world_samples();
        let create = |label, format| {
            TextureSpec { samples, ..TextureSpec::target(label, size, format) }.create(&self.gpu)
        };
        self.world_targets.get(size, || WorldTargets {
            colour: (samples > 1).then(|| create("world colour", self.format)),
            depth: create("world depth", DEPTH_FORMAT),
        })
    }

    fn stages_for(&mut self, size: UVec2) -> [Stage; 2] {
        let spec = TextureSpec::target("before a screen effect", size, self.format);
        let stage = |_| {
            let view = spec.also(wgpu::TextureUsages::TEXTURE_BINDING).create(&self.gpu);
            Stage { group: self.quads.atlas.bind(&self.gpu, &view), view }
        };
        self.stages.get(size, || std::array::from_fn(stage))
    }
}

fn depth_attachment(
    view: &wgpu::TextureView,
    store: wgpu::StoreOp,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    color_attachments: &[Option<wgpu::RenderPassColorAttachment<'_>>],
    depth_stencil_attachment: Option<wgpu::RenderPassDepthStencilAttachment<'_>>,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments,
        depth_stencil_attachment,
        ..Default::default()
    })
}
