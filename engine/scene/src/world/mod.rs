//! Drawing in 3D: models, lights and a camera. Y is up.

mod animator;
mod camera;
mod lights;
mod orbit;

use std::ops::Range;

use coinop_assets::{Colour, Handle, Image, Model, Pose};
use glam::{Affine3A, Quat, Vec2, Vec3};

use crate::{Filter, Shading, Sprite};
pub use animator::ModelAnimator;
pub use camera::{Camera3d, Lens};
pub use lights::{Ambient, Fog, Lamp, Sun};
pub use orbit::Orbit;

/// Things in 3D. Every copy of one model is drawn together, so copies are cheap.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct World {
    /// Where it is seen from.
    pub camera: Camera3d,
    /// The key light, which casts the shadows.
    pub sun: Sun,
    /// The light from all around.
    pub ambient: Ambient,
    /// Point lights. The first [`World::MAX_LAMPS`] shine.
    pub lamps: Vec<Lamp>,
    /// What distant things fade into.
    pub fog: Option<Fog>,
    instances: Vec<Instance>,
    poses: Vec<(usize, Pose)>,
    billboards: Vec<Billboard>,
    /// Each change of shading, and how many instances and billboards came before it.
    shadings: Vec<(Option<Shading>, [usize; 2])>,
}

/// One copy of a model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// The model.
    pub model: Handle<Model>,
    /// From the model's space to the world's.
    pub transform: Affine3A,
    /// Multiplies its colours. With any transparency it blends and casts no shadow.
    #[doc(hidden)]
    pub tint: Colour,
    /// Light added to its surface; the alpha is the strength.
    #[doc(hidden)]
    pub glow: Colour,
    /// Added to its texture coordinates, to choose a cell of an atlas.
    #[doc(hidden)]
    pub uv_offset: Vec2,
    /// An image that takes the place of the texture of each of its parts.
    #[doc(hidden)]
    pub texture: Option<Handle<Image>>,
    /// Whether it casts a shadow.
    #[doc(hidden)]
    pub shadow: bool,
}

/// A sprite in the world that faces the camera. It is unlit, and models can hide it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Billboard {
    /// Where its anchor goes.
    pub position: Vec3,
    /// How it looks. Its own position is an offset across the screen, in world units.
    pub sprite: Sprite,
}

impl World {
    /// How many lamps can shine at once.
    pub const MAX_LAMPS: usize = 4;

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

    /// Draws copies that were placed beforehand, as scenery that never moves is.
    pub fn extend(&mut self, instances: &[Instance]) {
        self.instances.extend_from_slice(instances);
    }

    /// Colours the models and billboards that `draw` draws with a shader. Models are then lit.
    pub fn shaded(&mut self, shading: impl Into<Shading>, draw: impl FnOnce(&mut Self)) {
        let outer = self.shadings.last().and_then(|change| change.0);
        self.shadings.push((Some(shading.into()), self.counts()));
        draw(self);
        self.shadings.push((outer, self.counts()));
    }

    /// All the instances and billboards, in runs that share a shading or have none.
    #[doc(hidden)]
    pub fn runs(&self) -> impl Iterator<Item = (Option<&Shading>, Range<usize>, &[Billboard])> {
        let starts = self.shadings.iter().map(|(shading, start)| (shading.as_ref(), *start));
        let ends = self.shadings.iter().map(|change| change.1).chain([self.counts()]);
        [(None, [0, 0])].into_iter().chain(starts).zip(ends).map(|((shading, start), end)| {
            (shading, start[0]..end[0], &self.billboards[start[1]..end[1]])
        })
    }

    /// Every copy of every model.
    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    /// The copies that are posed, each by its place among the [`instances`](Self::instances).
    #[doc(hidden)]
    pub fn poses(&self) -> &[(usize, Pose)] {
        &self.poses
    }

    /// Every billboard, from first drawn to last.
    pub fn billboards(&self) -> &[Billboard] {
        &self.billboards
    }

    pub(crate) fn reset(&mut self) {
        (self.camera, self.sun, self.ambient, self.fog) = Default::default();
        self.lamps.clear();
        self.instances.clear();
        self.poses.clear();
        self.billboards.clear();
        self.shadings.clear();
    }

    fn counts(&self) -> [usize; 2] {
        [self.instances.len(), self.billboards.len()]
    }
}

impl Instance {
    /// Turns it about its origin. Chained turns and scales reach the model last to first.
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

    /// Makes its place so far relative to a parent, as an arm's is to a body.
    pub fn within(&mut self, parent: Affine3A) -> &mut Self {
        self.transform = parent * self.transform;
        self
    }

    setters! {
        /// Replaces its whole placement.
        transform: Affine3A;
        /// Multiplies its colours.
        tint: Colour;
        /// Adds light to its surface.
        glow: Colour;
        /// Covers it with an image, which may be one that has been drawn to.
        texture: Handle<Image>;
        /// Shifts its texture.
        uv_offset: Vec2;
        /// Sets whether it casts a shadow.
        shadow: bool;
    }
}
