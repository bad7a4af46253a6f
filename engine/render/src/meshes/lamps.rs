//! Lists the point and spot lights, and finds the part of the screen that each can reach.

use bytemuck::{Pod, Zeroable};
use coinop_scene::{Lamp, World, backend};
use glam::{BVec3, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles, vec2};

use super::globals::linear_light;
use crate::gpu::Gpu;

/// The screen is cut into this many columns, and as many rows.
const BANDS: usize = 32;
/// This stands in for an infinite range.
const MAX_RANGE: f32 = 1e12;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LampUniform {
    position: Vec3,
    range: f32,
    light: Vec3,
    is_inverse_square: f32,
    /// The dot product of this with the light's direction and 1 rises from 0 to 1 across a cone's edge.
    cone: Vec4,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LampList {
    /// A bit for each lamp that reaches a column, and then the same for the rows. A pixel is lit
    /// only by the lamps that both its column and its row have.
    masks: [[u32; BANDS]; 2],
    lamps: [LampUniform; World::MAX_LAMPS],
}

/// The lamps that this quality draws.
pub(super) fn lamps_in_use<'a>(gpu: &Gpu, world: &'a World) -> impl Iterator<Item = &'a Lamp> {
    world.lamps.iter().filter(|lamp| !(backend::is_decorative(lamp) && gpu.is_low_quality()))
}

impl LampList {
    pub(super) fn new(gpu: &Gpu, world: &World, aspect: f32) -> Self {
        let to_clip = world.camera.view_projection(aspect);
        let visible =
            lamps_in_use(gpu, world).filter_map(|lamp| Some((lamp, screen_bounds(lamp, to_clip)?)));
        let mut list = Self::zeroed();
        for (index, (lamp, [min, max])) in visible.take(World::MAX_LAMPS).enumerate() {
            list.lamps[index] = LampUniform::new(lamp);
            for (axis, masks) in list.masks.iter_mut().enumerate() {
                let [first, last] =
                    [min, max].map(|point| ((point[axis] * BANDS as f32) as usize).min(BANDS - 1));
                for mask in masks.iter_mut().take(last + 1).skip(first) {
                    *mask |= 1 << index;
                }
            }
        }
        list
    }
}

impl LampUniform {
    fn new(lamp: &Lamp) -> Self {
        let cone = backend::lamp_cone(lamp).map_or(Vec4::W, |(direction, [inner, outer])| {
            direction.normalize_or_zero().extend(-outer.cos())
                / (inner.cos() - outer.cos()).max(1e-3)
        });
        Self {
            position: lamp.position,
            range: lamp.range.min(MAX_RANGE),
            light: linear_light(lamp.colour, lamp.strength),
            is_inverse_square: f32::from(backend::is_inverse_square(lamp)),
            cone,
        }
    }
}

/// The corners of a box round what a lamp lights, from 0 to 1 across and down the screen.
fn screen_bounds(lamp: &Lamp, to_clip: Mat4) -> Option<[Vec2; 2]> {
    let reach = Vec3::splat(lamp.range.min(MAX_RANGE));
    let corners: [Vec4; 8] = std::array::from_fn(|bits| {
        let is_high = BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
        to_clip * (lamp.position + Vec3::select(is_high, reach, -reach)).extend(1.0)
    });
    match corners.iter().filter(|corner| corner.w > 0.0).count() {
        0 => return None,
        8 => {}
        _ => return Some([Vec2::ZERO, Vec2::ONE]),
    }
    let points = corners.map(|corner| corner.xy() / corner.w * vec2(0.5, -0.5) + 0.5);
    let min = points.into_iter().fold(Vec2::MAX, Vec2::min);
    let max = points.into_iter().fold(Vec2::MIN, Vec2::max);
    (min.max_element() <= 1.0 && max.min_element() >= 0.0).then_some([min, max])
}
