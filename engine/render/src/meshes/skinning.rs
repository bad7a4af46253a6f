//! Skeletal and morph animation: uploads the joint matrices and morph offsets of posed instances.
//!
//! WebGL2 has no storage buffers and its uniforms hold few matrices, so the data goes in a texture.
//! Each instance stores where its data starts, so instances in different poses share a draw call.

use std::collections::HashSet;

use bytemuck::{Pod, Zeroable};
use coinop_assets::backend::{EvaluatedPose, SkinnedVertex};
use coinop_assets::{AnimationId, Assets, Handle, Model, Pose};
use coinop_scene::{World, backend};
use glam::{Mat4, UVec2, Vec4, uvec2};
use wgpu::{TextureFormat, TextureView};

use crate::gpu::Gpu;
use crate::pipeline::{VertexLayout, per_vertex};
use crate::texture::{self, TextureSpec, size_of_view};

const TEXTURE_WIDTH: usize = 2048;
const TEXELS_PER_JOINT: u32 = 3;
const TEXELS_PER_MORPH: u32 = 2;

/// One vertex's joints, weights and morph offset, as `shaders/world.wgsl` reads them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SkinAttributes {
    joints: [u32; 4],
    weights: [f32; 4],
    morph_texel: u32,
}

impl SkinAttributes {
    pub(super) const LAYOUT: VertexLayout = per_vertex::<Self>(
        &wgpu::vertex_attr_array![12 => Uint32x4, 13 => Float32x4, 14 => Uint32],
    );

    /// Only the number of joints is read from the pose, so any pose of the vertex's model will do.
    pub(super) fn new(vertex: &SkinnedVertex, evaluated: &EvaluatedPose) -> Self {
        let first_offset = evaluated.joints.len() as u32 * TEXELS_PER_JOINT;
        Self {
            joints: vertex.joints.map(|joint| joint * TEXELS_PER_JOINT),
            weights: vertex.weights,
            morph_texel: vertex.morph_index.map_or(0, |i| first_offset + i * TEXELS_PER_MORPH),
        }
    }
}

pub(super) struct Skinning {
    pub(super) texture: TextureView,
    texels: Vec<Vec4>,
    /// Each posed instance's index in the world and its first texel, sorted by index.
    first_texels: Vec<(usize, u32)>,
    evaluated: EvaluatedPose,
    /// Animations that were asked for and do not exist, so that each is reported once.
    reported_missing: HashSet<(Handle<Model>, AnimationId)>,
}

impl Skinning {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            texture: create_texture(gpu, 1),
            texels: Vec::new(),
            first_texels: Vec::new(),
            evaluated: EvaluatedPose::default(),
            reported_missing: HashSet::new(),
        }
    }

    /// Evaluates and uploads the world's poses.
    pub(super) fn prepare(&mut self, gpu: &Gpu, world: &World, assets: &Assets) {
        let max_rows = gpu.max_texture_size();
        self.texels.clear();
        self.first_texels.clear();
        for (instance, pose) in backend::poses(world) {
            let model = world.instances()[*instance].model;
            let start = self.texels.len();
            self.report_missing(assets, model, pose);
            self.append_pose(assets.get(model), pose);
            if self.texels.len() > TEXTURE_WIDTH * max_rows as usize {
                // The instances that do not fit are drawn in their rest pose.
                self.texels.truncate(start);
                break;
            }
            self.first_texels.push((*instance, start as u32));
        }

        let rows = self.texels.len().div_ceil(TEXTURE_WIDTH) as u32;
        if rows > size_of_view(&self.texture).y {
            self.texture = create_texture(gpu, rows.next_power_of_two().min(max_rows));
        }
        if rows > 0 {
            self.texels.resize(TEXTURE_WIDTH * rows as usize, Vec4::ZERO);
            let size = uvec2(TEXTURE_WIDTH as u32, rows);
            let bytes = bytemuck::cast_slice(&self.texels);
            texture::write(gpu, &self.texture, 0, UVec2::ZERO, size, bytes);
        }
    }

    pub(super) fn skinned_instances(&self) -> impl Iterator<Item = usize> {
        self.first_texels.iter().map(|&(instance, _)| instance)
    }

    pub(super) fn first_texel(&self, instance: u32) -> u32 {
        let index = self.first_texels.partition_point(|&(other, _)| other < instance as usize);
        self.first_texels[index].1
    }

    fn append_pose(&mut self, model: &Model, pose: &Pose) {
        self.evaluated.evaluate(model, pose);
        for &joint in &self.evaluated.joints {
            let matrix = Mat4::from(joint);
            self.texels.extend([0, 1, 2].map(|row| matrix.row(row)));
        }
        let offsets = self.evaluated.morph_offsets.as_flattened();
        self.texels.extend(offsets.iter().map(|offset| offset.extend(0.0)));
    }

    fn report_missing(&mut self, assets: &Assets, handle: Handle<Model>, pose: &Pose) {
        let model = assets.get(handle);
        for id in pose.animations().filter(|&id| model.animation(id).is_none()) {
            if self.reported_missing.insert((handle, id)) {
                let names: Vec<_> = model.animations.iter().map(|clip| &clip.name).collect();
                tracing::warn!("{} has no animation {id}, only {names:?}", assets.name(handle));
            }
        }
    }
}

fn create_texture(gpu: &Gpu, rows: u32) -> TextureView {
    let size = uvec2(TEXTURE_WIDTH as u32, rows);
    TextureSpec::sampled("skinning", size, TextureFormat::Rgba32Float).create(gpu)
}
