//! Modelling aids beyond the shapes that [`Mesh`] has itself.

use std::f32::consts::FRAC_PI_4;

use coinop_assets::{Colour, Mesh, Vertex};
use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

/// Several meshes as one.
pub fn joined(meshes: impl IntoIterator<Item = Mesh>) -> Mesh {
    let mut whole = Mesh::default();
    meshes.into_iter().for_each(|mesh| whole.append(&mesh));
    whole
}

/// A mesh and its mirror image across X: two eyes, or two wings.
pub fn paired(mesh: Mesh) -> Mesh {
    joined([mesh.clone().transformed(Affine3A::from_scale(vec3(-1.0, 1.0, 1.0))), mesh])
}

/// A mesh turned about the origin.
pub fn turned(mesh: Mesh, rotation: Quat) -> Mesh {
    mesh.transformed(Affine3A::from_quat(rotation))
}

/// A mesh with each vertex coloured by where it is.
pub fn shaded(mut mesh: Mesh, paint: impl Fn(Vec3) -> Colour) -> Mesh {
    mesh.vertices.iter_mut().for_each(|vertex| vertex.colour = paint(vertex.position));
    mesh
}

/// An ellipsoid of one colour.
pub fn blob(radii: Vec3, segments: u32, colour: Colour) -> Mesh {
    Mesh::sphere(1.0, segments).transformed(Affine3A::from_scale(radii)).painted(colour)
}

/// A square block with round corners and no underside, from (half width, height, colour) rings.
///
/// Rings go from bottom to top, and a repeated one is a sharp edge. The texture is laid over a
/// unit square from above.
pub fn block(rings: &[(f32, f32, Colour)], corner_radius: f32) -> Mesh {
    const AROUND: u32 = 12;
    let outline = |index: usize| vec2(rings[index].0, rings[index].1);
    let last = rings.len() - 1;
    let mut mesh = Mesh::default();
    for (index, &(half, height, colour)) in rings.iter().enumerate() {
        let along = outline((index + 1).min(last)) - outline(index.max(1) - 1);
        let lean = if index == last { Vec2::Y } else { (-along.perp()).normalize_or(Vec2::X) };
        let radius = (corner_radius + half - rings[0].0).clamp(0.01, half);
        for point in 0..AROUND {
            let corner = Vec2::from_angle((point / 3 * 2 + 1) as f32 * FRAC_PI_4).signum();
            let out = Vec2::from_angle((point / 3 * 2 + point % 3) as f32 * FRAC_PI_4);
            let at = corner * (half - radius) + out * radius;
            let normal = vec3(out.x * lean.x, lean.y, out.y * lean.x);
            let mut vertex = Vertex::new(vec3(at.x, height, at.y), normal, at + 0.5);
            vertex.colour = colour;
            mesh.vertices.push(vertex);
        }
    }
    for ring in (0..last).filter(|&ring| outline(ring) != outline(ring + 1)) {
        for point in 0..AROUND {
            let [a, b] = [point, (point + 1) % AROUND].map(|point| ring as u32 * AROUND + point);
            mesh.indices.extend([a, b + AROUND, b, a, a + AROUND, b + AROUND]);
        }
    }
    let top = last as u32 * AROUND;
    mesh.indices.extend((2..AROUND).flat_map(|point| [top, top + point, top + point - 1]));
    mesh
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_of_a_block_winds_the_way_its_normals_point() {
        let white = Colour::WHITE;
        let mesh = paired(block(&[(0.5, 0.0, white), (0.5, 0.4, white), (0.4, 0.5, white)], 0.2));
        assert_eq!(mesh.triangle_count(), 2 * 58);
        for triangle in mesh.indices.chunks(3) {
            let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize]);
            let facing = (b.position - a.position).cross(c.position - a.position);
            assert!(facing.dot(a.normal + b.normal + c.normal) > 0.0);
        }
    }
}
