//! The fast path for long runs of consecutive sprites. Their cost is mostly memory traffic, so each
//! sprite becomes a compact instance, written straight to a staging buffer. Sprites that differ
//! only in position upload only their positions. A batch needs its own draw call.

use bytemuck::{Pod, Zeroable};
use coinop_scene::backend::{self, SpriteKey};
use coinop_scene::{Filter, Sprite};
use glam::Vec2;

use super::atlas::AtlasRegion;
use super::draw_calls::DrawContext;
use super::draw_calls::InstanceFormat::{PositionsOnly, RotatedSprites, Sprites};
use super::margins::Margins;
use super::quad::sprite_source;
use crate::buffer::DynamicBuffer;
use crate::gpu::Gpu;
use crate::pipeline::{VertexLayout, per_instance};

/// A shorter run is not worth a draw call of its own.
pub(super) const MIN_BATCH_SPRITES: usize = 1024;
const INSTANCE_BYTES: usize = size_of::<SpriteInstance>();

/// A sprite as `sprite_vertex` in `shaders/quad.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SpriteInstance {
    position: Vec2,
    size: Vec2,
    anchor: Vec2,
    rotation: f32,
    tint: [u8; 4],
    source: [u16; 4],
    /// The opacity, the flash, the filter, and twice the margin plus whether it is additive.
    style: [u8; 4],
}

impl SpriteInstance {
    pub(super) const LAYOUT: VertexLayout = per_instance::<Self>(&wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x3, 2 => Unorm8x4, 3 => Uint16x4, 4 => Uint8x4,
    ]);
}

/// The vertex buffers for sprites that differ only in position. WebGL2 does not allow a stride of
/// zero, so the shared instance is repeated for each of the four vertices.
pub(super) const POSITION_LAYOUTS: [Option<VertexLayout>; 2] = [
    Some(VertexLayout { step_mode: wgpu::VertexStepMode::Vertex, ..SpriteInstance::LAYOUT }),
    Some(per_instance::<Vec2>(&wgpu::vertex_attr_array![5 => Float32x2])),
];

/// The instance fields that sprites with the same image, region and style share, computed once.
#[derive(Clone, Copy, Default)]
struct Template {
    key: Option<SpriteKey>,
    page: usize,
    source: [u16; 4],
    /// The factor that turns the sprite's `size_or_scale` into its size.
    size_factor: Vec2,
    style: [u8; 4],
    is_simple: bool,
}

impl Template {
    #[cold]
    #[inline(never)]
    fn new(sprite: &Sprite, context: &mut DrawContext, margins: Option<&mut Margins>) -> Self {
        let DrawContext { gpu, assets, atlas, .. } = context;
        let region = atlas.region_of(gpu, assets, sprite.image).unwrap_or(AtlasRegion::MISSING);
        let (source, pixels) = sprite_source(sprite, region);
        // The pixels of a render target are not those of its image.
        let margins = margins.filter(|_| atlas.render_target(assets, sprite.image).is_none());
        let margin = margins.map_or(0, |margins| margins.of(assets, sprite));
        let additive = u8::from(backend::is_additive(sprite));
        Self {
            key: Some(backend::sprite_key(sprite)),
            page: region.page,
            source,
            size_factor: backend::size_factor(sprite, pixels),
            style: [sprite.opacity, sprite.flash, sprite.filter as u8, margin * 2 + additive],
            is_simple: sprite.filter == Filter::Linear && sprite.flash == 0,
        }
    }

    #[inline]
    fn instance(&self, sprite: &Sprite) -> SpriteInstance {
        SpriteInstance {
            position: sprite.position,
            size: backend::size_or_scale(sprite) * self.size_factor,
            anchor: sprite.anchor.0,
            rotation: sprite.rotation,
            tint: sprite.tint.to_bytes(),
            source: self.source,
            style: self.style,
        }
    }
}

pub(super) struct SpriteBatches {
    instances: DynamicBuffer,
    instance_count: usize,
    position_buffer: DynamicBuffer,
    positions: Vec<Vec2>,
    /// Caches this frame's templates, indexed by [`cache_slot`].
    templates: Box<[Template; 256]>,
    margins: Margins,
}

impl SpriteBatches {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            instances: DynamicBuffer::new(gpu, "sprite instances"),
            instance_count: 0,
            position_buffer: DynamicBuffer::new(gpu, "sprite positions"),
            positions: Vec::new(),
            templates: Box::new([Template::default(); _]),
            margins: Margins::default(),
        }
    }

    pub(super) fn begin(&mut self, gpu: &Gpu, sprites: usize) {
        self.instances.reserve(gpu, sprites * INSTANCE_BYTES);
        // The cache is cleared, because an image may have been reloaded or moved in the atlas.
        if std::mem::take(&mut self.instance_count) > 0 {
            self.templates.fill(Template::default());
        }
    }

    pub(super) fn add(&mut self, context: &mut DrawContext, sprites: &[Sprite]) {
        let added = self.add_identical(context, sprites);
        self.add_instances(context, &sprites[added..]);
    }

    pub(super) fn finish(&mut self, gpu: &Gpu) {
        self.position_buffer.write(gpu, &self.positions);
        self.positions.clear();
    }

    pub(super) fn bind_instances(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.instances.slice());
    }

    pub(super) fn bind_positions(&self, pass: &mut wgpu::RenderPass, shared_index: usize) {
        let offset = (shared_index * INSTANCE_BYTES) as u64;
        pass.set_vertex_buffer(0, self.instances.slice().slice(offset..));
        pass.set_vertex_buffer(1, self.position_buffer.slice());
    }

    /// Adds the leading sprites that differ only in position, if there are enough for a batch.
    /// Returns how many it added.
    #[inline(never)]
    fn add_identical(&mut self, context: &mut DrawContext, sprites: &[Sprite]) -> usize {
        let Some(&first_sprite) = sprites.first() else { return 0 };
        let first = self.positions.len();
        // Chunks are small, so that the sprites are still in the CPU cache for the second read.
        for chunk in sprites.chunks(64) {
            if !chunk.iter().all(|sprite| backend::differ_only_in_position(sprite, &first_sprite)) {
                break;
            }
            self.positions.extend(chunk.iter().map(|sprite| sprite.position));
        }
        let run = first..self.positions.len();
        if run.len() < MIN_BATCH_SPRITES {
            self.positions.truncate(first);
            return 0;
        }
        let template = Template::new(&first_sprite, context, None);
        let shared_index = self.instance_count;
        self.instance_count += 4;
        let bytes = shared_index * INSTANCE_BYTES..self.instance_count * INSTANCE_BYTES;
        if let Some(mut staging) = self.instances.staging(context.gpu, bytes) {
            staging.copy_from_slice(bytemuck::cast_slice(&[template.instance(&first_sprite); 4]));
        }
        let Template { page, is_simple, .. } = template;
        let format = PositionsOnly(shared_index);
        context.draw_calls.push_sprite_batch(format, run.clone(), page, is_simple);
        run.len()
    }

    // This is not inlined, so that its loop does not compete with the caller for registers.
    #[inline(never)]
    fn add_instances(&mut self, context: &mut DrawContext, sprites: &[Sprite]) {
        let first = self.instance_count;
        self.instance_count += sprites.len();
        let bytes = first * INSTANCE_BYTES..self.instance_count * INSTANCE_BYTES;
        let Some(mut staging) = self.instances.staging(context.gpu, bytes) else { return };
        let (slots, _) = staging.slice(..).into_chunks::<INSTANCE_BYTES>();
        let is_rotated = sprites.first().is_some_and(|sprite| sprite.rotation != 0.0);
        let format = if is_rotated { RotatedSprites } else { Sprites };
        let templates = &mut *self.templates;
        let mut start = first;
        let mut page = 0;
        let mut is_simple = true;
        for (index, (sprite, slot)) in sprites.iter().zip(slots).enumerate() {
            let key = backend::sprite_key(sprite);
            let template = &mut templates[usize::from(cache_slot(key))];
            if template.key != Some(key) {
                *template = Template::new(sprite, context, is_rotated.then_some(&mut self.margins));
            }
            if template.page != page {
                std::hint::cold_path();
                let end = first + index;
                context.draw_calls.push_sprite_batch(format, start..end, page, is_simple);
                start = end;
                page = template.page;
                is_simple = true;
            }
            is_simple &= template.is_simple;
            slot.write(bytemuck::cast(template.instance(sprite)));
        }
        context.draw_calls.push_sprite_batch(format, start..self.instance_count, page, is_simple);
    }
}

/// Hashes a key. The image index is added last, so that keys that differ only in nearby image
/// indices never collide.
#[inline]
fn cache_slot((region, image, style): SpriteKey) -> u8 {
    let mixed = (region ^ u64::from(style) << 24).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed >> 56) as u8).wrapping_add(image as u8)
}
