//! Long runs of sprites. Their cost is mostly the bytes that are moved, so each is made small and
//! written straight to upload memory. Twins, which differ only in position, send nothing else.
//! That takes buffers and draw calls apart from other quads.

use bytemuck::{Pod, Zeroable};
use coinop_assets::Assets;
use coinop_scene::{Filter, Sprite};
use glam::Vec2;

use super::atlas::{Atlas, Spot};
use super::batches::{Batches, Form};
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
    tint: [u8; 4],
    source: [u16; 4],
    /// The opacity, the flash, the filter and whether it is additive.
    style: [u8; 4],
}

impl Member {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x4, 1 => Float32x3, 2 => Unorm8x4, 3 => Uint16x4, 4 => Uint8x4,
        ],
    };
}

/// What twins share is given for each corner, as WebGL2 has no stride of zero.
pub(super) const TWIN_LAYOUTS: [Option<wgpu::VertexBufferLayout<'static>>; 2] = [
    Some(wgpu::VertexBufferLayout { step_mode: wgpu::VertexStepMode::Vertex, ..Member::LAYOUT }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vec2>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![5 => Float32x2],
    }),
];

type Images<'a> = (&'a Gpu, &'a Assets, &'a mut Atlas);

/// What follows from a sprite's [look](Sprite::look), which is too slow to work out for each one.
#[derive(Clone, Copy, Default)]
struct Outfit {
    look: Option<(u64, u32, u32)>,
    page: usize,
    source: [u16; 4],
    /// What the sprite's extent is in multiples of.
    unit: Vec2,
    style: [u8; 4],
    is_plain: bool,
}

impl Outfit {
    #[cold]
    #[inline(never)]
    fn of(sprite: &Sprite, (gpu, assets, atlas): &mut Images<'_>) -> Self {
        let spot = atlas.image(gpu, assets, sprite.image).unwrap_or(Spot::NOWHERE);
        let (source, pixels) = sprite_source(sprite, spot);
        Self {
            look: Some(sprite.look()),
            page: spot.page,
            source,
            unit: sprite.unit(pixels),
            style: [sprite.opacity, sprite.flash, sprite.filter as u8, sprite.is_additive().into()],
            is_plain: sprite.filter == Filter::Linear && sprite.flash == 0,
        }
    }

    #[inline]
    fn on(&self, sprite: &Sprite) -> Member {
        Member {
            position: sprite.position,
            size: sprite.extent() * self.unit,
            anchor: sprite.anchor.0,
            rotation: sprite.rotation,
            tint: sprite.tint.to_bytes(),
            source: self.source,
            style: self.style,
        }
    }
}

pub(super) struct Crowds {
    members: FrameBuffer,
    count: usize,
    twins: FrameBuffer,
    positions: Vec<Vec2>,
    /// The outfits last met in this frame, each on its look's [`hook`].
    outfits: Box<[Outfit; 256]>,
}

impl Crowds {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            members: FrameBuffer::new(gpu, "crowds of sprites"),
            count: 0,
            twins: FrameBuffer::new(gpu, "positions of twins"),
            positions: Vec::new(),
            outfits: Box::new([Outfit::default(); _]),
        }
    }

    pub(super) fn begin(&mut self, gpu: &Gpu, sprites: usize) {
        self.members.make_room(gpu, sprites * size_of::<Member>());
        // An image may have been replaced, or moved in the atlas.
        if std::mem::take(&mut self.count) > 0 {
            self.outfits.fill(Outfit::default());
        }
    }

    pub(super) fn add(
        &mut self,
        mut images: Images<'_>,
        sprites: &[Sprite],
        batches: &mut Batches,
    ) {
        let twins = self.add_twins(&mut images, sprites, batches);
        self.add_members(images, &sprites[twins..], batches);
    }

    pub(super) fn finish(&mut self, gpu: &Gpu) {
        self.twins.write(gpu, &self.positions);
        self.positions.clear();
    }

    pub(super) fn bind_members(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_vertex_buffer(0, self.members.slice());
    }

    pub(super) fn bind_twins(&self, pass: &mut wgpu::RenderPass<'_>, corners: usize) {
        let offset = (corners * size_of::<Member>()) as u64;
        pass.set_vertex_buffer(0, self.members.slice().slice(offset..));
        pass.set_vertex_buffer(1, self.twins.slice());
    }

    /// Takes the twins that a run starts with, if there are enough. Returns how many it took.
    #[inline(never)]
    fn add_twins(
        &mut self,
        images: &mut Images<'_>,
        sprites: &[Sprite],
        batches: &mut Batches,
    ) -> usize {
        let (Some(&model), first) = (sprites.first(), self.positions.len()) else { return 0 };
        // A few at a time, so that they are still in the cache when they are read again.
        for few in sprites.chunks(64) {
            if !few.iter().all(|sprite| sprite.is_twin_of(&model)) {
                break;
            }
            self.positions.extend(few.iter().map(|twin| twin.position));
        }
        let run = first..self.positions.len();
        if run.len() < SMALLEST {
            self.positions.truncate(first);
            return 0;
        }
        let (outfit, corners) = (Outfit::of(&model, images), self.count);
        self.count += 4;
        let bytes = corners * size_of::<Member>()..self.count * size_of::<Member>();
        if let Some(mut staging) = self.members.staging(images.0, bytes) {
            staging.copy_from_slice(bytemuck::cast_slice(&[outfit.on(&model); 4]));
        }
        batches.push_crowd(Form::Twins(corners), run.clone(), outfit.page, outfit.is_plain);
        run.len()
    }

    // Apart from its caller, the inner loop has the registers to itself.
    #[inline(never)]
    fn add_members(&mut self, mut images: Images<'_>, sprites: &[Sprite], batches: &mut Batches) {
        let (first, stride) = (self.count, size_of::<Member>());
        self.count += sprites.len();
        let Some(mut staging) = self.members.staging(images.0, first * stride..self.count * stride)
        else {
            return;
        };
        let (slots, _) = staging.slice(..).into_chunks::<{ size_of::<Member>() }>();
        let (outfits, mut start, mut page, mut is_plain) = (&mut *self.outfits, first, 0, true);
        for (index, (sprite, slot)) in sprites.iter().zip(slots).enumerate() {
            let look = sprite.look();
            let outfit = &mut outfits[usize::from(hook(look))];
            if outfit.look != Some(look) {
                *outfit = Outfit::of(sprite, &mut images);
            }
            if outfit.page != page {
                std::hint::cold_path();
                batches.push_crowd(Form::Members, start..first + index, page, is_plain);
                (start, page, is_plain) = (first + index, outfit.page, true);
            }
            is_plain &= outfit.is_plain;
            slot.write(bytemuck::cast(outfit.on(sprite)));
        }
        batches.push_crowd(Form::Members, start..self.count, page, is_plain);
    }
}

/// A hash that never confuses whole images that were loaded near each other.
#[inline]
fn hook((region, image, style): (u64, u32, u32)) -> u8 {
    let mixed = (region ^ u64::from(style) << 24).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed >> 56) as u8).wrapping_add(image as u8)
}
