//! Lights a model in the viewer: with the user's panorama or a built-in studio, and its own lights.

use std::f32::consts::PI;

use coinop_assets::{Assets, Environment, Handle, LightKind, Model, ModelLight, Result, backend};
use coinop_core::ease;
use coinop_scene::{EnvironmentLight, Scene, ToneMapping};
use glam::{Affine3A, Vec3, vec3};

/// The path in the viewer's assets of the panorama that the user gave.
pub(super) const ENVIRONMENT_PATH: &str = "coinop/environment.hdr";
/// Blender exports lights hundreds of times brighter than white, so they are dimmed to this many lux.
const MAX_ILLUMINANCE: f32 = 2.0 * PI;
/// The studio's light is multiplied by this for a model that has lights of its own.
const FILL_STRENGTH: f32 = 0.6;
/// Each softbox's direction, the cosine of its angular radius, and its brightness.
const SOFTBOXES: [(Vec3, f32, f32); 3] = [
    (vec3(-0.45, 0.7, 0.55), 0.93, 4.5),
    (vec3(0.8, 0.25, 0.55), 0.95, 2.0),
    (vec3(0.2, 0.5, -0.85), 0.95, 3.0),
];

pub(super) struct ModelLighting {
    environment: Handle<Environment>,
    is_studio: bool,
    lights: Vec<ModelLight>,
    light_factor: f32,
}

impl ModelLighting {
    pub(super) fn new(model: Handle<Model>, assets: &mut Assets) -> Result<Self> {
        let is_studio = backend::source_of(assets).read(ENVIRONMENT_PATH).is_err();
        let environment = match assets.find(ENVIRONMENT_PATH) {
            Some(environment) => environment,
            None if is_studio => {
                assets.insert(ENVIRONMENT_PATH, Environment::from_fn(studio_light))
            }
            None => assets.load(ENVIRONMENT_PATH)?,
        };
        let model = assets.get(model);
        let (min, max) = model.bounds();
        let illuminance = |light: &ModelLight| match light.kind {
            LightKind::Directional => light.intensity,
            _ => {
                light.intensity
                    / light
                        .position
                        .distance(min.midpoint(max))
                        .max(min.distance(max) / 4.0)
                        .powi(2)
            }
        };
        let brightest = model.lights.iter().map(illuminance).fold(MAX_ILLUMINANCE, f32::max);
        Ok(Self {
            environment,
            is_studio,
            lights: model.lights.clone(),
            light_factor: MAX_ILLUMINANCE / brightest,
        })
    }

    /// `transform` is the model's, and `yaw` the camera's.
    pub(super) fn apply(&self, scene: &mut Scene, transform: Affine3A, yaw: f32) {
        let mut environment = EnvironmentLight::new(self.environment);
        environment.is_visible = !self.is_studio;
        if self.is_studio {
            // The studio turns with the camera, so that no side is in the dark.
            environment.rotation = yaw;
            environment.strength = if self.lights.is_empty() { 1.0 } else { FILL_STRENGTH };
        }
        scene.tone_mapping = Some(ToneMapping::new(1.0));
        let world = &mut scene.world;
        world.environment = Some(environment);
        world.sun.strength = 0.0;
        // Shadows are off, because back faces are culled and yet would cast them.
        world.sun.shadows = false;
        world.model_lights(&self.lights, transform, self.light_factor);
    }
}

/// A grey room with a darker floor and three round softboxes.
fn studio_light(direction: Vec3) -> Vec3 {
    let room = 0.25 + 0.35 * ease::smoothstep(direction.y * 2.0 + 0.5);
    let softboxes = SOFTBOXES.map(|(centre, edge, brightness)| {
        brightness * ease::smoothstep((direction.dot(centre.normalize()) - edge) * 50.0)
    });
    Vec3::splat(room + softboxes.iter().sum::<f32>())
}
