//! Triangles, and the ways of combining them.

use glam::{Affine3A, Vec2, Vec3};

use crate::Colour;

/// One corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// Which way the surface faces, of length 1.
    pub normal: Vec3,
    /// The place in the texture; (0, 0) is its top left.
    pub uv: Vec2,
    /// Multiplies the material's colour.
    pub colour: Colour,
}

impl Vertex {
    /// A white vertex.
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self { position, normal, uv, colour: Colour::WHITE }
    }
}

/// Triangles that wind anticlockwise when seen from outside.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three places in `vertices` for each triangle.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// A mesh from its corners and three indices a triangle.
    pub fn new(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        Self { vertices, indices }
    }

    /// How many triangles it has.
    pub fn triangle_count(&self) -> usize {
        self.indices.len() / 3
    }

    /// Adds a flat four-sided face, its corners anticlockwise from the texture's bottom left.
    pub fn add_quad(&mut self, corners: [Vec3; 4], colour: Colour) {
        let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or(Vec3::Y);
        let first = self.vertices.len() as u32;
        for (position, uv) in corners.into_iter().zip([Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO]) {
            self.vertices.push(Vertex { position, normal, uv, colour });
        }
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    /// Adds another mesh's triangles.
    pub fn append(&mut self, other: &Mesh) {
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(&other.vertices);
        self.indices.extend(other.indices.iter().map(|index| first + index));
    }

    /// The mesh moved, turned or scaled. Its faces point outwards even after a mirroring.
    pub fn transformed(mut self, transform: Affine3A) -> Self {
        let turn_normal = transform.matrix3.inverse().transpose();
        for vertex in &mut self.vertices {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = (turn_normal * vertex.normal).normalize_or(vertex.normal);
        }
        if transform.matrix3.determinant() < 0.0 {
            self.reverse_winding();
        }
        self
    }

    /// The mesh moved by `offset`.
    pub fn moved(self, offset: Vec3) -> Self {
        self.transformed(Affine3A::from_translation(offset))
    }

    /// The mesh with every vertex in one colour.
    pub fn painted(mut self, colour: Colour) -> Self {
        self.vertices.iter_mut().for_each(|vertex| vertex.colour = colour);
        self
    }

    pub(super) fn reverse_winding(&mut self) {
        self.indices.chunks_exact_mut(3).for_each(|triangle| triangle.swap(1, 2));
    }

    /// Gives each vertex whose normal is zero that of the first triangle to use it.
    pub(super) fn fill_in_normals(&mut self) {
        for triangle in self.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| self.vertices[index as usize].position);
            for &index in triangle {
                let normal = &mut self.vertices[index as usize].normal;
                if *normal == Vec3::ZERO {
                    *normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
                }
            }
        }
    }
}
