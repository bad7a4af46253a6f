//! Uploads each part (submesh) of a model to the GPU, and caches the parts by the model's handle.

use bytemuck::{Pod, Zeroable};
use coinop_assets::backend::{EvaluatedPose, skinned_vertices};
use coinop_assets::{Assets, Handle, Model, Part, Pose};
use glam::{Vec2, Vec3};
use wgpu::BufferUsages;

use super::batch::Batch;
use super::materials::{GpuMaterial, Materials};
use super::pbr::PbrAttributes;
use super::skinning::SkinAttributes;
use super::variant::PartKind;
use crate::gpu::Gpu;
use crate::pipeline::{VertexLayout, per_vertex};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
    colour: [u8; 4],
}

impl Vertex {
    pub(super) const LAYOUT: VertexLayout = per_vertex::<Self>(&wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4,
    ]);

    fn new(vertex: &coinop_assets::Vertex) -> Self {
        let coinop_assets::Vertex { position, normal, uv, colour, .. } = *vertex;
        Self { position, normal, uv, colour: colour.to_bytes() }
    }
}

pub(super) struct GpuPart {
    pub(super) vertices: wgpu::Buffer,
    /// An animated part's two vertex buffers: the bind pose and the [`SkinAttributes`].
    pub(super) skinned_buffers: Option<[wgpu::Buffer; 2]>,
    /// The [`PbrAttributes`] in the rest pose and in the bind pose, if the material needs them.
    pub(super) pbr_attributes: Option<[wgpu::Buffer; 2]>,
    pub(super) indices: wgpu::Buffer,
    /// A mirroring transform reverses the winding of triangles, which these indices undo.
    pub(super) reversed_indices: Option<wgpu::Buffer>,
    pub(super) index_count: u32,
    pub(super) material: GpuMaterial,
    pub(super) kind: PartKind,
    /// These two are its bounding box, which sorts it if it is translucent.
    pub(super) centre: Vec3,
    pub(super) half_size: Vec3,
}

/// Indexed by the model's handle. An entry has the uploaded asset version and the parts.
#[derive(Default)]
pub(super) struct Models(Vec<(Option<u32>, Vec<GpuPart>)>);

impl Models {
    /// Returns a model's parts, first uploading them if it is new or has been reloaded. `is_physical`
    /// must always be the same.
    pub(super) fn prepare(
        &mut self,
        gpu: &Gpu,
        assets: &Assets,
        materials: &mut Materials,
        batch: &Batch,
        is_physical: bool,
    ) -> &mut [GpuPart] {
        let handle = batch.model;
        self.0.resize_with(self.0.len().max(handle.index() + 1), Default::default);
        let (uploaded_version, parts) = &mut self.0[handle.index()];
        let model = assets.get(handle);
        let sources = || model.parts.iter().filter(|part| part.mesh.triangle_count() > 0);
        if *uploaded_version != Some(assets.version(handle)) {
            *uploaded_version = Some(assets.version(handle));
            let mut rest_pose = EvaluatedPose::default();
            rest_pose.evaluate(model, &Pose::REST);
            parts.clear();
            for part in sources() {
                let label = format!("{} {}", assets.name(handle), part.name);
                parts.push(GpuPart::new(gpu, materials, &label, part, &rest_pose, is_physical));
            }
        }
        if batch.key.mirrored {
            for (part, source) in parts.iter_mut().zip(sources()) {
                part.reversed_indices.get_or_insert_with(|| {
                    let triangles = source.mesh.indices.as_chunks().0.iter();
                    let reversed = Vec::from_iter(triangles.map(|&[a, b, c]| [a, c, b]));
                    gpu.upload_buffer(
                        assets.name(handle),
                        bytemuck::cast_slice(&reversed),
                        BufferUsages::INDEX,
                    )
                });
            }
        }
        parts
    }

    pub(super) fn parts(&self, handle: Handle<Model>) -> &[GpuPart] {
        &self.0[handle.index()].1
    }
}

impl GpuPart {
    fn new(
        gpu: &Gpu,
        materials: &mut Materials,
        label: &str,
        part: &Part,
        pose: &EvaluatedPose,
        is_physical: bool,
    ) -> Self {
        let buffer = |contents: &[u8], usage| gpu.upload_buffer(label, contents, usage);
        let vertices: Vec<_> = part.mesh.vertices.iter().map(Vertex::new).collect();
        let skinned_buffers = skinned_vertices(part).map(|skinned| {
            let mut bind_pose = vertices.clone();
            for (vertex, unposed) in bind_pose.iter_mut().zip(skinned) {
                vertex.position = unposed.position;
                vertex.normal = unposed.normal;
            }
            let skin: Vec<_> =
                skinned.iter().map(|vertex| SkinAttributes::new(vertex, pose)).collect();
            [bytemuck::cast_slice(&bind_pose), bytemuck::cast_slice(&skin)]
                .map(|bytes| buffer(bytes, BufferUsages::VERTEX))
        });
        let kind = PartKind::of(part, is_physical);
        let positions = || vertices.iter().map(|vertex| vertex.position);
        let min = positions().fold(Vec3::MAX, Vec3::min);
        let max = positions().fold(Vec3::MIN, Vec3::max);
        let pbr_attributes = kind.pbr.map(|_| {
            let upload = |skinned| {
                let attributes = PbrAttributes::of_mesh(&part.mesh, skinned);
                buffer(bytemuck::cast_slice(&attributes), BufferUsages::VERTEX)
            };
            let rest_pose = upload(None);
            let bind_pose = skinned_vertices(part).map(|skinned| upload(Some(skinned)));
            [rest_pose.clone(), bind_pose.unwrap_or(rest_pose)]
        });
        Self {
            kind,
            centre: min.midpoint(max),
            half_size: (max - min) / 2.0,
            reversed_indices: None,
            pbr_attributes,
            skinned_buffers,
            vertices: buffer(bytemuck::cast_slice(&vertices), BufferUsages::VERTEX),
            indices: buffer(bytemuck::cast_slice(&part.mesh.indices), BufferUsages::INDEX),
            index_count: part.mesh.indices.len() as u32,
            material: materials.upload(gpu, label, &part.material, kind.pbr.is_some()),
        }
    }
}
