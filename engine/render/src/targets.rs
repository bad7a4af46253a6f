//! Keeps the textures that passes draw to, and begins passes on them.

use std::collections::HashMap;

use glam::UVec2;
use wgpu::{BindGroup, CommandEncoder, RenderPass, TextureFormat, TextureUsages, TextureView};

use crate::gpu::Gpu;
use crate::quads::Atlas;
use crate::texture::TextureSpec;

/// A target is dropped after this many frames without use, so that resizing a window leaves none behind.
const MAX_IDLE_FRAMES: u8 = 4;

/// What a target is for. Two with the same size and format need different purposes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    /// The picture so far. Passes that read it ping-pong between 0 and 1.
    Picture(usize),
    /// A group of 2D items, before it is blended.
    BlendGroup,
    /// The world at a lower resolution than the screen's.
    ScaledWorld,
    WorldColour,
    WorldDepth,
    LightMap,
    Normals,
    Bloom(usize),
}

/// A texture that one pass draws to and another reads.
#[derive(Clone)]
pub(crate) struct Target {
    pub(crate) view: TextureView,
    pub(crate) group: BindGroup,
}

struct Entry {
    view: TextureView,
    group: Option<BindGroup>,
    idle_frames: u8,
}

#[derive(Default)]
pub(crate) struct Targets(HashMap<(Purpose, UVec2, TextureFormat), Entry>);

impl Targets {
    pub(crate) fn readable(
        &mut self,
        gpu: &Gpu,
        atlas: &Atlas,
        purpose: Purpose,
        size: UVec2,
        format: TextureFormat,
    ) -> Target {
        let spec = TextureSpec::target("", size, format).with_usage(TextureUsages::TEXTURE_BINDING);
        let Entry { view, group, .. } = self.entry(gpu, purpose, spec);
        let group = group.get_or_insert_with(|| atlas.create_bind_group(gpu, view));
        Target { view: view.clone(), group: group.clone() }
    }

    /// An attachment of the world's pass, which no shader reads.
    pub(crate) fn multisampled(
        &mut self,
        gpu: &Gpu,
        purpose: Purpose,
        size: UVec2,
        format: TextureFormat,
    ) -> TextureView {
        let spec =
            TextureSpec { samples: gpu.msaa_samples(), ..TextureSpec::target("", size, format) };
        self.entry(gpu, purpose, spec).view.clone()
    }

    pub(crate) fn end_frame(&mut self) {
        self.0.retain(|_, entry| {
            entry.idle_frames += 1;
            entry.idle_frames <= MAX_IDLE_FRAMES
        });
    }

    fn entry(&mut self, gpu: &Gpu, purpose: Purpose, spec: TextureSpec<'_>) -> &mut Entry {
        let entry = self.0.entry((purpose, spec.size, spec.format)).or_insert_with(|| {
            let view = TextureSpec { label: &format!("{purpose:?}"), ..spec }.create(gpu);
            Entry { view, group: None, idle_frames: 0 }
        });
        entry.idle_frames = 0;
        entry
    }
}

/// A colour attachment that is stored. With no `clear` colour, it keeps what it holds.
pub(crate) fn colour_attachment(
    view: &TextureView,
    clear: Option<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'_> {
    let load = clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear);
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

pub(crate) fn depth_attachment(
    view: &TextureView,
    store: wgpu::StoreOp,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}

pub(crate) fn begin_pass<'a>(
    encoder: &'a mut CommandEncoder,
    label: &str,
    colour: Option<wgpu::RenderPassColorAttachment<'_>>,
    depth: Option<wgpu::RenderPassDepthStencilAttachment<'_>>,
) -> RenderPass<'a> {
    let colours = [colour];
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: if colours[0].is_some() { &colours } else { &[] },
        depth_stencil_attachment: depth,
        ..Default::default()
    })
}

/// Begins a pass that has only colour.
pub(crate) fn begin_flat_pass<'a>(
    encoder: &'a mut CommandEncoder,
    label: &str,
    view: &TextureView,
    clear: Option<wgpu::Color>,
) -> RenderPass<'a> {
    begin_pass(encoder, label, Some(colour_attachment(view, clear)), None)
}

pub(crate) const TRANSPARENT: Option<wgpu::Color> = Some(wgpu::Color::TRANSPARENT);
