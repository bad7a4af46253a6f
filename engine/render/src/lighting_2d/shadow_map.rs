//! Finds the nearest occluder in each direction from each 2D light. One light is one row of a texture.

use std::f32::consts::TAU;

use coinop_scene::Light2d;
use coinop_scene::backend::ShadowEdge;
use glam::{Vec2, vec2};

pub(super) const ANGLES: usize = 1024;
/// The texel for a direction in which the light reaches its radius.
const UNBLOCKED: Vec2 = vec2(2.0, 1.0);
const MIN_PENETRATION: f32 = 0.002;

pub(super) struct ShadowMap {
    /// The unit vector of each column, clockwise from the right.
    directions: Vec<Vec2>,
    /// Each holds the occluder's distance and its penetration, as fractions of the light's radius.
    texels: Vec<Vec2>,
}

impl Default for ShadowMap {
    fn default() -> Self {
        let direction = |column| Vec2::from_angle(column as f32 * TAU / ANGLES as f32);
        Self { directions: (0..ANGLES).map(direction).collect(), texels: Vec::new() }
    }
}

impl ShadowMap {
    pub(super) fn clear(&mut self) {
        self.texels.clear();
    }

    pub(super) fn texels(&self) -> &[Vec2] {
        &self.texels
    }

    /// Returns the index of the light's row. A light that no edge blocks gets none.
    pub(super) fn add_row(&mut self, light: &Light2d, edges: &[ShadowEdge]) -> Option<usize> {
        let start = self.texels.len();
        let scale = light.radius.recip();
        for edge in edges {
            let [from, to] = [edge.from, edge.to].map(|point| (point - light.position) * scale);
            let area = from.perp_dot(to);
            let is_near = from.min(to).max_element() < 1.0 && from.max(to).min_element() > -1.0;
            if !(is_near && area > 0.0) {
                continue;
            }
            self.texels.resize(start + ANGLES, UNBLOCKED);
            let penetration = (edge.penetration * scale).max(MIN_PENETRATION);
            // Each edge takes the columns from its start up to its end, so joined edges leave no gap.
            let [first, end] = [from, to]
                .map(|point| (point.to_angle() * ANGLES as f32 / TAU).ceil() as isize as usize);
            // Rounding can reverse the ends of an edge that points at the light.
            let count =
                Some(end.wrapping_sub(first) % ANGLES).filter(|&count| count <= ANGLES / 2 + 1);
            for column in (0..count.unwrap_or(0)).map(|step| first.wrapping_add(step) % ANGLES) {
                let distance = area / self.directions[column].perp_dot(to - from).max(1e-9);
                let texel = &mut self.texels[start + column];
                if distance < texel.x {
                    *texel = vec2(distance, penetration);
                }
            }
        }
        (self.texels.len() > start).then_some(start / ANGLES)
    }
}

#[cfg(test)]
mod tests {
    use coinop_assets::Colour;
    use coinop_core::math::Rect;
    use coinop_scene::{Lighting2d, backend};

    use super::*;

    fn row(add_occluders: impl FnOnce(&mut Lighting2d)) -> Vec<f32> {
        let mut lighting = Lighting2d::default();
        lighting.light(Vec2::ZERO, 100.0, Colour::WHITE);
        add_occluders(&mut lighting);
        let mut map = ShadowMap::default();
        map.add_row(&lighting.lights()[0], backend::shadow_edges(&lighting));
        map.texels().iter().map(|texel| (texel.x * 100.0).round()).collect()
    }

    #[test]
    fn a_shapes_shadow_starts_at_its_far_side_for_either_winding() {
        let corners = [vec2(-30.0, -5.0), vec2(-20.0, -5.0), vec2(-20.0, 5.0), vec2(-30.0, 5.0)];
        let clockwise = row(|lighting| lighting.occluder(corners));
        assert_eq!([clockwise[0], clockwise[ANGLES / 2]], [200.0, 30.0]);
        assert_eq!(row(|lighting| lighting.occluder(corners.into_iter().rev())), clockwise);
    }

    #[test]
    fn a_ring_of_tiles_lets_no_light_out() {
        let area = Rect::centred(Vec2::ZERO, Vec2::splat(200.0));
        let first_tile = Rect::centred(Vec2::ZERO, Vec2::splat(10.0));
        let row = row(|lighting| {
            lighting.tile_occluders(first_tile, area, |tile| tile.abs().max_element() == 3)
        });
        assert!(row.len() == ANGLES && row.iter().all(|distance| (25.0..36.0).contains(distance)));
    }

    #[test]
    fn a_light_with_nothing_in_range_gets_no_row() {
        assert!(row(|lighting| lighting.circle_occluder(vec2(150.0, 0.0), 10.0)).is_empty());
    }
}
