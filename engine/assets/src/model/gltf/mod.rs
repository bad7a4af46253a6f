//! glTF 2.0, as JSON or GLB.
//!
//! Only the `gltf` crate's plain JSON types are used. Its validation and its readers panic on
//! damaged files, so every reference and range is checked here as it is followed.

mod accessor;
mod document;
mod material;
mod primitive;

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::{self, Index};

use super::budget::Budget;
use super::{Material, Mesh, Model, Part};
use crate::{Error, File, Result};
pub(super) use document::GLB_SIGNATURE;
use document::{Document, follow};
use material::Materials;

pub(super) fn decode(file: &File) -> Result<Model> {
    let mut budget = Budget::new();
    let document = Document::read(file, &mut budget)?;
    let root = &document.root;
    let mut model = Model::default();

    // Meshes are paid for twice: as they are stored, and each time a node places one.
    let mut stored = Budget::new();
    let mut materials = Materials::new(&document);
    let mut meshes: Vec<Vec<(Mesh, Material)>> = Vec::new();
    for (number, mesh) in root.meshes.iter().enumerate() {
        let in_mesh = |error: Error| Error::new(format!("mesh {number}: {}", error.cause()));
        let mut pieces = Vec::new();
        for primitive in &mesh.primitives {
            stored.parts.spend(1)?;
            let (material, mapping) = materials.get(primitive.material, &mut budget)?;
            match primitive::read(&document, primitive, mapping, &mut stored).map_err(in_mesh)? {
                Some(mesh) => pieces.push((mesh, material)),
                None => model.warn(file.error("points and lines are not drawn, only triangles")),
            }
        }
        meshes.push(pieces);
    }
    materials.into_warnings().into_iter().for_each(|warning| model.warn(warning));

    for Placement { name, mesh, transform } in placements(root)? {
        for (mesh, material) in &meshes[mesh] {
            budget.parts.spend(1)?;
            budget.triangles.spend(mesh.triangle_count())?;
            budget.bytes.spend(name.len())?;
            let mesh = mesh.clone().transformed(transform);
            if !mesh.vertices.iter().all(|vertex| vertex.position.is_finite()) {
                return Err(Error::new(format!("the transform of node `{name}` is too large")));
            }
            model.parts.push(Part { name: name.to_owned(), mesh, material: material.clone() });
        }
    }
    if model.parts.is_empty() {
        model.warn(file.error("the scene holds nothing to draw"));
    }
    model.stored_triangles = stored.triangles.spent();
    let names = root.animations.iter().map(|animation| animation.name.clone().unwrap_or_default());
    model.animations = names.collect();
    Ok(model)
}

/// One use of a mesh.
struct Placement<'a> {
    name: &'a str,
    mesh: usize,
    transform: Affine3A,
}

/// Every mesh of the scene, in file order. A file with no nodes shows each mesh as it is.
fn placements(root: &json::Root) -> Result<Vec<Placement<'_>>> {
    if root.nodes.is_empty() {
        let meshes = root.meshes.iter().enumerate().map(|(number, mesh)| Placement {
            name: mesh.name.as_deref().unwrap_or_default(),
            mesh: number,
            transform: Affine3A::IDENTITY,
        });
        return Ok(meshes.collect());
    }
    let mut placements = Vec::new();
    let mut visited = vec![false; root.nodes.len()];
    let top = top_nodes(root)?.into_iter().rev();
    let mut pending: Vec<_> = top.map(|index| (index, Affine3A::IDENTITY)).collect();
    while let Some((index, parent)) = pending.pop() {
        let node = follow(&root.nodes, index, "node")?;
        if std::mem::replace(&mut visited[index.value()], true) {
            return Err(Error::new(format!("node {index} is inside itself, or has two parents")));
        }
        let transform = parent * local_transform(node);
        if let Some(mesh) = node.mesh {
            let mesh_name = follow(&root.meshes, mesh, "mesh")?.name.as_deref();
            let name = node.name.as_deref().or(mesh_name).unwrap_or_default();
            placements.push(Placement { name, mesh: mesh.value(), transform });
        }
        pending.extend(node.children.iter().flatten().rev().map(|&child| (child, transform)));
    }
    match visited.iter().position(|&visited| !visited) {
        Some(node) if root.scenes.is_empty() => {
            Err(Error::new(format!("node {node} is in a loop of nodes that hold each other")))
        }
        _ => Ok(placements),
    }
}

/// The nodes of the default scene, or else of the first, or else all that have no parent.
fn top_nodes(root: &json::Root) -> Result<Vec<Index<json::Node>>> {
    if root.scene.is_some() || !root.scenes.is_empty() {
        let scene = root.scene.unwrap_or(Index::new(0));
        return Ok(follow(&root.scenes, scene, "scene")?.nodes.clone());
    }
    let mut top: Vec<_> = (0..).map(|node| Some(Index::new(node))).take(root.nodes.len()).collect();
    for &child in root.nodes.iter().flat_map(|node| node.children.iter().flatten()) {
        follow(&root.nodes, child, "node")?;
        top[child.value()] = None;
    }
    Ok(top.into_iter().flatten().collect())
}

fn local_transform(node: &json::Node) -> Affine3A {
    if let Some(matrix) = &node.matrix {
        return Affine3A::from_mat4(Mat4::from_cols_array(matrix));
    }
    let rotation = node.rotation.map_or(Vec4::W, |turn| Vec4::from(turn.0).normalize_or(Vec4::W));
    Affine3A::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from),
        Quat::from_vec4(rotation),
        node.translation.map_or(Vec3::ZERO, Vec3::from),
    )
}
