//! Collects quads in drawing order, and merges consecutive ones into draw calls.

use std::ops::Range;

use coinop_assets::Assets;
use coinop_scene::Sprite;
use glam::{UVec2, Vec2, Vec3};

use super::atlas::{Atlas, AtlasRegion};
use super::blend::Blending;
use super::quad::Quad;
use crate::gpu::Gpu;
use crate::shading::ShaderBinding;

/// The lists of quads in a scene. Each has its own camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DrawList {
    Billboards,
    Canvas,
    /// One full-screen quad for each post-processing effect.
    Effects,
    Hud,
}

/// The type of a draw call's instances, which decides its vertex buffers and vertex shader.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum InstanceFormat {
    Quads,
    /// The compact `SpriteInstance`s of a sprite batch.
    Sprites,
    /// The same, when the batch starts with a rotated sprite.
    RotatedSprites,
    /// Each instance is a position. The shared fields are in four `SpriteInstance`s at this index.
    PositionsOnly(usize),
}

/// Consecutive instances that share a draw list, a shader, a blend mode and an atlas page.
#[derive(Clone)]
pub(super) struct DrawCall {
    pub(super) list: DrawList,
    pub(super) shading: Option<ShaderBinding>,
    pub(super) blending: Blending,
    /// The corners of its own scissor rectangle, in pixels, if it is clipped more than its list is.
    pub(super) scissor: Option<(UVec2, UVec2)>,
    pub(super) page: usize,
    pub(super) format: InstanceFormat,
    /// Whether every instance is a linearly filtered image with no flash, for a cheaper shader.
    pub(super) is_simple: bool,
    pub(super) instances: Range<u32>,
}

#[derive(Default)]
pub(super) struct DrawCalls {
    pub(super) quads: Vec<Quad>,
    draws: Vec<DrawCall>,
    /// The number of draw calls before the canvas is lit, if it is.
    pub(super) lit_count: Option<usize>,
}

impl DrawCalls {
    pub(super) fn clear(&mut self) {
        self.quads.clear();
        self.draws.clear();
        self.lit_count = None;
    }

    /// Marks the point at which the 2D lights apply.
    pub(super) fn end_lit_items(&mut self) {
        self.lit_count = Some(self.draws.len());
        self.begin(DrawList::Canvas, None);
    }

    /// Adds draw calls that show nothing, so that the driver compiles their shaders now.
    pub(super) fn warm_up(&mut self, list: DrawList, formats: &[InstanceFormat]) {
        for (&format, is_simple) in
            formats.iter().flat_map(|format| [(format, false), (format, true)])
        {
            self.begin(list, None);
            if let Some(draw) = self.draws.last_mut() {
                let scissor = Some((UVec2::ZERO, UVec2::ZERO));
                *draw = DrawCall { format, is_simple, scissor, instances: 0..1, ..*draw };
            }
        }
    }

    /// Starts a draw call for the quads that are pushed next.
    pub(super) fn begin(&mut self, list: DrawList, shading: Option<ShaderBinding>) {
        self.begin_blended(list, shading, Blending::default());
    }

    pub(super) fn begin_blended(
        &mut self,
        list: DrawList,
        shading: Option<ShaderBinding>,
        blending: Blending,
    ) {
        let next = self.quads.len() as u32;
        let format = InstanceFormat::Quads;
        let instances = next..next;
        self.draws.push(DrawCall {
            list,
            shading,
            blending,
            scissor: None,
            page: 0,
            format,
            is_simple: true,
            instances,
        });
    }

    /// Starts a draw call like the last one, with another scissor rectangle.
    pub(super) fn begin_clipped(&mut self, scissor: Option<(UVec2, UVec2)>) {
        let Some(&DrawCall { list, shading, blending, .. }) = self.draws.last() else { return };
        self.begin_blended(list, shading, blending);
        if let Some(draw) = self.draws.last_mut() {
            draw.scissor = scissor;
        }
    }

    pub(super) fn has_custom_shader(&self) -> bool {
        self.draws.last().is_some_and(|last| last.shading.is_some())
    }

    /// Adds a quad. An untextured quad has no atlas `page`, and can join a draw call for any page.
    #[inline]
    pub(super) fn push(&mut self, quad: Quad, page: Option<usize>) {
        let next = self.quads.len() as u32;
        let is_simple = quad.is_simple();
        self.quads.push(quad);
        let Some(last) = self.draws.last_mut() else { return };
        if last.format != InstanceFormat::Quads || page.is_some_and(|page| page != last.page) {
            let page = page.unwrap_or(0);
            let format = InstanceFormat::Quads;
            let draw = DrawCall { page, format, is_simple, instances: next..next + 1, ..*last };
            self.draws.push(draw);
        } else {
            last.instances.end += 1;
            last.is_simple &= is_simple;
        }
    }

    pub(super) fn push_sprite_batch(
        &mut self,
        format: InstanceFormat,
        run: Range<usize>,
        page: usize,
        is_simple: bool,
    ) {
        let instances = run.start as u32..run.end as u32;
        let is_uploaded = page != AtlasRegion::MISSING.page;
        let Some(last) = self.draws.last_mut().filter(|_| is_uploaded) else { return };
        if last.format == format && last.page == page && last.instances.end == instances.start {
            last.instances.end = instances.end;
            last.is_simple &= is_simple;
        } else if !instances.is_empty() {
            let draw = DrawCall { page, format, is_simple, instances, ..*last };
            self.draws.push(draw);
        }
    }

    pub(super) fn draws(&self, list: DrawList) -> impl Iterator<Item = &DrawCall> {
        self.numbered_draws(list).map(|(_, draw)| draw)
    }

    /// The draw calls of a list, each after its index among those of all lists.
    pub(super) fn numbered_draws(
        &self,
        list: DrawList,
    ) -> impl Iterator<Item = (usize, &DrawCall)> {
        let draws = self.draws.iter().enumerate();
        draws.filter(move |(_, draw)| draw.list == list && !draw.instances.is_empty())
    }

    pub(super) fn draws_in(&self, indices: Range<usize>) -> impl Iterator<Item = &DrawCall> {
        self.draws[indices].iter().filter(|draw| !draw.instances.is_empty())
    }
}

/// The draw calls being built, with the GPU, assets and atlas for uploading images on first use.
pub(super) struct DrawContext<'a> {
    pub(super) gpu: &'a Gpu,
    pub(super) assets: &'a Assets,
    pub(super) atlas: &'a mut Atlas,
    pub(super) draw_calls: &'a mut DrawCalls,
}

impl DrawContext<'_> {
    /// Adds a sprite with its anchor at `origin` plus `offset`, unless its image is too large.
    #[inline(always)]
    pub(super) fn push_sprite(&mut self, sprite: &Sprite, origin: Vec3, offset: Vec2) {
        if let Some(region) = self.atlas.region_of(self.gpu, self.assets, sprite.image) {
            self.draw_calls.push(Quad::sprite(sprite, region, origin, offset), Some(region.page));
        }
    }
}
