//! Long runs of sprites. Their cost is mostly the bytes that are moved, so each is made small and
//! written straight to upload memory. That takes a buffer and a draw call apart from other quads.

use bytemuck::{Pod, Zeroable};
use coinop_assets::Assets;
use coinop_scene::{Filter, Sprite};
use glam::Vec2;

use super::atlas::{Atlas, Spot};
use super::batches::Batches;
use super::quad::sprite_source;
use crate::buffer::FrameBuffer;
use crate::gpu::Gpu;

/// A shorter run is not worth a draw call of its own.
pub(super) const SMALLEST: usize = 1024;

/// A sprite as `crowd_vertex` in `shaders/quad.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Member {
    position: Vec2,
    size: Vec2,
    anchor: Vec2,
    rotation: f32,
    source: [u16; 4],
    tint: [u8; 4],
    /// The opacity, the flash, the filter and whether it is additive.
    style: [u8; 4],
}

impl Member {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x4, 1 => Float32x3, 2 => Uint16x4, 3 => Unorm8x4, 4 => Uint8x4,
        ],
    };
}

/// What is the same for every sprite that shows the whole of an image.
#[derive(Clone, Copy)]
struct Whole {
    spot: Spot,
    source: [u16; 4],
    size: Vec2,
}

pub(super) struct Crowds {
    pub(super) buffer: FrameBuffer,
    count: usize,
    /// By the index of the image's handle, for those met in this frame.
    wholes: Vec<Option<Whole>>,
}

impl Crowds {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { buffer: FrameBuffer::new(gpu, "crowds of sprites"), count: 0, wholes: Vec::new() }
    }

    pub(super) fn begin(&mut self, gpu: &Gpu, sprites: usize) {
        self.buffer.make_room(gpu, sprites * size_of::<Member>());
        self.count = 0;
        self.wholes.clear();
    }

    // Apart from its caller, the inner loop has the registers to itself.
    #[inline(never)]
    pub(super) fn add(
        &mut self,
        (gpu, assets, atlas): (&Gpu, &Assets, &mut Atlas),
        sprites: &[Sprite],
        batches: &mut Batches,
    ) {
        let (first, stride) = (self.count, size_of::<Member>());
        self.count += sprites.len();
        let Some(mut staging) = self.buffer.staging(gpu, first * stride..self.count * stride)
        else {
            return;
        };
        let (slots, _) = staging.slice(..).into_chunks::<{ size_of::<Member>() }>();
        let (mut start, mut page, mut is_plain) = (first, 0, true);
        // What follows from a sprite's look is worked out again only when that changes.
        let (mut last, mut source, mut unit, mut style) = (None, [0; 4], Vec2::ZERO, [0; 4]);
        for (index, (sprite, slot)) in (first..).zip(sprites.iter().zip(slots)) {
            if !last.replace(sprite).is_some_and(|last| sprite.looks_like(last)) {
                let whole = match self.wholes.get(sprite.image.index()) {
                    Some(Some(whole)) => whole,
                    _ => learn(&mut self.wholes, sprite, atlas.image(gpu, assets, sprite.image)),
                };
                if whole.spot.page != page {
                    batches.push_crowd(start..index, page, is_plain);
                    (start, page, is_plain) = (index, whole.spot.page, true);
                }
                is_plain &= (sprite.filter == Filter::Linear) & (sprite.flash == 0);
                (source, unit) = match sprite.is_whole_and_unflipped() {
                    true => (whole.source, whole.size),
                    false => sprite_source(sprite, whole.spot),
                };
                unit = sprite.unit(unit);
                style = [
                    sprite.opacity,
                    sprite.flash,
                    sprite.filter as u8,
                    sprite.is_additive().into(),
                ];
            }
            slot.write(bytemuck::cast(Member {
                position: sprite.position,
                size: sprite.extent() * unit,
                anchor: sprite.anchor.0,
                rotation: sprite.rotation,
                source,
                tint: sprite.tint.to_bytes(),
                style,
            }));
        }
        batches.push_crowd(start..self.count, page, is_plain);
    }
}

#[cold]
fn learn<'a>(wholes: &'a mut Vec<Option<Whole>>, sprite: &Sprite, spot: Option<Spot>) -> &'a Whole {
    let spot = spot.unwrap_or(Spot::NOWHERE);
    let source = super::quad::texel_corners(spot.corner, spot.size);
    wholes.resize(wholes.len().max(sprite.image.index() + 1), None);
    wholes[sprite.image.index()].insert(Whole { spot, source, size: spot.size.as_vec2() })
}
