//! Fits the sun's shadow map to the camera, as one view or as cascades in the map's quarters.

use coinop_scene::{Camera3d, Lens, World};
use glam::camera::rh::proj::directx::orthographic;
use glam::camera::rh::view::look_to_mat4;
use glam::{Mat4, Vec3};

use crate::frame_plan::FramePlan;
use crate::gpu::Gpu;

pub(super) const CASCADES: usize = 4;
const SINGLE_MAP_SIZE: u32 = 1024;
/// Each cascade reaches this many times as far as the one before it.
const CASCADE_RATIO: f32 = 3.0;
/// The shader does not use the rim of a cascade, so each is this much wider than its slice.
const CASCADE_MARGIN: f32 = 1.07;

#[derive(Clone, Copy, Default)]
pub(super) struct ShadowViews {
    pub(super) map_size: u32,
    /// How many of the views are in use.
    pub(super) count: usize,
    /// Each view's matrix from the world to the sun's clip space.
    pub(super) matrices: [Mat4; CASCADES],
    /// The width of each view's texels, in world units.
    pub(super) texel_sizes: [f32; CASCADES],
}

impl ShadowViews {
    pub(super) fn new(gpu: &Gpu, world: &World, aspect: f32, plan: &FramePlan) -> Self {
        let World { camera, sun, .. } = world;
        // A world that is drawn much smaller than the screen cannot show finer shadows.
        let is_small = plan.world_size.y * 4 < plan.size.y * 3;
        let map_size = if is_small { SINGLE_MAP_SIZE / 2 } else { SINGLE_MAP_SIZE };
        let mut views = Self { map_size, count: 1, ..Self::default() };
        let Some(distance) = sun.shadow_distance.filter(|_| sun.shadows) else {
            let visible_sphere = (camera.target, camera.height_at_target() * aspect.max(1.0) * 0.7);
            let sphere = sun.shadow_area.unwrap_or(visible_sphere);
            views.fit(0, sun.direction, sphere, [sphere.1, 0.0]);
            return views;
        };
        views.count = CASCADES;
        views.map_size = gpu.max_texture_size().min(if gpu.is_low_quality() { 2048 } else { 4096 });
        let mut near = 0.0;
        for index in 0..CASCADES {
            let far = distance.max(1e-3) / CASCADE_RATIO.powi((CASCADES - 1 - index) as i32);
            views.fit(
                index,
                sun.direction,
                sphere_round_slice(*camera, aspect, near, far),
                [distance; 2],
            );
            near = far;
        }
        views
    }

    /// The side of each view's square in the map, in texels.
    pub(super) fn view_size(&self) -> u32 {
        if self.count > 1 { self.map_size / 2 } else { self.map_size }
    }

    /// The view's depth starts `before` the sphere, for casters that are nearer to the sun. Ending it
    /// `after` the sphere keeps that clear of the rim, where shadows fade.
    fn fit(
        &mut self,
        index: usize,
        direction: Vec3,
        (centre, radius): (Vec3, f32),
        [before, after]: [f32; 2],
    ) {
        let radius = radius.max(1e-3);
        let direction = direction.normalize_or(Vec3::NEG_Y);
        let view = look_to_mat4(Vec3::ZERO, direction, direction.any_orthonormal_vector());
        // Moving by whole texels keeps the edges of shadows from crawling as the camera moves.
        let texel = 2.0 * radius / self.view_size() as f32;
        let centre = (view.transform_point3(centre) / texel).round() * texel;
        let (low, high) = (centre - radius, centre + radius);
        self.matrices[index] =
            orthographic(low.x, high.x, low.y, high.y, -high.z - before, after - low.z) * view;
        self.texel_sizes[index] = texel;
    }
}

/// A sphere round what the camera sees between two depths. Its size is the same however the camera turns.
fn sphere_round_slice(camera: Camera3d, aspect: f32, near: f32, far: f32) -> (Vec3, f32) {
    let half_diagonal = |depth: f32| {
        let height = match camera.lens {
            Lens::Perspective(angle) => 2.0 * depth * (angle / 2.0).tan(),
            _ => camera.height_at_target(),
        };
        height / 2.0 * aspect.hypot(1.0)
    };
    let [near_side, far_side] = [near, far].map(half_diagonal);
    let shift = (far_side * far_side - near_side * near_side) / (2.0 * (far - near));
    let depth = (near.midpoint(far) + shift).min(far);
    (camera.eye + camera.forward() * depth, (far - depth).hypot(far_side) * CASCADE_MARGIN)
}
