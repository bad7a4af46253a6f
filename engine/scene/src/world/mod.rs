//! Drawing in 3D: models, lights and a camera. Y is up.

mod animator;
mod camera;
mod lights;
mod orbit;

use std::f32::consts::PI;

use coinop_assets::{Colour, Handle, Image, LightKind, Model, ModelLight, Pose};
use glam::{Affine3A, Quat, Vec2, Vec3};

use crate::{Filter, Shading, Sprite};
pub use animator::ModelAnimator;
pub use camera::{Camera3d, Lens};
pub use lights::{Ambient, EnvironmentLight, Fog, Lamp, Sun};
pub use orbit::Orbit;

/// A list of things to draw in 3D. Instances of one model share a draw call, so they are cheap.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct World {
    /// The camera.
    pub camera: Camera3d,
    /// The directional light, which casts the shadows.
    pub sun: Sun,
    /// The ambient light.
    pub ambient: Ambient,
    /// Light from every direction, in place of the ambient light. With it, every material is
    /// drawn with glTF's physically based model.
    pub environment: Option<EnvironmentLight>,
    /// Point and spot lights. Only the first [`World::MAX_LAMPS`] that reach the screen are used.
    pub lamps: Vec<Lamp>,
    /// Distance fog.
    pub fog: Option<Fog>,
    instances: Vec<Instance>,
    pub(crate) poses: Vec<(usize, Pose)>,
    billboards: Vec<Billboard>,
    /// Each change of custom shader, and how many instances and billboards came before it.
    pub(crate) shading_changes: Vec<(Option<Shading>, (usize, usize))>,
}

/// One instance of a model: its transform and colours.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// The model.
    pub model: Handle<Model>,
    /// The transform from model space to world space.
    pub transform: Affine3A,
    /// Multiplies its colours. With any transparency it blends and casts no shadow.
    pub tint: Colour,
    /// An emissive colour added to its surface. The alpha is the strength.
    pub glow: Colour,
    /// Added to its texture coordinates, to choose a cell of an atlas.
    pub uv_offset: Vec2,
    /// An image that replaces the texture of each of its parts.
    pub texture: Option<Handle<Image>>,
    /// Whether it casts a shadow.
    pub shadow: bool,
}

/// A sprite in the world that faces the camera. It is unlit, and models can hide it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Billboard {
    /// The world position of its anchor (pivot) point.
    pub position: Vec3,
    /// Its image and style. The sprite's position is an offset in the view plane, in world units.
    pub sprite: Sprite,
}

impl World {
    /// The maximum number of point lights.
    pub const MAX_LAMPS: usize = 32;

    /// Draws a model with its origin at `position`.
    #[inline]
    pub fn model(&mut self, model: Handle<Model>, position: Vec3) -> &mut Instance {
        self.instances.push_mut(Instance {
            model,
            transform: Affine3A::from_translation(position),
            tint: Colour::WHITE,
            glow: Colour::CLEAR,
            uv_offset: Vec2::ZERO,
            texture: None,
            shadow: true,
        })
    }

    /// Draws an animated model in a pose, with its origin at `position`.
    pub fn posed(&mut self, model: Handle<Model>, pose: Pose, position: Vec3) -> &mut Instance {
        self.poses.push((self.instances.len(), pose));
        self.model(model, position)
    }

    /// Draws an image facing the camera, `size` world units across.
    #[inline]
    pub fn billboard(&mut self, image: Handle<Image>, position: Vec3, size: f32) -> &mut Sprite {
        let sprite = Sprite::new(image, Vec2::ZERO, Filter::Linear, 1.0);
        self.billboards.push_mut(Billboard { position, sprite }).sprite.size(Vec2::splat(size))
    }

    /// Draws instances that were built beforehand, such as static scenery.
    pub fn extend(&mut self, instances: &[Instance]) {
        self.instances.extend_from_slice(instances);
    }

    /// Adds a model's [`lights`](Model::lights), for an instance that has this transform. The first
    /// directional one replaces the sun. Each light's intensity is multiplied by `factor`.
    pub fn model_lights(&mut self, lights: &[ModelLight], transform: Affine3A, factor: f32) {
        /// A lamp at this distance has rays that are as good as parallel.
        const FAR_AWAY: f32 = 1e6;
        let scale = transform.matrix3.determinant().abs().cbrt();
        let mut has_sun = false;
        for light in lights {
            let direction = transform.transform_vector3(light.direction).normalize_or(Vec3::NEG_Y);
            // A white surface is white under π lux.
            let strength = light.intensity * factor / PI;
            let position = transform.transform_point3(light.position);
            let lamp =
                Lamp::new(position, light.colour, strength * scale * scale, light.range * scale);
            match light.kind {
                LightKind::Directional if !std::mem::replace(&mut has_sun, true) => {
                    self.sun = Sun { direction, colour: light.colour, strength, ..self.sun };
                }
                LightKind::Directional => {
                    self.lamps.push(Lamp::new(
                        -direction * FAR_AWAY,
                        light.colour,
                        strength,
                        f32::INFINITY,
                    ));
                }
                LightKind::Spot(inner, outer) => {
                    self.lamps.push(lamp.inverse_square().spot(direction, inner, outer));
                }
                _ => self.lamps.push(lamp.inverse_square()),
            }
        }
    }

    /// Applies a shader to the models and billboards that `draw` draws, before any lighting.
    pub fn shaded(&mut self, shading: impl Into<Shading>, draw: impl FnOnce(&mut Self)) {
        let outer = self.shading_changes.last().and_then(|change| change.0);
        self.shading_changes.push((Some(shading.into()), self.item_counts()));
        draw(self);
        self.shading_changes.push((outer, self.item_counts()));
    }

    /// Every instance of every model.
    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    /// Every billboard, from first drawn to last.
    pub fn billboards(&self) -> &[Billboard] {
        &self.billboards
    }

    pub(crate) fn reset(&mut self) {
        self.camera = Camera3d::default();
        self.sun = Sun::default();
        self.ambient = Ambient::default();
        self.environment = None;
        self.fog = None;
        self.lamps.clear();
        self.instances.clear();
        self.poses.clear();
        self.billboards.clear();
        self.shading_changes.clear();
    }

    pub(crate) fn item_counts(&self) -> (usize, usize) {
        (self.instances.len(), self.billboards.len())
    }
}

impl Instance {
    /// Rotates it about its origin. In a chain of calls, the last is applied to the model first.
    pub fn rotate(&mut self, rotation: Quat) -> &mut Self {
        self.transform *= Affine3A::from_quat(rotation);
        self
    }

    /// Scales it evenly about its origin.
    pub fn scale(&mut self, scale: f32) -> &mut Self {
        self.stretch(Vec3::splat(scale))
    }

    /// Scales it along each of its own axes.
    pub fn stretch(&mut self, scale: Vec3) -> &mut Self {
        self.transform *= Affine3A::from_scale(scale);
        self
    }

    /// Applies a parent's transform, so that the transform so far becomes relative to the parent.
    #[doc(alias = "parent")]
    pub fn within(&mut self, parent: Affine3A) -> &mut Self {
        self.transform = parent * self.transform;
        self
    }

    setters! {
        /// Replaces its transform.
        transform: Affine3A;
        /// Multiplies its colours.
        tint: Colour;
        /// Adds an emissive colour to its surface.
        glow: Colour;
        /// Replaces its texture with an image, which may be a render target.
        texture: Handle<Image>;
        /// Offsets its texture coordinates.
        uv_offset: Vec2;
        /// Sets whether it casts a shadow.
        shadow: bool;
    }
}
