//! 3D models: their meshes, materials and animations.

mod animation;
mod budget;
mod detect;
mod evaluate;
mod gltf;
mod light;
mod material;
mod mesh;
mod obj;
mod pose;
mod rig;
mod shapes;
mod uv_layout;

use glam::Vec3;

use crate::Error;
pub use animation::Animation;
pub use evaluate::EvaluatedPose;
pub use light::{LightKind, ModelLight};
pub use material::{Material, Texture, TextureMap, UvSet, Wrap};
pub use mesh::{Mesh, Vertex};
pub use pose::{AnimationId, Pose};
use rig::Rig;
pub use rig::SkinnedVertex;

/// More warnings than this would bury the first, which is usually the one that matters.
const MAX_WARNINGS: usize = 20;

/// A 3D model. Y is up, and its front faces +Z.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Model {
    /// The parts, already transformed into the model's space in its rest pose.
    pub parts: Vec<Part>,
    /// The number of triangles in the file, counting a mesh once however many nodes use it.
    pub stored_triangles: usize,
    /// The file's animations.
    pub animations: Vec<Animation>,
    /// The file's lights, in the rest pose. They shine only if a view adds them to its world.
    pub lights: Vec<ModelLight>,
    /// Problems that did not stop the file from loading.
    pub warnings: Vec<Error>,
    rig: Rig,
    /// The name of the glTF scene that this is.
    scene_name: Option<String>,
    /// The file's other named scenes, which `file#name` selects.
    other_scenes: Vec<Model>,
}

/// One mesh of a [`Model`], with one material.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// The name of its node or object in the file.
    pub name: String,
    /// Its triangles.
    pub mesh: Mesh,
    /// Its material.
    pub material: Material,
    /// The skinning data for each vertex. It is empty if no pose moves the part.
    pub(crate) skinned: Vec<SkinnedVertex>,
}

impl Model {
    /// A model of one part.
    pub fn new(mesh: Mesh, material: Material) -> Self {
        Self::default().with_part("", mesh, material)
    }

    /// This model with one more part.
    pub fn with_part(mut self, name: &str, mesh: Mesh, material: Material) -> Self {
        self.stored_triangles += mesh.triangle_count();
        self.parts.push(Part::new(name, mesh, material));
        self
    }

    /// The minimum and maximum corners of the model's axis-aligned bounding box.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let vertices = self.parts.iter().flat_map(|part| &part.mesh.vertices);
        let corners = vertices.map(|vertex| (vertex.position, vertex.position));
        corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
    }

    /// One of the animations, by name or number.
    pub fn animation(&self, id: impl Into<AnimationId>) -> Option<&Animation> {
        match id.into() {
            AnimationId::Named(name) => self.animations.iter().find(|clip| clip.name == name),
            AnimationId::Numbered(number) => self.animations.get(number),
        }
    }

    /// The names of the file's nodes and bones, parents first. An unnamed one is an empty string.
    pub fn node_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.rig.nodes.iter().map(|node| node.name.as_str())
    }

    fn warn(&mut self, warning: Error) {
        if self.warnings.len() > MAX_WARNINGS || self.warnings.contains(&warning) {
            return;
        }
        let is_full = self.warnings.len() == MAX_WARNINGS;
        self.warnings.push(if is_full { Error::new("there are more warnings") } else { warning });
    }
}

impl Part {
    fn new(name: &str, mesh: Mesh, material: Material) -> Self {
        Self { name: name.to_owned(), mesh, material, skinned: Vec::new() }
    }
}
