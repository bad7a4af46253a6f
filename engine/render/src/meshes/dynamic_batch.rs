//! Dynamic batching: small models with few instances are transformed on the CPU each frame and
//! merged into one mesh, so that they share a draw call.

use bytemuck::{Pod, Zeroable};
use coinop_assets::{Colour, Model, Part};
use coinop_scene::Instance;
use glam::Vec3;

use super::materials::uniform_emissive;
use super::models::Vertex;
use super::pbr::PbrMaps;
use super::variant::SurfaceKind;
use crate::buffer::DynamicBuffer;
use crate::gpu::Gpu;
use crate::pipeline::{VertexLayout, per_vertex};

/// If a model's instances total more vertices, transforming them costs more than a draw call.
const MAX_VERTICES_PER_MODEL: usize = 4096;
const MAX_VERTICES: usize = 32_768;

/// A vertex in world space, with its material's and instance's colours baked in.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct BatchedVertex {
    position: Vec3,
    normal: Vec3,
    colour: [u8; 4],
    glow: [u8; 4],
    roughness: f32,
}

// The shadow pipeline reads only positions, so it can draw both types if their strides are equal.
const _: () = assert!(size_of::<BatchedVertex>() == size_of::<Vertex>());

impl BatchedVertex {
    pub(super) const LAYOUT: VertexLayout = per_vertex::<Self>(&wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Unorm8x4, 4 => Float32,
    ]);
}

pub(super) struct DynamicBatch {
    vertices: Vec<BatchedVertex>,
    /// The indices of the triangles that cast shadows, and of the rest. `upload` moves the second
    /// list to the end of the first.
    indices: [Vec<u32>; 2],
    shadow_index_count: u32,
    vertex_buffer: DynamicBuffer,
    index_buffer: DynamicBuffer,
}

impl DynamicBatch {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            vertices: Vec::new(),
            indices: Default::default(),
            shadow_index_count: 0,
            vertex_buffer: DynamicBuffer::new(gpu, "dynamic batch"),
            index_buffer: DynamicBuffer::for_indices(gpu, "dynamic batch"),
        }
    }

    pub(super) fn clear(&mut self) {
        self.vertices.clear();
        self.indices[0].clear();
        self.indices[1].clear();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.vertices.is_empty()
    }

    pub(super) fn has_room_for(&self, model: &Model, count: usize) -> bool {
        let is_supported = |Part { material, .. }: &Part| {
            SurfaceKind::of(material) == SurfaceKind::Untextured
                && PbrMaps::of(material, false).is_none()
                && uniform_emissive(material).max_element() <= 1.0
                && !material.unlit
                && !material.double_sided
        };
        let vertex_count: usize = model.parts.iter().map(|part| part.mesh.vertices.len()).sum();
        let room = MAX_VERTICES_PER_MODEL.min(MAX_VERTICES.saturating_sub(self.vertices.len()));
        vertex_count.saturating_mul(count) <= room && model.parts.iter().all(is_supported)
    }

    /// Adds one instance, which must not be mirrored.
    pub(super) fn add(&mut self, model: &Model, instance: &Instance) {
        let axes = instance.transform.matrix3;
        let [x, y, z] = [axes.x_axis, axes.y_axis, axes.z_axis];
        // Unlike the inverse transpose, the cofactors exist even when a scale is 0.
        let normal_matrix = glam::Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
        for Part { mesh, material, .. } in &model.parts {
            let first = self.vertices.len() as u32;
            let tint = tinted(material.colour, instance.tint);
            let glow = instance.glow.to_linear();
            let glow = Colour::from_linear(uniform_emissive(material).extend(1.0) + glow * glow.w);
            self.vertices.extend(mesh.vertices.iter().map(|vertex| BatchedVertex {
                position: instance.transform.transform_point3(vertex.position),
                normal: normal_matrix * vertex.normal,
                colour: tinted(vertex.colour, tint).to_bytes(),
                glow: glow.to_bytes(),
                roughness: material.roughness,
            }));
            let indices = mesh.indices.iter().map(|index| first + index);
            self.indices[usize::from(!instance.shadow)].extend(indices);
        }
    }

    /// Adds a triangle with no area, so that the pipeline is compiled even if nothing else is merged.
    pub(super) fn warm_up(&mut self) {
        self.indices[0].extend([self.vertices.len() as u32; 3]);
        self.vertices.push(BatchedVertex::zeroed());
    }

    pub(super) fn upload(&mut self, gpu: &Gpu) {
        let [all, rest] = &mut self.indices;
        self.shadow_index_count = all.len() as u32;
        all.append(rest);
        self.vertex_buffer.write(gpu, &self.vertices);
        self.index_buffer.write(gpu, all);
    }

    /// Returns 1 if it drew anything but the triangle of `warm_up`.
    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass, shadow_pass: bool) -> usize {
        let count =
            if shadow_pass { self.shadow_index_count } else { self.indices[0].len() as u32 };
        if count > 0 {
            pass.set_vertex_buffer(0, self.vertex_buffer.slice());
            pass.set_index_buffer(self.index_buffer.slice(), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..count, 0, 0..1);
        }
        usize::from(count > 0 && self.vertices.len() > 1)
    }
}

/// Multiplies in linear light, as the shader does. White, the usual case, needs no work.
fn tinted(colour: Colour, tint: Colour) -> Colour {
    match (colour, tint) {
        (Colour::WHITE, other) | (other, Colour::WHITE) => other,
        _ => Colour::from_linear(colour.to_linear() * tint.to_linear()),
    }
}
