//! The tree of nodes.

use glam::{Affine3A, Mat4, Vec3, Vec4};
use gltf::json::{self, Index};

use super::document::follow;
use crate::model::animation::rotation;
use crate::model::rig::Node;
use crate::{Error, Result};

/// The file's nodes, renumbered so that parents come first.
#[derive(Default)]
pub(super) struct Tree<'a> {
    pub(super) nodes: Vec<Node>,
    /// Every use of a mesh in the scene, in file order.
    pub(super) placements: Vec<Placement<'a>>,
    /// Where each of the file's nodes is in `nodes`.
    numbers: Vec<Option<usize>>,
}

pub(super) struct Placement<'a> {
    pub(super) name: &'a str,
    pub(super) node: usize,
    pub(super) mesh: usize,
    pub(super) skin: Option<Index<json::Skin>>,
    /// Of the morph targets, at rest.
    pub(super) weights: &'a [f32],
}

impl<'a> Tree<'a> {
    pub(super) fn read(root: &'a json::Root) -> Result<Self> {
        let mut tree = Self { numbers: vec![None; root.nodes.len()], ..Self::default() };
        if root.nodes.is_empty() {
            // A file with no nodes shows each mesh as it is.
            tree.nodes.push(node(&json::Node::default(), None));
            for mesh in (0..).take(root.meshes.len()) {
                tree.place(root, None, Index::new(mesh))?;
            }
            return Ok(tree);
        }
        let parentless = parentless(root)?;
        if root.scene.is_some() || !root.scenes.is_empty() {
            let scene = follow(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?;
            tree.add(root, &scene.nodes, true)?;
            // Some exporters leave a skeleton out of the scene.
            tree.add(root, &parentless, false)?;
        } else {
            tree.add(root, &parentless, true)?;
            for node in (0..).take(root.nodes.len()) {
                tree.number(Index::new(node))?;
            }
        }
        Ok(tree)
    }

    /// The place in `nodes` of a node that the file refers to.
    pub(super) fn number(&self, index: Index<json::Node>) -> Result<usize> {
        follow(&self.numbers, Index::new(index.value() as u32), "node")?.ok_or_else(|| {
            Error::new(format!("node {index} is in a loop of nodes that hold each other"))
        })
    }

    fn add(&mut self, root: &'a json::Root, top: &[Index<json::Node>], shown: bool) -> Result<()> {
        let mut pending: Vec<_> = top.iter().rev().map(|&index| (index, None)).collect();
        while let Some((index, parent)) = pending.pop() {
            let source = follow(&root.nodes, index, "node")?;
            if self.numbers[index.value()].is_some() {
                let cause = format!("node {index} is inside itself, or has two parents");
                if shown { return Err(Error::new(cause)) } else { continue }
            }
            let number = Some(self.nodes.len());
            self.numbers[index.value()] = number;
            self.nodes.push(node(source, parent));
            if let Some(mesh) = source.mesh.filter(|_| shown) {
                self.place(root, Some(source), mesh)?;
            }
            pending.extend(source.children.iter().flatten().rev().map(|&child| (child, number)));
        }
        Ok(())
    }

    /// Puts a mesh on the node added last.
    fn place(
        &mut self,
        root: &'a json::Root,
        node: Option<&'a json::Node>,
        index: Index<json::Mesh>,
    ) -> Result<()> {
        let mesh = follow(&root.meshes, index, "mesh")?;
        let name = node.and_then(|node| node.name.as_deref()).or(mesh.name.as_deref());
        let weights = node.and_then(|node| node.weights.as_deref()).or(mesh.weights.as_deref());
        self.placements.push(Placement {
            name: name.unwrap_or_default(),
            node: self.nodes.len() - 1,
            mesh: index.value(),
            skin: node.and_then(|node| node.skin),
            weights: weights.unwrap_or_default(),
        });
        Ok(())
    }
}

fn parentless(root: &json::Root) -> Result<Vec<Index<json::Node>>> {
    let mut top: Vec<_> = (0..).map(|node| Some(Index::new(node))).take(root.nodes.len()).collect();
    for &child in root.nodes.iter().flat_map(|node| node.children.iter().flatten()) {
        follow(&root.nodes, child, "node")?;
        top[child.value()] = None;
    }
    Ok(top.into_iter().flatten().collect())
}

fn node(source: &json::Node, parent: Option<usize>) -> Node {
    let matrix = source.matrix.map(|matrix| Affine3A::from_mat4(Mat4::from_cols_array(&matrix)));
    let (scale, turn, translation) = match matrix {
        Some(matrix) => matrix.to_scale_rotation_translation(),
        None => (
            source.scale.map_or(Vec3::ONE, Vec3::from),
            rotation(source.rotation.map_or(Vec4::W, |turn| turn.0.into())),
            source.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    };
    Node {
        name: source.name.clone().unwrap_or_default(),
        parent,
        rest: matrix.unwrap_or(Affine3A::from_scale_rotation_translation(scale, turn, translation)),
        rest_values: [translation.extend(0.0), turn.into(), scale.extend(0.0)],
        animated: false,
    }
}
