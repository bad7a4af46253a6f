//! Small models with few copies, gathered into one mesh so that they share a draw call.

use bytemuck::{Pod, Zeroable};
use coinop_assets::{Colour, Model, Part};
use coinop_scene::Instance;
use glam::Vec3;

use super::models::Vertex;
use super::pipelines::Finish;
use crate::buffer::FrameBuffer;
use crate::gpu::Gpu;

/// Past this many vertices, placing a model's copies here costs more than a draw call does.
const MOST_FOR_A_MODEL: usize = 4096;
const MOST_IN_ALL: usize = 32_768;

/// A vertex in its place in the world, with what its material and its copy would have given it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Placed {
    position: Vec3,
    normal: Vec3,
    colour: [u8; 4],
    glow: [u8; 4],
    roughness: f32,
}

// The shadow pipeline reads only a position, so it serves for both.
const _: () = assert!(size_of::<Placed>() == size_of::<Vertex>());

impl Placed {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Unorm8x4, 4 => Float32,
        ],
    };
}

pub(super) struct Huddle {
    vertices: Vec<Placed>,
    /// Of the triangles that cast shadows, and of the rest.
    indices: [Vec<u32>; 2],
    casting: u32,
    vertex_buffer: FrameBuffer,
    index_buffer: FrameBuffer,
}

impl Huddle {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            vertices: Vec::new(),
            indices: Default::default(),
            casting: 0,
            vertex_buffer: FrameBuffer::new(gpu, "small models"),
            index_buffer: FrameBuffer::of_indices(gpu, "small models"),
        }
    }

    pub(super) fn clear(&mut self) {
        self.vertices.clear();
        self.indices.iter_mut().for_each(Vec::clear);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.vertices.is_empty()
    }

    pub(super) fn has_room_for(&self, model: &Model, copies: usize) -> bool {
        let is_plain = |Part { material, .. }: &Part| {
            Finish::of(material) == Finish::Plain && !material.unlit && !material.double_sided
        };
        let each: usize = model.parts.iter().map(|part| part.mesh.vertices.len()).sum();
        each.saturating_mul(copies) <= MOST_FOR_A_MODEL.min(MOST_IN_ALL - self.vertices.len())
            && model.parts.iter().all(is_plain)
    }

    /// The copy must not be mirrored.
    pub(super) fn add(&mut self, model: &Model, copy: &Instance) {
        let axes = copy.transform.matrix3;
        let [x, y, z] = [axes.x_axis, axes.y_axis, axes.z_axis];
        // Unlike the inverse transpose, the cofactors exist even when a scale is 0.
        let turn_normal = glam::Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
        for Part { mesh, material, .. } in &model.parts {
            let (first, tint) = (self.vertices.len() as u32, tinted(material.colour, copy.tint));
            let glow = copy.glow.to_linear();
            let glow = Colour::from_linear(material.emissive.to_linear() + glow * glow.w);
            self.vertices.extend(mesh.vertices.iter().map(|vertex| Placed {
                position: copy.transform.transform_point3(vertex.position),
                normal: turn_normal * vertex.normal,
                colour: tinted(vertex.colour, tint).to_bytes(),
                glow: glow.to_bytes(),
                roughness: material.roughness,
            }));
            let indices = mesh.indices.iter().map(|index| first + index);
            self.indices[usize::from(!copy.shadow)].extend(indices);
        }
    }

    pub(super) fn upload(&mut self, gpu: &Gpu) {
        let [all, rest] = &mut self.indices;
        self.casting = all.len() as u32;
        all.append(rest);
        self.vertex_buffer.write(gpu, &self.vertices);
        self.index_buffer.write(gpu, all);
    }

    /// Returns how many draw calls it took.
    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass<'_>, only_casters: bool) -> usize {
        let count = if only_casters { self.casting } else { self.indices[0].len() as u32 };
        if count > 0 {
            pass.set_vertex_buffer(0, self.vertex_buffer.slice());
            pass.set_index_buffer(self.index_buffer.slice(), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..count, 0, 0..1);
        }
        usize::from(count > 0)
    }
}

/// Multiplies amounts of light, as the shader does. Nearly always, one of the two is white.
fn tinted(colour: Colour, tint: Colour) -> Colour {
    match (colour, tint) {
        (Colour::WHITE, other) | (other, Colour::WHITE) => other,
        _ => Colour::from_linear(colour.to_linear() * tint.to_linear()),
    }
}
