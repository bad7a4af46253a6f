//! Copies of a model that are drawn together.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use coinop_assets::{Handle, Image, Model};
use glam::Vec2;

use super::models::UploadedPart;
use super::pipelines::{Finish, Setting, Variant};
use crate::shading::ShaderUse;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    pub(super) transform: [f32; 12],
    pub(super) tint: [u8; 4],
    pub(super) glow: [u8; 4],
    pub(super) uv_offset: Vec2,
    pub(super) posture: u32,
}

impl Instance {
    /// For vertices that are in their places already.
    pub(super) const IN_PLACE: Self = Self {
        transform: [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0],
        tint: [255; 4],
        glow: [0; 4],
        uv_offset: Vec2::ZERO,
        posture: 0,
    };

    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x3,
            8 => Unorm8x4, 9 => Unorm8x4, 10 => Float32x2, 11 => Uint32,
        ],
    };
}

/// What copies must share to be drawn together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BatchKey {
    pub(super) model: u32,
    /// One more than the index of its handle, or 0.
    pub(super) texture: u32,
    /// Its place in `Meshes::shadings`.
    pub(super) shading: u32,
    pub(super) faded: bool,
    pub(super) mirrored: bool,
    pub(super) shadow: bool,
    pub(super) posed: bool,
}

impl BatchKey {
    pub(super) fn is_ordinary(self) -> bool {
        self.texture == 0 && self.shading == 0 && !(self.faded || self.mirrored || self.posed)
    }
}

pub(super) struct Batch {
    pub(super) key: BatchKey,
    pub(super) model: Handle<Model>,
    pub(super) texture: Option<Handle<Image>>,
    pub(super) picture_is_drawn: bool,
    pub(super) shading: Option<ShaderUse>,
    pub(super) instances: Range<u32>,
}

impl Batch {
    pub(super) fn variant(&self, part: &UploadedPart, setting: Setting) -> Variant {
        let finish = match part.finish {
            _ if self.key.faded => Finish::Blended,
            Finish::Plain if self.texture.is_some() => Finish::Textured,
            own => own,
        };
        Variant {
            finish,
            double_sided: part.double_sided,
            mirrored: self.key.mirrored,
            posed: self.key.posed && part.bound.is_some(),
            picture_is_drawn: self.picture_is_drawn,
            is_lit: part.is_lit,
            setting,
        }
    }
}
