//! Faces of three or more corners, cut into triangles.

use glam::{Vec2, Vec3, vec2};

/// How far, as a share, the triangles may miss the area of their face.
const AREA_TOLERANCE: f32 = 0.01;

/// The way a face points, at twice the length of its area. It is right for concave faces too.
pub(super) fn area_vector(points: &[Vec3]) -> Vec3 {
    points.windows(2).map(|edge| (edge[0] - points[0]).cross(edge[1] - points[0])).sum()
}

/// Three places in `points` for each triangle, wound as the face is.
pub(super) fn triangulate(points: &[Vec3]) -> Vec<usize> {
    let fan = || (2..points.len()).flat_map(|last| [0, last - 1, last]).collect();
    let Some(normal) = area_vector(points).try_normalize() else { return fan() };
    // Seen from the front, so that the outline runs anticlockwise.
    let across = normal.any_orthonormal_vector();
    let flatten = |offset: Vec3| vec2(offset.dot(across), offset.dot(normal.cross(across)));
    let flat: Vec<Vec2> = points.iter().map(|&point| flatten(point - points[0])).collect();
    let turn = |[a, b, c]: [usize; 3]| (flat[b] - flat[a]).perp_dot(flat[c] - flat[a]);

    let fan_fits = (2..points.len()).all(|last| turn([0, last - 1, last]) >= 0.0);
    if fan_fits || !flat.iter().all(|point| point.is_finite()) {
        return fan();
    }
    let coordinates: Vec<f64> = flat.iter().flat_map(|at| at.to_array().map(f64::from)).collect();
    let mut corners = earcutr::earcut(&coordinates, &[], 2).unwrap_or_default();
    let mut covered = 0.0;
    for triangle in corners.as_chunks_mut().0 {
        covered += turn(*triangle).abs();
        if turn(*triangle) < 0.0 {
            triangle.swap(1, 2);
        }
    }
    // A face far from flat can cross itself when flattened, and would lose triangles.
    let is_whole = corners.len() == (points.len() - 2) * 3
        || (covered / area_vector(points).length() - 1.0).abs() < AREA_TOLERANCE;
    if is_whole { corners } else { fan() }
}
