//! Reads glTF 2.0 models, in JSON or GLB.
//!
//! Every reference and range is checked as it is followed.

mod accessor;
mod animation;
mod binding;
#[cfg(feature = "compressed-models")]
mod compression;
mod document;
mod lights;
mod material;
mod nodes;
mod primitive;
mod schema;
mod unsupported;

use super::budget::Budget;
use super::{EvaluatedPose, Material, Model, Part, Pose};
use crate::{Error, File, Result};
use binding::Binder;
pub(super) use document::GLB_SIGNATURE;
use document::{Document, look_up};
use material::Materials;
use nodes::NodeTree;
use primitive::Geometry;
use schema::{Root, Scene};

const ONLY_TRIANGLES: &str = "points, lines and empty primitives are not drawn, only triangles";

/// The primitives of each of the file's meshes.
type Meshes<'a> = Vec<Vec<(Geometry<'a>, Material)>>;

pub(super) fn decode(file: &File) -> Result<Model> {
    let document = Document::read(file)?;
    #[cfg(feature = "compressed-models")]
    let document = compression::decompress(document)?;
    let mut model = Model::default();
    for cause in unsupported::features(&document.root) {
        model.warn(file.error(cause));
    }
    let meshes = read_meshes(&document, &mut model)?;
    let default_scene = default_scene(&document.root)?;
    read_scene(&document, &meshes, default_scene, &mut model)?;
    if model.parts.is_empty() {
        model.warn(file.error("the scene holds nothing to draw"));
    }

    let copy_size = copy_size(&document.root);
    for (index, scene) in document.root.scenes.iter().enumerate() {
        if scene.nodes.is_empty() || default_scene.is_some_and(|it| std::ptr::eq(it, scene)) {
            continue;
        }
        match read_other_scene(&document, &meshes, scene, copy_size) {
            Ok(other) => model.other_scenes.push(other),
            Err(error) => {
                model.warn(file.error(format!("scene {index} is left out: {}", error.cause())));
            }
        }
    }
    Ok(model)
}

/// The scene that the file names, or else the first that has nodes.
fn default_scene(root: &Root) -> Result<Option<&Scene>> {
    match root.scene {
        Some(index) if !root.nodes.is_empty() => look_up(&root.scenes, index, "scene").map(Some),
        _ => Ok(root.scenes.iter().find(|scene| !scene.nodes.is_empty())),
    }
}

/// How many items each scene copies from the file, and the bytes of their names.
fn copy_size(root: &Root) -> (usize, usize) {
    let length = |name: &Option<String>| name.as_ref().map_or(0, String::len);
    let nodes = (root.nodes.iter())
        .map(|node| (1 + node.children.as_ref().map_or(0, Vec::len), length(&node.name)));
    let clips = root.animations.iter().map(|clip| (1 + clip.channels.len(), length(&clip.name)));
    let meshes = root.meshes.len();
    nodes.chain(clips).fold((meshes, 0), |sum, item| (sum.0 + item.0, sum.1 + item.1))
}

/// Reads a scene that is not the default one, within what is left of the file's limits.
fn read_other_scene(
    document: &Document<'_>,
    meshes: &Meshes<'_>,
    scene: &Scene,
    (items, name_bytes): (usize, usize),
) -> Result<Model> {
    if scene.name.is_none() {
        return Err(Error::new("it has no name to select it by"));
    }
    document.budget.scene_copies.spend(items + 1)?;
    document.budget.bytes.spend(name_bytes)?;
    let mut model = Model::default();
    read_scene(document, meshes, Some(scene), &mut model)?;
    model.stored_triangles = model.parts.iter().map(|part| part.mesh.triangle_count()).sum();
    Ok(model)
}

/// Adds a scene's nodes, animations and parts to `model`.
fn read_scene(
    document: &Document<'_>,
    meshes: &Meshes<'_>,
    scene: Option<&Scene>,
    model: &mut Model,
) -> Result<()> {
    let budget = &document.budget;
    model.scene_name = scene.and_then(|scene| scene.name.clone());
    let mut tree = NodeTree::read(&document.root, scene)?;
    for (index, source) in document.root.animations.iter().enumerate() {
        let animation = animation::read(document, source, &tree);
        let animation = animation.map_err(with_context("animation", index))?;
        for node in animation.animated_nodes() {
            tree.nodes[node].animated = true;
        }
        model.animations.push(animation);
    }

    let mut binder = Binder::new(document, &tree);
    let mut parts = Vec::new();
    for instance in &tree.instances {
        for (geometry, material) in &meshes[instance.mesh] {
            budget.parts.spend(1)?;
            budget.triangles.spend(geometry.mesh.triangle_count())?;
            budget.bytes.spend(instance.name.len())?;
            let mut part = Part::new(instance.name, geometry.mesh.clone(), material.clone());
            let skinned = binder.bind(geometry, instance);
            part.skinned = skinned.map_err(with_context("mesh", instance.mesh))?;
            parts.push((instance.node, part));
        }
    }
    model.rig = binder.rig;

    let mut rest = EvaluatedPose::default();
    rest.evaluate(model, &Pose::REST);
    for (node, part) in parts {
        model.parts.push(apply_rest_pose(part, node, &rest)?);
    }
    for &(node, index) in &tree.lights {
        match lights::read(&document.root, index, rest.globals[node]) {
            Ok(light) => model.lights.push(light),
            Err(error) => model
                .warn(document.file.error(format!("light {index} is left out: {}", error.cause()))),
        }
    }
    Ok(())
}

/// Each mesh counts once against a separate budget here. A scene counts it again per instance.
fn read_meshes<'a>(document: &'a Document<'a>, model: &mut Model) -> Result<Meshes<'a>> {
    let mesh_budget = Budget::new();
    let mut materials = Materials::new(document);
    let mut meshes = Vec::new();
    for (index, mesh) in document.root.meshes.iter().enumerate() {
        let mut primitives = Vec::new();
        for primitive in &mesh.primitives {
            mesh_budget.parts.spend(1)?;
            let (material, layout) = materials.read(primitive.material)?;
            let geometry = primitive::read(document, primitive, &material, layout, &mesh_budget);
            match geometry.map_err(with_context("mesh", index))? {
                Some(geometry) => primitives.push((geometry, material)),
                None => model.warn(document.file.error(ONLY_TRIANGLES)),
            }
        }
        meshes.push(primitives);
    }
    for warning in materials.warnings {
        model.warn(warning);
    }
    model.stored_triangles = mesh_budget.triangles.used.get();
    Ok(meshes)
}

/// Transforms a part from its mesh's space into the model's, in the rest pose.
fn apply_rest_pose(mut part: Part, node: usize, rest: &EvaluatedPose) -> Result<Part> {
    if let Some(first) = part.skinned.first() {
        if rest.transform(first).matrix3.determinant() < 0.0 {
            part.mesh.reverse_winding();
        }
        rest.skin(&mut part);
    } else {
        part.mesh = part.mesh.transformed(rest.globals[node]);
    }
    if !part.mesh.vertices.iter().all(|vertex| vertex.position.is_finite()) {
        return Err(Error::new(format!("the transform of node `{}` is too large", part.name)));
    }
    Ok(part)
}

fn with_context(item: &str, index: usize) -> impl Fn(Error) -> Error {
    move |error| Error::new(format!("{item} {index}: {}", error.cause()))
}
