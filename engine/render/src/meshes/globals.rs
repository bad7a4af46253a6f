//! The camera, lights and background gradient, laid out as `shaders/world.wgsl` reads them.

use bytemuck::{Pod, Zeroable};
use coinop_assets::Colour;
use coinop_scene::{Ambient, Lens, Scene};
use glam::{Mat4, Vec2, Vec3, Vec4};

use super::lamps::LampList;
use super::shadows::{CASCADES, ShadowViews};
use crate::frame_plan::FramePlan;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Globals {
    view_projection: Mat4,
    pub(super) to_shadow_map: Mat4,
    eye: Vec3,
    is_perspective: f32,
    forward: Vec3,
    vignette: f32,
    to_sun: Vec3,
    shadow_texel_size: f32,
    sun_light: Vec3,
    screen_pixels_per_pixel: f32,
    sky_ambient: Vec3,
    fog_start: f32,
    ground_ambient: Vec3,
    fog_per_unit: f32,
    backdrop_top: Vec4,
    backdrop_bottom: Vec4,
    screen_size: Vec2,
    shadow_map_size: f32,
    time: f32,
    /// The cosine and sine of the environment's rotation, and its strength.
    environment: Vec4,
    cascade_texel_sizes: [f32; CASCADES],
    cascades: [Mat4; CASCADES],
    lamps: LampList,
}

impl Globals {
    pub(super) fn new(
        scene: &Scene,
        plan: &FramePlan,
        shadows: &ShadowViews,
        lamps: LampList,
    ) -> Self {
        let Scene { world, backdrop, .. } = scene;
        let ambient = world.environment.map_or(world.ambient, |environment| {
            Ambient::new(backdrop.top, backdrop.bottom, environment.strength)
        });
        let rotation = world.environment.map_or(0.0, |environment| environment.rotation);
        Self {
            view_projection: world.camera.view_projection(scene.screen().aspect()),
            to_shadow_map: shadows.matrices[0],
            eye: world.camera.eye,
            is_perspective: f32::from(matches!(world.camera.lens, Lens::Perspective(_))),
            forward: world.camera.forward(),
            vignette: backdrop.vignette,
            to_sun: -world.sun.direction.normalize_or(Vec3::NEG_Y),
            shadow_texel_size: if world.sun.shadows { shadows.texel_sizes[0] } else { 0.0 },
            sun_light: linear_light(world.sun.colour, world.sun.strength),
            screen_pixels_per_pixel: plan.size.y as f32 / plan.world_size.y as f32,
            sky_ambient: linear_light(ambient.sky, ambient.strength),
            fog_start: world.fog.map_or(0.0, |fog| fog.start),
            ground_ambient: linear_light(ambient.ground, ambient.strength),
            fog_per_unit: world.fog.map_or(0.0, |fog| 1.0 / (fog.end - fog.start).max(1e-3)),
            backdrop_top: backdrop.top.to_vec4(),
            backdrop_bottom: backdrop.bottom.to_vec4(),
            screen_size: plan.world_size.as_vec2(),
            shadow_map_size: shadows.map_size as f32,
            time: scene.time,
            environment: Vec2::from_angle(rotation).extend(ambient.strength).extend(0.0),
            cascade_texel_sizes: shadows.texel_sizes,
            cascades: shadows.matrices,
            lamps,
        }
    }
}

pub(super) fn linear_light(colour: Colour, strength: f32) -> Vec3 {
    colour.to_linear().truncate() * strength
}
